/** One kind of report: its examples, its form, and the answer that follows the form. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Blocks } from "./blocks";
import type { Calculator } from "./calculator";
import type { Answer, Kind, Problem, Reply, Typed } from "./data";
import type { Entries, ViewProps } from "./entries";
import { Form, goToField, RemarkView } from "./form";
import { useLasting } from "./lasting";
import { fetchJson } from "./release";
import { TakeAway } from "./take-away";

export function Report({ kind, entries, change, calculator, catalog }: ViewProps & { kind: Kind }) {
  const { typed, files } = entries;
  const [sheet, setSheet] = useState("");
  const [refusal, setRefusal] = useState<{ entries: Entries; problem: Problem }>();
  const answered = useRef<string[]>([]);
  const hasFiles = Object.keys(files).length > 0;
  const example = hasFiles ? -1 : kind.examples.findIndex((it) => isSame(it.typed, typed));
  /** The example that the form started from, until the visitor brings a table of their own. */
  const origin = useRef(
    kind.examples.find((it) => hasItsTable(kind, it.typed, typed))?.typed ?? {},
  );
  origin.current = kind.examples[example]?.typed ?? origin.current;
  const latest = useAnswer(calculator, entries, sheet, example);
  const isStale = latest?.entries !== entries;

  let problem = latest && "problem" in latest.reply ? latest.reply.problem : undefined;
  if (refusal?.entries === entries) problem = refusal.problem;
  const isFaded = useLasting(isStale && refusal?.entries !== entries, 250);
  const answer = !problem && latest && "lead" in latest.reply ? latest.reply : undefined;

  const edit = (name: string, value: string | File, outdated: string[] = [], isNewStep = false) => {
    const rivals = kind.fields.find((field) => field.name === name)?.rivals ?? [];
    const cleared = [name, ...outdated, ...(value ? rivals : [])];
    const kept = <T,>(all: Record<string, T>) =>
      Object.fromEntries(Object.entries(all).filter(([key]) => !cleared.includes(key)));
    const next = { kind: kind.name, typed: kept(typed), files: kept(files) };
    if (value instanceof File) next.files[name] = value;
    else if (value) next.typed[name] = value;
    // So that the back button brings back what a rival field held.
    change(next, isNewStep || rivals.some((rival) => rival in typed || rival in files));
  };
  const onType = (name: string, text: string) => edit(name, text);
  const onAnswer = (name: string, text: string | null) => {
    answered.current.push(name);
    if (text !== null) edit(name, text, [], true);
  };
  const onTable = (field: string, table: File | string) => {
    if (table instanceof File && table.size > catalog.maxFileBytes) {
      const text = `${table.name} is over ${catalog.maxFileBytes / 2 ** 20} MB. Split it into smaller files.`;
      setRefusal({ entries, problem: { field, text, buttons: [] } });
      return;
    }
    // An example's figures, or answers about the last table, would change the meaning of this one.
    const untouched = Object.keys(typed).filter((name) => typed[name] === origin.current[name]);
    origin.current = {};
    edit(field, table, [...answered.current.splice(0), ...untouched], true);
  };
  useDrops(kind, onTable);

  const culprit = kind.fields.find((field) => field.name === problem?.field);
  return (
    <div class="report">
      <h1 tabIndex={-1}>{kind.asks}</h1>
      <div class="card ask">
        <Peek answer={answer} hasProblem={!!problem} isStale={isFaded} />
        <div class="examples" role="group" aria-label="Examples">
          <span>Try</span>
          {kind.examples.map(({ title, typed }, index) => (
            <button
              type="button"
              aria-pressed={index === example}
              onClick={() => change({ kind: kind.name, typed, files: {} }, true)}
            >
              {title}
            </button>
          ))}
        </div>
        <Form {...{ fields: kind.fields, typed, files, problem, onType, onAnswer, onTable }} />
      </div>
      <div class={isFaded ? "result stale" : "result"} aria-busy={isStale && !problem}>
        <div
          id="answer"
          tabIndex={-1}
          class={problem ? "card lead blocked" : "card lead"}
          aria-live="polite"
        >
          {answer && <Blocks blocks={answer.lead} title="The answer" />}
          {!latest && <p class="muted">The answer will appear here.</p>}
          {culprit ? (
            <p>
              There is no answer yet.{" "}
              <button type="button" onClick={() => goToField(culprit.name)}>
                Check “{culprit.label}”
              </button>
            </p>
          ) : (
            problem && <RemarkView remark={problem} onAnswer={onAnswer} />
          )}
          {answer?.account && (
            <div class="account">
              {answer.account.guesses.map((remark) => (
                <RemarkView remark={remark} onAnswer={onAnswer} />
              ))}
              <p class="muted">{answer.account.read}</p>
            </div>
          )}
        </div>
        {answer && (
          <div class="card sheet">
            <div class="tabs" role="group" aria-label="Parts of the report">
              {answer.sheets.map((name) => (
                <button
                  type="button"
                  aria-pressed={name === answer.sheet}
                  onClick={() => setSheet(name)}
                >
                  {name}
                </button>
              ))}
            </div>
            <Blocks key={answer.sheet} blocks={answer.blocks} title={answer.sheet} />
          </div>
        )}
        <TakeAway {...{ kind, entries, calculator, hasFiles }} hasAnswer={!!answer} />
      </div>
    </div>
  );
}

