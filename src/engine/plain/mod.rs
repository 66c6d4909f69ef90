//! The plain engine: the meaning of a turn, cell by cell, straight from the concrete rules.
//!
//! It judges the fast engine, and so is never tuned and shares none of its machinery.

mod camera;
mod feature;
mod flow;
mod movement;
mod rules;
mod script;

use std::collections::BTreeSet;

pub(super) use feature::Feature;

use super::{Cause, Event, Exit, Input, TurnKind, Undo};
use crate::game::*;
use crate::random::{Rc4, pick};
use crate::source::limits;

#[derive(Clone, Default, PartialEq)]
struct Square {
    objects: BTreeSet<ObjectId>,
    /// By layer, like `marks`.
    moves: Vec<Moves>,
    marks: Vec<u32>,
}

/// What undo and restart bring back.
#[derive(Clone)]
struct Saved {
    objects: Vec<BTreeSet<ObjectId>>,
    counters: Vec<i32>,
    generator: Rc4,
    origin: (usize, usize),
    lost: bool,
    settings: Values,
    music: Option<PieceId>,
}

#[derive(Clone, Default)]
struct Record {
    blocked: Vec<SeedId>,
    moved: Vec<SeedId>,
    created: BTreeSet<ObjectId>,
    destroyed: BTreeSet<ObjectId>,
}

/// The game asks for more than is worth playing in a test.
#[derive(Debug)]
pub(super) struct TooLong;

pub(super) struct PlainEngine<'a> {
    game: &'a Game,
    width: usize,
    height: usize,
    level: &'a Level,
    squares: Vec<Square>,
    generator: Rc4,
    undo_stack: Vec<Saved>,
    restart_point: Saved,
    at_checkpoint: bool,
    again: bool,
    queue: Vec<Command>,
    record: Record,
    banned: BTreeSet<u32>,
    /// The position that the last `gosub` leads to.
    pending_call: Option<usize>,
    /// The player cells as the phase began.
    players: Vec<usize>,
    ticks: u32,
    undos: i32,
    /// Counts down as cells are tested.
    patience: u64,
    pub(super) counters: Vec<i32>,
    pub(super) origin: (usize, usize),
    pub(super) status: Option<TextId>,
    pub(super) settings: Values,
    pub(super) music: Option<PieceId>,
    is_revisited: bool,
    pub(super) exit: Option<Exit>,
    pub(super) features: BTreeSet<Feature>,
    pub(super) won: bool,
    pub(super) lost: bool,
    pub(super) events: Vec<Event>,
}

impl<'a> PlainEngine<'a> {
    pub(super) fn new(game: &'a Game, level: &'a Level, seed: &str, patience: u64) -> Self {
        let objects: Vec<BTreeSet<_>> =
            (0..level.cells.len()).map(|c| level.objects_at(c).iter().copied().collect()).collect();
        let (moves, marks) = (vec![Moves::NONE; game.layers.len()], vec![0; game.layers.len()]);
        let mut counters: Vec<i32> = game.counters.iter().map(|counter| counter.start).collect();
        level.counters.iter().for_each(|&(counter, value)| counters[counter.index()] = value);
        game.counters_where(|it| it.kind == CounterKind::Level)
            .for_each(|(id, _)| counters[id.index()] = level.number as i32);
        let square =
            |objects: &BTreeSet<_>| Square { objects: objects.clone(), moves: moves.clone(), marks: marks.clone() };
        Self {
            game,
            level,
            width: level.width,
            height: level.height,
            squares: objects.iter().map(square).collect(),
            generator: Rc4::new(seed),
            undo_stack: Vec::new(),
            restart_point: Saved {
                objects,
                counters: counters.clone(),
                generator: Rc4::new(seed),
                origin: (0, 0),
                lost: false,
                settings: Values::default(),
                music: None,
            },
            music: None,
            is_revisited: false,
            at_checkpoint: false,
            again: false,
            queue: Vec::new(),
            record: Record::default(),
            banned: BTreeSet::new(),
            pending_call: None,
            players: Vec::new(),
            settings: Values::default(),
            exit: None,
            ticks: 0,
            undos: 0,
            patience,
            counters,
            origin: (0, 0),
            status: None,
            features: BTreeSet::new(),
            won: false,
            lost: false,
            events: Vec::new(),
        }
    }

