/** Values as text: to be read, and to be pasted into a spreadsheet. */

import { format } from "numfmt";
import type { Column, Value } from "./data";

export function shown(value: Value | undefined, pattern: string): string {
  if (typeof value === "number") return format(pattern, value, { throws: false });
  return typeof value === "boolean" ? String(value).toUpperCase() : (value ?? "");
}

export function cell(column: Column, row: number): string {
  return shown(column.values[row], column.formats[row] ?? "");
}

/** With all their digits, and the visitor's decimal mark. */
export function forSpreadsheet(columns: Column[]): string {
  const mark = (0.5).toLocaleString().includes(",") ? "," : ".";
  const pasted = (value: Value | undefined) =>
    typeof value === "number"
      ? String(Number(value.toPrecision(15))).replace(".", mark)
      : inert(shown(value, ""));
  const rows = (columns[0]?.values ?? []).map((_, row) => columns.map((it) => it.values[row]));
  if (columns.some((it) => it.header)) rows.unshift(columns.map((it) => it.header));
  return rows.map((row) => row.map(pasted).join("\t")).join("\n");
}

/** An apostrophe keeps a spreadsheet from taking text for a formula, a quotation or a date. */
function inert(text: string) {
  const line = text.replace(/\s+/g, " ").trim();
  return /^[-=+@"]|^\d+([-/:]\d+)+$/.test(line) ? `'${line}` : line;
}
