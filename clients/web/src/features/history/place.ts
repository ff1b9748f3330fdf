/** Where in the History panel something else has asked to go. */

import { signal } from "@preact/signals";
import type { Table } from "#kit";

export const PANEL = "history";

export interface Place {
  tab: "sessions" | "replay" | "search" | "recap" | "audit";
  session?: number;
  at?: number;
  character?: string;
}

export const wanted = signal<(Place & { campaign: string }) | undefined>(undefined);

export function goTo(table: Table, place: Place): void {
  wanted.value = { ...place, campaign: table.view.campaign.id };
  table.showPanel(PANEL);
}
