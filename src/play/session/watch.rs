//! Notices what changes on a board, and keeps a fingerprint of it that depends only on objects' names.

use crate::bits;
use crate::engine::{Board, Engine};
use crate::game::ObjectId;
use crate::game::level_key::fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub(crate) object: ObjectId,
    pub(crate) cell: usize,
    pub(crate) arrived: bool,
}

#[derive(Clone)]
pub(crate) struct Watch {
    /// By object: the fingerprint of its name, and its plane as last seen, which is empty until it first appears.
    objects: Vec<(u64, Vec<u64>)>,
    /// A sum with a term for each object in each cell, so that the difference of two tells only of what changed.
    pub(crate) digest: u64,
}

impl Watch {
    pub(crate) fn new(engine: &Engine) -> Self {
        let names = engine.game().objects.iter().map(|object| (fingerprint([object.name.as_str()]), Vec::new()));
        let mut watch = Self { objects: names.collect(), digest: 0 };
        watch.look(engine.board());
        watch
    }

    /// What has changed since the last look, by object and then by cell.
    pub(crate) fn look(&mut self, board: &Board) -> Vec<Change> {
        for object in board.present() {
            self.objects[object.index()].1.resize(board.plane(object).len(), 0);
        }
        let mut changes = Vec::new();
        for (index, (name, seen)) in self.objects.iter_mut().enumerate().filter(|(_, (_, seen))| !seen.is_empty()) {
            let object = ObjectId::new(index);
            for (place, (seen, &word)) in seen.iter_mut().zip(board.plane(object)).enumerate() {
                for cell in bits::ones(std::mem::replace(seen, word) ^ word, 64 * place) {
                    let (x, y) = ((cell % board.width()) as u64, (cell / board.width()) as u64);
                    let (term, arrived) = (scramble(*name ^ (y << 32 | x)), board.has(object, cell));
                    self.digest = self.digest.wrapping_add(if arrived { term } else { term.wrapping_neg() });
                    changes.push(Change { object, cell, arrived });
                }
            }
        }
        changes
    }
}

/// The last step of SplitMix64. Stored files depend on it.
fn scramble(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
