/** A field for the visitor's table: as cells, as text, or as a file. */

import { useState } from "preact/hooks";

interface Props {
  /** The attributes that tie the field to its label and its help. */
  named: { id: string };
  text: string;
  file?: File;
  /** What is wrong with it. The line or cell that this names is marked. */
  complaint?: string;
  onType: (text: string) => void;
  onTable: (table: File | string) => void;
}

/** Pasted text that is longer is kept as a file, since a text box and a link would choke on it. */
const LONGEST_TEXT = 50_000;
const MOST_ROWS = 40;
const MOST_COLUMNS = 16;

export const VERBATIM = { spellcheck: false, autocapitalize: "off" } as const;
export const heightFor = (text: string) => Math.max(3, Math.min(7, text.split("\n").length + 1));
const cellsOf = (text: string) =>
  text
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));

export function TableField({ named, text, file, complaint, onType, onTable }: Props) {
  // Typing never changes the view; a table that comes from elsewhere does.
  const [chosen, setChosen] = useState<{ text: string; asCells: boolean }>();
  const rows = cellsOf(text);
  const fits = rows.length <= MOST_ROWS && rows.every((row) => row.length <= MOST_COLUMNS);
  const asCells = chosen?.text === text ? chosen.asCells : fits && text.includes("\t");
  const type = (next: string) => {
    setChosen({ text: next, asCells });
    onType(next);
  };
  const replace = (table: File | string) => {
    const isLong = typeof table === "string" && table.length > LONGEST_TEXT;
    onTable(isLong ? new File([table], "the pasted table") : table);
    setTimeout(() => document.getElementById(named.id)?.focus({ preventScroll: true }));
  };
  const paste = (event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    const { selectionStart: start, selectionEnd: end } = event.currentTarget;
    const whole =
      text.slice(0, start) + (event.clipboardData?.getData("text") ?? "") + text.slice(end);
    if (whole.length <= LONGEST_TEXT && end - start < text.trimEnd().length) return;
    event.preventDefault();
    replace(whole);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) onTable(input.files[0]);
    input.value = "";
  };
  return (
    <>
      {file && <input {...named} type="text" readOnly value={file.name} />}
      {!file && asCells && <Cells {...{ named, complaint, rows, type, replace }} />}
      {!file && !asCells && (
        <textarea
          {...named}
          {...VERBATIM}
          wrap={text.includes("\n") ? "off" : "soft"}
          rows={heightFor(text)}
          value={text}
          onInput={(event) => type(event.currentTarget.value)}
          onPaste={paste}
          placeholder="Type here, or paste from a spreadsheet"
        />
      )}
      <div class="buttons">
        <label class="button">
          Pick or drop a file
          <input type="file" class="unseen" onChange={pick} />
        </label>
        {(file ?? text) && (
          <button type="button" onClick={() => replace("")}>
            Clear
          </button>
        )}
        {!file && (asCells || (fits && (!text || text.includes("\t")))) && (
          <button type="button" onClick={() => setChosen({ text, asCells: !asCells })}>
            {asCells ? "As text" : "As cells"}
          </button>
        )}
      </div>
    </>
  );
}

interface CellsProps extends Pick<Props, "named" | "complaint"> {
  rows: string[][];
  type: (text: string) => void;
  replace: (text: string) => void;
}

/** With a spare row and a spare column, so that it grows as it is filled. */
function Cells({ named, complaint, rows, type, replace }: CellsProps) {
  const width = Math.max(2, ...rows.map((row) => row.length)) + 1;
  const grid = Array.from({ length: Math.max(2, rows.length) + 1 }, (_, r) =>
    Array.from({ length: width }, (_, c) => rows[r]?.[c] ?? ""),
  );
  const [, line, column] = /^[^:]*\bline (\d+)(?:, column (\d+))?/.exec(complaint ?? "") ?? [];
  const isBad = (r: number, c: number) =>
    Number(line) === r + 1 && Number(column ?? c + 1) === c + 1;
  const put = (top: number, left: number, block: string[][]) => {
    const next = grid.map((row) => [...row]);
    for (const [r, row] of block.entries()) {
      (next[top + r] ??= Array<string>(width).fill("")).splice(left, row.length, ...row);
    }
    const used = Math.max(2, ...next.map((row) => row.findLastIndex(Boolean) + 1));
    const lines = next.slice(0, next.findLastIndex((row) => row.some(Boolean)) + 1);
    type(lines.map((row) => row.slice(0, used).join("\t")).join("\n"));
  };
  const paste = (event: ClipboardEvent, r: number, c: number) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    const block = cellsOf(pasted);
    if (block.flat().length === 1) return;
    event.preventDefault();
    if (r + c === 0 || block.flat().length > MOST_ROWS * MOST_COLUMNS) replace(pasted);
    else put(r, c, block);
  };
  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }, at: number) => {
    const step = { ArrowUp: -width, ArrowDown: width, Enter: width }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const next = event.currentTarget.closest(".cells")?.querySelectorAll("textarea")[at + step];
    next?.focus();
    next?.select();
  };
  return (
    <div class={width > 5 ? "cells wide" : "cells"} style={{ "--columns": width }}>
      {grid.flatMap((row, r) =>
        row.map((value, c) => (
          // An unseen copy of the text sizes the cell, so that long labels wrap.
          <div
            key={`${r} ${c}`}
            class={isBad(r, c) ? "bad" : undefined}
            data-text={value}
            style={{ "--letters": value.length }}
          >
            <textarea
              {...(r + c ? { "aria-label": `Line ${r + 1}, column ${c + 1}` } : named)}
              {...VERBATIM}
              value={value}
              onInput={(event) => put(r, c, [[event.currentTarget.value.replace(/[\t\n]/g, "")]])}
              onPaste={(event) => paste(event, r, c)}
              onKeyDown={(event) => move(event, r * width + c)}
            />
          </div>
        )),
      )}
    </div>
  );
}
