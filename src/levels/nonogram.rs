//! A nonogram's clues, and how many pictures fit them.

use super::grid::Grid;
use super::grid::logic::{CROSSED, FILLED, UNKNOWN};

/// Steps of reasoning before giving up. Counting solutions is NP-hard, and all that hangs on it is a warning.
const BUDGET: usize = 20_000_000;

#[derive(Debug, PartialEq)]
pub(super) struct Clues {
    pub rows: Vec<Vec<usize>>,
    pub columns: Vec<Vec<usize>>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Solutions {
    One { needs_guessing: bool },
    Several,
    Unknown,
}

impl Clues {
    pub fn of(picture: &Grid) -> Self {
        let runs = |line: &[u8]| line.split(|&cell| cell != FILLED).map(<[u8]>::len).filter(|&run| run > 0).collect();
        Self { rows: picture.rows().map(runs).collect(), columns: picture.columns().map(|line| runs(&line)).collect() }
    }

    /// Counts from what the player is given: the clues, and the picture's crosses.
    pub fn solutions(&self, picture: &Grid) -> Solutions {
        let start: Vec<u8> =
            picture.cells.iter().map(|&cell| if cell == CROSSED { CROSSED } else { UNKNOWN }).collect();
        let (mut open, mut found, mut needs_guessing, mut work) = (vec![start], 0, false, 0);
        while let Some(mut cells) = open.pop() {
            let consistent = self.deduce(&mut cells, &mut work);
            if work > BUDGET {
                return Solutions::Unknown;
            }
            match cells.iter().position(|&cell| cell == UNKNOWN) {
                _ if !consistent => {}
                None if found == 1 => return Solutions::Several,
                None => found += 1,
                Some(at) => {
                    needs_guessing = true;
                    for guess in [CROSSED, FILLED] {
                        cells[at] = guess;
                        open.push(cells.clone());
                    }
                }
            }
        }
        Solutions::One { needs_guessing }
    }

    /// Settles all that single lines can. Returns false on a contradiction.
    fn deduce(&self, cells: &mut [u8], work: &mut usize) -> bool {
        let (width, height) = (self.columns.len(), self.rows.len());
        let mut changed = true;
        while std::mem::take(&mut changed) && *work <= BUDGET {
            let rows = self.rows.iter().enumerate().map(|(y, runs)| (runs, y * width, 1, width));
            let columns = self.columns.iter().enumerate().map(|(x, runs)| (runs, x, width, height));
            for (runs, first, step, length) in rows.chain(columns) {
                *work += length * (runs.len() + 1);
                let line: Vec<u8> = (0..length).map(|at| cells[first + at * step]).collect();
                let Some(settled) = settle(runs, &line) else { return false };
                changed |= settled != line;
                settled.into_iter().enumerate().for_each(|(at, cell)| cells[first + at * step] = cell);
            }
        }
        true
    }
}

/// The line with each cell decided on which all placings of its runs agree, or `None` if there is no placing.
fn settle(runs: &[usize], line: &[u8]) -> Option<Vec<u8>> {
    // With a blank on the end, every run is followed by one.
    let line = [line, &[CROSSED]].concat();
    let (length, count) = (line.len(), runs.len());
    // From `at`, with `run` next: the states after a blank, and after the run with its blank.
    let blank = |at: usize, run: usize| (line[at] != FILLED).then_some((at + 1, run));
    let filled = |at: usize, run: usize| {
        let end = at + runs.get(run)?;
        (*line.get(end)? != FILLED && !line[at..end].contains(&CROSSED)).then_some((end + 1, run + 1))
    };
    let index = |(at, run): (usize, usize)| at * (count + 1) + run;
    let states = (0..length).flat_map(|at| (0..=count).map(move |run| (at, run)));

    let mut can_finish = vec![false; index((length, count)) + 1];
    can_finish[index((length, count))] = true;
    for (at, run) in states.clone().rev() {
        can_finish[index((at, run))] =
            blank(at, run).into_iter().chain(filled(at, run)).any(|to| can_finish[index(to)]);
    }
    let mut reached = vec![false; can_finish.len()];
    reached[0] = can_finish[0].then_some(true)?;
    let mut possible = vec![0; length];
    for (at, run) in states {
        if !reached[index((at, run))] {
            continue;
        }
        for to in blank(at, run).into_iter().chain(filled(at, run)).filter(|&to| can_finish[index(to)]) {
            reached[index(to)] = true;
            possible[at..to.0 - 1].iter_mut().for_each(|cell| *cell |= FILLED);
            possible[to.0 - 1] |= CROSSED;
        }
    }
    Some(possible[..length - 1].iter().map(|&cell| if cell == FILLED | CROSSED { UNKNOWN } else { cell }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_small_picture() {
        let picture =
            |bits: u32| Grid { width: 4, height: 3, cells: (0..12).map(|at| (bits >> at & 1) as u8).collect() };
        let clues: Vec<Clues> = (0..1 << 12).map(|bits| Clues::of(&picture(bits))).collect();
        for (bits, clue) in (0..).zip(&clues) {
            let several = clues.iter().filter(|&other| other == clue).count() > 1;
            assert_eq!(clue.solutions(&picture(bits)) == Solutions::Several, several, "{bits:012b}");
        }
    }

    #[test]
    fn a_given_cross_can_make_the_picture_the_only_one() {
        let picture = Grid { width: 2, height: 2, cells: vec![FILLED, CROSSED, UNKNOWN, FILLED] };
        assert_eq!(Clues::of(&picture).solutions(&picture), Solutions::One { needs_guessing: false });
    }
}
