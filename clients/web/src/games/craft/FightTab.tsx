import { Dialog, nameOf, Section, signed, Tile, useClose, Why } from "#kit";
import type { AttackView } from "#types/craft";
import { Vitals } from "./ChecksTab";
import { layoutOf } from "./layouts";
import { act, actOn } from "./open";
import { useRows } from "./reference";
import { useCraft, useSheet } from "./table";

const GROUPS = { attack: "Attack actions", movement: "Movement actions", initiative: "Initiative actions" };
const BESIDES = ["step", "boost_defense", "escape", "hold", "shake_off", "search"];
const CARE = ["heal", "mend", "stabilize", "staunch", "wake"];

export function attackWords({ damage, damage_type, threat, range, area }: AttackView): string {
  const words = [
    `${damage} ${damage_type}`,
    threat <= 20 && `threat ${threat < 20 ? `${threat}–20` : 20}`,
    range > 0 && `${range} ft.`,
    area > 0 && `${area} ft. blast`,
  ];
  return words.filter(Boolean).join(" · ");
}

function Line({ label, note, hint, run }: { label: string; note?: string; hint?: string; run(): void }) {
  return (
    <button type="button" class="craft-line" title={hint} onClick={run}>
      <span>{label}</span> <small>{note}</small>
    </button>
  );
}

function Actions({ id }: { id: string }) {
  const table = useCraft();
  const close = useClose();
  const rows = useRows("actions").filter(({ fields }) => fields.type !== "craft.attack");
  const start = (name: string) => () => {
    close();
    act(table, name, id);
  };
  const plain = (names: string[]) => (
    <div class="craft-buttons">
      {names.map((name) => (
        <Line key={name} label={layoutOf(name).title} run={start(name)} />
      ))}
    </div>
  );
  return (
    <>
      {Object.entries(GROUPS).map(([group, title]) => (
        <Section key={group} title={title}>
          <div class="craft-buttons">
            {rows.map(
              ({ cells: [label = "", kind, cost, text], fields }) =>
                kind === group && (
                  <Line
                    key={label}
                    label={label.replace("/", " / ")}
                    note={cost}
                    hint={text}
                    run={start(String(fields.type).replace("craft.", ""))}
                  />
                ),
            )}
          </div>
        </Section>
      ))}
      <Section title="Other moves">{plain(BESIDES)}</Section>
      <Section title="Healing">{plain(CARE)}</Section>
    </>
  );
}

export function ActionsDialog({ id }: { id: string }) {
  return (
    <Dialog wide title={`Actions of ${nameOf(useCraft().view, id)}`}>
      <Actions id={id} />
    </Dialog>
  );
}

export function FightTab({ id }: { id: string }) {
  const { table, who, mine } = useSheet(id);
  if (!who) return null;
  return (
    <div class="stack">
      <Vitals id={id} />
      <div class="tiles">
        <Tile label="Defense">
          <Why character={id} field="defense">
            {who.defense}
          </Why>
        </Tile>
        <Tile label="DR">{who.damage_reduction}</Tile>
        <Tile label="Initiative">{signed(who.initiative)}</Tile>
        <Tile label="Speed">{who.speed}</Tile>
      </div>
      <Section title="Attacks">
        <div class="craft-buttons long">
          {who.attacks.map((attack) => (
            <button
              key={attack.id}
              type="button"
              class="craft-line"
              disabled={!mine}
              onClick={() => act(table, "attack", id, { fixed: { weapon: attack.id }, title: attack.name })}
            >
              <span>
                <strong>{attack.name}</strong> <small>{attackWords(attack)}</small>
              </span>{" "}
              <b>{signed(attack.bonus)}</b>
            </button>
          ))}
        </div>
      </Section>
      {mine && (
        <>
          <Actions id={id} />
          <Section title="Harm">
            <div class="craft-buttons">
              <Line label="Take damage" run={() => act(table, "damage", id)} />
              <Line label="Gain a condition" run={() => act(table, "condition.add", id)} />
              <Line label="Lasting modifier" run={() => actOn(table, "modifier.add", [id])} />
            </div>
          </Section>
        </>
      )}
    </div>
  );
}
