//! Says what has happened since it last spoke.

use std::time::Duration;

use super::describe;
use crate::engine::Engine;
use crate::game::Mouse;
use crate::journey::Lock;
use crate::play::coach::Advice;
use crate::play::screens::{
    Card, Context, Figure, Page, Playing, Requests, Round, Screen, Screens, Stage, Then, figures,
};
use crate::play::session::{Change, LONGEST_IMPLIED_CHAIN, Watch};
use crate::play::wording;
use crate::source::limits;
use crate::stored::Record;

/// What the player has been told, so that only news is said.
#[derive(Default)]
pub(crate) struct Narrator {
    place: Option<Place>,
    /// The board as last described.
    watch: Option<Watch>,
    /// What last changed on it.
    pub(super) changes: Vec<Change>,
    /// Whether an order was to change the board, so that no change is news too.
    pub(super) expects_change: bool,
    /// Whether the board has been found never to come to rest, since the last order that could change that.
    pub(super) is_restless: bool,
    pub(super) advice: Option<Advice>,
    /// The event that will release the button that is down, and its cell.
    pub(super) pressed: Option<(Mouse, (usize, usize))>,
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
    /// Says all that has happened since it last spoke.
    pub(crate) fn narrate(&mut self, screens: &mut Screens, context: &Context, out: &mut Requests) {
        let panels = std::mem::take(&mut screens.panels);
        match &mut screens.stage {
            Stage::Game(playing) => {
                // Messages pass unasked here, so a ring of them would never end.
                let most = limits::ENTRIES_PER_INPUT as usize + 3 * playing.game().entries.len();
                if (0..most).all(|_| self.follow(playing, context, out)) {
                    playing.give_up_journey(None, context, out);
                    self.follow(playing, context, out);
                }
                if panels.iter().any(|panel| panel.page == Page::Levels) {
                    say_levels(playing, out);
                }
            }
            Stage::Chooser(chooser) if self.arrive(Place::Chooser) => {
                for (number, game) in (1..).zip(&chooser.listings) {
                    let about = game.about.trim_end_matches('.');
                    out.say(format!("{number}. {}: {about}. {} of {} solved.", game.title, game.solved, game.levels));
                }
                out.say("Type the number of a game.");
            }
            Stage::Chooser(_) => {}
            Stage::Replay(viewer) => {
                viewer.playback.settle();
                let session = &viewer.playback.session;
                let has_stepped = self.expects_change;
                if self.arrive(Place::Replay) {
                    let level = wording::level_title(session.game(), session.beginning.level);
                    out.say(format!("Replay of {level}, in {}.", wording::count(viewer.total, "move")));
                    describe::overview(&session.engine).into_iter().for_each(|line| out.say(line));
                    out.say("Press Enter for each move, or type back, end, restart or quit.");
                    self.watch = Some(Watch::new(&session.engine));
                } else if has_stepped {
                    out.say(format!("Move {} of {}.", viewer.playback.moves, viewer.total));
                    self.tell_changes(&session.engine, out);
                    viewer.trouble().into_iter().for_each(|words| out.say(format!("Stopped: {words}.")));
                    if session.engine.won() {
                        out.say("Solved!");
                    }
                }
            }
        }
    }

    /// Runs the round's `again` turns, and reads out its messages.
    pub(super) fn settle(&mut self, round: &mut Round, context: &Context, out: &mut Requests) {
        if self.is_restless {
            return;
        }
        for _ in 0..LONGEST_IMPLIED_CHAIN {
            if let Some(message) = &round.session.message {
                wording::pieces(round.session.game(), message).for_each(|line| out.say(line));
                round.close_message(context, out);
            } else if round.session.again_pending() && round.session.exit.is_none() {
                round.again(context, out);
            } else {
                return;
            }
        }
        self.is_restless = true;
        out.say("The board never comes to rest. Type undo or restart.");
    }

    /// Returns whether the place is new.
    fn arrive(&mut self, place: Place) -> bool {
        let is_new = self.place != Some(place);
        if is_new {
            *self = Self { place: Some(place), ..Self::default() };
        }
        is_new
    }

    /// Says the next thing that has happened in a game. Returns whether more may follow.
    fn follow(&mut self, playing: &mut Playing, context: &Context, out: &mut Requests) -> bool {
        playing.follow_round(context, out);
        let (rounds, message) = (playing.rounds, playing.message().map(String::from));
        let game = playing.game().clone();
        let is_closing = matches!(playing.wait, Some((_, Then::Onward | Then::PassMessage | Then::CloseMessage)));
        match &mut playing.screen {
            _ if is_closing => playing.end_wait(context, out),
            Screen::Title(_) => {
                let has_ended = self.place.is_some_and(|place| matches!(place, Place::Round(_)));
                if self.arrive(Place::Title) {
                    say_title(playing, has_ended, out);
                }
                return false;
            }
            Screen::Message => {
                wording::pieces(&game, &message.unwrap_or_default()).for_each(|line| out.say(line));
                playing.wait = Some((context.now, Then::PassMessage));
                self.place = Some(Place::Round(rounds));
            }
            Screen::Level(round) => {
                let is_new = self.arrive(Place::Round(rounds));
                self.settle(round, context, out);
                if round.session.exit.is_some() {
                    return true;
                }
                if is_new {
                    out.say(format!("{}.", wording::level_title(round.session.game(), round.level())));
                    describe::overview(&round.session.engine).into_iter().for_each(|line| out.say(line));
                    self.watch = Some(Watch::new(&round.session.engine));
                    self.goals = wording::goals(&round.session.engine);
                }
                self.tell_news(round, out);
                if !round.session.engine.won() || round.victory.is_some() && round.par.is_thinking() {
                    return false;
                }
                if round.victory.is_some() {
                    if game.extras.stars {
                        say_victory(round, context, out);
                    }
                    playing.go_on(context, out);
                }
            }
        }
        true
    }

