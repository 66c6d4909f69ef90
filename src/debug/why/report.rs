//! A finding in words.

use std::fmt::Write;

use super::Suspect;
use super::finding::{Finding, PATIENCE};
use crate::debug::miss::{Flaw, Laid, Miss, Near};
use crate::debug::sheet::Sheet;
use crate::debug::tell::{board_with_rulers, no_turn};
use crate::debug::trace::{Trace, What};
use crate::debug::words::{Teller, cause_name, move_names};
use crate::game::{Line, Moves, Routine};
use crate::source::Span;
use crate::source::prose::{count, listed};

impl Suspect<'_> {
    /// Tells of the move's own turn, and of the `again` turn that came nearest if that came nearer.
    pub(super) fn report(&self, number: usize, trace: &Trace) -> String {
        let subject = self.subject;
        let mut text = format!("line {}  {}\n", subject.number(self.line), subject.rule_text(self.line));
        let heading = match number {
            0 => "At the start of the level".to_owned(),
            _ => format!("In move {number} ({})", cause_name(trace.cause)),
        };
        if self.home.is_none() {
            return text + "\nIt can never fire: it compiles to no rule that can match. `pzl check` says why.\n";
        }
        if !trace.steps.iter().any(|step| matches!(step.what, What::Began(_))) {
            let reason = if trace.steps.is_empty() { no_turn(&subject.game, trace.cause) } else { "that runs no rule" };
            let advice = if number == 0 { " Give --moves, to ask about the last of them." } else { "" };
            return format!("{text}\n{heading} it did not fire: {reason}.{advice}\n");
        }
        let (mut sheet, mut patience) = (trace.start.clone(), PATIENCE);
        let findings: Vec<_> = trace.turns().map(|steps| self.examine(steps, &mut sheet, &mut patience)).collect();
        let nearest = (0..findings.len()).min_by_key(|&turn| findings[turn].distance()).unwrap_or(0);
        let _ = write!(text, "\n{heading} {}", self.finding(&findings[0], trace));
        if nearest > 0 {
            let _ = write!(text, "\nIn `again` turn {nearest} after that, {}", self.finding(&findings[nearest], trace));
        }
        if patience == 0 || trace.steps.iter().any(|step| matches!(step.what, What::Omitted(_))) {
            text += "\nThe move is so long that only its first part was examined.\n";
        }
        text
    }

    fn finding(&self, finding: &Finding, trace: &Trace) -> String {
        match finding {
            Finding::Fired { times, matches, undone } => {
                let times = if *times == 1 { "once".to_owned() } else { count(*times, "time") };
                let mut text = format!("it did fire, {times}{}\n", if matches.is_empty() { "." } else { ":" });
                text.extend(matches.iter().map(|words| format!("  {words}\n")));
                text.extend(undone.iter().map(|words| format!("But that did not last: {words}.\n")));
                text
            }
            Finding::Banned(ban) => format!("its rigid group was banned: {ban}.\n"),
            Finding::Idle(places) => {
                format!("it matched at {places}, but changed nothing: the cells are already as its right side asks.\n")
            }
            Finding::PassedOver(Some(line)) => {
                format!("it matched, but its random group chose line {}.\n", self.subject.number(*line))
            }
            Finding::PassedOver(None) => "it matched, but its random group chose another match.\n".to_owned(),
            Finding::Missed { miss, sheet, matches_late } => self.miss(miss, sheet, *matches_late),
            Finding::Guarded(guard) => format!("it was not tried, since its guard {guard}.\n"),
            Finding::Unreached => format!("it was not tried: {}.\n", self.unreached(trace)),
        }
    }

    fn unreached(&self, trace: &Trace) -> String {
        let fault = trace.steps.iter().find_map(|step| match &step.what {
            What::Warning(fault) | What::Failed(fault) => Some(fault),
            _ => None,
        });
        match (self.home, fault) {
            (Some((routine, _)), _) if !routine.name.is_empty() && !self.is_called(routine, trace) => {
                self.never_called(routine)
            }
            (_, Some(fault)) => fault.to_string(),
            _ => "the turn ended before it".to_owned(),
        }
    }

    /// The lines that call the routine in this line's phase, or in the other.
    fn callers(&self, routine: &Routine, in_same_phase: bool) -> Vec<u32> {
        let rules = &self.subject.game.rules;
        let calls = |line: &&Line| {
            let is_target =
                line.call.as_ref().is_some_and(|call| rules.routines[call.routine.index()].name == routine.name);
            is_target && (line.late == rules.line(self.line).late) == in_same_phase
        };
        rules.lines.iter().filter(calls).map(|line| line.number).collect()
    }

    fn is_called(&self, routine: &Routine, trace: &Trace) -> bool {
        let callers = self.callers(routine, true);
        let mut first_turn = trace.turns().take(1).flatten();
        first_turn
            .any(|step| matches!(step.what, What::Called { line } if callers.contains(&self.subject.number(line))))
    }

    fn never_called(&self, routine: &Routine) -> String {
        let (name, is_late) = (&routine.name, self.subject.game.rules.line(self.line).late);
        match &self.callers(routine, true)[..] {
            [] if self.callers(routine, false).is_empty() => {
                format!("it is in the subroutine {name}, which no line calls")
            }
            [] if is_late => format!("it is late, and no late line calls its subroutine, {name}"),
            [] => format!("it is not late, and only late lines call its subroutine, {name}"),
            [one] => format!("its subroutine, {name}, was not called. Line {one} would call it: ask --why {one}"),
            many => {
                let lines = listed(many.iter().map(u32::to_string));
                format!("its subroutine, {name}, was not called. Lines {lines} would call it: ask --why of them")
            }
        }
    }

    fn miss(&self, miss: &Miss, sheet: &Sheet, matches_late: bool) -> String {
        let teller = Teller { subject: self.subject, sheet };
        let way = miss.direction.map_or(String::new(), |direction| format!(", facing {}", direction.name()));
        let mut text = format!("it did not fire. Its nearest miss{way}:\n\n{}\n", self.underlined(miss));
        let terms = miss.cells.iter().flat_map(|cell| &cell.terms);
        let width = terms.map(|(term, _)| term.words.chars().count()).fold(EMPTY_CELL.len(), usize::max);
        let places: Vec<String> = miss.cells.iter().map(|cell| format!("({},{})", cell.at.0, cell.at.1)).collect();
        let margin = places.iter().map(String::len).max().unwrap_or(0);
        for (cell, place) in miss.cells.iter().zip(&places) {
            for (index, (term, verdict)) in self.verdicts(teller, cell).into_iter().enumerate() {
                let _ = writeln!(text, "  {:margin$}  {term:width$}  {verdict}", if index == 0 { place } else { "" });
            }
        }
        if miss.cost == 0 {
            text += "\nEach term holds by itself, but one object cannot meet two terms of a cell.\n";
        }
        if matches_late {
            text += "\nIt would match once things have moved. If that is what you mean, start it with `late`.\n";
        }
        text + "\nThe board when its turn came:\n\n" + &board_with_rulers(&self.subject.game, &sheet.to_level())
    }

    /// The rule, with a mark under each term that failed.
    fn underlined(&self, miss: &Miss) -> String {
        let span = self.subject.game.rules.line(self.line).span;
        let terms = miss.cells.iter().flat_map(|cell| &cell.terms);
        let failed: Vec<Span> = terms.filter(|(_, flaw)| flaw.is_some()).filter_map(|(term, _)| term.span).collect();
        let written = self.subject.source.slice(span).replace('\t', " ");
        let is_failed = |at: usize| failed.iter().any(|term| term.range().contains(&(span.start as usize + at)));
        let marks: String = written.char_indices().map(|(at, _)| if is_failed(at) { '^' } else { ' ' }).collect();
        format!("  {written}\n  {marks}").trim_end().to_owned() + "\n"
    }

    fn verdicts(&self, teller: Teller, laid: &Laid) -> Vec<(String, String)> {
        let cell = teller.sheet.cell_at(laid.at.0, laid.at.1);
        let verdict = |flaw: Option<&Flaw>| {
            flaw.map_or("ok".to_owned(), |flaw| format!("FAILS: {}", explain(teller, flaw, cell)))
        };
        let terms = laid.terms.iter().map(|(term, flaw)| (term.words.clone(), verdict(flaw.as_ref())));
        let place = (laid.terms.is_empty() || matches!(laid.flaw, Some(Flaw::TooFar(_))))
            .then(|| (EMPTY_CELL.to_owned(), verdict(laid.flaw.as_ref())));
        terms.chain(place).collect()
    }
}

