//! What is shown for the name, rule or keyword under the pointer.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::document::Document;
use super::{colours, glossary, tokens};
use crate::compile::{palette, sprites};
use crate::game::{Palette, Rgb, Sprite};
use crate::source::Span;
use crate::syntax::{LevelItem, RuleItem, Symbol};
use crate::tools::index::{Kind, Occurrence, Role};

/// Concrete rules, members' sprites and names that one hover shows.
const RULES_SHOWN: usize = 16;
const SPRITES_SHOWN: usize = 6;
const NAMES_SHOWN: usize = 40;
/// A sprite's colours as text, the brightest first.
const SHADES: [&str; 10] = ["██", "▓▓", "▒▒", "░░", "##", "%%", "++", "==", "::", ".."];

/// What the client can display.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Plain,
    Markdown,
    Images,
}

/// A hover being written. The script's own text goes only into blocks, where it cannot be taken for markup.
struct Hover<'a> {
    document: &'a Document,
    style: Style,
    parts: Vec<String>,
}

/// The text to show, and the word that it is about.
pub(crate) fn at(document: &Document, offset: u32, style: Style) -> Option<(String, Option<Span>)> {
    let mut hover = Hover { document, style, parts: Vec::new() };
    let name = document.index().at(offset).filter(|found| offset < found.span.end);
    let keyword = if name.is_none() { tokens::keyword_at(document, offset) } else { None };
    match name {
        Some(found) => hover.name(found),
        None if document.is_in_comment(offset) => {}
        None => {
            hover.parts.extend(keyword.and_then(|(_, keyword)| glossary::meaning(keyword)).map(String::from));
            hover.expansion(offset);
        }
    }
    let word = name.map(|found| found.span).or(keyword.map(|(span, _)| span));
    (!hover.parts.is_empty()).then(|| (hover.parts.join("\n\n"), word))
}

impl Hover<'_> {
    fn block(&mut self, text: &str) {
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let (fence, text) = ("`".repeat(longest_run.max(2) + 1), text.trim_end());
        self.parts.push(if self.style == Style::Plain { text.into() } else { format!("{fence}text\n{text}\n{fence}") });
    }

    fn name(&mut self, found: Occurrence) {
        let (document, script) = (self.document, self.document.script());
        let definition = document.index().like(found).find(|other| other.role == Role::Definition);
        match (found.kind, definition) {
            (Kind::Tag, Some(_)) => self.tag(found.symbol),
            (Kind::Object | Kind::Stem | Kind::Value, _) if self.is_name(found.name) => self.objects(found.name),
            (_, Some(definition)) => self.block(document.source.slice(document.line_at(definition.span.start)).trim()),
            (Kind::Counter, None) => self.parts.extend(glossary::counter(script.text(found.symbol)).map(String::from)),
            _ => {}
        }
        if found.role == Role::Glyph {
            self.parts.extend(cell(document, found));
        }
    }

    fn is_name(&self, symbol: Symbol) -> bool {
        let is_defined = self.document.compilation().names.meaning(symbol).definition.is_some();
        is_defined || self.document.script().references.contains_key(&symbol)
    }

    fn tag(&mut self, symbol: Symbol) {
        let script = self.document.script();
        let Some(tag) = script.tags.get(symbol) else { return };
        let name = script.written(tag.name);
        let Some(mapping) = &tag.mapping else {
            self.block(&format!("{name} = {}", some_of(tag.values.iter().map(|&value| script.text(value)), " ")));
            return self.parts.push("A tag: in a name, it stands for each of these.".into());
        };
        let values = script.tags.values(mapping.source).unwrap_or_default().iter();
        let pairs = values.filter_map(|value| {
            Some(format!("{} -> {}", script.text(*value), script.text(*mapping.images.get(value)?)))
        });
        self.block(&format!("{} => {name}\n{}", script.text(mapping.source), some_of(pairs, "\n")));
        self.parts.push("A mapping: it follows the value that a rule's prefix or a family gives its tag.".into());
    }

    fn objects(&mut self, symbol: Symbol) {
        let (script, names) = (self.document.script(), &self.document.compilation().names);
        let spelt = |symbol| {
            script
                .definitions()
                .find(|name| name.symbol == symbol)
                .map_or(script.text(symbol), |name| script.written(name))
        };
        let (meaning, results) = (names.meaning(symbol), script.references.get(&symbol));
        let members = results.map_or(names.members(&symbol), |results| results);
        let joined = |word| some_of(members.iter().map(|&member| spelt(member)), word);
        let layer =
            meaning.synonym.map_or(meaning, |object| names.meaning(object)).object.and_then(|object| object.layer);
        let (title, note) = if meaning.aggregate.is_some() {
            (format!(" = {}", joined(" and ")), "An aggregate: all of these in one cell.".into())
        } else if meaning.property.is_some() || results.is_some_and(|results| results.len() > 1) {
            (format!(" = {}", joined(" or ")), "A property: any one of these.".into())
        } else {
            let place =
                layer.map_or("no collision layer".into(), |layer| format!("collision layer {}", layer.index() + 1));
            let title = meaning.synonym.map(|object| format!(" = {}", spelt(object))).unwrap_or_default();
            (title, format!("An object on {place}."))
        };
        self.block(&format!("{}{title}", spelt(symbol)));
        self.parts.push(note);
        let objects =
            members.iter().filter_map(|&member| script.object_names.iter().position(|name| name.symbol == member));
        let sprites = sprites(script, &objects.take(SPRITES_SHOWN).collect::<Vec<_>>());
        let palette = &palette(script);
        match self.style {
            _ if sprites.is_empty() => {}
            Style::Images => self.parts.push(sprites.iter().map(|it| image(it, palette)).collect::<Vec<_>>().join(" ")),
            _ => self.block(&shaded(&sprites, palette)),
        }
    }

    fn expansion(&mut self, offset: u32) {
        let is_here = |item: &RuleItem| matches!(item, RuleItem::Rule(rule) if rule.span.start <= offset && offset <= rule.span.end);
        if !self.document.script().rules.iter().any(is_here) {
            return;
        }
        let line = self.document.source.line_of(offset);
        let rules: Vec<_> = self.document.listing().rules().filter(|rule| rule.line == line).collect();
        self.parts.push(match rules.len() {
            0 => return,
            1 => "This line is one concrete rule:".into(),
            count @ ..=RULES_SHOWN => format!("This line expands to {count} concrete rules:"),
            count => format!("This line expands to {count} concrete rules. The first {RULES_SHOWN} are:"),
        });
        let number = format!("({line}) ");
        self.block(
            &rules.iter().take(RULES_SHOWN).map(|rule| rule.text.replacen(&number, "", 1) + "\n").collect::<String>(),
        );
    }
}

