//! Puts the whole screen together.

use super::board::{Overlay, menu_button_area};
use super::ui::{Spot, Ui};
use super::{classic, gallery, level, list, timeline};
use crate::play::screens::{Context, Page, Screen, Screens, Stage};
use crate::render::Icon;

/// An empty layout for the surface.
pub(crate) fn blank(context: &Context) -> Ui {
    Ui::new(context)
}

pub(crate) fn compose(screens: &Screens, context: &Context, overlay: Overlay) -> Ui {
    let mut ui = blank(context);
    match (&screens.stage, screens.panels.last()) {
        (Stage::Game(playing), Some(panel)) if panel.page == Page::Levels => {
            gallery::levels(&mut ui, playing, panel.selected, context);
        }
        (Stage::Game(playing), _) => match (&playing.screen, playing.message()) {
            (_, Some(message)) => classic::message(&mut ui, playing, &message, context),
            (Screen::Level(round), _) => level::round(&mut ui, round, context, overlay),
            (&Screen::Title(selected), _) => classic::title(&mut ui, playing, selected, context),
            (Screen::Message, None) => {}
        },
        (Stage::Chooser(chooser), _) => gallery::games(&mut ui, chooser, context),
        (Stage::Replay(viewer), _) => timeline::replay(&mut ui, viewer, screens.behind.is_some(), context),
    }
    match screens.panels.last() {
        Some(panel) if panel.page == Page::Levels => {}
        Some(&panel) => list::panel(&mut ui, panel, &screens.rows(panel.page, context), context),
        None if overlay.has_menu_button && !ui.has_toolbar && screens.playing().is_some() => menu_button(&mut ui),
        None => {}
    }
    ui
}

fn menu_button(ui: &mut Ui) {
    let area = menu_button_area(ui);
    ui.panel(area, ui.theme.edge);
    ui.icon(area.centered(ui.icon_width(), ui.row), Icon::Menu, ui.theme.ink);
    ui.spot(area, Spot::OpenMenu);
}
