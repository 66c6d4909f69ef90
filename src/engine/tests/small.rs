//! A script for tests of single turns.

/// Objects `a`, `b` and the player `p` share a layer; `m` and `n` each have their own.
pub(crate) fn script(prelude: &str, sounds: &str, rules: &str, level: &str) -> String {
    let objects = ["background .", "player p", "a", "b", "m", "n"].map(|name| format!("{name}\nred\n\n")).concat();
    format!(
        "{prelude}\nOBJECTS\n{objects}LEGEND\nq = player and m\nSOUNDS\n{sounds}\nCOLLISIONLAYERS\nbackground\n\
         player, a, b\nm\nn\nRULES\n{rules}\nWINCONDITIONS\nLEVELS\n{level}"
    )
}
