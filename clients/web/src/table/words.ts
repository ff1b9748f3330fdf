import type { GameInfo } from "../net/protocol";

const CAPITALS = /\b(hp|ap|tn|dc|xp|gm|npc|dr)(s?)\b/g;

/** `grave_wound` as "Grave wound". */
export function titled(name: string): string {
  const words = name.replace(/[_.]/g, " ").replace(CAPITALS, (_, short, plural) => short.toUpperCase() + plural);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** An amount of the smallest coin, in all the game's coins. */
export function money(game: GameInfo, amount: number): string {
  const coins = Object.entries(game.coins).sort((a, b) => b[1] - a[1]);
  let left = Math.abs(amount);
  const parts = coins.flatMap(([coin, worth]) => {
    const count = Math.floor(left / worth);
    left %= worth;
    return count ? [`${count} ${coin}`] : [];
  });
  return (amount < 0 ? "−" : "") + (parts.join(" ") || `0 ${coins.at(-1)?.[0]}`);
}

/** The campaign clock, which counts seconds from the start of day 1. */
export function clockTime(seconds: number): string {
  return `Day ${Math.floor(seconds / 86_400) + 1}, ${new Date((seconds % 86_400) * 1000).toISOString().slice(11, 16)}`;
}

/** Whether every word of a search is somewhere in the text. */
export function matches(text: string, search: string): boolean {
  const haystack = text.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
