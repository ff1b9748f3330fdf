import type { Command } from "./protocol";

export interface Kept {
  id: string;
  command: Command;
  /** When it was given, in milliseconds. */
  at: number;
}

/** One seat's unanswered commands, in the tab's storage so that they outlast a reload. No other seat reads them. */
export class Outbox {
  /** What an earlier page left unanswered, oldest first. */
  readonly leftOver: readonly Kept[];
  private kept: readonly Kept[];
  private readonly key: string;

  constructor(campaign: string, seat: string) {
    this.key = `tablelog.unsent.${campaign}.${seat}`;
    this.kept = this.leftOver = this.read();
  }

  keep(id: string, command: Command): void {
    if (!this.kept.some((each) => each.id === id)) this.write([...this.kept, { id, command, at: Date.now() }]);
  }

  drop(id: string): void {
    this.write(this.kept.filter((each) => each.id !== id));
  }

  private read(): Kept[] {
    try {
      const kept: Kept[] = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
      return kept.filter(({ id, command }) => id && command.type);
    } catch {
      return [];
    }
  }

  private write(kept: readonly Kept[]): void {
    this.kept = kept;
    try {
      // Removed first: if the storage is full, an older list would bring back commands that were refused.
      sessionStorage.removeItem(this.key);
      if (kept.length) sessionStorage.setItem(this.key, JSON.stringify(kept));
    } catch {
      // Without storage, a command lasts as long as the page.
    }
  }
}
