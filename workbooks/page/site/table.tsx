/** A table, and the button that copies it. */

import { useState } from "preact/hooks";
import { cell, forSpreadsheet } from "./cells";
import type { Column, Table } from "./data";

const FIRST_ROWS = 15;
/** More would make the page slow to answer. */
const MOST_CELLS = 6000;

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      setOutcome("The browser forbids copying");
    }
    setTimeout(() => setOutcome(""), 2000);
  };
  return (
    <button type="button" onClick={() => void copy()} aria-live="polite">
      {outcome || label}
    </button>
  );
}

export function TableView({ table: { columns, height }, name }: { table: Table; name: string }) {
  const [unfolded, setUnfolded] = useState(false);
  const sent = columns[0]?.values.length ?? 0;
  const most = Math.min(sent, Math.ceil(MOST_CELLS / columns.length));
  const count = unfolded || most <= FIRST_ROWS + 6 ? most : FIRST_ROWS;
  const shade = shading(columns);
  const aligned = columns.map(alignment);
  return (
    <div class="table">
      <div class="scroller" tabIndex={0} role="group" aria-label={name}>
        <table>
          {columns.some((column) => column.header) && (
            <thead>
              <tr>{columns.map(heading)}</tr>
            </thead>
          )}
          <tbody>
            {Array.from({ length: count }, (_, row) => (
              <tr>
                {columns.map((column, c) => (
                  <td class={aligned[c]} style={shade(column, row)}>
                    {content(column, row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div class="tools">
        {count < height && (
          <span>
            {count.toLocaleString("en")} of {height.toLocaleString("en")} rows
          </span>
        )}
        {count < most && (
          <button type="button" onClick={() => setUnfolded(true)}>
            Show more
          </button>
        )}
        <CopyButton
          label={sent < height ? `Copy the first ${sent.toLocaleString("en")}` : "Copy table"}
          text={() => forSpreadsheet(columns)}
        />
      </div>
    </div>
  );
}

function heading(column: Column) {
  const { header } = column;
  if (!header) return <td />;
  return <th class={alignment(column) + (header.length > 18 ? " long" : "")}>{header}</th>;
}

function content(column: Column, row: number) {
  const text = cell(column, row);
  return column.marked?.includes(row) ? <mark>{text}</mark> : text;
}

function alignment({ values }: Column) {
  if (values.some((value) => typeof value === "number")) return "number";
  return values.some((value) => String(value).length > 28) ? "prose" : "words";
}

function shading(columns: Column[]) {
  const values = columns.flatMap((column) => (column.heat ? column.values : []));
  const numbers = values.filter((value) => typeof value === "number");
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  return (column: Column, row: number) => {
    const value = column.values[row];
    if (!column.heat || typeof value !== "number") return undefined;
    return { background: `rgb(40 161 151 / ${(0.45 * (value - least)) / (most - least || 1)})` };
  };
}
