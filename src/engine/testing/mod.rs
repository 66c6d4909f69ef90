//! Writes small scripts from a seed, mixing every feature of the language, for property tests.

mod forks;

use std::fmt::Write;

use fastrand::Rng;

use super::Input;
use super::plain::PlainEngine;
use crate::game::{Game, Label, Level, Mouse};

/// How many cells the plain engine may test in one game.
pub(super) const PATIENCE: u64 = 400_000;

/// What kind of script to write.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// The longest side of the level.
    pub(crate) side: usize,
    pub(crate) extended: bool,
}

pub(crate) fn script(seed: u64, recipe: Recipe) -> String {
    writer(seed, recipe).script()
}

/// With the forks' features too. If it is `extended` it is of either kind, and otherwise a fork script.
pub(crate) fn fork_script(seed: u64, recipe: Recipe) -> String {
    let mut writer = writer(seed, recipe);
    let is_fork = !recipe.extended || writer.random.bool();
    writer.forks = Some(forks::Choices::new(&mut writer.random, is_fork));
    writer.script()
}

fn writer(seed: u64, recipe: Recipe) -> Writer {
    let mut random = Rng::with_seed(seed);
    let mut layers: Vec<Vec<String>> = Vec::new();
    // Now and then there are enough planes to fill several words of a set.
    let most_layers = *random.choice(&[2, 3, 3, 4, 7, 14]).unwrap();
    for layer in 0..random.usize(1..=most_layers) {
        layers.push((0..random.usize(1..=4)).map(|index| format!("o{layer}x{index}")).collect());
    }
    let busy = if random.bool() { layers.len() } else { layers.len().min(2) };
    random.shuffle(&mut layers);
    let names = layers[..busy].to_vec();
    random.shuffle(&mut layers);
    Writer { random, recipe, layers, names, forks: None, out: String::new() }
}

pub(crate) fn inputs(random: &mut Rng, level: &Level, count: usize) -> Vec<Input> {
    let mut input = || match random.u8(..24) {
        0..16 => Input::DIRECTIONS[random.usize(..4)],
        16 | 17 => Input::Action,
        18 if random.bool() => Input::Key(Label::new(["jump", "duck"][random.usize(..2)])),
        18 => Input::Tick,
        19..22 => Input::Undo,
        22 => Input::Restart,
        _ => Input::Mouse(Mouse::Left, random.u16(..level.width as u16), random.u16(..=level.height as u16)),
    };
    (0..count).map(|_| input()).collect()
}

/// Like `inputs`, with every kind of mouse event.
pub(crate) fn fork_inputs(random: &mut Rng, level: &Level, count: usize) -> Vec<Input> {
    let mut inputs = inputs(random, level, count);
    for input in &mut inputs {
        let any = Mouse::ALL[random.clone().usize(..Mouse::ALL.len())];
        let event = *random.choice(&[any, Mouse::Left, Mouse::Right, Mouse::Hover]).unwrap();
        if random.u8(..5) == 0 {
            *input = Input::Mouse(event, random.u16(..level.width as u16), random.u16(..level.height as u16));
        }
    }
    inputs
}

/// Whether the first level takes these inputs with little enough work for a test.
pub(crate) fn plays_briskly(game: &Game, inputs: &[Input]) -> bool {
    let mut plain = PlainEngine::new(game, &game.levels[0], "seed", PATIENCE);
    plain.start().is_ok() && inputs.iter().all(|&input| plain.play(input).is_ok())
}

struct Writer {
    random: Rng,
    recipe: Recipe,
    layers: Vec<Vec<String>>,
    /// The layers that rules speak of. Keeping them few makes rules meet.
    names: Vec<Vec<String>>,
    forks: Option<forks::Choices>,
    out: String,
}

#[derive(Clone)]
struct Term {
    modifier: &'static str,
    name: String,
    layer: usize,
}

const MOVES: [&str; 10] = [">", ">", ">", "<", "^", "v", "up", "right", "action", "stationary"];
const GLYPHS: &str = "abcdefgh";

