//! What a cell tests for, what its partner does, and what is wrong with either.

use smallvec::SmallVec;

use super::term::Term;
use crate::compile::Names;
use crate::compile::moves::plain_move;
use crate::game::{Cell, CellEffect, CellTest, Direction, LayerId, LayerMoves, Moves, ObjectId, Objects};
use crate::syntax::{Keyword, Symbol};

/// Terms are counted through the left cell and on through its partner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finding {
    pub(super) flaw: Flaw,
    pub(super) term: Mention,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mention {
    pub(super) index: usize,
    pub(super) name: Symbol,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    /// On the left, where it removes the rule, or on the right.
    CrowdedEllipsis {
        removes: bool,
    },
    EllipsisOnLeftOnly,
    EllipsisOnRightOnly,
    RandomOnLeft,
    /// The left cell wants this term and an earlier one on one layer. The rule is impossible, which is normal.
    NeedsBoth(Mention, LayerId),
    /// The left cell both wants and excludes an object. It removes the rule.
    Excluded(Mention),
    PlacesBoth(Mention, LayerId),
    RandomOfOne,
    RandomMayOverlap(Mention, LayerId),
    /// A name that an earlier error has left with no object or no layer. The term is ignored.
    Unusable,
}

/// The latest term that puts something on each layer.
#[derive(Default)]
struct Occupied(SmallVec<[(LayerId, Mention); 4]>);

impl Occupied {
    fn get(&self, layer: LayerId) -> Option<Mention> {
        self.0.iter().find(|&&(occupied, _)| occupied == layer).map(|&(_, mention)| mention)
    }

    fn put(&mut self, layer: LayerId, mention: Mention) -> Option<Mention> {
        match self.0.iter_mut().find(|(occupied, _)| *occupied == layer) {
            Some((_, earlier)) => Some(std::mem::replace(earlier, mention)),
            None => {
                self.0.push((layer, mention));
                None
            }
        }
    }
}

/// An object, or a property that is kept whole.
struct Operand<'a> {
    object: Option<ObjectId>,
    layer: LayerId,
    set: &'a [ObjectId],
}

struct Examiner<'a> {
    names: &'a Names,
    findings: &'a mut Vec<Finding>,
    left: Occupied,
    right: Occupied,
    random: Occupied,
}

/// Returns whether the cell stands.
pub(super) fn examine_ellipsis(left: &[Term], right: Option<&[Term]>, findings: &mut Vec<Finding>) -> bool {
    let index = left.iter().position(|term| term.is_ellipsis()).unwrap_or(0);
    let term = Mention { index, name: Term::ELLIPSIS.name };
    if left.len() > 1 {
        findings.push(Finding { flaw: Flaw::CrowdedEllipsis { removes: true }, term });
    } else if right.is_some_and(|right| right != [Term::ELLIPSIS]) {
        findings.push(Finding { flaw: Flaw::EllipsisOnLeftOnly, term });
    }
    left.len() == 1
}

/// Fills in `cell`, and returns whether a board cell could pass its test.
pub(super) fn examine(
    left: &[Term],
    right: Option<&[Term]>,
    names: &Names,
    cell: &mut Cell,
    findings: &mut Vec<Finding>,
) -> bool {
    let mut examiner = Examiner {
        names,
        findings,
        left: Occupied::default(),
        right: Occupied::default(),
        random: Occupied::default(),
    };
    for (index, &term) in left.iter().enumerate() {
        examiner.left_term(term, Mention { index, name: term.name }, &mut cell.test);
    }
    [&mut cell.test.present, &mut cell.test.absent].into_iter().for_each(settle);
    if let Some(&both) = cell.test.present.iter().find(|object| cell.test.absent.binary_search(object).is_ok()) {
        examiner.excluded(left, both);
        return false;
    }
    if let Some(right) = right {
        examiner.right_cell(right, left.len(), &mut cell.effect);
        examiner.clear_what_is_gone(&cell.test, &mut cell.effect);
    }
    !findings.iter().any(|finding| matches!(finding.flaw, Flaw::NeedsBoth(..)))
}

impl<'a> Examiner<'a> {
    fn find(&mut self, flaw: Flaw, term: Mention) {
        self.findings.push(Finding { flaw, term });
    }

