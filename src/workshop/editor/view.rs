//! The editor's screen: its heading, the solver's verdict, and what is asked over them.

use super::Editor;
use super::action::{Action, Control, Exit, Overlay, Request};
use super::draft::{Mark, Site};
use crate::game::{CounterId, Level};
use crate::play::view::{Align, Ui};
use crate::play::{Icon, Rect};
use crate::workshop::check::Finding;
use crate::workshop::form::{Form, Prompt};

const SIDE_COLUMNS: i32 = 23;

const PROMPTS: [Prompt<'_, Action>; 6] = [
    ("F1", "keys", Action::Keys),
    ("Enter", "play", Action::Play),
    ("F5", "play from here", Action::Control(Control::PlayHere)),
    ("Ctrl+S", "save", Action::Request(Request::Save(None))),
    ("Ctrl+Z", "undo", Action::Undo),
    ("Esc", "close", Action::Close),
];

const SELECTION_PROMPTS: [Prompt<'_, Action>; 7] = [
    ("Alt+C", "copy", Action::Control(Control::Copy)),
    ("X", "cut", Action::Control(Control::Cut)),
    ("V", "paste", Action::Control(Control::Paste)),
    ("M", "mirror", Action::Control(Control::Mirror)),
    ("U", "upside down", Action::Control(Control::UpsideDown)),
    ("T", "turn", Action::Control(Control::Turn)),
    ("Esc", "done", Action::Deselect),
];

const KEYS: [(&str, &str); 19] = [
    ("Click, Space", "use the tool"),
    ("Right click, F4", "pick a brush from the board"),
    ("A glyph, Home, End", "choose a brush"),
    ("Ctrl+F", "find a brush"),
    ("Tab; Delete", "the next tool; erase"),
    ("Arrows", "move the cursor; with Shift, select"),
    ("Ctrl+A, C, X, V", "select all, copy, cut, paste"),
    ("Alt+M, U, T", "mirror, upside down, turn"),
    ("Wheel, Ctrl + - 0", "zoom in, out, to fit"),
    ("Middle drag", "pan"),
    ("F6, F7, F8", "layers, invisible objects, rooms"),
    ("Ctrl+Arrows", "move the right or bottom edge"),
    ("Alt+Arrows", "move the left or top edge"),
    ("Ctrl+Z, Ctrl+Y", "undo, redo"),
    ("Enter", "play"),
    ("F5", "play with the player at the cursor"),
    ("PgUp, PgDn", "another level"),
    ("Ctrl+N", "make this a new level"),
    ("Ctrl+S", "save"),
];

impl Editor {
    pub(in crate::workshop) fn lay_out(&self, ui: Ui) -> Form<Action> {
        let (mut form, level) = (Form::new(ui), self.level());
        let mut area = form.ui.area();
        if self.is_embedded {
            self.board(&mut form, area, &level);
            return form;
        }
        let heading = form.top_bar(&mut area);
        self.heading(&mut form, heading);
        let footer = form.bottom_bar(&mut area, 1);
        form.prompts(footer, if self.selection.is_some() { &SELECTION_PROMPTS } else { &PROMPTS });
        let verdict = form.bottom_bar(&mut area, 1);
        self.verdict(&mut form.ui, verdict, &level);
        let mut side = form.side_bar(&mut area, SIDE_COLUMNS);
        self.tools(&mut form, &mut side);
        match self.overlay {
            Some(Overlay::Layers(row)) => self.layer_list(&mut form, side, row),
            _ => self.palette(&mut form, side),
        }
        self.under_cursor(&mut form.ui, &mut area);
        self.board(&mut form, area, &level);
        match self.overlay {
            Some(Overlay::Keys) => keys(&mut form),
            Some(Overlay::Unsaved(exit)) => self.question(&mut form, exit),
            Some(Overlay::Layers(_)) | None => {}
        }
        form
    }

