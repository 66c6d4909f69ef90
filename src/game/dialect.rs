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
    /// A phase is one `Flow`: a group makes one call, the last that it queued, and a subroutine may call itself.
    pub(crate) calls_are_jumps: bool,
    /// A group stops once each of its rules has run since the last change.
    pub(crate) stops_mid_pass: bool,
    /// A rigid retry keeps the sounds of what moved in the failed attempt.
    pub(crate) rollback_keeps_sounds: bool,
    /// A `create` or `destroy` sound is declared for each of its objects by itself, repeats included.
    pub(crate) sounds_each_object: bool,
    /// The trial turn of `again` never moves the restart point.
    pub(crate) trial_skips_checkpoint: bool,
    /// An opening turn that a restart runs ends at its own `restart`.
    pub(crate) second_restart_ends_turn: bool,
    /// Movements are kept four layers to a word, not five, which shows in how late ones are cleared.
    pub(crate) packs_four_layers: bool,
    /// A mouse event's object takes nothing off its layer.
    pub(crate) mouse_joins_layer: bool,
    /// `require_player_movement` holds for mouse events too.
    pub(crate) mouse_needs_movement: bool,
    /// A `status` takes effect as it is queued, is wiped whenever a board is restored, and needs `status_line` to show.
    pub(crate) status_at_once: bool,
    /// A game ends only once every section is solved, and the level select opens whole sections.
    pub(crate) solves_sections: bool,
    /// `\n` in a message breaks the line.
    pub(crate) breaks_lines: bool,
    /// Only the last step of a movement slides, snapped to dots, and an action fades in.
    pub(crate) slides_last_step: bool,
    /// Each button has its own drag and release. A drag steps orthogonally, and a release off the board is no event.
    pub(crate) drags_by_button: bool,
}

impl Dialect {
    pub(crate) const CLASSIC: Self = Self {
        has_counters: false,
        has_clock: false,
        restart_zeroes_clock: false,
        rates_every_win: false,
        owns_score: false,
        calls_are_jumps: false,
        stops_mid_pass: false,
        rollback_keeps_sounds: false,
        sounds_each_object: false,
        trial_skips_checkpoint: false,
        second_restart_ends_turn: false,
        packs_four_layers: false,
        mouse_joins_layer: false,
        mouse_needs_movement: false,
        status_at_once: false,
        solves_sections: false,
        breaks_lines: false,
        slides_last_step: false,
        drags_by_button: false,
    };
    pub(crate) const EXTENDED: Self = Self::CLASSIC.with_counters();
    pub(crate) const FORK: Self = Self {
        calls_are_jumps: true,
        stops_mid_pass: true,
        rollback_keeps_sounds: true,
        sounds_each_object: true,
        trial_skips_checkpoint: true,
        second_restart_ends_turn: true,
        packs_four_layers: true,
        mouse_joins_layer: true,
        mouse_needs_movement: true,
        status_at_once: true,
        solves_sections: true,
        breaks_lines: true,
        slides_last_step: true,
        drags_by_button: true,
        ..Self::CLASSIC
    };

    /// With all that counters bring.
    pub(crate) const fn with_counters(self) -> Self {
        Self {
            has_counters: true,
            has_clock: true,
            restart_zeroes_clock: true,
            rates_every_win: true,
            owns_score: true,
            ..self
        }
    }
}
