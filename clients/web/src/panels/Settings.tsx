import { useState } from "preact/hooks";
import { CommandForm } from "../forms/CommandForm";
import { Editable } from "../forms/Editable";
import { SchemaFields } from "../forms/SchemaForm";
import { mergePatch } from "../net/patch";
import type { Fields } from "../net/protocol";
import { useTable } from "../table/table";
import { Section } from "../ui/display";
import { Toggle } from "../ui/inputs";

const SHARED = {
  real_draws: ["We use real cards or dice", "Each draw is asked for and typed in, and is labelled so in the log."],
  show_targets: ["Players see an NPC's target numbers", "Otherwise their odds against an NPC are hidden too."],
  strict_gear: ["Be strict about gear", "Refuse an action whose weapon is not drawn, loaded or supplied."],
} as const;

export function Settings() {
  const { view, game } = useTable();
  // Until something is edited the form follows the table. After that, only the edits are sent.
  const [draft, setDraft] = useState<{ from: Fields; to: Fields }>();
  const value = draft?.to ?? view.settings;
  const change = (to: Fields) => setDraft({ from: draft?.from ?? view.settings, to });
  const settings = draft ? mergePatch(draft.from, draft.to) : {};
  return (
    <div class="stack loose narrow settings">
      <Section boxed title="Campaign">
        <p>
          <span class="muted">Name: </span>
          <Editable
            label="campaign name"
            value={view.campaign.name}
            command={(name) => ({ type: "campaign.rename", name })}
          />
        </p>
      </Section>
      <CommandForm
        submit="Save settings"
        command={Object.keys(settings).length ? { type: "settings.change", settings } : null}
        onDone={() => setDraft(undefined)}
      >
        <Section boxed title="At the table">
          {Object.entries(SHARED).map(([name, [label, hint]]) => (
            <Toggle
              key={name}
              label={label}
              hint={hint}
              value={value[name] === true}
              onChange={(on) => change({ ...value, [name]: on })}
            />
          ))}
        </Section>
        <Section boxed title={`Rules of ${game.title}`}>
          <SchemaFields schema={game.settings} omit={Object.keys(SHARED)} value={value} onChange={change} />
        </Section>
      </CommandForm>
    </div>
  );
}
