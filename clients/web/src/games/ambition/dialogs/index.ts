/** Every dialog, fetched when the first is opened. */

import type { ComponentType } from "preact";
import { lazy } from "#kit";
import type * as All from "./all";

function dialog<Name extends keyof typeof All>(name: Name) {
  return lazy<object>(() => import("./all").then((all) => all[name] as ComponentType<object>)) as (typeof All)[Name];
}

export const Aim = dialog("Aim");
export const Attack = dialog("Attack");
export const BreakFree = dialog("BreakFree");
export const Buy = dialog("Buy");
export const CallForFlip = dialog("CallForFlip");
export const CallUpon = dialog("CallUpon");
export const Cast = dialog("Cast");
export const ChallengeFlip = dialog("ChallengeFlip");
export const Consequence = dialog("Consequence");
export const Damage = dialog("Damage");
export const DowntimeAct = dialog("DowntimeAct");
export const Flip = dialog("Flip");
export const HandCard = dialog("HandCard");
export const Heal = dialog("Heal");
export const Hide = dialog("Hide");
export const InSpirit = dialog("InSpirit");
export const MobAttack = dialog("MobAttack");
export const Mount = dialog("Mount");
export const Move = dialog("Move");
export const PartWith = dialog("PartWith");
export const PlainFlip = dialog("PlainFlip");
export const Ploy = dialog("Ploy");
export const Rest = dialog("Rest");
export const StartChallenge = dialog("StartChallenge");
export const StartDowntime = dialog("StartDowntime");
export const Tend = dialog("Tend");
export const Train = dialog("Train");
export const Wait = dialog("Wait");
