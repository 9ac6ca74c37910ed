// Written by `make generated`, from boardsim/web/replies.py.

export interface Named {
  name: string;
}

export interface Empty {
}

export interface MoveOffer {
  name: string;
  words: string;
  parts: Array<string>;
  badge: string;
  note: string;
  cost: number | null;
  takes: Array<string>;
}

export interface Screen {
  picture: string;
  prompt: string;
  moves: Array<MoveOffer>;
}

export interface Item {
  key: string;
  words: string;
}

export interface Filling {
  moves: Array<string>;
  words: string;
  items: Array<Item>;
}

export interface Basket {
  fillings: Array<Filling>;
}

export interface Trace {
  seat: number;
  part: string;
}

export interface LogEntry {
  seat: number;
  who: string;
  words: string;
}

export interface Ending {
  headline: string;
  html: string;
}

export interface GameState {
  version: string;
  at: number;
  seat: number;
  mover: number;
  title: string;
  goal: string;
  screen: Screen;
  basket: Basket | null;
  traces: Array<Trace>;
  log_start: number;
  log: Array<LogEntry>;
  waiting: string;
  can_undo: boolean;
  has_coach: boolean;
  is_handed_over: boolean;
  was_behind: boolean;
  ending: Ending | null;
}

export interface Passage {
  heading: string;
  text: string;
}

export interface OpenedGame {
  state: GameState;
  rules: Array<Passage>;
}

export interface Grade {
  band: string;
  text: string;
}

export interface Moved {
  state: GameState | null;
  grade: Grade | null;
  doubt: string;
  basket: Basket | null;
}

export interface Hint {
  hint: string;
  figures: string;
  moves: Array<string>;
  picture: string;
}

export interface Puzzle {
  screen: Screen;
  title: string;
  played: string;
}

export interface Step {
  number: number;
  turn: number;
  who: string;
  words: string;
  mark: "" | "find" | "best" | "right" | "slip" | "mistake";
  verdict: string;
  chance: number | null;
  chance_words: string;
}

export interface Reviewed {
  game: string;
  html: string;
  prospect: string;
  is_a_chance: boolean;
  steps: Array<Step>;
  mistakes: Array<number>;
  file: string;
}

export interface Progress {
  progress: number;
}

export interface OpenedTable {
  name: string;
  note: string;
}

export interface FormButton {
  label: string;
  key: Array<string | number>;
  value: any;
  is_on: boolean | null;
  name: string;
}

export interface FormRow {
  section: string;
  label: string;
  buttons: Array<FormButton>;
  shown: string;
  choices: Array<FormButton>;
  columns: number;
}

export interface Choice {
  value: any;
  words: string;
}

export interface MoveRow {
  heading: string;
  moves: Array<Choice>;
}

export interface TableScreen {
  table: Record<string, any>;
  seat: number;
  mover: number;
  players: number;
  rows: Array<FormRow>;
  problem: string;
  note: string;
  screen: Screen;
  move_rows: Array<MoveRow>;
  can_undo: boolean;
}

export interface CardQuestion {
  question: string;
  cards: Array<Choice>;
}

export interface File {
  name: string;
  text: string;
}

export interface SavedGame {
  name: string;
  error: string;
  own_name: string;
  about: string;
  started: string;
  result: string;
  ending: string;
  has_an_aim: boolean;
}

export interface SavedTable {
  name: string;
  about: string;
  error: string;
}

export interface Home {
  saved: Array<SavedGame>;
  tables: Array<SavedTable>;
  folder: string;
  error: string;
}

export interface ThemeRow {
  key: string;
  words: string;
  question: string;
  guide_anchor: string;
  figures: Array<string>;
}

export interface Learned {
  html: string;
  header: Array<string>;
  key: string;
  weaknesses: Array<ThemeRow>;
  themes: Array<Choice>;
  unreviewed: number;
}

export interface DrillPosition {
  name: string;
  number: number;
  is_fresh: boolean;
  is_answered: boolean;
}

export interface Drill {
  position: DrillPosition | null;
  theme: string;
  tried: number;
  solved: number;
}

export interface OpponentChoice {
  name: string;
  title: string;
  about: string;
  level: number;
  wins: Record<string, number>;
  turns: Record<string, Array<number>>;
  is_slow: boolean;
}