    fn heading(&self, form: &mut Form<Action>, mut line: Rect) {
        let (ui, levels) = (&mut form.ui, &self.subject.game.levels);
        let (theme, number) = (ui.theme, self.site.level() + 1);
        let turner = line.cut_right((24 * ui.column).min(line.width / 2));
        match self.site {
            Site::Over(level) => {
                ui.append(&mut line, theme.ink, &format!("Level {number}"));
                ui.append(&mut line, theme.dim, &format!(" of {}", levels.len()));
                let name =
                    levels[level].name.iter().map(|name| format!("  {}", name.chars().take(20).collect::<String>()));
                ui.append(&mut line, theme.ink, &name.collect::<String>());
            }
            Site::After(_) => ui.append(&mut line, theme.ink, &format!("New level {number}")),
        }
        ui.append(&mut line, theme.dim, &format!("  {}×{}", self.draft.grid.width, self.draft.grid.height));
        if self.is_unsaved() {
            ui.append(&mut line, theme.accent, "  not saved");
        }
        form.prompts(turner, &[("PgUp", "previous", Action::Level(-1)), ("PgDn", "next", Action::Level(1))]);
    }

    /// A line under the board that says what the cursor is on.
    fn under_cursor(&self, ui: &mut Ui, area: &mut Rect) {
        let (mut line, (place, names)) = (area.cut_bottom(ui.row + ui.gap()).inset(ui.column, 0), self.pointed());
        ui.append(&mut line, ui.theme.dim, &format!("{place} "));
        ui.append(&mut line, ui.theme.ink, &names);
        if let Mark::Mix(_) = self.draft.mark_at(self.cursor).settled(&self.subject) {
            ui.append(&mut line, ui.theme.dim, "  new to the legend");
        }
    }

    fn verdict(&self, ui: &mut Ui, mut line: Rect, level: &Level) {
        let (theme, (tone, headline, detail)) = (ui.theme, self.check.words(&self.subject.game, level));
        let color = tone.color(&theme);
        ui.icon(line.cut_left(if ui.is_terminal { 2 } else { ui.row }), Icon::Dot, color);
        line.cut_left(ui.gap());
        ui.append(&mut line, color, &headline);
        let own_par = level.counters.iter().rfind(|(counter, _)| *counter == CounterId::PAR).map(|&(_, par)| par);
        if let (Finding::Solved { moves, .. }, Some(par)) = (&self.check.finding, own_par)
            && par as usize != moves.len()
        {
            ui.append(&mut line, theme.accent, &format!("  the script sets par {par}"));
        }
        ui.append(&mut line, theme.dim, &format!("  {detail}"));
    }

    fn question(&self, form: &mut Form<Action>, exit: Exit) {
        form.shade();
        let ui = &mut form.ui;
        let mut inside = ui.dialog(ui.dialog_area(38, 3 * ui.row), ui.theme.accent);
        let words = format!("Level {} is not saved.", self.site.level() + 1);
        ui.text(inside.cut_top(ui.row), Align::Left, ui.theme.ink, &words);
        let answers = [
            ("S", "save", Action::Request(Request::Save(Some(exit)))),
            ("D", "discard", Action::Request(Request::Leave(exit))),
            ("Esc", "keep editing", Action::Dismiss),
        ];
        let line = inside.cut_bottom(ui.row);
        form.prompts(line, &answers);
    }
}

fn keys(form: &mut Form<Action>) {
    form.shade();
    form.spot(form.ui.area(), Action::Dismiss);
    let ui = &mut form.ui;
    let mut inside = ui.dialog(ui.dialog_area(56, KEYS.len() as i32 * ui.row), ui.theme.edge);
    for (key, what) in KEYS {
        let mut line = inside.cut_top(ui.row);
        ui.text(line.cut_left(20 * ui.column), Align::Left, ui.theme.accent, key);
        ui.text(line, Align::Left, ui.theme.ink, what);
    }
}
