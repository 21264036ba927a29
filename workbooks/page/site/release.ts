/** This release's files, and keeping them for a visit with no network. */

export const address = (file: string) => new URL(file, import.meta.url).href;

export async function fetchFile(file: string) {
  const response = await fetch(address(file));
  if (!response.ok) throw new Error(`${file} gave ${response.status}`);
  return response;
}

export async function fetchJson<Content>(file: string) {
  return (await (await fetchFile(file)).json()) as Content;
}

/** Once a newer release has arrived whole, `offer` gets a function that switches to it. */
export async function keepOffline(offer: (change: () => void) => void) {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let isKept = !!workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (isKept) location.reload(); // this release's files are gone
    isKept = true;
  });
  const registration = await workers.register("offline.js");
  const look = () => {
    const { waiting, installing } = registration;
    if (waiting && workers.controller) offer(() => waiting.postMessage("take over"));
    installing?.addEventListener("statechange", look);
  };
  registration.addEventListener("updatefound", look);
  look();
}
