//! Every limit, by name. Each is far above what published games use.

/// Passes of one rule group before play goes on. The reference's cap, so it shows in play.
pub(crate) const GROUP_PASSES: u32 = 200;
/// Jumps back to a `startloop` in one phase. The reference's cap, so it shows in play.
pub(crate) const LOOP_JUMPS: u32 = 200;
/// `again` turns in a row, where nobody is watching them go by.
pub(crate) const AGAIN_TURNS: u32 = 10_000;
/// Times that play goes to another level or passes a `goto` line before it waits for an input.
pub(crate) const ENTRIES_PER_INPUT: u32 = 2_000;
/// Subroutine calls in one turn.
pub(crate) const CALLS_PER_TURN: u32 = 1_000_000;
/// Matches of one rule in one run, counting each combination of its rows' matches.
pub(crate) const MATCHES_PER_RULE: u64 = 4_000_000;
/// Work in one turn, in units of about one pattern tested in one place.
pub(crate) const WORK_PER_TURN: u64 = 20_000_000;
/// Work in one input with all its `again` turns, where nobody is watching them go by.
pub(crate) const WORK_PER_INPUT: u64 = 30_000_000;
/// A level's cells times the game's bit-planes (one to an object, five to a layer).
pub(crate) const BOARD_BITS: u64 = 400_000_000;

/// Errors that a game survives. The reference's figure, so it decides which published games run.
pub(crate) const SURVIVABLE_ERRORS: usize = 5;
/// Likewise in the extended language, where it is the figure of PuzzleScript Next.
pub(crate) const SURVIVABLE_EXTENDED_ERRORS: usize = 100;
/// Errors after which a script is read no further; also the warnings that are kept.
pub(crate) const DIAGNOSTICS: usize = 1_000;
/// Bytes of a file that is read whole: an exported page holds an engine, and often pictures, besides its script.
pub(crate) const FILE_BYTES: usize = 50_000_000;
/// Bytes of a script, once decoded.
pub(crate) const SCRIPT_BYTES: usize = 16_000_000;
/// Bytes of one line of a script.
pub(crate) const LINE_BYTES: usize = 100_000;
/// Objects in a game.
pub(crate) const OBJECTS: usize = 20_000;
/// Collision layers in a game.
pub(crate) const LAYERS: usize = 5_000;
/// Dots along one side of a cell.
pub(crate) const SPRITE_SIZE: usize = 64;
/// Instructions of all canvases together, with what they include spread out.
pub(crate) const CANVAS_INSTRUCTIONS: usize = 1_000_000;
/// Dots along one side of a sprite, which may reach out of its cell.
pub(crate) const SPRITE_SIDE: usize = 1_024;
/// Dots of all sprites together, each counted again for every transform that moves them.
pub(crate) const SPRITE_DOTS: usize = 100_000_000;
/// Cells along one side of a canvas.
pub(crate) const CANVAS_CELLS: u32 = 256;
/// Values of all tags and mappings together, with nested tags spread out.
pub(crate) const TAG_VALUES: usize = 1_000_000;
/// Bytes of all the names that families and references stand for.
pub(crate) const SPREAD_BYTES: usize = 32_000_000;
/// Copies that tags, directions and open names make of all the rules that have tags.
pub(crate) const RULE_COPIES: u64 = 200_000;
/// Work in drawing one board, in units of about one pixel painted. Whatever comes after that is not drawn.
pub(crate) const DRAWING_WORK: u64 = 1_000_000_000;
/// What each pixel of the board adds to that.
pub(crate) const DRAWING_WORK_PER_PIXEL: u64 = 200;
/// Pixels of one canvas or text sprite. A larger one is drawn coarser, and enlarged.
pub(crate) const BITMAP_PIXELS: usize = 8_000_000;
/// Pixels of canvases and text sprites that are kept for the next frame.
pub(crate) const KEPT_PIXELS: usize = 32_000_000;
/// Pixels of all of a game's images together. One that would pass it is left out.
pub(crate) const IMAGE_PIXELS: usize = 32_000_000;
/// Points of one character of a game's font. One with more is taken from pzl's own.
pub(crate) const GLYPH_POINTS: usize = 5_000;
/// Terms and cells of all those copies together.
pub(crate) const COPIED_TERMS: u64 = 5_000_000;
/// Names that lead to one another before an object is reached. Resolving them recurses.
pub(crate) const NAME_DEPTH: usize = 200;
/// Members of all the legend's entries and layers, with nested names spread out.
pub(crate) const LEGEND_MEMBERS: usize = 4_000_000;
/// Cells along one side of a level. The engine keeps a coordinate in 16 bits.
pub(crate) const LEVEL_SIDE: usize = 65_535;
/// Cells of one level.
pub(crate) const LEVEL_CELLS: usize = 4_000_000;
/// Cells of all levels together.
pub(crate) const GAME_CELLS: usize = 32_000_000;
/// Cells along one side of a `flickscreen` or `zoomscreen`.
pub(crate) const SCREEN_SIDE: usize = 2_000;
/// Terms written in one cell of a rule. They are compared in pairs.
pub(crate) const CELL_TERMS: usize = 500;
/// Terms of one rule, once its aggregates and `no` terms are spread out.
pub(crate) const RULE_TERMS: usize = 100_000;
/// Concrete rules in a game, before duplicates are removed.
pub(crate) const CONCRETE_RULES: u64 = 1_000_000;
/// Cells and terms of all concrete rules together.
pub(crate) const CONCRETE_TERMS: u64 = 100_000_000;
/// Different cells, each with its partner, in all concrete rules together.
pub(crate) const DIFFERENT_CELLS: usize = 300_000;
/// Words and signs between one pair of braces. Working out a formula recurses.
pub(crate) const FORMULA_TOKENS: usize = 500;
/// Brackets inside one another in a formula.
pub(crate) const FORMULA_DEPTH: i32 = 16;
/// Keys that a script declares.
pub(crate) const KEYS: usize = 8;
/// Pieces of music in a game.
pub(crate) const PIECES: usize = 1_000;
/// Bytes of all of a game's files of music, so that a page which carries them can still be read.
pub(crate) const MUSIC_BYTES: usize = 32_000_000;
/// Links that wait for a return, of those that a save keeps.
pub(crate) const SAVED_LINKS: usize = 64;
/// Counters that a script declares.
pub(crate) const COUNTERS: usize = 5_000;
/// Subroutines that call one another in a chain. Running them recurses.
pub(crate) const CALL_DEPTH: usize = 64;
/// Rigid groups that the reference can tell apart. More still work, but are an error, as they are there.
pub(crate) const RIGID_GROUPS: u32 = 30;
/// Seconds of any interval in the prelude. A longer one is taken as this.
pub(crate) const INTERVAL_SECONDS: f64 = 1_000_000.0;

/// In one batch.
pub(crate) const ENVIRONMENTS: usize = 1_000_000;
pub(crate) const BATCH_THREADS: usize = 1_024;
/// Of its observations and engines.
pub(crate) const BATCH_BYTES: u64 = 16_000_000_000;
/// In one call of the generator.
pub(crate) const GENERATED_LEVELS: usize = 10_000;
