import { nameOf, TableContext, useTable } from "../table/table";
import { Paper } from "../ui/Paper";
import { SheetFacts } from "./Facts";

export function PrintPage({ id }: { id: string }) {
  const table = useTable();
  const { view, game, plugin } = table;
  const Body = plugin.PrintSheet ?? SheetFacts;
  return (
    <Paper>
      <div class="row spread">
        <h1>{nameOf(view, id)}</h1>
        <small>
          {view.campaign.name} · {game.title}
        </small>
      </div>
      <TableContext.Provider value={{ ...table, readOnly: true, features: [] }}>
        {view.characters[id] && <Body id={id} />}
      </TableContext.Provider>
    </Paper>
  );
}
