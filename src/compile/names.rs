//! What each name means once the whole legend has been read.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::LayerOrder;
use super::legend::{self, Legend};
use crate::game::{LayerId, ObjectId, Objects, Selector};
use crate::source::{Report, Span, limits};
use crate::syntax::{DefinitionKind, Name, Script, Symbol};

#[derive(Debug)]
pub(crate) struct Names {
    /// By symbol.
    meanings: Vec<Meaning>,
    /// By object.
    layers: Vec<LayerId>,
    /// By layer, the line that makes it.
    layer_lines: Vec<Span>,
}

/// A name that is defined twice can be several things at once. A rule takes the first of aggregate, synonym,
/// property and object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meaning {
    /// The name where it is first defined.
    pub(crate) definition: Option<Span>,
    /// Its members, in written order, repeats kept.
    pub(crate) aggregate: Option<Arc<[Symbol]>>,
    pub(crate) synonym: Option<Symbol>,
    pub(crate) property: Option<Arc<[Symbol]>>,
    pub(crate) object: Option<Placement>,
    /// Of a property whose members are all on one layer, or all on none.
    pub(crate) shared_layer: Option<Option<LayerId>>,
    /// The objects that it stood for on its own line, ascending. Only an error makes them differ from its members.
    pub(crate) set: Option<Arc<[ObjectId]>>,
    /// Whether a cell must hold the whole of `set`.
    needs_all: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The reference takes an object on no layer for object 0.
    pub(crate) id: ObjectId,
    pub(crate) layer: Option<LayerId>,
}

impl Names {
    pub(super) fn new(script: &Script, legend: &Legend, layout: &LayerOrder, report: &mut Report) -> Self {
        let layers = layout.objects.iter().map(|&(_, layer)| layer).collect();
        let layer_lines = layout.layers.iter().map(|layer| layer.span).collect();
        let mut names = Self { meanings: vec![Meaning::default(); script.symbols.count()], layers, layer_lines };
        for (name, &id) in script.object_names.iter().zip(&layout.ids) {
            let placement = Placement { id: id.unwrap_or(ObjectId(0)), layer: id.map(|id| names.layer(id)) };
            let meaning = &mut names.meanings[name.symbol.index()];
            (meaning.object, meaning.set) = (Some(placement), Some(Arc::from([placement.id])));
        }
        for name in script.definitions().chain(script.implied.iter().map(|reference| reference.name)) {
            names.meanings[name.symbol.index()].definition.get_or_insert(name.span);
        }
        let (kinds, lists) = (vec![None; script.symbols.count()], vec![None; legend.entries.len()]);
        let mut settler = Settler { script, legend, report, kinds, lists, work: 0 };
        for entry in &legend.entries {
            settler.settle(entry.name, &mut names.meanings[entry.name.symbol.index()]);
        }
        if !report.has_stopped() {
            names.make_sets(legend);
        }
        names
    }

    pub(crate) fn meaning(&self, symbol: Symbol) -> &Meaning {
        &self.meanings[symbol.index()]
    }

    /// Also of a symbol that is not the script's.
    pub(super) fn is_defined(&self, symbol: Symbol) -> bool {
        self.meanings.get(symbol.index()).is_some_and(|meaning| meaning.definition.is_some())
    }

    pub(crate) fn layer_line(&self, layer: LayerId) -> Span {
        self.layer_lines.get(layer.index()).copied().unwrap_or_default()
    }

    pub(crate) fn layer(&self, object: ObjectId) -> LayerId {
        self.layers.get(object.index()).copied().unwrap_or(LayerId(0))
    }

    /// What a win condition makes of a name.
    pub(crate) fn selector(&self, symbol: Symbol) -> Option<Selector> {
        let meaning = self.meaning(symbol);
        Some(Selector { objects: Objects::from_slice(meaning.set.as_ref()?), all: meaning.needs_all })
    }

    /// The object that a name is, or is a synonym of, if that is on a layer.
    pub(super) fn single_object(&self, symbol: Symbol) -> Option<ObjectId> {
        let meaning = self.meaning(symbol);
        let object = meaning.object.or_else(|| self.meaning(meaning.synonym?).object)?;
        object.layer.map(|_| object.id)
    }

    /// The names of the objects that a rule makes of a name.
    pub(crate) fn members<'a>(&'a self, symbol: &'a Symbol) -> &'a [Symbol] {
        let meaning = self.meaning(*symbol);
        let synonym = meaning.synonym.as_ref().map(std::slice::from_ref);
        meaning.aggregate.as_deref().or(synonym).or(meaning.property.as_deref()).unwrap_or(std::slice::from_ref(symbol))
    }

    pub(super) fn placements(&self, symbols: &[Symbol]) -> impl Iterator<Item = Placement> {
        symbols.iter().filter_map(|&symbol| self.meaning(symbol).object)
    }

    fn make_sets(&mut self, legend: &Legend) {
        for entry in &legend.entries {
            self.meanings[entry.name.symbol.index()].set = match entry.kind {
                DefinitionKind::Synonym => self.meaning(entry.members[0]).set.clone(),
                DefinitionKind::Property => Some(self.union(&entry.members)),
                DefinitionKind::Aggregate => continue,
            };
        }
        // Synonyms share their list, and so the work on it.
        let mut done: FxHashMap<*const Symbol, Meaning> = FxHashMap::default();
        for entry in &legend.entries {
            let mut meaning = self.meaning(entry.name.symbol).clone();
            if let Some(members) = &meaning.property {
                let shared = || Meaning { shared_layer: self.shared_layer(members), ..Meaning::default() };
                meaning.shared_layer = done.entry(members.as_ptr()).or_insert_with(shared).shared_layer;
            }
            if let Some(members) = meaning.aggregate.as_ref().filter(|_| meaning.set.is_none()) {
                let union = || Meaning { set: Some(self.union(members)), ..Meaning::default() };
                (meaning.set, meaning.needs_all) =
                    (done.entry(members.as_ptr()).or_insert_with(union).set.clone(), true);
            }
            self.meanings[entry.name.symbol.index()] = meaning;
        }
    }

