//! Watches the engine through one call, and keeps a trace of it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::sheet::{Contents, Sheet};
use super::trace::{Ban, Blocked, Change, Fate, Moved, Obstacle, Step, Trace, What};
use crate::engine::{Board, Cause, Engine, Event, Fault, History, Input, Observer, Options, Outcome, Pace, TurnKind};
use crate::game::{Command, CounterId, Direction, Effect, Expr, Game, LayerId, LineId, Moves, Objects, RuleId, Test};

/// For an engine that is to be traced. It is general, so that even a rule that cannot fire has its turn.
pub(crate) const OPTIONS: Options =
    Options { pace: Pace::Settled, history: History::Kept, quiet: false, general: true };

/// Bounds the memory of a trace. A turn may take many millions of steps.
const MOST_STEPS: usize = 200_000;

/// Plays on `engine`, and tells what happened. With `focus`, the trace also marks each chance that the line had.
pub(crate) fn record(engine: &mut Engine, cause: Cause, focus: Option<LineId>) -> Trace {
    let game = engine.game().clone();
    let start = Sheet::read(&game, engine.board());
    let was_over = engine.won() || engine.lost().is_some();
    let mut recorder = Recorder::new(&game, start.clone(), cause, focus);
    let result = engine.observe(cause, &mut recorder);
    Trace { cause, start, steps: recorder.finish(engine, result, was_over) }
}

struct Recorder<'a> {
    game: &'a Game,
    cause: Cause,
    focus: Option<LineId>,
    /// The board after the steps so far.
    sheet: Sheet,
    steps: Vec<Step>,
    omitted: u64,
    /// Whether a turn with the input has begun, so that any other is an `again` turn.
    has_begun: bool,
    in_trial: bool,
    depth: usize,
    /// Whether the last step has changed the board in ways that the next sight of it will show.
    is_behind: bool,
    /// The rules of the group at work, and the lines that have matched in this visit to it.
    group: Range<usize>,
    matched: FxHashSet<LineId>,
    again: Option<LineId>,
    cancel: Option<LineId>,
    /// The early ends that this turn has queued, trial or not.
    undoes: bool,
    links: bool,
    centre: Option<(usize, usize)>,
    moved: Vec<Moved>,
    blocked: Vec<Blocked>,
    bans: Vec<Ban>,
    /// Each group's rules, in order.
    groups: Vec<Range<usize>>,
}

impl<'a> Recorder<'a> {
    fn new(game: &'a Game, sheet: Sheet, cause: Cause, focus: Option<LineId>) -> Self {
        let mut groups: Vec<_> = game.rules.groups().map(|group| group.rules.clone()).collect();
        groups.retain(|rules| !rules.is_empty());
        groups.sort_unstable_by_key(|rules| rules.end);
        Self {
            game,
            cause,
            focus,
            sheet,
            steps: Vec::new(),
            omitted: 0,
            has_begun: false,
            in_trial: false,
            depth: 0,
            is_behind: false,
            group: 0..0,
            matched: FxHashSet::default(),
            again: None,
            cancel: None,
            undoes: false,
            links: false,
            centre: None,
            moved: Vec::new(),
            blocked: Vec::new(),
            bans: Vec::new(),
            groups,
        }
    }

    fn is_full(&self) -> bool {
        self.steps.len() >= MOST_STEPS
    }

    fn is_listening(&self) -> bool {
        !self.in_trial && !self.is_full()
    }

    /// Whether the next step is to be kept. One that is not is counted.
    fn admits(&mut self) -> bool {
        self.omitted += u64::from(self.is_full() && !self.in_trial);
        self.is_listening()
    }

    fn push(&mut self, what: What, changes: Vec<Change>) {
        self.steps.push(Step { what, depth: self.depth, changes });
    }

    fn note(&mut self, what: What) {
        if self.admits() {
            self.push(what, Vec::new());
        }
    }

    /// Brings the whole sheet up to date, and returns what that changed.
    fn look(&mut self, board: &Board) -> Vec<Change> {
        let now = Sheet::read(self.game, board).cells.into_iter();
        now.enumerate().filter_map(|(cell, after)| self.change(cell, after)).collect()
    }

    fn change(&mut self, cell: usize, after: Contents) -> Option<Change> {
        let known = &mut self.sheet.cells[cell];
        (*known != after).then(|| Change { cell, before: std::mem::replace(known, after.clone()), after })
    }

    /// Gives the last roll-back its changes.
    fn catch_up(&mut self, board: &Board) {
        if std::mem::take(&mut self.is_behind) {
            let changes = self.look(board);
            let rolled = self.steps.iter_mut().rfind(|step| matches!(step.what, What::Retry(_) | What::TakenBack(_)));
            if let Some(step) = rolled {
                step.changes = changes;
            }
        }
    }

