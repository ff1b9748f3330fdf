import { useState } from "preact/hooks";
import type { Fields } from "../net/protocol";
import { runs, useTable } from "../table/table";
import { titled } from "../table/words";
import { Disclosure } from "../ui/display";
import { CommandDialog } from "./CommandForm";
import { SchemaFields } from "./SchemaForm";
import { blank, described, resolve } from "./schema";

const ENVELOPE = ["id", "type", "auto", "secret", "force", "cards", "dice"];

export function commandTitle(game: string, type: string): string {
  const [topic, ...rest] = type.replace(`${game}.`, "").split(".");
  return titled(rest.length ? `${topic}: ${rest.join(" ")}` : (topic ?? type));
}

export interface GeneratedCommandProps {
  type: string;
  /** Fields that are settled, and not shown. */
  fixed?: Fields;
  /** Fields that start filled in. */
  initial?: Fields;
  title?: string;
  submit?: string;
}

/** A dialog for any command, from its schema. */
export function GeneratedCommand({ type, fixed = {}, initial, title, submit = "Do it" }: GeneratedCommandProps) {
  const table = useTable();
  const { game, view, active, selected } = table;
  const schema = resolve(game, game.commands[type]?.schema ?? {});
  const { properties = {}, required = [] } = schema;
  const [fields, setFields] = useState<Fields>(() => ({
    ...(blank(game, schema) as Fields),
    ...(required.includes("character") &&
      properties.character?.refers === "character" &&
      runs(table, view.characters[active ?? ""]) && { character: active }),
    ...(required.includes("characters") && selected.length > 0 && { characters: selected }),
    ...initial,
  }));
  const command = { ...fields, ...fixed, type, id: undefined };
  const missing = required.find((name) => name !== "id" && (command as Fields)[name] === undefined);
  const form = { schema, value: { ...fields, ...fixed }, onChange: setFields };
  return (
    <CommandDialog
      title={title ?? commandTitle(game.name, type)}
      submit={missing ? `Needs: ${titled(missing).toLowerCase()}` : submit}
      command={missing ? null : command}
      forecast
      draws={"cards" in properties && /^(dice|prompt)\./.test(type) !== type.startsWith(game.name)}
    >
      {schema.description && <p class="muted">{described(schema)}</p>}
      <SchemaFields {...form} omit={[...ENVELOPE, ...Object.keys(fixed)]} />
      {"auto" in properties && (
        <Disclosure summary="More options">
          <SchemaFields {...form} only={table.isGm ? ["secret", "auto", "force"] : ["secret", "auto"]} />
        </Disclosure>
      )}
    </CommandDialog>
  );
}
