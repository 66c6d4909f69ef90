//! Sprites beside the text, and in the painter.

use serde::{Deserialize, Serialize};

use super::edit::{Edit, Range, edits, range};
use super::picture::{self, css, thumbnail};
use super::project::Project;
use crate::compile::{art_of, most_colours, palette};
use crate::game::{Color, Level, ObjectId, Rgba};
use crate::ide::Document;
use crate::render::{Picture, Renderer};
use crate::source::{Fix, Span, applied, limits};
use crate::syntax::{COLOUR_NAMES, ObjectDefinition, Script, colour_number};
use crate::workshop::lines::lines_after;

/// The picture beside a definition.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SpriteTag {
    name: String,
    /// The whole definition.
    range: Range,
    width: usize,
    /// In reading order: a digit in base 36 that is a place in `colours`, or else a point.
    dots: String,
    colours: Vec<String>,
    /// In place of dots, for a text or a canvas.
    picture: Option<String>,
}

/// A sprite as its definition writes it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Painting {
    /// As in the script.
    pub(super) colours: Vec<String>,
    /// Places in `colours`.
    pub(super) rows: Vec<Vec<Option<u8>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Easel {
    pub(super) painting: Painting,
    /// Of its colours, in CSS.
    shades: Vec<String>,
    /// Each colour that the game's palette names or its other sprites use, as it is written and in CSS.
    palette: Vec<(String, String)>,
    most_colours: usize,
}

fn whole(object: &ObjectDefinition) -> Span {
    object.name.span.to(object.sprite.or(object.colours.last().copied()).unwrap_or(object.name.span))
}

pub(super) fn sprite_tags(document: &Document) -> Vec<SpriteTag> {
    let (script, game) = (document.script(), document.compilation().game.as_ref());
    let (art, palette, mut renderer) = (art_of(script), palette(script), Renderer::default());
    let tag = |(index, object): (usize, &ObjectDefinition)| {
        let first = object.art.as_ref().map_or(Some(index), |art| Some(art.members.first()?.object))?;
        let sprite = art.get(first)?.sprite();
        let picture = game.filter(|_| sprite.is_none()).and_then(|game| {
            let id = game.objects.iter().position(|it| it.name == script.text(script.object_names[first].symbol))?;
            let cell = Level::of_cell([ObjectId::new(id)].into_iter().collect());
            Some(thumbnail(&mut renderer, Picture::of_level(game, &cell), picture::CELL))
        });
        Some(SpriteTag {
            name: script.written(object.name).to_owned(),
            range: range(document, whole(object)),
            width: sprite.map_or(0, |sprite| sprite.width),
            dots: sprite.iter().flat_map(|sprite| &sprite.dots).map(|&dot| pixel(dot)).collect(),
            colours: sprite.iter().flat_map(|sprite| &sprite.colors).map(|&it| css(palette.rgba(it))).collect(),
            picture,
        })
    };
    script.objects.iter().enumerate().filter_map(tag).collect()
}

fn pixel(dot: Option<u8>) -> char {
    dot.and_then(|dot| char::from_digit(dot.into(), 36)).unwrap_or('.')
}

fn painting(script: &Script, object: &ObjectDefinition) -> Painting {
    let (width, height) = script.cell_size();
    let row = |row: &str| row.bytes().map(|pixel| colour_number(pixel).map(|number| number as u8)).collect();
    let mut rows: Vec<Vec<_>> = object.pixels.lines().map(row).collect();
    if rows.is_empty() {
        rows = vec![vec![object.colours.first().map(|_| 0); width]; height];
    }
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.resize(widest, None));
    Painting { colours: object.colours.iter().map(|&colour| script.source.slice(colour).to_owned()).collect(), rows }
}