    fn roll_back(&mut self, what: What) {
        if self.admits() {
            self.push(what, Vec::new());
            (self.is_behind, self.again, self.cancel) = (true, None, None);
            self.leave_group();
        }
    }

    /// A change that no step accounts for is the board going back to its restart point.
    fn notice_restart(&mut self, board: &Board) {
        let changes = self.look(board);
        if !changes.is_empty() {
            self.push(What::Restarted, changes);
        }
    }

    fn leave_group(&mut self) {
        self.group = 0..0;
        self.matched.clear();
    }

    fn settle_again(&mut self, settled: Fate) {
        let mut this_turn = self.steps.iter_mut().rev().take_while(|step| !matches!(step.what, What::Began(_)));
        if let Some(Step { what: What::Again { fate, .. }, .. }) =
            this_turn.find(|step| matches!(step.what, What::Again { .. }))
        {
            *fate = settled;
        }
    }

    fn objects(&self, board: &Board, layer: LayerId, cell: usize) -> Objects {
        self.game.layer(layer).members().filter(|&object| board.has(object, cell)).collect()
    }

    fn obstacle(&self, board: &Board, layer: LayerId, cell: usize, moves: Moves) -> Obstacle {
        let Some(direction) = Direction::ALL.into_iter().find(|&direction| Moves::of(direction) == moves) else {
            return Obstacle::Torn;
        };
        let ((x, y), (dx, dy)) = (self.sheet.place(cell), direction.delta());
        let next = self.sheet.cell_at(x as isize + dx, y as isize + dy);
        next.map_or(Obstacle::Edge, |next| Obstacle::Objects(self.objects(board, layer, next), next))
    }

    fn finish(mut self, engine: &Engine, result: Result<(), Fault>, was_over: bool) -> Vec<Step> {
        self.depth = 0;
        if engine.again_pending() && !self.is_full() {
            self.settle_again(Fate::Runs);
        }
        let (changes, omitted) = (self.look(engine.board()), self.omitted);
        match (&result, self.cause) {
            _ if omitted > 0 => self.push(What::Omitted(omitted), changes),
            (Err(fault), _) => self.push(What::Failed(fault.clone()), changes),
            _ if changes.is_empty() => {}
            (_, Cause::Input(Input::Undo)) => self.push(What::Undone, changes),
            _ => self.push(What::Restarted, changes),
        }
        let ending = match engine.outcome() {
            Outcome::Won => Some(What::Won),
            Outcome::Left(exit) => Some(What::Left(exit)),
            Outcome::On if self.links && result.is_ok() => Some(What::NoLink),
            Outcome::On | Outcome::Lost => engine.lost().map(What::Lost),
        };
        let ending = ending.filter(|_| !was_over);
        if ending.is_some() {
            self.steps.pop_if(|last| matches!(last.what, What::Again { .. }));
        }
        let events = engine.events().iter().filter_map(|event| match event {
            Event::Message(words) => Some(What::Message(words.clone())),
            Event::Warning(fault) => Some(What::Warning(fault.clone())),
            _ => None,
        });
        let failure = result.err().filter(|_| omitted > 0).map(What::Failed);
        events.chain(ending).chain(failure).for_each(|what| self.push(what, Vec::new()));
        self.steps
    }
}

