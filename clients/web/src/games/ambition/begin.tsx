/** The way into each command: its own dialog where it has one, and otherwise the generated form. */

import {
  Bandage,
  Crosshair,
  Drama,
  Eye,
  EyeClosed,
  Footprints,
  Ghost,
  HeartPulse,
  Hourglass,
  type LucideIcon,
  Megaphone,
  Rabbit,
  Sparkles,
  Stethoscope,
  Unlink,
  VenetianMask,
} from "lucide-preact";
import type { VNode } from "preact";
import { type Fields, GeneratedCommand, runs } from "#kit";
import * as dialogs from "./dialogs";
import { commandOf, type Game } from "./terms";

interface Deed {
  label: string;
  icon: LucideIcon;
  Dialog(props: { id: string; type: string; title: string }): VNode | null;
}

/** The actions of a character other than attacks and spells, by their commands. */
export const DEEDS = {
  "ambition.move": { label: "Move", icon: Footprints, Dialog: dialogs.Move },
  "ambition.aim": { label: "Aim", icon: Crosshair, Dialog: dialogs.Aim },
  "ambition.wait": { label: "Wait", icon: Hourglass, Dialog: dialogs.Wait },
  "ambition.intimidate": { label: "Intimidate", icon: Megaphone, Dialog: dialogs.Ploy },
  "ambition.taunt": { label: "Taunt", icon: Drama, Dialog: dialogs.Ploy },
  "ambition.trick": { label: "Trick", icon: VenetianMask, Dialog: dialogs.Ploy },
  "ambition.hide": { label: "Hide", icon: EyeClosed, Dialog: dialogs.Hide },
  "ambition.observe": { label: "Observe", icon: Eye, Dialog: dialogs.PlainFlip },
  "ambition.staunch": { label: "Staunch Bleeding", icon: Bandage, Dialog: dialogs.Tend },
  "ambition.first_aid": { label: "First aid", icon: HeartPulse, Dialog: dialogs.Tend },
  "ambition.treat": { label: "Treat a wound", icon: Stethoscope, Dialog: dialogs.Tend },
  "ambition.break_free": { label: "Break free", icon: Unlink, Dialog: dialogs.BreakFree },
  "ambition.mount": { label: "Mount or dismount", icon: Rabbit, Dialog: dialogs.Mount },
  "ambition.fight_in_spirit": { label: "Fight in spirit", icon: Ghost, Dialog: dialogs.InSpirit },
  "ambition.second_sight": { label: "Second Sight", icon: Sparkles, Dialog: dialogs.PlainFlip },
} satisfies Record<string, Deed>;

/** Those that are sent at once. */
export const REMEDIES = {
  "ambition.focus": "Focus",
  "ambition.stand": "Stand up",
  "ambition.indulge": "Give in to the Desire",
};

function characterDialog(id: string, type: string, fields: Fields): VNode | undefined {
  const deed = (DEEDS as Record<string, Deed>)[type];
  if (deed) return <deed.Dialog id={id} type={type} title={deed.label} />;
  switch (type) {
    case "ambition.flip":
      return <dialogs.Flip id={id} {...fields} />;
    case "ambition.attack":
      return <dialogs.Attack id={id} {...fields} />;
    case "ambition.cast":
      return <dialogs.Cast id={id} {...fields} />;
    case "ambition.downtime.act":
      return <dialogs.DowntimeAct id={id} />;
    case "ambition.downtime.train":
      return <dialogs.Train id={id} />;
  }
}

function tableDialog(table: Game, type: string, fields: Fields): VNode | undefined {
  const targets = table.isGm ? table.selected : [table.active ?? []].flat();
  if (type === "ambition.damage") return <dialogs.Damage targets={targets} />;
  if (type === "ambition.consequence.add")
    return <dialogs.Consequence targets={targets} name={fields.consequence as never} />;
  if (!table.isGm) return;
  switch (type) {
    case "ambition.call":
      return <dialogs.CallForFlip targets={targets} {...fields} />;
    case "ambition.heal":
      return <dialogs.Heal targets={targets} />;
    case "ambition.rest":
      return <dialogs.Rest />;
    case "ambition.downtime.start":
      return <dialogs.StartDowntime />;
    case "ambition.challenge.start":
      return <dialogs.StartChallenge />;
  }
}

/** By default for the character that this seat acts as. */
export function begin(table: Game, type: string, fields: Fields = {}, id = table.active): void {
  const actor = id !== undefined && runs(table, table.view.characters[id]) ? id : undefined;
  if (actor && type in REMEDIES) {
    table.run(commandOf(table, actor, { type }));
    return;
  }
  const designed = (actor && characterDialog(actor, type, fields)) || tableDialog(table, type, fields);
  table.open(designed ?? <GeneratedCommand type={type} initial={fields} />);
}
