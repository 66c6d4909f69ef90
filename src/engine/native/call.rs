//! The way into the machine code, and all the `unsafe` that it takes.
//!
//! The code reads and writes only at fixed offsets from the four pointers that it is given. Those offsets come from
//! the program's numbers of planes and rules, which `run` checks against the memory. No value on the board is ever used
//! as an address. The caller has an `Avx2`, and the code uses nothing beyond what that proves.
#![allow(unsafe_code)]

use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use crate::bits::{Avx2, Chunk};
use crate::bytecode::Program;
use crate::engine::board::PlaneFlags;
use crate::engine::sleep::RuleFlags;

/// A place at which the code can be entered.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Entry(pub(super) u32);

/// What the code asks of the interpreter. A number is a place in `Code::rules`.
#[derive(Clone, Copy)]
pub(in crate::engine) enum Request {
    /// Run this rule, which may well match.
    Rule(usize),
    /// Queue the commands of this rule, which has matched.
    Commands(usize),
    /// Run this rule's group, or what is left of it.
    Group(usize),
    /// Run a phase of the main rules. Its spans have code of their own.
    Phase { late: bool },
    /// Resolve the movements that are left.
    Movement,
}

/// All that the code works on.
pub(in crate::engine) struct Memory<'a> {
    pub(in crate::engine) chunks: &'a mut [Chunk],
    pub(in crate::engine) planes: &'a mut [PlaneFlags],
    pub(in crate::engine) rules: &'a mut [RuleFlags],
}

/// What the code keeps while the interpreter answers a request.
#[derive(Default)]
#[repr(C)]
pub(in crate::engine) struct Frame {
    pub(in crate::engine) work: u64,
    pub(in crate::engine) work_limit: u64,
    /// Twice the passes that the present group has had, plus 1 if this one has changed the board.
    pub(in crate::engine) pass: u32,
    /// Not 0 once any group has made a change.
    pub(in crate::engine) changed: u32,
    /// One more than the line whose commands were the last thing queued, or 0.
    pub(in crate::engine) queued: u32,
    /// Whether the order of movements matters, for a sound or a rigid group.
    pub(in crate::engine) needs_sweep: bool,
    /// Whether the win conditions that are about the board hold as a turn ends.
    pub(in crate::engine) holds: bool,
}

type Start = unsafe extern "sysv64" fn(*mut Chunk, *mut PlaneFlags, *mut RuleFlags, *const u8, &mut Frame) -> u32;

pub(super) struct Code {
    _buffer: ExecutableBuffer,
    /// The address of that.
    start: usize,
    /// Of the slices of `Memory`.
    lengths: [usize; 3],
}

impl Code {
    /// `bytes` begin with a `Start`. The memory is never writable and executable at once.
    pub(super) fn new(bytes: &[u8], program: &Program) -> Option<Self> {
        Avx2::detect()?;
        let mut buffer = MutableBuffer::new(bytes.len()).ok()?;
        buffer.set_len(bytes.len());
        buffer.copy_from_slice(bytes);
        let (planes, rules) = (program.layout.meanings.len(), program.code.rules.len());
        let (buffer, lengths) = (buffer.make_exec().ok()?, [program.start.len(), planes.div_ceil(64), rules / 64 + 1]);
        Some(Self { start: buffer.as_ptr().expose_provenance(), _buffer: buffer, lengths })
    }

    /// Returns the number of a request, or more than any at the end.
    #[inline(always)]
    pub(super) fn run(&self, from: Entry, memory: Memory<'_>, frame: &mut Frame) -> usize {
        let Memory { chunks, planes, rules } = memory;
        let [a, b, c] = self.lengths;
        assert!(chunks.len() == a && planes.len() == b && rules.len() == c);
        let (base, chunks) = (std::ptr::with_exposed_provenance(self.start), chunks.as_mut_ptr());
        // SAFETY: as the module says. Each `Native` hands out only its own entries.
        unsafe {
            let start = std::mem::transmute::<*const u8, Start>(base);
            start(chunks, planes.as_mut_ptr(), rules.as_mut_ptr(), base.add(from.0 as usize), frame) as usize
        }
    }
}
