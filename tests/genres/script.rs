//! Playing a built-in game's rules on other levels.

use pzl::{Game, Play};

pub(crate) fn with_levels(script: &str, levels: &str) -> Game {
    let (rules, _) = script.split_once("\nLEVELS\n").expect("a script has levels");
    Game::compile(&format!("{rules}\nLEVELS\n\n{levels}")).unwrap()
}

pub(crate) fn counter(play: &Play, name: &str) -> i32 {
    play.counter(name).unwrap_or_else(|| panic!("there is no counter called {name}"))
}

pub(crate) fn is_over(play: &Play) -> bool {
    play.won() || play.lost()
}
