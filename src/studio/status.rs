//! What the page's panels show of the workshop.

use serde::Serialize;

use crate::debug::cause_name;
use crate::game::{Camera, Game};
use crate::workshop::{Editor, EditorTool, Entry, Firing, Stepper, Tone, Workshop};

/// A turn may have thousands of steps. So many are listed at a time.
const STEPS_LISTED: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Status {
    /// A place in `Game::levels`.
    level: Option<usize>,
    /// The script has an error, so an earlier version is in play.
    is_behind: bool,
    /// The level in play is not the script's.
    is_trial: bool,
    is_watching: bool,
    /// With the line to blame.
    fault: Option<(Option<u32>, String)>,
    /// The lines of the rules that have fired since the last move, and of the others that have in this level.
    fired: Vec<u32>,
    fired_earlier: Vec<u32>,
    /// The names of the game's own keys.
    keys: Vec<String>,
    turn: Option<TurnPanel>,
    editor: Option<EditorPanel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TurnPanel {
    cause: String,
    turns_before: usize,
    turns_after: usize,
    /// From 0.
    step: usize,
    steps: usize,
    /// Some steps round that one: each with its place, and how many calls deep it is.
    listed: Vec<(usize, usize, Tone, String)>,
    line: Option<u32>,
    account: Vec<Entry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct EditorPanel {
    tool: EditorTool,
    brush: usize,
    /// Those that the search finds: each with its place, its glyph and its names.
    brushes: Vec<(usize, String, String)>,
    /// From the top: each with its place, its names and whether it is hidden.
    layers: Vec<(usize, String, bool)>,
    shows_marks: bool,
    /// Absent if the game has no rooms.
    shows_rooms: Option<bool>,
    selection: Option<(usize, usize)>,
    can_paste: bool,
    /// The cursor's place, and what is there.
    pointed: (String, String),
}

pub(super) fn status(workshop: &mut Workshop) -> Status {
    let (game, firings) = (workshop.subject().game.clone(), workshop.firings().to_vec());
    let lines = |wanted| {
        game.rules.lines.iter().zip(&firings).filter(|&(_, &it)| it == wanted).map(|(line, _)| line.number).collect()
    };
    Status {
        level: workshop.level(),
        is_behind: workshop.is_behind(),
        is_trial: workshop.is_trial(),
        is_watching: workshop.is_watching(),
        fault: workshop.fault().map(|(line, message)| (line, message.to_owned())),
        fired: lines(Firing::SinceLastMove),
        fired_earlier: lines(Firing::Earlier),
        keys: game.keys.iter().map(|key| key.name.as_str().replace('_', " ")).collect(),
        turn: workshop.shown_stepper().map(|(stepper, turns)| turn_panel(&game, stepper, turns)),
        editor: workshop.shown_editor().map(|editor| editor_panel(&game, editor)),
    }
}

fn turn_panel(game: &Game, stepper: &Stepper, turns: usize) -> TurnPanel {
    let ((turn, step), steps) = (stepper.position(), &stepper.trace.steps);
    let listed =
        steps.iter().enumerate().skip(step / STEPS_LISTED * STEPS_LISTED).take(STEPS_LISTED).map(|(place, step)| {
            let (tone, words) = stepper.summary(step);
            (place, step.depth, tone, words)
        });
    TurnPanel {
        cause: cause_name(stepper.trace.cause),
        turns_before: turn,
        turns_after: turns.saturating_sub(turn + 1),
        step,
        steps: steps.len(),
        listed: listed.collect(),
        line: steps.get(step).and_then(|step| step.line(game)).map(|line| game.rules.line(line).number),
        account: stepper.account(),
    }
}

fn editor_panel(game: &Game, editor: &Editor) -> EditorPanel {
    let brush = |brush| {
        let (glyph, names) = editor.brush_words(brush);
        (brush, glyph.to_owned(), names)
    };
    EditorPanel {
        tool: editor.tool,
        brush: editor.brush,
        brushes: editor.found_brushes().into_iter().map(brush).collect(),
        layers: editor.layers(),
        shows_marks: editor.shows_marks,
        shows_rooms: matches!(game.prelude.settings.camera(), Camera::Flick { .. }).then_some(editor.shows_rooms),
        selection: editor.selected(),
        can_paste: editor.can_paste(),
        pointed: editor.pointed(),
    }
}
