//! How the block game's dealer treats a simple bot, and what a deal costs. `SEEDS=N` changes the number of games.

#[path = "../tests/genres/blocks_bot.rs"]
mod blocks_bot;
#[path = "../tests/genres/script.rs"]
mod script;

use std::time::{Duration, Instant};

use blocks_bot::{Shapes, board, drag, game, hand, level, scattered};
use pzl::{Input, Play};
use script::{counter, is_over};

/// A game that lasts this long is stopped.
const MOST_MOVES: i32 = 3000;

#[derive(Default)]
struct Deals {
    times: Vec<Duration>,
    dead: usize,
    safe_hands: usize,
}

impl Deals {
    /// Plays an input that ends in a deal. The time is that of the whole input, drawing and animation turns included.
    fn measure(&mut self, shapes: &Shapes, play: &mut Play, input: Input) {
        let start = Instant::now();
        play.step(input).unwrap();
        self.times.push(start.elapsed());
        self.dead += usize::from(shapes.is_dead(hand(play), board(play)));
        self.safe_hands += usize::from(counter(play, "tries") == counter(play, "max_tries"));
    }

    fn columns(mut self) -> String {
        self.times.sort();
        let [median, slow] = [50, 99].map(|percent| percentile(&self.times, percent).as_secs_f64() * 1e3);
        format!("{} | {} | {} | {median:.3} | {slow:.3}", self.times.len(), self.dead, self.safe_hands)
    }
}

fn percentile<T: Copy>(sorted: &[T], percent: usize) -> T {
    sorted[(sorted.len() - 1) * percent / 100]
}

fn survival(shapes: &Shapes, seeds: u64, setting: (&str, i32)) -> String {
    let game = game([level(0, &[("goal", i32::MAX), setting])]);
    let (mut deals, mut lengths) = (Deals::default(), Vec::new());
    for seed in 1..=seeds {
        let mut play = game.start(1, &seed.to_string()).unwrap();
        while !is_over(&play) && counter(&play, "moves") < MOST_MOVES {
            let (slot, placement) = shapes.choose(&play);
            let [lift, drop] = drag(slot, placement);
            play.step(lift).unwrap();
            if counter(&play, "moves") % 3 == 2 {
                deals.measure(shapes, &mut play, drop);
            } else {
                play.step(drop).unwrap();
            }
        }
        lengths.push(counter(&play, "moves"));
    }
    lengths.sort_unstable();
    let [short, median, long] = [10, 50, 90].map(|percent| percentile(&lengths, percent));
    let stopped = lengths.iter().filter(|&&moves| moves == MOST_MOVES).count();
    format!("{short} | {median} | {long} | {stopped} | {}", deals.columns())
}

fn crowded(shapes: &Shapes, seeds: u64, stones: u32, dealer: i32) -> String {
    let game = game((1..=seeds).map(|seed| level(scattered(stones, seed), &[("dealer", dealer)])));
    let mut deals = Deals::default();
    for level in 1..=game.levels() {
        deals.measure(shapes, &mut game.start(level, &level.to_string()).unwrap(), Input::Restart);
    }
    deals.columns()
}

fn main() {
    let seeds = std::env::var("SEEDS").map_or(1000, |seeds| seeds.parse().expect("SEEDS is a number"));
    let shapes = Shapes::learn();
    let deals = "Deals | Dead on arrival | Out of tries | Median ms | 99th percentile ms";
    println!("| Setting | Shapes placed: 10th percentile | Median | 90th | Stopped at {MOST_MOVES} | {deals} |");
    for setting in [("must_fit", 3), ("must_fit", 1), ("dealer", 0)] {
        println!("| {} {} | {} |", setting.0, setting.1, survival(&shapes, seeds, setting));
    }
    println!("\n| Board | Setting | {deals} |");
    for (stones, dealer) in [(32, 1), (49, 1), (56, 1), (61, 1), (61, 0)] {
        println!("| {stones} of 64 full | dealer {dealer} | {} |", crowded(&shapes, seeds, stones, dealer));
    }
}
