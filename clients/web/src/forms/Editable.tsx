import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Commands, useCommand } from "../table/commands";
import { useTable } from "../table/table";
import { Popover } from "../ui/Popover";

interface EditableProps<T> {
  label: string;
  value: T;
  /** The command that would make this the value. */
  command(value: T): Commands;
  disabled?: boolean;
  /** Shown in place of the bare value. */
  children?: ComponentChildren;
}

/** A number or a line of text, edited where it stands. Enter or leaving saves; Escape does not. */
export function Editable<T extends string | number>({ label, value, command, disabled, children }: EditableProps<T>) {
  const { readOnly } = useTable();
  const [draft, setDraft] = useState<string>();
  const anchor = useRef<HTMLSpanElement>(null);
  const settled = useRef(false);
  const { send, refusal, dismiss } = useCommand(stop);
  const editing = draft !== undefined;
  const numeric = typeof value === "number";

  useLayoutEffect(() => {
    if (editing) anchor.current?.querySelector("input")?.select();
    if (editing || (settled.current && document.activeElement === document.body)) {
      anchor.current?.querySelector<HTMLElement>("input, button")?.focus();
    }
  }, [editing]);

  function stop() {
    settled.current = true;
    setDraft(undefined);
  }

  function type(text: string) {
    settled.current = false;
    setDraft(text);
  }

  function save() {
    if (settled.current) return;
    settled.current = true;
    if (draft === String(value) || (numeric && !draft)) stop();
    else send(command((numeric ? Number(draft) : draft) as T));
  }

  function press(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Enter") save();
    else stop();
  }

  if (readOnly || disabled) return <span>{children ?? value}</span>;
  return (
    <span ref={anchor} class="editable">
      {editing ? (
        <input
          {...(numeric ? ({ type: "number" } as const) : ({ type: "text" } as const))}
          aria-label={label}
          value={draft}
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={save}
          onKeyDown={press}
        />
      ) : (
        <button type="button" aria-label={`Edit ${label}: ${value}`} onClick={() => type(String(value))}>
          {children ?? (value === "" ? "—" : value)}
        </button>
      )}
      {refusal && (
        <Popover anchor={anchor} onClose={dismiss} bare>
          {refusal}
        </Popover>
      )}
    </span>
  );
}
