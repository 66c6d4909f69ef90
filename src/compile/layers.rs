//! Puts objects on layers, and numbers them.

use rustc_hash::FxHashMap;

use super::legend::{Leaf, Legend};
use crate::game::{Layer, LayerId, ObjectId};
use crate::source::{Report, Span, code, limits};
use crate::syntax::{DefinitionKind, Keyword, LayerLine, Name, Script, Symbol};

pub(super) struct LayerOrder {
    pub(super) layers: Vec<Layer>,
    /// In object order: each one's place in `Script::object_names`, and its layer.
    pub(super) objects: Vec<(usize, LayerId)>,
    /// By place in `Script::object_names`.
    pub(super) ids: Vec<Option<ObjectId>>,
    pub(super) first_listed: Option<ObjectId>,
    /// By place in `Script::layers`, and one past the last: the first layer that the line makes.
    pub(super) line_starts: Vec<usize>,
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
    /// By layer, its line.
    lines: Vec<Span>,
}

pub(super) fn lay_out(script: &Script, legend: &mut Legend, report: &mut Report) -> LayerOrder {
    let mut lister = Lister {
        script,
        legend,
        report,
        latest: vec![None; script.object_names.len()],
        count: 0,
        first: None,
        lines: Vec::new(),
    };
    let mut line_starts = vec![0];
    for line in &script.layers {
        lister.list_line(line);
        line_starts.push(lister.lines.len());
    }
    lister.report_unlisted();
    let mut listed: Vec<_> =
        lister.latest.iter().enumerate().filter_map(|(object, at)| Some((object, (*at)?))).collect();
    listed.sort_by_cached_key(|(_, listing)| listing.number as u64);
    let mut ids = vec![None; script.object_names.len()];
    for (id, &(object, _)) in listed.iter().enumerate() {
        ids[object] = Some(ObjectId::new(id));
    }
    let start = |layer: usize| listed.partition_point(|(_, listing)| listing.layer < layer) as u16;
    let layers = lister.lines.iter().enumerate();
    LayerOrder {
        layers: layers.map(|(layer, &span)| Layer { objects: start(layer)..start(layer + 1), span }).collect(),
        objects: listed.iter().map(|&(object, listing)| (object, LayerId::new(listing.layer))).collect(),
        first_listed: lister.first.and_then(|object| ids[object]),
        ids,
        line_starts,
    }
}

impl Lister<'_> {
    fn list_line(&mut self, line: &LayerLine) {
        if !line.prefixes.is_empty() {
            return self.list_split_line(line);
        }
        let Some(layer) = self.add_layer(line) else { return };
        let count_before = self.count;
        let mut has_background = false;
        let mut leaves = Vec::new();
        for &word in &line.names {
            let is_background = self.script.folded.slice(word.span) == Keyword::Background.text();
            let shares = if is_background { self.count > count_before } else { has_background };
            if shares {
                let error = code::BACKGROUND_LAYER.at(word.span, "`Background` must be alone on its layer");
                let error = error.warning_if(self.script.language.is_extended() && !is_background);
                self.report.add(error.hint("give the other objects a line of their own, below it"));
            }
            has_background |= is_background;
            self.spread(word, &mut leaves);
            for leaf in leaves.drain(..) {
                self.list_leaf(leaf, layer, word);
            }
        }
    }

    fn add_layer(&mut self, line: &LayerLine) -> Option<usize> {
        if self.lines.len() >= limits::LAYERS {
            self.report.refuse(line.span, "there are too many layers", limits::LAYERS);
            return None;
        }
        self.lines.push(line.span);
        Some(self.lines.len() - 1)
    }

    fn spread(&mut self, word: Name, leaves: &mut Vec<Leaf>) {
        let script = self.script;
        let results = script.references.get(&word.symbol).map_or(std::slice::from_ref(&word.symbol), |results| results);
        for &symbol in results {
            self.legend.spread(script, Name { symbol, ..word }, DefinitionKind::Property, leaves, self.report);
        }
    }

    /// Objects share a layer if their names agree at the places where their items have the line's prefixes.
    fn list_split_line(&mut self, line: &LayerLine) {
        let script = self.script;
        let mut places: FxHashMap<Option<String>, usize> = FxHashMap::default();
        let mut layers: Vec<(Option<u32>, Vec<_>)> = Vec::new();
        let mut leaves = Vec::new();
        for &word in &line.names {
            let pieces: Vec<&str> = script.text(word.symbol).split(':').collect();
            let place = |&prefix: &Symbol| Some(1 + pieces[1..].iter().position(|&part| part == script.text(prefix))?);
            let prefixes: Vec<usize> = line.prefixes.iter().filter_map(place).collect();
            self.spread(word, &mut leaves);
            for leaf in leaves.drain(..) {
                let (Leaf::Object(object) | Leaf::Undefined(object) | Leaf::OtherKind(object, _)) = leaf;
                let parts = prefixes.iter().map(|&at| script.text(object).split(':').nth(at).unwrap_or_default());
                let key = (pieces.len() > 1).then(|| parts.collect::<Vec<_>>().join(":"));
                let place = *places.entry(key).or_insert_with_key(|key| {
                    let whole = |key: &String| key.parse::<u32>().ok().filter(|number| number.to_string() == *key);
                    layers.push((key.as_ref().and_then(whole), Vec::new()));
                    layers.len() - 1
                });
                layers[place].1.push((leaf, word));
            }
        }
        // Next keeps the keys in a JavaScript object, which lists whole numbers first.
        layers.sort_by_cached_key(|&(number, _)| number.map_or(u64::MAX, u64::from));
        for (_, listed) in layers {
            let Some(layer) = self.add_layer(line) else { return };
            listed.into_iter().for_each(|(leaf, word)| self.list_leaf(leaf, layer, word));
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
            let message = format!("`{}` is on two layers", self.script.written(self.script.object_names[object]));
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
        for (&object, _) in script.object_names.iter().zip(&self.latest).filter(|(_, listing)| listing.is_none()) {
            if report.has_stopped() {
                return;
            }
            let name = script.written(object);
            let error = code::NO_LAYER.at(object.span, format!("`{name}` is on no collision layer"));
            let is_explained = self.count == 0 || report.has_suggested(name);
            report.add(error.hint("add it to a line of COLLISIONLAYERS").aftermath().echo_if(is_explained));
        }
    }
}
