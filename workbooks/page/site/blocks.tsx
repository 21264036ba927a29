/** Draws a sheet's blocks. */

import { useMemo } from "preact/hooks";
import { shown } from "./cells";
import { ChartView } from "./chart";
import type { Block } from "./data";
import { linkTo } from "./link";
import { TableView } from "./table";

interface Props {
  blocks: Block[];
  /** What they stand under, which names their tables. */
  title: string;
  isInner?: boolean;
}

/** Drawn once for each answer, and not again at each keystroke. */
export function Blocks({ blocks, title, isInner }: Props) {
  return useMemo(() => blocks.map((it) => drawn(it, title, isInner)), [blocks, title, isInner]);
}

function drawn(block: Block, title: string, isInner = false) {
  const Heading = isInner ? "h3" : "h2";
  switch (block.type) {
    case "key":
      return (
        <p class="key">
          <span>{block.label}</span> <strong>{block.text}</strong>
        </p>
      );
    case "note":
      return <p class={block.style}>{block.text}</p>;
    case "link":
      return (
        <p>
          {block.text} <a href={linkTo(block)}>open that question, filled in</a>
        </p>
      );
    case "figures":
      return (
        <dl class="figures">
          {block.rows.map(({ label, hint, value, format }) => (
            <div>
              <dt>
                {label} {hint && <small>{hint}</small>}
              </dt>
              <dd>{shown(value, format)}</dd>
            </div>
          ))}
        </dl>
      );
    case "section":
      return (
        <section>
          <Heading>{block.title}</Heading>
          <Blocks blocks={block.blocks} title={block.title} isInner />
        </section>
      );
    case "table":
      return <TableView table={block} name={title} />;
    case "chart":
      return <ChartView chart={block} />;
  }
}