    fn operand(&mut self, term: Mention) -> Option<Operand<'a>> {
        let meaning = self.names.meaning(term.name);
        let layer = meaning.object.map(|object| self.names.layer(object.id)).or(meaning.shared_layer.flatten());
        if layer.is_none() {
            self.find(Flaw::Unusable, term);
        }
        Some(Operand {
            object: meaning.object.map(|object| object.id),
            layer: layer?,
            set: meaning.set.as_deref().unwrap_or_default(),
        })
    }

    fn left_term(&mut self, term: Term, mention: Mention, test: &mut CellTest) {
        if term.modifier == Some(Keyword::Random) {
            return self.find(Flaw::RandomOnLeft, mention);
        }
        let Some(Operand { object, layer, set }) = self.operand(mention) else { return };
        if term.modifier == Some(Keyword::No) {
            return test.absent.extend_from_slice(set);
        }
        if let Some(earlier) = self.left.put(layer, mention) {
            self.find(Flaw::NeedsBoth(earlier, layer), mention);
        }
        match object {
            Some(_) => test.present.extend_from_slice(set),
            None if set.is_empty() => {
                let members = self.names.placements(self.names.members(&term.name));
                settle(test.any_of.push_mut(members.map(|member| member.id).collect()));
            }
            None => test.any_of.push(Objects::from_slice(set)),
        }
        match term.modifier {
            None => {}
            Some(Keyword::Stationary) => add_moves(&mut test.moves_absent, layer, Moves::ALL),
            // The reference's bit pattern for it happens to be these two.
            Some(Keyword::RandomDir) => {
                add_moves(&mut test.moves_present, layer, Moves::of(Direction::Up) | Moves::of(Direction::Left))
            }
            Some(plain) => add_moves(&mut test.moves_present, layer, plain_move(plain)),
        }
    }

    fn excluded(&mut self, left: &[Term], object: ObjectId) {
        let mention = |excludes: bool| {
            let has_it =
                |term: &Term| self.names.meaning(term.name).set.as_ref().is_some_and(|set| set.contains(&object));
            let index = left
                .iter()
                .position(|term| has_it(term) && (term.modifier == Some(Keyword::No)) == excludes)
                .unwrap_or(0);
            Mention { index, name: left[index].name }
        };
        self.find(Flaw::Excluded(mention(false)), mention(true));
    }

    fn right_cell(&mut self, right: &[Term], first_index: usize, effect: &mut CellEffect) {
        for (at, &term) in right.iter().enumerate() {
            let mention = Mention { index: first_index + at, name: term.name };
            match term.modifier {
                Some(Keyword::Ellipsis) => {
                    let flaws = [
                        (at == 0, Flaw::EllipsisOnRightOnly),
                        (right.len() > 1, Flaw::CrowdedEllipsis { removes: false }),
                    ];
                    flaws.into_iter().filter(|&(applies, _)| applies).for_each(|(_, flaw)| self.find(flaw, mention));
                    return;
                }
                Some(Keyword::Random) => self.random_term(mention, effect),
                _ => self.right_term(term, mention, effect),
            }
        }
    }

    fn random_term(&mut self, mention: Mention, effect: &mut CellEffect) {
        let names = self.names;
        let Some(set) = &names.meaning(mention.name).set else { return self.find(Flaw::Unusable, mention) };
        effect.random_objects.extend_from_slice(set);
        let members = names.members(&mention.name);
        if members.len() == 1 {
            self.find(Flaw::RandomOfOne, mention);
        }
        for &name in members {
            let Some(layer) = names.meaning(name).object.map(|object| names.layer(object.id)) else { continue };
            let member = Mention { name, ..mention };
            if let Some(placed) = self.right.get(layer).filter(|placed| placed.name != name) {
                self.find(Flaw::RandomMayOverlap(placed, layer), member);
            }
            self.random.put(layer, member);
        }
    }

    fn right_term(&mut self, term: Term, mention: Mention, effect: &mut CellEffect) {
        let Some(Operand { object, layer, set }) = self.operand(mention) else { return };
        if term.modifier == Some(Keyword::No) {
            return effect.clear.extend_from_slice(set);
        }
        if let Some(earlier) = self.right.put(layer, mention).or(self.random.get(layer)) {
            self.find(Flaw::PlacesBoth(earlier, layer), mention);
        }
        if let Some(object) = object {
            effect.clear_layers.push(layer);
            effect.set.push(object);
        }
        let Some(modifier) = term.modifier else { return };
        effect.layer_moves.push(layer);
        match modifier {
            Keyword::Stationary => add_moves(&mut effect.clear_moves, layer, Moves::ALL),
            Keyword::RandomDir => effect.random_moves.push(layer),
            plain => add_moves(&mut effect.set_moves, layer, plain_move(plain)),
        }
    }

    /// What the left cell names and the right does not is removed.
    fn clear_what_is_gone(&self, test: &CellTest, effect: &mut CellEffect) {
        for &(layer, moves) in &test.moves_present {
            add_moves(&mut effect.clear_moves, layer, moves);
        }
        for &(layer, _) in self.left.0.iter().filter(|&&(layer, _)| self.right.get(layer).is_none()) {
            effect.clear_layers.push(layer);
            effect.layer_moves.push(layer);
        }
        [&mut effect.clear, &mut effect.set, &mut effect.random_objects].into_iter().for_each(settle);
        [&mut effect.clear_layers, &mut effect.layer_moves, &mut effect.random_moves].into_iter().for_each(settle);
    }
}

/// Makes a list a set.
fn settle<T: Ord + Copy>(list: &mut SmallVec<[T; 8]>) {
    if !list.is_sorted_by(|a, b| a < b) {
        list.sort_unstable();
        list.dedup();
    }
}

fn add_moves(list: &mut LayerMoves, layer: LayerId, moves: Moves) {
    match list.binary_search_by_key(&layer, |&(layer, _)| layer) {
        Ok(at) => list[at].1 = list[at].1 | moves,
        Err(at) => list.insert(at, (layer, moves)),
    }
}