    /// Before `start`: takes on the board and counters of an earlier visit, and these values of counters that last.
    pub(super) fn enter(&mut self, earlier: Option<&Self>, lasting: &[(CounterId, i32)]) {
        if let Some(earlier) = earlier {
            self.squares.iter_mut().zip(&earlier.squares).for_each(|(own, old)| own.objects.clone_from(&old.objects));
            let kept = self.game.counters_where(Counter::is_writable).map(|(id, _)| id).chain([CounterId::MOVES]);
            kept.for_each(|id| self.counters[id.index()] = earlier.counter(id));
            (self.origin, self.settings, self.music) = (earlier.origin, earlier.settings, earlier.music);
            (self.at_checkpoint, self.is_revisited) = (true, true);
            self.features.insert(Feature::Remembered);
        }
        lasting.iter().for_each(|&(id, value)| self.counters[id.index()] = value);
        self.restart_point = self.saved();
        if earlier.is_some() {
            self.centre();
        }
    }

    pub(super) fn board(&self) -> Vec<Vec<ObjectId>> {
        self.squares.iter().map(|square| square.objects.iter().copied().collect()).collect()
    }

    pub(super) fn moves_at(&self, layer: LayerId, cell: usize) -> Moves {
        self.squares[cell].moves[layer.index()]
    }

    pub(super) fn start(&mut self) -> Result<(), TooLong> {
        self.play_cue(Cue::StartLevel);
        self.centre_if_smooth();
        self.opening(false)?;
        self.centre();
        self.settle()?;
        for input in
            Input::parse_all(self.level.inputs.as_deref().filter(|_| !self.is_revisited).unwrap_or_default()).unwrap()
        {
            if self.exit.is_none() {
                self.take(input)?;
            }
        }
        Ok(())
    }

    pub(super) fn play(&mut self, input: Input) -> Result<(), TooLong> {
        self.events.clear();
        self.exit = None;
        self.take(input)
    }

    pub(super) fn cause(&mut self, cause: Cause) -> Result<(), TooLong> {
        match cause {
            Cause::Start => self.start(),
            Cause::Input(input) => self.play(input),
            Cause::Again => self.settle(),
            Cause::Return => self.come_back(),
        }
    }

    fn come_back(&mut self) -> Result<(), TooLong> {
        self.features.insert(Feature::Return);
        self.events.clear();
        (self.exit, self.status) = (None, None);
        self.restore(&self.saved());
        self.turn(TurnKind::Opening, None, false)?;
        self.centre();
        self.settle()
    }

    fn take(&mut self, input: Input) -> Result<(), TooLong> {
        let (prelude, settings) = (&self.game.prelude, self.game.settings(&self.settings));
        match input {
            _ if self.won => return Ok(()),
            Input::Undo => self.undo(),
            Input::Restart if settings.norestart => {}
            Input::Restart => {
                self.status = None;
                self.undo_stack.push(self.saved());
                self.reset()?;
                self.aim();
            }
            _ if self.lost => return Ok(()),
            Input::Mouse(event, x, y)
                if !prelude.takes(event) || x as usize >= self.width || y as usize >= self.height => {}
            Input::Tick => {
                if self.game.dialect.has_clock {
                    self.ticks += 1;
                    let seconds = f64::from(self.ticks) * settings.realtime_interval.unwrap_or(1.0);
                    self.counters[CounterId::SECONDS.index()] = (seconds + 1e-6) as i32;
                    self.counters[CounterId::TICKING.index()] = 1;
                }
                self.turn(TurnKind::Ordinary, None, false)?;
            }
            Input::Key(name) => {
                if let Some(key) = self.game.keys.iter().find(|key| key.name == name) {
                    (self.status, self.counters[key.counter.index()]) = (None, 1);
                    self.features.insert(Feature::Key);
                    self.turn(TurnKind::Ordinary, Some(input), false)?;
                }
            }
            Input::Mouse(Mouse::Hover, ..) => {
                self.features.insert(Feature::Hover);
                self.turn(TurnKind::Ordinary, Some(input), false)?;
            }
            _ => {
                self.status = None;
                self.turn(TurnKind::Ordinary, Some(input), false)?;
            }
        }
        self.settle()
    }

