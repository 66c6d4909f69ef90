use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};

use crate::fuzzing::fuzz;
use crate::studio::Studio;
use crate::tools::starter;

thread_local!(static TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) });

/// A studio, and the page's copy of its text.
struct Rig {
    studio: Studio,
    text: String,
}

impl Rig {
    fn new(text: &str) -> Self {
        let studio = Studio::new(Duration::ZERO, || TIME.replace(TIME.get() + Duration::from_micros(20)));
        let mut rig = Self { studio, text: String::new() };
        rig.write(text.to_owned());
        rig
    }

    fn ask(&mut self, request: &str, arguments: Value) -> Result<Value, String> {
        self.studio.ask(request, &arguments.to_string()).map(|answer| serde_json::from_str(&answer).unwrap())
    }

    fn write(&mut self, text: String) {
        self.ask("set_script", json!([text])).unwrap();
        self.text = text;
    }

    fn apply(&mut self, edits: &Value) {
        let mut units: Vec<u16> = self.text.encode_utf16().collect();
        for edit in edits.as_array().unwrap().iter().rev() {
            let at = |end: &str| edit[end].as_u64().unwrap() as usize;
            units.splice(at("from")..at("to"), edit["insert"].as_str().unwrap().encode_utf16());
        }
        self.write(String::from_utf16(&units).unwrap());
    }

    fn edit(&mut self, request: &str, arguments: Value) -> Result<(), String> {
        self.ask(request, arguments).map(|edits| self.apply(&edits))
    }

    /// Each level's verdict, with what it was.
    fn verdicts(&mut self) -> Vec<String> {
        let mut all = std::collections::BTreeMap::new();
        loop {
            let progress = self.ask("solve", json!([0])).unwrap();
            for pair in progress["verdicts"].as_array().unwrap().iter().filter(|pair| !pair[1].is_null()) {
                let was = pair[1]["was"].as_str().map(|was| format!(", was {was}")).unwrap_or_default();
                all.insert(pair[0].as_u64(), pair[1]["brief"].as_str().unwrap().to_owned() + &was);
            }
            if progress["busy_with"].is_null() {
                return all.into_values().collect();
            }
        }
    }
}

fn game() -> String {
    starter::script("é😀")
}

#[test]
fn a_change_of_rule_shows_in_each_level_and_a_change_of_art_in_none() {
    let mut rig = Rig::new(&game());
    assert_eq!(rig.verdicts(), ["par 3", "par 13"]);
    rig.write(game().replace("orange", "pink"));
    assert_eq!(rig.verdicts(), ["par 3", "par 13"]);
    rig.write(game().replace("[ > Player | Crate ] -> [ > Player | > Crate ]", ""));
    assert_eq!(rig.verdicts(), ["unsolvable, was par 3", "unsolvable, was par 13"]);
    rig.write(game().replace("#P.*.O#", "#.P*.O#"));
    assert_eq!(rig.verdicts(), ["par 2, was par 3", "par 13"], "a version that was only passed through does not count");
    TIME.set(TIME.get() + Duration::from_secs(60));
    rig.write(game());
    assert_eq!(rig.verdicts(), ["par 3, was par 2", "par 13"]);
}

#[test]
fn a_level_that_is_left_and_not_won_is_judged_by_its_author_s_solution() {
    let world = game()
        .replace("author", "extensions\nauthor")
        .replace("all Target on Crate", "late [ Crate Target ] -> goto End");
    let world = world
        .replace("==============\nWINCONDITIONS\n==============", "")
        .replace("message Well", "section End\nmessage Well");
    let world = world.replace("#######\n#.....#\n#P.*", "(solution rrr)\n#######\n#.....#\n#P.*");
    let mut rig = Rig::new(&world);
    assert_eq!(rig.verdicts()[0], "exit in 3");
    rig.write(world.replace("#P.*.O#", "#P*.O.#").replace("> Crate ]", "Crate ]"));
    assert!(rig.verdicts()[0].ends_with(", was exit in 3"));
}

#[test]
fn painting_changes_only_the_pixels_and_keeps_comments() {
    let commented = game().replace("..0..\n.111.", "..0.. (head)\n.111.");
    let mut rig = Rig::new(&commented);
    let mut painting = rig.ask("easel", json!(["Player"])).unwrap()["painting"].take();
    painting["rows"][0][0] = json!(2);
    painting["colours"] = json!(["white", "green", "#123456"]);
    rig.edit("paint", json!(["Player", painting])).unwrap();
    assert_eq!(rig.text, commented.replace("white green\n..0..", "white green #123456\n2.0.."));

    painting["colours"] = json!(vec!["red"; 11]);
    assert_eq!(rig.edit("paint", json!(["Player", painting])).unwrap_err(), "a sprite has from 1 to 10 colours");
}

