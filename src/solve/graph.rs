//! States with the moves between them, for questions that need more than one path.

use std::ops::Range;
use std::sync::Arc;

use super::atoms::Planes;
use super::key;
use super::model::Model;
use super::store::{self, Full, Store};
use super::walker::{Successor, Unfaithful, Walker};
use crate::engine::Input;

/// In place of a node: the level is won.
pub(super) const WON: u32 = u32::MAX;
pub(super) const UNREACHED: u32 = u32::MAX;

pub(super) enum Failure {
    Full,
    Unfaithful,
}

impl From<Full> for Failure {
    fn from(Full: Full) -> Self {
        Self::Full
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: u32,
    /// Its place in `Model::inputs`.
    input: u32,
}

struct Node {
    id: u32,
    /// Places in `Graph::edges`, once it has been expanded.
    edges: Option<Range<u32>>,
}

/// Nodes are numbered from 0, which is where the search begins.
pub(super) struct Graph {
    pub(super) model: Arc<Model>,
    pub(super) walker: Walker,
    memory: usize,
    store: Store,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The node that is partly expanded, its first edge and its next input.
    unfinished: Option<(u32, u32, usize)>,
    planes: Planes,
    /// Scratch for keys, and for unpacking one.
    key: Vec<u32>,
    numbers: Vec<u32>,
    atoms: Vec<u32>,
}

impl Graph {
    pub(super) fn new(model: Arc<Model>, memory: usize) -> Result<Self, Failure> {
        let mut graph = Self {
            walker: Walker::new(&model),
            memory,
            store: Store::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            unfinished: None,
            planes: Planes::new(&model.layout),
            key: Vec::new(),
            numbers: vec![0; model.keyed.len()],
            atoms: Vec::new(),
            model,
        };
        let room = graph.room();
        node_of(&mut graph.store, &mut graph.nodes, &Walker::origin(&graph.model), room)?;
        Ok(graph)
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory left for the store. The lists may double, and a walk over the graph needs as much again.
    fn room(&self) -> usize {
        let lists = self.nodes.len() * size_of::<Node>() + self.edges.len() * size_of::<Edge>();
        self.memory.saturating_sub(3 * lists + self.model.keyed.bytes())
    }

    pub(super) fn is_expanded(&self, node: u32) -> bool {
        self.nodes[node as usize].edges.is_some()
    }

    pub(super) fn edges(&self, node: u32) -> &[Edge] {
        self.nodes[node as usize].edges.as_ref().map_or(&[], |run| &self.edges[run.start as usize..run.end as usize])
    }

    pub(super) fn input(&self, edge: Edge) -> Input {
        self.model.inputs[edge.input as usize]
    }

    /// The node that one input leads to, or `None` if it ends the level.
    pub(super) fn follow(&mut self, node: u32, input: Input) -> Result<Option<u32>, Failure> {
        let room = self.room();
        let key = self.walker.follow(self.store.key(self.nodes[node as usize].id), input);
        Ok(key.map(|key| node_of(&mut self.store, &mut self.nodes, &key, room)).transpose()?)
    }

    /// Finds some of the node's edges, and returns whether it has all. With `prune`, one that is proved lost gets none.
    pub(super) fn expand(&mut self, node: u32, prune: bool) -> Result<bool, Failure> {
        self.key.clear();
        self.key.extend_from_slice(self.store.key(self.nodes[node as usize].id));
        let unfinished = self.unfinished.take().filter(|&(begun, ..)| begun == node);
        let ((_, start, first), room) = (unfinished.unwrap_or((node, self.edges.len() as u32, 0)), self.room());
        let mut is_full = room < self.store.bytes();
        if !(prune && self.is_dead()) {
            let played = self.walker.expand(&self.key, first, |input, step| {
                let to = match step {
                    Successor::Won => Ok(WON),
                    Successor::To { key, .. } => node_of(&mut self.store, &mut self.nodes, key, room),
                };
                is_full |= to.map(|to| self.edges.push(Edge { to, input: input as u32 })).is_err();
            });
            self.unfinished = played.map_err(|Unfaithful| Failure::Unfaithful)?.map(|next| (node, start, next));
        }
        if is_full {
            return Err(Failure::Full);
        }
        self.nodes[node as usize].edges = self.unfinished.is_none().then_some(start..self.edges.len() as u32);
        Ok(self.unfinished.is_none())
    }

    fn is_dead(&mut self) -> bool {
        let Model { guide, layout, .. } = &*self.model;
        key::unpack(&self.key, &mut self.numbers, &mut self.atoms);
        self.planes.with(layout, &self.atoms, |view| guide.is_dead(view))
    }

    /// The shortest solution along known edges, and whether every node that could give a shorter one is expanded.
    pub(super) fn shortest(&self) -> Option<(Vec<Input>, bool)> {
        let mut came_by: Vec<Option<(u32, Edge)>> = vec![None; self.len()];
        let (mut layer, mut next) = (vec![0], Vec::new());
        let mut is_proved = true;
        while !layer.is_empty() {
            for &node in &layer {
                for &edge in self.edges(node) {
                    if edge.to == WON {
                        let steps = std::iter::successors(Some((node, edge)), |&(from, _)| came_by[from as usize]);
                        let mut moves: Vec<Input> = steps.map(|(_, edge)| self.input(edge)).collect();
                        moves.reverse();
                        return Some((moves, is_proved));
                    }
                    if edge.to != 0 && came_by[edge.to as usize].is_none() {
                        came_by[edge.to as usize] = Some((node, edge));
                        next.push(edge.to);
                    }
                }
            }
            is_proved &= layer.iter().all(|&node| self.is_expanded(node));
            layer = std::mem::take(&mut next);
        }
        None
    }
}

fn node_of(store: &mut Store, nodes: &mut Vec<Node>, key: &[u32], room: usize) -> Result<u32, Full> {
    let hash = store::hash(key);
    if let Some(id) = store.find(key, hash) {
        return Ok(store.notes(id)[0]);
    }
    let node = nodes.len() as u32;
    nodes.push(Node { id: store.add(key, hash, [node, 0], room)?, edges: None });
    Ok(node)
}
