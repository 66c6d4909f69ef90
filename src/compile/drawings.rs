//! Works out each object's grid in the extended language, where definitions copy, transform and replace one another.

use std::rc::Rc;

use crate::source::{Report, Span, code, limits};
use crate::syntax::{Art, Keyword, Name, ObjectDefinition, Phrase, Script, Spread, Symbol, Transform, amount};

/// Rows of pixels as written, each of its own length.
type Grid = Vec<Vec<u8>>;

/// What `copy:` takes from an object, and transforms change.
#[derive(Clone, Default)]
pub(super) struct Shape<'s> {
    pub(super) grid: Rc<Grid>,
    /// In dots, to the right and down.
    pub(super) offset: (f64, f64),
    pub(super) canvas: Option<Canvas<'s>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Canvas<'s> {
    /// In cells.
    pub(super) size: (u32, u32),
    pub(super) instructions: &'s [Span],
    /// Clockwise.
    pub(super) quarter_turns: u8,
    /// Left for right, and top for bottom.
    pub(super) flips: (bool, bool),
}

#[derive(Clone, Default)]
pub(super) struct Drawing<'s> {
    pub(super) colours: &'s [Span],
    pub(super) shape: Shape<'s>,
    pub(super) text: Option<&'s Phrase>,
    pub(super) scale: Option<f64>,
    /// The object that it copies, with the name of its own definition.
    copy: Option<(usize, Name)>,
    /// Its copy and transforms are still to be carried out.
    steps: Option<Vec<Step>>,
    exists: bool,
}

/// A direction is a number of quarter turns clockwise from up.
#[derive(Clone, Copy)]
enum Step {
    Flip(u8),
    Turn(u8),
    Shift(u8, usize),
    Translate(u8, f64),
}

struct Drawer<'s, 'r> {
    script: &'s Script,
    report: &'r mut Report,
    /// By symbol, a place in `Script::object_names`.
    objects: Vec<Option<usize>>,
    drawings: Vec<Drawing<'s>>,
    dots: usize,
}

/// By place in `Script::object_names`.
pub(super) fn drawings<'s>(script: &'s Script, report: &mut Report) -> Vec<Drawing<'s>> {
    let mut objects = vec![None; script.symbols.count()];
    for (place, name) in script.object_names.iter().enumerate() {
        objects[name.symbol.index()] = Some(place);
    }
    let drawings = vec![Drawing::default(); script.object_names.len()];
    let mut drawer = Drawer { script, report, objects, drawings, dots: 0 };
    for definition in &script.objects {
        definition.art.iter().for_each(|art| drawer.define(definition, art));
    }
    (0..drawer.drawings.len()).for_each(|object| drawer.finish_chain(object));
    drawer.drawings
}