    fn settle(&mut self) -> Result<(), TooLong> {
        let mut turns = 0;
        while self.again {
            turns += 1;
            if turns > limits::AGAIN_TURNS / 100 {
                return Err(TooLong);
            }
            self.turn(TurnKind::Ordinary, None, false)?;
        }
        let reached = |used, limit| self.counter(limit) > 0 && self.counter(used) >= self.counter(limit);
        let over =
            reached(CounterId::MOVES, CounterId::MOVE_LIMIT) || reached(CounterId::SECONDS, CounterId::TIME_LIMIT);
        self.lost |= over && !self.won;
        Ok(())
    }

    fn opening(&mut self, in_reset: bool) -> Result<(), TooLong> {
        if self.game.prelude.run_rules_on_level_start || self.is_revisited {
            self.release_keys();
            self.counters[CounterId::TICKING.index()] = 0;
            self.counters[CounterId::STARTING.index()] =
                i32::from(self.game.dialect.has_counters && !self.at_checkpoint);
            self.turn(TurnKind::Opening, None, in_reset)?;
        }
        Ok(())
    }

    fn turn(&mut self, kind: TurnKind, input: Option<Input>, in_reset: bool) -> Result<(), TooLong> {
        let wants_again = self.turn_until_again(kind, input, in_reset)?;
        self.release_keys();
        self.counters[CounterId::STARTING.index()] = 0;
        self.counters[CounterId::TICKING.index()] = 0;
        if wants_again {
            self.again = self.trial()?;
        }
        Ok(())
    }

    fn release_keys(&mut self) {
        self.game.keys.iter().for_each(|key| self.counters[key.counter.index()] = 0);
    }

    fn turn_until_again(&mut self, kind: TurnKind, input: Option<Input>, in_reset: bool) -> Result<bool, TooLong> {
        let before = self.saved();
        let players = self.run_rules(input)?;
        let goto = self.queue.iter().find_map(|command| if let Command::Goto(to) = command { Some(*to) } else { None });
        if self.queued(Effect::Undo) {
            self.undo_by_command(Undo::Command);
            return Ok(false);
        } else if let Some(section) = goto {
            return self.end_turn(Some(Exit::Goto(section as usize)));
        } else if self.queued(Effect::Link) {
            return self.end_turn(self.link().map(Exit::Link));
        }
        let has_player =
            |&cell: &usize| self.game.player.objects.iter().any(|o| self.squares[cell].objects.contains(o));
        if self.game.prelude.require_player_movement && !players.is_empty() && players.iter().all(has_player) {
            self.restore(&before);
            return Ok(false);
        }
        if self.queued(Effect::Cancel) {
            let queue = self.queue.clone();
            self.restore(&before);
            self.announce(&queue);
            self.play_cue(Cue::Cancel);
            if kind == TurnKind::Ordinary && queue.len() > 1 {
                self.aim();
            }
            return Ok(false);
        }
        let restarts = self.queued(Effect::Restart);
        if restarts {
            self.announce(&self.queue.clone());
            self.undo_stack.push(before.clone());
            if !in_reset {
                self.reset()?;
            }
            if self.exit.is_some() || in_reset && self.game.dialect.second_restart_ends_turn {
                return self.end_turn(None);
            }
        }
        if self.queued(Effect::Quit) {
            return self.end_turn(Some(Exit::Quit));
        }
        let effective = self.differs_from(&before);
        if effective
            && input.is_some_and(|it| !matches!(it, Input::Mouse(Mouse::Hover, ..)))
            && !self.queued(Effect::NoMove)
        {
            self.undo_stack.push(before);
            self.counters[CounterId::MOVES.index()] += i32::from(!restarts);
        }
        self.play_record();
        self.announce(&self.queue.clone());
        let loses = self.queued(Effect::Loss) && self.counter(CounterId::STARTING) == 0;
        let wins = !loses && kind == TurnKind::Ordinary && (self.queued(Effect::Win) || self.conditions_hold());
        if wins {
            self.play_cue(Cue::EndLevel);
            self.won = true;
            if self.game.dialect.rates_every_win && self.counter(CounterId::STARS) == 0 {
                self.counters[CounterId::STARS.index()] = self.rating();
            }
        }
        if wins || loses {
            (self.again, self.lost) = (false, loses);
        } else if self.queued(Effect::Checkpoint) {
            (self.restart_point, self.at_checkpoint) = (self.saved(), true);
        }
        if kind == TurnKind::Ordinary
            && (effective || self.queue.iter().any(|command| matches!(command, Command::Message(_))))
        {
            self.aim();
        }
        Ok(!wins && !loses && effective && self.queued(Effect::Again))
    }

