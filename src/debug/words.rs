//! One step in words.

use super::Subject;
use super::sheet::{Contents, Sheet};
use super::trace::{Ban, Blocked, Fate, Moved, Obstacle, Step, What};
use crate::engine::{Cause, Exit, Input};
use crate::game::{Command, CounterId, Game, Group, LineId, Moves, ObjectId, RuleId, Slot, TextPart};
use crate::source::prose::{count, listed};

/// A short label, and what goes with it.
pub(crate) type Entry = (&'static str, String);

/// Words steps. `sheet` is the board just after the step.
#[derive(Clone, Copy)]
pub(crate) struct Teller<'a> {
    pub(crate) subject: &'a Subject,
    pub(crate) sheet: &'a Sheet,
}

pub(crate) fn cause_name(cause: Cause) -> String {
    match cause {
        Cause::Start => "level start".to_owned(),
        Cause::Again => "again".to_owned(),
        Cause::Return => "return".to_owned(),
        Cause::Input(Input::Tick) => "tick".to_owned(),
        Cause::Input(Input::Undo) => "undo".to_owned(),
        Cause::Input(Input::Restart) => "restart".to_owned(),
        Cause::Input(Input::Mouse(event, x, y)) => format!("mouse {} at ({x},{y})", event.name()),
        Cause::Input(Input::Key(name)) => format!("key {}", name.as_str()),
        Cause::Input(input) => move_names(input.movement()),
    }
}

pub(super) fn move_names(moves: Moves) -> String {
    moves.indices().map(|index| Moves::NAMES[index]).collect::<Vec<_>>().join("+")
}

/// The first and last lines of the early group that has this rigid number.
fn rigid_lines(game: &Game, rigid: u32) -> Option<(LineId, LineId)> {
    let mut groups = game.rules.routines.iter().flat_map(|routine| &routine.early.groups);
    let Group { rules, .. } = groups.find(|group| group.rigid == rigid)?;
    let rules = &game.rules.concrete[rules.clone()];
    Some((rules.first()?.line, rules.last()?.line))
}

