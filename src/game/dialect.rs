//! The behaviours in which the languages differ. The compiler chooses them, and nothing later asks for the language.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Dialect {
    /// Rules can read and write counters, a limit or a rule can lose a level, and tools report all that.
    pub(crate) has_counters: bool,
    /// A level has a clock, which rules read as `seconds` and `ticking`.
    pub(crate) has_clock: bool,
    /// A restart zeroes the clock even when it goes back to a checkpoint.
    pub(crate) restart_zeroes_clock: bool,
    /// Every win gets stars: by the pars that the script sets, and one if it sets none.
    pub(crate) rates_every_win: bool,
    /// The only score is the script's own, so the player makes up none from par.
    pub(crate) owns_score: bool,
}

impl Dialect {
    pub(crate) const CLASSIC: Self = Self {
        has_counters: false,
        has_clock: false,
        restart_zeroes_clock: false,
        rates_every_win: false,
        owns_score: false,
    };
    pub(crate) const EXTENDED: Self = Self {
        has_counters: true,
        has_clock: true,
        restart_zeroes_clock: true,
        rates_every_win: true,
        owns_score: true,
    };
}
