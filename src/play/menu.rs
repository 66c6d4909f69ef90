//! The panels that open over any screen: what they list, and what choosing a row does.

use super::flow::{Playing, Screen, StartOver};
use super::player::{Player, Stage};
use super::progress::Lock;
use super::settings::{SETTINGS, Setting};
use super::view::Gallery;
use super::{Command, wording};
use crate::game::Cue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Menu,
    StartOver,
    Settings,
    Help,
    Levels,
}

#[derive(Clone, Copy)]
pub(super) struct Panel {
    pub(super) page: Page,
    pub(super) selected: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Close,
    Do(Command),
    Open(Page),
    StartOver(StartOver),
    WatchBest,
    Title,
    Chooser,
    /// A place in `SETTINGS`.
    Adjust(usize),
}

pub(super) struct Row {
    pub(super) label: &'static str,
    /// A key, or a setting's value.
    pub(super) value: String,
    /// A line about it, for when it is selected.
    pub(super) about: &'static str,
    pub(super) action: Action,
}

const KEYS: [(&str, &[Command]); 17] = [
    ("Move", &[Command::Up, Command::Left, Command::Down, Command::Right]),
    ("Action", &[Command::Action]),
    ("Undo", &[Command::Undo]),
    ("Redo", &[Command::Redo]),
    ("Restart", &[Command::Restart]),
    ("Hint", &[Command::Hint]),
    ("Timeline", &[Command::Timeline]),
    ("Levels", &[Command::Levels]),
    ("Status bar", &[Command::StatusBar]),
    ("Ghost", &[Command::Ghost]),
    ("Menu", &[Command::Menu]),
    ("Keys", &[Command::Help]),
    ("Mute", &[Command::Mute]),
    ("Volume", &[Command::Quieter, Command::Louder]),
    ("Fullscreen", &[Command::Fullscreen]),
    ("Screenshot", &[Command::Screenshot]),
    ("Quit", &[Command::Quit]),
];

impl Player {
    pub(super) fn rows(&self, page: Page) -> Vec<Row> {
        match page {
            Page::Menu => self.menu_rows(),
            Page::StartOver => self.playing().map(|playing| self.start_over_rows(playing)).unwrap_or_default(),
            Page::Settings => self.settings_rows(),
            Page::Help => self.key_rows(),
            Page::Levels => Vec::new(),
        }
    }

    fn row(&self, label: &'static str, action: Action) -> Row {
        let key = match action {
            Action::Do(command) => self.shell.key_for(command),
            Action::Open(Page::Levels) => self.shell.key_for(Command::Levels),
            Action::Open(Page::Help) => self.shell.key_for(Command::Help),
            _ => String::new(),
        };
        Row { label, value: key, about: "", action }
    }

    fn menu_rows(&self) -> Vec<Row> {
        let playing = self.playing();
        let round = playing.and_then(Playing::round);
        let in_play = round.filter(|round| round.victory.is_none() && round.session.message.is_none());
        let tree = in_play.filter(|round| !round.session.game().prelude.noundo).map(|round| &round.session.tree);
        let has_best =
            playing.zip(round).is_some_and(|(game, round)| game.progress.record(round.level()).best.is_some());
        let has_ways =
            playing.is_some_and(|playing| playing.message().is_none() && !playing.ways_to_start_over().is_empty());
        let rows = [
            ("Resume", Action::Close, true),
            ("Hint", Action::Do(Command::Hint), in_play.is_some()),
            ("Undo", Action::Do(Command::Undo), tree.is_some_and(|tree| tree.depth() > 0)),
            ("Redo", Action::Do(Command::Redo), tree.is_some_and(|tree| tree.redo_target().is_some())),
            ("Timeline", Action::Do(Command::Timeline), tree.is_some()),
            ("Start over…", Action::Open(Page::StartOver), has_ways),
            ("Watch your best run", Action::WatchBest, has_best),
            ("Levels", Action::Open(Page::Levels), playing.is_some_and(|playing| !playing.game().levels.is_empty())),
            ("Settings", Action::Open(Page::Settings), true),
            ("Keys", Action::Open(Page::Help), true),
            ("Screenshot", Action::Do(Command::Screenshot), true),
            ("Title screen", Action::Title, playing.is_some_and(|playing| !matches!(playing.screen, Screen::Title(_)))),
            ("Other games", Action::Chooser, playing.is_some() && !self.games.is_empty()),
            ("Quit", Action::Do(Command::Quit), self.shell.can_quit),
        ];
        rows.into_iter().filter(|&(.., is_shown)| is_shown).map(|(label, action, _)| self.row(label, action)).collect()
    }

