//! Objects, names and sounds that make no difference to a game.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::context::Lint;
use crate::compile::mouse_object_name;
use crate::game::{self, Command, MoveSound, Object, ObjectId, PREDEFINED_COUNTERS, SeedId};
use crate::source::{Diagnostic, Span, code};
use crate::syntax::{Definition, DefinitionKind, Keyword, LineKind, Name, RuleItem, Setting, Sound, Symbol, Word};
use crate::tools::index::{Index, Kind, Role};

impl Lint<'_> {
    pub(super) fn unused_objects(&mut self) {
        // The members of a family share their place, and a template is there to be copied.
        let (game, templates) = (self.game, self.templates());
        let is_used = |(index, object): &(usize, &Object)| {
            let id = ObjectId::new(*index);
            // A script must have these two, even if no level shows them.
            let is_required = game.background == Some(id) || game.player.objects[..] == [id];
            is_required || self.appears(id) || templates.contains(stem(&object.name))
        };
        let mut seen: FxHashSet<Span> =
            game.objects.iter().enumerate().filter(is_used).map(|(_, object)| object.span).collect();
        for object in game.objects.iter().filter(|object| seen.insert(object.span)) {
            let message = format!("`{}` never appears", self.script.source.slice(object.span));
            let finding = code::UNUSED_OBJECT.at(object.span, message);
            self.found.push(finding.caption("no level has it, and no rule that can fire makes it"));
        }
    }

    /// The stems of the objects that another may copy or include.
    fn templates(&self) -> FxHashSet<String> {
        let script = self.script;
        let arts = || script.objects.iter().flat_map(|object| &object.art);
        let copied = arts().filter_map(|art| Some(script.text(art.copy?.symbol).to_owned()));
        let instructions = arts().flat_map(|art| &art.instructions).map(|&span| script.source.slice(span));
        let included = instructions.filter(|json| json.contains("!include")).flat_map(|json| json.split('"'));
        copied.chain(included.map(|name| script.fold(name))).map(|name| stem(&name).to_owned()).collect()
    }

    /// The stems of the names that a rule's tags may come to, which it need not spell.
    fn stems_in_rules(&self) -> FxHashSet<&str> {
        let script = self.script;
        let rules =
            script.rules.iter().filter_map(|item| if let RuleItem::Rule(rule) = item { Some(rule) } else { None });
        let rows = rules.filter(|rule| rule.is_tagged).flat_map(|rule| rule.left.iter().chain(&rule.right));
        let names = rows.flat_map(|row| row.cells.iter().flatten()).filter_map(|term| term.name);
        let mut stems: FxHashSet<&str> = names.map(|name| stem(script.text(name))).collect();
        let tags: Vec<_> = stems.iter().filter_map(|stem| script.tags.range(script.symbols.find(stem)?)).collect();
        stems.extend(tags.into_iter().flatten().map(|&value| script.text(value)));
        stems
    }

    pub(super) fn unused_names(&mut self) {
        let (script, index) = (self.script, Index::of(self.script));
        let mut used: FxHashSet<_> = index
            .all()
            .iter()
            .filter(|found| found.role != Role::Definition)
            .filter_map(|found| match found.kind {
                Kind::Stem => Some((Kind::Object, found.name)),
                Kind::Value => None,
                kind => Some((kind, found.symbol)),
            })
            .collect();
        let is_mouse = |setting: &&Setting| setting.key.keyword.is_mouse_setting();
        let mice = script
            .settings
            .iter()
            .filter(is_mouse)
            .filter_map(|setting| script.symbols.find(mouse_object_name(setting)));
        let results = script.references.values().flat_map(|results| results.iter().copied());
        let required = [Keyword::Player, Keyword::Background].map(Symbol::from);
        used.extend(mice.chain(results).chain(required).map(|name| (Kind::Object, name)));
        let (stems, templates) = (self.stems_in_rules(), self.templates());
        let is_implied = |entry: &&Definition| {
            let name = script.text(entry.name.symbol);
            let is_family =
                entry.kind == DefinitionKind::Property && entry.operands[0].span.start == entry.name.span.end;
            let is_required = required.iter().any(|&word| name.eq_ignore_ascii_case(script.text(word)));
            is_family || is_required || stems.contains(stem(name)) || templates.contains(name)
        };
        let names = script.legend.iter().filter(|entry| !is_implied(entry)).map(|entry| (Kind::Object, entry.name));
        let tags = script.tags.all().into_iter().map(|tag| (Kind::Tag, tag.name));
        let counters = script.counters.iter().map(|counter| (Kind::Counter, counter.name));
        for (kind, name) in names.chain(tags).chain(counters).collect::<Vec<_>>() {
            // Declaring a predefined counter sets it, and the game itself reads it.
            let is_predefined = kind == Kind::Counter && PREDEFINED_COUNTERS.contains(&script.text(name.symbol));
            if !is_predefined && !used.contains(&(kind, name.symbol)) {
                let finding = code::UNUSED_NAME.at(name.span, format!("nothing uses `{}`", script.written(name)));
                self.found.push(self.offer_to_remove(finding, name.span));
            }
        }
    }

    pub(super) fn unused_sounds(&mut self) {
        let mut verdicts = BTreeMap::new();
        for sound in &self.script.sounds {
            let (span, reason) = match sound {
                Sound::Event { event, seed } => (event.span.to(seed.unwrap_or(event.span)), self.silent_event(*event)),
                Sound::Object { name, verb, seed, .. } => {
                    (name.span.to(*seed), self.silent_object(*name, verb.keyword, *seed))
                }
            };
            // A line with a reference declares a sound for each result.
            verdicts
                .entry(span)
                .and_modify(|all: &mut Option<String>| *all = all.take().filter(|_| reason.is_some()))
                .or_insert(reason);
        }
        for (span, reason) in verdicts {
            self.found
                .extend(reason.map(|reason| code::UNUSED_SOUND.at(span, "this sound never plays").caption(reason)));
        }
    }

    fn silent_event(&self, event: Word) -> Option<String> {
        let needed = match (event.keyword, self.script.sfx(event)) {
            (_, Some(number)) => Command::Sfx(number),
            (Keyword::Cancel, _) => Command::Cancel,
            (Keyword::Undo, _) if self.forbids_undo() => return Some("the game has `noundo`".into()),
            _ => return None,
        };
        (!self.in_some_level(|bounds| bounds.reach.lines(self.game).any(|line| line.commands.contains(&needed))))
            .then(|| format!("no rule that can fire has `{}`", self.script.folded.slice(event.span)))
    }

    /// A rule can undo in spite of `noundo`, or lift it.
    fn forbids_undo(&self) -> bool {
        let allows = |command: &Command| matches!(command, Command::Undo | Command::Set(game::Setting::Noundo, _));
        self.game.prelude.settings.noundo && !self.game.rules.lines.iter().flat_map(|line| &line.commands).any(allows)
    }

    fn silent_object(&self, name: Name, verb: Keyword, seed: Span) -> Option<String> {
        let (sounds, written) = (&self.game.sounds, self.script.written(name));
        let objects =
            self.names.selector(name.symbol).filter(|_| !self.script.folded.slice(seed).starts_with("afx"))?.objects;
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
            Keyword::LClick | Keyword::RClick => (could_move(&sounds.moved), "is never clicked so"),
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
            LineKind::Legend if !source.slice(line).contains(['(', ')']) && !source.slice(line).contains("//") => {
                finding.fix(Span { start: line.start, end: source.line_span(number + 1).start }, "")
            }
            _ => finding,
        }
    }
}

fn stem(name: &str) -> &str {
    name.split(':').next().filter(|stem| !stem.is_empty()).unwrap_or(name)
}