    fn union(&self, members: &[Symbol]) -> Arc<[ObjectId]> {
        let sets = members.iter().map(|&member| self.meaning(member)).filter(|member| !member.needs_all);
        let mut objects: Vec<ObjectId> = sets.filter_map(|member| member.set.as_deref()).flatten().copied().collect();
        objects.sort_unstable();
        objects.dedup();
        objects.into()
    }

    fn shared_layer(&self, members: &[Symbol]) -> Option<Option<LayerId>> {
        let layer = |member: &Symbol| self.meaning(*member).object.map(|object| object.layer);
        let first = layer(members.first()?)?;
        members.iter().all(|member| layer(member) == Some(first)).then_some(first)
    }
}

/// Which definitions a name ends up with, through its synonyms. Lists are places in `Legend::entries`.
#[derive(Clone, Copy, Default)]
struct Kinds {
    aggregate: Option<usize>,
    property: Option<usize>,
    synonym: Option<Symbol>,
    is_open: bool,
}

struct Settler<'a> {
    script: &'a Script,
    legend: &'a Legend,
    report: &'a mut Report,
    /// By symbol.
    kinds: Vec<Option<Kinds>>,
    /// By entry.
    lists: Vec<Option<Arc<[Symbol]>>>,
    work: usize,
}

impl Settler<'_> {
    fn settle(&mut self, name: Name, meaning: &mut Meaning) {
        let kinds = self.kinds(name.symbol, name, 0);
        meaning.synonym = kinds.synonym;
        meaning.aggregate = kinds.aggregate.map(|entry| self.list(entry));
        meaning.property = kinds.property.map(|entry| self.list(entry));
    }

    fn kinds(&mut self, symbol: Symbol, blamed: Name, depth: usize) -> Kinds {
        let legend = self.legend;
        let definitions = legend.definitions(symbol);
        let known = self.kinds[symbol.index()];
        if known.is_some_and(|kinds| kinds.is_open && definitions.object.is_none()) || depth > limits::NAME_DEPTH {
            self.report.stop(legend::endless(self.script, blamed));
            return Kinds::default();
        }
        if let Some(kinds) = known {
            return kinds;
        }
        let last = |kind| definitions.of_kind(kind).next_back();
        let (aggregate, property) = (last(DefinitionKind::Aggregate), last(DefinitionKind::Property));
        let mut kinds = Kinds { aggregate, property, synonym: None, is_open: true };
        self.kinds[symbol.index()] = Some(kinds);
        for entry in definitions.of_kind(DefinitionKind::Synonym) {
            let target = legend.entries[entry].members[0];
            match self.kinds(target, blamed, depth + 1) {
                Kinds { aggregate: Some(list), .. } => kinds.aggregate = Some(list),
                Kinds { property: Some(list), .. } => kinds.property = Some(list),
                Kinds { synonym, .. } => kinds.synonym = synonym.or(Some(target)).filter(|&object| object != symbol),
            }
        }
        *self.kinds[symbol.index()].insert(Kinds { is_open: false, ..kinds })
    }

    fn list(&mut self, entry: usize) -> Arc<[Symbol]> {
        if let Some(list) = &self.lists[entry] {
            return list.clone();
        }
        let list: Arc<[Symbol]> = self.final_members(entry).into();
        self.lists[entry].insert(list).clone()
    }

    /// A member that a later line has made a list of the same kind gives way to its members, at the end.
    fn final_members(&mut self, index: usize) -> Vec<Symbol> {
        let legend = self.legend;
        let entry = &legend.entries[index];
        let mut queue = entry.members.to_vec();
        let mut queued: Option<FxHashSet<Symbol>> = None;
        let mut members = Vec::with_capacity(queue.len());
        for at in 0.. {
            let Some(&member) = queue.get(at).filter(|_| !self.report.has_stopped()) else { break };
            let kinds = self.kinds(member, entry.name, 0);
            let is_aggregate = entry.kind == DefinitionKind::Aggregate;
            let (same, other) =
                if is_aggregate { (kinds.aggregate, kinds.property) } else { (kinds.property, kinds.aggregate) };
            if let Some(other) = other {
                self.mixed_kinds(entry, member, other);
            }
            match (kinds.synonym, same) {
                (None, Some(same)) if same == index && legend.definitions(member).object.is_none() => {
                    self.report.stop(legend::endless(self.script, entry.name));
                }
                (None, Some(same)) => {
                    let queued = queued.get_or_insert_with(|| queue.iter().copied().collect());
                    queue.extend(legend.entries[same].members.iter().filter(|&&inner| queued.insert(inner)));
                    self.work += legend.entries[same].members.len();
                    if self.work > limits::LEGEND_MEMBERS {
                        self.report.refuse(
                            entry.name.span,
                            "the legend's names have too many members in all",
                            limits::LEGEND_MEMBERS,
                        );
                    }
                }
                (synonym, _) => members.push(synonym.unwrap_or(member)),
            }
        }
        members
    }

    fn mixed_kinds(&mut self, entry: &legend::Entry, member: Symbol, other: usize) {
        let error = legend::mixed_kinds(self.script, entry.name, entry.kind, self.legend.entries[other].name, None);
        self.report.add(error.per(member).aftermath());
    }
}
