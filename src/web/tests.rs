//! The module's side of a page, with no browser.

use std::time::Duration;

use serde_json::{Value, json};

use super::Page;
use crate::play::{Item, Machine};

const CORRIDOR: &str = include_str!("../../tests/front_ends/corridor.pzl");

fn start() -> Value {
    json!({"start": {"script": CORRIDOR, "width": 700, "height": 400, "finger": 0, "date": 0}})
}

#[derive(Default)]
struct Visit {
    page: Page,
    now: Duration,
}

impl Visit {
    fn in_first_level() -> Self {
        let mut visit = Self::default();
        visit.ask(start());
        for _title_then_message in 0..2 {
            visit.stroke(&[(300, 200, 0)]);
            visit.ask(json!("advance"));
        }
        visit
    }

    fn ask(&mut self, request: Value) -> Value {
        self.now += Duration::from_secs(1);
        json!(self.page.answer(serde_json::from_value(request).unwrap(), &|| self.now).unwrap())
    }

    /// Puts a finger down, takes it through points with their times, and lifts it.
    fn stroke(&mut self, points: &[(i32, i32, u32)]) {
        let phases = std::iter::once("down").chain(std::iter::repeat("move"));
        for ((x, y, time), phase) in points.iter().zip(phases).chain(points.last().map(|last| (last, "up"))) {
            let contact = json!({"phase": phase, "x": x, "y": y, "right": false});
            self.ask(json!({"touch": {"contact": contact, "density": 1, "time": time}}));
        }
    }

    fn player_cell(&self) -> (usize, usize) {
        let (_, engine) = self.page.playing.as_ref().unwrap().player.level().unwrap();
        let board = engine.board().to_level();
        let has_player =
            |&cell: &usize| board.objects_at(cell).iter().any(|&id| engine.game().object(id).name == "player");
        let cell = (0..board.cells.len()).find(has_player).unwrap();
        (cell % board.width, cell / board.width)
    }
}

#[test]
fn a_flick_is_one_move_however_far_it_goes() {
    let mut visit = Visit::in_first_level();
    visit.stroke(&[(10, 200, 0), (60, 205, 30), (300, 210, 90), (600, 220, 200), (610, 220, 300)]);
    assert_eq!(visit.player_cell(), (2, 1));
}

#[test]
fn a_slow_drag_walks_and_turns() {
    let mut visit = Visit::in_first_level();
    visit.stroke(&[(100, 100, 0), (100, 130, 100), (100, 60, 500), (170, 60, 900)]);
    assert_eq!(visit.player_cell(), (2, 1));
}

#[test]
fn a_shaky_tap_is_no_swipe() {
    let mut visit = Visit::in_first_level();
    visit.stroke(&[(100, 100, 0), (112, 104, 50)]);
    assert_eq!(visit.player_cell(), (1, 1));
}

#[test]
fn a_damaged_save_is_set_aside_in_the_browser_too() {
    let mut first = Visit::in_first_level();
    let reply = first.ask(json!({"input": "suspend"}));
    let name = reply["settled"]["actions"][0]["name"].as_str().unwrap();

    let mut second = Visit::default();
    second.ask(json!({"stored": [[name, "{"]]}));
    let reply = second.ask(start());
    assert_eq!(reply["settled"]["actions"][0], json!({"kind": "rename", "from": name, "to": format!("{name}.kept-1")}));
}

#[test]
fn the_rows_of_the_menu_are_as_tall_as_a_finger() {
    let mut visit = Visit::in_first_level();
    visit.ask(json!({"input": {"command": "menu"}}));
    let mut row_height = |finger: u16| {
        visit.ask(json!({"input": {"resize": {"width": 700, "height": 400, "finger": finger}}}));
        let items = visit.page.playing.as_ref().unwrap().player.scene().items;
        let top_of = |label: &str| {
            items.iter().find_map(|item| match item {
                Item::Text { y, text, .. } if text == label => Some(*y),
                _ => None,
            })
        };
        top_of("Hint").unwrap() - top_of("Resume").unwrap()
    };
    assert_eq!([row_height(0), row_height(72)], [14, 72]);
}
