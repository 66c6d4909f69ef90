//! One game from its title screen to its end.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::advice::Offer;
use super::ghost::Ghost;
use super::menu::Page;
use super::par::{self, Par};
use super::playback::Playback;
use super::progress::{self, Lock, Progress};
use super::rating::Tally;
use super::round::Round;
use super::session::{Beginning, Session};
use super::shell::Shell;
use super::{Clock, Command, Opened, Picture, checkpoint, nature, wording};
use crate::game::{Cue, Entry, Game};
use crate::stored::{Attempt, Record};

const AFTER_TITLE: Duration = Duration::from_millis(300);
const AFTER_MESSAGE: Duration = Duration::from_millis(150);
const AFTER_WIN: Duration = Duration::from_millis(500);
/// Moves are saved once the player stops for this long, in case the process is killed.
const BEFORE_SAVING: Duration = Duration::from_secs(3);

pub(super) enum Screen {
    /// With the place of the selected item.
    Title(usize),
    /// A place in `Game::entries`.
    Message(usize),
    Level(Box<Round>),
}

impl Screen {
    /// With `continue` selected if there is progress, and otherwise `start game`.
    fn title(progress: &Progress, game: &Game) -> Self {
        Self::Title(usize::from(progress.entry(game).is_some()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TitleItem {
    Start,
    New,
    Continue,
    Levels,
}

/// What follows a wait.
#[derive(Clone, Copy)]
pub(super) enum Then {
    Entry(usize),
    CloseMessage,
    Victory,
}

/// The ways to begin a level again that only the menu offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StartOver {
    KeepingHistory,
    Clean,
    NewSeed,
}

pub(super) struct Playing {
    pub(super) opened: Opened,
    pub(super) progress: Progress,
    pub(super) screen: Screen,
    /// Keys are ignored until it is over.
    pub(super) wait: Option<(Duration, Then)>,
    /// When to save the moves that have not been.
    pub(super) save_at: Option<Duration>,
    /// Counts the rounds begun, so that a narrator can tell a new one.
    pub(super) rounds: u64,
    thumbnails: Vec<OnceCell<Rc<Picture>>>,
}

impl Playing {
    /// At its title screen, in silence.
    pub(super) fn new(opened: Opened, shell: &mut Shell) -> Self {
        shell.name_window(nature::title(&opened.game));
        let progress = Progress::open(shell, &opened);
        let thumbnails = vec![OnceCell::new(); opened.game.levels.len()];
        let screen = Screen::title(&progress, &opened.game);
        Self { opened, progress, screen, wait: None, save_at: None, rounds: 0, thumbnails }
    }

    pub(super) fn game(&self) -> &Arc<Game> {
        &self.opened.game
    }

    pub(super) fn round(&self) -> Option<&Round> {
        if let Screen::Level(round) = &self.screen { Some(round) } else { None }
    }

    pub(super) fn round_mut(&mut self) -> Option<&mut Round> {
        if let Screen::Level(round) = &mut self.screen { Some(round) } else { None }
    }

    /// The words of the message on show, from the list of levels or from a rule.
    pub(super) fn message(&self) -> Option<&str> {
        match &self.screen {
            Screen::Level(round) => round.session.message.as_deref(),
            &Screen::Message(entry) => match &self.game().entries[entry] {
                Entry::Message(words) => Some(words),
                Entry::Level(_) => None,
            },
            Screen::Title(_) => None,
        }
    }

    pub(super) fn thumbnail(&self, level: usize) -> Rc<Picture> {
        self.thumbnails[level].get_or_init(|| Rc::new(Picture::of_start(self.game(), level))).clone()
    }

    pub(super) fn title_items(&self) -> Vec<TitleItem> {
        let has_progress = self.progress.entry(self.game()).is_some();
        let mut items = if has_progress { vec![TitleItem::New, TitleItem::Continue] } else { vec![TitleItem::Start] };
        items.extend(self.game().prelude.level_select.then_some(TitleItem::Levels));
        items
    }

    /// The level in play, or the next to come.
    pub(super) fn present_level(&self) -> usize {
        let rest = self.progress.entry(self.game()).map_or(&[][..], |entry| &self.game().entries[entry..]);
        let next = rest.iter().find_map(|entry| if let &Entry::Level(level) = entry { Some(level) } else { None });
        self.round().map(Round::level).or(next).unwrap_or(0)
    }

    pub(super) fn lock(&self, level: usize, shell: &Shell) -> Option<Lock> {
        self.progress.lock(self.game(), level).filter(|_| !shell.settings.unlock_all)
    }

    /// Notes where the player is in the level, for the next write.
    fn keep_attempt(&mut self) {
        if let Screen::Level(round) = &self.screen
            && round.victory.is_none()
        {
            let has_begun = round.session.log.iter().any(|step| step.is_move()) || round.session.checkpoint.is_some();
            let is_kept = has_begun || round.coach.used > 0 || nature::is_random(self.game());
            self.progress.set_attempt(round.level(), is_kept.then(|| round.attempt()));
        }
    }

    pub(super) fn save(&mut self, shell: &mut Shell) {
        self.save_at = None;
        if !matches!(self.screen, Screen::Title(_)) {
            self.keep_attempt();
            self.progress.write(shell);
        }
    }

    fn show(&mut self, screen: Screen, shell: &mut Shell) {
        (self.screen, self.wait) = (screen, None);
        shell.held.clear();
        shell.redraw = true;
    }

    pub(super) fn show_title(&mut self, cue: Cue, shell: &mut Shell) {
        self.save(shell);
        shell.cue(self.game(), cue);
        self.show(Screen::title(&self.progress, self.game()), shell);
    }

    pub(super) fn open_levels(&self, shell: &mut Shell) {
        if !self.game().levels.is_empty() {
            shell.open(Page::Levels, self.present_level());
        }
    }

    fn enter(&mut self, entry: usize, shell: &mut Shell) {
        let game = self.game().clone();
        self.progress.set_entry(&game, entry);
        if let Some(stars) = self.stars_wanted_at(entry).filter(|_| !shell.settings.unlock_all) {
            self.show_title(Cue::TitleScreen, shell);
            let earned = self.progress.totals().1;
            shell.announce(format!("The next section opens at {}. You have {earned}.", wording::count(stars, "star")));
            return self.open_levels(shell);
        }
        match game.entries.get(entry) {
            Some(&Entry::Level(level)) => self.enter_level(level, shell),
            Some(Entry::Message(_)) => {
                self.show(Screen::Message(entry), shell);
                shell.cue(&game, Cue::ShowMessage);
                self.save(shell);
            }
            None => self.show_title(Cue::EndGame, shell),
        }
    }

    fn stars_wanted_at(&self, entry: usize) -> Option<u32> {
        let game = self.game();
        let section = game.sections.iter().rposition(|section| section.first_entry <= entry)?;
        let is_reached = game
            .levels
            .iter()
            .zip(0..)
            .any(|(level, index)| level.section == Some(section) && self.progress.record(index).reached);
        self.progress.stars_wanted(game, section).filter(|_| entry < game.entries.len() && !is_reached)
    }

    /// Takes the level up where it was left, if it was left unfinished.
    pub(super) fn enter_level(&mut self, level: usize, shell: &mut Shell) {
        self.keep_attempt();
        let seed = shell.chosen_seed().filter(|_| nature::is_random(self.game()));
        let fits = |attempt: &&Attempt| seed.as_ref().is_none_or(|seed| *seed == attempt.seed);
        match self.progress.attempt(level).filter(fits).cloned() {
            Some(attempt) => self.resume(level, attempt, shell),
            None => self.start_level(level, None, shell),
        }
    }

    pub(super) fn start_level(&mut self, level: usize, seed: Option<String>, shell: &mut Shell) {
        self.keep_attempt();
        let seed = seed.or_else(|| shell.chosen_seed()).unwrap_or_else(|| shell.clock_seed());
        let session = Session::new(Beginning { game: self.game().clone(), level, seed, from: None });
        self.begin(session, Tally::default(), shell);
    }

    fn resume(&mut self, level: usize, attempt: Attempt, shell: &mut Shell) {
        let game = self.game().clone();
        let fits = |saved: &_| checkpoint::board(saved, &game, &game.levels[level]).is_some();
        let Attempt { seed, from, moves, board, checkpoint, millis, undos, hints } = attempt;
        let seed = if seed.is_empty() { shell.clock_seed() } else { seed };
        let beginning = Beginning { game: game.clone(), level, seed, from: from.filter(fits) };
        let mut session = Playback::new(beginning.clone(), moves.0).finish();
        let mut spent = Tally { moves: 0, time: Duration::from_millis(millis), undos, hints };
        if session.board_fingerprint() == board {
            shell.cue(&game, Cue::StartLevel);
        } else {
            let from = checkpoint.filter(fits);
            let place = if from.is_some() { "your last checkpoint" } else { "the start of the level" };
            shell.announce(format!("The game has changed since you left, so you are back at {place}."));
            spent = if from.is_some() { spent } else { Tally::default() };
            session = Session::new(Beginning { from, ..beginning });
        }
        self.begin(session, spent, shell);
    }

    pub(super) fn begin(&mut self, session: Session, spent: Tally, shell: &mut Shell) {
        let (game, level) = (self.game().clone(), session.beginning.level);
        let known = self.progress.record(level).par.filter(|par| par.rules == self.progress.rules());
        let mut par = Par::new(&session, known.map(|par| par.moves));
        if !shell.is_spoken() {
            par.allow(par::AT_START);
            if game.levels[level].name.is_some() {
                shell.notify(nature::level_title(&game, level));
            }
        }
        let round = Round::new(session, self.opened.location.clone(), spent, par, shell);
        self.show(Screen::Level(Box::new(round)), shell);
        self.rounds += 1;
        self.progress.set_entry(&game, progress::entry_of(&game, level));
        self.progress.improve(level, Record { reached: true, ..Record::default() });
        self.summon_ghost(shell);
        self.save(shell);
        self.follow_round(shell);
    }

    /// Returns whether there is a ghost. The best run of a random level is of use only with the same seed.
    pub(super) fn summon_ghost(&mut self, shell: &Shell) -> bool {
        let Screen::Level(round) = &mut self.screen else { return false };
        if shell.settings.ghost && round.ghost.is_none() {
            let game = &self.opened.game;
            let replay = self.progress.best_replay(&*shell.storage, round.level());
            let replay =
                replay.filter(|replay| replay.seed == round.session.beginning.seed || !nature::is_random(game));
            round.ghost = replay.and_then(|replay| Playback::of_replay(game, &replay).ok()).map(Ghost::new);
        }
        round.ghost.is_some()
    }

    pub(super) fn ways_to_start_over(&self) -> Vec<StartOver> {
        let Some(round) = self.round() else { return Vec::new() };
        let may_be_trapped = round.session.is_over() || round.session.beginning.from.is_some();
        let is_allowed = !self.game().prelude.norestart || may_be_trapped;
        let may_rewind = round.may_go_back(round.session.tree.depth() as u32) && round.victory.is_none();
        let ways = [
            (StartOver::KeepingHistory, !self.game().prelude.norestart && may_rewind),
            (StartOver::Clean, is_allowed),
            (StartOver::NewSeed, is_allowed && nature::is_random(self.game())),
        ];
        ways.into_iter().filter_map(|(way, is_open)| is_open.then_some(way)).collect()
    }

    pub(super) fn start_over(&mut self, way: StartOver, shell: &mut Shell) {
        let Some(round) = self.round_mut() else { return };
        let (level, seed) = (round.level(), round.session.beginning.seed.clone());
        match way {
            StartOver::KeepingHistory => round.rewind(shell),
            StartOver::Clean => self.start_level(level, Some(seed), shell),
            StartOver::NewSeed => self.start_level(level, Some(shell.clock_seed()), shell),
        }
    }

    /// Acts on what the round has come to: a win, a checkpoint, or a pause after some moves.
    pub(super) fn follow_round(&mut self, shell: &mut Shell) {
        let Screen::Level(round) = &mut self.screen else { return };
        if round.session.engine.won() && round.victory.is_none() {
            round.coach.dismiss();
            round.record_win(&mut self.progress, shell);
            round.par.allow(if shell.is_spoken() { par::AT_START } else { par::AT_WIN });
            let game = &self.opened.game;
            self.progress.set_attempt(round.level(), None);
            self.progress.set_entry(game, progress::entry_of(game, round.level()) + 1);
            self.wait = Some((shell.now + AFTER_WIN, Then::Victory));
            self.save(shell);
        } else if std::mem::take(&mut round.has_checkpoint) {
            self.save(shell);
        } else if std::mem::take(&mut round.has_moved) {
            self.save_at = Some(shell.now + if shell.is_spoken() { Duration::ZERO } else { BEFORE_SAVING });
        }
        if self.save_at.is_some_and(|due| due <= shell.now) {
            self.save(shell);
        }
    }

    pub(super) fn end_wait(&mut self, shell: &mut Shell) {
        let Some((_, then)) = self.wait.take() else { return };
        shell.held.clear();
        shell.redraw = true;
        match (then, self.round_mut()) {
            (Then::Entry(entry), _) => self.enter(entry, shell),
            (Then::CloseMessage, Some(round)) => round.close_message(shell),
            (Then::Victory, Some(round)) if shell.settings.victory_panel => {
                round.victory.iter_mut().for_each(|victory| victory.is_shown = true);
            }
            _ => self.leave_level(shell),
        }
    }

    fn leave_level(&mut self, shell: &mut Shell) {
        self.enter(progress::entry_of(self.game(), self.present_level()) + 1, shell);
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.round().is_some_and(|round| round.coach.is_thinking() || round.par.is_thinking())
    }

    pub(super) fn think(&mut self, clock: Clock<'_>, shell: &mut Shell) {
        let Screen::Level(round) = &mut self.screen else { return };
        if round.coach.is_thinking() {
            let may_go_back = round.may_undo_a_loss();
            shell.redraw |= round.coach.think(&round.session, may_go_back, clock);
        } else if round.par.is_thinking() {
            if let Some(par) = round.par.think(&round.session, clock) {
                round.record_par(par, &mut self.progress);
                if round.victory.is_some() {
                    self.progress.write(shell);
                }
            }
            shell.redraw |= !round.par.is_thinking();
        }
    }

    pub(super) fn choose(&mut self, item: TitleItem, shell: &mut Shell) {
        let entry = match item {
            TitleItem::Levels => return self.open_levels(shell),
            TitleItem::Continue => self.progress.entry(self.game()).unwrap_or(0),
            TitleItem::Start | TitleItem::New => {
                (0..self.game().levels.len()).for_each(|level| self.progress.set_attempt(level, None));
                0
            }
        };
        shell.cue(self.game(), Cue::StartGame);
        self.wait = Some((shell.now + AFTER_TITLE, Then::Entry(entry)));
    }

    pub(super) fn command(&mut self, command: Command, is_repeat: bool, shell: &mut Shell) {
        let is_chosen = command == Command::Action && !is_repeat;
        let (items, has_message) = (self.title_items(), self.message().is_some());
        match &mut self.screen {
            Screen::Level(round) if round.timeline.is_some() && command != Command::Help => {
                round.timeline_command(command, shell);
            }
            Screen::Level(round) if command == Command::Menu && round.coach.shown.is_some() => round.coach.dismiss(),
            Screen::Level(round) if command == Command::Hint && round.coach.offer() == Some(Offer::CleanStart) => {
                self.start_over(StartOver::Clean, shell);
            }
            _ if command == Command::Menu => shell.open(Page::Menu, 0),
            _ if command == Command::Levels => self.open_levels(shell),
            &mut Screen::Title(selected) if is_chosen => self.choose(items[selected.min(items.len() - 1)], shell),
            Screen::Title(selected) if command == Command::Up => *selected = selected.saturating_sub(1),
            Screen::Title(selected) if command == Command::Down => *selected = (*selected + 1).min(items.len() - 1),
            screen if has_message && is_chosen => {
                let then =
                    if let Screen::Message(entry) = screen { Then::Entry(*entry + 1) } else { Then::CloseMessage };
                self.wait = Some((shell.now + AFTER_MESSAGE, then));
                shell.cue(self.game(), Cue::CloseMessage);
            }
            Screen::Level(round) if round.victory.is_some() => match command {
                Command::Action if is_chosen => self.leave_level(shell),
                Command::Restart if !is_repeat => self.start_over(StartOver::Clean, shell),
                _ => {}
            },
            Screen::Level(round) if !has_message => round.command(command, is_repeat, shell),
            _ => {}
        }
    }
}
