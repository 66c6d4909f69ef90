//! A state as text, so that play can go on from it in another run of the program at a cost that follows its size.

use super::Engine;
use super::state::{Change, InForce, Loss, Snapshot, State};
use crate::bytecode::EMPTY_PLANE;
use crate::game::{Moves, TextId, digest};

/// The state, whether a general engine played it, and the generator after each number of draws that the state holds.
type Contents = (State, bool, Vec<(usize, Vec<u8>)>);

impl Engine {
    /// `state` is one of this engine's. The text fits an engine with the same `Game::fingerprint` and seed.
    pub(crate) fn state_to_text(&self, state: &State) -> String {
        let generators: Vec<_> = draws(state).map(|draws| (draws, self.core.dice.generator_at(draws))).collect();
        let json = serde_json::to_string(&(state, self.core.options.general, generators)).expect("it is plain data");
        format!("{:016x}{json}", self.checksum(&json, state))
    }

    /// A state for this engine's `load` or `restore`. `None` if the text is damaged or is for anything else.
    pub(crate) fn state_from_text(&mut self, text: &str) -> Option<State> {
        let (checksum, json) = text.split_at_checked(16)?;
        let (state, general, generators): Contents = serde_json::from_str(json).ok()?;
        let is_sound = self.fits(&state)
            && (self.core.options.general || !general)
            && draws(&state).eq(generators.iter().map(|(draws, _)| *draws))
            && checksum == format!("{:016x}", self.checksum(json, &state));
        (is_sound && generators.iter().all(|(draws, bytes)| self.core.dice.resume_at(*draws, bytes))).then_some(state)
    }

    /// Texts are no part of a fingerprint, so those that the state names by number are added.
    fn checksum(&self, json: &str, state: &State) -> u64 {
        let texts: Vec<_> = texts(state).map(|text| self.game.rules.texts.get(text.index())).collect();
        digest((self.game.fingerprint(&self.level), &*self.seed, json, texts))
    }

    /// Whether every index is in range.
    fn fits(&self, state: &State) -> bool {
        let (game, layout, registers) = (&*self.game, &*self.program.layout, &state.registers);
        let is_on_board = |&Change { object, word, bits }: &Change| {
            object.index() < game.objects.len()
                && layout.plane_of(object) != EMPTY_PLANE
                && 64 * u64::from(word) + 63 - u64::from((bits | 1).leading_zeros()) < layout.cells() as u64
        };
        let is_movement = |&leftover: &u32| {
            let bit = leftover as usize / layout.cells();
            layout
                .layers
                .get(bit / Moves::COUNT)
                .is_some_and(|layer| layer.by_move[bit % Moves::COUNT] as usize != EMPTY_PLANE)
        };
        let is_in_range = |&InForce { origin: (x, y), settings, music, .. }: &InForce| {
            music.is_none_or(|piece| piece.index() < game.music.pieces.len())
                && usize::from(x) < layout.width
                && usize::from(y) < layout.height
                && settings.iter().all(|value| value.index().is_none_or(|index| index < game.rules.settings.len()))
        };

        state.board.iter().all(is_on_board)
            && registers.counters.len() == game.counters.len()
            && registers.leftovers.iter().all(|leftover| self.program.code.leaks && is_movement(leftover))
            && is_in_range(&registers.in_force)
            && texts(state).all(|text| text.index() < game.rules.texts.len())
            && registers.checkpoint.as_deref().is_none_or(|Snapshot { changes, restorable }| {
                changes.iter().all(is_on_board)
                    && restorable.counters.len() == game.restored_counters()
                    && is_in_range(&restorable.in_force)
            })
    }
}

fn draws(State { registers, .. }: &State) -> impl Iterator<Item = usize> {
    let at_checkpoint = registers.checkpoint.iter().map(|checkpoint| checkpoint.restorable.draws);
    at_checkpoint.chain([registers.draws]).filter(|&draws| draws > 0)
}

fn texts(State { registers, .. }: &State) -> impl Iterator<Item = TextId> {
    let at_checkpoint = registers.checkpoint.iter().map(|checkpoint| checkpoint.restorable.in_force);
    let losses = at_checkpoint.chain([registers.in_force]).filter_map(|in_force| match in_force.lost? {
        Loss::Rule(text) => Some(text),
        Loss::Limit => None,
    });
    losses.chain(registers.status)
}
