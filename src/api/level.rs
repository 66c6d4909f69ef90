/// What to play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// One of the game's own, from 1.
    Number(usize),
    /// A board in the game's glyphs, from the top.
    Rows(Vec<String>),
}