    fn end_turn(&mut self, exit: Option<Exit>) -> Result<bool, TooLong> {
        self.aim();
        self.exit = exit.or(self.exit);
        self.features.extend(match exit {
            Some(Exit::Goto(_)) => Some(Feature::Goto),
            Some(Exit::Link(_)) => Some(Feature::Link),
            Some(Exit::Quit) => Some(Feature::Quit),
            Some(Exit::Undo(_)) | None => None,
        });
        Ok(false)
    }

    fn link(&self) -> Option<usize> {
        let links = self.game.links[..self.level.links].iter().rev();
        let fit = |&cell: &usize| links.clone().find(|link| self.level.objects_at(cell).contains(&link.object));
        Some(self.players.iter().find_map(fit)?.entry)
    }

    fn undo_by_command(&mut self, undo: Undo) {
        match self.undo_stack.pop() {
            Some(top) => {
                self.features.insert(Feature::Undo);
                self.restore(&top);
                self.play_cue(Cue::Undo);
            }
            None if self.game.prelude.allow_undo_level => self.exit = Some(Exit::Undo(undo)),
            None => {}
        }
        self.aim();
    }

    /// Input, rules and movement. Returns the player cells.
    fn run_rules(&mut self, input: Option<Input>) -> Result<Vec<usize>, TooLong> {
        self.again = false;
        self.queue.clear();
        self.record = Record::default();
        self.banned.clear();
        let players = input.map(|input| self.give_input(input)).unwrap_or_default();
        let (squares, counters) = (self.squares.clone(), self.counters.clone());
        loop {
            self.run_main_phase(false)?;
            if !self.resolve_movement() {
                break;
            }
            (self.squares, self.counters) = (squares.clone(), counters.clone());
            self.queue.clear();
            let moved = if self.game.dialect.rollback_keeps_sounds { self.record.moved.clone() } else { Vec::new() };
            self.record = Record { blocked: self.record.blocked.clone(), moved, ..Record::default() };
        }
        self.run_main_phase(true)?;
        Ok(players)
    }

