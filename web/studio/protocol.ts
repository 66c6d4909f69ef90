// Written by `PZL_WRITE=1 cargo test --lib studio::tests::protocol`, from src/studio/requests.rs.

export type Analysis = { title: string | null, language: string,
/**
 * What opens a comment.
 */
has_slashes: boolean,
/**
 * Three numbers to each: its start, its end and its place in `TOKEN_CLASSES`.
 */
tokens: ArrayLike<number>, folds: Array<Range>, swatches: Array<[Range, string]>, sprites: Array<SpriteTag>, sounds: Array<SoundLine>,
/**
 * What a new sound could be for.
 */
events: Array<string>,
/**
 * Each level's rows.
 */
grids: Array<Range>,
/**
 * Absent if the script cannot be played.
 */
levels: Array<LevelCard> | null,
/**
 * The headings.
 */
sections: Array<[string, number]>, };

export type Arrangement = { "AddAfter": number } | { "Copy": number } | { "Delete": number } | { "Move": [number, number] } | { "Insert": [number, Array<string>] };

export type Base64 = string;

export type Completion = { label: string, kind: ItemKind, detail: string | null, meaning: string | null, };

export type Control = { "Tool": Tool } | { "Brush": number } | "SelectAll" | "Copy" | "Cut" | "Paste" | "Mirror" | "UpsideDown" | "Turn" | "ZoomIn" | "ZoomOut" | "ZoomToFit" | { "Layer": number } | "Marks" | "Rooms" | "PlayHere";

export type Easel = { painting: Painting,
/**
 * Of its colours, in CSS.
 */
shades: Array<string>,
/**
 * Each colour that the game's palette names or its other sprites use, as it is written and in CSS.
 */
palette: Array<[string, string]>, most_colours: number, };

export type Edit = { from: number, to: number, insert: string, };

export type EditorPanel = { tool: Tool, brush: number,
/**
 * Those that the search finds: each with its place, its glyph and its names.
 */
brushes: Array<[number, string, string]>,
/**
 * From the top: each with its place, its names and whether it is hidden.
 */
layers: Array<[number, string, boolean]>, shows_marks: boolean,
/**
 * Absent if the game has no rooms.
 */
shows_rooms: boolean | null, selection: [number, number] | null, can_paste: boolean,
/**
 * The cursor's place, and what is there.
 */
pointed: [string, string], };

export type Entry = { label: string, tone: Tone, words: string,
/**
 * Whether it is a detail under the rule's text.
 */
is_aside: boolean, };

export type Idea = { rows: Array<string>,
/**
 * Its rows, under its solution and its settings.
 */
lines: Array<string>, moves: string, par: number, difficulty: number, picture: string, };

export type ItemKind = "Keyword" | "Object" | "Synonym" | "Aggregate" | "Property" | "Tag" | "Value" | "Counter" | "Subroutine" | "Colour" | "Palette" | "Heading" | "Section" | "Level";

export type LevelCard = { name: string | null, width: number, height: number,
/**
 * Changes whenever its picture can.
 */
look: string, };

export type Library = { games: Array<Template>, examples: Array<Template>, manual: Array<[string, string]>, };

export type Opened = { "kind": "game", script: string,
/**
 * From the wins that a page holds.
 */
tests: string, files: { [key in string]: Base64 },
/**
 * Whether the file is the script and no more, and so can be saved back to.
 */
is_script: boolean, notes: Array<string>, } | { "kind": "tests", text: string, } | { "kind": "music" } | { "kind": "replay", text: string, };

export type Opening = { starter: Template,
/**
 * The game that it was written for.
 */
game: Template | null, };

export type OwnWin = { level: number, seed: string, moves: string, };

export type Painting = {
/**
 * As in the script.
 */
colours: Array<string>,
/**
 * Places in `colours`.
 */
rows: Array<Array<number | null>>, };

export type Problem = { range: Range, line: number, severity: Severity, code: string, message: string,
/**
 * With what it does, in words.
 */
fix: [string, Array<Edit>] | null, };

export type Progress = {
/**
 * Those that have changed, each with its place in `Game::levels`.
 */
verdicts: Array<[number, Verdict | null]>, levels: number,
/**
 * The level that is being searched.
 */
busy_with: number | null, };

export type Range = { from: number, to: number, };

export type Severity = "error" | "warning" | "hint";

export type SoundLine = {
/**
 * What is written before the seed.
 */
event: string,
/**
 * With any volume.
 */
seed: string,
/**
 * Of its digits.
 */
range: Range, };

