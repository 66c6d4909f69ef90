//! Carries out the instructions of a canvas, as the HTML standard's 2D context would.

use std::rc::Rc;

use serde_json::Value;
use tiny_skia::{BlendMode, FillRule, FilterQuality, Paint, Path, Pattern, Pixmap, SpreadMode, Stroke, Transform};

use super::path::Pen;
use super::photo::Photos;
use super::sheet::Sheet;
use super::style::{Baseline, Style, number, words};
use super::typeface::Typefaces;
use crate::game::Instruction;

const MOST_SAVED: usize = 1_000;
const INSTRUCTION_WORK: u64 = 200;

struct Context<'a> {
    sheet: Sheet<'a>,
    /// From cells to pixels.
    base: Transform,
    style: Style,
    saved: Vec<Style>,
    pen: Pen,
    typefaces: &'a mut Typefaces,
    photos: &'a mut Photos,
}

pub(super) fn paint(
    sheet: Sheet<'_>,
    base: Transform,
    instructions: &[Instruction],
    typefaces: &mut Typefaces,
    photos: &mut Photos,
) -> Pixmap {
    let (budget, style) = (sheet.budget, Style::new(base));
    let mut context = Context { sheet, base, style, saved: Vec::new(), pen: Pen::default(), typefaces, photos };
    for instruction in instructions.iter().take_while(|it| budget.spend(INSTRUCTION_WORK + 10 * weight(it.value()))) {
        let (name, value) = (instruction.name(), instruction.value());
        if let (None, Some(arguments)) = (context.style.set(name, value), value.as_array()) {
            context.call(name, arguments);
        }
    }
    context.sheet.pixmap
}

/// About how long a value takes to read.
fn weight(value: &Value) -> u64 {
    match value {
        Value::String(text) => text.len() as u64,
        Value::Array(items) => items.iter().map(|item| 1 + weight(item)).sum(),
        _ => 0,
    }
}

/// Those before the first that is none.
fn numbers(values: &[Value]) -> Vec<f32> {
    values.iter().map_while(number).collect()
}

