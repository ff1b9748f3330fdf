import type { Api } from "./api";
import type { Command, Preview } from "./protocol";

const MOST_AT_ONCE = 100;
const GATHER_MS = 25;

/** Asks the server what commands would do. Those that a screen wants at one moment share a request. */
export function previewer(api: Api): (command: Command) => Promise<Preview | undefined> {
  let waiting: { command: Command; settle: (preview?: Preview) => void }[] = [];

  async function ask(some: typeof waiting) {
    const commands = some.map(({ command }) => command);
    const answer = await api.post<{ results: Preview[] }>("/preview", { commands }).catch(() => undefined);
    for (const [i, { settle }] of some.entries()) settle(answer?.results[i]);
  }

  function flush() {
    for (let i = 0; i < waiting.length; i += MOST_AT_ONCE) ask(waiting.slice(i, i + MOST_AT_ONCE));
    waiting = [];
  }

  return (command) =>
    new Promise((settle) => {
      if (waiting.push({ command, settle }) === 1) setTimeout(flush, GATHER_MS);
    });
}