    fn tell_changes(&mut self, engine: &Engine, out: &mut Requests) {
        let changes = self.watch.as_mut().map(|watch| watch.look(engine.board())).unwrap_or_default();
        let lines = describe::changes(engine, &changes, false);
        if !changes.is_empty() {
            self.changes = changes;
        }
        if std::mem::take(&mut self.expects_change) && lines.is_empty() {
            out.say("Nothing changed.");
        }
        lines.into_iter().for_each(|line| out.say(line));
    }

    pub(super) fn tell_news(&mut self, round: &Round, out: &mut Requests) {
        let engine = &round.session.engine;
        self.tell_changes(engine, out);
        let goals = wording::goals(engine);
        goals.iter().filter(|goal| !self.goals.contains(goal)).for_each(|goal| out.say(format!("{goal}.")));
        self.goals = goals;
        if let Some(status) = news(&mut self.status, engine.status().filter(|status| !status.is_empty())) {
            out.say(status);
        }
        if let Some(words) = news(&mut self.loss, engine.lost()) {
            out.say(format!("You lost. {words}").trim_end());
            out.say("Type undo or restart.");
        }
        if !round.coach.is_thinking()
            && let Some(advice) = news(&mut self.advice, round.coach.shown.clone())
        {
            let step =
                if advice.step > 0 { format!("Hint {} of {}. ", advice.step, Advice::STEPS) } else { String::new() };
            let offer = advice.offer.map(|offer| format!(" Type hint for \"{}\".", offer.label())).unwrap_or_default();
            out.say(format!("{step}{}{offer}", advice.words));
        }
    }
}

/// `now`, if it is not what was `told`.
fn news<T: Clone + PartialEq>(told: &mut Option<T>, now: Option<T>) -> Option<T> {
    let is_new = std::mem::replace(told, now.clone()) != now;
    now.filter(|_| is_new)
}

fn say_title(playing: &Playing, has_ended: bool, out: &mut Requests) {
    let game = playing.game();
    let can_continue = playing.progress.place().is_some();
    if has_ended && !can_continue {
        out.say("The end.");
    }
    let author = game.prelude.author.as_ref().map(|author| format!(", by {author}")).unwrap_or_default();
    out.say(format!("{}{author}. {}.", wording::title(game), wording::count(game.levels.len(), "level")));
    out.say(match can_continue {
        true if !game.extras.level_select => "Press Enter to continue, or type new or help.",
        true => "Press Enter to continue, or type new, levels or help.",
        false => "Press Enter to start, or type help.",
    });
}

fn say_victory(round: &Round, context: &Context, out: &mut Requests) {
    let stars = round.rating().stars.map(|stars| format!(" {}.", wording::count(stars, "star"))).unwrap_or_default();
    out.say(format!("Solved!{stars}"));
    if context.settings.victory_panel {
        let figure = |figure: Figure| {
            format!("{} {}{}.", figure.name, figure.value, if figure.is_record { ", a new record" } else { "" })
        };
        out.say(figures(round).into_iter().map(figure).collect::<Vec<_>>().join(" "));
    }
}

fn say_levels(playing: &Playing, out: &mut Requests) {
    for &card in &playing.cards {
        let title = card.title(playing.game(), &playing.journey).replace(" · ", ", ");
        let level = match card {
            Card::Level(level) => level,
            Card::Section(section) => {
                let way_in = format!("type section {}", section + 1);
                out.say(format!(
                    "{title}, {}.",
                    if card.lock(&playing.journey).is_some() { "locked" } else { &way_in }
                ));
                continue;
            }
        };
        let &Record { solved, stars, millis, ref best, .. } = playing.progress.record(level);
        let facts = [
            Some(match playing.journey.lock(level) {
                Some(Lock::Order | Lock::Section | Lock::Unreached) => "locked".to_owned(),
                Some(Lock::Stars(stars)) => format!("locked until you have {}", wording::count(stars, "star")),
                None => if solved { "solved" } else { "open" }.to_owned(),
            }),
            (stars > 0).then(|| wording::count(stars, "star")),
            best.as_ref()
                .filter(|_| playing.game().extras.stars)
                .map(|best| format!("best {}", wording::count(best.moves, "move"))),
            millis
                .filter(|_| playing.game().extras.stars)
                .map(|millis| format!("best time {}", wording::time(Duration::from_millis(millis)))),
        ];
        let facts: Vec<String> = facts.into_iter().flatten().collect();
        out.say(format!("{title}, {}.", facts.join(", ")));
    }
    out.say("Type level and a number to play one.");
}
