//! The files that `pzl new` writes.

pub(crate) const TESTS: &str = include_str!("starter.tests");

/// The tests of a copied game that came with none.
pub(crate) const FIRST_TESTS: &str = "\
pzl tests 1

# `pzl test` runs these. With --record it adds a test for each level that has none.

test every level starts
level all
goes on
";

/// A small commented game, titled after its file.
pub(crate) fn script(stem: &str) -> String {
    // A bracket would open a comment in the title, and a line end would start another entry.
    let words = stem.split(|c: char| c.is_control() || c.is_whitespace() || "-_()".contains(c));
    let title: Vec<String> = words.filter(|word| !word.is_empty()).map(capitalised).collect();
    let title = if title.is_empty() { "Untitled".into() } else { title.join(" ") };
    include_str!("starter.pzl").replacen("NAME", &title, 1)
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
