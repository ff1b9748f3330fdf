/** What is going on apart from a fight: a social challenge, a downtime, and the GM's ways to begin them. */

import { Moon, Spade, Speech, Tent } from "lucide-preact";
import { Button, CommandButton, classes, counted, Editable, Pips, party, runs, Section, signed } from "#kit";
import { begin } from "../begin";
import { ChallengeFlip } from "../dialogs";
import { FLIP_STATS, useGame } from "../terms";

const FLIPS = [0, 1, 2];

interface OccasionProps {
  /** On a character's sheet, that character. */
  id?: string;
}

function Challenge({ id }: OccasionProps) {
  const table = useGame();
  const { view, readOnly } = table;
  if (!view.challenge) return null;
  const { title, tn, stats, skills, margins, tally, verdict } = view.challenge;
  const directs = table.isGm && !readOnly;
  const speaker = id ?? table.active;
  const actions = (
    <>
      {!verdict && party(view).some((each) => runs(table, each)) && (
        <Button small tone="primary" onClick={() => table.open(<ChallengeFlip id={speaker} />)}>
          Make a flip
        </Button>
      )}
      {directs && (
        <CommandButton small command={{ type: "ambition.challenge.end" }}>
          {verdict ? "Put it away" : "End it now"}
        </CommandButton>
      )}
    </>
  );
  return (
    <Section boxed title={title} actions={actions}>
      <small>
        A social challenge: {stats.map((stat) => FLIP_STATS[stat]).join(" or ")}
        {skills.length > 0 && ` with ${skills.join(" or ")}`}, against {tn}.
      </small>
      <div class="row aoa-tally">
        {FLIPS.map((i) => {
          const margin = margins[i];
          return (
            <span
              key={i}
              class={classes("aoa-margin", margin !== undefined && (margin < 0 ? "bad toned" : "good toned"))}
            >
              {margin === undefined ? <span class="sr-only">Not yet flipped</span> : signed(margin)}
            </span>
          );
        })}
        <span class="muted">Tally</span>
        <span class="result">
          <Editable
            label="tally"
            value={tally}
            disabled={!directs}
            command={(tally) => ({ type: "ambition.challenge.set_tally", tally })}
          />
        </span>
      </div>
      {verdict && <strong>{verdict}</strong>}
    </Section>
  );
}

function Downtime({ id }: OccasionProps) {
  const table = useGame();
  const { view } = table;
  if (!view.downtime) return null;
  const { days, actions, taken } = view.downtime;
  const ending = table.isGm && !table.readOnly && (
    <CommandButton small command={{ type: "ambition.downtime.end" }}>
      End the downtime
    </CommandButton>
  );
  return (
    <Section boxed title={`Downtime: ${counted(days, "day")}`} actions={ending}>
      <ul class="list">
        {party(view)
          .filter((each) => !each.dead && (!id || each.id === id))
          .map((each) => {
            const left = actions - (taken[each.id] ?? 0);
            return (
              <li key={each.id}>
                <span class="grow aoa-lines">
                  {!id && <strong>{each.name}</strong>}
                  <span>
                    <Pips label="Actions left" value={left} max={actions} />{" "}
                    <small>{left ? `${left} left` : "Done"}</small>
                  </span>
                  {!!each.must_train && (
                    <small class="toned warn">Must train, spending {counted(each.must_train, "Experience")}.</small>
                  )}
                </span>
                {runs(table, each) && (
                  <>
                    <Button
                      small
                      label={`Train ${each.name}`}
                      onClick={() => begin(table, "ambition.downtime.train", {}, each.id)}
                    >
                      Train
                    </Button>
                    <Button
                      small
                      tone={left && !table.isGm ? "primary" : undefined}
                      dim={!left}
                      label={`Choose an action for ${each.name}`}
                      onClick={() => begin(table, "ambition.downtime.act", {}, each.id)}
                    >
                      Choose an action
                    </Button>
                  </>
                )}
              </li>
            );
          })}
      </ul>
    </Section>
  );
}

export function Occasions({ id }: OccasionProps) {
  return (
    <>
      <Challenge id={id} />
      <Downtime id={id} />
    </>
  );
}

export function Banner() {
  const table = useGame();
  const { view } = table;
  const idle = table.isGm && !table.readOnly && !view.combat && party(view).length > 0;
  return (
    <>
      {idle && (
        <div class="row tight">
          {!view.challenge && (
            <Button small tone="quiet" icon={Speech} onClick={() => begin(table, "ambition.challenge.start")}>
              Social challenge
            </Button>
          )}
          <Button small tone="quiet" icon={Moon} onClick={() => begin(table, "ambition.rest")}>
            Rest
          </Button>
          {!view.downtime && (
            <Button small tone="quiet" icon={Tent} onClick={() => begin(table, "ambition.downtime.start")}>
              Downtime
            </Button>
          )}
          <CommandButton
            small
            tone="quiet"
            icon={Spade}
            title="A number from 1 to 10"
            command={{ type: "ambition.ten_flip" }}
          >
            10-Flip
          </CommandButton>
        </div>
      )}
      <Occasions />
    </>
  );
}
