/**
 * A link holds a question after its #, so no server sees it. Format 1:
 *
 *     #1/KIND                          the kind's first example
 *     #1/KIND?name=text&name=text&end  these fields, and the others blank
 *
 * Without `end`, a link that a forum has cut short would open another question unnoticed.
 */

import type { Typed } from "./data";

const FORMAT = 1;

export interface Place {
  kind: string;
  typed?: Typed;
}

export function linkTo({ kind, typed }: Place): string {
  if (!typed) return `#${FORMAT}/${kind}`;
  const filled = Object.entries(typed).filter(([, text]) => text);
  return `#${FORMAT}/${kind}?${[...filled.map(([n, text]) => `${n}=${encode(text)}`), "end"].join("&")}`;
}

/** `fieldsOf` gives a kind's fields, if there is such a kind. What is wrong comes back in words. */
export function placeOf(
  link: string,
  fieldsOf: (kind: string) => string[] | undefined,
): Place | string {
  if (link.length <= 1) return { kind: "" };
  const damaged =
    "This link is damaged, perhaps cut short. Ask for it again, or start afresh here.";
  const [, format, kind = "", query] = /^#(\d+)\/([a-z]+)(?:\?(.*))?$/.exec(link) ?? [];
  if (Number(format) > FORMAT) return "This link is from a newer ludosheet. Reload while online.";
  const fields = fieldsOf(kind);
  if (Number(format) !== FORMAT || !fields) return damaged;
  if (query === undefined) return { kind };
  const pairs = query.split("&").map((pair) => pair.split("="));
  if (pairs.pop()?.join() !== "end") return damaged;
  const typed: Typed = {};
  for (const [name = "", text, extra] of pairs) {
    if (!fields.includes(name) || name in typed || !text || extra !== undefined) return damaged;
    try {
      typed[name] = decodeURIComponent(text);
    } catch {
      return damaged;
    }
  }
  return { kind, typed };
}

/** Also the marks that chat programs take for the link's end, or for emphasis. */
function encode(text: string) {
  const hex = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text.toWellFormed()).replace(/[!'()*~_]/g, hex);
}
