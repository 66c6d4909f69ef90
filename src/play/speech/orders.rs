//! What each typed line does.

use std::time::Duration;

use serde_json::Value;

use super::describe;
use super::narrator::Narrator;
use crate::engine::{Engine, Input};
use crate::game::{CounterId, Game, Mouse};
use crate::play::keys::Command;
use crate::play::screens::{
    Action, Card, Context, Page, Requests, Round, SETTINGS, Screen, Screens, Stage, StartOver, TitleItem,
};
use crate::play::session::tick_interval;
use crate::play::wording;
use crate::source::prose;

const HELP: [&str; 9] = [
    "Move with up, down, left, right, action and wait, or their letters u d l r x and a full stop, several to a line.",
    "For the mouse: click, rightclick, drag, release or hover, then a column and a row. Both count from 1.",
    "Ask with look, around, board, row 2, column 3, cell 3 2, where crate, changes, goal and status.",
    "Go back with undo (z), redo (y), restart, rewind (to the start, keeping the history), clean and reseed.",
    "branches lists the ways that you have tried, and branch 2 goes to the end of one. other takes up another attempt.",
    "hint gives a hint in three steps.",
    "levels lists the levels, and level 3 plays one. watch replays your best run. title leaves the level, and leave goes back from a linked one.",
    "settings lists the settings, and set dead_end_warning on changes one.",
    "quit saves and ends.",
];

const SYNONYMS: [(&str, &str); 9] = [
    ("up", "u"),
    ("down", "d"),
    ("left", "l"),
    ("right", "r"),
    ("action", "x"),
    ("wait", "."),
    ("undo", "z"),
    ("redo", "y"),
    ("restart", "@"),
];

/// The commands of a line that is all moves. `None` among them is a wait.
fn moves(words: &[&str], game: &Game) -> Option<Vec<Option<Command>>> {
    let own = |name: &str| {
        game.keys.iter().position(|key| key.name.as_str() == name).map(|key| vec![Some(Command::Own(key as u8))])
    };
    let commands = [
        Command::Up,
        Command::Down,
        Command::Left,
        Command::Right,
        Command::Action,
        Command::Undo,
        Command::Redo,
        Command::Restart,
    ];
    let letter =
        |letter| (letter == '.').then_some(None).or_else(|| "udlrxzy@".find(letter).map(|at| Some(commands[at])));
    let spelt = |word: &str| {
        let letters = SYNONYMS.iter().find(|(name, _)| *name == word).map_or(word, |(_, letter)| letter);
        letters.chars().map(letter).collect::<Option<Vec<_>>>()
    };
    let mut moves = Vec::new();
    for piece in words.iter().flat_map(|word| word.split_inclusive(']')) {
        let (plain, bracketed) = piece
            .strip_suffix(']')
            .and_then(|it| it.split_once('['))
            .map_or((piece, None), |(plain, name)| (plain, Some(name)));
        moves.extend(spelt(plain).or_else(|| own(plain))?);
        moves.extend(bracketed.map_or(Some(Vec::new()), own)?);
    }
    Some(moves).filter(|moves| !moves.is_empty())
}

/// A number from 1, as a place from 0.
fn place(word: &str) -> Option<usize> {
    word.parse::<usize>().ok()?.checked_sub(1)
}

fn answer(engine: &Engine, words: &[&str]) -> Option<Vec<String>> {
    let (width, height) = (engine.board().width(), engine.board().height());
    let row = |y: usize| format!("Row {}: {}.", y + 1, describe::line(engine, (0..width).map(|x| (x, y))));
    Some(match *words {
        ["look"] => describe::overview(engine),
        ["around"] | ["where"] => describe::surroundings(engine),
        ["board"] => (0..height).map(row).collect(),
        ["row", y] => vec![row(place(y)?)],
        ["column", x] => {
            let x = place(x)?;
            vec![format!("Column {}: {}.", x + 1, describe::line(engine, (0..height).map(|y| (x, y))))]
        }
        ["cell" | "at", x, y] => {
            let cell = (place(x)?, place(y)?);
            vec![format!("{}: {}.", wording::cell(cell), describe::contents(engine, cell))]
        }
        ["where" | "find", .., name] => describe::find(engine, name),
        ["goal"] => vec![describe::goal(engine).unwrap_or("The game does not state its goal.".into())],
        _ => return None,
    })
}

fn status(round: &Round) -> String {
    let (session, tally) = (&round.session, round.tally());
    let limit = Some(session.count(CounterId::MOVE_LIMIT)).filter(|&limit| limit > 0);
    let facts = [
        Some(format!(
            "{}{}",
            wording::count(tally.moves, "move"),
            limit.map(|it| format!(" of {it}")).unwrap_or_default()
        )),
        round.par.moves(session).map(|par| format!("par {par}")),
        Some(format!("time {}", wording::time(tally.time))),
        round.time_limit().map(|limit| format!("limit {}", wording::time(limit))),
        session.engine.status(),
    ];
    format!("{}.", facts.into_iter().flatten().chain(wording::goals(&session.engine)).collect::<Vec<_>>().join(", "))
}

