import { useEffect } from "preact/hooks";
import { commandTitle } from "../forms/GeneratedCommand";
import type { Connection } from "../net/connection";
import type { Kept } from "../net/outbox";
import { type Table, useTable } from "../table/table";
import { Button } from "../ui/Button";
import { Dialog, useClose } from "../ui/Dialog";
import { ProblemNote } from "../ui/Problem";

/** After this long the game may have moved on, and "End turn" or "Undo" would mean something else. */
const FRESH_MS = 2 * 60_000;
const WHEN = new Intl.DateTimeFormat(undefined, { weekday: "short", hour: "numeric", minute: "2-digit" });

function inWords({ game, view }: Table, { command }: Kept): string {
  if (command.type === "chat.say") return `“${command.text}”`;
  const name = view.characters[String(command.character)]?.name;
  return commandTitle(game.name, command.type) + (name ? ` (${name})` : "");
}

async function sendAgain(table: Table, connection: Connection, kept: readonly Kept[]): Promise<void> {
  const problems = await Promise.all(kept.map(({ id, command }) => connection.sendAs(id, command)));
  const refused = kept.flatMap((each, i) => (problems[i] ? `${inWords(table, each)}: ${problems[i].detail}` : []));
  if (refused.length) table.notify(<ProblemNote problem={`From before the reload. ${refused.join(" ")}`} />);
}

function Stale({ connection, kept }: { connection: Connection; kept: readonly Kept[] }) {
  const table = useTable();
  const close = useClose();
  const discard = () => {
    for (const { id } of kept) connection.outbox?.drop(id);
    close();
  };
  const send = () => {
    sendAgain(table, connection, kept);
    close();
  };
  return (
    <Dialog title="Send these now?">
      <div class="stack">
        <p class="muted">
          The connection was lost before these were confirmed. Any that did arrive will not count twice.
        </p>
        <ul class="list">
          {kept.map((each) => (
            <li key={each.id}>
              <span class="grow truncate">{inWords(table, each)}</span>
              <small>{WHEN.format(each.at)}</small>
            </li>
          ))}
        </ul>
        <div class="dialog-footer">
          <Button onClick={send}>Send</Button>
          <Button tone="primary" onClick={discard}>
            Discard
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

/** Sends what a reload left unanswered. If any of it is old, its sender decides about all, as one may need another. */
export function Unsent({ connection }: { connection: Connection }) {
  const table = useTable();
  useEffect(() => {
    const kept = connection.outbox?.leftOver ?? [];
    if (kept.every(({ at }) => Math.abs(Date.now() - at) < FRESH_MS)) sendAgain(table, connection, kept);
    else table.open(<Stale connection={connection} kept={kept} />);
  }, [connection]);
  return null;
}
