/** A kind's form, drawn from its declared options. */

import { useRef, useState } from "preact/hooks";
import type { Field, Files, Problem, Remark, Typed } from "./data";
import { heightFor, TableField, VERBATIM } from "./table-field";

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

export function Form(props: FormProps) {
  const { fields, typed, files, problem } = props;
  const [isOpen, setOpen] = useState(false);
  // What holds something is never folded away. It stays out until it is empty and left alone.
  const unfolded = useRef(new Set<string>()).current;
  for (const { name } of fields) {
    const isInUse = typed[name] || files[name] || problem?.field === name;
    if (isInUse && !isOpen) unfolded.add(name);
    const isTouched = document.activeElement?.closest(`[data-field=${name}]`);
    if (!isInUse && !isTouched) unfolded.delete(name);
  }
  const isFolded = (field: Field) => !field.basic && !unfolded.has(field.name);
  const shown = fields.filter((field) => !isFolded(field));
  // A table that was brought out is what the question is about.
  const isLifted = (field: Field) => field.type === "file" && !field.basic;
  const list = (some: Field[]) => (
    <div class="fields">
      {some.map((field) => (
        <FieldView key={field.name} field={field} {...props} />
      ))}
    </div>
  );
  return (
    <form onSubmit={(event) => event.preventDefault()} autocomplete="off" aria-label="Your figures">
      {list([...shown.filter(isLifted), ...shown.filter((field) => !isLifted(field))])}
      {fields.some(isFolded) && (
        <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>More options</summary>
          {list(fields.filter(isFolded))}
        </details>
      )}
    </form>
  );
}

export function goToField(name: string) {
  const control = document.getElementById(`field-${name}`);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}

export function RemarkView({ remark, onAnswer }: { remark: Remark } & Pick<FormProps, "onAnswer">) {
  const choose = ({ field, value }: Remark["buttons"][number]) => {
    onAnswer(field, value);
    if (value === null) goToField(field);
    else document.getElementById("answer")?.focus();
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
  const { name, type, choices } = field;
  const isBad = problem?.field === name;
  const isShort = type === "choice" && choices.every(([, label]) => label.length <= 10);
  return (
    <div class={`field ${isShort ? "" : type}`} data-field={name}>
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
  const { name, type } = field;
  const text = typed[name] ?? "";
  const isReplaced = field.rivals.some((rival) => typed[rival] || files[rival]);
  const ifBlank = isReplaced ? "" : field.ifBlank;
  const named = {
    id: `field-${name}`,
    "aria-describedby": `about-${name}`,
    "aria-invalid": problem?.field === name,
  };
  const edited = {
    ...named,
    ...VERBATIM,
    value: text,
    onInput: (event: { currentTarget: { value: string } }) =>
      onType(name, event.currentTarget.value),
  };
  switch (type) {
    case "switch":
      return (
        <input
          {...named}
          type="checkbox"
          checked={!!text}
          onChange={() => onType(name, text ? "" : "yes")}
        />
      );
    case "choice":
      return (
        <select {...edited}>
          <option value="">{ifBlank || "Not set"}</option>
          {text && !field.choices.some(([value]) => value === text) && <option>{text}</option>}
          {grouped(field.choices)}
        </select>
      );
    case "lines":
      return <textarea {...edited} rows={heightFor(text)} placeholder="One a line" />;
    case "file":
      return (
        <TableField
          {...{ named, text, file: files[name] }}
          complaint={problem?.field === name ? problem.text : undefined}
          onType={(next) => onType(name, next)}
          onTable={(table) => onTable(name, table)}
        />
      );
    default:
      return (
        <input
          {...edited}
          type="text"
          inputMode={type === "whole" ? "numeric" : "text"}
          placeholder={ifBlank}
        />
      );
  }
}

/** Labels such as "Group: item" are listed under their group. */
function grouped(choices: Field["choices"]) {
  const groupOf = (label: string) => (choices.length > 12 ? label.split(": ")[0] : "");
  return [...new Set(choices.map(([, label]) => groupOf(label)))].map((group) => {
    const members = choices.filter(([, label]) => groupOf(label) === group);
    const options = members.map(([value, label]) => <option value={value}>{label}</option>);
    return group && members.length > 1 ? <optgroup label={group}>{options}</optgroup> : options;
  });
}