    fn start_over_rows(&self, playing: &Playing) -> Vec<Row> {
        let may_restart =
            !playing.game().prelude.norestart && playing.round().is_some_and(|round| round.victory.is_none());
        let restart = ("Restart", Action::Do(Command::Restart), "From the last checkpoint, if any.");
        let ways = playing.ways_to_start_over().into_iter().map(|way| {
            let (label, about) = match way {
                StartOver::KeepingHistory => ("Rewind to the start", "Redo and the timeline lead back here."),
                StartOver::Clean => ("Clean start", "Forgets the history, undos and hints."),
                StartOver::NewSeed => ("New seed", "A clean start with other random choices."),
            };
            (label, Action::StartOver(way), about)
        });
        let rows = may_restart.then_some(restart).into_iter().chain(ways);
        rows.map(|(label, action, about)| Row { about, ..self.row(label, action) }).collect()
    }

    fn settings_rows(&self) -> Vec<Row> {
        let has_window = self.shell.has_window();
        let settings = SETTINGS.iter().zip(0..).filter(|(setting, _)| has_window || setting.name != "fullscreen");
        let row = |(setting, place): (&Setting, _)| Row {
            label: setting.label,
            value: setting.value(&self.shell.settings),
            about: setting.about,
            action: Action::Adjust(place),
        };
        settings.map(row).collect()
    }

    fn key_rows(&self) -> Vec<Row> {
        let prelude = self.playing().map(|playing| &playing.game().prelude);
        let works = |command: Command| match command {
            Command::Action => !prelude.is_some_and(|prelude| prelude.noaction || prelude.nokeyboard),
            Command::Up => !prelude.is_some_and(|prelude| prelude.nokeyboard),
            Command::Undo | Command::Redo | Command::Timeline => !prelude.is_some_and(|prelude| prelude.noundo),
            Command::Restart => !prelude.is_some_and(|prelude| prelude.norestart),
            Command::Fullscreen => self.shell.has_window(),
            Command::Quit => self.shell.can_quit,
            _ => true,
        };
        let row = |&(label, commands): &(_, &[Command])| {
            let keys = |&command| self.shell.bindings.labels(command, self.shell.pad_in_use).collect::<Vec<_>>();
            let keys: Vec<Vec<String>> = commands.iter().map(keys).collect();
            let set = |nth| keys.iter().map(|keys| keys.get(nth).cloned()).collect::<Option<Vec<_>>>();
            let sets: Vec<String> = (0..3).map_while(set).map(|set| set.join(" ")).collect();
            let value = sets.join(", ").replace("Up Left Down Right", "Arrows").replace("W A S D", "WASD");
            Row { label, value, about: "", action: Action::Close }
        };
        let own = KEYS.iter().filter(|(_, commands)| works(commands[0])).map(row).filter(|row| !row.value.is_empty());
        let more = |&(key, label): &(&str, _)| Row { label, value: key.to_owned(), about: "", action: Action::Close };
        own.chain(self.more_keys.iter().map(more)).collect()
    }

