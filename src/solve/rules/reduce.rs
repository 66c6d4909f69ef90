//! A copy of a game without what cannot affect winning: decoration is gone, and objects that differ only in looks,
//! such as a player facing left or right, are one.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::classes::Classes;
use super::{Change, Live, LiveRule};
use crate::game::*;
use crate::solve::halt::Meter;

pub(in crate::solve) struct Reduction {
    pub(in crate::solve) game: Game,
    /// By object: what stands for it in the reduced game, if anything.
    pub(in crate::solve) stand_ins: Vec<Option<ObjectId>>,
    /// Whether rules that only ask for `again` were dropped, on the guess that they do so for an animation.
    pub(in crate::solve) dropped_again: bool,
}

/// Returns `None` if there is nothing to drop, or no way to tell. With `bold`, it also drops what merely looks idle.
pub(in crate::solve) fn reduce(
    game: &Game,
    live: &Live,
    keep_checkpoints: bool,
    bold: bool,
    meter: &Meter,
) -> Option<Reduction> {
    if game.dialect.has_counters || game.facts().takes_mouse || !(live.orderly || bold) {
        return None;
    }
    // A rule that is dropped can change how often the others run, unless each group simply runs until it settles.
    let flows = game.rules.flows.iter().flatten();
    let has_jumps = flows.clone().any(|flow| (0..=flow.groups()).any(|position| flow.back_link(position).is_some()));
    let is_unsettled = has_jumps || game.prelude.local_radius.is_some() || live.reach.lines(game).any(|line| line.once);
    if game.rules.routines.len() > 1 || is_unsettled && !bold {
        return None;
    }
    let mut slice = Slice::new(game, live, keep_checkpoints, bold);
    slice.grow(meter);
    // A change of decoration can buy another pass or another turn, and so spend draws. In a game that is not orderly a
    // guess may even go on drawing for ever, where the real one ends.
    if meter.has_halted()
        || slice.draws && !(bold && live.orderly)
        || slice.classes.are_single() && !slice.kept.contains(&false)
    {
        return None;
    }
    let dropped_again = bold && slice.keep_free_agains();
    let stand_ins = (0..game.objects.len()).map(|index| slice.classes.leader(ObjectId::new(index))).collect();
    Some(Reduction { game: slice.reduced_game(), stand_ins, dropped_again })
}

/// The rules and distinctions that winning depends on, grown backwards from the win conditions.
struct Slice<'g> {
    game: &'g Game,
    live: &'g Live,
    keep_checkpoints: bool,
    bold: bool,
    classes: Classes,
    /// By place in `Live::rules`.
    kept: Vec<bool>,
    heeded_cells: Vec<bool>,
    heeded_lines: Vec<bool>,
    /// Whether a kept rule draws.
    draws: bool,
}

impl<'g> Slice<'g> {
    fn new(game: &'g Game, live: &'g Live, keep_checkpoints: bool, bold: bool) -> Self {
        let mut classes = Classes::new(game, &live.reach);
        let queries = game.win_conditions.iter().filter_map(|condition| match &condition.test {
            Test::Board(condition) => Some(&condition.query),
            _ => None,
        });
        for selector in queries.flat_map(|query| query.on.iter().chain([&query.subject])).chain([&game.player]) {
            let width = if selector.all { 1 } else { selector.objects.len().max(1) };
            selector.objects.chunks(width).for_each(|set| classes.tell_apart(set));
        }
        Self {
            game,
            live,
            keep_checkpoints,
            bold,
            classes,
            kept: vec![false; live.rules.len()],
            heeded_cells: vec![false; game.rules.cells.len()],
            heeded_lines: vec![false; game.rules.lines.len()],
            draws: false,
        }
    }

    fn grow(&mut self, meter: &Meter) {
        let routine = &self.game.rules.routines[0];
        loop {
            self.classes.refined = false;
            let before = self.kept.clone();
            for layer in (0..self.game.layers.len()).map(LayerId::new) {
                if self.live.reach.can_move(layer) && self.classes.layer_matters(layer) {
                    self.classes.tell_from_empty(layer);
                }
            }
            self.grow_phase(&routine.late);
            self.grow_phase(&routine.early);
            if self.draws && !self.bold
                || !meter.allows(64 * self.kept.len())
                || !self.classes.refined && before == self.kept
            {
                return;
            }
        }
    }

