//! Pages on an emulated phone, played by touch alone. `PZL_SCREENSHOTS` names a folder for pictures of them.

use std::time::Duration;
use std::{env, fs, thread};

use base64::prelude::{BASE64_STANDARD, Engine};
use pzl::{Game, Input, Mouse, Play};
use serde_json::json;

use crate::browser::{Browser, Point};
use crate::chromium::Chromium;
use crate::engines::{FIRST_LEVEL, SECOND_LEVEL};
use crate::site::Site;
use crate::{CORRIDOR, blocks_bot, match3_bot};

const UPRIGHT: (u32, u32) = (390, 720);
const ON_ITS_SIDE: (u32, u32) = (844, 340);
/// Longer than a double tap.
const PAUSE: Duration = Duration::from_millis(650);

fn swipe(phone: &mut Chromium, (across, down): Point) {
    let (x, y) = phone.middle("canvas");
    phone.touch(&[(x, y), (x + 50.0 * across, y + 50.0 * down)]);
}

/// A built-in game, on paper of a colour that shows where its board is.
struct Visit<'a> {
    phone: &'a mut Chromium,
    name: &'a str,
    game: Game,
    paper: String,
    /// The board's top left, and a cell's size.
    corner: Point,
    cell: f64,
    _site: Site,
}

