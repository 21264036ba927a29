/** What Python sends: see catalog.py, requests.py and blocks.py. */

export type Typed = Record<string, string>;
export type Files = Record<string, File>;
export type Value = number | string | boolean | null;

export interface Field {
  name: string;
  label: string;
  type: "text" | "number" | "whole" | "decimal" | "switch" | "names" | "lines" | "file" | "choice";
  help: string;
  ifBlank: string;
  basic: boolean;
  choices: [value: string, label: string][];
  /** The fields that cannot be filled along with this one. */
  rivals: string[];
}

export interface Kind {
  name: string;
  title: string;
  asks: string;
  fields: Field[];
  examples: { title: string; typed: Typed }[];
  /** The first example's answer, in a sentence. */
  teaser: string;
  /** The outline of its first chart, from 0 to 1. */
  sketch: { bars: boolean; heights: number[] } | null;
  portable: boolean;
}

export interface Catalog {
  version: string;
  wheel: string;
  maxFileBytes: number;
  kinds: Kind[];
  /** The files that Python needs, with their sizes. */
  python: Record<string, number>;
}

export interface Formula {
  name: string;
  family: string;
  usage: string;
  summary: string;
  details: string[];
  arguments: [name: string, help: string][];
  examples: string[];
}

export interface Column {
  header: string;
  values: Value[];
  formats: string[];
  marked?: number[];
  heat?: boolean;
}

/** `height` counts all its rows, also those that were too many to send. */
export interface Table {
  type: "table";
  columns: Column[];
  height: number;
}

export interface Axis {
  title: string;
  format: string;
  min: number | null;
  max: number | null;
}

export interface Series extends Column {
  style: "bars" | "line" | "dashed" | "thin" | "markers" | "dashes";
  colour: number;
  x: Column;
}

export interface Chart {
  type: "chart";
  title: string;
  series: Series[];
  x: Axis;
  y: Axis;
  numericX: boolean;
  stacked: boolean;
  legend: boolean;
}

export type Block =
  | { type: "key"; label: string; text: string }
  | { type: "note"; style: "plain" | "answer" | "muted"; text: string }
  | { type: "link"; text: string; kind: string; typed: Typed }
  | { type: "figures"; rows: { label: string; hint: string; value: Value; format: string }[] }
  | { type: "section"; title: string; blocks: Block[] }
  | Table
  | Chart;

/** A sentence about what was given. A button with no value leads to its field. */
export interface Remark {
  text: string;
  buttons: { label: string; field: string; value: string | null }[];
}

export interface Problem extends Remark {
  field: string | null;
}

export interface Answer {
  lead: Block[];
  account: { guesses: Remark[]; read: string } | null;
  sheets: string[];
  sheet: string;
  blocks: Block[];
}

export type Request =
  | { task: "answer" | "workbook"; kind: string; typed: Typed; files: Files; sheet: string }
  | { task: "formula"; formula: string };

export type Reply<Result> = Result | { problem: Problem };

export type ToWorker = { load: Catalog["python"] } | { request: Request };
export type FromWorker =
  { loaded: number } | { ready: true } | { reply: unknown } | { failed: string };
