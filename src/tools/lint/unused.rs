//! Objects, names and sounds that make no difference to a game.

use rustc_hash::FxHashSet;

use super::context::Lint;
use crate::game::{Command, MoveSound, ObjectId, PREDEFINED_COUNTERS, SeedId};
use crate::source::{Diagnostic, Span, code};
use crate::syntax::{Keyword, LineKind, Name, Sound};
use crate::tools::index::{Index, Kind, Role};

impl Lint<'_> {
    pub(super) fn unused_objects(&mut self) {
        for (index, object) in self.game.objects.iter().enumerate() {
            let id = ObjectId::new(index);
            // A script must have these two, even if no level shows them.
            let is_required = self.game.background == Some(id) || self.game.player.objects[..] == [id];
            if !is_required && !self.appears(id) {
                let message = format!("`{}` never appears", self.script.source.slice(object.span));
                let finding = code::UNUSED_OBJECT.at(object.span, message);
                self.found.push(finding.caption("no level has it, and no rule that can fire makes it"));
            }
        }
    }

    pub(super) fn unused_names(&mut self) {
        let (script, index) = (self.script, Index::of(self.script));
        let mut used: FxHashSet<_> = index
            .all()
            .iter()
            .filter(|found| found.role != Role::Definition)
            .map(|found| (found.kind, found.symbol))
            .collect();
        used.extend([Keyword::Player, Keyword::Background].map(|name| (Kind::Object, name.into())));
        let counters = script.counters.iter().map(|counter| (Kind::Counter, counter.name));
        for (kind, name) in script.legend.iter().map(|entry| (Kind::Object, entry.name)).chain(counters) {
            // Declaring a predefined counter sets it, and the game itself reads it.
            let is_predefined = kind == Kind::Counter && PREDEFINED_COUNTERS.contains(&script.text(name.symbol));
            if !is_predefined && !used.contains(&(kind, name.symbol)) {
                let finding = code::UNUSED_NAME.at(name.span, format!("nothing uses `{}`", script.written(name)));
                self.found.push(self.offer_to_remove(finding, name.span));
            }
        }
    }

    pub(super) fn unused_sounds(&mut self) {
        for sound in &self.script.sounds {
            let (span, reason) = match sound {
                Sound::Event { event, seed } => {
                    (event.span.to(seed.unwrap_or(event.span)), self.silent_event(event.keyword))
                }
                Sound::Object { name, verb, seed, .. } => {
                    (name.span.to(*seed), self.silent_object(*name, verb.keyword, *seed))
                }
            };
            if let Some(reason) = reason {
                self.found.push(code::UNUSED_SOUND.at(span, "this sound never plays").caption(reason));
            }
        }
    }

    fn silent_event(&self, event: Keyword) -> Option<String> {
        let needed = match (event, event.sfx()) {
            (_, Some(number)) => Command::Sfx(number.into()),
            (Keyword::Cancel, _) => Command::Cancel,
            (Keyword::Undo, _) if self.game.prelude.settings.noundo => return Some("the game has `noundo`".into()),
            _ => return None,
        };
        (!self.in_some_level(|bounds| bounds.reach.lines(self.game).any(|line| line.commands.contains(&needed))))
            .then(|| format!("no rule that can fire has `{}`", event.text()))
    }

    fn silent_object(&self, name: Name, verb: Keyword, seed: Span) -> Option<String> {
        let (sounds, written) = (&self.game.sounds, self.script.written(name));
        let objects = self.names.selector(name.symbol)?.objects;
        let is_this = |id: SeedId| sounds.seed(id) == self.script.source.slice(seed);
        let could_move = |declared: &[MoveSound]| {
            declared.iter().filter(|sound| is_this(sound.seed)).any(|sound| {
                self.in_some_level(|bounds| {
                    bounds.reach.has(sound.object) && bounds.moves_of(sound.object).meets(sound.moves)
                })
            })
        };
        // Rows that overlap can take an object away and put it back, or the reverse, which plays both sounds.
        let could_flicker = |&object| {
            self.in_some_level(|bounds| bounds.is_made(object) || bounds.reach.has(object) && bounds.is_removed(object))
        };
        let (could_play, reason) = match verb {
            Keyword::Create => (objects.iter().any(could_flicker), "is never made"),
            Keyword::Destroy => (objects.iter().any(could_flicker), "is never removed"),
            Keyword::CantMove => (could_move(&sounds.blocked), "never tries to move so"),
            Keyword::Action => (could_move(&sounds.moved), "is never given the action"),
            _ => (could_move(&sounds.moved), "never moves so"),
        };
        (!could_play).then(|| format!("`{written}` {reason}"))
    }

    /// Adds a fix that removes a definition, where that takes nothing else with it.
    fn offer_to_remove(&self, finding: Diagnostic, name: Span) -> Diagnostic {
        let source = &self.script.source;
        let number = source.line_of(name.start);
        let line = source.line_span(number);
        match self.script.lines[number as usize - 1] {
            LineKind::Legend if !source.slice(line).contains(['(', ')']) => {
                finding.fix(Span { start: line.start, end: source.line_span(number + 1).start }, "")
            }
            _ => finding,
        }
    }
}
