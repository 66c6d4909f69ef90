//! A game inside another program: plays the moves given as arguments, or else the solver's, and prints each board.
//!
//!     cargo run --no-default-features --example embed -- urd

use pzl::{Answer, Game, Input, Play, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::compile(include_str!("../games/lantern-lake.pzl"))?;
    let mut play = game.start(1, "1")?;
    println!("{}, level 1 of {}\n\n{play}", game.title().unwrap_or("A game"), game.levels());

    let typed = Input::parse_all(&std::env::args().skip(1).collect::<String>())?;
    for input in if typed.is_empty() { solution(&play)? } else { typed } {
        play.step(input)?;
        println!("after {input}:\n{play}");
        play.messages().for_each(|message| println!("{message}"));
    }

    let picture = play.render(4)?;
    println!("won: {}; the picture is {} × {} pixels", play.won(), picture.width, picture.height);
    Ok(())
}

fn solution(play: &Play) -> Result<Vec<Input>, &'static str> {
    let mut solver = Solver::shortest(play, 256 << 20);
    loop {
        // A program with a window would draw a frame between slices.
        match solver.advance(10_000) {
            Some(Answer::Solved { moves, .. }) => return Ok(moves),
            Some(_) => return Err("no solution was found"),
            None => {}
        }
    }
}
