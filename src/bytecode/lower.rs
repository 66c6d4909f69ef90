//! Writes the instructions.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::cell::{PlaneCells, certain_effect};
use super::fit::{ConstantTest, Fits, Shape};
use super::instruction::*;
use super::layout::Layout;
use super::wake::WakesBuilder;
use super::way::{self, Placed};
use super::{Program, Shortcut, Shortcuts};
use crate::bits::SparseSet;
use crate::game::facts::Reach;
use crate::game::{Direction, Effect, Flow, Game, Group, Level, Line, LineId, Phase, Rule, RuleId, Slot};

impl Program {
    pub(crate) fn new(game: &Game, level: &Level, shortcuts: Shortcuts) -> Self {
        let reach =
            if shortcuts.allow(Shortcut::DropRules) { Reach::of_level(game, level) } else { Reach::of_anything(game) };
        let layout = Arc::new(Layout::new(game, level, &reach));
        let planes = layout.meanings.len();
        let fits = Fits::new(&layout, layout.draw(level, planes));
        let mut lowering = Lowering {
            game,
            layout: &layout,
            reach: &reach,
            cells: &PlaneCells::new(game, level, &layout, &reach.cells().collect::<Vec<_>>(), shortcuts),
            shortcuts,
            populations: (0..planes).map(|plane| fits.population(plane)).collect(),
            fits,
            wakes: WakesBuilder::new(planes),
            code: Code::default(),
        };
        match &game.rules.flows {
            Some([early, late]) => lowering.code.flows = [lowering.flow(early, false), lowering.flow(late, true)],
            None => {
                for routine in &game.rules.routines {
                    let steps = [lowering.phase(&routine.early), lowering.phase(&routine.late)];
                    lowering.code.routines.push(steps);
                }
            }
        }
        let Lowering { fits, wakes, mut code, .. } = lowering;
        if level.links > 0 && reach.can(game, Effect::Link) {
            code.links = game.links[..level.links].to_vec();
        }
        let effects = |line: &Line| line.commands.iter().fold(0, |bits, command| bits | 1 << command.effect() as u32);
        code.effects = game.rules.lines.iter().map(effects).collect();
        code.is_elaborate = game.rules.flows.is_some() || layout.near.is_some() || !code.links.is_empty();
        code.has_camera = game.prelude.settings.camera().size().is_some() || !game.rules.settings.is_empty();
        Self { start: fits.into_chunks(), layout, code, wakes: wakes.finish(), shortcuts }
    }
}

struct Lowering<'a> {
    game: &'a Game,
    layout: &'a Layout,
    reach: &'a Reach,
    cells: &'a PlaneCells,
    shortcuts: Shortcuts,
    /// By plane: its cells as the level starts, which is a fair guess at how much a test on it rules out.
    populations: Vec<u32>,
    fits: Fits<'a>,
    wakes: WakesBuilder,
    code: Code,
}

impl<'a> Lowering<'a> {
    fn is_scripted(&self, line: &Line) -> bool {
        line.guard.is_some()
            || !line.assignments.is_empty()
            || line.call.is_some() && line.jump(self.game.dialect).is_none()
    }

    fn flow(&mut self, flow: &Flow, late: bool) -> Vec<FlowStep> {
        let (game, mut steps) = (self.game, Vec::new());
        for (position, group) in game.rules.list(late).enumerate() {
            let (lines, is_scripted) = self.group(group);
            let calls = lines.iter().any(|(line, _)| game.rules.line(*line).call.is_some());
            let is_straight =
                !(is_scripted || calls) && flow.back_link(position).is_none() && position + 1 < flow.end(position);
            let script = if is_scripted { lines } else { Vec::new() };
            steps.push(FlowStep {
                group: self.code.groups.len() - 1,
                script,
                straight_to: position + usize::from(is_straight),
            });
        }
        for position in (0..steps.len()).rev() {
            steps[position].straight_to = steps[steps[position].straight_to].straight_to;
        }
        steps
    }

    fn phase(&mut self, phase: &Phase) -> Vec<PhaseOp> {
        let mut steps = Vec::new();
        let mut next = 0;
        for looped in &phase.loops {
            self.groups(&phase.groups[next..looped.start], &mut steps);
            let first = steps.len();
            self.groups(&phase.groups[looped.clone()], &mut steps);
            steps.push(PhaseOp::Loop(first));
            next = looped.end;
        }
        self.groups(&phase.groups[next..], &mut steps);
        steps
    }

    fn groups(&mut self, groups: &[Group], steps: &mut Vec<PhaseOp>) {
        let first_step = steps.len();
        for group in groups {
            let start = self.code.rules.len();
            let (lines, is_scripted) = self.group(group);
            let end = self.code.rules.len();
            if is_scripted {
                steps.push(PhaseOp::Script { group: self.code.groups.len() - 1, lines });
            } else if let Some(PhaseOp::Groups(run)) = steps[first_step..].last_mut() {
                run.end = end;
            } else if start < end {
                steps.push(PhaseOp::Groups(start..end));
            }
        }
    }

