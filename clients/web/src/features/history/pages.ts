import { useEffect, useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "#kit";

/** Pages that each name the `next`. They start over when `keys` change, after `delay` ms with no further change. */
export function usePages<Page extends { next: number | null }>(
  load: (from?: number) => Promise<Page>,
  keys: unknown[],
  delay = 0,
) {
  const [state, setState] = useState<{ pages: Page[]; busy: boolean; problem?: Problem }>({ pages: [], busy: true });
  const round = useRef(0);

  async function fetchAfter(earlier: Page[]) {
    const mine = ++round.current;
    setState((shown) => ({ pages: shown.pages, busy: true }));
    const next = await load(earlier.at(-1)?.next ?? undefined).then(
      (page) => ({ pages: [...earlier, page] }),
      (error) => ({ pages: earlier, problem: problemOf(error) }),
    );
    if (mine === round.current) setState({ ...next, busy: false });
  }

  useEffect(() => {
    const timer = setTimeout(() => fetchAfter([]), round.current ? delay : 0);
    return () => clearTimeout(timer);
  }, keys);
  return { ...state, more: state.pages.at(-1)?.next == null ? undefined : () => fetchAfter(state.pages) };
}
