import type { ComponentChildren } from "preact";
import { useTable } from "./table";
import { titled } from "./words";

interface WhyProps {
  character: string;
  /** A key of the character's view. */
  field: string;
  label?: string;
  /** Which one, where the field is a list: a consequence's name, say. */
  subject?: string;
  /** The number itself. Without it, the button reads "Why?". */
  children?: ComponentChildren;
}

/** Leads from a character's number to the events that made it. */
export function Why({ character, field, label = titled(field), subject, children }: WhyProps) {
  const table = useTable();
  const why = table.features.find((feature) => feature.why)?.why;
  if (!why) return <>{children}</>;
  return (
    <button
      type="button"
      class={children === undefined ? "link" : "why"}
      title={`${label}: why is this so?`}
      onClick={() => why(table, { character, field, label, subject })}
    >
      {children ?? "Why?"}
    </button>
  );
}