    fn give_input(&mut self, input: Input) -> Vec<usize> {
        let game = self.game;
        if let Input::Mouse(event, x, y) = input {
            let Square { objects, moves, .. } = &mut self.squares[y as usize * self.width + x as usize];
            if let Some(object) = game.prelude.mouse[event as usize] {
                let layer = game.object(object).layer;
                objects.retain(|&other| game.dialect.mouse_joins_layer || game.object(other).layer != layer);
                objects.insert(object);
            }
            for layer in objects.iter().map(|&object| game.object(object).layer.index()) {
                moves[layer] = moves[layer] | game.prelude.click(event);
            }
            return if game.dialect.mouse_needs_movement { self.cells_with(&game.player) } else { Vec::new() };
        }
        if let Input::Key(_) = input {
            return Vec::new();
        }
        let players = self.cells_with(&game.player);
        for &cell in &players {
            let Square { objects, moves, .. } = &mut self.squares[cell];
            for &object in game.player.objects.iter().filter(|object| objects.contains(object)) {
                let layer = game.object(object).layer.index();
                moves[layer] = moves[layer] | input.movement();
            }
        }
        players
    }

    fn trial(&mut self) -> Result<bool, TooLong> {
        let before = self.saved();
        self.run_rules(None)?;
        let changed = self.differs_from(&before);
        if self.queued(Effect::Undo) {
            self.undo_by_command(Undo::Trial);
            return Ok(self.exit.is_none());
        }
        let quits = self.queued(Effect::Quit) && !self.queued(Effect::Cancel) && !self.queued(Effect::Restart);
        if self.queued(Effect::Goto) || self.queued(Effect::Link) || quits {
            self.restore(&before);
            return Ok(true);
        }
        if self.queued(Effect::Cancel) {
            let verdict = self.queue.len() > 1;
            self.restore(&before);
            self.play_cue(Cue::Cancel);
            return Ok(verdict);
        }
        let restarts = self.queued(Effect::Restart);
        if restarts {
            self.undo_stack.push(before.clone());
        }
        if changed {
            self.restore(&before);
            return Ok(true);
        }
        if self.game.prelude.undo_random {
            self.generator = before.generator;
        }
        let verdict = restarts || self.queued(Effect::Win) || self.queued(Effect::Loss);
        if !verdict && self.queued(Effect::Checkpoint) && !self.game.dialect.trial_skips_checkpoint {
            (self.restart_point, self.at_checkpoint) = (self.saved(), true);
        }
        Ok(verdict)
    }

    fn undo(&mut self) {
        self.status = self.status.filter(|_| self.game.dialect.status_at_once);
        let limit = self.counter(CounterId::UNDO_LIMIT);
        if self.game.settings(&self.settings).noundo || limit > 0 && self.undos >= limit {
            return;
        }
        while let Some(top) = self.undo_stack.pop() {
            if self.differs_from(&top) || self.lost != top.lost {
                self.undos += 1;
                self.restore(&top);
                self.play_cue(Cue::Undo);
                return self.centre();
            }
        }
        self.exit = self.game.prelude.allow_undo_level.then_some(Exit::Undo(Undo::Input));
    }

    fn reset(&mut self) -> Result<(), TooLong> {
        self.restore(&self.restart_point.clone());
        (self.ticks, self.undos, self.counters[CounterId::SECONDS.index()]) = (0, 0, 0);
        self.play_cue(Cue::Restart);
        self.opening(true)?;
        self.centre_if_smooth();
        self.queue.clear();
        Ok(())
    }

    fn saved(&self) -> Saved {
        let objects = self.squares.iter().map(|square| square.objects.clone()).collect();
        let (counters, generator) = (self.counters.clone(), self.generator.clone());
        Saved {
            objects,
            counters,
            generator,
            origin: self.origin,
            lost: self.lost,
            settings: self.settings,
            music: self.music,
        }
    }

    fn differs_from(&self, saved: &Saved) -> bool {
        let mut writable = self.game.counters_where(Counter::is_writable);
        !self.squares.iter().map(|square| &square.objects).eq(&saved.objects)
            || writable.any(|(id, _)| self.counter(id) != saved.counters[id.index()])
    }