impl Teller<'_> {
    pub(crate) fn place(&self, cell: usize) -> String {
        let (x, y) = self.sheet.place(cell);
        format!("({x},{y})")
    }

    pub(super) fn places(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| self.place(cell)).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn names(&self, objects: &[ObjectId]) -> String {
        if objects.is_empty() { "nothing".to_owned() } else { listed(objects.iter().map(|&id| self.subject.name(id))) }
    }

    /// Each object with its movement, as a rule would write it, and then any movement that has no object.
    pub(crate) fn terms(&self, contents: &Contents, is_shown: impl Fn(ObjectId) -> bool) -> Vec<String> {
        let game = &self.subject.game;
        let term = |&object: &ObjectId| match contents.moves_on(game.object(object).layer) {
            Moves::NONE => is_shown(object).then(|| self.subject.name(object).to_owned()),
            moves => Some(format!("{} {}", move_names(moves), self.subject.name(object))),
        };
        let strays = contents.moves.iter().filter(|&&(layer, _)| contents.on_layer(game, layer).is_empty());
        let strays = strays.map(|&(layer, moves)| format!("{} (empty layer {})", move_names(moves), layer.index() + 1));
        contents.objects.iter().filter_map(term).chain(strays).collect()
    }

    /// A cell before and after a step. The background is left out, unless it changes or `is_tested`.
    fn sides(&self, step: &Step, cell: usize, is_tested: impl Fn(ObjectId) -> bool) -> (String, String) {
        let (game, after) = (&self.subject.game, &self.sheet.cells[cell]);
        let before = step.changes.iter().find(|change| change.cell == cell).map_or(after, |change| &change.before);
        let floor = game.background.map(|object| game.object(object).layer);
        let is_shown = |object| {
            Some(game.object(object).layer) != floor || is_tested(object) || before.has(object) != after.has(object)
        };
        (self.terms(before, is_shown).join(" "), self.terms(after, is_shown).join(" "))
    }

    /// Each cell of a match, before and after.
    fn matched_sides(&self, step: &Step, rule: RuleId, cells: &[usize]) -> Vec<(String, String)> {
        let rules = &self.subject.game.rules;
        let tests = rules.cells_of(rules.rule(rule)).map(|cell| &cell.test);
        tests.zip(cells).map(|(test, &cell)| self.sides(step, cell, |object| test.present.contains(&object))).collect()
    }

    /// A match written as a rule, with what the cells really held and now hold.
    pub(super) fn match_as_rule(&self, step: &Step, rule: RuleId, cells: &[usize]) -> String {
        let sides = self.matched_sides(step, rule, cells);
        let side = |pick: fn(&(String, String)) -> &str| {
            let mut cells = sides.iter().map(pick);
            let rows = self.subject.game.rules.rule(rule).rows.iter().map(|row| {
                let slots = row.iter().map(|slot| if *slot == Slot::Ellipsis { Some("...") } else { cells.next() });
                let spaced = slots.flatten().map(|cell| if cell.is_empty() { " ".into() } else { format!(" {cell} ") });
                format!("[{}]", spaced.collect::<Vec<String>>().join("|"))
            });
            rows.collect::<Vec<_>>().join(" ")
        };
        match (side(|sides| &sides.0), side(|sides| &sides.1)) {
            (before, after) if before == after => format!("at {}: {before}", self.places(cells)),
            (before, after) => format!("at {}: {before} -> {after}", self.places(cells)),
        }
    }

    /// A match with a line to each cell.
    pub(crate) fn match_by_cell(&self, step: &Step, rule: RuleId, cells: &[usize]) -> Vec<String> {
        let or_empty = |words: String| if words.is_empty() { "empty".to_owned() } else { words };
        let line = |(&cell, (before, after)): (&usize, (String, String))| match before == after {
            true => format!("{} {}", self.place(cell), or_empty(before)),
            false => format!("{} {} -> {}", self.place(cell), or_empty(before), or_empty(after)),
        };
        cells.iter().zip(self.matched_sides(step, rule, cells)).map(line).collect()
    }

    /// Any step but a match.
    pub(crate) fn entries(&self, step: &Step) -> Vec<Entry> {
        let (game, number) = (&self.subject.game, |line: &LineId| self.subject.number(*line));
        let entry = match &step.what {
            What::Began(cause) => return self.input(step, *cause),
            What::Movement { moved, blocked } => return self.movement(step, moved, blocked),
            What::Retry(bans) => return bans.iter().map(|&ban| ("rigid", self.ban(ban))).collect(),
            What::Guard { line, holds, counters } => {
                ("guard", format!("line {}: {}", number(line), self.guard(*line, *holds, counters)))
            }
            What::Assigned { counter, value, .. } => {
                ("counter", format!("{} = {value}", game.counters[counter.index()].name))
            }
            What::Queued { command, .. } => ("command", self.command(*command)),
            What::Called { line } => {
                let routine =
                    game.rules.line(*line).call.as_ref().map(|call| &game.rules.routines[call.routine.index()]);
                ("call", format!("{}, from line {}", routine.map_or("", |routine| &routine.name), number(line)))
            }
            What::TakenBack(Some(line)) => ("cancel", format!("line {} takes the whole turn back", number(line))),
            What::TakenBack(None) => {
                ("cancel", "no player moved, so require_player_movement takes the turn back".to_owned())
            }
            What::Restarted => ("restart", format!("back to the restart point; {}", changed_cells(step))),
            What::Undone => ("undo", changed_cells(step)),
            What::Again { line, fate } => ("again", again(number(line), *fate)),
            What::Message(words) => ("message", words.clone()),
            What::Left(Exit::Goto(section)) => {
                ("result", format!("play goes to the section {}", game.sections[*section].name))
            }
            What::Left(Exit::Link(_)) => ("result", "play follows the link, and a win will bring it back".to_owned()),
            What::Left(Exit::Quit) => ("result", "play leaves for the menu".to_owned()),
            What::Left(Exit::Undo(_)) => {
                ("undo", "this level has nothing to undo, so any earlier one is next".to_owned())
            }
            What::NoLink => {
                ("link", "no player is on a link's object, as the level is drawn; the turn ends here".to_owned())
            }
            What::Won => ("result", "the level is won".to_owned()),
            What::Lost(words) => ("result", format!("the level is lost: {words}").trim_end_matches(": ").to_owned()),
            What::Warning(fault) => ("warning", fault.to_string()),
            What::Failed(fault) => ("error", fault.to_string()),
            What::Omitted(steps) => ("cut", format!("{steps} more steps are too many to keep")),
            What::Fired { .. } | What::Tried(_) | What::Idle { .. } | What::Offered => return Vec::new(),
        };
        vec![entry]
    }

    /// With its argument, unless a later step shows that.
    fn command(&self, command: Command) -> String {
        let game = &self.subject.game;
        match command {
            Command::Goto(section) => format!("goto {}", game.sections[section as usize].name),
            Command::Play(piece) => format!("play {}", game.music.pieces[piece.index()].name),
            Command::Log(text) => game.rules.text(text).0.iter().fold("log ".into(), |words, part| match part {
                TextPart::Literal(literal) => words + literal,
                TextPart::Counter(counter) => format!("{words}{{{}}}", game.counters[counter.index()].name),
            }),
            _ => command.to_string(),
        }
    }

    fn input(&self, step: &Step, cause: Cause) -> Vec<Entry> {
        let gained = |cell: usize, before: &Contents| {
            let (after, game) = (&self.sheet.cells[cell], &self.subject.game);
            let is_new = |&object: &ObjectId| {
                let layer = game.object(object).layer;
                !before.has(object) || before.moves_on(layer) != after.moves_on(layer)
            };
            let objects = after.objects.iter().copied().filter(is_new).collect();
            let moves = after.moves.iter().copied().filter(|&(layer, moves)| before.moves_on(layer) != moves).collect();
            format!("{} at {}", self.terms(&Contents { objects, moves }, |_| true).join(" "), self.place(cell))
        };
        match cause {
            Cause::Start => vec![("opening", "run_rules_on_level_start runs the rules once".to_owned())],
            Cause::Return => vec![("opening", "coming back by a link runs the rules once".to_owned())],
            Cause::Input(input) if step.changes.is_empty() && !input.movement().is_empty() => {
                vec![("input", "there is no player on the board to take it".to_owned())]
            }
            _ => step.changes.iter().map(|change| ("input", gained(change.cell, &change.before))).collect(),
        }
    }

    fn movement(&self, step: &Step, moved: &[Moved], blocked: &[Blocked]) -> Vec<Entry> {
        let moves = moved.iter().map(|Moved { objects, from, to }| {
            ("moved", format!("{} from {} to {}", self.names(objects), self.place(*from), self.place(*to)))
        });
        let entries: Vec<Entry> = moves.chain(blocked.iter().map(|stuck| ("blocked", self.blocked(stuck)))).collect();
        if entries.is_empty() && !step.changes.is_empty() { vec![("moved", "nothing".to_owned())] } else { entries }
    }

    fn blocked(&self, Blocked { objects, cell, moves, obstacle }: &Blocked) -> String {
        let who = if objects.is_empty() { "a movement with no object".to_owned() } else { self.names(objects) };
        let why = match obstacle {
            Obstacle::Edge => "that is the edge of the level".to_owned(),
            Obstacle::Objects(objects, cell) => format!("{} is at {}", self.names(objects), self.place(*cell)),
            Obstacle::Torn => "it has more than one movement".to_owned(),
        };
        format!("{who} at {} cannot go {}: {why}", self.place(*cell), move_names(*moves))
    }

    pub(super) fn ban(&self, Ban { rigid, cell }: Ban) -> String {
        let number = |line| self.subject.number(line);
        let group = match rigid_lines(&self.subject.game, rigid) {
            Some((first, last)) if first == last => format!("line {}", number(first)),
            Some((first, last)) => format!("lines {} to {}", number(first), number(last)),
            None => {
                return format!("the marks of several groups are stuck at {}; the turn starts over", self.place(cell));
            }
        };
        format!("a movement is stuck at {}, so the turn starts over without {group}", self.place(cell))
    }

    /// As in `{fuse = 0} is false: fuse is 3`.
    pub(super) fn guard(&self, line: LineId, holds: bool, counters: &[(CounterId, i32)]) -> String {
        let text = self.subject.rule_text(line);
        let braced = text.find('{').zip(text.find('}')).and_then(|(open, close)| text.get(open..=close));
        let value = |wanted| counters.iter().find(|(counter, _)| *counter == wanted).map_or(0, |&(_, value)| value);
        let readings = self.subject.game.rules.line(line).guard.as_ref().map(|test| self.readings(test, &value));
        let readings = readings.filter(|words| !words.is_empty()).map_or(String::new(), |words| format!(": {words}"));
        format!("{} is {holds}{readings}", braced.unwrap_or("its guard"))
    }
}

fn changed_cells(step: &Step) -> String {
    format!("{} changed", count(step.changes.len(), "cell"))
}

fn again(line: u32, fate: Fate) -> String {
    match fate {
        Fate::Runs => format!("line {line} asked for another turn, which follows"),
        Fate::Ignored => format!("line {line} asked in vain, since this turn changed nothing"),
        Fate::Futile => format!("line {line} asked in vain, since another turn would change nothing"),
    }
}
