import { titled } from "#kit";

const ATTRIBUTES = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  cha: "Charisma",
};

/** The codes that are not words already. */
export const TERMS: Record<string, string> = {
  ...ATTRIBUTES,
  ...Object.fromEntries(Object.entries(ATTRIBUTES).map(([code, name]) => [`${code}_skills`, `${name} skills`])),
};

export function termOf(code: string): string {
  return TERMS[code] ?? titled(code);
}
