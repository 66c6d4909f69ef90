//! Several searches of one puzzle, forwards and backwards, that share their dead ends and look out for each other.

use std::sync::Arc;

use super::course::Course;
use super::dead_ends::DeadEnds;
use super::floor::Grip;
use super::packing::Planner;
use super::tree::{Growth, Tree};

/// About this many cells are visited in the time of a turn.
const WORK_PER_TURN: u64 = 64;
const FORWARDS: usize = 0;
const BACKWARDS: usize = 1;

enum Task {
    Planning(Box<Planner>),
    Growing(Box<Tree>),
}

struct Member {
    direction: usize,
    task: Task,
    /// Its part of the time.
    share: u64,
    work: u64,
}

pub(super) enum Finding {
    Shifts(Vec<Grip>),
    Nothing,
}

pub(super) struct Team {
    /// By direction, like `dead_ends`.
    courses: Arc<[Course; 2]>,
    dead_ends: [DeadEnds; 2],
    members: Vec<Member>,
}

impl Team {
    /// Teams of different numbers pack in different orders.
    pub(super) fn new(courses: &Arc<[Course; 2]>, number: u64) -> Self {
        let planned = |direction: usize, seed: u64, share| {
            let seed = Some(2 * number + seed).filter(|&seed| seed > 0);
            Member {
                direction,
                task: Task::Planning(Box::new(Planner::new(&courses[1 - direction], seed))),
                share,
                work: 0,
            }
        };
        let free = |direction: usize, share| Member {
            direction,
            task: Task::Growing(Box::new(Tree::new(&courses[direction], None))),
            share,
            work: 0,
        };
        let members = vec![
            planned(FORWARDS, 0, 4),
            planned(BACKWARDS, 0, 2),
            planned(FORWARDS, 1, 1),
            free(FORWARDS, 1),
            free(BACKWARDS, 1),
        ];
        Self { courses: Arc::clone(courses), dead_ends: courses.each_ref().map(DeadEnds::new), members }
    }

    fn trees(&self) -> impl Iterator<Item = (usize, &Tree)> {
        self.members.iter().filter_map(|member| match &member.task {
            Task::Growing(tree) => Some((member.direction, &**tree)),
            Task::Planning(_) => None,
        })
    }

    pub(super) fn turns(&self) -> u64 {
        self.members.iter().map(|member| member.work).sum::<u64>() / WORK_PER_TURN
    }

    pub(super) fn states(&self) -> u64 {
        self.trees().map(|(_, tree)| tree.len() as u64).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |member: &Member| match &member.task {
            Task::Planning(planner) => planner.bytes(),
            Task::Growing(tree) => tree.bytes(),
        };
        self.members.iter().map(bytes).chain(self.dead_ends.iter().map(DeadEnds::bytes)).sum()
    }

    /// Works for about as long as so many turns take.
    pub(super) fn advance(&mut self, turns: u64, most_states: u64, memory: usize) -> Option<Finding> {
        let end = self.turns().saturating_add(turns);
        while self.turns() < end && self.states() < most_states {
            if self.bytes() > memory {
                return Some(Finding::Nothing);
            }
            if let Some(finding) = self.step() {
                return Some(finding);
            }
        }
        None
    }

    fn step(&mut self) -> Option<Finding> {
        let (place, member) =
            self.members.iter_mut().enumerate().min_by_key(|(_, member)| member.work / member.share)?;
        let (direction, course) = (member.direction, &self.courses[member.direction]);
        let dead_ends = &mut self.dead_ends[direction];
        let tree = match &mut member.task {
            Task::Planning(planner) => {
                let packing = planner.step(course, &self.courses[1 - direction]);
                member.work += 1 + std::mem::take(&mut planner.hauler.work);
                if packing.is_some() {
                    member.task = Task::Growing(Box::new(Tree::new(course, packing)));
                }
                return None;
            }
            Task::Growing(tree) => tree,
        };
        let before = tree.work() + dead_ends.work();
        let growth = tree.grow(course, dead_ends);
        member.work += 1 + tree.work() + dead_ends.work() - before;
        let (node, met) = match growth {
            Growth::None => return None,
            Growth::Exhausted => return Some(Finding::Nothing),
            Growth::Solved(node) => (node, None),
            Growth::Added(node, hash) => {
                let mut others = self.trees().filter(|&(other, _)| other != direction);
                (node, Some(others.find_map(|(_, tree)| Some((tree, tree.find(hash)?)))?))
            }
        };
        let Task::Growing(tree) = &self.members[place].task else { return None };
        let mut halves = [Some((&**tree, node)), met];
        halves.rotate_left(direction);
        Some(self.join(halves).map_or(Finding::Nothing, Finding::Shifts))
    }

    /// The shifts to a node of a forward tree, and on from the same position in a backward one.
    fn join(&self, halves: [Option<(&Tree, u32)>; 2]) -> Option<Vec<Grip>> {
        let half = |direction: usize| {
            halves[direction].map_or(Some(Vec::new()), |(tree, node)| tree.shifts_to(&self.courses[direction], node))
        };
        let undone = half(BACKWARDS)?.into_iter().rev().map(|grip| self.courses[BACKWARDS].floor.shifts[grip.index()]);
        Some(half(FORWARDS)?.into_iter().chain(undone).collect())
    }
}
