//! Play by lines of text, for a screen reader. Nothing waits: every chain and message is over before the next line.

mod describe;
mod orders;

use std::time::Duration;

use super::advice::{Advice, Lesson};
use super::flow::{Playing, Screen, Then};
use super::menu::Page;
use super::player::{Player, Stage};
use super::progress::{self, Lock};
use super::round::Round;
use super::session::LONGEST_IMPLIED_CHAIN;
use super::shell::Shell;
use super::victory::Figure;
use super::watch::{Change, Watch};
use super::{nature, wording};
use crate::engine::Engine;
use crate::stored::Record;

/// What the player has been told, so that only news is said.
#[derive(Default)]
pub(super) struct Narrator {
    place: Option<Place>,
    /// The board as last described.
    watch: Option<Watch>,
    /// What last changed on it.
    changes: Vec<Change>,
    /// Whether an order was to change the board, so that no change is news too.
    expects_change: bool,
    advice: Option<Advice>,
    status: Option<String>,
    goals: Vec<String>,
    loss: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Chooser,
    Title,
    Round(u64),
    Replay,
}

impl Narrator {
    /// Returns whether the place is new.
    fn arrive(&mut self, place: Place) -> bool {
        let is_new = self.place != Some(place);
        if is_new {
            *self = Self { place: Some(place), ..Self::default() };
        }
        is_new
    }

    /// Says the next thing that has happened in a game. Returns whether more may follow.
    fn follow(&mut self, playing: &mut Playing, shell: &mut Shell) -> bool {
        playing.follow_round(shell);
        let (rounds, message) = (playing.rounds, playing.message().map(str::to_owned));
        let is_closing = matches!(playing.wait, Some((_, Then::Entry(_) | Then::CloseMessage)));
        match &mut playing.screen {
            _ if is_closing => playing.end_wait(shell),
            Screen::Title(_) => {
                let has_ended = self.place.is_some_and(|place| matches!(place, Place::Round(_)));
                if self.arrive(Place::Title) {
                    say_title(playing, has_ended, shell);
                }
                return false;
            }
            &mut Screen::Message(entry) => {
                shell.say(message.unwrap_or_default());
                playing.wait = Some((shell.now, Then::Entry(entry + 1)));
                self.place = Some(Place::Round(rounds));
            }
            Screen::Level(round) => {
                settle(round, shell);
                if self.arrive(Place::Round(rounds)) {
                    shell.say(format!("{}.", nature::level_title(round.session.game(), round.level())));
                    describe::overview(&round.session.engine).into_iter().for_each(|line| shell.say(line));
                    self.watch = Some(Watch::new(&round.session.engine));
                    self.goals = wording::goals(&round.session.engine);
                }
                self.tell_news(round, shell);
                if !round.session.engine.won() || round.victory.is_some() && round.par.is_thinking() {
                    return false;
                }
                if round.victory.is_some() {
                    say_victory(round, shell);
                    playing.wait =
                        Some((shell.now, Then::Entry(progress::entry_of(round.session.game(), round.level()) + 1)));
                }
            }
        }
        true
    }

    fn tell_changes(&mut self, engine: &Engine, shell: &mut Shell) {
        let changes = self.watch.as_mut().map(|watch| watch.look(engine.board())).unwrap_or_default();
        let lines = describe::changes(engine, &changes, false);
        if !changes.is_empty() {
            self.changes = changes;
        }
        if std::mem::take(&mut self.expects_change) && lines.is_empty() {
            shell.say("Nothing changed.");
        }
        lines.into_iter().for_each(|line| shell.say(line));
    }

    fn tell_news(&mut self, round: &Round, shell: &mut Shell) {
        let engine = &round.session.engine;
        self.tell_changes(engine, shell);
        let goals = wording::goals(engine);
        goals.iter().filter(|goal| !self.goals.contains(goal)).for_each(|goal| shell.say(format!("{goal}.")));
        self.goals = goals;
        if let Some(status) = news(&mut self.status, engine.status()) {
            shell.say(status);
        }
        if let Some(words) = news(&mut self.loss, engine.lost()) {
            shell.say(format!("You lost. {words}").trim_end());
            shell.say("Type undo or restart.");
        }
        if !round.coach.is_thinking()
            && let Some(advice) = news(&mut self.advice, round.coach.shown.clone())
        {
            let step =
                if advice.step > 0 { format!("Hint {} of {}. ", advice.step, Lesson::STEPS) } else { String::new() };
            let offer = advice.offer.map(|offer| format!(" Type hint for \"{}\".", offer.label())).unwrap_or_default();
            shell.say(format!("{step}{}{offer}", advice.words));
        }
    }
}

