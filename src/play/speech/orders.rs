//! What each typed line does.

use std::time::Duration;

use serde_json::Value;

use super::{describe, settle};
use crate::engine::{Engine, Input};
use crate::game::{CounterId, Mouse};
use crate::play::flow::{Screen, StartOver, TitleItem};
use crate::play::menu::{Action, Page};
use crate::play::player::{Player, Stage};
use crate::play::round::Round;
use crate::play::settings::SETTINGS;
use crate::play::shell::Shell;
use crate::play::{Command, seconds, wording};

const HELP: [&str; 9] = [
    "Move with up, down, left, right, action and wait, or their letters u d l r x and a full stop, several to a line.",
    "For the mouse: click, rightclick, drag or release, then a column and a row. Both count from 1.",
    "Ask with look, around, board, row 2, column 3, cell 3 2, where crate, changes, goal and status.",
    "Go back with undo (z), redo (y), restart, rewind (to the start, keeping the history), clean and reseed.",
    "branches lists the ways that you have tried, and branch 2 goes to the end of one.",
    "hint gives a hint in three steps.",
    "levels lists the levels, and level 3 plays one. watch replays your best run. title leaves the level.",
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

/// The letters of a line that is all moves.
fn letters(words: &[&str]) -> Option<String> {
    let spell = |word: &&str| match SYNONYMS.iter().find(|(name, _)| name == word) {
        Some((_, letter)) => Some((*letter).to_owned()),
        None => word.chars().all(|letter| "udlrx.zy@".contains(letter)).then(|| (*word).to_owned()),
    };
    words.iter().map(spell).collect::<Option<String>>().filter(|letters| !letters.is_empty())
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

fn play_letter(round: &mut Round, letter: char, shell: &mut Shell) {
    let command = match letter {
        'u' => Command::Up,
        'd' => Command::Down,
        'l' => Command::Left,
        'r' => Command::Right,
        'x' => Command::Action,
        'z' => Command::Undo,
        'y' => Command::Redo,
        '@' => Command::Restart,
        _ if round.session.is_over() || round.session.again_pending() => return,
        _ => {
            round.play(Input::Tick, shell);
            let interval = round.session.game().prelude.realtime_interval.map_or(Duration::from_secs(1), seconds);
            return round.run_clock(if round.time_limit().is_some() { interval } else { Duration::ZERO }, shell);
        }
    };
    round.command(command, false, shell);
}

impl Player {
    pub(in crate::play) fn hear(&mut self, line: &str) {
        let line = line.to_lowercase();
        let words: Vec<&str> =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|it| !it.is_empty()).collect();
        let engine = match &self.stage {
            Stage::Replay(viewer) => Some(&viewer.playback.session.engine),
            _ => self.round().map(|round| &round.session.engine),
        };
        if let Some(lines) = engine.and_then(|engine| answer(engine, &words)) {
            return lines.into_iter().for_each(|line| self.shell.say(line));
        }
        let is_understood = self.general_order(&words) || self.stage_order(&words).is_some();
        if !is_understood {
            self.shell.say(format!("\"{}\" means nothing here. Type help for the commands.", words.join(" ")));
        }
    }

    fn general_order(&mut self, words: &[&str]) -> bool {
        match *words {
            ["help" | "?"] => HELP.iter().for_each(|line| self.shell.say(line)),
            ["quit" | "exit" | "q"] => self.quit(),
            ["mute"] => self.command(Command::Mute, false),
            ["games"] if !self.games.is_empty() => self.show_chooser(),
            ["settings"] => {
                for setting in &SETTINGS {
                    self.shell.say(format!(
                        "{}: {}. {}",
                        setting.name,
                        setting.value(&self.shell.settings),
                        setting.about
                    ));
                }
            }
            ["set", "keys", ..] => self.shell.say("Keys are rebound in the settings file."),
            ["set", name, word] => {
                let value = match word {
                    "on" | "off" => Value::Bool(word == "on"),
                    _ => word.parse().unwrap_or_else(|_| word.into()),
                };
                let mut result = Ok(());
                self.shell.change_settings(|settings| result = settings.set(name, value));
                self.shell.say(result.map_or_else(|problem| problem, |()| format!("{name} is {word}.")));
            }
            _ => return false,
        }
        true
    }

    fn stage_order(&mut self, words: &[&str]) -> Option<()> {
        match (&mut self.stage, words) {
            (Stage::Chooser(chooser), [number]) => {
                chooser.selected = place(number).filter(|&place| place < chooser.listings.len())?;
                self.command(Command::Action, false);
            }
            (Stage::Replay(viewer), ["stop"]) if viewer.behind.is_some() => self.command(Command::Menu, false),
            (Stage::Replay(viewer), _) => {
                viewer.seek(match words {
                    [] | ["next"] => viewer.playback.moves + 1,
                    ["back"] => viewer.playback.moves.saturating_sub(1),
                    ["end"] => viewer.total,
                    ["restart"] => 0,
                    _ => return None,
                });
                self.narrator.expects_change = true;
            }
            (Stage::Game(_), ["levels"]) => self.act(Action::Open(Page::Levels)),
            (Stage::Game(playing), ["level", number]) => {
                let level = place(number).filter(|&level| level < playing.game().levels.len())?;
                self.choose_level(level);
            }
            (Stage::Game(playing), _) if matches!(playing.screen, Screen::Title(_)) => {
                let item = match words {
                    [] | ["continue" | "start" | "x"] => TitleItem::Continue,
                    ["new"] | ["new", "game"] => TitleItem::New,
                    _ => return None,
                };
                playing.choose(item, &mut self.shell);
            }
            (Stage::Game(_), ["title"]) => self.act(Action::Title),
            (Stage::Game(_), ["watch"]) => {
                self.watch_best();
                if let Stage::Replay(_) = self.stage {
                    self.shell.say("Type stop to go back to your game.");
                }
            }
            (Stage::Game(_), ["rewind"]) => self.start_over_by_order(StartOver::KeepingHistory),
            (Stage::Game(_), ["clean"]) => self.start_over_by_order(StartOver::Clean),
            (Stage::Game(_), ["reseed"]) => self.start_over_by_order(StartOver::NewSeed),
            _ => return self.level_order(words),
        }
        Some(())
    }

    fn start_over_by_order(&mut self, way: StartOver) {
        if self.playing().is_some_and(|playing| playing.ways_to_start_over().contains(&way)) {
            self.narrator.expects_change = true;
            self.act(Action::StartOver(way));
        } else {
            self.shell.say("This game does not offer that.");
        }
    }

    fn level_order(&mut self, words: &[&str]) -> Option<()> {
        let (Stage::Game(playing), shell, narrator) = (&mut self.stage, &mut self.shell, &mut self.narrator) else {
            return None;
        };
        let round = playing.round_mut()?;
        match *words {
            [] => describe::surroundings(&round.session.engine).into_iter().for_each(|line| shell.say(line)),
            ["changes"] => match describe::changes(&round.session.engine, &narrator.changes, true) {
                lines if lines.is_empty() => shell.say("Nothing has changed."),
                lines => lines.into_iter().for_each(|line| shell.say(line)),
            },
            ["status"] => shell.say(status(round)),
            ["hint" | "h"] => {
                narrator.advice = None;
                self.command(Command::Hint, false);
            }
            ["branches"] => {
                let tree = &round.session.tree;
                for (number, branch) in (1..).zip(&tree.branches) {
                    let (from, to) = (tree.nodes[branch.first].depth.saturating_sub(1), tree.nodes[branch.last].depth);
                    shell.say(format!("Branch {number} runs from step {from} to step {to}."));
                }
                shell.say(format!(
                    "You are on branch {}, at step {}.",
                    tree.nodes[tree.current].branch + 1,
                    tree.depth()
                ));
            }
            ["branch", number] => {
                let branch = place(number).filter(|&branch| branch < round.session.tree.branches.len())?;
                round.open_timeline(shell);
                round.scrub(branch, usize::MAX, shell);
                round.close_timeline(shell);
                narrator.expects_change = true;
            }
            [verb @ ("click" | "rightclick" | "drag" | "release"), x, y] => {
                let event = ["click", "rightclick", "drag", "release"].iter().position(|known| *known == verb)?;
                let cell = (place(x)?, place(y)?);
                narrator.expects_change = true;
                self.click(Mouse::ALL[event], cell);
            }
            _ => {
                for letter in letters(words)?.chars() {
                    play_letter(round, letter, shell);
                    settle(round, shell);
                    narrator.expects_change = true;
                    narrator.tell_news(round, shell);
                    if round.session.engine.won() {
                        break;
                    }
                }
            }
        }
        Some(())
    }
}
