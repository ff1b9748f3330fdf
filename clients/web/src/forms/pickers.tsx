import { characters, type Named, useTable } from "../table/table";
import { Button } from "../ui/Button";
import { Choices, type InputProps, MultiChoices, Select } from "../ui/inputs";

const MOST_PILLS = 14;

interface Among {
  /** Who is offered. By default, everyone in play. */
  among?(character: Named): boolean;
}

/** Those in the fight come first. */
function useCandidates(among: Among["among"]) {
  const { view } = useTable();
  const fighting = (character: Named) => Number(character.id in (view.combat?.fighters ?? {}));
  return characters(view)
    .filter(among ?? (() => true))
    .sort((a, b) => fighting(b) - fighting(a))
    .map((character) => ({ value: character.id, label: character.name, npc: character.npc }));
}

/** One character. With `none`, the label of choosing nobody, whose value is "". */
export function TargetPicker({
  among,
  none,
  ...input
}: Omit<InputProps<string>, "value"> & Among & { value: string | undefined; none?: string }) {
  const options = useCandidates(among);
  if (options.length > MOST_PILLS) return <Select {...input} options={options} none={none} />;
  if (none === undefined)
    return <Choices {...input} options={options} hint={options.length ? input.hint : "There is nobody to choose."} />;
  return <Choices {...input} value={input.value ?? ""} options={[{ value: "", label: none }, ...options]} />;
}

/** Several characters. */
export function TargetsPicker({ among, ...input }: InputProps<string[]> & Among) {
  const options = useCandidates(among);
  const everyone = options.map(({ value }) => value);
  const party = options.filter(({ npc }) => !npc).map(({ value }) => value);
  const all = everyone.every((id) => input.value.includes(id));
  return (
    <MultiChoices {...input} options={options}>
      {party.length > 1 && party.length < everyone.length && (
        <Button small tone="quiet" onClick={() => input.onChange(party)}>
          The party
        </Button>
      )}
      {everyone.length > 2 && (
        <Button small tone="quiet" onClick={() => input.onChange(all ? [] : everyone)}>
          {all ? "Nobody" : "Everyone"}
        </Button>
      )}
    </MultiChoices>
  );
}