/** On a phone the answer is below the form, so its key figure also stays in sight above it. */
function Peek(props: { answer?: Answer; hasProblem: boolean; isStale: boolean }) {
  const key = props.answer?.lead.find((block) => block.type === "key");
  // Words that come before the key figure are a warning about it.
  const [first] = props.answer?.lead ?? [];
  const warning = key && first?.type === "note" ? first.text : undefined;
  const label = key?.label ?? (props.hasProblem ? "No answer yet" : "The answer");
  const isGuessed = !!props.answer?.account?.guesses.length;
  const goToAnswer = () =>
    document.getElementById("answer")?.scrollIntoView({ behavior: "smooth" });
  return (
    <button type="button" class={props.isStale ? "peek stale" : "peek"} onClick={goToAnswer}>
      <span class={warning && "warning"}>
        {warning ?? (isGuessed ? `${label}, with a note below` : label)}
      </span>
      <strong>{key?.text}</strong>
    </button>
  );
}

/** The latest reply, with the entries that it answers. An example's was calculated beforehand. */
function useAnswer(calculator: Calculator, entries: Entries, sheet: string, example: number) {
  const [latest, setLatest] = useState<{ entries: Entries; reply: Reply<Answer> }>();
  // Not useEffect, which would hold the request back until the keystroke is painted.
  useLayoutEffect(() => {
    const done = (reply: Reply<Answer>) => setLatest({ entries, reply });
    const ask = () => calculator.ask({ task: "answer", ...entries, sheet }, done);
    if (example < 0) return ask();
    let withdraw: (() => void) | undefined;
    let isWanted = true;
    fetchJson<[Answer, ...Answer[]]>(`examples/${entries.kind}-${example}.json`).then(
      (sheets) => isWanted && done(sheets.find((each) => each.sheet === sheet) ?? sheets[0]),
      () => isWanted && (withdraw = ask()),
    );
    return () => {
      isWanted = false;
      withdraw?.();
    };
  }, [calculator, entries, sheet, example]);
  return latest;
}

/** A file may be dropped anywhere. It goes to the field under it, or else to the main one. */
function useDrops({ fields }: Kind, onTable: (field: string, file: File) => void) {
  useEffect(() => {
    const drop = ({ target, dataTransfer }: DragEvent) => {
      const under =
        target instanceof Element && target.closest<HTMLElement>(".file")?.dataset.field;
      const tables = fields.filter((field) => field.type === "file");
      const field = under || (tables.find((it) => it.basic) ?? tables[0])?.name;
      if (field && dataTransfer?.files[0]) onTable(field, dataTransfer.files[0]);
    };
    addEventListener("drop", drop);
    return () => removeEventListener("drop", drop);
  });
}

function hasItsTable({ fields }: Kind, example: Typed, typed: Typed) {
  return fields.some(
    ({ name, type }) => type === "file" && typed[name] && typed[name] === example[name],
  );
}

function isSame(a: Typed, b: Typed) {
  return Object.keys({ ...a, ...b }).every((name) => (a[name] ?? "") === (b[name] ?? ""));
}
