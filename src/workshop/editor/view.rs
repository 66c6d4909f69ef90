//! The editor's screen: tools and brushes, the board with its handles, and the solver's verdict.

use std::rc::Rc;

use super::Editor;
use super::action::{Action, Exit, Overlay, Request, Tool};
use super::check::Finding;
use super::draft::{Mark, Site};
use crate::engine::Input;
use crate::game::{CounterId, Direction, Level, ObjectId, Rgb};
use crate::play::view::{Align, Theme, Ui};
use crate::play::{Icon, Picture, Placement, Rect};
use crate::source::prose::count;
use crate::workshop::form::{Form, first_in_view};

const SIDE_COLUMNS: i32 = 23;

const PROMPTS: [(&str, &str, Action); 6] = [
    ("F1", "keys", Action::Keys),
    ("Enter", "play", Action::Play),
    ("F5", "play from here", Action::PlayHere),
    ("Ctrl+S", "save", Action::Request(Request::Save(None))),
    ("Ctrl+Z", "undo", Action::Undo),
    ("Esc", "close", Action::Close),
];

const KEYS: [(&str, &str); 15] = [
    ("Click, Space", "use the tool"),
    ("Right click, F4", "pick a brush from the board"),
    ("A glyph", "choose that brush"),
    ("Wheel, Home, End", "the next brush"),
    ("Tab", "the next tool"),
    ("Delete", "erase the top object"),
    ("Arrows", "move the cursor"),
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
        let heading = form.top_bar(&mut area);
        self.heading(&mut form, heading);
        let footer = form.bottom_bar(&mut area, 1);
        form.prompts(footer, &PROMPTS);
        let verdict = form.bottom_bar(&mut area, 1);
        self.verdict(&mut form.ui, verdict, &level);
        let mut side = form.side_bar(&mut area, SIDE_COLUMNS);
        self.tools(&mut form, &mut side);
        self.palette(&mut form, side);
        self.pointed(&mut form.ui, &mut area, &level);
        self.board(&mut form, area, &level);
        match self.overlay {
            Some(Overlay::Keys) => keys(&mut form),
            Some(Overlay::Unsaved(exit)) => self.question(&mut form, exit),
            None => {}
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

    fn tools(&self, form: &mut Form<Action>, side: &mut Rect) {
        let (theme, gap) = (form.ui.theme, form.ui.gap());
        for pair in Tool::ALL.chunks(2) {
            let mut row = side.cut_top(form.ui.row + gap).inset(gap / 2, 0);
            let width = row.width / 2;
            for &(tool, name) in pair {
                let button = row.cut_left(width).inset(gap / 2, gap / 4);
                let is_chosen = tool == self.tool;
                form.ui.fill(button, if is_chosen { theme.accent } else { theme.selected });
                form.ui.text(button, Align::Center, if is_chosen { theme.back } else { theme.ink }, name);
                form.spot(button, Action::Tool(tool));
            }
        }
        side.cut_top(gap);
    }

    fn names(&self, objects: &[ObjectId]) -> String {
        objects.iter().rev().map(|&object| self.subject.name(object)).collect::<Vec<_>>().join(", ")
    }

    fn palette(&self, form: &mut Form<Action>, mut area: Rect) {
        let (theme, game, floor) = (form.ui.theme, &self.subject.game, self.draft.floor(&self.subject));
        let height = form.ui.row + 3 * form.ui.line();
        let mut room = (area.height / height) as usize;
        room -= usize::from(room > 1 && self.brushes.len() > room);
        let first = first_in_view(self.brush, self.brushes.len(), room);
        for (index, brush) in self.brushes.iter().enumerate().skip(first).take(room) {
            let mut line = area.cut_top(height);
            form.spot(line, Action::Brush(index));
            let (ui, objects) = (&mut form.ui, brush.objects(&self.subject));
            if index == self.brush {
                ui.fill(line, theme.selected);
                ui.fill(Rect { width: 2 * ui.line(), ..line }, theme.accent);
            }
            line.cut_left(ui.column);
            if !ui.is_terminal {
                let tile = Level {
                    width: 1,
                    height: 1,
                    tiles: vec![game.on_floor(&objects, floor)],
                    cells: vec![0],
                    ..Level::default()
                };
                let side = height - 2 * ui.line();
                let (area, picture) = (line.cut_left(side).centered(side, side), Picture::of_level(game, &tile));
                let placement = picture.place(area, picture.cell(picture.largest_cell(area).max(1)));
                ui.draw_board(Rc::new(picture), placement);
            }
            let glyph =
                if let Mark::Glyph { written, .. } = brush { written.chars().take(1).collect() } else { String::new() };
            ui.text(line.cut_left(3 * ui.column), Align::Center, theme.accent, &glyph);
            ui.text(line, Align::Left, if index == self.brush { theme.ink } else { theme.dim }, &self.names(&objects));
        }
        if self.brushes.len() > room {
            let (line, next) = (area.cut_top(height), first + room);
            let words = format!("{} to {next} of {}", first + 1, self.brushes.len());
            form.ui.text(line, Align::Center, theme.dim, &words);
            form.spot(line, Action::Brush(if next < self.brushes.len() { next } else { 0 }));
        }
    }

    /// A line under the board that says what the cursor is on.
    fn pointed(&self, ui: &mut Ui, area: &mut Rect, level: &Level) {
        let mut line = area.cut_bottom(ui.row + ui.gap()).inset(ui.column, 0);
        let (x, y) = self.cursor;
        ui.append(&mut line, ui.theme.dim, &format!("({x},{y}) "));
        ui.append(&mut line, ui.theme.ink, &self.names(level.objects_at(y * level.width + x)));
        if let Mark::Mix(_) = self.draft.mark_at(self.cursor).settled(&self.subject) {
            ui.append(&mut line, ui.theme.dim, "  new to the legend");
        }
    }

    fn board(&self, form: &mut Form<Action>, area: Rect, level: &Level) {
        let (theme, gap) = (form.ui.theme, form.ui.gap());
        let size = if form.ui.is_terminal { (3, form.ui.row) } else { (form.ui.row, form.ui.row) };
        let picture = Picture { focus: Some(self.focus), ..Picture::of_level(&self.subject.game, level) };
        let placement = form.board(picture, area.inset(size.0 + 2 * gap, size.1 + 2 * gap));
        if !form.ui.is_terminal {
            grid_lines(&mut form.ui, &placement);
        }
        form.ui.mark_cell(self.cursor, theme.accent);
        let frame = placement.clip.inset(-(size.0 / 2 + gap * 3 / 2), -(size.1 / 2 + gap * 3 / 2));
        for edge in Direction::ALL {
            let (dx, dy) = (edge.delta().0 as i32, edge.delta().1 as i32);
            let (x, y) = (frame.x + frame.width * (1 + dx) / 2, frame.y + frame.height * (1 + dy) / 2);
            for (grows, sign, side) in [(false, "-", -1), (true, "+", 1)] {
                let (along_x, along_y) =
                    (dy.abs() * side * (size.0 + gap + 1) / 2, dx.abs() * side * (size.1 + gap) / 2);
                let top = y + along_y - size.1 / 2;
                let button = Rect::new(x + along_x - size.0 / 2, top - top.rem_euclid(2), size.0, size.1);
                form.ui.fill(button, theme.panel);
                form.ui.text(button, Align::Center, theme.dim, sign);
                form.spot(button, Action::Resize(edge, grows));
            }
        }
    }

    fn verdict(&self, ui: &mut Ui, mut line: Rect, level: &Level) {
        let (theme, is_working) = (ui.theme, self.check.wake_at().is_some());
        let (color, headline, detail) = self.finding_in_words(&theme, is_working);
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

    fn finding_in_words(&self, theme: &Theme, is_working: bool) -> (Rgb, String, String) {
        let states = count(self.check.states as usize, "state");
        match &self.check.finding {
            Finding::Solved { moves, is_shortest: true } => {
                (theme.good, format!("Solvable, par {}", moves.len()), Input::spell(moves))
            }
            Finding::Solved { moves, .. } => {
                let detail = if is_working { "looking for fewer…" } else { "there may be a shorter way" };
                (theme.good, format!("Solvable in {}", count(moves.len(), "move")), detail.to_owned())
            }
            Finding::Unknown if is_working => (theme.dim, "Solving…".to_owned(), states),
            Finding::Unknown => (theme.accent, "No solution found".to_owned(), format!("gave up after {states}")),
            Finding::Unsolvable => (theme.bad, "Unsolvable".to_owned(), self.why_unsolvable()),
            Finding::WonAtStart => (theme.accent, "Won at the start".to_owned(), "the win conditions hold".to_owned()),
            Finding::NoPlayer => (theme.bad, "No player".to_owned(), String::new()),
            Finding::Faulty(fault) => (theme.bad, "The rules fail".to_owned(), fault.clone()),
        }
    }

    /// A limit may be all that stands in the way.
    fn why_unsolvable(&self) -> String {
        let (game, level) = (&self.subject.game, self.level());
        let limit = |counter: CounterId| {
            let own = level.counters.iter().rfind(|(set, _)| *set == counter).map(|&(_, value)| value);
            let known = &game.counters[counter.index()];
            Some(own.unwrap_or(known.start)).filter(|&value| value > 0).map(|value| format!("{} {value}", known.name))
        };
        let time = limit(CounterId::TIME_LIMIT).filter(|_| game.prelude.settings.realtime_interval.is_some());
        match limit(CounterId::MOVE_LIMIT).into_iter().chain(time).collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => "no moves win it".to_owned(),
            limits => format!("no moves win it within {limits}"),
        }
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

fn grid_lines(ui: &mut Ui, placement: &Placement) {
    const OPACITY: u8 = 48;
    let (clip, (size, _)) = (placement.clip, placement.cell);
    let lines = |corner: i32, from: i32, to: i32| {
        (from + (corner - from).rem_euclid(size)..to).step_by(size as usize).filter(move |&at| at > from)
    };
    for x in lines(placement.corner.0, clip.x, clip.right()) {
        ui.tint(Rect { x, width: 1, ..clip }, [128; 3], OPACITY);
    }
    for y in lines(placement.corner.1, clip.y, clip.bottom()) {
        ui.tint(Rect { y, height: 1, ..clip }, [128; 3], OPACITY);
    }
}

fn keys(form: &mut Form<Action>) {
    form.shade();
    form.spot(form.ui.area(), Action::Dismiss);
    let ui = &mut form.ui;
    let mut inside = ui.dialog(ui.dialog_area(53, KEYS.len() as i32 * ui.row), ui.theme.edge);
    for (key, what) in KEYS {
        let mut line = inside.cut_top(ui.row);
        ui.text(line.cut_left(18 * ui.column), Align::Left, ui.theme.accent, key);
        ui.text(line, Align::Left, ui.theme.ink, what);
    }
}
