//! Writes a script with new levels in place of its own.

use std::fmt::Write;

use super::PLAY_SEED;
use super::draft::Palette;
use super::judge::{self, Proved};
use crate::analyze::to_tenths;
use crate::compile::compile;
use crate::engine::Input;
use crate::source::Source;
use crate::syntax::{Keyword, LineKind, Script};

pub(super) fn with_levels(script: &Script, palette: &Palette, levels: &[Proved]) -> Result<String, String> {
    let text = script.source.text();
    let heading =
        script.headings.iter().find(|heading| heading.keyword == Keyword::Levels).ok_or("it has no LEVELS")?;
    let mut tail = String::from("\n");
    if script.lines.get(script.source.line_of(heading.span.start) as usize) == Some(&LineKind::Ruler) {
        tail += "=======\n";
    }
    for level in levels {
        tail += &entry(palette, level);
    }
    let ending = ["\r\n", "\n"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\r");
    let written = format!("{}{}", &text[..heading.span.end as usize], tail.replace('\n', ending));

    let game = compile(&Source::new(written.as_str())).game.filter(|game| game.levels.len() == levels.len());
    let wins = game.is_some_and(|game| {
        let is_won = |(level, proved): (_, &Proved)| {
            judge::started(&game, level).is_some_and(|mut start| start.win_with(&proved.solution))
        };
        game.levels.iter().zip(levels).all(is_won)
    });
    if wins {
        Ok(written)
    } else {
        Err("the script would read one of the new rows as something else, such as a message".into())
    }
}

fn entry(palette: &Palette, level: &Proved) -> String {
    let (game, par) = (&palette.game, level.solution.len());
    let seed = if level.is_certain { String::new() } else { format!(" with seed {PLAY_SEED}") };
    let solution = Input::spell(&level.solution);
    let mut text =
        format!("\n(par {par}{seed}, difficulty {:.1})\n(solution {solution})\n", to_tenths(level.difficulty));
    if game.dialect.has_counters {
        let counters =
            palette.counters.iter().map(|&(counter, value)| (game.counters[counter.index()].name.as_str(), value));
        for (name, value) in counters.chain(level.is_certain.then_some(("par", par as i32))) {
            let _ = writeln!(text, "set {name} {value}");
        }
    }
    palette.rows(&level.draft).into_iter().fold(text, |text, row| text + &row + "\n")
}
