import { Clapperboard, Clock3, Coins, Flag, Play } from "lucide-preact";
import type { View } from "../net/protocol";
import { useTable } from "../table/table";
import { clockTime, money } from "../table/words";
import { Button } from "../ui/Button";
import { Chip } from "../ui/display";
import { Menu } from "../ui/Menu";
import { Clock, Coin, Turning } from "./dialogs";

export function sessionWords({ session, scene }: View): string {
  return session.open ? `Session ${session.number} · Scene ${scene}` : "Between sessions";
}

/** The session, the clock and the purse. */
export function Status() {
  const { view, game, isGm, readOnly, open } = useTable();
  const purse = `Purse ${money(game, view.purse)}`;
  if (!isGm || readOnly) {
    return (
      <div class="row tight">
        <Chip icon={Clapperboard}>{sessionWords(view)}</Chip>
        <Chip icon={Clock3}>{clockTime(view.clock)}</Chip>
        <Chip icon={Coins}>{purse}</Chip>
      </div>
    );
  }
  const endings = [
    { label: "End the scene", icon: Clapperboard, run: () => open(<Turning type="scene.end" />) },
    { label: "End the session", icon: Flag, run: () => open(<Turning type="session.end" />) },
  ];
  return (
    <div class="row tight">
      {view.session.open ? (
        <Menu small icon={Clapperboard} title={view.session.title} actions={endings}>
          {sessionWords(view)}
        </Menu>
      ) : (
        <Button small icon={Play} tone="primary" onClick={() => open(<Turning type="session.start" />)}>
          Start a session
        </Button>
      )}
      <Button small icon={Clock3} title="Move the clock" onClick={() => open(<Clock />)}>
        {clockTime(view.clock)}
      </Button>
      <Button small icon={Coins} onClick={() => open(<Coin />)}>
        {purse}
      </Button>
    </div>
  );
}
