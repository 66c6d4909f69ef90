//! Walks in a search by depth, at their true cost and with no turn played.
//!
//! From each state that is expanded a *wave* spreads through its world, one step for each step of the search, over the
//! cells where `Walks` proves that an input only walks. Just the other inputs are played, and only what they lead to
//! is kept as a state. A spot belongs to the first wave that comes to it, which has come by a shortest way.

use super::cells::word_at;
use super::frontier::Layers;
use super::guide::{KEYS, Plane, key_of};
use super::key;
use super::model::Model;
use super::store::{self, Store};
use super::walker::{Step, Successor, Unfaithful, Walker};
use crate::bits::{self, ones};
use crate::game::Direction;

/// A world's planes: the spots that have been walked, and those of `Walks::map`.
const PLANES: usize = 2 + KEYS;
/// After so many worlds, no more waves are begun unless they have saved a state for each.
const TRIAL: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Wave {
    /// The state that it has spread from.
    pub(super) origin: u32,
    /// The length of the way to its spots.
    depth: u32,
    steps: u32,
    /// Its number in `Waves::planes`.
    world: u32,
    /// The spot of the player's pose in the first cell.
    pose: u32,
    /// `Guide::bound`, but for the player.
    bound: u32,
}

#[derive(Default)]
pub(super) struct Waves {
    /// Each world with a pose, and in its notes its number.
    worlds: Store,
    planes: Vec<u64>,
    /// With its spots, a plane to each, and the places that are unused.
    waves: Vec<Wave>,
    fronts: Vec<u64>,
    unused: Vec<u32>,
    queue: Layers,
    /// The spots of the wave in hand.
    front: Plane,
    /// Scratch.
    atoms: Vec<u32>,
    key: Vec<u32>,
    bounds: Vec<(u32, usize)>,
    /// The spots that were come to without a turn.
    saved: usize,
}

impl Waves {
    pub(super) fn waiting(&self) -> usize {
        self.waves.len() - self.unused.len()
    }

    /// Whether more waves are worth beginning.
    pub(super) fn pays(&self) -> bool {
        self.worlds.len() < TRIAL || self.saved > self.worlds.len()
    }

    /// With room for the short lists to double.
    pub(super) fn bytes(&self) -> usize {
        let short = size_of_val(&self.waves[..]) + size_of_val(&self.fronts[..]);
        self.planes.capacity() * size_of::<u64>() + self.worlds.bytes() + 2 * short + self.queue.bytes()
    }

    /// The least length of a solution through a wave that waits.
    pub(super) fn least(&self) -> Option<u32> {
        self.queue.least()
    }

    /// Takes in hand a wave that may lead to a solution of that length.
    pub(super) fn pop(&mut self, model: &Model, length: u32) -> Option<Wave> {
        let (place, words) = (self.queue.pop(length, true)?, model.layout.words());
        self.unused.push(place);
        self.front[..words].copy_from_slice(&self.fronts[place as usize * words..][..words]);
        Some(self.waves[place as usize])
    }

    /// Takes in hand a wave at the spot of the loaded state. `None` if its inputs are to be played one by one.
    pub(super) fn begin(&mut self, model: &Model, walker: &mut Walker, origin: u32, depth: u32) -> Option<Wave> {
        let layout = &model.layout;
        let spot = walker.spot()?;
        let pose = spot - spot % layout.stride();
        self.atoms.clear();
        self.atoms.extend(std::iter::once(&pose).chain(walker.world_atoms()));
        self.key.clear();
        key::pack(walker.numbers(), &self.atoms, &mut self.key);
        let hash = store::hash(&self.key);
        let [world, bound] = match self.worlds.find(&self.key, hash) {
            Some(id) => self.worlds.notes(id),
            None => {
                let notes = [self.worlds.len() as u32, model.guide.bound_but_for_player(&walker.view())];
                self.worlds.add(&self.key, hash, notes, usize::MAX).ok()?;
                if self.planes.len() + PLANES * layout.words() > self.planes.capacity() {
                    self.planes.reserve_exact(self.planes.len() / 8 + PLANES * layout.words());
                }
                self.planes.extend(std::iter::repeat_n(0, layout.words()));
                walker.map_walks(layout.object_of(pose), &mut self.planes);
                notes
            }
        };
        self.front.fill(0);
        bits::set_bit(&mut self.front, (spot - pose) as usize);
        Some(Wave { origin, depth, steps: 0, world, pose, bound })
    }