impl Writer {
    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.out, "{text}").unwrap();
    }

    fn object_on(&mut self, layer: usize) -> String {
        self.names[layer][self.random.usize(..self.names[layer].len())].clone()
    }

    fn object(&mut self) -> String {
        let layer = self.random.usize(..self.names.len());
        self.object_on(layer)
    }

    fn name(&mut self) -> String {
        match self.random.u8(..8) {
            0 => "mixed".into(),
            1 => format!("some{}", self.random.usize(..self.names.len())),
            _ => self.object(),
        }
    }

    fn script(mut self) -> String {
        self.fork_prelude();
        self.prelude();
        self.objects_and_legend();
        self.sounds();
        self.line("COLLISIONLAYERS\nbackground");
        self.layers.clone().iter().for_each(|layer| self.line(layer.join(", ")));
        self.line("RULES");
        self.first_rules();
        let most = self.one_of(&[3, 6, 6, 12, 30]);
        self.rules(most, &["first", "second"]);
        if self.recipe.extended || self.forks.is_some() {
            let recurses = self.forks.is_some_and(|forks| forks.is_fork) && self.chance(15);
            self.line("subroutine first");
            self.rules(3, &["second"]);
            self.line("subroutine second");
            self.rules(3, if recurses { &["first", "second"] } else { &[] });
        }
        self.line("WINCONDITIONS");
        for _ in 0..self.one_of(&[0, 0, 2, 3]) {
            let test = if self.recipe.extended && self.chance(30) { "{a > 5}".into() } else { self.condition() };
            self.line(test);
        }
        self.level();
        self.later_levels();
        self.out
    }

    fn prelude(&mut self) {
        let flags = [("run_rules_on_level_start", 30), ("require_player_movement", 8), ("noundo", 2), ("norestart", 2)];
        for (flag, percent) in flags.into_iter().chain([("flickscreen 3x2", 8), ("zoomscreen 4x3", 8)]) {
            if self.chance(percent) {
                self.line(flag);
            }
        }
        if self.recipe.extended {
            let pointer = self.object();
            self.line(format!("counter a\nlasting b 2\nmouse_left {pointer}\nstatus_line a is {{a}}"));
            self.line("key jump j\nmusic tune tune.ogg");
            if self.forks.is_some() && self.chance(60) {
                let pointer = self.object();
                self.line(format!("mouse_hover {pointer}"));
            }
            if self.chance(50) {
                self.line("undo_random");
            }
        }
    }

    fn objects_and_legend(&mut self) {
        self.line("OBJECTS\nbackground\nblack\n");
        self.layers.concat().iter().for_each(|object| self.line(format!("{object}\nred\n")));
        self.line("LEGEND\n. = background");
        let (first, last) = (self.object_on(0), self.object_on(self.names.len() - 1));
        let player = match self.random.u8(..6) {
            0 if self.names.len() > 1 => format!("{first} and {last}"),
            1 if first != last => format!("{first} or {last}"),
            _ => first.clone(),
        };
        self.line(format!("player = {player}"));
        self.line(if player.contains(" or ") { format!("p = {first}") } else { "p = player".into() });
        for layer in 0..self.names.len() {
            let members = self.random.usize(1..=self.names[layer].len());
            self.line(format!("some{layer} = {}", self.names[layer][..members].join(" or ")));
        }
        let mut mixed: Vec<_> = (0..3).map(|_| self.object()).collect();
        mixed.sort();
        mixed.dedup();
        self.line(format!("mixed = {}", mixed.join(" or ")));
        for glyph in GLYPHS.chars() {
            let mut layers: Vec<_> =
                (0..self.one_of(&[1, 1, 2, 3])).map(|_| self.random.usize(..self.names.len())).collect();
            layers.sort_unstable();
            layers.dedup();
            let objects: Vec<_> = layers.into_iter().map(|layer| self.object_on(layer)).collect();
            self.line(format!("{glyph} = {}", objects.join(" and ")));
        }
    }

    fn sounds(&mut self) {
        self.line("SOUNDS\nsfx0 10\nsfx1 11\ncancel 12\nundo 13\nrestart 14\nstartlevel 15\nendlevel 16");
        for _ in 0..self.one_of(&[0, 0, 3, 10]) {
            let verb =
                self.one_of(&["move", "move", "move up", "action", "cantmove", "cantmove left", "create", "destroy"]);
            let (name, seed) = (self.name(), self.random.u8(20..28));
            let more = if self.forks.is_some() { self.one_of(&["", "", ":5", " 29", " afx:fade"]) } else { "" };
            self.line(format!("{name} {verb} {seed}{more}"));
        }
    }

    fn rules(&mut self, most: usize, callable: &[&str]) {
        let (mut in_loop, mut can_join, mut late) = (false, false, false);
        for _ in 0..self.random.usize(1..=most) {
            if self.chance(if in_loop { 35 } else { 6 }) {
                self.line(if in_loop { "endloop" } else { "startloop" });
                (in_loop, can_join) = (!in_loop, false);
            }
            let joins = can_join && self.chance(25);
            late = if joins { late } else { self.chance(25) };
            let rule = if !joins && !late && self.chance(35) { self.idiom() } else { self.rule(joins, late, callable) };
            let rule = self.with_fork_words(rule, callable);
            self.line(rule);
            can_join = true;
        }
        if in_loop {
            self.line("endloop");
        }
    }

    /// The kinds of rule that real games are made of, which keep the board alive for the others.
    fn idiom(&mut self) -> String {
        let layer = self.random.usize(..self.names.len());
        let (a, b, c) = (self.object_on(layer), self.object(), self.object());
        let way = self.one_of(&["", "", "down", "right", "up", "left"]);
        match self.random.u8(..15) {
            0 => format!("[ > p | {a} ] -> [ > p | > {a} ]"),
            1 => format!(
                "rigid [ > p | {a} ] -> [ > p | > {a} ]\n+ rigid [ moving {a} | {b} ] -> [ moving {a} | moving {b} ]"
            ),
            2 => format!("{} [ stationary {a} ] -> [ > {a} ] again", self.one_of(&["down", "right", "up", "left"])),
            3 => format!("[ {a} ] -> [ {b} ] again\n[ {c} ] -> [ {a} ] again"),
            4 => format!("{way} [ {a} | no {b} ] -> [ {a} | {b} ]"),
            5 => format!("[ > p ] [ {a} ] -> [ > p ] [ < {a} ]"),
            6 => format!("{way} [ {a} ] [ {b} ] -> [ {c} ] [ ]"),
            7 => format!("{way} [ > p | ... | {a} ] -> [ > p | ... | > {a} ]"),
            8 => format!("{way} [ {a} | {a} ] -> [ | {b} ]"),
            9 => format!("{way} [ {a} ] [ > p ] -> [ {} ] [ {} p ]", self.one_of(&[&b, ""]), self.one_of(&["", "<"])),
            10 => format!("{way} [ some{layer} {b} ] [ p ] -> [ {a} ] [ action p ]"),
            11 => format!(
                "{way} [ > p ] -> [ > p {a} ]\n{way} [ {a} ] -> [ {} ]",
                self.one_of(&[
                    format!("random some{layer} randomdir {b}"),
                    format!("{b} random some{layer}"),
                    format!("randomdir {b}")
                ])
            ),
            12 => format!("{way} [ > p ] [ {a} ] [ {b} ] -> [ p ] [ > {a} ] [ {b} {c} ]"),
            13 => {
                let middle = self.one_of(&["", "| ", "| ... | ", "| | ... | | "]);
                format!("{way} [ {a} {middle}| ... | no {b} ] -> [ {a} {middle}| ... | {c} ]")
            }
            _ => format!("[ > p ] -> [ > p {} ]", self.one_of(&["randomdir", "", ">"]).to_owned() + " " + &b),
        }
    }

    fn rule(&mut self, joins: bool, late: bool, callable: &[&str]) -> String {
        let extended = self.recipe.extended;
        let mut words = vec![if joins { "+".into() } else { String::new() }];
        if extended && self.chance(35) {
            words.push(format!("{{{}}}", self.test()));
        }
        words.push(
            if late {
                "late"
            } else if self.chance(12) {
                "rigid"
            } else {
                ""
            }
            .into(),
        );
        words.push(if !joins && self.chance(10) { "random" } else { "" }.into());
        words.push(self.one_of(&["", "", "", "up", "down", "left", "right", "horizontal", "vertical"]).into());
        let rows = if extended && self.chance(15) { 0 } else { self.one_of(&[1, 1, 1, 1, 1, 2, 2, 3]) };
        let (left, right): (Vec<_>, Vec<_>) = (0..rows).map(|_| self.row(late, rows > 1)).unzip();
        let mut commands = Vec::new();
        if extended && (rows == 0 || self.chance(35)) {
            let (counter, operator) = (self.one_of(&["a", "b", "score"]), self.one_of(&["=", "+=", "-="]));
            commands.push(format!("{{{counter} {operator} {}}}", self.expression()));
        }
        if extended && self.chance(5) {
            commands.push(self.one_of(&["play tune", "play none"]).into());
        }
        let classic = ["again", "again", "again", "sfx0", "sfx1", "checkpoint", "cancel", "restart", "win"];
        while self.chance(20) {
            let among = self.one_of(&[6, 6, 8, 9]);
            commands.push(self.one_of(&classic[..among]).into());
        }
        match self.random.u8(..40) {
            0 => commands.push(format!("message said {}", self.out.len())),
            1 if extended => commands.push(self.one_of(&["lose Lost", "status b is {b}", "nosave"]).into()),
            2..10 if extended && !callable.is_empty() => {
                let verb = self.one_of(&["gosub", "gosub", "repeat 3", "repeat b"]);
                commands.push(format!("{verb} {}", self.one_of(callable)));
            }
            _ => {}
        }
        let right = if !commands.is_empty() && self.chance(25) { Vec::new() } else { right };
        [words, left, vec!["->".into()], right, commands].concat().join(" ").trim().into()
    }

    /// A row and its partner.
    fn row(&mut self, late: bool, among_others: bool) -> (String, String) {
        let length = if among_others { self.one_of(&[1, 1, 1, 2]) } else { self.one_of(&[1, 2, 2, 2, 3, 4]) };
        let mut left: Vec<_> = (0..length).map(|index| self.left_cell(late, index == 0)).collect();
        let mut right = left.clone();
        if self.chance(15) {
            right.rotate_left(1);
            right
                .iter_mut()
                .for_each(|cell| cell.retain(|term| term.name.starts_with('o') && term.modifier != "moving"));
        }
        for _ in 0..self.one_of(&[0, 1, 1, 1, 2, 3]) {
            self.mutate(&mut right[self.random.clone().usize(..length)], late);
        }
        let gaps: Vec<bool> = (0..length).map(|index| (1..3).contains(&index) && self.chance(12)).collect();
        let spell = |cells: &mut Vec<Vec<Term>>| {
            let cell = |(terms, gap): (&Vec<Term>, &bool)| {
                let terms: Vec<_> = terms.iter().map(|term| format!("{} {}", term.modifier, term.name)).collect();
                format!("{}{}", if *gap { "... | " } else { "" }, terms.join(" "))
            };
            format!("[ {} ]", cells.iter().zip(&gaps).map(cell).collect::<Vec<_>>().join(" | "))
        };
        (spell(&mut left), spell(&mut right))
    }

    fn left_cell(&mut self, late: bool, first: bool) -> Vec<Term> {
        let mut cell = Vec::new();
        for _ in 0..if first { self.one_of(&[1, 1, 1, 2]) } else { self.one_of(&[0, 1, 1, 1, 2]) } {
            let layer = self.random.usize(..self.names.len());
            let name = if self.chance(25) { format!("some{layer}") } else { self.object_on(layer) };
            let modifier = match self.random.u8(..20) {
                0..4 if !first || !cell.is_empty() => "no",
                4..9 if !late => self.one_of(&MOVES),
                9 if !late => "moving",
                10 | 11 if !late && self.forks.is_some_and(|forks| forks.clicks) => self.one_of(&["lclick", "rclick"]),
                _ => "",
            };
            cell.retain(|term: &Term| term.layer != layer);
            cell.push(Term { modifier, name, layer });
        }
        if self.chance(5) {
            cell = vec![Term { modifier: self.one_of(&["", "no"]), name: "mixed".into(), layer: usize::MAX }];
        }
        cell
    }

    fn mutate(&mut self, cell: &mut Vec<Term>, late: bool) {
        cell.retain(|term| term.modifier != "no" && term.name != "mixed");
        let layer = self.random.usize(..self.names.len());
        let moved = if late { self.one_of(&["", "", "", "", "", "randomdir"]) } else { self.one_of(&MOVES) };
        let (modifier, name) = match self.random.u8(..20) {
            0..4 => return drop(cell.pop()),
            4..11 if !cell.is_empty() && cell[0].modifier != "random" => return cell[0].modifier = moved,
            11 => ("random", self.one_of(&[format!("some{layer}"), "mixed".into()])),
            12 => ("no", self.object_on(layer)),
            13 if !late => ("randomdir", self.object_on(layer)),
            14 => (moved, self.object_on(layer)),
            _ => ("", self.object_on(layer)),
        };
        // Two things on one layer are an error that the game survives, so they get their turn too.
        if !self.chance(2) {
            cell.retain(|term| term.layer != layer);
        }
        cell.push(Term { modifier, name, layer });
    }

    fn condition(&mut self) -> String {
        let on = if self.chance(70) { format!(" on {}", self.name()) } else { String::new() };
        format!("{} {}{on}", self.one_of(&["all", "no", "some"]), self.name())
    }

    fn test(&mut self) -> String {
        match self.random.u8(..6) {
            0 => self.condition(),
            1 => self.one_of(&["starting", "ticking", "moves % 2", "b", "jump", "jump", "[a + b] * level > 2"]).into(),
            2 => format!("{} {} {}", self.test(), self.one_of(&["and", "or"]), self.condition()),
            _ => format!(
                "{} {} {}",
                self.expression(),
                self.one_of(&["=", "!=", "<", "<=", ">", ">="]),
                self.random.u8(..4)
            ),
        }
    }

    fn expression(&mut self) -> String {
        match self.random.u8(..8) {
            0 => format!("count {}", self.name()),
            1 => "random 3".into(),
            2 => format!("{} {} {}", self.expression(), self.one_of(&["+", "-", "*", "/", "%"]), self.expression()),
            _ => self.one_of(&["a", "b", "1", "2", "moves"]).into(),
        }
    }

    fn level(&mut self) {
        self.line("LEVELS");
        self.first_section();
        if self.recipe.extended && self.chance(40) {
            let counter = self.one_of(&["move_limit", "time_limit", "undo_limit", "par", "par_score", "a"]);
            let value = self.random.u8(1..8);
            self.line(format!("set {counter} {value}"));
        }
        let side = self.recipe.side;
        let (width, height) = (self.random.usize(side.div_ceil(3)..=side), self.random.usize(side / 3..=side).max(1));
        let filled = if side > 10 { self.one_of(&[2, 5, 15, 50]) } else { self.one_of(&[20, 50, 90]) };
        let kinds = self.random.usize(2..=GLYPHS.len());
        let mut glyph =
            || if self.random.u8(..100) < filled { GLYPHS.as_bytes()[self.random.usize(..kinds)] } else { b'.' };
        let mut cells: Vec<u8> = (0..width * height).map(|_| glyph()).collect();
        cells[self.random.usize(..width * height)] = b'p';
        cells.chunks(width).for_each(|row| self.line(String::from_utf8_lossy(row)));
    }
}
