//! Every position that the player has been in. The way from the root to the present one is the undo stack.

use std::rc::Rc;

use crate::engine::{Engine, Input, State};

pub(super) struct Node {
    pub(super) parent: Option<usize>,
    pub(super) depth: usize,
    /// A place in `Tree::branches`.
    pub(super) branch: usize,
    /// The input that led here and the board that it gave, by which a move made again finds its old node.
    arrival: (Option<Input>, u64),
    /// What undo restores. In a realtime game each child may have left its parent at another moment.
    before: Option<Rc<State>>,
    /// The position as it was last left.
    state: Option<Rc<State>>,
    children: Vec<usize>,
    /// The child that redo leads to.
    next: Option<usize>,
}

/// A run of nodes, each the first child of the one before.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) first: usize,
    pub(super) last: usize,
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) branches: Vec<Branch>,
    pub(super) current: usize,
}

impl Tree {
    pub(super) fn new() -> Self {
        let root = Node {
            parent: None,
            depth: 0,
            branch: 0,
            arrival: (None, 0),
            before: None,
            state: None,
            children: Vec::new(),
            next: None,
        };
        Self { nodes: vec![root], branches: vec![Branch { first: 0, last: 0 }], current: 0 }
    }

    pub(super) fn depth(&self) -> usize {
        self.nodes[self.current].depth
    }

    pub(super) fn state(&self, node: usize) -> Option<&State> {
        self.nodes.get(node)?.state.as_deref()
    }

    /// Keeps the present position for a return. The root keeps its first, so that the start is always there.
    pub(super) fn keep(&mut self, state: Rc<State>) {
        if self.current != 0 || self.nodes[0].state.is_none() {
            self.nodes[self.current].state = Some(state);
        }
    }

    /// A push on the undo stack.
    pub(super) fn push(&mut self, before: State, input: Option<Input>, digest: u64) {
        let (parent, before, arrival) = (self.current, Rc::new(before), (input, digest));
        self.keep(before.clone());
        let known = self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].arrival == arrival);
        self.current = known.unwrap_or_else(|| self.grow(parent, arrival));
        self.nodes[self.current].before = Some(before);
        self.nodes[parent].next = Some(self.current);
    }

    fn grow(&mut self, parent: usize, arrival: (Option<Input>, u64)) -> usize {
        let (node, depth) = (self.nodes.len(), self.nodes[parent].depth + 1);
        let branch =
            if self.nodes[parent].children.is_empty() { self.nodes[parent].branch } else { self.branches.len() };
        match self.branches.get_mut(branch) {
            Some(branch) => branch.last = node,
            None => self.branches.push(Branch { first: node, last: node }),
        }
        self.nodes[parent].children.push(node);
        let (parent, children) = (Some(parent), Vec::new());
        self.nodes.push(Node { parent, depth, branch, arrival, before: None, state: None, children, next: None });
        node
    }

    /// Returns whether a board was restored.
    pub(super) fn undo(&mut self, engine: &mut Engine) -> bool {
        self.keep(Rc::new(engine.state()));
        while let Node { parent: Some(parent), before: Some(before), .. } = &self.nodes[self.current] {
            let restored = engine.restore(before);
            self.current = *parent;
            if restored {
                return true;
            }
        }
        false
    }

    /// Does nothing if there is no such node.
    pub(super) fn go_to(&mut self, node: usize, engine: &mut Engine) {
        self.keep(Rc::new(engine.state()));
        if let Some(state) = self.state(node) {
            engine.load(state);
            self.current = node;
            self.head_for(node);
        }
    }

    /// Makes redo lead towards `node`.
    pub(super) fn head_for(&mut self, mut node: usize) {
        while let Some(parent) = self.nodes[node].parent {
            self.nodes[parent].next = Some(node);
            node = parent;
        }
    }

    pub(super) fn redo_target(&self) -> Option<usize> {
        self.nodes[self.current].next
    }

    /// From the root to `node`.
    pub(super) fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }

    /// The nodes before the present one, the latest first, as far back as the last restart.
    pub(super) fn since_restart(&self) -> Vec<usize> {
        let parent =
            |&node: &usize| self.nodes[node].parent.filter(|_| self.nodes[node].arrival.0 != Some(Input::Restart));
        std::iter::successors(Some(self.current), parent).skip(1).collect()
    }

    /// The last node that redo would reach.
    pub(super) fn tip(&self) -> usize {
        std::iter::successors(Some(self.current), |&node| self.nodes[node].next).last().unwrap_or(self.current)
    }

    /// How many undos it would take to get from `from` onto the way to `to`.
    pub(super) fn steps_back(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.path(from), self.path(to));
        from.len() - from.iter().zip(&to).take_while(|(a, b)| a == b).count()
    }
}
