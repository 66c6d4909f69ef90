//! The registers, and the small pieces of code that rules and movement are made of.
//!
//! | Register | Holds |
//! |---|---|
//! | `rdi`, `rsi`, `rdx`, `r8` | The three parts of `Memory`, and the `Frame` |
//! | `r10`, `r11d` | `Frame::work` and `Frame::pass` |
//! | `rax`, `r9`, `ymm2`, `ymm3` | Anything, within one piece |
//!
//! Flags are read and written 32 at a time, since that is the longest constant that an instruction takes.

use std::mem::offset_of;

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::call::{Code, Entry, Frame, Request};
use crate::bits::{Chunk, Part};
use crate::bytecode::Program;
use crate::engine::board::PlaneFlags;
use crate::engine::sleep::RuleFlags;
use crate::game::Selector;

/// Writes instructions.
macro_rules! asm {
    ($out:ident $($code:tt)*) => { dynasmrt::dynasm!($out.bytes; .arch x64 $($code)*) };
}
pub(super) use asm;

/// A vector register, by its number.
pub(super) type Mask = u8;
/// The cells that `add` and `remove` take.
pub(super) const CELLS: Mask = 1;
pub(super) const WORK: i32 = offset_of!(Frame, work) as i32;
pub(super) const WORK_LIMIT: i32 = offset_of!(Frame, work_limit) as i32;
pub(super) const CHANGED: i32 = offset_of!(Frame, changed) as i32;
pub(super) const QUEUED: i32 = offset_of!(Frame, queued) as i32;
pub(super) const NEEDS_SWEEP: i32 = offset_of!(Frame, needs_sweep) as i32;
pub(super) const HOLDS: i32 = offset_of!(Frame, holds) as i32;
const PASS: i32 = offset_of!(Frame, pass) as i32;

/// A bitset in memory, whose words lie `stride` bytes apart.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    first: usize,
    stride: usize,
}

pub(super) const PRESENT: Flags = Flags { first: offset_of!(PlaneFlags, present), stride: size_of::<PlaneFlags>() };
const GAINED: Flags = Flags { first: offset_of!(PlaneFlags, gained), ..PRESENT };
pub(super) const AWAKE: Flags = Flags { first: offset_of!(RuleFlags, awake), stride: size_of::<RuleFlags>() };
pub(super) const MATCHED: Flags = Flags { first: offset_of!(RuleFlags, matched), ..AWAKE };
const TOUCHED: Flags = Flags { first: offset_of!(PlaneFlags, touched), ..PRESENT };

impl Flags {
    fn offset(self, word: u32, half: usize) -> i32 {
        (word as usize * self.stride + self.first + 4 * half) as i32
    }

    /// The offset and the mask of one member.
    pub(super) fn of(self, member: usize) -> (i32, i32) {
        (self.offset((member / 64) as u32, member % 64 / 32), 1 << (member % 32))
    }

    /// Likewise, for each 32 that have any of `parts`.
    pub(super) fn halves(self, parts: &[Part]) -> impl Iterator<Item = (i32, i32)> {
        let half = move |part: &Part, half| (self.offset(part.word, half), (part.mask >> (32 * half)) as i32);
        parts.iter().flat_map(move |part| [half(part, 0), half(part, 1)]).filter(|&(_, mask)| mask != 0)
    }
}

/// A plane's offset from `rdi`.
pub(super) fn at(plane: usize) -> i32 {
    (plane * size_of::<Chunk>()) as i32
}

