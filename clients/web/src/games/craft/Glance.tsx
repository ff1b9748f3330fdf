import { Afflictions, Health } from "./Health";
import { useSheet } from "./table";

export function Glance({ id }: { id: string }) {
  const { who } = useSheet(id);
  return (
    <>
      {who && !who.dead && (
        <>
          <Health id={id} who={who} />
          <div class="craft-facts">
            <span>
              Defense <b>{who.defense}</b>
            </span>
            {who.damage_reduction > 0 && (
              <span>
                DR <b>{who.damage_reduction}</b>
              </span>
            )}
            {!who.npc && (
              <span>
                Action dice <b>{who.action_dice}</b>
              </span>
            )}
          </div>
        </>
      )}
      <Afflictions id={id} />
    </>
  );
}
