/** The server's tables, from which the forms take their rows. */

import { useEffect, useState } from "preact/hooks";
import { type Fields, games, type ReferenceTable } from "#kit";

export interface Row {
  cells: string[];
  /** What choosing it gives to its command. */
  fields: Fields;
}

const RETRY_MS = 2000;

let loaded: ReferenceTable[] | undefined;
let loading: Promise<void> | undefined;

async function load(): Promise<void> {
  while (!loaded) {
    loaded = (await games.get<{ tables: ReferenceTable[] }>("/craft/tables").catch(() => undefined))?.tables;
    if (!loaded) await new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
}

/** Empty until they are in. */
export function useReference(): ReferenceTable[] {
  const [tables, setTables] = useState(loaded);
  useEffect(() => {
    loading ??= load();
    loading.then(() => setTables(loaded));
  }, []);
  return tables ?? [];
}

export function rowsOf(tables: ReferenceTable[], wanted: (table: ReferenceTable, fields: Fields) => boolean): Row[] {
  return tables.flatMap((table) =>
    table.rows.flatMap((cells, i) => {
      const fields = table.commands[i];
      return fields && wanted(table, fields) ? [{ cells, fields }] : [];
    }),
  );
}

export function useRows(id: string): Row[] {
  return rowsOf(useReference(), (table) => table.id === id);
}