    pub(super) fn panel_command(&mut self, panel: Panel, command: Command) {
        let rows = self.rows(panel.page);
        let action = rows.get(panel.selected).map(|row| row.action);
        let is_own_key = matches!((panel.page, command), (Page::Help, Command::Help) | (Page::Levels, Command::Levels));
        match (command, action) {
            _ if is_own_key => self.close_panel(),
            (Command::Menu | Command::Undo, _) if panel.page != Page::Menu => self.close_panel(),
            (Command::Menu, _) => self.close_panel(),
            (Command::Help, _) => self.shell.open(Page::Help, 0),
            (Command::Action, _) if panel.page == Page::Levels => self.choose_level(panel.selected),
            (_, _) if panel.page == Page::Levels => {
                let gallery = self.playing().map(|playing| Gallery::of_levels(playing.game(), &self.blank_ui()));
                self.select(gallery.map_or(0, |gallery| gallery.step(panel.selected, command)));
            }
            (Command::Up, _) => self.select(panel.selected.checked_sub(1).unwrap_or(rows.len().saturating_sub(1))),
            (Command::Down, _) => self.select((panel.selected + 1) % rows.len().max(1)),
            (Command::Left | Command::Right, Some(Action::Adjust(setting))) => {
                self.adjust(setting, Some(command == Command::Right));
            }
            (Command::Action, Some(action)) => self.act(action),
            (Command::Undo, _) if self.shell.pad_in_use => self.close_panel(),
            (Command::Levels, _) if panel.page == Page::Menu && self.playing().is_some() => {
                self.act(Action::Open(Page::Levels))
            }
            _ if rows.iter().any(|row| row.action == Action::Do(command)) => self.act(Action::Do(command)),
            _ => {}
        }
    }

    pub(super) fn close_panel(&mut self) {
        self.shell.panels.pop();
        self.shell.held.clear();
    }

    /// Selects a row or a card of whatever is on top.
    pub(super) fn select(&mut self, item: usize) {
        let selected = match (self.shell.panels.last_mut(), &mut self.stage) {
            (Some(panel), _) => &mut panel.selected,
            (_, Stage::Chooser(chooser)) => &mut chooser.selected,
            (_, Stage::Game(playing)) => match &mut playing.screen {
                Screen::Title(selected) if playing.wait.is_none() => selected,
                _ => return,
            },
            _ => return,
        };
        self.shell.redraw |= std::mem::replace(selected, item) != item;
    }

    pub(super) fn adjust(&mut self, setting: usize, upwards: Option<bool>) {
        self.shell.change_settings(|settings| SETTINGS[setting].adjust(settings, upwards));
        if let Stage::Game(playing) = &mut self.stage {
            playing.summon_ghost(&self.shell);
        }
    }

    pub(super) fn choose_level(&mut self, level: usize) {
        let (Stage::Game(playing), shell) = (&mut self.stage, &mut self.shell) else { return };
        match playing.lock(level, shell) {
            Some(Lock::Order) => shell.notify(format!("Solve level {level} to open this one.")),
            Some(Lock::Stars(stars)) => {
                shell.notify(format!("This section opens at {}.", wording::count(stars, "star")))
            }
            None => {
                shell.panels.clear();
                shell.held.clear();
                if !playing.round().is_some_and(|round| round.level() == level && round.victory.is_none()) {
                    playing.enter_level(level, shell);
                }
            }
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        if !matches!(action, Action::Close | Action::Open(_) | Action::Adjust(_)) {
            self.shell.panels.clear();
            self.shell.held.clear();
        }
        let shell = &mut self.shell;
        match (action, &mut self.stage) {
            (Action::Close, _) => self.close_panel(),
            (Action::Adjust(setting), _) => self.adjust(setting, None),
            (Action::Do(command), _) => self.command(command, false),
            (Action::Open(Page::Levels), Stage::Game(playing)) => playing.open_levels(shell),
            (Action::Open(page), _) => {
                if page == Page::Settings {
                    // So that there is a file in which to rebind keys.
                    shell.change_settings(|_| {});
                }
                shell.open(page, 0);
            }
            (Action::StartOver(way), Stage::Game(playing)) => playing.start_over(way, shell),
            (Action::Title, Stage::Game(playing)) => playing.show_title(Cue::TitleScreen, shell),
            (Action::WatchBest, _) => self.watch_best(),
            (Action::Chooser, _) => self.show_chooser(),
            _ => {}
        }
    }
}