const EMPTY_CELL: &str = "(any)";

fn explain(teller: Teller, flaw: &Flaw, cell: Option<usize>) -> String {
    let sheet = teller.sheet;
    match flaw {
        Flaw::Missing { objects, all } => {
            let held = format!("the cell holds {}", teller.names(cell.map_or(&[], |cell| &sheet.cells[cell].objects)));
            let is_anywhere = sheet.cells.iter().any(|cell| objects.iter().any(|&object| cell.has(object)));
            let lacks = if *all { format!(", without {}", teller.names(objects)) } else { String::new() };
            format!("{held}{lacks}{}", if is_anywhere { "" } else { "; there is none anywhere on the board" })
        }
        Flaw::Unwanted(objects) => {
            format!("{} {} there", teller.names(objects), if objects.len() == 1 { "is" } else { "are" })
        }
        Flaw::Movement(object, moves) => {
            let name = teller.subject.name(*object);
            match *moves {
                Moves::NONE => format!("{name} is there, but is not moving"),
                Moves::ACTION => format!("{name} is there, but has action"),
                moves @ (Moves::LEFT_CLICK | Moves::RIGHT_CLICK) => {
                    format!("{name} is there, but has {}", move_names(moves))
                }
                moves => format!("{name} is there, but is moving {}", move_names(moves)),
            }
        }
        Flaw::TooFar(Near { centre: None, .. }) => {
            "under local_radius nothing matches with no player; see `global`".to_owned()
        }
        Flaw::TooFar(Near { centre: Some((x, y)), radius }) => {
            format!("that is beyond local_radius {radius} of the player at ({x},{y}); see `global`")
        }
        Flaw::OffTheBoard => "that is off the edge of the level".to_owned(),
    }
}