    fn restore(&mut self, saved: &Saved) {
        let in_fours = self.game.dialect.packs_four_layers;
        let words_per_cell = self.game.layers.len().div_ceil(if in_fours { 4 } else { 5 });
        let word = |layer: usize, index: usize| if in_fours { layer / 4 } else { (5 * layer + index) / 32 };
        for (place, cell) in self.column_order().into_iter().enumerate() {
            let cells = self.squares.len();
            let square = &mut self.squares[cell];
            square.objects.clone_from(&saved.objects[cell]);
            for (layer, moves) in square.moves.iter_mut().enumerate() {
                let survivors = moves.indices().filter(|&index| place * words_per_cell + word(layer, index) >= cells);
                *moves = Moves(survivors.map(|index| 1 << index).sum());
            }
        }
        for id in self.game.counters_where(Counter::is_writable).map(|(id, _)| id).chain([CounterId::MOVES]) {
            self.counters[id.index()] = saved.counters[id.index()];
        }
        if self.game.prelude.undo_random {
            self.generator = saved.generator.clone();
        }
        (self.origin, self.lost, self.again) = (saved.origin, saved.lost, false);
        (self.settings, self.music) = (saved.settings, saved.music);
        self.status = self.status.filter(|_| !self.game.dialect.status_at_once);
        self.queue.clear();
    }

    fn queued(&self, effect: Effect) -> bool {
        self.queue.iter().any(|command| command.effect() == effect)
    }

    fn play_cue(&mut self, cue: Cue) {
        self.events.extend(self.game.sounds.cue(cue).map(Event::Sound));
    }

    fn play_record(&mut self) {
        let (record, sounds) = (&self.record, &self.game.sounds);
        let named = |declarations: &[(Objects, SeedId)], objects: &BTreeSet<ObjectId>| -> Vec<SeedId> {
            declarations
                .iter()
                .filter(|(named, _)| named.iter().any(|o| objects.contains(o)))
                .map(|&(_, seed)| seed)
                .collect()
        };
        let (created, destroyed) = (named(&sounds.create, &record.created), named(&sounds.destroy, &record.destroyed));
        self.events.extend(
            [&record.blocked, &record.moved, &created, &destroyed]
                .into_iter()
                .flatten()
                .copied()
                .filter(|&seed| sounds.is_heard(seed))
                .map(Event::Sound),
        );
    }

    fn announce(&mut self, queue: &[Command]) {
        for &command in queue {
            match command {
                Command::Sfx(number) => self.play_cue(Cue::Sfx(number)),
                Command::Message(text) => {
                    let words = self.game.rules.text(text).filled(|counter| self.counter(counter));
                    self.events.push(Event::Message(words));
                }
                Command::Status(_) if self.game.dialect.status_at_once => {}
                Command::Status(text) => self.status = Some(text),
                Command::Cancel | Command::Checkpoint | Command::Restart | Command::Again | Command::NoSave => {}
                Command::Win | Command::Lose(_) | Command::Undo | Command::Goto(_) | Command::Link | Command::Quit => {}
                Command::Set(..) | Command::Play(_) | Command::Log(_) | Command::Animation => {}
            }
        }
    }

    fn column_order(&self) -> Vec<usize> {
        (0..self.width).flat_map(|x| (0..self.height).map(move |y| y * self.width + x)).collect()
    }

    /// In column order.
    fn cells_with(&self, selector: &Selector) -> Vec<usize> {
        let holds =
            |&cell: &usize| !selector.objects.is_empty() && selector.holds(|o| self.squares[cell].objects.contains(&o));
        self.column_order().into_iter().filter(holds).collect()
    }

    fn step(&self, cell: usize, direction: Direction) -> Option<usize> {
        let (dx, dy) = direction.delta();
        let (x, y) = ((cell % self.width).checked_add_signed(dx)?, (cell / self.width).checked_add_signed(dy)?);
        (x < self.width && y < self.height).then_some(y * self.width + x)
    }

    fn draw(&mut self, count: usize) -> usize {
        pick(self.generator.fraction(), count as u64) as usize
    }

    fn spend(&mut self, effort: usize) -> Result<(), TooLong> {
        self.patience = self.patience.checked_sub(effort as u64).ok_or(TooLong)?;
        Ok(())
    }
}
