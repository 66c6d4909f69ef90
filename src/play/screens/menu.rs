//! What the panels list.

use super::action::{Action, Page, StartOver};
use super::context::{Context, Device};
use super::drag::takes_drags;
use super::game::{Playing, Screen};
use super::settings::{SETTINGS, Setting};
use crate::play::keys::Command;

pub(crate) struct Row {
    pub(crate) label: &'static str,
    /// A key, or a setting's value.
    pub(crate) value: String,
    /// A line about it, for when it is selected.
    pub(crate) about: &'static str,
    pub(crate) action: Action,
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

/// `has_games` is whether there is a list of games to go back to.
pub(super) fn rows(page: Page, playing: Option<&Playing>, has_games: bool, context: &Context) -> Vec<Row> {
    match page {
        Page::Menu => menu(playing, has_games, context),
        Page::StartOver => playing.map(|playing| start_over(playing, context)).unwrap_or_default(),
        Page::Settings => settings(playing, context),
        Page::Help if context.device == Device::Touch => gestures(playing),
        Page::Help => keys(playing, context),
        Page::Levels => Vec::new(),
    }
}

fn row(label: &'static str, action: Action, context: &Context) -> Row {
    let key = match action {
        _ if context.device == Device::Touch => String::new(),
        Action::Do(command) => context.key_for(command),
        Action::Open(Page::Levels) => context.key_for(Command::Levels),
        Action::Open(Page::Help) => context.key_for(Command::Help),
        Action::Tool(tool) => context.tools[tool].key.to_owned(),
        _ => String::new(),
    };
    Row { label, value: key, about: "", action }
}

fn fact(label: &'static str, value: impl Into<String>) -> Row {
    Row { label, value: value.into(), about: "", action: Action::Close }
}

fn menu(playing: Option<&Playing>, has_games: bool, context: &Context) -> Vec<Row> {
    let round = playing.and_then(Playing::round);
    let in_play = round.filter(|round| round.victory.is_none() && round.session.message.is_none());
    let history = in_play.map(|round| &round.session).filter(|session| !session.engine.settings().noundo);
    let has = |test: fn(&Playing) -> bool| playing.is_some_and(test);
    let play = [
        ("Resume", Action::Close, true),
        ("Hint", Action::Do(Command::Hint), in_play.is_some()),
        (
            "Undo",
            Action::Do(Command::Undo),
            history.is_some_and(|it| it.is_partial || it.tree.depth() > 0 || it.game().prelude.allow_undo_level),
        ),
        ("Redo", Action::Do(Command::Redo), history.is_some_and(|it| it.is_partial || it.tree.redo_target().is_some())),
        ("Timeline", Action::Do(Command::Timeline), history.is_some()),
        (
            "Start over…",
            Action::Open(Page::StartOver),
            has(|it| it.message().is_none() && !it.ways_to_start_over().is_empty()),
        ),
        ("Leave this level", Action::Leave, has(Playing::is_linked)),
        ("Another attempt", Action::OtherAttempt, has(|playing| !playing.other_attempts().is_empty())),
        ("Watch your best run", Action::WatchBest, has(Playing::has_best)),
        ("Levels", Action::Open(Page::Levels), has(|playing| !playing.game().levels.is_empty())),
    ];
    let tools =
        context.tools.iter().zip(0..).map(|(tool, place)| (tool.label, Action::Tool(place), context.is_designing));
    let rest = [
        ("Settings", Action::Open(Page::Settings), true),
        (if context.device == Device::Touch { "Gestures" } else { "Keys" }, Action::Open(Page::Help), true),
        ("Screenshot", Action::Do(Command::Screenshot), true),
        ("Download progress", Action::Download, playing.is_some() && !context.can_quit),
        ("Load progress", Action::Load, playing.is_some() && !context.can_quit),
        ("Title screen", Action::Title, has(|playing| !matches!(playing.screen, Screen::Title(_)))),
        ("Other games", Action::Chooser, playing.is_some() && has_games),
        ("Quit", Action::Do(Command::Quit), context.can_quit),
    ];
    let mut all: Vec<_> = play.into_iter().chain(tools).chain(rest).collect();
    if let Some(playing) = playing {
        // A window has no buttons for them.
        let keys = playing
            .game()
            .keys
            .iter()
            .zip(0..)
            .map(|(key, place)| (key.name.as_str(), Action::Do(Command::Own(place))));
        all.splice(
            1..1,
            keys.map(|(label, action)| {
                (label, action, in_play.is_some() && context.device == Device::Touch && context.can_quit)
            }),
        );
        all.retain(|&(_, action, _)| is_in_menu(action, playing, context));
        let may_restart = in_play.is_some() && !playing.settings().norestart;
        all.insert(1, ("Restart", Action::Do(Command::Restart), may_restart && playing.game().extras.is_plain()));
    }
    all.into_iter().filter(|&(.., is_shown)| is_shown).map(|(label, action, _)| row(label, action, context)).collect()
}

/// A plain game's menu has little but the ways out.
fn is_in_menu(action: Action, playing: &Playing, context: &Context) -> bool {
    match action {
        Action::Close | Action::Leave | Action::Chooser | Action::Tool(_) | Action::Open(Page::Settings) => true,
        Action::Do(Command::Quit | Command::Own(_)) => true,
        Action::Open(Page::Levels) => playing.offers(Command::Levels, context),
        _ if playing.game().extras.is_plain() => false,
        Action::Do(command) => playing.offers(command, context),
        _ => true,
    }
}

fn start_over(playing: &Playing, context: &Context) -> Vec<Row> {
    let may_restart = !playing.settings().norestart && playing.round().is_some_and(|round| round.victory.is_none());
    let restart = ("Restart", Action::Do(Command::Restart), "From the last checkpoint, if any.");
    let ways = playing.ways_to_start_over().into_iter().map(|way| {
        let (label, about) = match way {
            StartOver::KeepingHistory => ("Rewind to the start", "Redo and the timeline lead back here."),
            StartOver::Clean => ("Clean start", "A new attempt. This one stays in the menu."),
            StartOver::NewSeed => ("New seed", "A clean start with other random choices."),
        };
        (label, Action::StartOver(way), about)
    });
    let rows = may_restart.then_some(restart).into_iter().chain(ways);
    rows.map(|(label, action, about)| Row { about, ..row(label, action, context) }).collect()
}

fn settings(playing: Option<&Playing>, context: &Context) -> Vec<Row> {
    let applies = |it: &Setting| {
        (context.has_window() || it.name != "fullscreen") && playing.is_none_or(|game| it.applies_to(game))
    };
    let shown = SETTINGS.iter().zip(0..).filter(|(setting, _)| applies(setting));
    // What its menu leaves out, and a player cannot do without.
    let plain = playing.filter(|playing| playing.game().extras.is_plain());
    let rest = [
        ("Title screen", Action::Title, plain.is_some_and(|it| !matches!(it.screen, Screen::Title(_)))),
        ("Download progress", Action::Download, plain.is_some() && !context.can_quit),
        ("Load progress", Action::Load, plain.is_some() && !context.can_quit),
    ];
    let rest = rest.into_iter().filter(|it| it.2).map(|(label, action, _)| row(label, action, context));
    let row = |(setting, place): (&Setting, _)| Row {
        label: setting.label,
        value: setting.value(&context.settings),
        about: setting.about,
        action: Action::Adjust(place),
    };
    shown.map(row).chain(rest).collect()
}

fn keys(playing: Option<&Playing>, context: &Context) -> Vec<Row> {
    let prelude = playing.map(|playing| &playing.game().prelude);
    let works = |command: Command| match command {
        _ if playing.is_some_and(|playing| !playing.offers(command, context)) => false,
        Command::Action => !prelude.is_some_and(|prelude| prelude.noaction || prelude.nokeyboard),
        Command::Up => !prelude.is_some_and(|prelude| prelude.nokeyboard),
        Command::Undo | Command::Redo | Command::Timeline => !playing.is_some_and(|it| it.settings().noundo),
        Command::Restart => !playing.is_some_and(|it| it.settings().norestart),
        Command::Fullscreen => context.has_window(),
        Command::Quit => context.can_quit,
        _ => true,
    };
    let row = |&(label, commands): &(_, &[Command])| {
        let keys = |&command| context.bindings.labels(command, context.device == Device::Pad).collect::<Vec<_>>();
        let keys: Vec<Vec<String>> = commands.iter().map(keys).collect();
        let set = |nth| keys.iter().map(|keys| keys.get(nth).cloned()).collect::<Option<Vec<_>>>();
        let sets: Vec<String> = (0..3).map_while(set).map(|set| set.join(" ")).collect();
        fact(label, sets.join(", ").replace("Up Left Down Right", "Arrows").replace("W A S D", "WASD"))
    };
    let of_game = playing.iter().flat_map(|playing| &playing.game().keys).zip(0..);
    let mut rows: Vec<Row> = KEYS.iter().filter(|(_, commands)| works(commands[0])).map(row).collect();
    let after_action = usize::from(works(Command::Up)) + usize::from(works(Command::Action));
    rows.splice(
        after_action..after_action,
        of_game.map(|(key, place)| row(&(key.name.as_str(), &[Command::Own(place)]))),
    );
    rows.into_iter()
        .filter(|row| !row.value.is_empty())
        .chain(context.tools.iter().map(|tool| fact(tool.label, tool.key)))
        .collect()
}

fn gestures(playing: Option<&Playing>) -> Vec<Row> {
    let Some(game) = playing.map(Playing::game) else { return vec![fact("Tap", "choose")] };
    let (prelude, takes_mouse) = (&game.prelude, game.facts().takes_mouse);
    let rows = [
        ("Swipe", "move", !prelude.nokeyboard),
        ("Tap", if takes_mouse || prelude.noaction { "choose" } else { "action" }, true),
        ("Drag", "carry or draw", takes_drags(game)),
        ("Two fingers", "zoom and pan", true),
    ];
    rows.into_iter().filter(|&(.., works)| works).map(|(label, what, _)| fact(label, what)).collect()
}
