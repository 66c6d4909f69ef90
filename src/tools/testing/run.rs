//! Plays tests.

use std::sync::Arc;

use super::Solver;
use super::case::*;
use super::drawing::{self, BoardPrinter};
use crate::debug::Usage;
use crate::engine::{Cause, Engine, Event, Fault, Input, Options};
use crate::game::{Comparison, Game, LineId};
use crate::journey::{Outcome, Playthrough};
use crate::solve::Goal;
use crate::source::prose::count;

/// Runs the tests of one game, and remembers the rules that they fire.
pub(crate) struct Runner<'a> {
    game: &'a Arc<Game>,
    solver: &'a Solver<'a>,
    usage: Usage<'a>,
}

/// A test under way.
struct Session<'a> {
    run: Playthrough,
    settings: &'a Settings,
    /// What the moves since the last check brought about.
    events: Vec<Event>,
    played: usize,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(game: &'a Arc<Game>, solver: &'a Solver<'a>) -> Self {
        Self { game, solver, usage: Usage::new(game) }
    }

    pub(crate) fn unfired(&self) -> impl Iterator<Item = LineId> {
        self.usage.unfired()
    }

    /// Runs one of the test's `cases`.
    pub(crate) fn run(&mut self, test: &Test, case: Option<usize>) -> Result<(), Problem> {
        let mut session = self.start(test, case).map_err(|message| Problem { line: test.line, message })?;
        let mut continuing = false;
        for step in &test.steps {
            let result = match &step.action {
                Action::Moves(inputs) => {
                    if !continuing {
                        session.events.clear();
                    }
                    inputs.iter().try_for_each(|&input| self.play(&mut session, input))
                }
                Action::Continue => self.go_on(&mut session),
                Action::Check(check) => self.check(&session, check),
            };
            continuing = matches!(step.action, Action::Moves(_));
            result.map_err(|message| Problem { line: step.line, message })?;
        }
        Ok(())
    }

    fn start<'t>(&mut self, test: &'t Test, case: Option<usize>) -> Result<Session<'t>, String> {
        let seed = test.settings.seed.as_deref().unwrap_or(DEFAULT_SEED);
        let mut run = match &test.start {
            Start::Board(board) => Playthrough::on_board(self.game, board, seed, Options::default()),
            Start::Levels(levels) => {
                Playthrough::new(self.game, case.unwrap_or(levels.start), seed, Options::default())
            }
        };
        test.settings.counters.iter().for_each(|&(counter, value)| run.engine.start_with(counter, value));
        self.usage.between_inputs();
        run.observe(Cause::Start, &mut self.usage).map_err(|fault| self.fault(&fault, "as the level starts"))?;
        Ok(Session { events: run.events().cloned().collect(), run, settings: &test.settings, played: 0 })
    }

    fn play(&mut self, session: &mut Session, input: Input) -> Result<(), String> {
        if session.run.engine.won() {
            return Err(format!("the level is already won after {}, and more follow", count(session.played, "move")));
        }
        if session.run.has_ended() {
            return Err(format!("play has ended after {}, and more follow", count(session.played, "move")));
        }
        if let Input::Mouse(event, x, y) = input {
            if !self.game.prelude.takes(event) {
                return Err(format!("`{input}` needs a `mouse_{}` line in the game's prelude", event.name()));
            }
            session.cell_at(x.into(), y.into())?;
        }
        session.played += 1;
        let played = session.run.observe(Cause::Input(input), &mut self.usage);
        played.map_err(|fault| self.fault(&fault, &format!("in move {}", session.played)))?;
        session.events.extend(session.run.events().cloned());
        Ok(())
    }

    fn go_on(&mut self, session: &mut Session) -> Result<(), String> {
        require(session.run.won(), || {
            session.with_board(format!("`continue` follows a win, but {}", session.outcome()))
        })?;
        session.run.go_on().map_err(|fault| self.fault(&fault, "on the way to the next level"))?;
        session.events = session.run.events().cloned().collect();
        Ok(())
    }

    fn fault(&self, fault: &Fault, when: &str) -> String {
        match fault.line_number() {
            Some(line) => format!("{when}, at line {line} of the game: {fault}"),
            None => format!("{when}: {fault}"),
        }
    }

    fn check(&mut self, session: &Session, check: &Check) -> Result<(), String> {
        let (engine, game) = (&session.run.engine, &**self.game);
        match check {
            Check::Wins => {
                require(session.run.won(), || session.with_board(format!("wanted a win, but {}", session.outcome())))
            }
            Check::Loses(text) => {
                let lost = engine.lost().is_some_and(|said| text.as_ref().is_none_or(|text| text == said.trim()));
                let saying = text.as_ref().map(|text| format!(" that says \"{text}\"")).unwrap_or_default();
                require(lost, || session.with_board(format!("wanted a loss{saying}, but {}", session.outcome())))
            }
            Check::GoesOn => require(engine.outcome() == Outcome::On && !session.run.has_ended(), || {
                session.with_board(format!("wanted play to go on, but {}", session.outcome()))
            }),
            Check::Ends => require(session.run.has_ended(), || {
                session.with_board(format!("wanted play to end, but {}", session.outcome()))
            }),
            Check::InLevel(wanted) => require(session.run.level() == Some(*wanted), || {
                let found = session
                    .run
                    .level()
                    .map_or("on the test's own board".into(), |level| format!("in level {}", level + 1));
                session.with_board(format!("wanted play to be in level {}, but it is {found}", wanted + 1))
            }),
            Check::Gives(picture) => {
                BoardPrinter::new(game, session.settings).compare(engine.board(), picture).map_or(Ok(()), Err)
            }
            Check::Cell { x, y, terms } => session.check_cell(*x, *y, terms),
            Check::Count(named, comparison, wanted) => {
                let board = engine.board();
                let has = |cell: &usize| named.selector.holds(|object| board.has(object, *cell));
                let found = (0..board.width() * board.height()).filter(has).count() as i32;
                compare(&format!("the count of {}", named.name), found, *comparison, *wanted)
                    .map_err(|message| session.with_board(message))
            }
            Check::Counter(counter, comparison, wanted) => {
                compare(&game.counters[counter.index()].name, engine.counter(*counter), *comparison, *wanted)
            }
            Check::Message(wanted) => heard("message", wanted, session.messages()),
            Check::Sound(wanted) => heard("sound", wanted, session.sounds()),
            Check::Status(wanted) => match engine.status() {
                Some(found) => {
                    require(found.trim() == wanted, || format!("wanted the status \"{wanted}\", found \"{found}\""))
                }
                None => Err("the game has no status line".into()),
            },
            Check::Solvable => self.solution(engine, Goal::First).map(drop),
            Check::Unsolvable => match self.solver.win(engine, Goal::First, None)? {
                Some(inputs) => Err(format!("wanted no solution, but this wins: {}", Input::spell(&inputs))),
                None => Ok(()),
            },
            Check::Takes(comparison, wanted) => self.check_length(engine, *comparison, *wanted),
        }
    }

    fn check_length(&mut self, engine: &Engine, comparison: Comparison, wanted: i32) -> Result<(), String> {
        let shortest = match comparison {
            // The search can stop as soon as it has ruled out every shorter win.
            Comparison::GreaterOrEqual => match self.solver.win(engine, Goal::Shortest, Some(wanted as u32))? {
                Some(shortest) => shortest,
                None => return Ok(()),
            },
            // Any short enough win proves an upper bound, and is far cheaper to find than the shortest.
            Comparison::LessOrEqual if self.solution(engine, Goal::Any)?.len() as i32 <= wanted => return Ok(()),
            _ => self.solution(engine, Goal::Shortest)?,
        };
        compare("the length of the shortest win", shortest.len() as i32, comparison, wanted)
            .map_err(|message| format!("{message}: {}", Input::spell(&shortest)))
    }

    /// A win, which is also played so that the rules that it fires count.
    fn solution(&mut self, engine: &Engine, goal: Goal) -> Result<Vec<Input>, String> {
        let inputs = self.solver.win(engine, goal, None)?.ok_or("the solver proved that nothing wins from here")?;
        let mut replay = engine.clone();
        for &input in &inputs {
            replay
                .observe(Cause::Input(input), &mut self.usage)
                .map_err(|fault| self.fault(&fault, "in the solution"))?;
        }
        Ok(inputs)
    }
}

