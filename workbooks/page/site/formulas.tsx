/** Any of our formulas, typed with constants, and the reference to find it in. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Formula, Reply, Table } from "./data";
import type { ViewProps } from "./entries";
import { useLasting } from "./lasting";
import { fetchJson } from "./release";
import { TableView } from "./table";
import { VERBATIM } from "./table-field";

export function Formulas({ entries, change, calculator, catalog: { wheel } }: ViewProps) {
  const [all, setAll] = useState<Formula[] | null>();
  useEffect(() => void fetchJson<Formula[]>("reference.json").then(setAll, () => setAll(null)), []);
  const example = all?.[0]?.examples[0];
  const formula = entries.typed.formula ?? "";
  const box = useRef<HTMLInputElement>(null);
  const [latest, setLatest] = useState<{ formula: string; reply: Reply<Table> }>();
  useEffect(() => {
    if (!formula.trim()) return;
    return calculator.ask<Table>({ task: "formula", formula }, (reply) =>
      setLatest({ formula, reply }),
    );
  }, [calculator, formula]);
  const type = (text: string, isNewStep = false) =>
    change({ ...entries, typed: { formula: text } }, isNewStep);
  const run = (text: string) => {
    type(text, true);
    box.current?.focus();
  };
  const reply = formula.trim() ? latest?.reply : undefined;
  const isStale = !!reply && latest?.formula !== formula;
  const isFaded = useLasting(isStale, 250);
  return (
    <div class="formulas">
      <h1 tabIndex={-1}>Try any formula</h1>
      <div class="card try">
        <div class="field">
          <label for="formula">Formula</label>
          <input
            ref={box}
            id="formula"
            type="text"
            value={formula}
            placeholder={example}
            {...VERBATIM}
            autocomplete="off"
            aria-describedby="about-formula"
            onInput={(event) => type(event.currentTarget.value)}
          />
          <div id="about-formula" class="help">
            As in a spreadsheet, with constants in place of cells: {"{1,2;3,4}"} is a table of two
            rows. Click any example in the reference to run it.
          </div>
        </div>
        <div class={isFaded ? "result stale" : "result"} aria-live="polite" aria-busy={isStale}>
          {reply && <Result reply={reply} />}
        </div>
      </div>
      <Reference all={all} run={run} />
      <div class="card">
        <h2>In Excel</h2>
        <p>
          Add the free add-in xlwings Lite to Excel 365 or 2021. Under its Files, import{" "}
          <a href={wheel} download>
            ludosheet’s plugin
          </a>
          . Add the line <code>/data/{wheel}</code> to its requirements.txt, and restart it. These
          steps follow its manual, and have not been tried in Excel.
        </p>
      </div>
    </div>
  );
}

function Result({ reply }: { reply: Reply<Table> }) {
  if ("problem" in reply) return <p class="problem">{reply.problem.text}</p>;
  const only = reply.height === 1 && reply.columns.length === 1 && reply.columns[0]?.values[0];
  if (typeof only === "string") return <p class="answer">{only}</p>;
  if (typeof only !== "number") return <TableView table={reply} name="The result" />;
  return (
    <p class="key">
      <strong>{Number(only.toPrecision(15))}</strong>
    </p>
  );
}

function Reference({ all, run }: { all?: Formula[] | null; run: (formula: string) => void }) {
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().split(/\s+/);
  const found = (all ?? []).filter(({ name, family, summary, details }) => {
    const text = [name, family, summary, ...details].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return (
    <div class="card reference">
      <div class="field">
        <label for="search">Search the reference</label>
        <input
          id="search"
          type="search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <div class="help" role="status">
          {all === null && "The reference did not load. Check your connection, and reload."}
          {all && `${found.length} of ${all.length} formulas`}
        </div>
      </div>
      {found.map((formula, index) => (
        <div key={formula.name}>
          {formula.family !== found[index - 1]?.family && <h2>{formula.family}</h2>}
          <details open={found.length <= 2}>
            <summary>
              <code>{formula.name}</code> <span>{formula.summary}</span>
            </summary>
            <p>
              <code>{formula.usage}</code>
            </p>
            {formula.details.map((paragraph) => (
              <p>{paragraph}</p>
            ))}
            <ul>
              {formula.arguments.map(([name, help]) => (
                <li>
                  <code>{name}</code> {help}
                </li>
              ))}
            </ul>
            <div class="buttons">
              {formula.examples.map((example) => (
                <button type="button" onClick={() => run(example)}>
                  <code>{example}</code>
                </button>
              ))}
            </div>
          </details>
        </div>
      ))}
    </div>
  );
}
