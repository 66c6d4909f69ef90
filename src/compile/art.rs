//! What each object looks like: a sprite, a text or a canvas.

use rustc_hash::FxHashMap;

use super::drawings::{self, Drawing, drawings};
use super::sprite::{MISSING_COLOUR, MOST_COLOURS, decode};
use crate::game::{Art, Canvas, Color, IncludeFault, Instruction, Sprite, TextSprite, spread_includes};
use crate::source::{Report, Span, code, limits};
use crate::syntax::{CLASSIC_SPRITE_SIZE, Name, ObjectDefinition, Script, colour_number};

/// How many colours an object may have.
pub(crate) fn most_colours(script: &Script) -> usize {
    if script.language.is_extended() { MOST_EXTENDED_COLOURS } else { MOST_COLOURS }
}

/// A pixel is a digit or a letter.
const MOST_EXTENDED_COLOURS: usize = 36;

/// By place in `Script::object_names`, even in a script that cannot be played.
pub(crate) fn art_of(script: &Script) -> Vec<Art> {
    all_art(script, Color::WHITE, &mut Report::new(&script.source))
}

/// The sprites at some of those places.
pub(crate) fn sprites(script: &Script, objects: &[usize]) -> Vec<Sprite> {
    let all = art_of(script);
    objects.iter().filter_map(|&object| all.get(object)?.sprite().cloned()).collect()
}

/// By place in `Script::object_names`.
pub(super) fn all_art(script: &Script, text_color: Color, report: &mut Report) -> Vec<Art> {
    if !script.language.is_extended() {
        let sprite = |object| {
            check_colours(script, object, MOST_COLOURS, report);
            check_size(script, object, report);
            Art::Sprite(decode(script, object, text_color))
        };
        return script.objects.iter().map(sprite).collect();
    }
    let (drawings, cell) = (drawings(script, report), script.cell_size());
    for object in &script.objects {
        let first = object.art.as_ref().and_then(|art| art.members.first());
        match (first.map(|member| &drawings[member.object].shape.canvas), object.colours.first()) {
            (Some(Some(_)), Some(&colour)) => {
                let warning = code::IGNORED_VALUE.at(colour, "a canvas takes its colours from its instructions");
                report.add(warning.hint("remove the line of colours"));
            }
            (Some(None), _) => check_colours(script, object, MOST_EXTENDED_COLOURS, report),
            _ => {}
        }
    }
    let mut canvases = Canvases::new(script, &drawings);
    let art = |(drawing, &name): (&Drawing, _)| {
        let offset = (drawing.shape.offset.0 as f32, drawing.shape.offset.1 as f32);
        let written = drawing.colours.iter().take(MOST_EXTENDED_COLOURS);
        let mut colors: Vec<Color> = written.filter_map(|&colour| Color::parse(script.folded.slice(colour))).collect();
        colors.extend(colors.is_empty().then_some(MISSING_COLOUR));
        match (drawing.shape.canvas, drawing.text) {
            _ if report.has_stopped() => Art::Sprite(Sprite::of_rows(&[], colors, offset, cell)),
            (Some(canvas), _) => Art::Canvas(canvases.canvas(canvas, offset, name, report)),
            (_, Some(text)) => {
                let scale = drawing.scale.map(|scale| scale as f32).filter(|&scale| scale > 0.0);
                Art::Text(TextSprite { text: text.text.clone(), color: colors[0], scale, offset })
            }
            (None, None) => {
                let rows = dots(&drawing.shape.grid, colors.len(), cell);
                colors.push(text_color);
                Art::Sprite(Sprite::of_rows(&rows, colors, offset, cell))
            }
        }
    };
    drawings.iter().zip(&script.object_names).map(art).collect()
}

/// As in a classic sprite, a pixel with no colour repeats the last one used, which at first is that after the last.
fn dots(grid: &[Vec<u8>], colours: usize, (width, height): (usize, usize)) -> Vec<Vec<Option<u8>>> {
    if grid.is_empty() {
        return vec![vec![Some(0); width]; height];
    }
    let mut latest = colours;
    let mut dot = |&pixel: &u8| {
        latest = Some(colour_number(pixel)?).filter(|&number| number < colours).unwrap_or(latest);
        Some(latest as u8)
    };
    grid.iter().map(|row| row.iter().map(&mut dot).collect()).collect()
}

struct Canvases<'a> {
    script: &'a Script,
    /// By the place of their first, since a family and its copies share theirs.
    parsed: FxHashMap<Option<Span>, Vec<Instruction>>,
    /// Each canvas's key in `parsed`, by its name and by those of its synonyms.
    named: FxHashMap<&'a str, Option<Span>>,
    spent: usize,
}

