//! Finds the word that a typo was meant to be.

/// Longer words are not names that anyone typed, and comparing them is quadratic.
const LONGEST: usize = 40;

/// The candidate that is fewest slips away from `word`, if one is close. The first wins a tie.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = word.chars().count();
    if !(2..=LONGEST).contains(&length) {
        return None;
    }
    let allowed = (length / 3).clamp(1, 3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() > 1 && candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(word, candidate), candidate))
        .filter(|(slips, _)| (1..=allowed).contains(slips))
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, candidate)| candidate)
}