impl Session<'_> {
    fn outcome(&self) -> String {
        let state = match self.run.engine.lost() {
            _ if self.run.has_ended() => "is left for a menu".into(),
            _ if self.run.engine.won() => "is won".into(),
            Some(text) if text.is_empty() => "is lost".into(),
            Some(text) => format!("is lost (\"{text}\")"),
            None => "goes on".into(),
        };
        format!("after {} the level {state}", count(self.played, "move"))
    }

    fn with_board(&self, message: String) -> String {
        format!("{message}\n{}", BoardPrinter::new(self.run.engine.game(), self.settings).draw(self.run.engine.board()))
    }

    fn cell_at(&self, x: usize, y: usize) -> Result<usize, String> {
        let (width, height) = (self.run.engine.board().width(), self.run.engine.board().height());
        require(x < width && y < height, || format!("there is no cell {x},{y}: the board is {width} by {height}"))?;
        Ok(y * width + x)
    }

    fn check_cell(&self, x: usize, y: usize, terms: &[(bool, Named)]) -> Result<(), String> {
        let (board, cell) = (self.run.engine.board(), self.cell_at(x, y)?);
        terms.iter().try_for_each(|(wanted, named)| {
            require(named.selector.holds(|object| board.has(object, cell)) == *wanted, || {
                let (no, found) =
                    (if *wanted { "" } else { "no " }, drawing::names(self.run.engine.game(), board.objects_at(cell)));
                self.with_board(format!("wanted {no}{} in cell {x},{y}, found {found}", named.name))
            })
        })
    }

    fn messages(&self) -> impl Iterator<Item = &str> {
        self.events.iter().filter_map(Event::message).map(str::trim)
    }

    fn sounds(&self) -> impl Iterator<Item = &str> {
        let sounds = &self.run.engine.game().sounds;
        self.events.iter().filter_map(Event::sound).map(|id| sounds.seed(id))
    }
}

fn require(holds: bool, message: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(message()) }
}

fn compare(what: &str, found: i32, comparison: Comparison, wanted: i32) -> Result<(), String> {
    let relation = match comparison {
        Comparison::Equal => "",
        Comparison::NotEqual => "other than ",
        Comparison::Less => "under ",
        Comparison::LessOrEqual => "at most ",
        Comparison::Greater => "over ",
        Comparison::GreaterOrEqual => "at least ",
    };
    require(comparison.holds(found, wanted), || format!("wanted {what} to be {relation}{wanted}, but it is {found}"))
}

fn heard<'a>(kind: &str, wanted: &Option<String>, all: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let mut found: Vec<&str> = Vec::new();
    for text in all {
        if !found.contains(&text) {
            found.push(text);
        }
    }
    require(wanted.as_ref().map_or(found.is_empty(), |wanted| found.contains(&&**wanted)), || {
        let wanted = wanted.as_ref().map_or(format!("no {kind}"), |text| format!("the {kind} \"{text}\""));
        let found = if found.is_empty() { "none".into() } else { format!("\"{}\"", found.join("\", \"")) };
        format!("wanted {wanted}, found {found}")
    })
}