/// Changes word for word if it can, which leaves comments and spacing alone. Otherwise it rewrites them all.
fn replaced(script: &Script, old: &[Span], new: &[String], all: String) -> Result<Vec<Fix>, String> {
    if old.len() == new.len() {
        let changed = old.iter().zip(new).filter(|&(&span, new)| script.source.slice(span) != new);
        return Ok(changed.map(|(&span, new)| Fix { span, replacement: new.clone() }).collect());
    }
    let span = old[0].to(old[old.len() - 1]);
    if script.comments.iter().any(|comment| span.start < comment.start && comment.start < span.end) {
        return Err("a comment inside the sprite would be lost".into());
    }
    Ok(vec![Fix { span, replacement: all }])
}

/// Where each pixel of a sprite is written.
fn pixel_spans(script: &Script, sprite: Span) -> Vec<Span> {
    let written = script.source.slice(sprite).char_indices().filter(|&(_, c)| c == '.' || c.is_ascii_alphanumeric());
    let spans = written.map(|(at, _)| Span { start: sprite.start + at as u32, end: sprite.start + at as u32 + 1 });
    let comments: Vec<_> = script.comments.iter().filter(|it| it.end > sprite.start && it.start < sprite.end).collect();
    spans
        .filter(|span| !comments.iter().any(|comment| comment.start <= span.start && span.start < comment.end))
        .collect()
}

/// At most `most` colours for the pixels, by merging the nearest two into the commoner until there are so few.
fn reduced(pixels: &[Option<Rgba>], most: usize) -> Vec<Rgba> {
    const MOST_COMPARED: usize = 200;
    let mut counts: Vec<(Rgba, usize)> = Vec::new();
    for &pixel in pixels.iter().flatten() {
        let nearest = (0..counts.len()).min_by_key(|&known| distance(counts[known].0, pixel));
        match nearest.filter(|&known| counts[known].0 == pixel || counts.len() == MOST_COMPARED) {
            Some(known) => counts[known].1 += 1,
            None => counts.push((pixel, 1)),
        }
    }
    while counts.len() > most {
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let pairs = (1..counts.len()).flat_map(|rarer| (0..rarer).map(move |commoner| (commoner, rarer)));
        let cost =
            |&(commoner, rarer): &(usize, usize)| distance(counts[commoner].0, counts[rarer].0) * counts[rarer].1;
        let Some((commoner, rarer)) = pairs.min_by_key(cost) else { break };
        counts[commoner].1 += counts.remove(rarer).1;
    }
    counts.into_iter().map(|(colour, _)| colour).collect()
}

fn distance(one: Rgba, other: Rgba) -> usize {
    one.iter().zip(other).map(|(one, other)| usize::from(one.abs_diff(other)).pow(2)).sum()
}

impl Project {
    /// The last definition with that name is the one that counts.
    fn painted(&self, name: &str) -> Result<(usize, &ObjectDefinition), String> {
        let script = self.document.script();
        let mut objects = script.objects.iter().enumerate();
        let (index, object) =
            objects.rfind(|(_, it)| script.written(it.name) == name).ok_or(format!("there is no object `{name}`"))?;
        match object.art.as_deref() {
            Some(art) if art.text.is_some() || art.canvas.is_some() => {
                Err(format!("`{name}` is a text or a canvas, which has no pixels"))
            }
            Some(art) if let Some(original) = art.copy.filter(|_| object.pixels.is_empty()) => {
                Err(format!("`{name}` is a copy: paint `{}`", script.written(original)))
            }
            _ => Ok((index, object)),
        }
    }

    pub(super) fn easel(&self, name: String) -> Result<Easel, String> {
        const MOST_OFFERED: usize = 80;
        let (script, (_, object)) = (self.document.script(), self.painted(&name)?);
        let (painting, colours) = (painting(script, object), palette(script));
        let shade = |written: &str| css(Color::parse(&written.to_lowercase()).map_or([0; 4], |it| colours.rgba(it)));
        let used = script.objects.iter().flat_map(|object| &object.colours).map(|&colour| script.folded.slice(colour));
        let mut offered: Vec<(String, String)> = Vec::new();
        for written in COLOUR_NAMES.into_iter().chain(used).filter(|&written| written != "transparent") {
            let shade = shade(written);
            if offered.len() < MOST_OFFERED && offered.iter().all(|(_, known)| *known != shade) {
                offered.push((written.to_owned(), shade));
            }
        }
        let shades = painting.colours.iter().map(|written| shade(written)).collect();
        Ok(Easel { painting, shades, palette: offered, most_colours: most_colours(script) })
    }

