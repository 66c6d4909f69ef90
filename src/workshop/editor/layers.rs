//! Layers that are out of sight, and so out of the tools' reach.

use super::Editor;
use crate::game::{Layer, ObjectId};

impl Editor {
    /// A layer goes by its first object's name, which outlives a change to the script.
    fn layer_name(&self, layer: &Layer) -> Option<&String> {
        layer.members().next().map(|first| &self.subject.game.object(first).name)
    }

    pub(super) fn is_hidden(&self, layer: &Layer) -> bool {
        self.layer_name(layer).is_some_and(|name| self.hidden.contains(name))
    }

    pub(super) fn hidden_objects(&self) -> Vec<ObjectId> {
        self.subject.game.layers.iter().filter(|layer| self.is_hidden(layer)).flat_map(Layer::members).collect()
    }

    pub(super) fn toggle_layer(&mut self, layer: usize) {
        let name = self.subject.game.layers.get(layer).and_then(|layer| self.layer_name(layer)).cloned();
        if let Some(name) = name.filter(|name| !self.hidden.remove(name)) {
            self.hidden.insert(name);
        }
    }

    /// A brush must be seen to paint.
    pub(super) fn reveal_brush(&mut self) {
        let top = self.brushes.get(self.brush).and_then(|brush| brush.objects(&self.subject).last().copied());
        if let Some(top) = top.filter(|top| self.hidden_objects().contains(top)) {
            self.toggle_layer(self.subject.game.object(top).layer.index());
        }
    }

    /// Each layer that has objects, from the top: its place, its line of the script, and whether it is hidden.
    pub(crate) fn layers(&self) -> Vec<(usize, String, bool)> {
        const MOST_NAMED: usize = 4;
        let describe = |(place, layer): (usize, &Layer)| {
            let names: Vec<&str> = layer.members().take(MOST_NAMED).map(|object| self.subject.name(object)).collect();
            let more = if layer.objects.len() > MOST_NAMED { ", …" } else { "" };
            (!names.is_empty()).then(|| (place, names.join(", ") + more, self.is_hidden(layer)))
        };
        self.subject.game.layers.iter().enumerate().rev().filter_map(describe).collect()
    }
}