fn play_move(command: Option<Command>, screens: &mut Screens, context: &Context, out: &mut Requests) {
    if let Some(command) = command {
        return screens.act(Action::Do(command), context, out);
    }
    let Some(round) = screens.round_mut().filter(|it| !it.session.is_over() && !it.session.again_pending()) else {
        return;
    };
    // Only a realtime game has ticks. In any other, waiting does no more than use up a time limit.
    let tick = tick_interval(&round.session.engine);
    if tick.is_some() {
        round.play(Input::Tick, context, out);
    }
    if round.time_limit().is_some() {
        round.run_clock(tick.unwrap_or(Duration::from_secs(1)), context, out);
    }
}

impl Narrator {
    pub(crate) fn hear(&mut self, line: &str, screens: &mut Screens, context: &Context, out: &mut Requests) {
        let line = line.to_lowercase();
        let words: Vec<&str> =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty()).collect();
        let engine = match &screens.stage {
            Stage::Replay(viewer) => Some(&viewer.playback.session.engine),
            _ => screens.round().map(|round| &round.session.engine),
        };
        if let Some(lines) = engine.and_then(|engine| answer(engine, &words)) {
            return lines.into_iter().for_each(|line| out.say(line));
        }
        let Some(actions) = general_order(&words, screens, context, out)
            .or_else(|| self.stage_order(&words, screens, out))
            .or_else(|| self.level_order(&words, screens, context, out))
        else {
            return out.say(format!("\"{}\" means nothing here. Type help for the commands.", words.join(" ")));
        };
        actions.into_iter().for_each(|action| screens.act(action, context, out));
        if words == ["watch"] && screens.behind.is_some() {
            out.say("Type stop to go back to your game.");
        }
    }

    fn stage_order(&mut self, words: &[&str], screens: &mut Screens, out: &mut Requests) -> Option<Vec<Action>> {
        let action = match (&screens.stage, words) {
            (Stage::Chooser(chooser), [number]) => {
                let game = place(number).filter(|&place| place < chooser.listings.len())?;
                return Some(vec![Action::Select(game), Action::Do(Command::Action)]);
            }
            (Stage::Replay(_), ["stop"]) if screens.behind.is_some() => Action::Do(Command::Menu),
            (Stage::Replay(viewer), _) => {
                let moves = match words {
                    [] | ["next"] => viewer.playback.moves + 1,
                    ["back"] => viewer.playback.moves.saturating_sub(1),
                    ["end"] => viewer.total,
                    ["restart"] => 0,
                    _ => return None,
                };
                self.expects_change = true;
                Action::Scrub { branch: 0, moves }
            }
            (Stage::Game(_), ["levels"]) => Action::Open(Page::Levels),
            (Stage::Game(playing), ["level", number]) => {
                Action::Level(place(number).filter(|&level| level < playing.game().levels.len())?)
            }
            (Stage::Game(playing), ["section", number]) => {
                Action::Section(place(number).filter(|&section| playing.cards.contains(&Card::Section(section)))?)
            }
            (Stage::Game(playing), ["leave"]) if playing.is_linked() => Action::Leave,
            (Stage::Game(playing), _) if matches!(playing.screen, Screen::Title(_)) => match words {
                [] | ["continue" | "start" | "x"] => Action::Choose(TitleItem::Continue),
                ["new"] | ["new", "game"] => Action::Choose(TitleItem::New),
                _ => return None,
            },
            (Stage::Game(_), ["title"]) => Action::Title,
            (Stage::Game(_), ["watch"]) => Action::WatchBest,
            (Stage::Game(playing), ["other"]) if playing.other_attempts().is_empty() => {
                out.say("There is no other attempt at this level.");
                return Some(Vec::new());
            }
            (Stage::Game(_), ["other"]) => Action::OtherAttempt,
            (Stage::Game(playing), [word]) => {
                let ways = [
                    ("rewind", StartOver::KeepingHistory),
                    ("clean", StartOver::Clean),
                    ("reseed", StartOver::NewSeed),
                ];
                let (_, way) = ways.into_iter().find(|(name, _)| name == word)?;
                if !playing.ways_to_start_over().contains(&way) {
                    out.say("This game does not offer that.");
                    return Some(Vec::new());
                }
                (self.expects_change, self.is_restless) = (true, false);
                Action::StartOver(way)
            }
            _ => return None,
        };
        Some(vec![action])
    }

    fn level_order(
        &mut self,
        words: &[&str],
        screens: &mut Screens,
        context: &Context,
        out: &mut Requests,
    ) -> Option<Vec<Action>> {
        if let ["branches"] | ["branch", _] = words {
            screens.playing_mut()?.rebuild_history(Action::Close, context, out);
        }
        let round = screens.round()?;
        match *words {
            [] => describe::surroundings(&round.session.engine).into_iter().for_each(|line| out.say(line)),
            ["changes"] => match describe::changes(&round.session.engine, &self.changes, true) {
                lines if lines.is_empty() => out.say("Nothing has changed."),
                lines => lines.into_iter().for_each(|line| out.say(line)),
            },
            ["status"] => out.say(status(round)),
            ["hint" | "h"] => {
                self.advice = None;
                return Some(vec![Action::Do(Command::Hint)]);
            }
            ["branches"] | ["branch", _] if !round.session.game().extras.timeline => {
                out.say("This game does not offer that.")
            }
            ["branches"] => {
                let tree = &round.session.tree;
                for (number, branch) in (1..).zip(&tree.branches) {
                    let (from, to) = (tree.nodes[branch.first].depth.saturating_sub(1), tree.nodes[branch.last].depth);
                    out.say(format!("Branch {number} runs from step {from} to step {to}."));
                }
                out.say(format!(
                    "You are on branch {}, at step {}.",
                    tree.nodes[tree.current].branch + 1,
                    tree.depth()
                ));
            }
            ["branch", number] => {
                let branch = place(number).filter(|&branch| branch < round.session.tree.branches.len())?;
                (self.expects_change, self.is_restless) = (true, false);
                let (timeline, scrub) = (Action::Do(Command::Timeline), Action::Scrub { branch, moves: usize::MAX });
                return Some(if round.session.engine.settings().noundo {
                    vec![timeline]
                } else {
                    vec![timeline, scrub, timeline]
                });
            }
            ["hover", x, y] => {
                self.expects_change = true;
                return Some(vec![Action::Click(Mouse::Hover, (place(x)?, place(y)?))]);
            }
            [verb @ ("click" | "rightclick" | "drag" | "release"), x, y] => {
                let event = Mouse::ALL[["click", "rightclick", "drag", "release"].iter().position(|it| *it == verb)?];
                let cell = (place(x)?, place(y)?);
                // A button comes up before it goes down again.
                let is_press = matches!(event, Mouse::Left | Mouse::Right);
                let usual_end = if is_press { Mouse::Up } else { self.pressed.map_or(Mouse::Up, |(end, _)| end) };
                let has_own_end = event == Mouse::Right && round.session.game().dialect.drags_by_button;
                let end = if has_own_end { Mouse::RightUp } else { usual_end };
                let held = std::mem::replace(&mut self.pressed, (event != Mouse::Up).then_some((end, cell)));
                let release = held.filter(|_| is_press);
                let event = match (event, end) {
                    (Mouse::Drag, Mouse::RightUp) => Mouse::RightDrag,
                    (Mouse::Up, end) => end,
                    _ => event,
                };
                self.expects_change = true;
                for (event, cell) in release.into_iter().chain([(event, cell)]) {
                    screens.act(Action::Click(event, cell), context, out);
                    self.settle(screens.round_mut()?, context, out);
                }
            }
            _ => {
                let moves = moves(words, round.session.game())?;
                let goes_back = matches!(moves[0], Some(Command::Undo | Command::Redo | Command::Restart));
                if let Some((end, cell)) = self.pressed.take().filter(|_| !goes_back) {
                    screens.act(Action::Click(end, cell), context, out);
                    self.settle(screens.round_mut()?, context, out);
                }
                for command in moves {
                    play_move(command, screens, context, out);
                    let round = screens.round_mut()?;
                    (self.expects_change, self.is_restless) = (true, false);
                    self.settle(round, context, out);
                    self.tell_news(round, out);
                    if round.session.engine.won() || round.session.exit.is_some() {
                        break;
                    }
                }
            }
        }
        Some(Vec::new())
    }
}