impl Context<'_> {
    /// `None` if the call is bad, and so ignored.
    fn call(&mut self, method: &str, arguments: &[Value]) -> Option<()> {
        let (given, by) = (numbers(arguments), self.style.transform);
        let rule =
            || if arguments.first().is_some_and(|it| it == "evenodd") { FillRule::EvenOdd } else { FillRule::Winding };
        let rect = || {
            let mut pen = Pen::default();
            pen.rect(*given.first_chunk()?, by);
            pen.path()
        };
        match (method, &given[..]) {
            ("fill", _) => self.fill(&self.path()?, &self.style.paint(self.style.fill), rule()),
            ("stroke", _) => self.stroke(&self.path()?)?,
            ("clip", _) => {
                self.style.clip =
                    Some(Rc::new(self.sheet.clip(self.style.clip.as_deref(), self.path().as_ref(), rule())?));
            }
            ("fillRect", _) => self.fill(&rect()?, &self.style.paint(self.style.fill), FillRule::Winding),
            ("strokeRect", _) => self.stroke(&rect()?)?,
            ("clearRect", _) => {
                self.fill(
                    &rect()?,
                    &Paint { blend_mode: BlendMode::DestinationOut, ..Paint::default() },
                    FillRule::Winding,
                );
            }
            ("roundRect", _) => self.pen.round_rect(*given.first_chunk()?, &radii(arguments.get(4))?, by),
            ("fillText" | "strokeText", _) => self.text(method == "fillText", arguments)?,
            ("drawImage", _) => self.image(arguments)?,
            ("setLineDash", _) => {
                let length = |value| number(value).filter(|&length| length >= 0.0);
                let lengths: Vec<f32> = arguments.first()?.as_array()?.iter().map(length).collect::<Option<_>>()?;
                self.style.dashes = lengths.repeat(1 + lengths.len() % 2).into();
            }
            ("save", _) if self.saved.len() < MOST_SAVED => self.saved.push(self.style.clone()),
            ("restore", _) => self.style = self.saved.pop()?,
            ("translate", &[x, y, ..]) => self.style.transform = by.pre_translate(x, y),
            ("scale", &[x, y, ..]) => self.style.transform = by.pre_scale(x, y),
            ("rotate", &[angle, ..]) => self.style.transform = by.pre_rotate(angle.to_degrees()),
            ("transform" | "setTransform", &[a, b, c, d, e, f]) => {
                let from = if method == "transform" { by } else { self.base };
                self.style.transform = from.pre_concat(Transform::from_row(a, b, c, d, e, f));
            }
            ("resetTransform" | "setTransform", []) => self.style.transform = self.base,
            _ => self.pen.draw(method, &given, by),
        }
        Some(())
    }

    fn path(&self) -> Option<Path> {
        self.sheet.budget.spend(10 * self.pen.len() as u64).then(|| self.pen.path())?
    }

    /// The path is in pixels.
    fn fill(&mut self, path: &Path, paint: &Paint, rule: FillRule) {
        self.sheet.fill(path, Transform::identity(), paint, rule, self.style.clip.as_deref());
    }

    fn stroke(&mut self, path: &Path) -> Option<()> {
        let Style { transform, stroke, dashes, dash_offset, line, clip, .. } = &self.style;
        let path = path.clone().transform(transform.invert()?)?;
        let shape = self.sheet.line(&path, stroke, (dashes, *dash_offset), *transform)?;
        self.sheet.fill(&shape, *transform, &self.style.paint(*line), FillRule::Winding, clip.as_deref());
        Some(())
    }

    fn text(&mut self, is_filled: bool, arguments: &[Value]) -> Option<()> {
        let ((text, rest), font) = (arguments.split_first()?, self.style.text);
        let &[x, y, ref widest @ ..] = &numbers(rest)[..] else { return None };
        let line = self.typefaces.line(font.family, &words(text), self.sheet.budget)?;
        let across = widest.first().map_or(font.em, |widest| font.em.min(widest / line.width)).max(0.0);
        let drop = match self.style.baseline {
            Baseline::Top => line.ascent,
            Baseline::Middle => line.middle(),
            Baseline::Alphabetic => 0.0,
            Baseline::Bottom => line.ascent - 1.0,
        };
        let slant = if font.is_italic { -0.2 * across } else { 0.0 };
        let corner = (x - self.style.align * line.width * across, y + drop * font.em);
        let placing =
            self.style.transform.pre_concat(Transform::from_row(across, 0.0, slant, font.em, corner.0, corner.1));
        if !is_filled {
            return self.stroke(&line.path.transform(placing)?);
        }
        let (paint, clip) = (self.style.paint(self.style.fill), self.style.clip.as_deref());
        let thick = Stroke { width: 0.04, ..Stroke::default() };
        let rim = font.is_bold.then(|| self.sheet.line(&line.path, &thick, (&[], 0.0), placing)).flatten();
        for shape in rim.iter().chain([&line.path]) {
            self.sheet.fill(shape, placing, &paint, FillRule::Winding, clip);
        }
        Some(())
    }

    fn image(&mut self, arguments: &[Value]) -> Option<()> {
        let (name, rest) = arguments.split_first()?;
        let photo = self.photos.get(name.as_str()?)?;
        let (width, height) = (photo.width() as f32, photo.height() as f32);
        let upright = |[x, y, width, height]: [f32; 4]| {
            tiny_skia::Rect::from_xywh(x + width.min(0.0), y + height.min(0.0), width.abs(), height.abs())
        };
        let (source, target) = match numbers(rest)[..] {
            [x, y] => ([0.0, 0.0, width, height], [x, y, width, height]),
            [x, y, across, down] => ([0.0, 0.0, width, height], [x, y, across, down]),
            [a, b, c, d, x, y, across, down] => ([a, b, c, d], [x, y, across, down]),
            _ => return None,
        };
        let (source, target) = (upright(source)?, upright(target)?);
        let placing = (self.style.transform.pre_translate(target.x(), target.y()))
            .pre_scale(target.width() / source.width(), target.height() / source.height())
            .pre_translate(-source.x(), -source.y());
        placing.invert().filter(|back| back.is_finite() && placing.is_finite())?;
        let shown = source.intersect(&upright([0.0, 0.0, width, height])?)?;
        let mut pen = Pen::default();
        pen.rect([shown.x(), shown.y(), shown.width(), shown.height()], placing);
        let quality = if self.style.smooths_images { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let shader = Pattern::new(Pixmap::as_ref(&photo), SpreadMode::Pad, quality, self.style.opacity, placing);
        // Sampling takes several times as long as filling.
        self.sheet.budget.spend(20 * self.sheet.pixmap.pixels().len() as u64).then_some(())?;
        self.fill(
            &pen.path()?,
            &Paint { shader, blend_mode: self.style.blend_mode, ..Paint::default() },
            FillRule::Winding,
        );
        Some(())
    }
}

/// The last argument of `roundRect`: one radius or a list.
fn radii(value: Option<&Value>) -> Option<Vec<(f32, f32)>> {
    let radius = |value: &Value| number(value).filter(|&radius| radius >= 0.0).map(|radius| (radius, radius));
    match value {
        None => Some(vec![(0.0, 0.0)]),
        Some(Value::Array(values)) => values.iter().map(radius).collect(),
        Some(value) => Some(vec![radius(value)?]),
    }
}