export type SpriteTag = { name: string,
/**
 * The whole definition.
 */
range: Range, width: number,
/**
 * In reading order: a digit in base 36 that is a place in `colours`, or else a point.
 */
dots: string, colours: Array<string>,
/**
 * In place of dots, for a text or a canvas.
 */
picture: string | null, };

export type Status = {
/**
 * A place in `Game::levels`.
 */
level: number | null,
/**
 * The script has an error, so an earlier version is in play.
 */
is_behind: boolean,
/**
 * The level in play is not the script's.
 */
is_trial: boolean, is_watching: boolean,
/**
 * With the line to blame.
 */
fault: [number | null, string] | null,
/**
 * The lines of the rules that have fired since the last move, and of the others that have in this level.
 */
fired: Array<number>, fired_earlier: Array<number>,
/**
 * The names of the game's own keys.
 */
keys: Array<string>, turn: TurnPanel | null, editor: EditorPanel | null, };

export type StepAction = { "Step": number } | { "Rule": number } | { "GoTo": number } | { "Turn": number } | "Break" | "Close";

export type Template = { name: string, blurb: string, script: string, tests: string, files: { [key in string]: Base64 }, };

export type TestReport = { results: Array<TestResult>,
/**
 * Each rule that no test fires, with its line of the script.
 */
unfired: Array<[number, string]>, };

export type TestResult = { name: string,
/**
 * Of the tests' text, from 1.
 */
line: number, failure: string | null, };

export type Tone = "plain" | "dim" | "notable" | "good" | "bad";

export type Tool = "Paint" | "Add" | "Fill" | "Erase" | "Rectangle" | "Select" | "Pan";

export type TurnPanel = { cause: string, turns_before: number, turns_after: number,
/**
 * From 0.
 */
step: number, steps: number,
/**
 * Some steps round that one: each with its place, and how many calls deep it is.
 */
listed: Array<[number, number, Tone, string]>, line: number | null, account: Array<Entry>, };

export type Verdict = { tone: Tone, headline: string,
/**
 * For a card.
 */
brief: string, detail: string, moves: string | null,
/**
 * The `brief` that it had before the last change to it, if that says something else.
 */
was: string | null, };

export interface Requests {
  set_script(text: string): null;
  set_tests(text: string): null;
  set_files(files: { [key in string]: Base64 }): null;
  analyse(): Analysis;
  problems(lints: boolean): Array<Problem>;
  explain(code: string): string;
  complete(at: number): Array<Completion>;
  hover(at: number): [string, Range | null] | null;
  definition(at: number): Range | null;
  occurrences(at: number): Array<Range>;
  renamable(at: number): Range;
  rename(at: number, name: string): Array<Edit>;
  format(): Array<Edit>;
  spell_colour(colour: [number, number, number, number]): string;
  assembly(): string;
  easel(name: string): Easel;
  paint(name: string, painting: Painting): Array<Edit>;
  trace_image(name: string, width: number, rgba: Array<number>): Array<Edit>;
  new_sounds(family: number, chance: number): Array<string>;
  like_sounds(seed: string, chance: number): Array<string>;
  use_sound(event: string, seed: string): Array<Edit>;
  thumbnail(level: number): string;
  arrange(how: Arrangement): Array<Edit>;
  solve(first: number): Progress;
  start_ideas(level: number, seed: string, min_moves: number | null): null;
  more_ideas(): Array<Idea>;
  run_tests(): TestReport;
  levels_not_won(): Array<number>;
  record_test(level: number, own: OwnWin | null): [string, boolean];
  open(name: string, all: { [key in string]: Base64 }): Opened;
  save(old: Base64): Base64;
  export_page(player: string, is_plain: boolean): string;
  follow(level: number): null;
  status(): Status | null;
  take_strokes(): Array<Array<Edit>>;
  go_to_level(level: number): null;
  go_to_title(): null;
  resume(): null;
  edit(): null;
  control(control: Control): null;
  search_brushes(words: string): null;
  brush_pictures(brushes: Array<number>): Array<string>;
  step(action: StepAction): null;
  set_breaks(lines: Array<number>): null;
  why(line: number): string;
  watch(level: number, moves: string): null;
  watch_replay(text: string): null;
  try_level(after: number, lines: Array<string>): null;
  own_wins(): Array<OwnWin>;
  gif(): Base64;
}

export const TOKEN_CLASSES = ["comment", "namespace", "keyword", "modifier", "operator", "number", "string", "type", "enum", "struct", "variable", "function", "enumMember"];
export const SOUND_FAMILIES = ["pickup", "laser", "explosion", "powerup", "hit", "jump", "blip", "push", "random", "bird"];
export const SCRIPT_BYTES = 16000000;
export const FILE_BYTES = 50000000;
