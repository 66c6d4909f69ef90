//! The features of forks and worlds, by name, so that the property test can see that each shows in some game.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Feature {
    Once,
    /// `local_radius` has ruled out a match.
    Radius,
    /// It would have, but for `global`.
    Global,
    MidPass,
    Call,
    Goto,
    Link,
    Return,
    /// The command has found a board to go back to.
    Undo,
    Quit,
    /// A rule has matched one.
    Click,
    Setting,
    Smooth,
    Key,
    Hover,
    Music,
    Remembered,
}

impl Feature {
    pub(in crate::engine) const ALL: [Self; 17] = [
        Self::Once,
        Self::Radius,
        Self::Global,
        Self::MidPass,
        Self::Call,
        Self::Goto,
        Self::Link,
        Self::Return,
        Self::Undo,
        Self::Quit,
        Self::Click,
        Self::Setting,
        Self::Smooth,
        Self::Key,
        Self::Hover,
        Self::Music,
        Self::Remembered,
    ];
}
