//! Matching and applying rules; groups, loops and phases.

use super::{Feature, PlainEngine, TooLong};
use crate::game::*;
use crate::source::limits;

/// Each of a row's cells, with the board cell under it.
type Match = Vec<(CellId, usize)>;

impl PlainEngine<'_> {
    /// Returns whether any group made a change.
    pub(super) fn run_phase(&mut self, routine: usize, late: bool) -> Result<bool, TooLong> {
        let routine = &self.game.rules.routines[routine];
        let phase = if late { &routine.late } else { &routine.early };
        let (mut index, mut jumps, mut dirty, mut changed) = (0, 0, false, false);
        self.spend(10)?;
        while let Some(group) = phase.groups.get(index) {
            if !self.banned.contains(&group.rigid) && self.run_group(group, late)? {
                (dirty, changed) = (true, true);
            }
            index += 1;
            if let Some(looped) = phase.loops.iter().find(|looped| looped.end == index && dirty) {
                if jumps == limits::LOOP_JUMPS {
                    break;
                }
                (index, jumps, dirty) = (looped.start, jumps + 1, false);
            }
        }
        Ok(changed)
    }

    pub(super) fn run_group(&mut self, group: &Group, late: bool) -> Result<bool, TooLong> {
        let all = &self.game.rules.concrete[group.rules.clone()];
        let mut lines: Vec<LineId> = all.iter().map(|rule| rule.line).collect();
        lines.dedup();
        lines.retain(|&line| self.guard_holds(line));
        let rules: Vec<&Rule> = all.iter().filter(|rule| lines.contains(&rule.line)).collect();
        let mut matched = Vec::new();
        let mut changed = false;
        if group.random {
            let mut candidates = Vec::new();
            for rule in rules {
                candidates.extend(self.tuples(rule)?.into_iter().map(|tuple| (rule, tuple)));
            }
            if !candidates.is_empty() {
                let (rule, tuple) = &candidates[self.draw(candidates.len())];
                changed = self.apply(rule, tuple, group);
                self.enqueue(rule.line);
                matched.push(rule.line);
            }
        } else {
            let mut idle_runs = 0;
            for _ in 0..limits::GROUP_PASSES {
                let mut pass_changed = false;
                for rule in &rules {
                    let made_change = self.run_rule(rule, group, &mut matched)?;
                    let once = self.game.rules.line(rule.line).once;
                    pass_changed |= made_change && !once;
                    self.features.extend((made_change && once).then_some(Feature::Once));
                    idle_runs = if made_change { 0 } else { idle_runs + 1 };
                    if idle_runs == rules.len() && self.game.dialect.stops_mid_pass {
                        self.features.extend(
                            (changed && !std::ptr::eq(*rule, rules[rules.len() - 1])).then_some(Feature::MidPass),
                        );
                        break;
                    }
                }
                changed |= pass_changed;
                if !pass_changed {
                    break;
                }
            }
        }
        for line in lines.into_iter().filter(|line| matched.contains(line)) {
            changed |= self.count_and_call(line, late)?;
        }
        Ok(changed)
    }

    fn run_rule(&mut self, rule: &Rule, group: &Group, matched: &mut Vec<LineId>) -> Result<bool, TooLong> {
        let tuples = self.tuples(rule)?;
        let mut changed = false;
        for tuple in &tuples {
            if tuple.iter().all(|&(cell, at)| self.passes(cell, at)) {
                changed |= self.apply(rule, tuple, group);
            }
        }
        if !tuples.is_empty() {
            self.enqueue(rule.line);
            matched.push(rule.line);
        }
        Ok(changed)
    }

    /// One match from each row, joined, with the first row varying fastest.
    fn tuples(&mut self, rule: &Rule) -> Result<Vec<Match>, TooLong> {
        let anchors =
            if rule.direction.is_vertical() { self.column_order() } else { (0..self.squares.len()).collect() };
        let mut tuples = vec![Match::new()];
        for row in &rule.rows {
            let mut matches = Vec::new();
            for &anchor in &anchors {
                self.match_row(row, Some(anchor), rule.direction, &mut Match::new(), &mut matches);
            }
            let is_near =
                |found: &Match| row.contains(&Slot::Ellipsis) || found.iter().all(|&(_, at)| self.is_near(at));
            if !matches.iter().all(is_near) {
                let is_global = self.game.rules.line(rule.line).global;
                matches.retain(|found| is_global || is_near(found));
                self.features.insert(if is_global { Feature::Global } else { Feature::Radius });
            }
            self.spend(anchors.len() + 4 * tuples.len() * matches.len())?;
            tuples =
                matches.iter().flat_map(|last| tuples.iter().map(|first| [&first[..], &last[..]].concat())).collect();
        }
        Ok(tuples)
    }

    fn is_near(&self, cell: usize) -> bool {
        let Some(radius) = self.game.prelude.local_radius else { return true };
        let distance = |&player: &usize| {
            (cell % self.width).abs_diff(player % self.width).max((cell / self.width).abs_diff(player / self.width))
        };
        self.players.first().is_some_and(|player| distance(player) as i32 <= radius)
    }

    fn match_row(
        &self,
        slots: &[Slot],
        at: Option<usize>,
        way: Direction,
        so_far: &mut Match,
        matches: &mut Vec<Match>,
    ) {
        match (slots.split_first(), at) {
            (None, _) => matches.push(so_far.clone()),
            (Some((Slot::Ellipsis, rest)), _) => {
                for after_gap in std::iter::successors(at, |&cell| self.step(cell, way)) {
                    self.match_row(rest, Some(after_gap), way, so_far, matches);
                }
            }
            (Some((&Slot::Cell(cell), rest)), Some(at)) if self.passes(cell, at) => {
                so_far.push((cell, at));
                self.match_row(rest, self.step(at, way), way, so_far, matches);
                so_far.pop();
            }
            _ => {}
        }
    }

    fn passes(&self, cell: CellId, at: usize) -> bool {
        let (test, square) = (&self.game.rules.cell(cell).test, &self.squares[at]);
        let has = |object: &ObjectId| square.objects.contains(object);
        test.present.iter().all(has)
            && !test.absent.iter().any(has)
            && test.any_of.iter().all(|set| set.iter().any(has))
            && test.moves_present.iter().all(|(layer, moves)| moves.0 & !square.moves[layer.index()].0 == 0)
            && !test.moves_absent.iter().any(|(layer, moves)| moves.meets(square.moves[layer.index()]))
    }

    fn apply(&mut self, rule: &Rule, tuple: &Match, group: &Group) -> bool {
        let rigid = if self.game.rules.line(rule.line).rigid { group.rigid } else { 0 };
        let mut changed = false;
        for &(cell, at) in tuple {
            let moves = &self.game.rules.cell(cell).test.moves_present;
            self.features.extend(moves.iter().any(|(_, moves)| !moves.meets(Moves::KEYS)).then_some(Feature::Click));
            changed |= self.apply_effect(self.game.rules.cell(cell).effect.clone(), at, rigid);
        }
        changed
    }

    fn apply_effect(&mut self, mut effect: CellEffect, at: usize, rigid: u32) -> bool {
        let game = self.game;
        if !effect.random_objects.is_empty() {
            let drawn = effect.random_objects[self.draw(effect.random_objects.len())];
            effect.set.push(drawn);
            effect.clear_layers.push(game.object(drawn).layer);
            effect.clear_moves.push((game.object(drawn).layer, Moves::ALL));
        }
        for &layer in &effect.random_moves {
            effect.set_moves.push((layer, Moves::of(Direction::ALL[self.draw(4)])));
        }
        let old = self.squares[at].clone();
        let square = &mut self.squares[at];
        square.objects.retain(|o| !effect.clear.contains(o) && !effect.clear_layers.contains(&game.object(*o).layer));
        square.objects.extend(effect.set);
        effect.clear_moves.iter().for_each(|(layer, moves)| square.moves[layer.index()].0 &= !moves.0);
        effect.layer_moves.iter().for_each(|layer| square.moves[layer.index()] = Moves::NONE);
        effect.set_moves.iter().for_each(|(layer, moves)| square.moves[layer.index()].0 |= moves.0);
        if effect.layer_moves.iter().any(|layer| square.marks[layer.index()] == 0) {
            effect.layer_moves.iter().for_each(|layer| square.marks[layer.index()] |= rigid);
        }
        self.record.created.extend(square.objects.difference(&old.objects));
        self.record.destroyed.extend(old.objects.difference(&square.objects));
        *square != old
    }

    fn enqueue(&mut self, line: LineId) {
        let (game, line) = (self.game, self.game.rules.line(line));
        let commands = &line.commands;
        let (cancels, restarts) = (commands.contains(&Command::Cancel), commands.contains(&Command::Restart));
        if self.queued(Effect::Cancel) || self.queued(Effect::Restart) && !cancels {
            return;
        }
        if cancels || restarts {
            self.queue.clear();
            self.status = self.status.filter(|_| !game.dialect.status_at_once);
        }
        for &command in commands {
            if matches!(command, Command::Log(_)) || self.queue.iter().any(|&queued| command.repeats(queued)) {
                continue;
            }
            self.queue.push(command);
            if let Command::Set(setting, value) = command {
                self.settings[setting as usize] = value;
                self.features.insert(Feature::Setting);
                if setting.centres_camera() {
                    self.centre();
                }
            }
            if let Command::Play(piece) = command {
                self.music = Some(piece);
                self.features.insert(Feature::Music);
            }
            if let (Command::Status(text), true) = (command, game.dialect.status_at_once) {
                self.status = Some(text);
            }
        }
        if let (Some(routine), Some(flows)) = (line.jump(game.dialect), &game.rules.flows) {
            self.pending_call = flows[usize::from(line.late)].target(routine.index());
        }
    }
}