    fn grow_phase(&mut self, phase: &Phase) {
        let is_kept = |group: &Group| self.kept[self.places(group)].contains(&true);
        let last_kept = phase.groups.iter().rposition(is_kept);
        for (index, group) in phase.groups.iter().enumerate().rev() {
            // A loop that never settles cuts the phase short, whatever it is that keeps changing.
            let can_cut = phase.loops.iter().any(|run| run.contains(&index) && Some(run.start) <= last_kept);
            let places = self.places(group);
            for place in places.clone() {
                let rule = &self.live.rules[place];
                let unsettles = can_cut && !self.bold && rule.changes().next().is_some();
                if self.kept[place] || unsettles || self.matters(rule) {
                    if !std::mem::replace(&mut self.kept[place], true) {
                        self.heed_tests(rule, &self.live.rules[places.clone()]);
                    }
                    self.heed_effects(rule, can_cut && !self.bold);
                    self.draws |= group.random || rule.has_random_effect(self.game);
                }
            }
        }
    }

    /// The group's places in `Live::rules`.
    fn places(&self, group: &Group) -> Range<usize> {
        let place = |index| self.live.rules.partition_point(|rule| rule.id.index() < index);
        place(group.rules.start)..place(group.rules.end)
    }

    fn matters(&self, rule: &LiveRule) -> bool {
        let line = rule.line(self.game);
        let decides = |command: &Command| self.keeps(*command) && !(self.bold && command.effect() == Effect::Again);
        line.rigid || line.commands.iter().any(decides) || rule.changes().any(|change| self.shows(change))
    }

    fn keeps(&self, command: Command) -> bool {
        match command.effect() {
            Effect::Cancel | Effect::Restart | Effect::Win | Effect::Loss | Effect::Again | Effect::NoMove => true,
            Effect::Undo | Effect::Goto | Effect::Link | Effect::Quit => true,
            Effect::Checkpoint => self.keep_checkpoints,
            Effect::Output | Effect::Setting => false,
        }
    }

    /// Whether the change can be seen through the classes.
    fn shows(&self, change: &Change) -> bool {
        let class = |object: &ObjectId| self.classes.leader(*object);
        let after = change.adds.first().and_then(class);
        let can_move = !self.live.reach.moves(change.layer).is_empty();
        change.alters_moves && (can_move || !self.bold) && self.classes.layer_matters(change.layer)
            || change.adds.iter().any(|object| class(object) != after)
            || change.can_be_empty && after.is_some()
            || change.removes.iter().any(|object| class(object) != after)
    }

    fn heed_tests(&mut self, rule: &LiveRule, group: &[LiveRule]) {
        let rules = &self.game.rules;
        for site in &rule.sites {
            if std::mem::replace(&mut self.heeded_cells[site.cell.index()], true) {
                continue;
            }
            let test = &rules.cell(site.cell).test;
            test.any_of.iter().chain([&test.absent]).for_each(|set| self.classes.tell_apart(set));
            test.present.iter().filter(|_| !self.bold).for_each(|&object| self.classes.tell_apart(&[object]));
        }
        let line = rules.rule(rule.id).line;
        if !self.bold || std::mem::replace(&mut self.heeded_lines[line.index()], true) {
            return;
        }
        // A line has a rule for each member of a property. Taking them as one changes only the order of matches.
        for index in 0..rule.sites.len() {
            let twins = group.iter().filter(|twin| rules.rule(twin.id).line == line);
            let cells = twins.filter_map(|twin| twin.sites.get(index)).map(|site| rules.cell(site.cell));
            let mut alike: Vec<ObjectId> = cells.flat_map(|cell| cell.test.present.iter().copied()).collect();
            alike.sort_unstable();
            alike.dedup();
            self.classes.tell_apart(&alike);
        }
    }

