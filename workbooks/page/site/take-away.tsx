/** What a visitor can keep: the report, a link to it, and the portable workbook. */

import { useEffect, useState } from "preact/hooks";
import type { Calculator } from "./calculator";
import type { Kind } from "./data";
import type { Entries } from "./entries";
import { linkTo } from "./link";
import { fetchFile } from "./release";
import { CopyButton } from "./table";

interface Props {
  kind: Kind;
  entries: Entries;
  calculator: Calculator;
  hasFiles: boolean;
  hasAnswer: boolean;
}

export function TakeAway({ kind, entries, calculator, hasFiles, hasAnswer }: Props) {
  const [isMaking, setMaking] = useState(false);
  const [failure, setFailure] = useState("");
  useEffect(() => setFailure(""), [entries]);
  const getReport = () => {
    setMaking(true);
    calculator.ask<Uint8Array<ArrayBuffer>>(
      { task: "workbook", ...entries, sheet: "" },
      (reply) => {
        setMaking(false);
        setFailure("problem" in reply ? reply.problem.text : "");
        if (!("problem" in reply)) save(reply, `${kind.name}-report.xlsx`);
      },
    );
  };
  // A plain link would not work offline, since Chromium's downloads pass the service worker by.
  const getTemplate = async () => {
    const name = `${kind.name}-portable.xlsx`;
    try {
      save(await (await fetchFile(`workbooks/${name}`)).blob(), name);
      setFailure("");
    } catch {
      setFailure("The template did not load. Check your connection, and try again.");
    }
  };
  return (
    <div class="card take">
      <h2>Take it with you</h2>
      <div>
        <button
          type="button"
          class="main"
          disabled={!hasAnswer}
          onClick={isMaking ? undefined : getReport}
        >
          {isMaking ? "Making the report…" : "Download the report"}
        </button>
        <p>This answer, with all its charts and tables, as an .xlsx file.</p>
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
          <button type="button" onClick={() => void getTemplate()}>
            Download the template
          </button>
          <p>A workbook to fill in yourself. It has plain formulas, and needs no add-in.</p>
        </div>
      )}
      {failure && (
        <p class="problem" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

function save(content: BlobPart, name: string) {
  const type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
