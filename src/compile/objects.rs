//! Objects with their sprites, and the two that every game has: the player and the background.

use super::Context;
use super::layers::LayerOrder;
use super::legend::Legend;
use super::sprite::{MOST_COLOURS, decode};
use crate::game::{Art, Color, Object, ObjectId, Objects, Prelude, Selector};
use crate::source::{Diagnostic, Span, code};
use crate::syntax::{DefinitionKind, Keyword, ObjectDefinition, Symbol};

impl Context<'_> {
    pub(super) fn objects(&mut self, layout: &LayerOrder, prelude: &Prelude) -> Vec<Object> {
        let script = self.script;
        for object in &script.objects {
            self.check_object(object, script.sprite_size());
        }
        let objects = layout.objects.iter().map(|&(index, layer)| {
            let object = &script.objects[index];
            let name = script.text(object.name.symbol).to_owned();
            Object {
                name,
                span: object.name.span,
                layer,
                art: Art::Sprite(decode(script, object, Color::opaque(prelude.settings.ink()))),
            }
        });
        objects.collect()
    }

    fn check_object(&mut self, object: &ObjectDefinition, size: usize) {
        let source = &self.script.source;
        let name = self.script.written(object.name);
        let next_line = || source.line_span(source.line_of(object.name.span.start) + 1);
        if object.colours.is_empty() {
            let error = code::NO_COLOUR.at(object.name.span, format!("`{name}` has no colour"));
            let cause_is_shown = self.report.has_error_on_line_of(next_line());
            self.report.add(error.hint("list its colours on the line right below its name").echo_if(cause_is_shown));
        } else if let Some(&extra) = object.colours.get(MOST_COLOURS) {
            let line = next_line();
            let span = if extra.end <= line.end { extra } else { line };
            let error = code::TOO_MANY_COLOURS.at(span, format!("`{name}` has more than ten colours"));
            self.report.add(error.hint("a pixel is one digit, so it can choose from only ten"));
        }
        let rows = || object.pixels.split('\n');
        if let Some(sprite) = object.sprite.filter(|_| rows().count() != size || rows().any(|row| row.len() != size)) {
            let warning =
                code::SPRITE_SIZE.at(object.name.span, format!("the sprite of `{name}` is not {size} by {size}"));
            let label = match rows().position(|row| row.len() != size) {
                Some(row) if rows().count() == size => format!("row {} is not {size} pixels wide", row + 1),
                _ => format!("it has {} rows", rows().count()),
            };
            let mut lines = source.line_of(sprite.start)..=source.line_of(sprite.end);
            let has_bad_pixel = self.report.has_shown(code::BAD_PIXEL)
                && lines.any(|line| self.report.has_error_on_line_of(source.line_span(line)));
            self.report.add(warning.label(sprite, label).echo_if(has_bad_pixel));
        }
    }

    pub(super) fn player(&mut self, prelude: &Prelude) -> Selector {
        let player = Symbol::from(Keyword::Player);
        let meaning = self.names.meaning(player);
        let lists = [meaning.aggregate.as_deref(), meaning.property.as_deref(), Some(meaning.synonym.as_slice())];
        let members = lists.into_iter().flatten().flat_map(|list| self.names.placements(list));
        let mut objects: Objects = members.chain(meaning.object).map(|object| object.id).collect();
        objects.sort_unstable();
        objects.dedup();
        let is_defined = meaning.object.is_some() || lists.iter().flatten().any(|list| !list.is_empty());
        if objects.is_empty() && !prelude.nokeyboard {
            if !is_defined {
                let error = self.missing(code::NO_PLAYER.nowhere("nothing is called `Player`"), player);
                self.report.add(error.hint("the arrow keys move it: name an object `Player`, or define it in LEGEND"));
            }
            self.report.add(code::NO_PLAYER.nowhere("`Player` stands for no object").echo_if(self.report.has_errors()));
        }
        Selector { objects, all: meaning.aggregate.is_some() }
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
                error = error.label(self.script.layers[layer.index()].span, "some are on this layer");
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
