import { isObject } from "../net/patch";
import { useTable } from "../table/table";
import { titled } from "../table/words";

/** Any stored value in words, leaving out what is empty or switched off. */
export function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join(", ");
  if (isObject(value)) {
    const parts = Object.entries(value).map(([name, each]) =>
      each === true ? titled(name) : inWords(each) && `${titled(name)} ${inWords(each)}`,
    );
    return parts.filter(Boolean).join(", ");
  }
  if (typeof value === "string") return /^[a-z_]+$/.test(value) ? value.replaceAll("_", " ") : value;
  return value === true ? "yes" : value === false ? "" : String(value ?? "");
}

/** A sheet as a plain list, for a game that draws none of its own. */
export function SheetFacts({ id }: { id: string }) {
  const facts = Object.entries(useTable().view.characters[id]?.sheet ?? {}).filter(([, value]) => inWords(value));
  return (
    <ul class="list">
      {facts.map(([name, value]) => (
        <li key={name}>
          <strong>{titled(name)}</strong> <span class="grow">{inWords(value)}</span>
        </li>
      ))}
    </ul>
  );
}
