//! Every position that the player has been in. The way from the root to the present one is the undo stack.

use std::rc::Rc;

use crate::engine::{Engine, Input, State};

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub(crate) parent: Option<usize>,
    pub(crate) depth: usize,
    /// A place in `Tree::branches`.
    pub(crate) branch: usize,
    /// How many moves the log had when play last came to it or went on from it.
    pub(crate) played_at: usize,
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
pub(crate) struct Branch {
    pub(crate) first: usize,
    pub(crate) last: usize,
}

#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) branches: Vec<Branch>,
    pub(crate) current: usize,
}

impl Tree {
    pub(crate) fn new() -> Self {
        Self { nodes: vec![Node::default()], branches: vec![Branch { first: 0, last: 0 }], current: 0 }
    }

    pub(crate) fn depth(&self) -> usize {
        self.nodes[self.current].depth
    }

    pub(crate) fn state(&self, node: usize) -> Option<&State> {
        self.nodes.get(node)?.state.as_deref()
    }

    /// Keeps the present position for a return. The root keeps its first, so that the start is always there.
    pub(crate) fn keep(&mut self, state: Rc<State>) {
        if self.current != 0 || self.nodes[0].state.is_none() {
            self.nodes[self.current].state = Some(state);
        }
    }

    /// A push on the undo stack, by the last of so many moves.
    pub(crate) fn push(&mut self, before: State, input: Option<Input>, digest: u64, moves: usize) {
        let (parent, before, arrival) = (self.current, Rc::new(before), (input, digest));
        self.keep(before.clone());
        let known = self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].arrival == arrival);
        self.current = known.unwrap_or_else(|| self.grow(parent, arrival));
        self.nodes[self.current].before = Some(before);
        self.nodes[parent].next = Some(self.current);
        (self.nodes[parent].played_at, self.nodes[self.current].played_at) = (moves.saturating_sub(1), moves);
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
        self.nodes.push(Node { parent: Some(parent), depth, branch, arrival, ..Node::default() });
        node
    }

    /// Returns whether a board was restored.
    pub(crate) fn undo(&mut self, engine: &mut Engine) -> bool {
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

    /// Takes the top off the undo stack, whatever it holds. `present` is what redo will lead to.
    pub(crate) fn pop(&mut self, present: State) -> Option<Rc<State>> {
        let (parent, before) = self.nodes[self.current].parent.zip(self.nodes[self.current].before.clone())?;
        self.keep(Rc::new(present));
        self.current = parent;
        Some(before)
    }

    /// What each undo would restore, the next first, with the `played_at` of the node that it would lead to.
    pub(crate) fn undo_stack(&self) -> impl Iterator<Item = (&State, usize)> {
        let nodes = std::iter::successors(Some(&self.nodes[self.current]), |node| Some(&self.nodes[node.parent?]));
        nodes.map_while(|node| Some((node.before.as_deref()?, self.nodes[node.parent?].played_at)))
    }

    /// Does nothing if there is no such node.
    pub(crate) fn go_to(&mut self, node: usize, engine: &mut Engine) {
        self.keep(Rc::new(engine.state()));
        if let Some(state) = self.state(node) {
            engine.load(state);
            self.current = node;
            self.head_for(node);
        }
    }

    /// Makes redo lead towards `node`.
    pub(crate) fn head_for(&mut self, mut node: usize) {
        while let Some(parent) = self.nodes[node].parent {
            self.nodes[parent].next = Some(node);
            node = parent;
        }
    }

    pub(crate) fn redo_target(&self) -> Option<usize> {
        self.nodes[self.current].next
    }

    /// From the root to `node`.
    pub(crate) fn path(&self, node: usize) -> Vec<usize> {
        let mut path: Vec<usize> = std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
        path.reverse();
        path
    }

    /// The nodes before the present one, the latest first, as far back as the last restart.
    pub(crate) fn since_restart(&self) -> Vec<usize> {
        let parent =
            |&node: &usize| self.nodes[node].parent.filter(|_| self.nodes[node].arrival.0 != Some(Input::Restart));
        std::iter::successors(Some(self.current), parent).skip(1).collect()
    }

    /// The last node that redo would reach.
    pub(crate) fn tip(&self) -> usize {
        std::iter::successors(Some(self.current), |&node| self.nodes[node].next).last().unwrap_or(self.current)
    }

    /// How many undos it would take to get from `from` onto the way to `to`.
    pub(crate) fn steps_back(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.path(from), self.path(to));
        from.len() - from.iter().zip(&to).take_while(|(a, b)| a == b).count()
    }
}
