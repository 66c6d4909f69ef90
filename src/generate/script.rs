//! Writes a script with new levels in place of its own.

use std::fmt::Write;

use super::PLAY_SEED;
use super::draft::Palette;
use super::prover::{self, Proved};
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
            prover::started(&game, level).is_some_and(|mut start| start.win_with(&proved.solution))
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
        for (name, value) in
            counters.chain((level.is_certain && game.facts().counts_every_input).then_some(("par", par as i32)))
        {
            let _ = writeln!(text, "set {name} {value}");
        }
    }
    palette.rows(&level.draft).into_iter().fold(text, |text, row| text + &row + "\n")
}

/// Whether `text` holds nothing but what `with_levels` once made of `script`, so that nothing is lost with it.
pub(crate) fn is_earlier_output(script: &Script, text: &str) -> bool {
    let heading = script.headings.iter().find(|heading| heading.keyword == Keyword::Levels);
    let tail = heading.and_then(|heading| text.strip_prefix(&script.source.text()[..heading.span.end as usize]));
    let (Some(tail), Some(game)) = (tail, compile(&Source::new(text)).game) else { return false };
    let solutions: Vec<_> =
        tail.lines().filter_map(|line| line.strip_prefix("(solution ")?.strip_suffix(')')).collect();
    let is_won = |(level, moves): (_, &&str)| {
        prover::started(&game, level)
            .zip(Input::parse_all(moves).ok())
            .is_some_and(|(mut start, moves)| start.win_with(&moves))
    };
    game.entries.len() == solutions.len()
        && game.levels.iter().zip(&solutions).filter(|&pair| is_won(pair)).count() == solutions.len()
}
