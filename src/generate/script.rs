//! Writes a script with new levels in place of its own, or after them.

use std::fmt::Write;

use super::PLAY_SEED;
use super::draft::Palette;
use super::prover::{self, Proved};
use crate::analyze::to_tenths;
use crate::compile::compile;
use crate::engine::Input;
use crate::source::Span;
use crate::syntax::{Keyword, LineKind, Script};

pub(super) fn with_levels(
    script: &Script,
    palette: &Palette,
    levels: &[Proved],
    append: bool,
) -> Result<String, String> {
    let text = script.source.text();
    let heading =
        script.headings.iter().find(|heading| heading.keyword == Keyword::Levels).ok_or("it has no LEVELS")?;
    let kept = if append { &palette.game.levels[..] } else { &[] };
    let last_row = kept.last().and_then(|level| level.rows.last());
    let end = last_row.map_or(heading.span.end, |&row| end_of_line(script, row)) as usize;
    let mut tail = String::from("\n");
    if last_row.is_none()
        && script.lines.get(script.source.line_of(heading.span.start) as usize) == Some(&LineKind::Ruler)
    {
        tail += "=======\n";
    }
    for level in levels {
        tail += &entry(palette, level, script.style.slashes);
    }
    let ending = ["\r\n", "\n"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\r");
    // What follows the last level, such as a closing message, stays at the end.
    let rest = Some(&text[end..]).filter(|rest| append && !rest.trim().is_empty()).unwrap_or_default();
    let written = format!("{}{}{rest}", &text[..end], tail.replace('\n', ending));

    let compilation = compile(&script.source.edited(written.as_str()));
    if let (None, Some(error), false) = (&compilation.game, compilation.errors().next(), append) {
        return Err(format!("the script needs its own levels ({}): --append keeps them", error.message));
    }
    let game = compilation.game.filter(|game| game.levels.len() == kept.len() + levels.len());
    let wins = game.is_some_and(|game| {
        let is_won = |(level, proved): (_, &Proved)| {
            prover::started(&game, level).is_some_and(|mut start| start.win_with(&proved.solution))
        };
        game.levels[kept.len()..].iter().zip(levels).all(is_won)
    });
    if wins {
        Ok(written)
    } else {
        Err("the script would read one of the new rows as something else, such as a message".into())
    }
}

/// Past any comment that runs on from the line.
fn end_of_line(script: &Script, place: Span) -> u32 {
    let line_end = |at| script.source.line_span(script.source.line_of(at)).end;
    let after = script.comments.iter().filter(|comment| comment.end > place.start);
    after.fold(
        line_end(place.start),
        |end, comment| if comment.start < end { end.max(line_end(comment.end)) } else { end },
    )
}

/// `slashes` says that the script's comments start with `//`.
pub(super) fn entry(palette: &Palette, level: &Proved, slashes: bool) -> String {
    let (game, par) = (&palette.game, level.solution.len());
    let seed = if level.is_certain { String::new() } else { format!(" with seed {PLAY_SEED}") };
    let solution = Input::spell(&level.solution);
    let ((open, close), difficulty) = (if slashes { ("// ", "") } else { ("(", ")") }, to_tenths(level.difficulty));
    let mut text =
        format!("\n{open}par {par}{seed}, difficulty {difficulty:.1}{close}\n{open}solution {solution}{close}\n");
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
    let (Some(tail), Some(game)) = (tail, compile(&script.source.edited(text)).game) else { return false };
    let solutions = tail.lines().filter_map(|line| {
        line.strip_prefix("// solution ").or_else(|| line.strip_prefix("(solution ")?.strip_suffix(')'))
    });
    let solutions: Vec<_> = solutions.collect();
    let is_won = |(level, moves): (_, &&str)| {
        prover::started(&game, level)
            .zip(Input::parse_all(moves).ok())
            .is_some_and(|(mut start, moves)| start.win_with(&moves))
    };
    game.entries.len() == solutions.len()
        && game.levels.iter().zip(&solutions).filter(|&pair| is_won(pair)).count() == solutions.len()
}