impl<'s> Drawer<'s, '_> {
    fn define(&mut self, definition: &'s ObjectDefinition, art: &'s Art) {
        let script = self.script;
        let spread = script.tags.spread(script.text(definition.name.symbol), &script.symbols);
        let grid: Rc<Grid> = Rc::new(definition.pixels.lines().map(|row| row.as_bytes().to_vec()).collect());
        for member in &art.members {
            if !self.afford(definition.pixels.len() + 64 * art.transforms.len(), definition.name) {
                return;
            }
            let binding = Binding { script, spread: &spread, result: member.result };
            let copy = art.copy.and_then(|source| self.source(source, &binding, definition.name));
            let canvas = art.canvas.map(|size| Canvas { size, ..Canvas::default() });
            let old = std::mem::take(&mut self.drawings[member.object]);
            let mut new = Drawing {
                colours: &definition.colours,
                shape: Shape { grid: grid.clone(), offset: (0.0, 0.0), canvas },
                text: art.text.as_ref(),
                scale: art.scale,
                copy,
                steps: Some(art.transforms.iter().filter_map(|&transform| binding.step(transform)).collect()),
                exists: true,
            };
            if member.result.is_none() {
                // A member that is drawn again by its own name keeps these from its family.
                let kept = old.shape.canvas.map(|old| Canvas {
                    size: old.size,
                    instructions: old.instructions,
                    ..Canvas::default()
                });
                new.shape.canvas = canvas.or(kept);
                (new.text, new.scale) = (new.text.or(old.text), new.scale.or(old.scale));
                new.copy = if art.copy.is_some() { copy } else { old.copy };
            } else if grid.is_empty() {
                new.shape = Shape { canvas, ..old.shape };
            }
            if let Some(canvas) = new.shape.canvas.as_mut().filter(|_| !art.instructions.is_empty()) {
                canvas.instructions = &art.instructions;
            }
            self.drawings[member.object] = new;
        }
        let members: Vec<usize> = art.members.iter().map(|member| member.object).collect();
        let mut is_member = rustc_hash::FxHashSet::default();
        is_member.extend(members.iter().copied());
        for object in members {
            // A source that is defined further down is waited for, and so is one that waits itself.
            let is_ready = |source: usize| {
                self.drawings[source].exists && (self.drawings[source].steps.is_none() || is_member.contains(&source))
            };
            if self.drawings[object].copy.is_none_or(|(source, _)| is_ready(source)) {
                self.finish(object);
            }
        }
    }

    fn afford(&mut self, dots: usize, name: Name) -> bool {
        self.dots += dots;
        if self.dots > limits::SPRITE_DOTS {
            self.report.refuse(
                name.span,
                "the sprites are too large in all",
                format_args!("{} pixels", limits::SPRITE_DOTS),
            );
        }
        !self.report.has_stopped()
    }

    fn source(&mut self, source: Name, binding: &Binding<'_>, copier: Name) -> Option<(usize, Name)> {
        let script = self.script;
        let mut pieces = script.text(source.symbol).split(':');
        let mut text: String = pieces.next().into_iter().collect();
        for part in pieces {
            text.extend([":", script.symbols.find(part).map_or(part, |part| script.text(binding.value(part)))]);
        }
        if let Some(object) = script.symbols.find(&text).and_then(|symbol| self.objects[symbol.index()]) {
            return Some((object, copier));
        }
        if self.report.wants_suggestions() {
            let is_name = script.definitions().any(|name| script.text(name.symbol) == text);
            let hint = match script.nearest_name(&text).filter(|_| !is_name) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "name an object by its own name, not by an alias or a name from the legend".to_owned(),
            };
            let error = code::BAD_COPY.at(copier.span, format!("there is no object `{text}` for this to copy"));
            self.report.add(error.label(source.span, "asked for here").hint(hint).per(()));
        } else {
            self.report.add(code::BAD_COPY.at(copier.span, "there is no such object to copy").per(()));
        }
        None
    }

    /// Finishes an object that has waited, after those that it copies in turn.
    fn finish_chain(&mut self, object: usize) {
        let mut chain = Vec::new();
        let mut next = Some(object);
        while let Some((object, steps)) = next.and_then(|object| Some((object, self.drawings[object].steps.take()?))) {
            chain.push((object, steps));
            next = self.drawings[object].copy.map(|(source, _)| source);
        }
        for (object, steps) in chain.into_iter().rev() {
            self.drawings[object].steps = Some(steps);
            self.finish(object);
        }
    }

    fn finish(&mut self, object: usize) {
        if let Some((source, name)) = self.drawings[object].copy {
            let shape = self.drawings[source].shape.clone();
            if shape.canvas.is_some() == self.drawings[object].shape.canvas.is_some() {
                self.drawings[object].shape = shape;
            } else {
                let error = code::BAD_COPY.at(name.span, "a canvas and a sprite of pixels cannot copy each other");
                let error = error.label(self.script.object_names[source].span, "this is what it copies");
                self.report.add(error.hint("write `canvas:` on both objects, or on neither"));
            }
        }
        let steps = self.drawings[object].steps.take().unwrap_or_default();
        let grid = &self.drawings[object].shape.grid;
        let dots = grid.len() * grid.iter().map(Vec::len).max().unwrap_or(0);
        let name = self.script.object_names[object];
        if self.afford(dots.saturating_mul(1 + steps.len()), name) {
            steps.into_iter().for_each(|step| self.drawings[object].shape.apply(step));
        }
    }
}

