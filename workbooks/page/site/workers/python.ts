/** Loads Pyodide and ludosheet, then passes each request to requests.py. */

import type { FromWorker, Request, ToWorker } from "../data";

interface Proxy {
  toJs(): Uint8Array;
  destroy(): void;
}
type Respond = (request: string, ...contents: Uint8Array[]) => string | Proxy;
interface Pyodide {
  unpackArchive(content: ArrayBuffer, format: "zip", options: { extractDir: string }): void;
  runPython(code: string): unknown;
}
interface Loader {
  loadPyodide(options: { indexURL: string }): Promise<Pyodide>;
}

const folder = new URL("python/", import.meta.url).href;
const send = (message: FromWorker) => {
  postMessage(message);
};
let respond: Respond;

/** Said at once, since Pyodide only logs a download that fails, and then waits for ever. */
function fail(error: unknown): never {
  send({ failed: String(error) });
  throw new Error(String(error));
}

/** Pyodide fetches its own files and reports nothing, so the bytes are counted as they pass. */
function countDownloads(total: number) {
  const plain = fetch.bind(self);
  let loaded = 0;
  self.fetch = async (...given) => {
    const response = await plain(...given).catch(fail);
    if (!response.ok) fail(`${response.url} gave ${response.status}`);
    const count = new WritableStream<Uint8Array>({
      write: (bytes) => {
        send({ loaded: (loaded += bytes.length) / total });
      },
    });
    void response.clone().body?.pipeTo(count).catch(fail);
    return response;
  };
}

async function load(sizes: Record<string, number>) {
  countDownloads(Object.values(sizes).reduce((sum, size) => sum + size));
  const names = Object.keys(sizes).filter((name) => name.startsWith("packages/"));
  const [python, packages] = await Promise.all([
    import(`${folder}pyodide.mjs`).then((it: Loader) => it.loadPyodide({ indexURL: folder })),
    Promise.all(names.map(async (name) => (await fetch(folder + name)).arrayBuffer())),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]") as string;
  for (const content of packages) python.unpackArchive(content, "zip", { extractDir });
  respond = python.runPython(`
from ludosheet.workbooks.page.requests import respond
lambda request, *contents: respond(request, *(each.to_bytes() for each in contents))`) as Respond;
  send({ ready: true });
}

async function answer(request: Request) {
  const files = "files" in request ? Object.entries(request.files) : [];
  const contents = await Promise.all(files.map(([, file]) => file.arrayBuffer()));
  const names = files.map(([field, file]) => [field, file.name]);
  const result = respond(
    JSON.stringify({ ...request, files: names }),
    ...contents.map((content) => new Uint8Array(content)),
  );
  send({ reply: typeof result === "string" ? JSON.parse(result) : result.toJs() });
  if (typeof result !== "string") result.destroy();
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  ("load" in data ? load(data.load) : answer(data.request)).catch(fail);
};
