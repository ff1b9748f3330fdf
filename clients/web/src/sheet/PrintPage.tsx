import "../styles/print.css";
import { Printer } from "lucide-preact";
import { nameOf, TableContext, useTable } from "../table/table";
import { Button } from "../ui/Button";
import { useClose } from "../ui/Dialog";
import { SheetFacts } from "./Facts";

/** Takes the place of the table until it is closed, so that what is seen is what is printed. */
export function PrintPage({ id }: { id: string }) {
  const table = useTable();
  const { view, game, plugin } = table;
  const close = useClose();
  const Body = plugin.PrintSheet ?? SheetFacts;
  return (
    <main class="print-page">
      <div class="row print-buttons">
        <Button icon={Printer} tone="primary" onClick={() => print()}>
          Print
        </Button>
        <Button onClick={close}>Back to the table</Button>
      </div>
      <div class="row spread">
        <h1>{nameOf(view, id)}</h1>
        <small>
          {view.campaign.name} · {game.title}
        </small>
      </div>
      <TableContext.Provider value={{ ...table, readOnly: true, features: [] }}>
        {view.characters[id] && <Body id={id} />}
      </TableContext.Provider>
    </main>
  );
}
