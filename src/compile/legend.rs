//! Every definition of every name, with nested names spread out as they stood on its line.

use smallvec::SmallVec;

use crate::source::{Diagnostic, Report, Span, code, limits};
use crate::syntax::{Definition, DefinitionKind, Name, Script, Symbol};

pub(super) struct Legend {
    pub(super) entries: Vec<Entry>,
    /// By symbol.
    definitions: Vec<Definitions>,
    /// Names visited by `spread`, which nesting can make exponential.
    work: usize,
}

pub(super) struct Entry {
    pub(super) name: Name,
    pub(super) kind: DefinitionKind,
    /// In written order, repeats kept. A synonym has its right-hand name.
    pub(super) members: SmallVec<[Symbol; 4]>,
}

/// A name may be defined more than once, and then each use picks its own definition.
#[derive(Clone, Default)]
pub(super) struct Definitions {
    /// A place in `Script::object_names`.
    pub(super) object: Option<usize>,
    /// Places in `Legend::entries`, by `DefinitionKind`.
    entries: [SmallVec<[u32; 4]>; 3],
}

impl Definitions {
    pub(super) fn of_kind(&self, kind: DefinitionKind) -> impl DoubleEndedIterator<Item = usize> {
        self.entries[kind as usize].iter().map(|&entry| entry as usize)
    }
}

/// What `spread` comes to.
pub(super) enum Leaf {
    Object(Symbol),
    Undefined(Symbol),
    /// An aggregate among properties, or a property among aggregates.
    OtherKind(Symbol, Name),
}

impl Legend {
    pub(super) fn new(script: &Script, report: &mut Report) -> Self {
        let definitions = vec![Definitions::default(); script.symbols.count()];
        let mut legend = Self { entries: Vec::with_capacity(script.legend.len()), definitions, work: 0 };
        for (index, name) in script.object_names.iter().enumerate() {
            legend.definitions[name.symbol.index()].object = Some(index);
        }
        for definition in &script.legend {
            let members = match definition.kind {
                DefinitionKind::Synonym => definition.operands.iter().map(|operand| operand.symbol).collect(),
                _ => legend.members(script, definition, report),
            };
            legend.add(definition, members);
        }
        legend
    }

    /// Adds the references of rules and win conditions. Their results are not spread in place, but settled later.
    pub(super) fn add_implied(&mut self, script: &Script, report: &mut Report) {
        let mut leaves = Vec::new();
        for definition in &script.implied {
            let mut members = SmallVec::new();
            for &result in &definition.operands {
                self.spread(script, result, DefinitionKind::Property, &mut leaves, report);
                match std::mem::take(&mut leaves)[..] {
                    [Leaf::OtherKind(_, other)] if definition.kind == DefinitionKind::Property => {
                        report.add(mixed_kinds(script, definition.name, definition.kind, other, None));
                    }
                    _ => members.push(result.symbol),
                }
            }
            self.add(definition, members);
        }
    }

    fn add(&mut self, definition: &Definition, members: SmallVec<[Symbol; 4]>) {
        if !members.is_empty() {
            let entries = &mut self.definitions[definition.name.symbol.index()].entries;
            entries[definition.kind as usize].push(self.entries.len() as u32);
            self.entries.push(Entry { name: definition.name, kind: definition.kind, members });
        }
    }

    pub(super) fn definitions(&self, symbol: Symbol) -> &Definitions {
        &self.definitions[symbol.index()]
    }

    fn members(&mut self, script: &Script, definition: &Definition, report: &mut Report) -> SmallVec<[Symbol; 4]> {
        let mut members = SmallVec::new();
        let mut leaves = Vec::new();
        for &operand in &definition.operands {
            self.spread(script, operand, definition.kind, &mut leaves, report);
            for leaf in leaves.drain(..) {
                match leaf {
                    Leaf::Object(symbol) | Leaf::Undefined(symbol) => members.push(symbol),
                    Leaf::OtherKind(symbol, other) => {
                        let is_aggregate = definition.kind == DefinitionKind::Aggregate;
                        let error = mixed_kinds(script, definition.name, definition.kind, other, Some(operand.span));
                        report.add(error.per(("spread", (!is_aggregate).then_some(symbol))));
                        members.extend(is_aggregate.then_some(symbol));
                    }
                }
            }
        }
        members
    }

    /// Adds what a name comes to where it is used, through synonyms and through lists of one kind.
    pub(super) fn spread(
        &mut self,
        script: &Script,
        used: Name,
        kind: DefinitionKind,
        leaves: &mut Vec<Leaf>,
        report: &mut Report,
    ) {
        let mut pending: SmallVec<[(Symbol, usize); 16]> = smallvec::smallvec![(used.symbol, 0)];
        while let Some((symbol, depth)) = pending.pop().filter(|_| !report.has_stopped()) {
            self.work += 1;
            if self.work > limits::LEGEND_MEMBERS {
                report.refuse(used.span, "the legend's names have too many members in all", limits::LEGEND_MEMBERS);
            } else if depth > limits::NAME_DEPTH {
                report.stop(endless(script, used));
            }
            let definitions = self.definitions(symbol);
            if definitions.object.is_some_and(|object| script.object_names[object].span < used.span) {
                leaves.push(Leaf::Object(symbol));
                continue;
            }
            let firsts = definitions.entries.iter().filter_map(|entries| entries.first());
            match firsts.map(|&entry| &self.entries[entry as usize]).find(|entry| entry.name.span < used.span) {
                None => leaves.push(Leaf::Undefined(symbol)),
                Some(entry) if entry.kind == kind || entry.kind == DefinitionKind::Synonym => {
                    pending.extend(entry.members.iter().rev().map(|&member| (member, depth + 1)));
                }
                Some(entry) => leaves.push(Leaf::OtherKind(symbol, entry.name)),
            }
        }
    }
}

pub(super) fn endless(script: &Script, name: Name) -> Diagnostic {
    let error = code::CIRCULAR_NAME.at(name.span, format!("`{}` never comes down to objects", script.written(name)));
    error.hint(format!("its definitions go round in a circle, or more than {} deep", limits::NAME_DEPTH))
}

/// The error for a list that has a list of the other kind as a member.
pub(super) fn mixed_kinds(
    script: &Script,
    list: Name,
    kind: DefinitionKind,
    member: Name,
    used: Option<Span>,
) -> Diagnostic {
    let (outer, inner) = if kind == DefinitionKind::Aggregate { ("and", "or") } else { ("or", "and") };
    let (list_name, member_name) = (script.written(list), script.written(member));
    let message = format!(
        "`{list_name}` is made with `{outer}`, so it cannot include `{member_name}`, which is made with `{inner}`"
    );
    let error = code::MIXED_AND_OR.at(used.unwrap_or(list.span), message);
    error.label(member.span, format!("made with `{inner}` here")).hint("list single objects instead")
}