/// A family may have thousands of members.
fn some_of(mut items: impl Iterator<Item = impl Into<String>>, separator: &str) -> String {
    let mut shown: Vec<String> = items.by_ref().take(NAMES_SHOWN).map(Into::into).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(separator)
}

/// Where a glyph is, in the numbers that moves and tests use.
fn cell(document: &Document, glyph: Occurrence) -> Option<String> {
    let grids = document
        .script()
        .levels
        .iter()
        .filter_map(|item| if let LevelItem::Grid(rows) = item { Some(rows) } else { None });
    (1..).zip(grids).find_map(|(number, rows)| {
        let y = rows.iter().position(|row| row.start <= glyph.span.start && glyph.span.end <= row.end)?;
        let (script, before) = (document.script(), Span { end: glyph.span.start, ..rows[y] });
        let x = if script.language.is_extended() {
            script.cells(before).len()
        } else {
            script.source.slice(before).encode_utf16().count()
        };
        Some(format!("Level {number}, cell {x},{y}."))
    })
}

fn dot(sprite: &Sprite, palette: &Palette, x: usize, y: usize) -> Option<Rgb> {
    sprite.color_at(x, y).map(|color| palette.over(color, [0; 3]))
}

/// Sprites side by side, above a key to their shades.
fn shaded(sprites: &[Sprite], palette: &Palette) -> String {
    let mut used: Vec<Rgb> =
        sprites.iter().flat_map(Sprite::pixels).flatten().map(|color| palette.over(color, [0; 3])).collect();
    let brightness = |[red, green, blue]: Rgb| 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
    used.sort_by_key(|&colour| (std::cmp::Reverse(brightness(colour)), colour));
    used.dedup();
    let shade = |colour: Rgb| SHADES[used.iter().position(|&known| known == colour).unwrap_or(0) % SHADES.len()];
    let mut text = String::new();
    for y in 0..sprites.iter().map(|sprite| sprite.height).max().unwrap_or(0) {
        for sprite in sprites {
            let dots = (0..sprite.width).map(|x| dot(sprite, palette, x, y).map_or("  ", shade));
            text.extend(dots.chain(["   "]));
        }
        text.push('\n');
    }
    for colours in used.chunks(4) {
        text.push('\n');
        text.extend(colours.iter().map(|&colour| format!("{} {}  ", shade(colour), colours::hex(colour))));
    }
    text
}

fn image(sprite: &Sprite, palette: &Palette) -> String {
    let size = sprite.width.max(sprite.height);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60" viewBox="0 0 {size} {size}" shape-rendering="crispEdges"><rect width="{size}" height="{size}" fill="#8884"/>"##
    );
    for y in 0..size {
        for (x, colour) in (0..size).filter_map(|x| Some((x, colours::hex(dot(sprite, palette, x, y)?)))) {
            let _ = write!(svg, r#"<path d="M{x} {y}h1v1h-1z" fill="{colour}"/>"#);
        }
    }
    format!("![sprite](data:image/svg+xml;base64,{})", BASE64_STANDARD.encode(svg + "</svg>"))
}
