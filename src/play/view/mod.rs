//! Lays out each screen for the surface in use, and notes what a pointer can reach.

mod classic;
mod gallery;
mod level;
mod list;
mod results;
mod text;
mod timeline;
mod ui;

pub(super) use gallery::Gallery;
pub(super) use ui::Spot;
pub(crate) use ui::{Align, Theme, Ui};

use super::flow::Screen;
use super::menu::Page;
use super::player::{Player, Stage};
use super::{Icon, Rect};

impl Player {
    /// An empty layout for the surface.
    pub(crate) fn blank_ui(&self) -> Ui {
        Ui::new(self.shell.surface, self.shell.settings.colors)
    }

    /// The whole layout, to which a wrapping layer can add.
    pub(crate) fn compose(&self) -> Ui {
        let (mut ui, shell) = (self.blank_ui(), &self.shell);
        match (&self.stage, shell.panels.last()) {
            (Stage::Game(playing), Some(panel)) if panel.page == Page::Levels => {
                gallery::levels(&mut ui, playing, panel.selected, shell);
            }
            (Stage::Game(playing), _) => match (&playing.screen, playing.message()) {
                (_, Some(message)) => classic::message(&mut ui, playing, message, shell),
                (Screen::Level(round), _) => level::round(&mut ui, round, shell),
                (&Screen::Title(selected), _) => classic::title(&mut ui, playing, selected, shell),
                (Screen::Message(_), None) => {}
            },
            (Stage::Chooser(chooser), _) => gallery::games(&mut ui, chooser, shell),
            (Stage::Replay(viewer), _) => timeline::replay(&mut ui, viewer, shell),
        }
        match shell.panels.last() {
            Some(panel) if panel.page == Page::Levels => {}
            Some(&panel) => list::panel(&mut ui, panel, &self.rows(panel.page), shell),
            None if self.pointer.fades_at.is_some() && self.playing().is_some() => menu_button(&mut ui),
            None => {}
        }
        if let Some(notice) = shell.notice() {
            ui.toast(notice);
        }
        ui
    }
}

fn menu_button_area(ui: &Ui) -> Rect {
    let (width, height) = if ui.is_terminal { (3, ui.row) } else { (ui.row * 3 / 2, ui.row * 3 / 2) };
    ui.area().inset(2 * ui.line(), 2 * ui.line()).cut_top(height).cut_right(width)
}

fn menu_button(ui: &mut Ui) {
    let area = menu_button_area(ui);
    ui.panel(area, ui.theme.edge);
    ui.icon(area.centered(ui.icon_width(), ui.row), Icon::Menu, ui.theme.ink);
    ui.spot(area, Spot::OpenMenu);
}