pub(super) struct Assembler<'a> {
    pub(super) bytes: VecAssembler<X64Relocation>,
    pub(super) program: &'a Program,
    interpreted: &'a [u64],
    requests: Vec<(Request, Entry)>,
    leave: DynamicLabel,
    /// By plane: the routines that remove and add `CELLS`, if anything calls them.
    writers: Vec<[Option<DynamicLabel>; 2]>,
    constants: Vec<(DynamicLabel, Vec<Chunk>)>,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(program: &'a Program, interpreted: &'a [u64]) -> Self {
        let mut bytes = VecAssembler::new(0);
        let (leave, writers) = (bytes.new_dynamic_label(), vec![[None; 2]; program.layout.meanings.len()]);
        let mut out = Self { bytes, program, interpreted, requests: Vec::new(), leave, writers, constants: Vec::new() };
        asm!(out; mov r10, [r8 + WORK]; mov r11d, [r8 + PASS]; jmp rcx);
        asm!(out; =>leave; mov [r8 + WORK], r10; mov [r8 + PASS], r11d; ret);
        out
    }

    pub(super) fn finish(mut self) -> Option<(Code, Vec<(Request, Entry)>)> {
        for (plane, [remove, add]) in std::mem::take(&mut self.writers).into_iter().enumerate() {
            remove.into_iter().for_each(|label| self.writer(label, plane, false));
            add.into_iter().for_each(|label| self.writer(label, plane, true));
        }
        for (label, chunks) in std::mem::take(&mut self.constants) {
            asm!(self; .align 32; =>label);
            chunks.iter().flat_map(|chunk| chunk.0).for_each(|word| self.bytes.push_u64(word));
        }
        let bytes = self.bytes.finalize().expect("every label is placed");
        Some((Code::new(&bytes, self.program)?, self.requests))
    }

    pub(super) fn label(&mut self) -> DynamicLabel {
        self.bytes.new_dynamic_label()
    }

    pub(super) fn here(&self) -> Entry {
        Entry(self.bytes.offset().0 as u32)
    }

    pub(super) fn constant(&mut self, chunks: &[Chunk]) -> DynamicLabel {
        if let Some(&(label, _)) = self.constants.iter().find(|(_, known)| known == chunks) {
            return label;
        }
        let label = self.label();
        self.constants.push((label, chunks.to_vec()));
        label
    }

    pub(super) fn end(&mut self) {
        asm!(self; mov eax, -1; mov [r8 + WORK], r10; ret);
    }

    /// The code goes on after this, with every vector register lost.
    pub(super) fn request(&mut self, request: Request) {
        let (number, leave) = (self.requests.len() as i32, self.leave);
        asm!(self; mov eax, number; jmp =>leave);
        self.requests.push((request, self.here()));
    }

    /// Jumps unless a member of `parts` is among the flags that the register `base` points to.
    pub(super) fn skip_if_none(&mut self, base: u8, flags: Flags, parts: &[Part], skip: DynamicLabel) {
        let (mut halves, some) = (flags.halves(parts).peekable(), self.label());
        while let Some((offset, mask)) = halves.next() {
            asm!(self; test DWORD [Rq(base) + offset], mask);
            if halves.peek().is_none() {
                return asm!(self; jz =>skip; =>some);
            }
            asm!(self; jnz =>some);
        }
        asm!(self; jmp =>skip);
    }

    pub(super) fn skip_if_empty(&mut self, mask: Mask, skip: DynamicLabel) {
        asm!(self; vptest Ry(mask), Ry(mask); jz =>skip);
    }

    pub(super) fn union(&mut self, to: Mask, planes: impl IntoIterator<Item = usize>) {
        let mut planes = planes.into_iter();
        asm!(self; vmovdqa Ry(to), [rdi + at(planes.next().unwrap_or(crate::bytecode::EMPTY_PLANE))]);
        planes.for_each(|plane| asm!(self; vpor Ry(to), Ry(to), [rdi + at(plane)]));
    }

    /// The cells in which a name holds.
    pub(super) fn select(&mut self, to: Mask, selector: &Selector) {
        let mut planes = selector.objects.iter().map(|&object| self.program.layout.plane_of(object));
        if !selector.all {
            return self.union(to, planes);
        }
        self.union(to, planes.next());
        planes.for_each(|plane| asm!(self; vpand Ry(to), Ry(to), [rdi + at(plane)]));
    }

    /// Moves each bit `by` cells on. One that leaves the board may come round, so the caller masks those out.
    pub(super) fn shift(&mut self, to: Mask, from: Mask, by: isize) {
        let words = self.program.layout.cells().div_ceil(64).next_power_of_two();
        let turn = by.rem_euclid(64 * words as isize) as usize;
        match (words, by) {
            (_, 0) if to == from => {}
            (_, 0) => asm!(self; vmovdqa Ry(to), Ry(from)),
            (1, 1..) => asm!(self; vpsllq Ry(to), Ry(from), by.min(64) as i8),
            (1, _) => self.shift_words_down(to, from, (-by).min(64) as u8),
            _ => {
                let (high, low) =
                    (self.turn_words(2, from, turn / 64, words), self.turn_words(3, from, turn / 64 + 1, words));
                asm!(self; vpsllq ymm2, Ry(high), (turn % 64) as i8);
                self.shift_words_down(3, low, (64 - turn % 64) as u8);
                asm!(self; vpor Ry(to), ymm2, ymm3);
            }
        }
    }

    /// `vpsrlq`, which dynasm would write for half of the register.
    fn shift_words_down(&mut self, to: Mask, from: Mask, by: u8) {
        self.bytes.extend([0xc4, 0xe1 ^ (from >> 3 << 5), (!to & 15) << 3 | 0b101, 0x73, 0xd0 | from & 7, by]);
    }

    /// Returns the register that has the first `words` of `from`, turned `by` places.
    fn turn_words(&mut self, spare: Mask, from: Mask, by: usize, words: usize) -> Mask {
        match (by % words, words) {
            (0, _) => return from,
            (_, 2) => asm!(self; vpshufd Ry(spare), Ry(from), 0b01_00_11_10),
            (by, _) => asm!(self; vpermq Ry(spare), Ry(from), 0b11_10_01_00_u8.rotate_left(2 * by as u32) as i8),
        }
        spare
    }

    /// Takes `CELLS` out of a plane.
    pub(super) fn remove(&mut self, plane: usize) {
        let writer = self.writer_label(plane, false);
        asm!(self; vptest Ry(CELLS), [rdi + at(plane)]; .u8 0x74, SKIP_CALL; call =>writer);
    }

    /// Puts `CELLS` into a plane.
    pub(super) fn add(&mut self, plane: usize) {
        let writer = self.writer_label(plane, true);
        asm!(self; vmovdqa ymm2, [rdi + at(plane)]; vptest ymm2, Ry(CELLS); .u8 0x72, SKIP_CALL; call =>writer);
    }

    /// For a write that is sure to change the plane.
    pub(super) fn write(&mut self, plane: usize, adds: bool) {
        let writer = self.writer_label(plane, adds);
        asm!(self; call =>writer);
    }

    fn writer_label(&mut self, plane: usize, adds: bool) -> DynamicLabel {
        *self.writers[plane][usize::from(adds)].get_or_insert_with(|| self.bytes.new_dynamic_label())
    }

    /// Does what `Machine::store` and `Machine::wake` do, for one plane.
    fn writer(&mut self, label: DynamicLabel, plane: usize, adds: bool) {
        let (wakes, (present, bit)) = (&self.program.wakes, PRESENT.of(plane));
        asm!(self; .align 16; =>label);
        if adds {
            asm!(self; vpor ymm2, Ry(CELLS), [rdi + at(plane)]; or DWORD [rsi + present], bit);
        } else {
            asm!(self; vpandn ymm2, Ry(CELLS), [rdi + at(plane)]; mov eax, [rsi + present]; mov r9d, eax; and r9d, !bit);
            asm!(self; vptest ymm2, ymm2; cmovz eax, r9d; mov [rsi + present], eax);
        }
        asm!(self; vmovdqa [rdi + at(plane)], ymm2; or r11d, 1);
        if plane < self.program.layout.object_planes.end {
            let (touched, bit) = TOUCHED.of(plane);
            asm!(self; or DWORD [rsi + touched], bit);
        }
        let list = &wakes.lists[if adds { wakes.on_gain[plane] } else { wakes.on_loss[plane] }];
        if list.iter().any(|wake| wake.needing & self.interpreted[wake.word as usize] != 0) {
            // Rules may be parked on it, which the interpreter undoes.
            asm!(self; or DWORD [rsi + GAINED.of(plane).0], bit);
        }
        for (wake, half) in list.iter().flat_map(|wake| [(wake, 0), (wake, 1)]) {
            let [always, if_matched] = [wake.always, wake.if_matched].map(|rules| (rules >> (32 * half)) as i32);
            let (awake, matched) = (AWAKE.offset(wake.word, half), MATCHED.offset(wake.word, half));
            match (always, if_matched & !always) {
                (0, 0) => {}
                (_, 0) => asm!(self; or DWORD [rdx + awake], always),
                (0, _) => asm!(self; mov eax, [rdx + matched]; and eax, if_matched; or [rdx + awake], eax),
                _ => asm!(self; mov eax, [rdx + matched]; and eax, if_matched; or eax, always; or [rdx + awake], eax),
            }
        }
        asm!(self; ret);
    }
}

/// The length of a `call`. A short `jz` (0x74) or `jc` (0x72) over it needs no label.
const SKIP_CALL: u8 = 5;