/// The orders that work everywhere. Like the others, it returns the actions that are left to do, if it understood.
fn general_order(words: &[&str], screens: &Screens, context: &Context, out: &mut Requests) -> Option<Vec<Action>> {
    match *words {
        ["help" | "?"] => {
            HELP.into_iter().for_each(|line| out.say(line));
            let keys = screens.playing().map_or(&[][..], |playing| &playing.game().keys);
            if !keys.is_empty() {
                out.say(format!("This game also has {}.", prose::listed(keys.iter().map(|key| key.name.as_str()))));
            }
        }
        ["quit" | "exit" | "q"] => return Some(vec![Action::Do(Command::Quit)]),
        ["mute"] => return Some(vec![Action::Do(Command::Mute)]),
        ["games"] if !screens.games.is_empty() => return Some(vec![Action::Chooser]),
        ["settings"] => {
            SETTINGS
                .iter()
                .for_each(|it| out.say(format!("{}: {}. {}", it.name, it.value(&context.settings), it.about)));
        }
        ["set", "keys", ..] => out.say("Keys are rebound in the settings file."),
        ["set", name, word] => {
            let value = match word {
                "on" | "off" => Value::Bool(word == "on"),
                _ => word.parse().unwrap_or_else(|_| word.into()),
            };
            let mut result = Ok(());
            out.push(context.change_settings(|settings| result = settings.set(name, value)));
            out.say(result.map_or_else(|problem| problem, |()| format!("{name} is {word}.")));
        }
        _ => return None,
    }
    Some(Vec::new())
}
