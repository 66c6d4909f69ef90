//! The editor's side bar: its tools, and the grid of brushes or the list of layers.

use std::rc::Rc;

use super::Editor;
use super::action::{Action, Control, Overlay, Tool};
use crate::play::Rect;
use crate::play::view::Align;
use crate::workshop::form::{Form, first_in_view};

impl Editor {
    pub(super) fn tools(&self, form: &mut Form<Action>, side: &mut Rect) {
        const ACROSS: usize = 3;
        let (theme, gap) = (form.ui.theme, form.ui.gap());
        let tools = Tool::ALL.map(|(tool, name)| (Action::Control(Control::Tool(tool)), name, tool == self.tool));
        let lists_layers = matches!(self.overlay, Some(Overlay::Layers(_)));
        let others = [
            (
                if lists_layers { Action::Dismiss } else { Action::Layers(0) },
                "Layers",
                lists_layers || !self.hidden.is_empty(),
            ),
            (Action::Control(Control::ZoomToFit), "Fit", false),
        ];
        for buttons in [&tools[..], &others].concat().chunks(ACROSS) {
            let mut row = side.cut_top(form.ui.row + gap).inset(gap / 2, 0);
            let width = row.width / ACROSS as i32;
            for &(action, name, is_on) in buttons {
                let button = row.cut_left(width).inset(gap / 2, gap / 4);
                form.ui.fill(button, if is_on { theme.accent } else { theme.selected });
                form.ui.text(button, Align::Center, if is_on { theme.back } else { theme.ink }, name);
                form.spot(button, action);
            }
        }
    }

    /// It stands in place of the brushes, so that the board shows what each layer holds.
    pub(super) fn layer_list(&self, form: &mut Form<Action>, area: Rect, current: usize) {
        let (layers, theme, row, mut area) = (self.layers(), form.ui.theme, form.ui.row, area.inset(form.ui.gap(), 0));
        form.prompts(
            area.cut_bottom(row),
            &[("Space", "hide", Action::Layers(current)), ("Esc", "done", Action::Dismiss)],
        );
        let room = (area.height / row) as usize;
        let shown = layers.iter().enumerate().skip(first_in_view(current, layers.len(), room)).take(room);
        for (index, (layer, names, is_hidden)) in shown {
            let mut line = area.cut_top(row);
            form.spot(line, Action::Control(Control::Layer(*layer)));
            if index == current {
                form.ui.fill(line, theme.selected);
            }
            form.ui.append(&mut line, theme.accent, if *is_hidden { "[ ] " } else { "[x] " });
            form.ui.append(&mut line, if *is_hidden { theme.dim } else { theme.ink }, names);
        }
    }

    fn search_field(&self, form: &mut Form<Action>, side: &mut Rect) {
        let (theme, gap) = (form.ui.theme, form.ui.gap());
        let field = side.cut_top(form.ui.row + 2 * gap).inset(gap, gap);
        let (color, words) = match self.search.as_str() {
            words if self.is_searching => (theme.accent, format!("{words}_")),
            "" => (theme.dim, "Ctrl+F find a brush".to_owned()),
            words => (theme.ink, words.to_owned()),
        };
        form.ui.fill(field, theme.back);
        form.ui.text(field.inset(gap, 0), Align::Left, color, &words);
        form.spot(field, Action::Search);
    }

    /// A terminal has no room for pictures, so there it is a list.
    pub(super) fn palette(&self, form: &mut Form<Action>, mut area: Rect) {
        self.search_field(form, &mut area);
        let (theme, row, mut area) = (form.ui.theme, form.ui.row, area.inset(form.ui.gap(), 0));
        let (found, mut footer) = (self.found_brushes(), area.cut_bottom(2 * row));
        let size = if form.ui.is_terminal { (area.width.max(1), row) } else { (row * 3 / 2, row * 3 / 2) };
        let (across, down) = ((area.width / size.0).max(1) as usize, (area.height / size.1) as usize);
        let current = found.iter().position(|&brush| brush == self.brush).unwrap_or(0);
        let first = across * first_in_view(current / across, found.len().div_ceil(across), down);
        let shown = &found[first.min(found.len())..(first + across * down).min(found.len())];
        let mut pointed = self.brush;
        for ((index, &brush), picture) in shown.iter().enumerate().zip(self.brush_pictures(shown.iter().copied())) {
            let (column, line) = ((index % across) as i32, (index / across) as i32);
            let mut tile = Rect::new(area.x + column * size.0, area.y + line * size.1, size.0, size.1);
            form.spot(tile, Action::Control(Control::Brush(brush)));
            pointed = if tile.contains(self.pointer.0, self.pointer.1) { brush } else { pointed };
            let (ui, (glyph, names)) = (&mut form.ui, self.brush_words(brush));
            if brush == self.brush {
                ui.fill(tile, if ui.is_terminal { theme.selected } else { theme.accent });
            }
            if ui.is_terminal {
                ui.text(tile.cut_left(4), Align::Center, theme.accent, glyph);
                ui.text(tile, Align::Left, if brush == self.brush { theme.ink } else { theme.dim }, &names);
                continue;
            }
            let mut inside = tile.inset(2 * ui.line(), 2 * ui.line());
            let placement = picture.place(inside, picture.cell(picture.largest_cell(inside).max(1)));
            ui.draw_board(Rc::new(picture), placement);
            let tag = inside.cut_bottom(row / 2).cut_right(if glyph.is_empty() { 0 } else { row / 2 });
            ui.tint(tag, theme.back, 200);
            ui.fill_tag(tag, theme.ink, glyph);
        }
        if pointed < self.brushes.len() {
            let (mut line, (glyph, names)) = (footer.cut_top(row), self.brush_words(pointed));
            form.ui.append(&mut line, theme.accent, format!("{glyph} ").trim_start());
            form.ui.append(&mut line, theme.ink, &names);
        }
        if shown.len() < self.brushes.len() {
            let (next, all) = (first + shown.len(), found.len());
            let words = if all == 0 { "none found".to_owned() } else { format!("{} to {next} of {all}", first + 1) };
            form.ui.text(footer, Align::Center, theme.dim, &words);
            found
                .get(next)
                .or(found.first())
                .into_iter()
                .for_each(|&it| form.spot(footer, Action::Control(Control::Brush(it))));
        }
    }
}
