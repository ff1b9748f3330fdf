import type { Draw } from "../net/protocol";
import { classes } from "./classes";

export type Size = "small" | "medium" | "large";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const JOKER = "JOKER";

/** Drawn, not typed: a phone would turn the characters into emoji. Each fills a box of 20 around the origin. */
export const SUITS: Record<string, { name: string; path: string }> = {
  S: {
    name: "spades",
    path: "M0-10C-3-5-9-2-9 2.500-9 7-3 8-1 4-1 7-2 9-4 10H4C2 9 1 7 1 4 3 8 9 7 9 2.500 9-2 3-5 0-10Z",
  },
  H: { name: "hearts", path: "M0 10C-3 5-9.500 1-9.500-4-9.500-10-2-11 0-5 2-11 9.500-10 9.500-4 9.500 1 3 5 0 10Z" },
  D: { name: "diamonds", path: "M0-10.500Q3.500-4.500 8 0 3.500 4.500 0 10.500-3.500 4.500-8 0-3.500-4.500 0-10.500Z" },
  C: {
    name: "clubs",
    path: "M-2.600-1.800A4.500 4.500 0 1 1 2.600-1.800 4.500 4.500 0 1 1 1 4C1 7 2 9 4 10H-4C-2 9-1 7-1 4A4.500 4.500 0 1 1-2.600-1.800Z",
  },
};
const STAR = "M0-10 2.900-3.500 10-3 4.600 1.800 6.200 9 0 5.200-6.200 9-4.600 1.800-10-3-2.900-3.500Z";
const CROWN = "M-10 7-11-6-5 0 0-9 5 0 11-6 10 7Z";
const COURT: Record<string, string> = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

/** For each rank, the heights of the pips in the two outer columns and in the middle one. */
const PIPS: Record<string, [number[], number[]]> = {
  2: [[], [-24, 24]],
  3: [[], [-24, 0, 24]],
  4: [[-24, 24], []],
  5: [[-24, 24], [0]],
  6: [[-24, 0, 24], []],
  7: [[-24, 0, 24], [-12]],
  8: [
    [-24, 0, 24],
    [-12, 12],
  ],
  9: [[-24, -8, 8, 24], [0]],
  10: [
    [-24, -8, 8, 24],
    [-16, 16],
  ],
};

export function cardName(card: string): string {
  const rank = card.slice(0, -1);
  return card === JOKER ? "Joker" : `${COURT[rank] ?? rank} of ${SUITS[card.slice(-1)]?.name}`;
}

export function Suit({ suit }: { suit: string }) {
  return (
    <svg class={`suit suit-${suit}`} viewBox="-11 -11 22 22" role="img" aria-label={SUITS[suit]?.name}>
      <path d={SUITS[suit]?.path} />
    </svg>
  );
}

function Face({ card, small }: { card: string; small: boolean }) {
  const [rank, path] = card === JOKER ? ["", STAR] : [card.slice(0, -1), SUITS[card.slice(-1)]?.path];
  const pip = (x: number, y: number, scale: number, flipped = false) => (
    <path key={`${x} ${y}`} d={path} transform={`translate(${x} ${y}) scale(${scale} ${flipped ? -scale : scale})`} />
  );
  if (!rank) {
    return (
      <>
        {pip(0, -10, 2.2)}
        <text y="34" font-size="18">
          Joker
        </text>
      </>
    );
  }
  if (small) {
    return (
      <>
        <text y="-5" font-size="46">
          {rank}
        </text>
        {pip(0, 22, 1.75)}
      </>
    );
  }
  const layout = PIPS[rank];
  return (
    <>
      {[0, 180].map((turn) => (
        <g key={turn} transform={`rotate(${turn})`}>
          <text x="-25" y="-31" font-size="18" letter-spacing={rank === "10" ? -2 : 0}>
            {rank}
          </text>
          {pip(-26, -22, 0.5)}
        </g>
      ))}
      {layout?.[0].flatMap((y) => [pip(-11, y, 0.66, y > 0), pip(11, y, 0.66, y > 0)])}
      {layout?.[1].map((y) => pip(0, y, 0.66, y > 0))}
      {rank === "A" && pip(0, 0, 1.9)}
      {!layout && rank !== "A" && (
        <>
          <rect class="court" x="-17" y="-32" width="34" height="64" rx="3" />
          <path class="crown" d={CROWN} transform="translate(0 -20) scale(.8)" />
          <text y="10" font-size="27">
            {rank}
          </text>
          {pip(0, 22, 0.6)}
        </>
      )}
    </>
  );
}

