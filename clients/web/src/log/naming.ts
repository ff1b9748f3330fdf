/** Who and what the words of a slash command stand for. Each throws an `Error` that tells the user what to type. */

import { characters, type Table } from "../table/table";
import { titled } from "../table/words";
import type { Choice } from "../ui/inputs";

/** The one option that these words name, or begin to. */
export function optionNamed(words: string, options: Choice[], what: string): string {
  const typed = words.trim().toLowerCase().replaceAll("_", " ");
  const named = options.map((each) => (typeof each === "string" ? { value: each, label: titled(each) } : each));
  const exact = named.filter(({ label }) => label.toLowerCase() === typed);
  const begun = exact.length ? exact : named.filter(({ label }) => label.toLowerCase().startsWith(typed));
  if (typed && begun.length === 1 && begun[0]) return begun[0].value;
  const some = (typed && begun.length ? begun : named).map(({ label }) => label);
  throw new Error(`Say which ${what}: ${some.join(", ")}.`);
}

export function targetNamed({ view }: Table, words: string, except?: string): string {
  const others = characters(view).flatMap(({ id, name }) => (id === except ? [] : { value: id, label: name }));
  return optionNamed(words, others, "target");
}

/** The character that this seat acts as. */
export function actorOf({ active, isGm }: Table): string {
  if (active) return active;
  throw new Error(isGm ? "Select a character on the board first." : "Make a character first.");
}

/** With nobody selected, the GM attacks with the one whose turn it is. */
export function attackerOf(table: Table): string {
  const [acting, ...others] = table.plugin.acting?.(table.view) ?? [];
  return table.isGm && !table.selected.length && acting && !others.length ? acting : actorOf(table);
}
