/** A kind's form, drawn from its declared options. */

import type { Field, Files, Problem, Remark, Typed } from "./data";

export interface FormProps {
  fields: Field[];
  typed: Typed;
  files: Files;
  problem?: Problem;
  onType: (field: string, text: string) => void;
  /** A remark's button was pressed. */
  onAnswer: (field: string, text: string | null) => void;
  /** A whole new table: a file, pasted text, or nothing. */
  onTable: (field: string, table: File | string) => void;
}

/** Pasted text that is longer is kept as a file, since a text box and a link would choke on it. */
const LONGEST_TEXT = 50_000;

export function Form(props: FormProps) {
  const { fields, typed, files, problem } = props;
  const folded = fields.filter((field) => !field.basic);
  const inUse = folded.some(({ name }) => typed[name] || files[name] || problem?.field === name);
  const list = (some: Field[]) => (
    <div class="fields">
      {some.map((field) => (
        <FieldView key={field.name} field={field} {...props} />
      ))}
    </div>
  );
  // It opens when it holds something, and only the visitor closes it.
  const unfold = (details: HTMLDetailsElement | null) => {
    if (details && inUse) details.open = true;
  };
  return (
    <form onSubmit={(event) => event.preventDefault()} autocomplete="off" aria-label="Your figures">
      {list(fields.filter((field) => field.basic))}
      {folded.length > 0 && (
        <details ref={unfold}>
          <summary>More options</summary>
          {list(folded)}
        </details>
      )}
    </form>
  );
}

export function RemarkView({ remark, onAnswer }: { remark: Remark } & Pick<FormProps, "onAnswer">) {
  const choose = ({ field, value }: Remark["buttons"][number]) => {
    onAnswer(field, value);
    const control = document.getElementById(`field-${field}`);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus({ preventScroll: value !== null });
  };
  return (
    <>
      <p>{remark.text}</p>
      {remark.buttons.length > 0 && (
        <div class="buttons">
          {remark.buttons.map((button) => (
            <button type="button" onClick={() => choose(button)}>
              {button.label + (button.value === null ? "…" : "")}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function FieldView(props: FormProps & { field: Field }) {
  const { field, problem, onAnswer } = props;
  const { name, type } = field;
  const isBad = problem?.field === name;
  return (
    <div class={`field ${type}`} data-field={name}>
      <label for={`field-${name}`}>{field.label}</label>
      <Control {...props} />
      <div
        id={`about-${name}`}
        class={isBad ? "problem" : "help"}
        role={isBad ? "alert" : undefined}
      >
        {isBad ? <RemarkView remark={problem} onAnswer={onAnswer} /> : field.help}
      </div>
    </div>
  );
}

function Control({ field, typed, files, problem, onType, onTable }: FormProps & { field: Field }) {
  const { name, type, ifBlank } = field;
  const text = typed[name] ?? "";
  const named = {
    id: `field-${name}`,
    "aria-describedby": `about-${name}`,
    "aria-invalid": problem?.field === name,
  };
  const edited = {
    ...named,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) =>
      onType(name, event.currentTarget.value),
  };
  const written = {
    ...edited,
    spellcheck: false,
    autocapitalize: "off",
    autocorrect: "off",
  } as const;
  const rows = (least: number) => Math.max(least, Math.min(7, text.split("\n").length + 1));
  if (type === "switch") {
    const toggle = () => onType(name, text ? "" : "yes");
    return <input {...named} type="checkbox" checked={!!text} onChange={toggle} />;
  }
  if (type === "choice") {
    return (
      <select {...edited}>
        <Choices field={field} chosen={text} />
      </select>
    );
  }
  if (type === "lines") return <textarea {...written} rows={rows(3)} placeholder="One a line" />;
  if (type !== "file") {
    const keys = type === "whole" ? "numeric" : "text";
    return <input {...written} type="text" inputMode={keys} placeholder={ifBlank} />;
  }
  const file = files[name];
  const paste = (event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    const { selectionStart: start, selectionEnd: end } = event.currentTarget;
    const whole = text.slice(0, start) + pasted + text.slice(end);
    if (whole.length <= LONGEST_TEXT && end - start < text.trimEnd().length) return;
    event.preventDefault();
    onTable(name, whole.length > LONGEST_TEXT ? new File([whole], "the pasted table") : whole);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) onTable(name, input.files[0]);
    input.value = "";
  };
  return (
    <>
      {file ? (
        <input {...named} type="text" readOnly value={file.name} />
      ) : (
        <textarea
          {...written}
          wrap="off"
          rows={rows(4)}
          onPaste={paste}
          placeholder={"Type, paste from a spreadsheet,\nor drop a file here"}
        />
      )}
      <div class="buttons">
        <label class="button">
          Pick a file
          <input type="file" class="unseen" onChange={pick} />
        </label>
        {(file ?? text) && (
          <button type="button" onClick={() => onTable(name, "")}>
            Clear
          </button>
        )}
      </div>
    </>
  );
}

/** Labels such as "Group: item" are listed under their group. */
function Choices({ field: { choices, ifBlank }, chosen }: { field: Field; chosen: string }) {
  const usual = choices.find(([value]) => value === ifBlank)?.[1] ?? ifBlank;
  const groups = new Map<string, Field["choices"]>();
  for (const choice of choices) {
    const group = choices.length > 12 ? (choice[1].split(": ")[0] ?? "") : "";
    groups.set(group, [...(groups.get(group) ?? []), choice]);
  }
  return (
    <>
      <option value="">{usual ? `Not set (${usual})` : "Not set"}</option>
      {chosen && !choices.some(([value]) => value === chosen) && <option>{chosen}</option>}
      {[...groups].map(([group, members]) => {
        const options = members.map(([value, label]) => <option value={value}>{label}</option>);
        return group && members.length > 1 ? <optgroup label={group}>{options}</optgroup> : options;
      })}
    </>
  );
}
