import type { Command } from "../net/protocol";
import type { SlashCommand } from "../table/plugins";
import type { Table } from "../table/table";

function roll(table: Table, words: string, secret: boolean): Command {
  const [, expression, reason] = words.match(/^(\S+(?:\s*[+-]\s*\S+)*)\s*(?:for )?(.*)$/s) ?? [];
  if (!expression) throw new Error("Say what to roll, such as /roll 2d6+3.");
  return { type: "dice.roll", expression, reason, secret, character: table.isGm ? undefined : table.active };
}

/** Names have spaces in them, so the longest that fits wins; a first name will do if it is only one seat's. */
function whisper({ view }: Table, words: string): Command {
  const seats = Object.values(view.seats).filter((seat) => !seat.revoked);
  const known = [
    ...seats.map(({ id, name }) => ({ id, name })),
    ...Object.values(view.characters).flatMap(({ owner, name }) => (owner ? [{ id: owner, name }] : [])),
  ];
  const opens = ({ name }: { name: string }) => words.toLowerCase().startsWith(`${name.toLowerCase()} `);
  const full = known.filter(opens).sort((a, b) => b.name.length - a.name.length);
  const found = full.length
    ? full
    : known.map(({ id, name }) => ({ id, name: name.split(" ")[0] ?? name })).filter(opens);
  const [first] = found;
  if (!first || found.some(({ id, name }) => name.length === first.name.length && id !== first.id)) {
    throw new Error(`Say who and what, such as /w ${seats[0]?.name} hello. Or choose a seat beside the box.`);
  }
  return { type: "chat.say", to: [first.id], text: words.slice(first.name.length).trim() };
}

const SHARED: SlashCommand[] = [
  {
    name: "roll",
    usage: "/roll 2d6+3 [reason]",
    help: "Roll dice. 4d6kh3 keeps the highest, 3d6! explodes.",
    run: (table, words) => roll(table, words, false),
  },
  {
    name: "secret",
    usage: "/secret 1d20",
    help: "Roll for your own and the GM's eyes.",
    run: (table, words) => roll(table, words, true),
  },
  { name: "w", usage: "/w name message", help: "Whisper. The GM reads whispers too.", run: whisper },
  {
    name: "gm",
    usage: "/gm message",
    help: "Whisper to the GM.",
    run: (_, text) => ({ type: "chat.say", to: [], text }),
  },
];

export function slashCommands(table: Table): SlashCommand[] {
  return [...(table.plugin.slash ?? []), ...SHARED];
}

/** The commands that a line of chat stands for. Two slashes say one. */
export function interpret(table: Table, line: string, to?: string[]): Command | Command[] | undefined {
  const [, name, words = ""] = line.match(/^\/(?!\/)(\S*)\s*(.*)$/s) ?? [];
  if (name === undefined) return { type: "chat.say", text: line.replace(/^\//, ""), to };
  const all = slashCommands(table);
  const begun = all.filter((each) => each.name.startsWith(name.toLowerCase()));
  const slash =
    begun.find((each) => each.name === name.toLowerCase()) ??
    (name === "r" || begun.length === 1 ? begun.at(-1) : undefined);
  if (!slash) throw new Error(`There is no /${name}. Try ${all.map((each) => `/${each.name}`).join(", ")}.`);
  return slash.run(table, words);
}
