//! Every limit, by name. Each is far above what published games use.

/// Passes of one rule group before play goes on. The reference's cap, so it shows in play.
pub(crate) const GROUP_PASSES: u32 = 200;
/// Jumps back to a `startloop` in one phase. The reference's cap, so it shows in play.
pub(crate) const LOOP_JUMPS: u32 = 200;
/// `again` turns in a row, where nobody is watching them go by.
pub(crate) const AGAIN_TURNS: u32 = 10_000;
/// Subroutine calls in one turn.
pub(crate) const CALLS_PER_TURN: u32 = 1_000_000;
/// Matches of one rule in one run, counting each combination of its rows' matches.
pub(crate) const MATCHES_PER_RULE: u64 = 10_000_000;
/// Work in one input, in units of about one pattern tested in one place.
pub(crate) const WORK_PER_TURN: u64 = 50_000_000;
/// A level's cells times the game's bit-planes (one to an object, five to a layer).
pub(crate) const BOARD_BITS: u64 = 400_000_000;
