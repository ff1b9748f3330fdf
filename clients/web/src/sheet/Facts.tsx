import { facts } from "../forms/summary";
import type { Fields } from "../net/protocol";
import { useTable } from "../table/table";

/** A sheet as a plain list, for a game that draws none of its own. */
export function SheetFacts({ id }: { id: string }) {
  const table = useTable();
  const { view, game } = table;
  return (
    <ul class="list">
      {facts(table, game.sheet, (view.characters[id]?.sheet ?? {}) as Fields).map((fact) => (
        <li key={fact}>{fact}</li>
      ))}
    </ul>
  );
}