impl<'a> Canvases<'a> {
    fn new(script: &'a Script, drawings: &[Drawing]) -> Self {
        let mut canvases = Self { script, parsed: FxHashMap::default(), named: FxHashMap::default(), spent: 0 };
        for (drawing, name) in drawings.iter().zip(&script.object_names) {
            let Some(drawings::Canvas { instructions, .. }) = drawing.shape.canvas else { continue };
            let parse = || {
                instructions
                    .iter()
                    .filter_map(|&json| Instruction::parse(script.source.slice(json)))
                    .flatten()
                    .collect()
            };
            canvases.parsed.entry(instructions.first().copied()).or_insert_with(parse);
            canvases.named.insert(script.text(name.symbol), instructions.first().copied());
        }
        for entry in script.legend.iter().filter(|entry| entry.operands.len() == 1) {
            if let Some(&key) = canvases.named.get(script.text(entry.operands[0].symbol)) {
                canvases.named.entry(script.text(entry.name.symbol)).or_insert(key);
            }
        }
        canvases
    }

    fn canvas(&mut self, canvas: drawings::Canvas, offset: (f32, f32), name: Name, report: &mut Report) -> Canvas {
        let own = &self.parsed[&canvas.instructions.first().copied()];
        let find = |name: &str| Some(&self.parsed[self.named.get(self.script.fold(name).as_str())?][..]);
        if let Some(missing) = own.iter().filter_map(Instruction::included).find(|name| find(name).is_none()) {
            let warning =
                code::IGNORED_VALUE.at(name.span, format!("there is no canvas called `{missing}` for this to include"));
            report.add(warning.hint("`!include` takes the name of an object that has `canvas:`"));
        }
        let is_misspelt = |word: &&str| *word != "!include" && !word.chars().all(|it| it.is_ascii_alphanumeric());
        if let Some(word) = own.iter().map(Instruction::name).find(is_misspelt) {
            let warning =
                code::IGNORED_VALUE.at(name.span, format!("a canvas has no instruction `{word}`, so it is ignored"));
            report.add(warning.hint("to draw another canvas here, write `!include`"));
        }
        let instructions = spread_includes(own, find, &mut self.spent).unwrap_or_else(|fault| {
            match fault {
                IncludeFault::Ring(ring) => {
                    let error = code::BAD_CANVAS.at(name.span, format!("`{ring}` ends up including itself"));
                    report.add(error.caption("this canvas is left empty").hint("remove one `!include`"));
                }
                _ => {
                    let limit = format_args!(
                        "{} instructions, included {} deep",
                        limits::CANVAS_INSTRUCTIONS,
                        limits::NAME_DEPTH
                    );
                    report.refuse(name.span, "the canvases are too long in all", limit);
                }
            }
            Default::default()
        });
        let size = (canvas.size.0 as f32, canvas.size.1 as f32);
        Canvas { size, instructions, flips: canvas.flips, quarter_turns: canvas.quarter_turns, offset }
    }
}

fn check_colours(script: &Script, object: &ObjectDefinition, most: usize, report: &mut Report) {
    let (source, is_extended) = (&script.source, script.language.is_extended());
    let name = || script.written(object.name);
    let next_line = || source.line_span(source.line_of(object.name.span.start) + 1);
    if object.colours.is_empty() {
        let error = code::NO_COLOUR.at(object.name.span, format!("`{}` has no colour", name())).warning_if(is_extended);
        let cause_is_shown = report.has_error_on_line_of(next_line());
        report.add(error.hint("list its colours on the line right below its name").echo_if(cause_is_shown));
    } else if let Some(&extra) = object.colours.get(most) {
        let line = next_line();
        let span = if extra.end <= line.end { extra } else { line };
        let (most, hint) = match is_extended {
            true => ("36", "a pixel is one digit or one letter, so it can choose from only 36"),
            false => (
                "ten",
                "a pixel is one digit, so it can choose from only ten; the line `extensions` allows letters too",
            ),
        };
        report.add(code::TOO_MANY_COLOURS.at(span, format!("`{}` has more than {most} colours", name())).hint(hint));
    }
}

fn check_size(script: &Script, object: &ObjectDefinition, report: &mut Report) {
    let (source, size) = (&script.source, CLASSIC_SPRITE_SIZE);
    let rows = || object.pixels.split('\n');
    if let Some(sprite) = object.sprite.filter(|_| rows().count() != size || rows().any(|row| row.len() != size)) {
        let name = script.written(object.name);
        let warning = code::SPRITE_SIZE.at(object.name.span, format!("the sprite of `{name}` is not {size} by {size}"));
        let label = match rows().position(|row| row.len() != size) {
            Some(row) if rows().count() == size => format!("row {} is not {size} pixels wide", row + 1),
            _ => format!("it has {} rows", rows().count()),
        };
        let mut lines = source.line_of(sprite.start)..=source.line_of(sprite.end);
        let has_bad_pixel =
            report.has_shown(code::BAD_PIXEL) && lines.any(|line| report.has_error_on_line_of(source.line_span(line)));
        let warning = warning.label(sprite, label).hint("with the line `extensions`, a sprite may have any size");
        report.add(warning.echo_if(has_bad_pixel));
    }
}
