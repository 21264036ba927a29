/** One kind of report: its examples, its form, and the answer that follows the form. */

import { useEffect, useRef, useState } from "preact/hooks";
import { Blocks } from "./blocks";
import type { Calculator } from "./calculator";
import type { Answer, Kind, Problem, Reply, Typed } from "./data";
import type { Entries } from "./entries";
import { Form, RemarkView } from "./form";
import { linkTo } from "./link";
import { address, fetchJson } from "./release";
import { CopyButton } from "./table";

interface Props {
  kind: Kind;
  entries: Entries;
  change: (entries: Entries, isNewStep?: boolean) => void;
  calculator: Calculator;
  maxFileBytes: number;
}

export function Report({ kind, entries, change, calculator, maxFileBytes }: Props) {
  const { typed, files } = entries;
  const [sheet, setSheet] = useState("");
  const [refusal, setRefusal] = useState<{ entries: Entries; problem: Problem }>();
  const answered = useRef<string[]>([]);
  const hasFiles = Object.keys(files).length > 0;
  const example = hasFiles ? -1 : kind.examples.findIndex((it) => isSame(it.typed, typed));
  const latest = useAnswer(calculator, entries, sheet, example);
  const isStale = latest?.entries !== entries;

  let problem = latest && "problem" in latest.reply ? latest.reply.problem : undefined;
  if (refusal?.entries === entries) problem = refusal.problem;
  const answer = !problem && latest && "lead" in latest.reply ? latest.reply : undefined;

  const edit = (name: string, value: string | File, outdated: string[] = [], isNewStep = false) => {
    const rivals = kind.fields.find((field) => field.name === name)?.rivals ?? [];
    const cleared = [name, ...outdated, ...(value ? rivals : [])];
    const kept = <T,>(all: Record<string, T>) =>
      Object.fromEntries(Object.entries(all).filter(([key]) => !cleared.includes(key)));
    const next = { kind: kind.name, typed: kept(typed), files: kept(files) };
    if (value instanceof File) next.files[name] = value;
    else if (value) next.typed[name] = value;
    change(next, isNewStep);
  };
  const onType = (name: string, text: string) => edit(name, text);
  const onAnswer = (name: string, text: string | null) => {
    answered.current.push(name);
    if (text !== null) edit(name, text, [], true);
  };
  const onTable = (field: string, table: File | string) => {
    if (table instanceof File && table.size > maxFileBytes) {
      const text = `${table.name} is over ${maxFileBytes / 2 ** 20} MB. Split it into smaller files.`;
      setRefusal({ entries, problem: { field, text, buttons: [] } });
      return;
    }
    // An example's figures, or answers about the last table, would change the meaning of this one.
    edit(
      field,
      table,
      [...answered.current.splice(0), ...(example < 0 ? [] : Object.keys(typed))],
      true,
    );
  };
  useDrops(kind, onTable);

  const label = kind.fields.find((field) => field.name === problem?.field)?.label;
  return (
    <div class="report">
      <h1 tabIndex={-1}>{kind.asks}</h1>
      <div class="card ask">
        <Peek answer={answer} hasProblem={!!problem} isStale={isStale} />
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
      <div class="result" aria-busy={isStale && !problem}>
        <div
          id="answer"
          tabIndex={-1}
          class={problem ? "card lead blocked" : "card lead"}
          aria-live="polite"
        >
          {answer && <Blocks blocks={answer.lead} title="The answer" />}
          {!latest && <p class="muted">The answer will appear here.</p>}
          {label ? (
            <p>There is no answer yet: see “{label}”.</p>
          ) : (
            problem && <RemarkView remark={problem} onAnswer={onAnswer} />
          )}
          {answer?.account && (
            <div class="account">
              {answer.account.guesses.map((remark) => (
                <RemarkView remark={remark} onAnswer={onAnswer} />
              ))}
              <p>{answer.account.read}</p>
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
  const goToAnswer = () =>
    document.getElementById("answer")?.scrollIntoView({ behavior: "smooth" });
  return (
    <button type="button" class={props.isStale ? "peek stale" : "peek"} onClick={goToAnswer}>
      <span>{key?.label ?? (props.hasProblem ? "No answer yet" : "The answer")}</span>
      <strong>{key?.text}</strong>
    </button>
  );
}

/** The latest reply, with the entries that it answers. An example's was calculated beforehand. */
function useAnswer(calculator: Calculator, entries: Entries, sheet: string, example: number) {
  const [latest, setLatest] = useState<{ entries: Entries; reply: Reply<Answer> }>();
  useEffect(() => {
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

function TakeAway(
  props: Pick<Props, "kind" | "entries" | "calculator"> & { hasFiles: boolean; hasAnswer: boolean },
) {
  const { kind, entries, calculator, hasFiles, hasAnswer } = props;
  const [isMaking, setMaking] = useState(false);
  const [failure, setFailure] = useState("");
  useEffect(() => setFailure(""), [entries]);
  const download = () => {
    setMaking(true);
    calculator.ask<Uint8Array<ArrayBuffer>>(
      { task: "workbook", ...entries, sheet: "" },
      (reply) => {
        setMaking(false);
        setFailure("problem" in reply ? reply.problem.text : "");
        if ("problem" in reply) return;
        const type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
        const href = URL.createObjectURL(new Blob([reply], { type }));
        Object.assign(document.createElement("a"), {
          href,
          download: `${kind.name}-report.xlsx`,
        }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
      },
    );
  };
  return (
    <div class="card take">
      <h2>Take it with you</h2>
      <div>
        <button
          type="button"
          class="main"
          disabled={!hasAnswer}
          onClick={isMaking ? undefined : download}
        >
          {isMaking ? "Making the report…" : "Download the report"}
        </button>
        <p class={failure && "problem"} aria-live="polite">
          {failure || "This answer, with all its charts and tables, as an .xlsx file."}
        </p>
      </div>
      <div>
        <CopyButton
          label="Copy the link"
          text={() => new URL(linkTo(entries), location.href).href}
        />
        <p>
          {hasFiles
            ? "It holds what you typed, but never your file."
            : "It opens this same question for anyone."}
        </p>
      </div>
      {kind.portable && (
        <div>
          <a class="button" href={address(`workbooks/${kind.name}-portable.xlsx`)} download>
            Get the calculator
          </a>
          <p>A workbook to fill in. It has plain formulas, and needs nothing installed.</p>
        </div>
      )}
    </div>
  );
}

function isSame(a: Typed, b: Typed) {
  return Object.keys({ ...a, ...b }).every((name) => (a[name] ?? "") === (b[name] ?? ""));
}