/// `now`, if it is not what was `told`.
fn news<T: Clone + PartialEq>(told: &mut Option<T>, now: Option<T>) -> Option<T> {
    let is_new = std::mem::replace(told, now.clone()) != now;
    now.filter(|_| is_new)
}

/// Runs the round's `again` turns, and reads out its messages.
fn settle(round: &mut Round, shell: &mut Shell) {
    for _ in 0..LONGEST_IMPLIED_CHAIN {
        if let Some(message) = &round.session.message {
            shell.say(message);
            round.close_message(shell);
        } else if round.session.again_pending() {
            round.again(shell);
        } else {
            return;
        }
    }
    shell.say("The board never comes to rest. Type undo or restart.");
}

fn say_title(playing: &Playing, has_ended: bool, shell: &mut Shell) {
    let game = playing.game();
    let can_continue = playing.progress.entry(game).is_some();
    if has_ended && !can_continue {
        shell.say("The end.");
    }
    let author = game.prelude.author.as_ref().map(|author| format!(", by {author}")).unwrap_or_default();
    shell.say(format!("{}{author}. {}.", nature::title(game), wording::count(game.levels.len(), "level")));
    shell.say(match can_continue {
        true => "Press Enter to continue, or type new, levels or help.",
        false => "Press Enter to start, or type help.",
    });
}

fn say_victory(round: &Round, shell: &mut Shell) {
    let Some(victory) = &round.victory else { return };
    let stars = round.rating().stars.map(|stars| format!(" {}.", wording::count(stars, "star"))).unwrap_or_default();
    shell.say(format!("Solved!{stars}"));
    if shell.settings.victory_panel {
        let figure = |figure: Figure| {
            format!("{} {}{}.", figure.name, figure.value, if figure.is_record { ", a new record" } else { "" })
        };
        shell.say(round.figures(victory).into_iter().map(figure).collect::<Vec<_>>().join(" "));
    }
}

fn say_levels(playing: &Playing, shell: &mut Shell) {
    for level in 0..playing.game().levels.len() {
        let Record { solved, stars, millis, best, .. } = playing.progress.record(level);
        let facts = [
            Some(match playing.lock(level, shell) {
                Some(Lock::Order) => "locked".to_owned(),
                Some(Lock::Stars(stars)) => format!("locked until you have {}", wording::count(stars, "star")),
                None => if solved { "solved" } else { "open" }.to_owned(),
            }),
            (stars > 0).then(|| wording::count(stars, "star")),
            best.map(|best| format!("best {}", wording::count(best.moves, "move"))),
            millis.map(|millis| format!("best time {}", wording::time(Duration::from_millis(millis)))),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        shell.say(format!("{}, {}.", nature::level_title(playing.game(), level), facts.join(", ")));
    }
    shell.say("Type level and a number to play one.");
}

impl Player {
    /// Says all that has happened since it last spoke.
    pub(super) fn narrate(&mut self) {
        let (narrator, shell) = (&mut self.narrator, &mut self.shell);
        match &mut self.stage {
            Stage::Game(playing) => {
                while narrator.follow(playing, shell) {}
                if std::mem::take(&mut shell.panels).iter().any(|panel| panel.page == Page::Levels) {
                    say_levels(playing, shell);
                }
            }
            Stage::Chooser(chooser) if narrator.arrive(Place::Chooser) => {
                for (number, game) in (1..).zip(&chooser.listings) {
                    let about = game.about.trim_end_matches('.');
                    shell.say(format!("{number}. {}: {about}. {} of {} solved.", game.title, game.solved, game.levels));
                }
                shell.say("Type the number of a game.");
            }
            Stage::Chooser(_) => {}
            Stage::Replay(viewer) => {
                viewer.playback.settle();
                let session = &viewer.playback.session;
                let has_stepped = narrator.expects_change;
                if narrator.arrive(Place::Replay) {
                    let level = nature::level_title(session.game(), session.beginning.level);
                    shell.say(format!("Replay of {level}, in {}.", wording::count(viewer.total, "move")));
                    describe::overview(&session.engine).into_iter().for_each(|line| shell.say(line));
                    shell.say("Press Enter for each move, or type back, end, restart or quit.");
                    narrator.watch = Some(Watch::new(&session.engine));
                } else if has_stepped {
                    shell.say(format!("Move {} of {}.", viewer.playback.moves, viewer.total));
                    narrator.tell_changes(&session.engine, shell);
                    viewer.trouble().into_iter().for_each(|words| shell.say(format!("Stopped: {words}.")));
                    if session.engine.won() {
                        shell.say("Solved!");
                    }
                }
            }
        }
    }
}