impl Observer for Recorder<'_> {
    fn wants_matches(&self) -> bool {
        true
    }

    fn turn_started(&mut self, kind: TurnKind, board: &Board) {
        if !self.is_full() && kind != TurnKind::Opening {
            self.settle_again(if kind == TurnKind::Trial { Fate::Futile } else { Fate::Runs });
        }
        (self.in_trial, self.undoes, self.links) = (kind == TurnKind::Trial, false, false);
        if !self.admits() {
            return;
        }
        let cause = match kind {
            TurnKind::Opening if self.cause == Cause::Return && !self.has_begun => Cause::Return,
            TurnKind::Opening => Cause::Start,
            _ if self.has_begun => Cause::Again,
            _ => self.cause,
        };
        if kind == TurnKind::Opening {
            self.notice_restart(board);
        }
        (self.has_begun, self.again, self.cancel) = (true, None, None);
        self.leave_group();
        let changes = self.look(board);
        self.push(What::Began(cause), changes);
    }

    fn turn_ended(&mut self, _: TurnKind, board: &Board) {
        let was_trial = std::mem::take(&mut self.in_trial);
        if was_trial && !self.undoes || self.is_full() {
            return;
        }
        self.catch_up(board);
        if std::mem::take(&mut self.undoes) {
            let changes = self.look(board);
            (self.again, self.links) = (None, false);
            self.push(What::Undone, changes);
        }
        self.notice_restart(board);
        if let Some(line) = self.again.take() {
            self.note(What::Again { line, fate: Fate::Ignored });
        }
    }

    fn radius_laid(&mut self, centre: Option<(usize, usize)>) {
        self.centre = centre;
    }

    fn rule_started(&mut self, rule: RuleId, board: &Board) {
        if !self.is_listening() {
            return;
        }
        self.catch_up(board);
        if !self.group.contains(&rule.index()) {
            self.leave_group();
            let place = self.groups.partition_point(|rules| rules.end <= rule.index());
            self.group = self.groups.get(place).cloned().unwrap_or_default();
        }
        let is_marked = self.steps.last().is_some_and(|last| matches!(last.what, What::Tried(_) | What::Offered));
        if self.focus == Some(self.game.rules.rule(rule).line) && !is_marked {
            self.note(What::Tried(self.centre));
        }
    }

    fn rule_ended(&mut self, rule: RuleId, matched: bool, _: bool) {
        let line = self.game.rules.rule(rule).line;
        if matched && self.focus == Some(line) && !self.matched.contains(&line) {
            self.note(What::Offered);
        }
    }

    fn applied(&mut self, rule: RuleId, cells: &[usize], board: &Board, changed: bool) {
        let id = self.game.rules.rule(rule).line;
        // A group runs until nothing changes, so its last pass matches again to no effect.
        let is_first = !self.in_trial && self.matched.insert(id);
        if changed || is_first && self.game.rules.line(id).does_more() {
            if self.admits() {
                let game = self.game;
                let changes = cells.iter().filter_map(|&cell| self.change(cell, Contents::read(game, board, cell)));
                let changes = changes.collect();
                self.push(What::Fired { rule, cells: cells.to_vec() }, changes);
            }
        } else if is_first && self.focus == Some(id) {
            self.note(What::Idle { cells: cells.to_vec() });
        }
    }

    fn guard_tested(&mut self, line: LineId, holds: bool, counters: &[i32]) {
        if self.admits() {
            self.leave_group();
            let read = self.game.rules.line(line).guard.iter().flat_map(Test::exprs).filter_map(Expr::counter);
            let counters = read.map(|counter| (counter, counters[counter.index()])).collect();
            self.push(What::Guard { line, holds, counters }, Vec::new());
        }
    }

    fn assigned(&mut self, line: LineId, counter: CounterId, value: i32) {
        self.leave_group();
        self.note(What::Assigned { line, counter, value });
    }

    fn queued(&mut self, line: LineId, command: Command) {
        let ends_early = |effect| self.game.rules.line(line).has(effect);
        if matches!(command.effect(), Effect::Cancel | Effect::Restart) {
            (self.undoes, self.links) = (ends_early(Effect::Undo), ends_early(Effect::Link));
        }
        match command.effect() {
            Effect::Undo => self.undoes = true,
            _ if self.in_trial => {}
            Effect::Again => self.again = Some(line),
            Effect::Cancel => self.cancel = Some(line),
            Effect::Restart => self.again = None,
            Effect::Link => self.links = true,
            Effect::Goto | Effect::Quit | Effect::Setting => {}
            Effect::Output | Effect::Checkpoint | Effect::Win | Effect::Loss | Effect::NoMove => {}
        }
        self.note(What::Queued { line, command });
    }

    fn calling(&mut self, line: LineId) {
        self.note(What::Called { line });
        self.leave_group();
        self.depth += 1;
    }

    fn returned(&mut self, _: LineId) {
        self.leave_group();
        self.depth -= 1;
    }

    fn moving(&mut self, layer: LayerId, from: usize, to: usize, board: &Board) {
        if !self.is_listening() {
            return;
        }
        self.catch_up(board);
        let objects = self.objects(board, layer, from);
        if !objects.is_empty() {
            self.moved.push(Moved { objects, from, to });
        }
    }

    fn stuck(&mut self, layer: LayerId, cell: usize, moves: Moves, board: &Board) {
        if !self.is_listening() {
            return;
        }
        self.catch_up(board);
        let (objects, obstacle) = (self.objects(board, layer, cell), self.obstacle(board, layer, cell, moves));
        self.blocked.push(Blocked { objects, cell, moves, obstacle });
    }

    fn banned(&mut self, rigid: u32, cell: usize) {
        self.bans.push(Ban { rigid, cell });
    }

    fn movement_resolved(&mut self, board: &Board) {
        if !self.is_listening() {
            return;
        }
        self.catch_up(board);
        let (moved, blocked) = (std::mem::take(&mut self.moved), std::mem::take(&mut self.blocked));
        let changes = self.look(board);
        if !(changes.is_empty() && moved.is_empty() && blocked.is_empty()) {
            self.push(What::Movement { moved, blocked }, changes);
        }
    }

    fn rigid_retry(&mut self, _: Option<LineId>) {
        let bans = std::mem::take(&mut self.bans);
        (self.undoes, self.links) = (false, false);
        self.roll_back(What::Retry(bans));
    }

    fn cancelled(&mut self) {
        self.roll_back(What::TakenBack(self.cancel));
    }
}
