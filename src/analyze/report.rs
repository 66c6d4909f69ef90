//! The analysis as one web page, in which each level plays its solution, with the difficulty curve.

use std::fmt::Write;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use quick_xml::escape::escape;

use super::playback::{Playback, SCRIPT};
use super::{Analysis, METHOD};
use crate::game::Game;
use crate::render::{self, Image};

const STYLE: &str = "
:root { color-scheme: light dark; --ink: #1d2330; --faint: #667; --paper: #fafaf7; --line: #ddd; --mark: #2b6cd4 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6e8ee; --faint: #99a; --paper: #15181f; --line: #334; --mark: #79aaff } }
body { font: 16px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 60em; margin: 2em auto; padding: 0 1em }
section { display: flex; flex-wrap: wrap; gap: 1.5em; padding: 1.2em 0; border-top: 1px solid var(--line) }
section div { flex: 1; min-width: 16em }
figure { margin: 0; width: 18em } figure p:not([hidden]) { display: flex; gap: .6em; margin: .4em 0; white-space: nowrap } input { flex: 1; min-width: 0 }
img, canvas { width: 18em; max-height: 18em; object-fit: contain; object-position: top; image-rendering: pixelated }
h2 { margin: 0 0 .4em; font-size: 1.15em }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .15em 1.2em; margin: 0 }
dt, p, text { color: var(--faint); fill: var(--faint) }
dd { margin: 0; overflow-wrap: anywhere }
svg { width: 100%; font-size: 12px } line { stroke: var(--line) }
polyline { fill: none; stroke: var(--mark); stroke-width: 2 } circle { fill: var(--mark); stroke: var(--mark); stroke-width: 2 }
circle.estimate { fill: var(--paper) }";

/// A whole page round the `chapter` of each game.
pub(crate) fn page(chapters: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Level analysis</title>\n<style>{STYLE}\n</style>\n{chapters}<p>{METHOD}. A hollow point is an estimate, \
         since par was not proved.</p>\n<script>{SCRIPT}\n</script>\n</html>\n"
    )
}

/// `name` stands in for a missing title, and `png` encodes a picture.
pub(crate) fn chapter(
    name: &str,
    game: &Arc<Game>,
    script: &str,
    levels: &[Analysis],
    playbacks: &[Option<Playback>],
    png: fn(&Image) -> Vec<u8>,
) -> String {
    let title = escape(game.prelude.title.as_deref().unwrap_or(name));
    let sections: String = levels
        .iter()
        .zip(playbacks)
        .map(|(level, playback)| section(game, script, level, playback.as_ref(), png))
        .collect();
    format!("<h1>{title}</h1>\n{}\n{sections}", curve(levels))
}

fn curve(levels: &[Analysis]) -> String {
    const LEFT: f64 = 40.0;
    const WIDTH: f64 = 860.0;
    const BOTTOM: f64 = 200.0;
    let top = (levels.iter().filter_map(|level| level.difficulty).fold(1.0, f64::max) / 20.0).ceil() * 20.0;
    let x = |index: usize| LEFT + (index as f64 + 0.5) * WIDTH / levels.len() as f64;
    let y = |difficulty: f64| BOTTOM - difficulty / top * (BOTTOM - 30.0);
    let mut svg =
        String::from(r#"<svg viewBox="0 0 910 226" role="img"><text x="0" y="12">Difficulty by level</text>"#);
    for value in (0..=4).map(|quarter| top * f64::from(quarter) / 4.0) {
        let (y, right) = (y(value), LEFT + WIDTH);
        let _ = write!(
            svg,
            r#"<line x1="{LEFT}" x2="{right}" y1="{y}" y2="{y}"/><text x="32" y="{y}" dy="4" text-anchor="end">{value}</text>"#
        );
    }
    for (index, level) in levels.iter().enumerate().step_by(levels.len().div_ceil(30).max(1)) {
        let _ = write!(svg, r#"<text x="{:.1}" y="220" text-anchor="middle">{}</text>"#, x(index), level.level);
    }
    let rated = || levels.iter().enumerate().filter_map(|(index, level)| Some((x(index), y(level.difficulty?), level)));
    let points: Vec<_> = rated().map(|(x, y, _)| format!("{x:.1},{y:.1}")).collect();
    let _ = write!(svg, r#"<polyline points="{}"/>"#, points.join(" "));
    for (x, y, level) in rated() {
        let class = if level.par.is_some() { "proved" } else { "estimate" };
        let _ = write!(svg, r#"<circle class="{class}" cx="{x:.1}" cy="{y:.1}" r="4"/>"#);
    }
    svg + "</svg>"
}

/// The rule on the line with this number.
pub(crate) fn rule_text<'s>(game: &Game, script: &'s str, number: u32) -> &'s str {
    game.rules.lines.iter().find(|line| line.number == number).map_or("", |line| script[line.span.range()].trim())
}

fn section(
    game: &Arc<Game>,
    script: &str,
    analysis: &Analysis,
    playback: Option<&Playback>,
    png: fn(&Image) -> Vec<u8>,
) -> String {
    let (number, level) = (analysis.level, &game.levels[analysis.level - 1]);
    let source = |image: &Image| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png(image)));
    let still = format!("<img alt=\"Level {number}\" src=\"{}\">", source(&render::level(game, level, 1)));
    let figure = match playback {
        None => format!("<figure>{still}</figure>"),
        Some(Playback { looks, frames, moves }) => format!(
            "<figure data-frames='{frames}'>{still}<img hidden alt=\"\" src=\"{}\"><p hidden><button>Play</button>\
             <input type=\"range\" aria-label=\"Move\" max=\"{moves}\" value=\"0\"><output>0 of {moves}</output></p></figure>",
            source(looks)
        ),
    };
    let rule = |&number: &u32| format!("{number}: <code>{}</code>", escape(rule_text(game, script, number)));
    let facts = [
        ("Par", Some(analysis.par_in_words())),
        ("Difficulty", analysis.difficulty.map(|difficulty| format!("{difficulty:.1}"))),
        ("States searched", Some(analysis.states.to_string())),
        (
            "Dead ends",
            analysis
                .dead_ends
                .zip(analysis.reachable)
                .map(|(share, all)| format!("{:.1}% of {all} positions", share * 100.0)),
        ),
        ("Shortest solutions", analysis.shortest_solutions.map(|count| count.to_string())),
        ("Solution", analysis.moves.as_ref().map(|moves| format!("<code>{}</code>", escape(moves)))),
        ("Unused objects", Some(escape(analysis.unused_objects.join(", ")).into_owned())),
        ("Unused rules", Some(analysis.unused_rules.iter().map(rule).collect::<Vec<_>>().join("<br>"))),
    ];
    let known = facts.into_iter().filter_map(|(label, value)| Some((label, value.filter(|value| !value.is_empty())?)));
    let facts: String = known.map(|(label, value)| format!("<dt>{label}<dd>{value}")).collect();
    let name = level.name.as_ref().map_or(String::new(), |name| format!(": {}", escape(name)));
    format!("<section>{figure}\n<div><h2>Level {number}{name}</h2><dl>{facts}</dl></div></section>\n")
}
