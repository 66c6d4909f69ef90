//! What `pzl explain` says of each code.

/// In the file, `== CODE` starts an explanation, and `-- wrong` and `-- right` start its examples.
const EXPLANATIONS: &str = include_str!("explanations.txt");

#[derive(Clone, Copy, Debug)]
pub(crate) struct Explanation {
    pub(crate) code: &'static str,
    /// Its first sentence, which is on a line of its own, sums it up.
    pub(crate) text: &'static str,
    /// Parts of a script, each under the heading of its section.
    pub(crate) wrong: &'static str,
    pub(crate) right: &'static str,
}

impl Explanation {
    pub(crate) fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default()
    }
}

pub(crate) fn all() -> impl Iterator<Item = Explanation> {
    EXPLANATIONS.trim_start_matches("== ").split("\n== ").filter_map(|entry| {
        let (code, rest) = entry.split_once('\n')?;
        let (text, rest) = rest.split_once("\n-- wrong")?;
        let (wrong, right) = rest.split_once("\n-- right")?;
        Some(Explanation { code: code.trim(), text: text.trim(), wrong: wrong.trim(), right: right.trim() })
    })
}
