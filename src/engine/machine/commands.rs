//! Queueing commands, what the end of a turn makes heard and seen, and the ways in which a level ends.

use super::Machine;
use super::turn::Turn;
use crate::bits::{self, Lanes};
use crate::engine::{Event, Loss, Pace, TurnKind};
use crate::game::{Command, CounterId, Cue, Effect, LineId, TextId};

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    /// Queues a line's commands, and carries out those that take effect at once.
    #[inline(never)]
    pub(super) fn queue_commands(&mut self, id: LineId) {
        let (game, line) = (self.game, self.game.rules.line(id));
        let effects = self.program.code.effects[id.index()];
        if !self.core.queue.takes(effects) {
            return;
        }
        if effects & (1 << Effect::Cancel as u32 | 1 << Effect::Restart as u32) != 0 {
            self.core.queue.clear();
            self.wipe_status();
        }
        for &command in &line.commands {
            if !matches!(command, Command::Log(_)) && !self.core.queue.add(id, command) {
                continue;
            }
            self.observe(|observer, _| observer.queued(id, command));
            if let Command::Set(setting, value) = command {
                self.core.registers.in_force.settings[setting as usize] = value;
                if setting.centres_camera() {
                    self.centre();
                }
            } else if let Command::Play(piece) = command {
                self.core.registers.in_force.music = Some(piece);
            } else if let (Command::Status(text), true) = (command, game.dialect.status_at_once) {
                self.core.registers.status = Some(text);
            }
        }
        if let (Some(routine), Some(flows)) = (line.jump(game.dialect), &game.rules.flows) {
            self.core.pending_call = flows[usize::from(line.late)].target(routine.index()).map(|target| (target, id));
        }
    }

    #[inline(always)]
    pub(super) fn wipe_status(&mut self) {
        if self.game.dialect.status_at_once {
            self.core.registers.status = None;
        }
    }

    pub(super) fn play_sound_record(&mut self) {
        let (record, events) = (&self.core.sounds, &mut self.core.events);
        let sounds = &self.game.sounds;
        let heard = record.blocked.iter().chain(&record.moved).filter(|&&seed| sounds.is_heard(seed));
        events.extend(heard.map(|&seed| Event::Sound(seed)));
        for (declarations, planes) in [(&sounds.create, &record.created), (&sounds.destroy, &record.destroyed)] {
            for (objects, seed) in declarations {
                if objects.iter().any(|&object| bits::bit(planes, self.layout.plane_of(object)))
                    && sounds.is_heard(*seed)
                {
                    events.push(Event::Sound(*seed));
                }
            }
        }
    }

    /// Goes through the queue, playing its sounds and showing its words.
    pub(super) fn announce(&mut self) {
        for index in 0..self.core.queue.entries().len() {
            match self.core.queue.entries()[index].0 {
                Command::Sfx(number) => self.sound(Cue::Sfx(number)),
                Command::Message(text) => self.show_message(text),
                Command::Status(_) if self.game.dialect.status_at_once => {}
                Command::Status(text) => self.core.registers.status = Some(text),
                Command::Cancel | Command::Checkpoint | Command::Restart | Command::Again | Command::NoSave => {}
                Command::Win | Command::Lose(_) | Command::Undo | Command::Goto(_) | Command::Link | Command::Quit => {}
                Command::Set(..) | Command::Play(_) | Command::Log(_) | Command::Animation => {}
            }
        }
    }

    fn show_message(&mut self, text: TextId) {
        if self.core.options.pace == Pace::Stepwise {
            self.sound(Cue::ShowMessage);
            // Announcing a message twice opens one.
            if self.core.put_off.replace(false).is_some() {
                return;
            }
        }
        if !self.core.options.quiet {
            let counters = &self.core.registers.counters;
            let words = self.game.rules.text(text).filled(|counter| counters[counter.index()]);
            self.core.events.push(Event::Message(words));
        }
    }

    /// Returns whether the turn has lost or won the level.
    #[inline(always)]
    pub(super) fn test_endings(&mut self, turn: Turn) -> bool {
        let core = &mut *self.core;
        if core.queue.has(Effect::Loss)
            && *core.registers.counter(CounterId::STARTING) == 0
            && let Some((Command::Lose(text), _)) = core.queue.first(Effect::Loss)
        {
            core.registers.in_force.lost = Some(Loss::Rule(text));
            core.registers.again = false;
            return true;
        }
        if turn.kind != TurnKind::Ordinary {
            return false;
        }
        let commanded = core.queue.has(Effect::Win);
        if let Some(with_win) = &mut core.put_off {
            *with_win = commanded;
            return false;
        }
        let wins = commanded || core.may_win && self.conditions_hold();
        if wins {
            self.win();
        }
        wins
    }

    pub(in crate::engine) fn close_message(&mut self) {
        let Some(commanded) = self.core.put_off.take() else { return };
        self.centre_if_smooth();
        if self.core.registers.in_force.lost.is_none() && (commanded || self.conditions_hold()) {
            self.win();
        }
        self.check_limits();
    }

    #[cold]
    fn win(&mut self) {
        self.sound(Cue::EndLevel);
        let registers = &mut self.core.registers;
        (registers.won, registers.again) = (true, false);
        if self.game.dialect.rates_every_win && *registers.counter(CounterId::STARS) == 0 {
            *registers.counter(CounterId::STARS) = rating(&registers.counters);
        }
    }

    /// Loses a level that has run out of moves or time, once nothing more is to happen.
    pub(in crate::engine) fn check_limits(&mut self) {
        let registers = &mut self.core.registers;
        let reached = |used: CounterId, limit: CounterId| {
            let limit = registers.counters[limit.index()];
            limit > 0 && registers.counters[used.index()] >= limit
        };
        let settled =
            !registers.again && !registers.won && registers.in_force.lost.is_none() && self.core.put_off.is_none();
        if settled
            && (reached(CounterId::MOVES, CounterId::MOVE_LIMIT) || reached(CounterId::SECONDS, CounterId::TIME_LIMIT))
        {
            registers.in_force.lost = Some(Loss::Limit);
        }
    }
}

/// The stars of a win: the lowest rating among the pars that are set, and at least 1.
fn rating(counters: &[i32]) -> i32 {
    let value = |counter: CounterId| i64::from(counters[counter.index()]);
    let (moves, score, seconds) = (value(CounterId::MOVES), value(CounterId::SCORE), value(CounterId::SECONDS));
    let (par, par_score, par_time) = (value(CounterId::PAR), value(CounterId::PAR_SCORE), value(CounterId::PAR_TIME));
    let ratings = [
        (par, moves <= par, 2 * moves <= 3 * par),
        (par_score, score >= par_score, 5 * score >= 3 * par_score),
        (par_time, seconds <= par_time, seconds <= 2 * par_time),
    ];
    let set = ratings.into_iter().filter(|&(par, ..)| par > 0);
    set.map(|(_, three, two)| if three { 3 } else { 1 + i32::from(two) }).min().unwrap_or(1)
}
