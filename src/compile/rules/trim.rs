//! Removes the `no` terms that say nothing. This sees names as they are written.

use smallvec::SmallVec;

use crate::compile::Context;
use crate::game::{LayerId, ObjectId};
use crate::source::code;
use crate::syntax::{Keyword, Symbol, Term};

fn excluded(term: &Term) -> Option<Symbol> {
    term.name.filter(|_| term.modifier == Some(Keyword::No))
}

fn included(term: &Term) -> Option<Symbol> {
    term.name.filter(|_| term.modifier != Some(Keyword::No))
}

impl<'a> Context<'a> {
    /// What `no X` excludes, unless X is an aggregate.
    fn excluded_objects(&self, term: &Term) -> Option<&'a [ObjectId]> {
        let meaning = self.names.meaning(excluded(term)?);
        meaning.set.as_deref().filter(|_| meaning.aggregate.is_none())
    }

    /// Keeps the terms of a right cell but for each `no X` that its partner has too.
    pub(super) fn trim_right(&mut self, left: &[Term], right: &[Term], kept: &mut Vec<Term>) {
        let mut follows_removal = false;
        for term in right {
            self.check_contradiction(term, right);
            // The reference removes from the list that it is going through, and so passes over the next term.
            follows_removal = !follows_removal
                && excluded(term).is_some_and(|name| left.iter().any(|other| excluded(other) == Some(name)));
            kept.extend((!follows_removal).then_some(term));
        }
    }

    fn check_contradiction(&mut self, term: &Term, cell: &[Term]) {
        let Some(objects) = self.excluded_objects(term) else { return };
        let own_object = |other: &Term| included(other).and_then(|name| self.names.meaning(name).object);
        if let Some(placed) =
            cell.iter().find(|other| own_object(other).is_some_and(|object| objects.binary_search(&object.id).is_ok()))
        {
            let own_names: Vec<_> =
                cell.iter().filter(|other| own_object(other).is_some()).map(|other| other.name).collect();
            let error = code::CONTRADICTION
                .at(term.span, "this cell both places an object and removes it")
                .caption("this removes it");
            let error = error
                .label(placed.span, "this places it")
                .hint("remove the `no`: placing an object already clears its layer");
            self.report
                .add(error.per((term.name, own_names)).aftermath().warning_if(self.script.language.is_extended()));
        }
    }

    /// Keeps the terms of a left cell but for each `no X` whose objects are all kept out by other terms' layers.
    pub(super) fn trim_left(&mut self, left: &[Term], kept: &mut Vec<Term>) {
        if !left.iter().any(|term| excluded(term).is_some()) {
            return kept.extend(left);
        }
        let mut claims: SmallVec<[(ObjectId, LayerId, &Term); 16]> = SmallVec::new();
        for term in left {
            let Some(name) = included(term) else { continue };
            let meaning = self.names.meaning(name);
            let own = [name];
            let claimed = match (meaning.shared_layer.and(meaning.property.as_deref()), meaning.object) {
                (Some(members), _) => members,
                (None, Some(_)) => &own,
                (None, None) => meaning.aggregate.as_deref().unwrap_or_default(),
            };
            claims.extend(self.names.placements(claimed).map(|object| (object.id, self.names.layer(object.id), term)));
        }
        claims.sort_by_key(|&(object, ..)| object);
        for term in left {
            let keeps_out = |&object: &ObjectId| {
                let rival = claims.binary_search_by_key(&self.names.layer(object), |&(_, layer, _)| layer).ok()?;
                claims.binary_search_by_key(&object, |&(object, ..)| object).is_err().then_some(claims[rival].2)
            };
            match self.excluded_objects(term).filter(|objects| objects.iter().all(|object| keeps_out(object).is_some()))
            {
                None => kept.push(*term),
                Some(objects) => {
                    let message = format!("`{}` is always true here", self.script.source.slice(term.span));
                    let mut warning = code::NEEDLESS_NO.at(term.span, message).hint("remove it");
                    if let Some(rival) = objects.first().and_then(keeps_out) {
                        warning = warning
                            .label(rival.span, "this is on the same layer, so nothing else of that layer can be here");
                    }
                    self.report.add(warning);
                }
            }
        }
    }
}