impl<'a> Visit<'a> {
    fn to_first_level(phone: &'a mut Chromium, name: &'a str) -> Self {
        let script = fs::read_to_string(format!("{}/games/{name}.pzl", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let line = script.lines().find(|line| line.starts_with("background_color #")).unwrap();
        let paper = u32::from_str_radix(&line[line.len() - 6..], 16).unwrap() ^ 1;
        let site = Site::with_game(&script.replace(line, &format!("background_color #{paper:06x}")));
        let paper = paper.to_be_bytes()[1..].iter().map(u8::to_string).collect::<Vec<_>>().join(",");
        phone.visit(&site.game());
        let game = Game::compile(&script).unwrap();
        let mut visit = Self { phone, name, game, paper, corner: (0.0, 0.0), cell: 0.0, _site: site };
        visit.picture("title");
        // The title's first row is where a tap in the middle falls, and a message takes one anywhere.
        let is_shown = format!("board('{}') != null", visit.paper);
        visit.phone.until(&is_shown, true, |phone| {
            phone.tap("canvas");
            thread::sleep(PAUSE);
        });
        visit.measure();
        visit
    }

    fn measure(&mut self) {
        self.phone.expect("rests('paints', 50)", true);
        let board = self.phone.eval(&format!("board('{}')", self.paper));
        let [left, top, width, _]: [f64; 4] = serde_json::from_value(board).unwrap();
        (self.corner, self.cell) = ((left, top), width / self.game.start(1, "1").unwrap().width() as f64);
    }

    fn picture(&mut self, moment: &str) {
        let Ok(folder) = env::var("PZL_SCREENSHOTS") else { return };
        self.phone.expect("rests('paints', 200)", true);
        let (width, shot) = (self.phone.eval("innerWidth"), self.phone.call("Page.captureScreenshot", json!({})));
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        fs::write(format!("{folder}/{width}-{}-{moment}.png", self.name), png).unwrap();
    }

    fn at(&self, x: u16, y: u16) -> Point {
        (self.corner.0 + self.cell * (f64::from(x) + 0.5), self.corner.1 + self.cell * (f64::from(y) + 0.5))
    }

    /// One touch through the cells of mouse events, or a swipe for a direction.
    fn make(&mut self, inputs: &[Input]) {
        let cell = |input: &Input| if let &Input::Mouse(_, x, y) = input { Some(self.at(x, y)) } else { None };
        match inputs {
            [Input::Up] => swipe(self.phone, (0.0, -1.0)),
            [Input::Down] => swipe(self.phone, (0.0, 1.0)),
            [Input::Left] => swipe(self.phone, (-1.0, 0.0)),
            [Input::Right] => swipe(self.phone, (1.0, 0.0)),
            _ => {
                let points: Vec<Point> = inputs.iter().filter_map(cell).collect();
                self.phone.touch(&points);
            }
        }
        // Input waits for an animation, whose stillest part is a pause of two turns.
        self.phone.expect("rests('paints', 200)", true);
    }

    /// The level as the page has dealt it. A save tells the seed, once something has been touched.
    fn dealt(&mut self, touched: (u16, u16)) -> Play {
        self.make(&[Input::Mouse(Mouse::Left, touched.0, touched.1)]);
        self.make(&[Input::Mouse(Mouse::Left, 0, 0)]);
        let seed = r#"dispatchEvent(new Event("blur")), /"seed": ?"(\d+)"/.exec(saves())[1]"#;
        self.game.start(1, self.phone.eval(seed).as_str().unwrap()).unwrap()
    }

    /// The touches of a greedy player. It takes another way from the start, if that one loses.
    fn greedy(&mut self, start: &Play, choose: impl Fn(&Play, usize) -> [Input; 2]) -> Vec<Vec<Input>> {
        let attempt = |way| {
            let (mut play, mut touches) = (start.clone(), Vec::new());
            while !play.won() && !play.lost() {
                let inputs = choose(&play, if touches.is_empty() { way } else { 0 });
                inputs.into_iter().for_each(|input| play.step(input).unwrap());
                touches.push(inputs.to_vec());
            }
            play.won().then_some(touches)
        };
        (0..40).filter_map(attempt).min_by_key(Vec::len).expect("the first level is easy")
    }

    fn winning_touches(&mut self) -> Vec<Vec<Input>> {
        let row = |y, from, to| vec![Input::Mouse(Mouse::Left, from, y), Input::Mouse(Mouse::Drag, to, y)];
        match self.name {
            "nonogram" => vec![row(1, 3, 3), row(1, 5, 5), row(2, 2, 6), row(3, 6, 2), row(4, 3, 5), row(5, 4, 4)],
            "match3" => {
                let start = self.dealt((2, 2));
                self.greedy(&start, |play, way| {
                    let board = match3_bot::Board::of(play);
                    let other = board.swaps().filter(|&swap| board.merit(swap).is_some()).nth(way).filter(|_| way > 0);
                    match3_bot::drag(other.or(board.best_swap()).unwrap())
                })
            }
            "blocks" => {
                let (start, shapes) = (self.dealt((11, 5)), blocks_bot::Shapes::learn());
                self.greedy(&start, |play, way| {
                    let mut others = shapes.fits(blocks_bot::hand(play)[0], blocks_bot::board(play));
                    let other = others.nth(way).filter(|_| way > 0).map(|placement| (0, placement));
                    let (slot, placement) = other.unwrap_or_else(|| shapes.choose(play));
                    blocks_bot::drag(slot, placement)
                })
            }
            _ => match pzl::Solver::shortest(&self.game.start(1, "1").unwrap(), 64 << 20).advance(1_000_000) {
                Some(pzl::Answer::Solved { moves, .. }) => moves.into_iter().map(|input| vec![input]).collect(),
                _ => panic!("the first level is easy"),
            },
        }
    }
}

fn each_built_in_game_is_won((width, height): (u32, u32)) {
    let Some(mut phone) = Chromium::phone(width, height) else { return };
    for name in ["lantern-lake", "sokoban", "sliding", "nonogram", "match3", "blocks", "physics"] {
        let mut visit = Visit::to_first_level(&mut phone, name);
        let sizes = "[...document.querySelectorAll('button')].flatMap(it => [it.offsetWidth, it.offsetHeight])";
        assert_eq!(visit.phone.eval(&format!("{sizes}.filter(size => size > 0 && size < 44)")), json!([]));
        let share =
            "(it => it.offsetWidth * it.offsetHeight / innerWidth / innerHeight)(document.querySelector('canvas'))";
        assert!(visit.phone.eval(share).as_f64().unwrap() > 0.9, "{name}");
        let touches = visit.winning_touches();
        for (place, touch) in touches.iter().enumerate() {
            if place + 1 == touches.len() {
                visit.picture("playing");
            }
            visit.make(touch);
        }
        visit.phone.expect(&format!("'{name}', solved()"), 1);
        visit.picture("won");
    }
}

#[test]
fn each_built_in_game_is_won_by_touch_upright() {
    each_built_in_game_is_won(UPRIGHT);
}

#[test]
fn each_built_in_game_is_won_by_touch_on_its_side() {
    each_built_in_game_is_won(ON_ITS_SIDE);
}

#[test]
fn swipes_and_the_pad_win_the_game_and_a_cancelled_touch_does_nothing() {
    let (Some(mut phone), site) = (Chromium::phone(UPRIGHT.0, UPRIGHT.1), Site::with_game(CORRIDOR)) else { return };
    phone.visit(&site.game());
    phone.until("row()", FIRST_LEVEL, |phone| phone.tap("canvas"));
    phone.fingers("Start", &[(100.0, 200.0)]);
    phone.fingers("Move", &[(180.0, 210.0)]);
    phone.expect("row()", "#.PC.T#");
    phone.fingers("Cancel", &[]);
    phone.expect("row()", FIRST_LEVEL);
    swipe(&mut phone, (1.0, 0.1));
    phone.expect("row()", "#.PC.T#");
    phone.tap("[data-command=undo]");
    phone.expect("row()", FIRST_LEVEL);
    (0..3).for_each(|_| swipe(&mut phone, (1.0, 0.1)));
    phone.expect("solved()", 1);

    phone.visit(&site.game());
    phone.tap(".pad");
    phone.until("row()", SECOND_LEVEL, |phone| phone.tap("[data-hold=action]"));
    (0..3).for_each(|_| phone.tap("[data-hold=left]"));
    phone.expect("solved()", 2);
}

#[test]
fn two_fingers_make_the_cells_as_large_as_a_finger_and_place_nothing() {
    let Some(mut phone) = Chromium::phone(UPRIGHT.0, UPRIGHT.1) else { return };
    let mut visit = Visit::to_first_level(&mut phone, "blocks");
    let height = format!("board('{}')[3]", visit.paper);
    let (before, (x, y)) = (visit.phone.eval(&height).as_f64().unwrap(), visit.at(5, 4));
    for (phase, apart) in [("Start", 30.0), ("Move", 45.0), ("Move", 75.0)] {
        visit.phone.fingers(phase, &[(x - apart, y), (x + apart, y)]);
    }
    visit.phone.fingers("End", &[]);
    visit.phone.expect(&format!("{height} / {before} * {} >= 44", visit.cell), true);
    visit.picture("zoomed");
    assert_eq!(visit.phone.eval("dispatchEvent(new Event('blur')), /\\[left/.test(saves())"), false);
}

#[test]
fn a_game_that_takes_the_mouse_gets_both_buttons_from_a_mouse_or_a_finger() {
    let script = CORRIDOR
        .replace("key_repeat_interval 100", "mouse_left Put\nmouse_right Take")
        .replace("LEGEND", "Put\nwhite\n\nTake\nblack\n\nLEGEND")
        .replace("Player, Wall, Crate", "Player, Wall, Crate\nPut, Take")
        .replace("RULES", "RULES\n[ Put ] -> [ Crate ]\n[ Take ] -> [ no Crate ]");
    let (Some(mut phone), site) = (Chromium::phone(UPRIGHT.0, UPRIGHT.1), Site::with_game(&script)) else { return };
    crate::engines::resume(&mut phone, &site.game(), FIRST_LEVEL);
    let (x, y) = phone.middle("canvas");
    let cell = |column: f64| (x * (2.0 * column + 1.0) / 7.0, y - x / 7.0);
    phone.mouse(&["mousePressed", "mouseReleased"], cell(3.0), "right");
    phone.expect("row()", "#P...T#");
    phone.click(cell(2.0));
    phone.touch(&[cell(4.0)]);
    phone.expect("row()", "#PC.CT#");
    phone.tap(".right-click");
    phone.expect("document.querySelector('.right-click').ariaPressed", "true");
    phone.touch(&[cell(2.0)]);
    phone.expect("row()", "#P..CT#");
}
