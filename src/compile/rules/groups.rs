//! Sorts concrete rules into phases, groups and loops.

use std::ops::Range;

use crate::game::{Flow, Group, Phase, Routine, Rule};
use crate::source::{Report, Span, code, limits};
use crate::syntax::{self, Keyword, Word};

/// Where a rule has been put: in the late list or not, and how far along.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) late: bool,
    pub(super) index: usize,
}

#[derive(Default)]
pub(super) struct Grouper {
    routines: Vec<Routine>,
    name: String,
    /// The early list and the late one. A group may have lines of both, so they are kept apart until the end.
    lists: [List; 2],
    markers: Vec<Word>,
    /// Where markers pair across routines, those of the routines above too.
    unchecked_markers: Vec<Word>,
    /// For every marker of the script, how many groups each list has above it.
    marker_positions: Vec<[usize; 2]>,
    /// The line that started the current group.
    group_number: u32,
    rigid_groups: u32,
}

#[derive(Default)]
struct List {
    rules: Vec<Rule>,
    /// Those of the current routine.
    groups: Vec<Extent>,
    /// How many the routines above it have.
    earlier_groups: usize,
}

struct Extent {
    group: Group,
    number: u32,
    /// The lines of its first and last rules.
    first: Span,
    last: Span,
}

impl Grouper {
    pub(super) fn start_line(&mut self, line: &syntax::Rule) {
        if !line.joins {
            self.group_number = line.line;
        }
    }

    pub(super) fn group_number(&self) -> u32 {
        self.group_number
    }

    pub(super) fn add_marker(&mut self, marker: Word) {
        self.markers.push(marker);
        self.marker_positions.push(self.lists.each_ref().map(|list| list.earlier_groups + list.groups.len()));
    }

    /// A rule that never matches is left out, but still makes its group.
    pub(super) fn add(&mut self, line: &syntax::Rule, rule: Option<Rule>, report: &mut Report) -> Option<Place> {
        let list = &mut self.lists[usize::from(line.late)];
        let index = list.rules.len();
        if list.groups.last().is_none_or(|last| last.number != self.group_number) {
            let group = Group { rules: index..index, random: line.random, rigid: 0 };
            list.groups.push(Extent { group, number: self.group_number, first: line.span, last: line.span });
        }
        let extent = list.groups.last_mut()?;
        extent.last = line.span;
        if line.rigid && !line.late && extent.group.rigid == 0 {
            self.rigid_groups += 1;
            extent.group.rigid = self.rigid_groups;
            if self.rigid_groups == limits::RIGID_GROUPS + 1 {
                let message = format!("PuzzleScript allows only {} rigid groups", limits::RIGID_GROUPS);
                report.add(
                    code::TOO_MANY_RIGID_GROUPS.at(extent.first, message).hint("join the rules of one body with `+`"),
                );
            }
        }
        list.rules.push(rule?);
        extent.group.rules.end = index + 1;
        Some(Place { late: line.late, index })
    }

    /// Returns the stretch of the script that each of the routine's loops covers.
    pub(super) fn end_routine(
        &mut self,
        next_name: Option<&str>,
        pairs_across: bool,
        report: &mut Report,
    ) -> Vec<Span> {
        self.check_splits(report);
        self.unchecked_markers.extend(&self.markers);
        if !pairs_across || next_name.is_none() {
            check_markers(&std::mem::take(&mut self.unchecked_markers), report);
        }
        let (pairs, _) = self.markers.as_chunks::<2>();
        let loops: Vec<Span> = pairs.iter().map(|[start, end]| start.span.to(end.span)).collect();
        let [early, late] = self.lists.each_mut().map(|list| {
            let before = |offset: u32| list.groups.partition_point(|extent| extent.first.start < offset);
            let loops = loops
                .iter()
                .map(|span| before(span.start)..before(span.end))
                .filter(|run| !Range::is_empty(run))
                .collect();
            list.earlier_groups += list.groups.len();
            Phase { loops, groups: list.groups.drain(..).map(|extent| extent.group).collect() }
        });
        let name = std::mem::replace(&mut self.name, next_name.unwrap_or_default().to_owned());
        self.routines.push(Routine { name, early, late });
        self.markers.clear();
        loops
    }

    fn check_splits(&self, report: &mut Report) {
        for (index, marker) in self.markers.iter().enumerate() {
            let opening = self.markers[index & !1].span;
            for list in &self.lists {
                let earlier = &list.groups[..list.groups.partition_point(|extent| extent.first < marker.span)];
                if let Some(split) = earlier.last().filter(|extent| extent.last > marker.span) {
                    let error =
                        code::LOOP_SPLITS_GROUP.at(opening, "this loop starts or ends in the middle of a group");
                    let error = error.label(split.first, "the group starts here").label(split.last, "and ends here");
                    report.add(error.hint("move the marker, or remove a `+`").warning_if(report.is_lenient()));
                }
            }
        }
    }

    /// Once the last routine has ended. Markers pair across routines.
    pub(super) fn flows(&self) -> [Flow; 2] {
        let (pairs, _) = self.marker_positions.as_chunks::<2>();
        [false, true].map(|late| {
            let loops: Vec<_> =
                pairs.iter().map(|[start, end]| start[usize::from(late)]..end[usize::from(late)]).collect();
            Flow::new(self.routines.iter().map(|routine| routine.phase(late).groups.len()), &loops, late)
        })
    }

    /// All rules, the routines, and the place of the first late rule.
    pub(super) fn finish(mut self) -> (Vec<Rule>, Vec<Routine>, usize) {
        let [List { rules: mut all, .. }, late] = self.lists;
        let first_late = all.len();
        all.extend(late.rules);
        for group in self.routines.iter_mut().flat_map(|routine| &mut routine.late.groups) {
            group.rules = group.rules.start + first_late..group.rules.end + first_late;
        }
        (all, self.routines, first_late)
    }
}

/// Markers pair by their position alone, whatever they say.
fn check_markers(markers: &[Word], report: &mut Report) {
    let mut is_explained = false;
    for (index, marker) in markers.iter().enumerate() {
        let opening = markers[index & !1].span;
        let unpaired = |message: &str| code::UNPAIRED_LOOP.at(marker.span, message);
        let misplaced = match (marker.keyword, index % 2) {
            (Keyword::EndLoop, 0) => {
                Some(unpaired("this `endloop` has no `startloop`").hint("add one above, or remove this"))
            }
            (Keyword::StartLoop, 1) => Some(
                unpaired("loops cannot be nested")
                    .label(opening, "this loop is still open")
                    .hint("end it first with `endloop`"),
            ),
            _ => None,
        };
        if let Some(error) = misplaced {
            report.add(error.echo_if(is_explained));
            is_explained = true;
        }
        if index % 2 == 0 && index + 1 == markers.len() {
            report.add(
                unpaired("this loop is never ended").hint("add `endloop` after its last rule").echo_if(is_explained),
            );
        }
    }
}