    /// Tries every input at each spot of the wave in hand, whose origin is `key`. `visit` is told the moves from there.
    pub(super) fn expand(
        &mut self,
        (model, walker): (&Model, &mut Walker),
        wave: Wave,
        key: &[u32],
        mut visit: impl FnMut(u32, Successor),
    ) -> Result<(), Unfaithful> {
        let words = model.layout.words();
        let (walked, map) = self.planes[wave.world as usize * PLANES * words..][..PLANES * words].split_at_mut(words);
        for (front, walked) in self.front.iter_mut().zip(walked) {
            *front &= !*walked;
            *walked |= *front;
        }
        walker.turns += 1;
        let mut is_loaded = wave.steps == 0;
        for word in 0..words {
            let busy: [u64; KEYS] = std::array::from_fn(|key| map[(1 + key) * words + word] & self.front[word]);
            for bit in ones(busy.iter().fold(0, |any, cells| any | cells), 0) {
                if !std::mem::replace(&mut is_loaded, true) {
                    walker.load(key);
                }
                let mut some_were_idle = false;
                for (place, &input) in model.inputs.iter().enumerate() {
                    if busy[key_of(input)] >> bit & 1 == 0 || walker.forbids(place) {
                        continue;
                    }
                    match walker.step(wave.pose + (word * 64 + bit) as u32, place) {
                        Step::Won => visit(wave.steps + 1, Successor::Won),
                        Step::Lost => {}
                        Step::Idle => some_were_idle = true,
                        Step::Changed | Step::Walked(_) => visit(wave.steps + 1, walker.successor()),
                    }
                }
                if some_were_idle {
                    walker.check_rest(true)?;
                }
            }
        }
        self.spread(model, wave);
        Ok(())
    }

    /// Queues the spots that are one step on, in a wave for each bound that they have.
    fn spread(&mut self, model: &Model, wave: Wave) {
        let Some(walks) = &model.guide.walks else { return };
        let (words, grid) = (model.layout.words(), &walks.grid);
        let planes = &self.planes[wave.world as usize * PLANES * words..][..PLANES * words];
        let (mut next, mut leaving) = (Plane::default(), Plane::default());
        for (key, direction) in Direction::ALL.into_iter().enumerate() {
            for (word, leaving) in leaving[..words].iter_mut().enumerate() {
                *leaving = self.front[word] & !planes[(2 + key) * words + word] & grid.inner[key].0[word];
            }
            for (word, next) in next[..words].iter_mut().enumerate() {
                *next |= word_at(&leaving[..words], word, -grid.offset(direction));
            }
        }
        let (object, wave) =
            (model.layout.object_of(wave.pose), Wave { depth: wave.depth + 1, steps: wave.steps + 1, ..wave });
        self.bounds.clear();
        for cell in (0..words).flat_map(|word| ones(next[word] & planes[words + word] & !planes[word], word * 64)) {
            let bound = wave.bound.max(model.guide.bound_of_player(object, cell));
            let place = self.bounds.iter().find(|it| it.0 == bound).map(|it| it.1).unwrap_or_else(|| {
                let place = self.unused.pop().map_or(self.waves.len(), |place| place as usize);
                self.waves.resize(self.waves.len().max(place + 1), wave);
                self.fronts.resize(self.waves.len() * words, 0);
                self.waves[place] = wave;
                self.fronts[place * words..][..words].fill(0);
                self.queue.push(wave.depth + bound, place as u32);
                self.bounds.push((bound, place));
                place
            });
            bits::set_bit(&mut self.fronts[place * words..], cell);
            self.saved += 1;
        }
    }
}
