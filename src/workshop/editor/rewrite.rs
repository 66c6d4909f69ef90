//! Works out the least change to a script that makes it hold a drawn level.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Mark, Site};
use crate::compile::compile;
use crate::debug::Subject;
use crate::game::{Level, ObjectId};
use crate::source::{Fix, Source, Span, applied, chars};
use crate::syntax::{Keyword, LineKind, Script};
use crate::workshop::problem;

/// Those that mean nothing in a rule or a formula. The last are Latin-1, which any encoding of a script can hold.
const SPARE_GLYPHS: &str = "abcdefghijklmnopqrstuwxyz1234567890@$%&!?~:;'\"_àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ";

pub(in crate::workshop) struct Rewrite {
    /// In order.
    pub(in crate::workshop) edits: Vec<Fix>,
    /// The script after them.
    pub(in crate::workshop) subject: Subject,
    /// The glyphs that they add to the legend.
    pub(in crate::workshop) added: Vec<char>,
}

/// Fails if the new script would not give exactly the level that was drawn, or would have a new error.
pub(super) fn rewrite(subject: &Subject, draft: &Draft, site: Site) -> Result<Rewrite, String> {
    let script = &subject.compilation().script;
    let (glyphs, entries) = spell(subject, draft)?;
    let rows: Vec<String> =
        draft.rows().map(|row| row.iter().filter_map(|&mark| glyphs[usize::from(mark)].as_deref()).collect()).collect();
    let mut edits: Vec<Fix> = legend_edit(script, &entries).into_iter().collect();
    match site {
        Site::Over(level) => edits.extend(row_edits(script, &subject.game.levels[level], &rows)),
        Site::After(level) => {
            let last = *subject.game.levels[level].rows.last().ok_or("the level has no rows")?;
            edits.push(lines_after(script, last, [&String::new()].into_iter().chain(&rows)));
        }
    }
    edits.sort_by_key(|edit| edit.span.start);
    let compilation = compile(&subject.source.edited(applied(subject.source.text(), &edits)));
    let edited = problem::accept("", compilation, subject).map_err(|problem| problem.message)?;
    let (drawn, levels) = (draft.level(subject), &edited.game.levels);
    let is_faithful = levels.len() == subject.game.levels.len() + usize::from(matches!(site, Site::After(_)))
        && levels.get(site.level()).is_some_and(|level| has_same_cells(level, &drawn));
    if !is_faithful {
        return Err("a row would be read as something else, such as a message or a line of `=`".to_owned());
    }
    Ok(Rewrite { edits, subject: edited, added: entries.into_iter().map(|(glyph, _)| glyph).collect() })
}

fn has_same_cells(a: &Level, b: &Level) -> bool {
    (a.width, a.height) == (b.width, b.height)
        && (0..a.cells.len()).all(|cell| a.objects_at(cell) == b.objects_at(cell))
}

/// A glyph for the legend, and the names that it stands for.
type LegendEntry = (char, String);

/// The glyph of each mark that is in use, and the new entries among them.
fn spell(subject: &Subject, draft: &Draft) -> Result<(Vec<Option<String>>, Vec<LegendEntry>), String> {
    let used: FxHashSet<u16> = draft.rows().flatten().copied().collect();
    let (mut glyphs, mut entries) = (Vec::new(), Vec::<LegendEntry>::new());
    for (number, mark) in (0..).zip(draft.marks()) {
        glyphs.push(match mark.settled(subject) {
            _ if !used.contains(&number) => None,
            Mark::Glyph { written, .. } => Some(written),
            mix @ Mark::Mix(_) => {
                let objects = mix.objects(subject);
                let glyph = spare_glyph(subject, &objects, &entries).ok_or("no character is left for the legend")?;
                let names: Vec<&str> = objects.iter().map(|&object| subject.name(object)).collect();
                entries.push((glyph, names.join(" and ")));
                Some(glyph.into())
            }
        });
    }
    Ok((glyphs, entries))
}

/// The initial of one of the objects if that is free, the topmost first.
fn spare_glyph(subject: &Subject, objects: &[ObjectId], taken: &[LegendEntry]) -> Option<char> {
    let script = &subject.compilation().script;
    let names = script.definitions().chain(script.mentions.iter().copied());
    let named: FxHashSet<&str> = names.map(|name| script.text(name.symbol)).collect();
    let initials = objects.iter().rev().filter_map(|&object| subject.game.object(object).name.chars().next());
    let beyond_latin = ('а'..='я').chain('一'..='龥');
    let mut spares = initials.filter(|&c| SPARE_GLYPHS.contains(c)).chain(SPARE_GLYPHS.chars()).chain(beyond_latin);
    let is_taken = |glyph: char| taken.iter().any(|(other, _)| other.to_ascii_lowercase() == glyph);
    let is_named = |glyph: char| [glyph, glyph.to_ascii_uppercase()].iter().any(|it| named.contains(&*it.to_string()));
    let has_meaning = |glyph: char| script.language.is_extended() && ":;".contains(glyph);
    let glyph = spares.find(|&glyph| !is_named(glyph) && !is_taken(glyph) && !has_meaning(glyph))?;
    let has_capitals = script.legend.iter().any(|entry| matches!(script.written(entry.name).as_bytes(), [b'A'..=b'Z']));
    Some(if has_capitals { glyph.to_ascii_uppercase() } else { glyph })
}