    /// Splits the classes so that the rule's effect on a class is the same for all its members.
    /// With `fully`, or in a rigid rule, which can make a loop or a turn go round again, no change is hidden.
    fn heed_effects(&mut self, rule: &LiveRule, fully: bool) {
        for site in &rule.sites {
            let effect = &self.game.rules.cell(site.cell).effect;
            let cleared = effect.clear.iter().copied().filter(|&object| !self.classes.is_decoration(object));
            self.classes.tell_apart(&cleared.collect::<Objects>());
            if rule.line(self.game).rigid {
                effect.layer_moves.iter().for_each(|&layer| self.classes.tell_from_empty(layer));
            }
        }
        for change in rule.changes().filter(|_| fully) {
            change.adds.iter().chain(&change.removes).for_each(|&object| self.classes.tell_apart(&[object]));
            if change.alters_moves {
                self.classes.tell_from_empty(change.layer);
            }
        }
    }

    /// Keeps each rule that asks for `again` and looks at no decoration. Returns whether any other is left out.
    fn keep_free_agains(&mut self) -> bool {
        let mut dropped = false;
        for (rule, kept) in self.live.rules.iter().zip(&mut self.kept) {
            if *kept || !rule.line(self.game).has(Effect::Again) {
                continue;
            }
            let tests = rule.sites.iter().map(|site| &self.game.rules.cell(site.cell).test);
            let mut required = tests.flat_map(|test| test.any_of.iter().chain([&test.present]).flatten());
            *kept = !required.any(|&object| self.classes.is_decoration(object));
            dropped |= !*kept;
        }
        dropped
    }

    fn reduced_game(&self) -> Game {
        let game = self.game;
        let mut rules = Rules {
            lines: game.rules.lines.clone(),
            texts: game.rules.texts.clone(),
            flows: game.rules.flows.clone(),
            ..Rules::default()
        };
        rules.lines.iter_mut().for_each(|line| line.commands.retain(|command| self.keeps(*command)));
        let mut cells = FxHashMap::default();
        let mut routine = game.rules.routines[0].clone();
        for group in routine.early.groups.iter_mut().chain(&mut routine.late.groups) {
            let start = rules.concrete.len();
            for place in self.places(group).filter(|&place| self.kept[place]) {
                let mut rule = game.rules.rule(self.live.rules[place].id).clone();
                for slot in rule.rows.iter_mut().flatten() {
                    let Slot::Cell(id) = slot else { continue };
                    *id = *cells.entry(*id).or_insert_with(|| {
                        rules.cells.push(self.reduced_cell(game.rules.cell(*id)));
                        CellId::new(rules.cells.len() - 1)
                    });
                }
                rules.concrete.push(rule);
            }
            group.rules = start..rules.concrete.len();
        }
        rules.routines.push(routine);
        Game {
            dialect: game.dialect,
            cache: Cache::default(),
            prelude: game.prelude.clone(),
            presentation: Default::default(),
            objects: game.objects.clone(),
            layers: game.layers.clone(),
            player: game.player.clone(),
            background: game.background,
            glyphs: Vec::new(),
            sounds: if self.live.orderly { Sounds::default() } else { game.sounds.clone() },
            rules,
            win_conditions: game.win_conditions.clone(),
            levels: Vec::new(),
            entries: Vec::new(),
            sections: Vec::new(),
            links: game.links.clone(),
            counters: game.counters.clone(),
            keys: Vec::new(),
            music: Default::default(),
            extras: game.extras,
            solutions: Vec::new(),
        }
    }

    /// The test stays as it is, since each set in it is made of whole classes.
    fn reduced_cell(&self, cell: &Cell) -> Cell {
        let mut cell = cell.clone();
        let effect = &mut cell.effect;
        effect.set = effect.set.iter().filter_map(|&object| self.classes.leader(object)).collect();
        effect.clear.retain(|object| self.classes.leader(*object).is_some());
        effect.clear_layers.retain(|layer| self.classes.layer_matters(*layer));
        effect.layer_moves.retain(|layer| self.classes.layer_matters(*layer));
        effect.set_moves.retain(|(layer, _)| self.classes.layer_matters(*layer));
        effect.clear_moves.retain(|(layer, _)| self.classes.layer_matters(*layer));
        cell
    }
}
