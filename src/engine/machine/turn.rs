//! The turn, from the input to the win test and `again`.

use super::{Machine, Stop};
use crate::bits::{Block, Lanes};
use crate::bytecode::Shortcut;
use crate::engine::{Exit, FaultKind, Input, Pace, TurnKind, Undo};
use crate::game::{CounterId, Cue, Effect};
use crate::source::limits;

/// How many of the last turns of an endless `again` are watched, to say which rules keep it going.
const BLAMED_TURNS: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) kind: TurnKind,
    /// `Input::Tick` for a turn with no input.
    input: Input,
    /// Whether a restart is running it.
    in_reset: bool,
}

impl Turn {
    const AGAIN: Self = Self::ordinary(Input::Tick);
    const TRIAL: Self = Self { kind: TurnKind::Trial, ..Self::AGAIN };

    const fn ordinary(input: Input) -> Self {
        Self { kind: TurnKind::Ordinary, input, in_reset: false }
    }
}

impl<L: Lanes, const WIDE: bool> Machine<'_, '_, L, WIDE> {
    pub(in crate::engine) fn start(&mut self) -> Result<(), Stop> {
        self.sound(Cue::StartLevel);
        self.centre_if_smooth();
        self.open(false)?;
        self.centre();
        self.settle(0)?;
        for input in std::mem::take(&mut self.core.opening_inputs) {
            if self.core.exit.is_none() {
                self.play(input)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(in crate::engine) fn play(&mut self, input: Input) -> Result<(), Stop> {
        let registers = &self.core.registers;
        match input {
            _ if registers.won => return Ok(()),
            Input::Undo => self.undo(),
            Input::Restart => self.restart()?,
            _ if registers.in_force.lost.is_some() => return Ok(()),
            Input::Mouse(event, x, y)
                if !self.game.prelude.takes(event)
                    || usize::from(x) >= self.layout.width
                    || usize::from(y) >= self.layout.height => {}
            Input::Key(name) if self.game.keys.iter().all(|key| key.name != name) => {}
            _ => {
                if self.game.dialect.has_counters | self.game.dialect.status_at_once {
                    self.prepare_counters(input);
                }
                let turns = self.turn(Turn::ordinary(input), 0)?;
                return self.settle(turns);
            }
        }
        self.settle(0)
    }

    pub(in crate::engine) fn again(&mut self) -> Result<(), Stop> {
        if self.core.registers.again {
            self.turn(Turn::AGAIN, 0)?;
        }
        self.settle(0)
    }

    fn prepare_counters(&mut self, input: Input) {
        let interval = self.settings().realtime_interval;
        let registers = &mut self.core.registers;
        for key in &self.game.keys {
            *registers.counter(key.counter) = i32::from(input == Input::Key(key.name));
        }
        if input != Input::Tick {
            registers.status = registers.status.filter(|_| !input.is_move());
            return;
        }
        *registers.counter(CounterId::TICKING) = self.game.dialect.has_clock.into();
        if self.game.dialect.has_clock && self.core.options.pace == Pace::Settled {
            registers.ticks = registers.ticks.saturating_add(1);
            let seconds = f64::from(registers.ticks) * interval.unwrap_or(1.0);
            // Ten ticks of 0.1 are a second, whatever rounding says.
            *registers.counter(CounterId::SECONDS) = (seconds + 1e-6) as i32;
        }
    }

    /// Zeroes the counters that tell what has started a turn.
    #[inline(always)]
    pub(super) fn forget_cause(&mut self) {
        let keys = self.game.keys.iter().map(|key| key.counter);
        [CounterId::STARTING, CounterId::TICKING]
            .into_iter()
            .chain(keys)
            .for_each(|it| *self.core.registers.counter(it) = 0);
    }

    /// Runs `again` turns until none is pending, if that is the pace. `turns` of them have run already.
    #[inline(always)]
    pub(super) fn settle(&mut self, turns: u32) -> Result<(), Stop> {
        if self.core.registers.again && self.core.options.pace == Pace::Settled {
            self.run_chain(turns)?;
        }
        if self.game.dialect.has_counters {
            self.check_limits();
        }
        Ok(())
    }

    #[inline(never)]
    fn run_chain(&mut self, mut turns: u32) -> Result<(), Stop> {
        while self.core.registers.again {
            if turns >= limits::AGAIN_TURNS {
                self.core.fault = Some(self.finish_blame(FaultKind::EndlessAgain, self.core.asked_again));
                return Err(Stop);
            }
            if turns + BLAMED_TURNS >= limits::AGAIN_TURNS {
                self.start_blame();
            }
            turns = self.turn(Turn::AGAIN, turns + 1)?;
        }
        if self.core.blame.is_some() {
            self.finish_blame(FaultKind::EndlessAgain, None);
        }
        Ok(())
    }

    /// The opening turn, if the game has one.
    pub(super) fn open(&mut self, in_reset: bool) -> Result<(), Stop> {
        if self.game.prelude.run_rules_on_level_start || self.core.is_revisited {
            self.opening_turn(in_reset, self.core.registers.checkpoint.is_none())?;
        }
        Ok(())
    }

    pub(super) fn opening_turn(&mut self, in_reset: bool, is_starting: bool) -> Result<(), Stop> {
        self.forget_cause();
        *self.core.registers.counter(CounterId::STARTING) = i32::from(self.game.dialect.has_counters && is_starting);
        self.turn(Turn { kind: TurnKind::Opening, input: Input::Tick, in_reset }, 0).map(drop)
    }

    /// Plays a turn, and after it each trial turn that can stand in for the next `again` turn. Returns `turns` plus
    /// the number of those.
    #[inline(never)]
    fn turn(&mut self, mut turn: Turn, mut turns: u32) -> Result<u32, Stop> {
        outlined!(self, {
            let ordinary = turn.kind == TurnKind::Ordinary;
            loop {
                let registers = &self.core.registers;
                // Taking a trial back would clear these.
                let had_leftovers = turn.kind == TurnKind::Trial
                    && (!registers.leftovers.is_empty()
                        || self.game.dialect.status_at_once && registers.status.is_some());
                let draws = registers.draws;
                self.run_rules(turn)?;
                if turn.kind == TurnKind::Trial {
                    let exact = draws == self.core.registers.draws && !had_leftovers;
                    if !(ordinary && exact && self.trial_can_stand(turns)) {
                        self.judge_trial();
                        return Ok(turns);
                    }
                    Shortcut::ReuseTrial.taken();
                    (turn, turns) = (Turn::AGAIN, turns + 1);
                }
                let wants_again = self.conclude(turn)?;
                self.observe(|observer, board| observer.turn_ended(turn.kind, board));
                if self.game.dialect.has_counters {
                    self.forget_cause();
                }
                if !wants_again {
                    return Ok(turns);
                }
                self.core.asked_again = self.core.queue.first(Effect::Again).map(|(_, line)| line);
                turn = Turn::TRIAL;
            }
        })
    }

    /// The part that every kind of turn has: input, early rules, movement with its rigid retries, late rules.
    #[inline(always)]
    fn run_rules(&mut self, turn: Turn) -> Result<(), Stop> {
        let core = &mut *self.core;
        core.registers.again = false;
        core.registers.save(&mut core.before);
        core.banned.clear();
        core.sounds.blocked.clear();
        core.calls = 0;
        core.work_limit = (core.work + limits::WORK_PER_TURN).min(limits::WORK_PER_INPUT);
        loop {
            self.core.queue.clear();
            if !self.core.options.quiet {
                self.core
                    .sounds
                    .clear_all_but_blocked(self.game.dialect.rollback_keeps_sounds && !self.core.banned.is_empty());
            }
            if self.try_rules(turn)? {
                break;
            }
            self.roll_back();
        }
        if self.program.code.leaks {
            self.collect_leftovers();
        }
        Ok(())
    }

    /// False if it has stopped at a rigid group that is newly banned.
    #[inline(always)]
    fn try_rules(&mut self, turn: Turn) -> Result<bool, Stop> {
        #[cfg(target_arch = "x86_64")]
        if let Some(native) = self.native() {
            return self.try_rules_natively(native, turn.input);
        }
        self.core.may_win = true;
        self.give_input(turn.input);
        if self.core.banned.is_empty() {
            self.observe(|observer, board| observer.turn_started(turn.kind, board));
        }
        self.run_main_phase(false)?;
        let banned = self.resolve_movement();
        self.check_work(None)?;
        if !banned {
            self.run_main_phase(true)?;
        }
        Ok(!banned)
    }

    /// After a rigid group is banned. The generator and the settings are not put back.
    #[inline(never)]
    fn roll_back(&mut self) {
        self.core.was_taken_back = true;
        self.revert();
        self.bring_back_counters(false);
        self.lay_leftovers();
        let (code, number) = (&self.program.code, self.core.banned.last().copied());
        self.observe(|observer, _| {
            let group = code.groups.iter().find(|group| Some(group.rigid) == number && !group.rules.is_empty());
            observer.rigid_retry(group.map(|group| code.rules[group.rules.start].line));
        });
    }

    #[inline(always)]
    fn bring_back_counters(&mut self, with_generator: bool) {
        let in_force = self.core.registers.in_force;
        self.core.registers.bring_back(&self.core.before, with_generator);
        self.core.registers.in_force = in_force;
    }

    /// The rest of a turn that is no trial. Returns whether a trial is to follow.
    #[inline(always)]
    fn conclude(&mut self, turn: Turn) -> Result<bool, Stop> {
        if self.core.queue.leaves() {
            self.leave();
            return Ok(false);
        }
        if self.player_stood_still() {
            self.take_back();
            return Ok(false);
        }
        if self.core.queue.has(Effect::Cancel) {
            self.cancel(turn);
            return Ok(false);
        }
        let restarts = self.core.queue.has(Effect::Restart);
        if restarts {
            self.restart_by_command(turn.in_reset)?;
            self.core.may_win = true;
            if self.core.exit.is_some() || turn.in_reset && self.game.dialect.second_restart_ends_turn {
                self.end_turn(None);
                return Ok(false);
            }
        }
        if self.core.queue.has(Effect::Quit) {
            self.end_turn(Some(Exit::Quit));
            return Ok(false);
        }
        let effective = self.has_changed();
        if effective {
            self.core.changed = true;
            if turn.input.is_move() && !self.core.queue.has(Effect::NoMove) {
                self.push_before();
                let moves = self.core.registers.counter(CounterId::MOVES);
                *moves = moves.saturating_add(i32::from(!restarts));
            }
        }
        self.core.journal.commit(&self.core.board.chunks);
        if !self.core.options.quiet {
            self.play_sound_record();
        }
        let has_commands = !self.core.queue.entries().is_empty();
        if has_commands {
            self.announce();
        }
        let ended = self.test_endings(turn);
        if !ended && self.core.queue.has(Effect::Checkpoint) {
            self.set_checkpoint();
        }
        if turn.kind == TurnKind::Ordinary && (effective || self.core.queue.has_message()) {
            self.aim();
        }
        Ok(!ended && effective && self.core.queue.has(Effect::Again))
    }

    #[inline(always)]
    pub(super) fn has_changed(&self) -> bool {
        let core = &*self.core;
        core.journal.has_changed(self.lanes, &core.board.chunks) || core.registers.counters_differ(&core.before)
    }

    /// Under `require_player_movement`, whether every player cell still holds some of the player.
    #[inline(always)]
    fn player_stood_still(&self) -> bool {
        let players = &self.core.scratch.players;
        for (block, cells) in players {
            if !self.lanes.load(cells).without(self.union(self.layout.player.parts(), *block)).is_empty() {
                return false;
            }
        }
        !players.is_empty()
    }

    #[inline(never)]
    fn take_back(&mut self) {
        self.core.was_taken_back = true;
        self.restore_before();
        self.observe(|observer, _| observer.cancelled());
    }

    #[inline(never)]
    fn cancel(&mut self, turn: Turn) {
        self.take_back();
        self.announce();
        self.sound(Cue::Cancel);
        if turn.kind == TurnKind::Ordinary && self.core.queue.entries().len() > 1 {
            self.aim();
        }
        self.core.queue.clear();
    }

    /// Whether the trial that has just run is the very turn that `again` would play next.
    #[inline(always)]
    fn trial_can_stand(&self, turns: u32) -> bool {
        let core = &*self.core;
        core.options.pace == Pace::Settled
            && self.observer.is_none()
            && turns + BLAMED_TURNS < limits::AGAIN_TURNS
            && core.registers.leftovers.is_empty()
            && !core.queue.has(Effect::Cancel)
            && !core.queue.has(Effect::Restart)
            && !core.queue.has(Effect::Quit)
            && !core.queue.leaves()
            && self.allows(Shortcut::ReuseTrial)
            && self.has_changed()
    }

    /// Decides from the trial that has just run whether `again` is pending, and takes the trial back.
    #[inline(always)]
    fn judge_trial(&mut self) {
        let queue = &self.core.queue;
        if queue.has(Effect::Undo) {
            self.undo_by_command(Undo::Trial);
        } else if queue.leaves() || queue.has(Effect::Quit) && !queue.has(Effect::Cancel) && !queue.has(Effect::Restart)
        {
            self.restore_before();
            self.core.registers.again = true;
        } else {
            self.judge_whole_trial();
        }
        self.observe(|observer, board| observer.turn_ended(TurnKind::Trial, board));
    }

    /// For a trial that no command has cut short.
    #[inline(always)]
    fn judge_whole_trial(&mut self) {
        let (queue, changed) = (&self.core.queue, self.has_changed());
        let (cancels, restarts) = (queue.has(Effect::Cancel), queue.has(Effect::Restart));
        let ends = queue.has(Effect::Win) || queue.has(Effect::Loss);
        let verdict = if cancels { queue.entries().len() > 1 } else { restarts || changed || ends };
        if cancels {
            self.sound(Cue::Cancel);
        } else if restarts {
            self.push_before();
        }
        if cancels || changed {
            self.restore_before();
        } else {
            self.core.journal.commit(&self.core.board.chunks);
            self.bring_back_counters(self.game.prelude.undo_random);
            if !verdict && self.core.queue.has(Effect::Checkpoint) && !self.game.dialect.trial_skips_checkpoint {
                self.set_checkpoint();
            }
        }
        self.core.registers.again = verdict;
    }
}
