//! A level as the environment of a learning agent: tabular Q-learning, with the board's planes as the observation.
//!
//!     cargo run --no-default-features --example agent

use std::collections::HashMap;

use pzl::{Game, Input, Play};

const ACTIONS: [Input; 4] = [Input::Up, Input::Down, Input::Left, Input::Right];
const EPISODES: usize = 20_000;
const LONGEST_EPISODE: usize = 40;
const DISCOUNT: f32 = 0.95;

type Values = HashMap<Vec<u64>, [f32; 4]>;

fn observe(play: &Play) -> Vec<u64> {
    play.planes().flatten().copied().collect()
}

/// The action that is valued most, and its value. What has not been tried is valued highly, so that it will be.
fn best(values: &Values, observation: &[u64]) -> (usize, f32) {
    let known = values.get(observation).copied().unwrap_or([1.0; 4]);
    known.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

fn main() -> Result<(), pzl::Error> {
    let game = Game::compile(include_str!("../games/lantern-lake.pzl"))?;
    let mut play = game.start(2, "1")?;
    let start = play.state();
    let mut values = Values::new();
    let mut moves = Vec::new();
    for _ in 0..EPISODES {
        play.load(&start)?;
        moves.clear();
        while !play.won() && moves.len() < LONGEST_EPISODE {
            let before = observe(&play);
            let (action, _) = best(&values, &before);
            play.step(ACTIONS[action])?;
            moves.push(ACTIONS[action]);
            let value = if play.won() { 1.0 } else { DISCOUNT * best(&values, &observe(&play)).1 };
            values.entry(before).or_insert([1.0; 4])[action] = value;
        }
    }
    println!("{} boards seen; the last episode played {} and won: {}", values.len(), Input::spell(&moves), play.won());
    Ok(())
}
