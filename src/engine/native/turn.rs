//! The rules of a turn as one run of code: the input, the early phase, movement, the late phase and the win test.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::assembler::{Assembler, CELLS, HOLDS, NEEDS_SWEEP, PRESENT, asm};
use super::call::{Entry, Request};
use super::groups::PLANE_FLAGS;
use crate::bytecode::{Code, EMPTY_PLANE, PhaseOp};
use crate::game::{Game, Quantifier, Test};

/// The groups of a phase of the main rules, if it has no loop, call or script.
pub(super) fn straight_phase(code: &Code, late: bool) -> Option<std::ops::Range<usize>> {
    match &code.routines.first().filter(|_| !code.is_elaborate)?[usize::from(late)][..] {
        [] => Some(0..0),
        [PhaseOp::Groups(rules)] => Some(rules.clone()),
        _ => None,
    }
}

impl Assembler<'_> {
    /// Returns an entry for each key's movement, and then one for no movement.
    pub(super) fn turn(&mut self, game: &Game) -> [Entry; 6] {
        let [early, sweep, moved] = [(); 3].map(|()| self.label());
        let entries = std::array::from_fn(|movement| {
            let entry = self.here();
            if movement < 5 {
                self.input(game, movement);
                asm!(self; xor r11d, r11d; jmp =>early);
            }
            entry
        });
        asm!(self; =>early);
        self.phase(false);
        asm!(self; cmp BYTE [r8 + NEEDS_SWEEP], 0; jne =>sweep);
        self.move_layers(game);
        self.skip_if_none(PLANE_FLAGS, PRESENT, self.program.layout.moves.parts(), moved);
        asm!(self; =>sweep);
        self.request(Request::Movement);
        asm!(self; =>moved);
        self.phase(true);
        self.win_test(game);
        self.end();
        entries
    }

    fn phase(&mut self, late: bool) {
        match straight_phase(&self.program.code, late) {
            Some(rules) => self.span(rules),
            None => self.request(Request::Phase { late }),
        }
    }

    /// As `Machine::give_input`.
    fn input(&mut self, game: &Game, movement: usize) {
        let layout = &*self.program.layout;
        let moving = |plane| layout.layer(game.object(layout.object_of(plane)).layer).by_move[movement] as usize;
        let planes: Vec<_> = layout.player.iter().filter(|&plane| moving(plane) != EMPTY_PLANE).collect();
        for of_layer in planes.chunk_by(|&a, &b| moving(a) == moving(b)) {
            match game.player.all {
                true => self.select(CELLS, &game.player),
                false => self.union(CELLS, of_layer.iter().copied()),
            }
            self.add(moving(of_layer[0]));
        }
    }

    fn win_test(&mut self, game: &Game) {
        let fails = self.label();
        for condition in &game.win_conditions {
            let Test::Board(condition) = &condition.test else { continue };
            self.select(0, &condition.query.subject);
            self.select(1, condition.query.on.as_ref().unwrap_or(&condition.query.subject));
            match condition.quantifier {
                Quantifier::All => asm!(self; vptest ymm1, ymm0; jnc =>fails),
                Quantifier::Some => asm!(self; vptest ymm1, ymm0; jz =>fails),
                Quantifier::No => asm!(self; vptest ymm1, ymm0; jnz =>fails),
            }
        }
        asm!(self; mov BYTE [r8 + HOLDS], 1; =>fails);
    }
}