    /// Returns each line with its rules, and whether any line is scripted.
    fn group(&mut self, group: &Group) -> (Vec<(LineId, Range<usize>)>, bool) {
        let (rules, start) = (&self.game.rules, self.code.rules.len());
        let mut lines = Vec::new();
        let mut source = group.rules.start;
        for of_line in rules.concrete[group.rules.clone()].chunk_by(|a, b| a.line == b.line) {
            lines.push((of_line[0].line, self.line(source..source + of_line.len(), group)));
            source += of_line.len();
        }
        // A needless run shows only in the draws that it spends, and in which `gosub` is the last.
        let every_run_shows = |rule: &RuleCode| {
            self.game.dialect.stops_mid_pass && (rule.cell_by_cell || rules.line(rule.line).call.is_some())
        };
        let plain = !group.random && !self.code.rules[start..].iter().any(|rule| rule.once || every_run_shows(rule));
        self.code.rules[start..].iter_mut().for_each(|rule| rule.in_special_group = !plain || group.rigid != 0);
        self.code.rigid_groups = self.code.rigid_groups.max(group.rigid);
        self.code.groups.push(GroupCode {
            rules: start..self.code.rules.len(),
            random: group.random,
            rigid: group.rigid,
            plain,
        });
        let is_scripted = lines.iter().any(|(line, _)| self.is_scripted(rules.line(*line)));
        (lines, is_scripted)
    }

    fn line(&mut self, sources: Range<usize>, group: &Group) -> Range<usize> {
        let start = self.code.rules.len();
        for source in sources {
            match self.reach.can_match(RuleId::new(source)).then(|| self.rule(RuleId::new(source), group)).flatten() {
                Some(rule) => self.code.rules.push(rule),
                None => Shortcut::DropRules.taken(),
            }
        }
        start..self.code.rules.len()
    }

    /// `None` if the rule fits nowhere on the level.
    fn rule(&mut self, source: RuleId, group: &Group) -> Option<RuleCode> {
        let rule = self.game.rules.rule(source);
        let line = self.game.rules.line(rule.line);
        let (mut cells, broken) = self.place_cells(rule);
        way::restore_whole_effects(&mut cells);

        let mut segments = SmallVec::<[Segment; 2]>::new();
        let (mut last_row, mut tests_near) = (None, None);
        for of_segment in cells.chunk_by(|a, b| a.segment == b.segment) {
            let near =
                self.layout.near.filter(|_| !line.global && !rule.rows[of_segment[0].row].contains(&Slot::Ellipsis));
            tests_near = tests_near.or(near);
            let mut segment = self.tests(of_segment, rule.direction, near)?;
            self.effects(&mut segment, of_segment, rule.direction, if line.rigid { group.rigid } else { 0 });
            segment.after_gap = last_row.replace(of_segment[0].row) == Some(of_segment[0].row);
            segments.push(segment);
        }
        let cell_by_cell = segments.iter().any(|segment| !segment.draw.is_empty() || !segment.mark.is_empty());
        let way = match () {
            () if broken => Way::Broken,
            () if group.random => Way::InFull,
            () if self.can_draw_at_once(&segments) => Way::DrawsAtOnce,
            () if cell_by_cell => Way::InFull,
            () => way::choose(&cells, self.shortcuts),
        };

        self.code.leaks |= line.late && cells.iter().any(|placed| placed.effect.set.meets(&self.layout.moves));
        let mut needs = SparseSet::default();
        cells.iter().for_each(|placed| needs.add(&placed.cell.has.without(&self.cells.constant)));
        self.wakes.add(&cells, &needs, tests_near);
        let has_gaps = segments.iter().any(|segment| segment.after_gap);
        let has_commands = !line.commands.is_empty() || line.jump(self.game.dialect).is_some();
        Some(RuleCode {
            needs: needs.parts().first().copied().unwrap_or_default(),
            more_needs: self.code.parts.add(needs.parts().iter().skip(1).copied()),
            segments: self.code.segments.add(segments),
            group: self.code.groups.len() as u32,
            in_special_group: false,
            source,
            line: rule.line,
            direction: rule.direction,
            way,
            has_gaps,
            has_commands,
            once: line.once,
            restless: has_commands || cell_by_cell || group.random || self.is_scripted(line),
            cell_by_cell,
        })
    }

    fn can_draw_at_once(&self, segments: &[Segment]) -> bool {
        let [segment @ Segment { length: 1, .. }] = segments else { return false };
        let [draw] = &self.code.draw[segment.draw] else { return false };
        let on_one_layer = draw.objects.windows(2).all(|pair| pair[0].1 == pair[1].1);
        on_one_layer && segment.mark.is_empty() && self.shortcuts.allow(Shortcut::DrawsAtOnce)
    }

