/** What the visitor has entered, kept in step with the address and the browser's history. */

import { useEffect, useState } from "preact/hooks";
import type { Calculator } from "./calculator";
import type { Catalog, Files, Typed } from "./data";
import { linkTo, placeOf } from "./link";

/** The one view that is not a kind of report. */
export const FORMULAS = "formulas";

export interface Entries {
  kind: string;
  typed: Typed;
  files: Files;
  /** What is wrong with the link that led here. */
  damage?: string;
}

/** What every view is given. With `isNewStep`, the back button undoes a change. */
export interface ViewProps {
  entries: Entries;
  change: (entries: Entries, isNewStep?: boolean) => void;
  calculator: Calculator;
  catalog: Catalog;
}

/** Files are in no link, so they are kept here, under a key in the history's entry. */
const filesByKey = new Map<unknown, Files>();
/** The latest of each kind, for a visitor who comes back to it by the menu. */
const latest = new Map<string, Entries>();
let unsaved: Entries | undefined;

export function useEntries(catalog: Catalog) {
  const [entries, setEntries] = useState(() => read(catalog));
  useEffect(() => {
    const follow = () => {
      unsaved = undefined;
      setEntries(read(catalog));
    };
    addEventListener("popstate", follow);
    addEventListener("click", () => save(), { capture: true }); // before any link is followed
    return () => removeEventListener("popstate", follow);
  }, [catalog]);
  const change = (next: Entries, isNewStep = false) => {
    if (isNewStep) save();
    unsaved = next;
    latest.set(next.kind, next);
    setEntries(next);
    save(isNewStep);
  };
  return [entries, change] as const;
}

function save(isNewStep = false) {
  if (!unsaved) return;
  const key = Math.random();
  if (!isNewStep) filesByKey.delete(history.state);
  filesByKey.set(key, unsaved.files);
  try {
    history[isNewStep ? "pushState" : "replaceState"](key, "", linkTo(unsaved));
    unsaved = undefined;
  } catch {
    setTimeout(save, 1000); // Safari allows only so many changes of address in a while
  }
}

function read({ kinds }: Catalog): Entries {
  const kindNamed = (name: string) => kinds.find((kind) => kind.name === name);
  const place = placeOf(location.hash, (name) =>
    name === FORMULAS ? ["formula"] : kindNamed(name)?.fields.map((field) => field.name),
  );
  if (typeof place === "string") return { kind: "", typed: {}, files: {}, damage: place };
  const { kind, typed } = place;
  const before = latest.get(kind);
  if (!typed && before && history.state === null) {
    unsaved = before;
    save();
    return before;
  }
  const example = kindNamed(kind)?.examples[0]?.typed ?? {};
  const entries = { kind, typed: typed ?? example, files: filesByKey.get(history.state) ?? {} };
  if (typed) latest.set(kind, entries);
  else if (history.state === null) history.replaceState(0, ""); // back and forward find it as it was
  return entries;
}
