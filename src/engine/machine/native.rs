//! Runs machine code, and does what it asks for.

use std::ops::Range;

use super::phase::Active;
use super::rule::Ran;
use super::{Core, Machine, Stop};
use crate::bits::Lanes;
use crate::bytecode::Shortcut;
use crate::engine::Input;
use crate::engine::native::{Entry, Frame, Memory, Native, Request};

impl<'a, L: Lanes, const WIDE: bool> Machine<'a, '_, L, WIDE> {
    /// The code, if this level has some and nothing needs to hear of each step.
    #[inline(always)]
    pub(super) fn native(&self) -> Option<&'a Native> {
        if L::HAS_NATIVE_CODE && !WIDE && !self.core.detailed { self.native } else { None }
    }

    /// As `try_rules`.
    #[inline(always)]
    pub(super) fn try_rules_natively(&mut self, native: &Native, input: Input) -> Result<bool, Stop> {
        Shortcut::NativeCode.taken();
        let movement = input.movement_index();
        self.core.scratch.players.clear();
        if movement.is_some() {
            self.note_players()
        } else {
            self.give_input(input)
        }
        self.wake(false);
        let mut frame = Frame { work_limit: self.core.work_limit, needs_sweep: self.hears_moves(), ..Frame::default() };
        let is_whole = self.run_code(native, native.turn(movement), &mut frame)?;
        self.check_work(None)?;
        self.core.may_win = frame.holds;
        Ok(is_whole)
    }

    /// Runs as many of `rules` as have code, and takes them off the front. Returns whether any group made a change.
    #[inline(always)]
    pub(super) fn run_groups_natively(&mut self, rules: &mut Range<usize>) -> Result<bool, Stop> {
        let Some(native) = self.native() else { return Ok(false) };
        let mut frame = Frame { work_limit: self.core.work_limit, ..Frame::default() };
        while let Some(span) = native.span(rules) {
            self.run_code(native, span.entry, &mut frame)?;
            rules.start = span.end;
        }
        Ok(frame.changed != 0)
    }

    /// False if a rigid group has been banned, which ends the run.
    #[inline(always)]
    fn run_code(&mut self, native: &Native, mut from: Entry, frame: &mut Frame) -> Result<bool, Stop> {
        let result = loop {
            let Core { board, sleep, work, .. } = &mut *self.core;
            frame.work = *work;
            let memory = Memory { chunks: &mut board.chunks, planes: &mut board.flags, rules: sleep.flags() };
            let asked = native.run(from, memory, frame);
            *work = frame.work;
            let Some((request, resume)) = asked else { break Ok(true) };
            if let Request::Commands(index) = request {
                let line = self.program.code.rules[index].line;
                self.queue_commands(line);
                frame.queued = line.index() as u32 + 1;
            } else if let stopped @ (Ok(false) | Err(Stop)) = self.answer(request, frame) {
                break stopped;
            }
            from = resume;
        };
        for (word, flags) in self.core.board.flags.iter_mut().enumerate() {
            if flags.touched != 0 {
                self.core.journal.touched.insert_word(word, std::mem::take(&mut flags.touched));
            }
        }
        result
    }

    #[inline(never)]
    fn answer(&mut self, request: Request, frame: &mut Frame) -> Result<bool, Stop> {
        outlined!(self, {
            let code = &self.program.code;
            let group = |index: usize| &code.groups[code.rules[index].group as usize];
            self.wake(false);
            match request {
                Request::Rule(index) if !self.is_banned(group(index)) => {
                    frame.pass |= u32::from(self.run_rule(index, &code.rules[index])? == Ran::Changed);
                    self.check_work(code.rules[index].line)?;
                }
                Request::Group(index) if !self.is_banned(group(index)) => {
                    let active = &mut [Active::all_of(group(index))];
                    frame.changed |= u32::from(self.run_group(group(index), active, frame.pass / 2)?);
                }
                Request::Rule(_) | Request::Group(_) | Request::Commands(_) => {}
                Request::Phase { late } => _ = self.run_main_phase(late)?,
                Request::Movement => {
                    let banned = self.resolve_movement();
                    self.check_work(None)?;
                    if banned {
                        return Ok(false);
                    }
                    self.wake(false);
                }
            }
            (frame.queued, frame.needs_sweep) = (0, frame.needs_sweep | !self.core.marks.marked.is_empty());
            Ok(true)
        })
    }
}
