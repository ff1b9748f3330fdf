import { characters, useTable } from "../table/table";

export function Board() {
  return (
    <ul>
      {characters(useTable().view).map(({ id, name }) => (
        <li key={id}>{name}</li>
      ))}
    </ul>
  );
}
