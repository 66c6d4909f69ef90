//! Which language a script is in, and the syntax that follows from that.

/// The prelude chooses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    Classic,
    /// With pzl's own extensions.
    Extended,
}

impl Language {
    /// Formulas in braces, and `{name}` in a text.
    pub(crate) fn has_formulas(self) -> bool {
        self == Self::Extended
    }

    /// Subroutines, more commands, and rules with no pattern.
    pub(crate) fn has_extended_rules(self) -> bool {
        self == Self::Extended
    }

    /// `section`, `level`, `hint` and the like between levels.
    pub(crate) fn has_level_settings(self) -> bool {
        self == Self::Extended
    }
}