    /// Also says whether a row has ellipses that cannot be matched, in which case that row is cut short at them.
    fn place_cells(&self, rule: &Rule) -> (SmallVec<[Placed<'a>; 8]>, bool) {
        let mut cells = SmallVec::new();
        let (mut segment, mut broken) = (0, false);
        for (row, slots) in rule.rows.iter().enumerate() {
            let pieces = || slots.split(|slot| *slot == Slot::Ellipsis);
            let is_broken = pieces().count() > 3 || pieces().any(<[Slot]>::is_empty);
            broken |= is_broken;
            for piece in pieces().take(if is_broken { 1 } else { 3 }) {
                for slot in piece {
                    if let Slot::Cell(id) = slot {
                        let cell = self.cells.get(*id);
                        cells.push(Placed { cell, effect: &cell.lean, row, segment });
                    }
                }
                segment += 1;
            }
        }
        (cells, broken)
    }

    /// Each cell of a segment with its distance from the anchor.
    fn offsets<'b>(
        &self,
        cells: &'b [Placed<'a>],
        direction: Direction,
    ) -> impl Iterator<Item = (Placed<'a>, u32)> + Clone + use<'a, 'b> {
        let step = if direction.is_vertical() { self.layout.width } else { 1 };
        let backwards = matches!(direction, Direction::Up | Direction::Left);
        let place = move |index| if backwards { cells.len() - 1 - index } else { index };
        cells.iter().enumerate().map(move |(index, placed)| (*placed, (place(index) * step) as u32))
    }

    fn tests(&mut self, cells: &[Placed<'a>], direction: Direction, near: Option<u32>) -> Option<Segment> {
        let nothing = SparseSet::default();
        let constant = if self.fits.has_room() { &self.cells.constant } else { &nothing };
        let (columns, rows) = if direction.is_vertical() { (1, cells.len()) } else { (cells.len(), 1) };
        let mut shape = Shape { columns, rows, tests: Vec::new() };
        let mut has = SmallVec::<[Has; 8]>::new();
        let mut any = SmallVec::<[Any; 4]>::new();
        let mut lacks = SmallVec::<[Lacks; 8]>::new();
        for (Placed { cell, .. }, offset) in self.offsets(cells, direction) {
            let mut fold = |planes: SparseSet, wanted| shape.tests.push(ConstantTest { planes, offset, wanted });
            for plane in cell.has.iter() {
                match constant.contains(plane) {
                    true => fold(SparseSet::from_iter([plane]), true),
                    false => has.push(Has { plane: plane as u32, offset }),
                }
            }
            for planes in &cell.any {
                match planes.is_within(constant) {
                    true => fold(planes.clone(), true),
                    false => any.push(Any { planes: self.code.parts.add(planes.parts().iter().copied()), offset }),
                }
            }
            if cell.lacks.meets(constant) {
                fold(cell.lacks.within(constant), false);
            }
            lacks.extend(cell.lacks.without(constant).parts().iter().map(|&planes| Lacks { planes, offset }));
        }
        if let Some(plane) = near {
            // The radius makes a box, so a row lies in it if both its ends do.
            let last = ((cells.len() - 1) * if direction.is_vertical() { self.layout.width } else { 1 }) as u32;
            has.extend([0].into_iter().chain((last > 0).then_some(last)).map(|offset| Has { plane, offset }));
        }
        if !shape.tests.is_empty() {
            Shortcut::FoldConstants.taken();
        }
        has.sort_by_key(|test| self.populations[test.plane as usize]);
        Some(Segment {
            fits: self.fits.plane(&shape)?,
            has: self.code.has.add(has),
            any: self.code.any.add(any),
            lacks: self.code.lacks.add(lacks),
            length: cells.len() as u32,
            ..Segment::default()
        })
    }

    fn effects(&mut self, segment: &mut Segment, cells: &[Placed<'a>], direction: Direction, rigid: u32) {
        let (game, layout) = (self.game, self.layout);
        let cells = self.offsets(cells, direction);
        let certain = cells.clone().filter(|(placed, _)| !placed.cell.draws);
        segment.clear = self.code.clear.add(certain.clone().flat_map(|(placed, offset)| {
            placed.effect.clear.parts().iter().map(move |&planes| Clear { planes, offset })
        }));
        segment.set = self.code.set.add(certain.flat_map(|(placed, offset)| {
            placed.effect.set.iter().map(move |plane| Set { plane: plane as u32, offset })
        }));
        let drawing = cells.clone().filter(|(placed, _)| placed.cell.draws);
        segment.draw = self.code.draw.add(drawing.map(|(placed, offset)| {
            let (effect, certain) =
                (&game.rules.cell(placed.cell.id).effect, certain_effect(game, layout, placed.cell.id));
            let with_layer = |&object| (layout.plane_of(object) as u32, game.object(object).layer);
            let objects = effect.random_objects.iter().map(with_layer).collect();
            Draw { objects, directions: effect.random_moves.clone(), clear: certain.clear, set: certain.set, offset }
        }));
        segment.mark = self.code.mark.add(cells.filter_map(|(placed, offset)| {
            let layers = &game.rules.cell(placed.cell.id).effect.layer_moves;
            (rigid != 0 && !layers.is_empty()).then(|| Mark { layers: layers.clone(), number: rigid, offset })
        }));
    }
}