/// The values that tags have for one member of a family.
struct Binding<'a> {
    script: &'a Script,
    spread: &'a Spread<'a>,
    result: Option<usize>,
}

impl Binding<'_> {
    /// Any other word stands for itself.
    fn value(&self, word: Symbol) -> Symbol {
        let value = |word| self.spread.value(self.result?, word);
        let image = || self.script.tags.mapping(word).and_then(|mapping| mapping.images.get(&value(mapping.source)?));
        value(word).or_else(|| image().copied()).unwrap_or(word)
    }

    /// An arrow turns a quarter further with each member of the family.
    fn direction(&self, word: Symbol) -> Option<u8> {
        use Keyword::{Caret, Down, Greater, Left, Less, Right, Up, V};
        let place = |words: [Keyword; 4], word: Symbol| words.into_iter().position(|known| word == known);
        let word = if word.is(Keyword::is_relative) { word } else { self.value(word) };
        let turned = || Some(place([Greater, V, Less, Caret], word)? + self.result.unwrap_or(0));
        Some((place([Up, Right, Down, Left], word).or_else(turned)? % 4) as u8)
    }

    fn step(&self, transform: Transform) -> Option<Step> {
        let number = |word| amount(self.script.text(self.value(word)));
        Some(match transform {
            Transform::Flip(towards) => Step::Flip(self.direction(towards)?),
            Transform::Rotate(from, to) => Step::Turn((4 + self.direction(to)? - self.direction(from)?) % 4),
            Transform::Shift(towards, by) => {
                Step::Shift(self.direction(towards)?, by.map_or(Some(1.0), number)? as usize)
            }
            Transform::Translate(towards, by) => Step::Translate(self.direction(towards)?, number(by)?),
        })
    }
}

impl Shape<'_> {
    fn apply(&mut self, step: Step) {
        match (step, &mut self.canvas) {
            (Step::Translate(towards, by), _) => {
                let (x, y) = [(0.0, -by), (by, 0.0), (0.0, by), (-by, 0.0)][usize::from(towards)];
                self.offset = (self.offset.0 + x, self.offset.1 + y);
            }
            (Step::Flip(0 | 2), Some(canvas)) => canvas.flips.1 ^= true,
            (Step::Flip(_), Some(canvas)) => canvas.flips.0 ^= true,
            (Step::Turn(quarters), Some(canvas)) => canvas.quarter_turns = (canvas.quarter_turns + quarters) % 4,
            (Step::Shift(..), Some(_)) | (Step::Turn(0), None) => {}
            (step, None) => apply_to_grid(step, Rc::make_mut(&mut self.grid)),
        }
    }
}

fn apply_to_grid(step: Step, grid: &mut Grid) {
    fn shift<T>(items: &mut [T], by: usize, forwards: bool) {
        match forwards {
            _ if by >= items.len() => {}
            true => items.rotate_right(by),
            false => items.rotate_left(by),
        }
    }
    match step {
        Step::Flip(0 | 2) => grid.reverse(),
        Step::Flip(_) => grid.iter_mut().for_each(|row| row.reverse()),
        Step::Turn(2) => [0, 1].into_iter().for_each(|towards| apply_to_grid(Step::Flip(towards), grid)),
        Step::Turn(quarters) => {
            // Every row counts as long as the first.
            let column = |x: usize| grid.iter().rev().map(|row| row.get(x).copied().unwrap_or(b'.')).collect();
            *grid = (0..grid.first().map_or(0, Vec::len)).map(column).collect();
            if quarters == 3 {
                apply_to_grid(Step::Turn(2), grid);
            }
        }
        Step::Shift(towards @ (0 | 2), by) => shift(grid, by, towards == 2),
        Step::Shift(towards, by) => grid.iter_mut().for_each(|row| shift(row, by, towards == 1)),
        Step::Translate(..) => {}
    }
}