    pub(super) fn paint(&self, name: String, new: Painting) -> Result<Vec<Edit>, String> {
        let (script, (index, object)) = (self.document.script(), self.painted(&name)?);
        if new.colours.is_empty() || new.colours.len() > most_colours(script) {
            return Err(format!("a sprite has from 1 to {} colours", most_colours(script)));
        }
        let (old, colours) = (painting(script, object), new.colours.join(" "));
        let rows: Vec<String> = new.rows.iter().map(|row| row.iter().map(|&dot| pixel(dot)).collect()).collect();
        let (mut fixes, mut added) = (Vec::new(), Vec::new());
        match object.colours[..] {
            [] => added.push(colours),
            _ => fixes = replaced(script, &object.colours, &new.colours, colours)?,
        }
        match object.sprite.map(|sprite| pixel_spans(script, sprite)).filter(|spans| !spans.is_empty()) {
            _ if new.rows == old.rows && added.is_empty() => {}
            Some(spans) => {
                let is_same_shape = new.rows.len() == old.rows.len();
                let pixels: Vec<String> = rows.concat().chars().filter(|_| is_same_shape).map(String::from).collect();
                fixes.extend(replaced(script, &spans, &pixels, rows.join("\n"))?);
            }
            None => added.extend(rows),
        }
        let last = object.colours.last().unwrap_or(&object.name.span);
        fixes.extend((!added.is_empty()).then(|| lines_after(script, *last, &added)));

        let edited = Document::new(script.source.edited(applied(script.source.text(), &fixes)));
        let read = edited.script().objects.get(index).map(|object| painting(edited.script(), object));
        if read.is_none_or(|read| read.rows != new.rows || read.colours != new.colours) {
            return Err(format!("the lines of `{name}` would be read as something else: put a blank line after them"));
        }
        Ok(edits(&self.document, &fixes))
    }

    /// An image, as a sprite of the size that this one has.
    pub(super) fn trace_image(&self, name: String, width: usize, rgba: Vec<u8>) -> Result<Vec<Edit>, String> {
        let (script, (_, object)) = (self.document.script(), self.painted(&name)?);
        let (pixels, old) = (rgba.as_chunks::<4>().0, painting(script, object).rows);
        let height = pixels.len().checked_div(width).filter(|&height| height > 0).ok_or("the image is empty")?;
        let (across, down) = (old[0].len().clamp(1, limits::SPRITE_SIZE), old.len().min(limits::SPRITE_SIZE));
        let middle = |at: usize, dots: usize, pixels: usize| (2 * at + 1) * pixels / (2 * dots);
        let dot = |at: usize| {
            let [red, green, blue, alpha] =
                pixels[middle(at / across, down, height) * width + middle(at % across, across, width)];
            (alpha >= 128).then_some([red, green, blue, u8::MAX])
        };
        let dots: Vec<Option<Rgba>> = (0..across * down).map(dot).collect();
        let colours = reduced(&dots, most_colours(script));
        if colours.is_empty() {
            return Err("the image is all transparent".into());
        }
        let place = |dot: &Option<Rgba>| {
            dot.and_then(|dot| (0..colours.len() as u8).min_by_key(|&at| distance(colours[usize::from(at)], dot)))
        };
        let rows = dots.chunks(across).map(|row| row.iter().map(place).collect()).collect();
        self.paint(name, Painting { colours: colours.iter().map(|&colour| self.spell_colour(colour)).collect(), rows })
    }
}
