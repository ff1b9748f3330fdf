import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../board/Board";
import type { View } from "../net/protocol";
import { type Table, TableContext, useTable } from "../table/table";
import { LayerHost, Layers } from "../ui/Dialog";

const IN_THE_PAST = {
  status: 403,
  code: "read_only",
  detail: "This is the table as it stood. Nothing can be changed.",
};

/** The table as any view has it, read-only: the board with its sheets, or else `children`. */
export function StaticTable({ view, children }: { view: View; children?: ComponentChildren }) {
  const live = useTable();
  const dialogs = useMemo(() => new Layers(), []);
  const table: Table = {
    ...live,
    view,
    readOnly: true,
    online: [],
    selected: [],
    open: dialogs.open,
    send: async () => IN_THE_PAST,
    run: () => live.notify(IN_THE_PAST.detail),
  };
  return (
    <TableContext.Provider value={table}>
      {children ?? <Board />}
      <LayerHost layers={dialogs} />
    </TableContext.Provider>
  );
}
