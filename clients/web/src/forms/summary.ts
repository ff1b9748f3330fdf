import { isObject } from "../net/patch";
import type { Fields, GameInfo, Schema } from "../net/protocol";
import { money, titled } from "../table/words";
import { resolve } from "./schema";

const PROSE = ["text", "notes", "description"];

function inWords(game: GameInfo, schema: Schema, value: unknown): string {
  if (isObject(value)) return facts(game, schema, value).join(", ");
  if (!Array.isArray(value)) return String(value).replace(/(?<=[a-z])_(?=[a-z])/g, " ");
  const item = resolve(game, schema).items || {};
  return value
    .map((each) => inWords(game, item, each))
    .join(value.every((each) => typeof each === "number") ? "/" : ", ");
}

/** What sets a stored value apart from its schema's defaults, a phrase a field. */
export function facts(game: GameInfo, schema: Schema, value: Fields): string[] {
  const { properties = {} } = resolve(game, schema);
  return Object.entries(value).flatMap(([name, each]) => {
    const field = properties[name] ?? {};
    if (each === null || JSON.stringify(each) === JSON.stringify(field.default)) return [];
    if (typeof each === "boolean") return each ? [titled(name)] : [];
    const words = name === "price" && typeof each === "number" ? money(game, each) : inWords(game, field, each);
    if (!words) return [];
    return PROSE.includes(name) ? [words] : [`${titled(name)} ${isObject(each) ? `(${words})` : words}`];
  });
}

export function entrySummary(game: GameInfo, kind: string, { name: _, ...value }: Fields): string {
  return facts(game, game.entries[kind] ?? {}, value).join(" · ");
}