/// The new entries go after the legend's last line, or under its heading if it has none.
fn legend_edit(script: &Script, entries: &[LegendEntry]) -> Option<Fix> {
    let lines: Vec<String> = entries.iter().map(|(glyph, names)| format!("{glyph} = {names}")).collect();
    let find =
        |keyword| script.headings.iter().find(|heading| heading.keyword == keyword).filter(|_| !lines.is_empty());
    let Some(heading) = find(Keyword::Legend) else {
        // The extended language lets a script do without the section.
        let line = script.source.line_of(find(Keyword::Levels)?.span.start) as usize;
        let rulers = script.lines[..line - 1].iter().rev().take_while(|&&kind| kind == LineKind::Ruler).count();
        let (blank, heading) = (String::new(), "LEGEND".to_owned());
        let above = script.source.line_span((line - 1 - rulers).max(1) as u32);
        return Some(lines_after(script, above, [&heading].into_iter().chain(&lines).chain([&blank])));
    };
    let below_heading = script.source.line_of(heading.span.start) as usize;
    let rulers = script.lines[below_heading..].iter().take_while(|&&kind| kind == LineKind::Ruler).count();
    let last =
        script.lines.iter().rposition(|&kind| kind == LineKind::Legend).map_or(below_heading + rulers, |at| at + 1);
    Some(lines_after(script, script.source.line_span(last as u32), &lines))
}

/// Adds lines below the one that holds `place`, indented as it is, and past any comment that runs on from it.
fn lines_after<'a>(script: &Script, place: Span, lines: impl IntoIterator<Item = &'a String>) -> Fix {
    let source = &script.source;
    let line = source.line_span(source.line_of(place.start));
    let mut end = line.end;
    while let Some(open) = script.comments.iter().find(|comment| comment.start < end && end < comment.end) {
        end = source.line_span(source.line_of(open.end)).end;
    }
    let written = source.slice(line);
    let indent = &written[..written.len() - written.trim_start_matches([' ', '\t']).len()];
    let ending = line_ending(source.text(), end as usize);
    let replacement =
        lines.into_iter().flat_map(|line| [ending, if line.is_empty() { "" } else { indent }, line]).collect();
    Fix { span: Span { start: end, end }, replacement }
}

/// The line end at `at`, or if the text ends there, the one before.
fn line_ending(text: &str, at: usize) -> &'static str {
    let found = if at < text.len() { Some(at) } else { text.rfind(['\r', '\n']) };
    match found.map(|at| (&text[..at], &text[at..])) {
        Some((before, after)) if after.starts_with("\r\n") || at == text.len() && before.ends_with('\r') => "\r\n",
        Some((_, after)) if after.starts_with('\r') => "\r",
        _ => "\n",
    }
}

fn row_edits(script: &Script, old: &Level, rows: &[String]) -> Vec<Fix> {
    let source = &script.source;
    let is_changed = |&(&span, row): &(&Span, &String)| {
        script.fold(&script.cells(span).iter().map(|&(_, cell)| cell).collect::<String>()) != script.fold(row)
    };
    let changed = old.rows.iter().zip(rows).filter(is_changed);
    let mut edits: Vec<Fix> = changed.map(|(&span, row)| Fix { span, replacement: row.clone() }).collect();
    edits.extend(old.rows.iter().skip(rows.len()).map(|&row| removal(source, row)));
    let added = rows.get(old.rows.len()..).filter(|added| !added.is_empty());
    edits.extend(old.rows.last().zip(added).map(|(&last, added)| lines_after(script, last, added)));
    edits
}

/// Removes a row that is not its level's first, and its whole line unless that has a comment too.
fn removal(source: &Source, row: Span) -> Fix {
    let number = source.line_of(row.start);
    let line = source.line_span(number);
    let is_alone = chars::trim(source.slice(line)) == source.slice(row);
    let span = if is_alone { Span { start: source.line_span(number - 1).end, end: line.end } } else { row };
    Fix { span, replacement: String::new() }
}
