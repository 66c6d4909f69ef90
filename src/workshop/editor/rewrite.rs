//! Works out the least change to a script that makes it hold a drawn level.

use rustc_hash::FxHashSet;

use super::draft::{Draft, Mark, Site};
use super::grid::Area;
use crate::compile::compile;
use crate::debug::Subject;
use crate::game::{Level, ObjectId};
use crate::source::{Fix, Source, Span, applied, chars};
use crate::syntax::{Keyword, LineKind, Script};
use crate::workshop::lines::{added_to_section, lines_after};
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
    let legend: Vec<String> = entries.iter().map(|(glyph, names)| format!("{glyph} = {names}")).collect();
    let mut edits = Vec::from_iter(added_to_section(script, Keyword::Legend, LineKind::Legend, &legend));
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

/// Adds a level after this one, with its outermost cells and its player.
pub(crate) fn emptied_after(subject: &Subject, level: usize) -> Result<Vec<Fix>, String> {
    let drawn = &subject.game.levels[level];
    let mut draft = Draft::of_level(subject, drawn);
    let margin = usize::from(drawn.width.min(drawn.height) > 2);
    let inside = Area::between((margin, margin), (drawn.width - 1 - margin, drawn.height - 1 - margin));
    draft.clear(subject, inside, &subject.game.player.objects);
    Ok(rewrite(subject, &draft, Site::After(level))?.edits)
}

pub(in crate::workshop) fn has_same_cells(a: &Level, b: &Level) -> bool {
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
