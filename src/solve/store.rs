//! Every state met, once each.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::key;

/// Words that the store's user keeps in front of each key.
const NOTES: usize = 2;
/// An id and hashbrown's control byte, at its greatest load of seven eighths.
const BYTES_PER_SEVEN_SLOTS: usize = 8 * (size_of::<u32>() + 1);

/// Keys, end to end. A state's id is the place where its record starts.
#[derive(Default)]
pub(super) struct Store {
    records: Vec<u32>,
    index: HashTable<u32>,
}

/// There is no room for another state.
pub(super) struct Full;

pub(super) fn hash(key: &[u32]) -> u64 {
    FxBuildHasher.hash_one(key)
}

impl Store {
    pub(super) fn len(&self) -> usize {
        self.index.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.records.capacity() * size_of::<u32>() + self.index.allocation_size()
    }

    #[inline]
    pub(super) fn find(&self, key: &[u32], hash: u64) -> Option<u32> {
        // Keys start with their length, so a match of this many words is a match of the whole.
        let is_same = |&id: &u32| key.iter().zip(&self.records[id as usize + NOTES..]).all(|(a, b)| a == b);
        self.index.find(hash, is_same).copied()
    }

    /// Adds a key that `find` did not find, unless the store would outgrow `room` bytes.
    #[inline]
    pub(super) fn add(&mut self, key: &[u32], hash: u64, notes: [u32; NOTES], room: usize) -> Result<u32, Full> {
        if self.records.capacity() - self.records.len() < NOTES + key.len() {
            self.grow_records(NOTES + key.len(), room)?;
        }
        if self.index.len() == self.index.capacity() {
            self.grow_index(room)?;
        }
        let id = u32::try_from(self.records.len()).map_err(|_| Full)?;
        self.records.extend_from_slice(&notes);
        self.records.extend_from_slice(key);
        self.index.insert_unique(hash, id, |&id| self::hash(key_at(&self.records, id)));
        Ok(id)
    }

    /// Grows by an eighth, so that little of the memory cap goes to waste.
    fn grow_records(&mut self, needed: usize, room: usize) -> Result<(), Full> {
        let spare = room.saturating_sub(self.bytes()) / size_of::<u32>();
        let more = (self.records.len() / 8 + needed + 1024).min(spare);
        if more < needed { Err(Full) } else { self.records.try_reserve_exact(more).map_err(|_| Full) }
    }

    /// Frees the old index first, and fills the new one from the records, in their order, which the cache likes.
    fn grow_index(&mut self, room: usize) -> Result<(), Full> {
        let capacity = (2 * self.index.capacity()).max(224);
        let bytes = self.records.capacity() * size_of::<u32>() + capacity / 7 * BYTES_PER_SEVEN_SLOTS;
        if bytes > room {
            return Err(Full);
        }
        self.index = HashTable::new();
        self.index = HashTable::with_capacity(capacity);
        let mut id = 0;
        while (id as usize) < self.records.len() {
            let key = key_at(&self.records, id);
            self.index.insert_unique(hash(key), id, |&id| hash(key_at(&self.records, id)));
            id += (NOTES + key.len()) as u32;
        }
        Ok(())
    }

    pub(super) fn key(&self, id: u32) -> &[u32] {
        key_at(&self.records, id)
    }

    pub(super) fn notes(&self, id: u32) -> [u32; NOTES] {
        [self.records[id as usize], self.records[id as usize + 1]]
    }

    pub(super) fn set_notes(&mut self, id: u32, notes: [u32; NOTES]) {
        self.records[id as usize..][..NOTES].copy_from_slice(&notes);
    }
}

fn key_at(records: &[u32], id: u32) -> &[u32] {
    key::first(&records[id as usize + NOTES..])
}