export interface OptionChoice {
  name: string;
  label: string;
  choices: Array<Choice>;
}

export interface GameChoices {
  name: string;
  title: string;
  rules: Array<Passage>;
  players: Array<number>;
  usual: number;
  teams: number | null;
  baseline: string;
  opponents: Array<OpponentChoice>;
  options: Array<OptionChoice>;
  presets: Array<Choice>;
  has_table: boolean;
  has_guide: boolean;
  has_cards: boolean;
}

export interface Games {
  games: Array<GameChoices>;
}

export interface TableChoice {
  players: number;
  seat: number;
  opponents: Array<string>;
  rules: Record<string, any>;
}

export interface Settings {
  coach: boolean;
  paced: boolean;
  theme: "system" | "light" | "dark";
  game: string;
  tables: Record<string, TableChoice>;
}

export interface QuestionRow {
  name: string;
  title: string;
  words: string;
}

export interface TermChoice {
  term: string;
  words: string;
  of_move: boolean;
  is_number: boolean;
}

export interface Questions {
  questions: Array<QuestionRow>;
  terms: Array<TermChoice>;
}

export interface Clause {
  term: string;
  sign: "<=" | "==" | ">=";
  value: number;
}

export interface BuiltHabit {
  sentence: string;
  do: string;
  when: string;
  question_file: File;
  playbook_file: File;
}

export interface Page {
  title: string;
  html: string;
}

export interface Asked {
  page: Page | null;
  meanwhile: Page | null;
  seconds: number;
}

export interface Advice {
  html: string;
  more: string;
  best: string;
  picture: string;
}

/** Each call's arguments, and its reply. */
export interface Calls {
  "new": [{ game: string; players: number; seat: number; opponents: string | Array<string>; rules: Record<string, any> }, Named];
  "play_on": [{ name: string; number: number }, Named];
  "rename": [{ name: string; title: string }, Empty];
  "delete": [{ name: string }, Empty];
  "open": [{ name: string }, OpenedGame];
  "move": [{ name: string; version: string; moves: Array<string>; coach: boolean; insist: boolean; is_confirmed: boolean }, Moved];
  "undo": [{ name: string; version: string }, GameState];
  "reply": [{ name: string; version: string }, GameState];
  "leave": [{ name: string; resigns: boolean }, GameState];
  "hint": [{ name: string; number: number; instead_of: string | null }, Hint];
  "puzzle": [{ name: string; number: number }, Puzzle];
  "grade": [{ name: string; number: number; move: string }, Grade];
  "review": [{ name: string }, Reviewed | Progress];
  "review/position": [{ name: string; number: number; is_marked: boolean }, Screen];
  "table/start": [{ game: string; players: number; seat: number; rules: Record<string, any> }, OpenedTable];
  "table/open": [{ name: string; content: string }, OpenedTable];
  "table/show": [{ name: string }, TableScreen];
  "table/edit": [{ name: string; table: Record<string, any> }, TableScreen];
  "table/seat": [{ name: string; seat: number; mover: number }, TableScreen];
  "table/undo": [{ name: string }, TableScreen];
  "table/move": [{ name: string; move: string; came: Array<string> }, TableScreen | CardQuestion];
  "table/file": [{ name: string }, File];
  "table/delete": [{ name: string }, Empty];
  "home": [{  }, Home];
  "weaknesses": [{ game: string }, Learned | Progress];
  "drill": [{ game: string; theme: string; after: string | null }, Drill | Progress];
  "drill/answer": [{ game: string; name: string; number: number; is_solved: boolean }, Drill];
  "games": [{  }, Games];
  "settings": [{  }, Settings];
  "settings/keep": [{ settings: Settings }, Empty];
  "questions": [{ game: string }, Questions];
  "habit": [{ game: string; clauses: Array<Clause> }, BuiltHabit];
  "ask": [{ game: string; question: string | Array<Clause>; players: number; opponents: string; rules: Record<string, any> }, Asked];
  "ask/stop": [{  }, Empty];
  "guide": [{ game: string }, Page];
  "card": [{ game: string; players: number; pocket: boolean }, Page];
  "table/advice": [{ name: string }, Advice];
}