#[test]
fn an_image_of_many_colours_gets_no_more_than_a_sprite_can_have() {
    let mut rig = Rig::new(&game());
    let pixels: Vec<u8> = (0..25).flat_map(|at| [10 * at, 0, 0, if at == 0 { 0 } else { 255 }]).collect();
    rig.edit("trace_image", json!(["Background", 5, pixels])).unwrap();
    let painting = rig.ask("easel", json!(["Background"])).unwrap()["painting"].take();
    assert_eq!((painting["colours"].as_array().unwrap().len(), &painting["rows"][0][0]), (10, &Value::Null));
    assert_eq!(rig.ask("problems", json!([false])).unwrap(), json!([]));
}

#[test]
fn a_variation_is_nearer_its_sound_than_a_new_one_is() {
    let mut rig = Rig::new("");
    let length = |seed: &Value| crate::sound::samples(seed.as_str().unwrap()).len();
    let apart = |seeds: Value| {
        seeds.as_array().unwrap().iter().map(|seed| length(seed).abs_diff(length(&json!("52114302")))).sum::<usize>()
    };
    let (like, new) = (rig.ask("like_sounds", json!(["52114302", 1])), rig.ask("new_sounds", json!([2, 1])));
    assert!(apart(like.unwrap()) < apart(new.unwrap()));
}

#[test]
fn a_stroke_that_needs_a_glyph_adds_it_in_the_same_step() {
    let mut rig = Rig::new(&game());
    rig.ask("follow", json!([0])).unwrap();
    rig.ask("edit", json!([])).unwrap();
    rig.ask("search_brushes", json!(["o target"])).unwrap();
    rig.ask("control", json!([{"Tool": "Add"}])).unwrap();
    let space = crate::play::Event::Tap(crate::play::Key::Char(' '), Default::default());
    rig.studio.machine().unwrap().borrow_mut().handle(space, Duration::ZERO);
    let strokes = rig.ask("take_strokes", json!([])).unwrap();
    assert_eq!(strokes.as_array().unwrap().len(), 1);
    rig.apply(&strokes[0]);
    let legend = game().replace("Crate and Target\n", "Crate and Target\nT = Target and Player\n");
    assert_eq!(rig.text, legend.replace("#P.*.O#", "#T.*.O#"));
}

#[test]
fn fuzz_no_request_panics_whatever_the_page_is_behind_on() {
    fuzz(10, |random| {
        let mut rig = Rig::new(&game());
        for _ in 0..120 {
            let (at, level, other) = (random.usize(..2000), random.usize(..4), random.usize(..4));
            let name = ["Player", "Background", "Nobody"][random.usize(..3)];
            let controls = json!(["Turn", "Mirror", "SelectAll", "Cut", "Paste", "ZoomIn", "PlayHere", {"Layer": level}, {"Brush": at}]);
            let questions = [
                ("analyse", json!([])),
                ("complete", json!([at])),
                ("hover", json!([at])),
                ("occurrences", json!([at])),
                ("thumbnail", json!([level])),
                ("follow", json!([level])),
                ("status", json!([])),
                ("go_to_level", json!([level])),
                ("go_to_title", json!([])),
                ("resume", json!([])),
                ("edit", json!([])),
                ("control", json!([controls[random.usize(..9)]])),
                ("brush_pictures", json!([[level, at]])),
                ("step", json!([{"Turn": 1}])),
                ("why", json!([at % 120])),
                ("set_breaks", json!([[90, at]])),
                ("watch", json!([level, "rrd"])),
                ("try_level", json!([level, ["P*O"]])),
            ];
            let edits = [
                ("rename", json!([at, "Q"])),
                ("format", json!([])),
                ("use_sound", json!(["sfx1", "7"])),
                ("paint", json!([name, {"colours": ["red"], "rows": vec![vec![0; level]; other]}])),
                ("trace_image", json!([name, level, vec![200; 4 * other]])),
                ("arrange", json!([{"Move": [level, other]}])),
                ("arrange", json!([{"Delete": level}])),
                ("arrange", json!([{"Copy": level}])),
                ("arrange", json!([{"AddAfter": level}])),
            ];
            match random.u8(..10) {
                0 => {
                    let cut = |at| rig.text.floor_char_boundary(at);
                    rig.write([&rig.text[..cut(at)], &rig.text[cut(at + random.usize(..12))..]].concat());
                }
                1 => rig.write(game()),
                2 | 3 => random.choice(edits).into_iter().for_each(|(request, it)| drop(rig.edit(request, it))),
                _ => random.choice(questions).into_iter().for_each(|(request, it)| drop(rig.ask(request, it))),
            }
            if let Some(machine) = rig.studio.machine() {
                let key = [crate::play::Key::Right, crate::play::Key::Char(' ')][at % 2];
                machine.borrow_mut().handle(crate::play::Event::Tap(key, Default::default()), Duration::ZERO);
                machine.borrow().scene();
            }
        }
        rig.write(game());
        rig.ask("follow", json!([0])).unwrap();
        assert_eq!(rig.ask("status", json!([])).unwrap()["is_behind"], false);
    });
}
