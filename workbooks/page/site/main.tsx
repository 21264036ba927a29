/** The page's frame: the menu, the front page, and the line that says what Python is doing. */

import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Calculator, type Status } from "./calculator";
import type { Catalog, Kind } from "./data";
import { FORMULAS, useEntries } from "./entries";
import { Formulas } from "./formulas";
import { useLasting } from "./lasting";
import { linkTo } from "./link";
import { address, fetchJson, keepOffline } from "./release";
import { Report } from "./report";

type Card = Pick<Kind, "name" | "title" | "asks" | "teaser" | "sketch">;
const FORMULAS_CARD: Card = {
  name: FORMULAS,
  title: "Formulas",
  asks: "Can I ask something else?",
  teaser: "Every answer here comes from spreadsheet formulas. Search them, and try any one.",
  sketch: null,
};

function Page({ catalog, calculator }: { catalog: Catalog; calculator: Calculator }) {
  const [entries, change] = useEntries(catalog);
  const kind = catalog.kinds.find(({ name }) => name === entries.kind);
  const shared = { entries, change, calculator, catalog };
  const menu = [...catalog.kinds, FORMULAS_CARD];
  const isFirstView = useRef(true);
  useEffect(() => {
    const title = kind?.asks ?? "Exact odds and best strategies for games";
    document.title = `${title} · ludosheet`;
    document
      .querySelector("[aria-current]")
      ?.scrollIntoView({ inline: "center", block: "nearest" });
    if (!isFirstView.current) {
      scrollTo(0, 0);
      document.querySelector("h1")?.focus({ preventScroll: true });
    }
    isFirstView.current = false;
  }, [entries.kind, kind]);
  return (
    <>
      <header>
        <a class="brand" href="#">
          <img src={address("icon.svg")} alt="" width={28} height={28} /> ludosheet
        </a>
        {entries.kind && (
          <nav aria-label="Questions">
            {menu.map(({ name, title }) => (
              <a
                href={linkTo({ kind: name })}
                aria-current={name === entries.kind ? "page" : undefined}
              >
                {title}
              </a>
            ))}
          </nav>
        )}
        {entries.kind && (
          <a class="all" href="#">
            All questions
          </a>
        )}
      </header>
      <main>
        {kind && <Report key={kind.name} kind={kind} {...shared} />}
        {entries.kind === FORMULAS && <Formulas {...shared} />}
        {!entries.kind && <Front menu={menu} damage={entries.damage} />}
        <StatusLine
          calculator={calculator}
          takesFiles={!!kind?.fields.some(({ type }) => type === "file")}
        />
      </main>
      <footer>
        <p>Everything is calculated in your browser. Nothing that you type or drop leaves it.</p>
        <p>
          ludosheet {catalog.version} is free software.{" "}
          <a href={address("licences.txt")}>Licences</a>
        </p>
      </footer>
    </>
  );
}

function Front({ menu, damage }: { menu: Card[]; damage?: string }) {
  return (
    <div class="front">
      {damage && (
        <p class="card blocked" role="alert">
          {damage}
        </p>
      )}
      <h1 tabIndex={-1}>Exact odds and best strategies for games</h1>
      <p>
        Pick a question, put in your own numbers, and take the answer away as a spreadsheet. There
        is nothing to install, and nothing leaves your browser.
      </p>
      <ul>
        {menu.map(({ name, title, asks, teaser, sketch }) => (
          <li>
            <a class="card" href={linkTo({ kind: name })}>
              <small>{title}</small>
              <h2>{asks}</h2>
              <p>{teaser}</p>
              {sketch && <Sketch {...sketch} />}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Sketch({ bars, heights }: NonNullable<Kind["sketch"]>) {
  const line = heights.map((height, x) => `${x} ${1 - height}`).join("L");
  return (
    <svg
      viewBox={`0 0 ${heights.length - (bars ? 0.2 : 1)} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      {bars ? (
        heights.map((height, x) => <rect x={x} y={1 - height} width={0.8} height={height} />)
      ) : (
        <path d={`M${line}`} />
      )}
    </svg>
  );
}

function StatusLine({ calculator, takesFiles }: { calculator: Calculator; takesFiles: boolean }) {
  const [status, setStatus] = useState<Status>(calculator.status);
  const isSlow = useLasting(status.is === "working", 700);
  const [update, setUpdate] = useState<{ apply: () => void }>();
  const [hasLoaded, setLoaded] = useState(false);
  const [isMisdropped, setMisdropped] = useState(false);
  useEffect(() => {
    setMisdropped(false);
    // Or the browser would leave the page, to open the file.
    document.ondragover = document.ondrop = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") setMisdropped(!takesFiles);
    };
  }, [takesFiles]);
  useEffect(() => {
    calculator.onStatus = (next) => {
      setStatus(next);
      if (next.is === "ready") setLoaded(true);
    };
    // The example that is about to be shown goes first, on a slow line too.
    setTimeout(() => calculator.start(), 50);
  }, [calculator]);
  useEffect(() => {
    // Not sooner, or Python's files would be downloaded twice.
    if (hasLoaded) keepOffline((apply) => setUpdate({ apply })).catch(console.warn);
  }, [hasLoaded]);
  const line = (text: string, action: string, act: () => void) => (
    <div>
      {text}
      <button type="button" onClick={act}>
        {action}
      </button>
    </div>
  );
  return (
    <div class="status" role="status" data-status={status.is}>
      {status.is === "loading" && (
        <div>
          {status.share < 1 ? "Loading the calculator…" : "Starting the calculator…"}
          <progress aria-hidden value={status.share < 1 ? status.share : undefined} />
        </div>
      )}
      {isMisdropped &&
        line("Open the question that your file is for, and drop it there.", "OK", () =>
          setMisdropped(false),
        )}
      {status.is === "failed" &&
        line("The calculator did not load.", "Try again", () => calculator.start())}
      {isSlow && line("Calculating…", "Stop", () => calculator.stop())}
      {status.is === "ready" && update && line("A new release is ready.", "Reload", update.apply)}
    </div>
  );
}

fetchJson<Catalog>("catalog.json").then(
  (catalog) => {
    document.body.replaceChildren();
    render(<Page catalog={catalog} calculator={new Calculator(catalog.python)} />, document.body);
  },
  () => document.body.replaceChildren("The page did not load. Check your connection, and reload."),
);
