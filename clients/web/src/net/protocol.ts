/** What the server sends and takes. Each game's own shapes are generated into `#types/<game>`. */

export type Role = "gm" | "player" | "spectator";
export type Fields = Record<string, unknown>;

/** A command without its id, which the connection adds. */
export type Command = { type: string } & Fields;

export interface Seat {
  id: string;
  name: string;
  role: Role;
  revoked: boolean;
}

export interface Character {
  name: string;
  owner: string | null;
  npc: boolean;
  hidden: boolean;
  away: boolean;
  retired: boolean;
  group: string | null;
  sheet?: unknown;
  coin?: number;
  task?: { name: string; until: number } | null;
  standing?: Record<string, string>;
}

export interface Prompt {
  id: string;
  kind: string;
  character: string | null;
  text: string;
  options: { id: string; label: string; cards?: string[] }[];
  default: string;
  seats: string[];
  needs?: { cards?: number; dice?: number[] } | null;
}

export interface Note {
  author: string;
  title: string;
  text: string;
  shared: boolean;
}

export interface Entry {
  value: Fields;
  shared?: boolean;
}

export interface View {
  seq: number;
  campaign: { id: string; name: string; game: string };
  seat: Seat;
  seats: Record<string, Seat>;
  commitment: string;
  seeds: Record<string, { session: number | null; shared: boolean }>;
  notes: Record<string, Note>;
  characters: Record<string, Character>;
  prompts: Prompt[];
  settings: Fields;
  session: {
    number?: number;
    open?: boolean;
    title?: string;
    closing_seq?: number | null;
    closing_hash?: string | null;
  };
  scene: number;
  clock: number;
  purse: number;
  combat: { round?: number; fighters?: Record<string, { side: string; surprised?: boolean }> } | null;
  entries: Record<string, Record<string, Entry>>;
}

export interface Draw {
  sides?: number;
  face?: number;
  deck?: string;
  card?: string;
  typed?: boolean;
  again?: boolean;
}

export interface LogEvent<Data = Fields> {
  seq: number;
  type: string;
  at: string;
  command: string;
  seat: string;
  audience: "table" | string[];
  step: number | null;
  last: boolean;
  data: Data;
  text: string;
  labels?: ("override" | "typed" | "amended" | "secret")[];
  draws?: Draw[];
  hash: string;
}

/** All that is left of a redacted event. */
export interface Stub {
  seq: number;
  hash: string;
  type?: undefined;
}

export interface EventPage {
  events: (LogEvent | Stub)[];
  next: number | null;
}

export interface Problem {
  status: number;
  code: string;
  detail: string;
}

export interface Factor {
  source: string;
  value: number;
}

export interface Forecast {
  summary: string;
  factors: Factor[];
  target: number | null;
  odds: Record<string, number>;
}

export interface Preview {
  allowed: boolean;
  problem?: Problem | null;
  forecast?: Forecast | null;
}

export interface Invitation {
  id: string;
  token: string;
  link: string;
  qr: string;
}

export interface CampaignSummary {
  id: string;
  name: string;
  game: string;
  seq: number;
  created_at: string;
  played_at: string;
}

export interface Schema {
  $ref?: string;
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema | false;
  prefixItems?: Schema[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  refers?: string;
}

export interface PromptKind {
  label: string;
  answers: Record<string, string>;
  suggested?: string | null;
}

export interface GameInfo {
  name: string;
  title: string;
  coins: Record<string, number>;
  awards: Record<string, string>;
  prompt_kinds: Record<string, PromptKind>;
  commands: Record<string, { by: "gm" | "owner" | "player"; schema: Schema }>;
  events: Record<string, Schema>;
  sheet: Schema;
  settings: Schema;
  entries: Record<string, Schema>;
  $defs: Record<string, Schema>;
}

export interface ReferenceTable {
  id: string;
  section: string;
  title: string;
  columns: string[];
  rows: string[][];
  note?: string;
  commands?: (Fields | null)[];
  house_rules?: number[];
}
