//! The forks' way through a phase: one list of groups, in which loops and calls are jumps.

use std::ops::Range;

/// Positions count the groups of the main rules and then of each subroutine, in one of the two lists.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flow {
    /// By `RoutineId`, the position of its first group. After them comes the number of groups.
    starts: Vec<usize>,
    /// By position, up to the one past the last group: where a loop goes back to from there.
    back_links: Vec<Option<u32>>,
}

impl Flow {
    /// `sizes` counts each routine's groups. A loop runs from the first group after its opening marker to the first
    /// after its closing one, and may be empty.
    pub(crate) fn new(sizes: impl Iterator<Item = usize>, loops: &[Range<usize>], late: bool) -> Self {
        let mut starts = vec![0];
        sizes.for_each(|size| starts.push(starts[starts.len() - 1] + size));
        let groups = starts[starts.len() - 1];
        let mut back_links = vec![None; groups + 1];
        for &Range { start, end } in loops.iter().filter(|run| run.start < groups) {
            // The forks give an empty loop of the late list a link too, which leads forwards.
            let from = if end == groups { Some(groups) } else { end.checked_sub(1).filter(|_| late || end > start) };
            if let Some(from) = from {
                back_links[from] = Some(start as u32);
            }
        }
        Self { starts, back_links }
    }

    pub(crate) fn groups(&self) -> usize {
        self.back_links.len() - 1
    }

    /// A routine's own groups.
    pub(crate) fn of_routine(&self, routine: usize) -> Range<usize> {
        self.starts[routine]..self.starts[routine + 1]
    }

    /// Where a call of the routine goes: to the next group there is, whoever's it may be.
    pub(crate) fn target(&self, routine: usize) -> Option<usize> {
        Some(self.starts[routine]).filter(|&start| start < self.groups())
    }

    /// The end of the routine that has the group at `position`.
    pub(crate) fn end(&self, position: usize) -> usize {
        self.starts.get(self.starts.partition_point(|&start| start <= position)).copied().unwrap_or(position)
    }

    pub(crate) fn back_link(&self, position: usize) -> Option<usize> {
        self.back_links[position].map(|link| link as usize)
    }
}

/// The routines' sizes are hashed with the routines.
impl std::hash::Hash for Flow {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.back_links.hash(hasher);
    }
}
