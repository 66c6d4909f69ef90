//! Puts objects on layers, and numbers them.

use super::legend::{Leaf, Legend};
use crate::game::{Layer, LayerId, ObjectId};
use crate::source::{Report, Span, code};
use crate::syntax::{DefinitionKind, Keyword, LayerLine, Name, Script};

pub(super) struct LayerOrder {
    pub(super) layers: Vec<Layer>,
    /// In object order: each one's place in `Script::objects`, and its layer.
    pub(super) objects: Vec<(usize, LayerId)>,
    /// By place in `Script::objects`.
    pub(super) ids: Vec<Option<ObjectId>>,
    pub(super) first_listed: Option<ObjectId>,
}

/// An object's latest listing, which is the one that counts.
#[derive(Clone, Copy)]
struct Listing {
    number: usize,
    layer: usize,
    word: Span,
}

struct Lister<'a> {
    script: &'a Script,
    legend: &'a mut Legend,
    report: &'a mut Report,
    latest: Vec<Option<Listing>>,
    count: usize,
    first: Option<usize>,
}

pub(super) fn lay_out(script: &Script, legend: &mut Legend, report: &mut Report) -> LayerOrder {
    let mut lister = Lister { script, legend, report, latest: vec![None; script.objects.len()], count: 0, first: None };
    for (layer, line) in script.layers.iter().enumerate() {
        lister.list_line(layer, line);
    }
    lister.report_unlisted();
    let mut listed: Vec<_> =
        lister.latest.iter().enumerate().filter_map(|(object, at)| Some((object, (*at)?))).collect();
    listed.sort_unstable_by_key(|(_, listing)| listing.number);
    let mut ids = vec![None; script.objects.len()];
    for (id, &(object, _)) in listed.iter().enumerate() {
        ids[object] = Some(ObjectId::new(id));
    }
    let start = |layer: usize| listed.partition_point(|(_, listing)| listing.layer < layer) as u16;
    let layers = script.layers.iter().enumerate();
    LayerOrder {
        layers: layers
            .map(|(layer, line)| Layer { objects: start(layer)..start(layer + 1), span: line.span })
            .collect(),
        objects: listed.iter().map(|&(object, listing)| (object, LayerId::new(listing.layer))).collect(),
        first_listed: lister.first.and_then(|object| ids[object]),
        ids,
    }
}

impl Lister<'_> {
    fn list_line(&mut self, layer: usize, line: &LayerLine) {
        let count_before = self.count;
        let mut has_background = false;
        let mut leaves = Vec::new();
        for &word in &line.names {
            let is_background = word.symbol == Keyword::Background;
            let shares = if is_background { self.count > count_before } else { has_background };
            if shares {
                let error = code::BACKGROUND_LAYER.at(word.span, "`Background` must be alone on its layer");
                self.report.add(error.hint("give the other objects a line of their own, below it"));
            }
            has_background |= is_background;
            self.legend.spread(self.script, word, DefinitionKind::Property, &mut leaves, self.report);
            for leaf in leaves.drain(..) {
                self.list_leaf(leaf, layer, word);
            }
        }
    }

    fn list_leaf(&mut self, leaf: Leaf, layer: usize, word: Name) {
        let object = match leaf {
            Leaf::Object(symbol) => self.legend.definitions(symbol).object,
            Leaf::Undefined(symbol) => {
                let error = self.script.unknown_name(Name { symbol, span: word.span }, self.report);
                return self.report.add(error.echo_if(symbol != word.symbol));
            }
            Leaf::OtherKind(symbol, aggregate) => {
                let message =
                    format!("`{}` is made with `and`, so it cannot be on one layer", self.script.written(aggregate));
                let error = code::MISPLACED_AGGREGATE.at(word.span, message).label(aggregate.span, "defined here");
                return self.report.add(error.hint("list its objects, each on a different layer").per(symbol));
            }
        };
        let Some(object) = object else { return };
        let listing = Listing { number: self.count, layer, word: word.span };
        if let Some(earlier) = self.latest[object].replace(listing).filter(|earlier| earlier.layer != layer) {
            let message = format!("`{}` is on two layers", self.script.written(self.script.objects[object].name));
            let warning = code::TWO_LAYERS.at(word.span, message).caption("this one counts");
            self.report.add(warning.label(earlier.word, "this one does not").hint("remove one").per(word.symbol));
        }
        self.first.get_or_insert(object);
        self.count += 1;
    }

    fn report_unlisted(&mut self) {
        let (script, report) = (self.script, &mut *self.report);
        let has_section = script.headings.iter().any(|heading| heading.keyword == Keyword::CollisionLayers);
        let hint = "under COLLISIONLAYERS, each line is a layer: a list of objects that cannot share a cell";
        if script.layers.is_empty() {
            let cause_is_shown = !has_section && report.has_shown(code::SECTION_ORDER);
            report.add(
                code::NO_LAYER.nowhere("the game has no collision layers").hint(hint).fatal().echo_if(cause_is_shown),
            );
        } else if self.count == 0 {
            let cause_is_shown = report.has_errors();
            report.add(code::NO_LAYER.nowhere("no layer has an object").hint(hint).fatal().echo_if(cause_is_shown));
        }
        for (object, _) in script.objects.iter().zip(&self.latest).filter(|(_, listing)| listing.is_none()) {
            if report.has_stopped() {
                return;
            }
            let name = script.written(object.name);
            let error = code::NO_LAYER.at(object.name.span, format!("`{name}` is on no collision layer"));
            let is_explained = self.count == 0 || report.has_suggested(name);
            report.add(error.hint("add it to a line of COLLISIONLAYERS").aftermath().echo_if(is_explained));
        }
    }
}