interface PieceProps {
  size?: Size;
  /** The one that counts. */
  kept?: boolean;
  /** One that does not. */
  dim?: boolean;
}

/** `card` is as the server writes it: `AS`, `10H`, `JOKER`. Without one it lies face down. */
export function PlayingCard({ card, size = "medium", kept, dim }: PieceProps & { card?: string }) {
  const suit = card === JOKER ? "joker" : card?.slice(-1);
  return (
    <svg
      class={classes("playing-card", size, `suit-${suit ?? "back"}`, kept && "kept", dim && "dim")}
      viewBox="-35 -49 70 98"
      role="img"
      aria-label={(card ? cardName(card) : "A card, face down") + (kept ? ", kept" : "")}
    >
      {card ? <Face card={card} small={size === "small"} /> : <path d="M-28-42H28V42H-28ZM0-24 16 0 0 24-16 0Z" />}
    </svg>
  );
}

/** Cards side by side. With `kept`, the others are dimmed. */
export function Cards({ cards, kept, size }: { cards: readonly string[]; kept?: string | null; size?: Size }) {
  const at = cards.length > 1 && kept ? cards.indexOf(kept) : -1;
  return (
    <span class="pieces">
      {cards.map((card, i) => (
        <PlayingCard key={i} card={card} size={size} kept={i === at} dim={at >= 0 && i !== at} />
      ))}
    </span>
  );
}

/** A hand, fanned. With `onPick`, each card is a button. */
export function Hand({
  cards,
  size,
  onPick,
}: {
  cards: readonly string[];
  size?: Size;
  onPick?(card: string, index: number): void;
}) {
  return (
    <span class="hand">
      {cards.map((card, i) => {
        const style = { "--tilt": i - (cards.length - 1) / 2 };
        const face = <PlayingCard card={card} size={size} />;
        return onPick ? (
          <button key={i} type="button" style={style} onClick={() => onPick(card, i)}>
            {face}
          </button>
        ) : (
          <span key={i} style={style}>
            {face}
          </span>
        );
      })}
    </span>
  );
}

const SQUARE = "M9 4H39Q44 4 44 9V39Q44 44 39 44H9Q4 44 4 39V9Q4 4 9 4Z";
/** The outline of each die, and the edges of its facets. */
const DICE: Record<number, [string, string]> = {
  4: ["M24 1 47 41H1Z", ""],
  6: [SQUARE, ""],
  8: ["M24 1 45 13V35L24 47 3 35V13Z", "M24 1 45 35H3Z"],
  10: ["M24 1 46 20V30L24 47 2 30V20Z", "M24 1 39 31 24 39 9 31ZM2 30 9 31M46 30 39 31M24 39V47"],
  12: [
    "M24 1 38 6 46 17V31L38 42 24 47 10 42 2 31V17L10 6Z",
    "M24 8 40 19 34 38H14L8 19ZM24 1V8M46 17 40 19M38 42 34 38M10 42 14 38M2 17 8 19",
  ],
  20: [
    "M24 1 45 12V36L24 47 3 36V12Z",
    "M24 7 41 35H7ZM24 1V7M3 12 24 7 45 12 41 35 45 36M3 12 7 35 3 36M7 35 24 47 41 35",
  ],
};

export function Die({
  sides,
  face,
  size = "medium",
  kept,
  dim,
  tone,
}: PieceProps & { sides: number; face?: number; tone?: "good" | "bad" }) {
  const [outline, facets] = DICE[sides] ?? [SQUARE, ""];
  const shown = String(face ?? `d${sides}`);
  return (
    <svg
      class={classes("die", size, tone, kept && "kept", dim && "dim")}
      viewBox="0 0 48 48"
      role="img"
      aria-label={face === undefined ? `d${sides}` : `${face} on a d${sides}`}
    >
      <path d={outline} />
      <path class="facets" d={facets} />
      <text x="24" y={sides === 4 ? 35 : 31} font-size={shown.length > 2 ? 14 : 19}>
        {shown}
      </text>
    </svg>
  );
}

/** An event's `draws`. */
export function Draws({ draws, size }: { draws: readonly Draw[]; size?: Size }) {
  return (
    <span class="pieces">
      {draws.map((draw, i) =>
        draw.card ? (
          <PlayingCard key={i} card={draw.card} size={size} />
        ) : (
          <Die key={i} sides={draw.sides ?? 0} face={draw.face} size={size} />
        ),
      )}
    </span>
  );
}
