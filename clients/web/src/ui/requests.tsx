import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { problemOf } from "../net/api";
import type { Problem } from "../net/protocol";
import { Button } from "./Button";
import { ProblemNote } from "./Problem";

/** Loads something, and again when `keys` change. The last value stays until the next one is in. */
export function useLoad<T>(load: () => Promise<T>, keys: unknown[]) {
  const [state, setState] = useState<{ value?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error) => current && setState(({ value }) => ({ value, problem: problemOf(error) })),
    );
    return () => {
      current = false;
    };
  }, [...keys, round]);
  return { ...state, reload: () => setRound((n) => n + 1) };
}

/** For a request that is not a command: `attempt` runs it, and keeps what it throws as `problem`. */
export function useAttempt() {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Problem>();
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setProblem(undefined);
    await work().catch((error) => setProblem(problemOf(error)));
    setBusy(false);
  }
  return { attempt, busy, problem };
}

/** A component whose code is fetched when it is first drawn: `lazy(() => import("./Big").then((m) => m.Big))`. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return (props: Props) => {
    const { problem } = useLoad(async () => {
      loaded ??= await load();
    }, []);
    const Loaded = loaded;
    if (Loaded) return <Loaded {...props} />;
    return (
      <ProblemNote problem={problem && "This part could not be fetched from the server."}>
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      </ProblemNote>
    );
  };
}
