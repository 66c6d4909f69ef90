//! Objects with their sprites, and the two that every game has: the player and the background.

use super::Context;
use super::art::all_art;
use super::layers::LayerOrder;
use super::legend::Legend;
use crate::game::{Color, Object, ObjectId, Objects, Prelude, Selector};
use crate::source::{Diagnostic, Span, code};
use crate::syntax::{DefinitionKind, Keyword, Language, Name, Symbol};

impl Context<'_> {
    pub(super) fn objects(&mut self, layout: &LayerOrder, prelude: &Prelude) -> Vec<Object> {
        let script = self.script;
        let mut art: Vec<_> =
            all_art(script, Color::opaque(prelude.settings.ink()), self.report).into_iter().map(Some).collect();
        let objects = layout.objects.iter().filter_map(|&(index, layer)| {
            let Name { symbol, span } = script.object_names[index];
            Some(Object { name: script.text(symbol).to_owned(), span, layer, art: art[index].take()? })
        });
        objects.collect()
    }

    pub(super) fn player(&mut self) -> Selector {
        let player = Symbol::from(Keyword::Player);
        let meaning = self.names.meaning(player);
        let lists = [meaning.aggregate.as_deref(), meaning.property.as_deref(), Some(meaning.synonym.as_slice())];
        let members = lists.into_iter().flatten().flat_map(|list| self.names.placements(list));
        let mut objects: Objects = members.chain(meaning.object).map(|object| object.id).collect();
        objects.sort_unstable();
        objects.dedup();
        let is_defined = meaning.object.is_some() || lists.iter().flatten().any(|list| !list.is_empty());
        if objects.is_empty() && self.script.setting(Keyword::Nokeyboard).is_none() {
            if !is_defined {
                let error = self.missing(code::NO_PLAYER.nowhere("nothing is called `Player`"), player);
                self.report.add(error.hint("the arrow keys move it: name an object `Player`, or define it in LEGEND"));
            }
            self.report.add(code::NO_PLAYER.nowhere("`Player` stands for no object").echo_if(self.report.has_errors()));
        }
        // In a fork, any one object of an aggregate is a player.
        Selector { objects, all: meaning.aggregate.is_some() && self.script.language != Language::Fork }
    }

    /// The default background.
    pub(super) fn background(&mut self, legend: &Legend, layout: &LayerOrder) -> Option<ObjectId> {
        let background = Symbol::from(Keyword::Background);
        let meaning = self.names.meaning(background);
        let definition = |kind| {
            let entries = |kind| legend.definitions(background).of_kind(kind).next_back();
            entries(kind)
                .or(entries(DefinitionKind::Synonym))
                .map_or(Span::default(), |entry| legend.entries[entry].name.span)
        };
        let object = |symbol: Symbol| self.names.meaning(symbol).object;
        let chosen = if meaning.object.is_some() {
            meaning.object
        } else if let Some(synonym) = meaning.synonym {
            if object(synonym).is_none() {
                let error =
                    code::NO_BACKGROUND.at(definition(DefinitionKind::Synonym), "`Background` stands for no object");
                self.report.add(error.fatal().aftermath());
            }
            object(synonym)
        } else if let Some(members) = &meaning.property {
            self.check_backgrounds(members, definition(DefinitionKind::Property));
            members.first().and_then(|&first| object(first))
        } else {
            self.unusable_background(meaning.aggregate.as_ref().map(|_| definition(DefinitionKind::Aggregate)));
            return layout.first_listed;
        };
        let id = chosen.filter(|object| object.layer.is_some()).map(|object| object.id);
        if id.is_none() {
            self.report
                .add(code::BACKGROUND_LAYER.nowhere("the background is on no layer").echo_if(self.report.has_errors()));
        }
        id
    }

    fn check_backgrounds(&mut self, members: &[Symbol], definition: Span) {
        let mut layers = self.names.placements(members).map(|object| object.layer);
        let first = layers.next().flatten();
        if let Some(other) = layers.find(|&layer| layer != first) {
            let mut error =
                code::BACKGROUND_LAYER.at(definition, "the objects of `Background` must all be on one layer");
            for layer in [first, other].into_iter().flatten() {
                error = error.label(self.names.layer_line(layer), "some are on this layer");
            }
            self.report.add(error.hint("list just `Background` on the first layer, and its objects on no other"));
        }
    }

    fn unusable_background(&mut self, aggregate: Option<Span>) {
        if let Some(definition) = aggregate {
            let error = code::MISPLACED_AGGREGATE.at(definition, "`Background` cannot be made with `and`");
            return self.report.add(error.hint("make it one object, or a choice of objects with `or`"));
        }
        let error =
            self.missing(code::NO_BACKGROUND.nowhere("nothing is called `Background`"), Keyword::Background.into());
        self.report.add(error.hint("it fills every cell: name an object `Background`, or define it in LEGEND"));
        self.report.add(code::NO_BACKGROUND.nowhere("levels have no background").echo());
    }

    /// A use of the missing name, or a fault in its definition, has been reported where it is.
    fn missing(&self, error: Diagnostic, name: Symbol) -> Diagnostic {
        let is_used = self.script.mentions.iter().any(|mention| mention.symbol == name);
        error.echo_if(self.report.has_errors() && (is_used || self.script.lost_names.contains(&name)))
    }
}
