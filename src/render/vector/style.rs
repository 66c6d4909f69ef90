//! The properties of a canvas, and the values that instructions give them.

use std::rc::Rc;

use serde_json::Value;
use tiny_skia::{BlendMode, Color, LineCap, LineJoin, Mask, Paint, Stroke, Transform};

use super::typeface::Family;

/// All that `save` keeps.
#[derive(Clone)]
pub(super) struct Style {
    /// From the instructions' units to pixels.
    pub(super) transform: Transform,
    pub(super) clip: Option<Rc<Mask>>,
    pub(super) fill: Color,
    pub(super) line: Color,
    pub(super) stroke: Stroke,
    pub(super) dashes: Rc<[f32]>,
    pub(super) dash_offset: f32,
    pub(super) opacity: f32,
    pub(super) blend_mode: BlendMode,
    pub(super) smooths_images: bool,
    pub(super) text: TextStyle,
    /// The share of a text's width that lies to the left of its point.
    pub(super) align: f32,
    pub(super) baseline: Baseline,
}

#[derive(Clone, Copy)]
pub(super) enum Baseline {
    Top,
    Middle,
    Alphabetic,
    Bottom,
}

impl Style {
    pub(super) fn new(transform: Transform) -> Self {
        Self {
            transform,
            clip: None,
            fill: Color::BLACK,
            line: Color::BLACK,
            stroke: Stroke { miter_limit: 10.0, ..Stroke::default() },
            dashes: Rc::new([]),
            dash_offset: 0.0,
            opacity: 1.0,
            blend_mode: BlendMode::SourceOver,
            smooths_images: true,
            text: TextStyle::default(),
            align: 0.0,
            baseline: Baseline::Alphabetic,
        }
    }

    pub(super) fn paint(&self, mut color: Color) -> Paint<'static> {
        color.apply_opacity(self.opacity);
        let mut paint = Paint { blend_mode: self.blend_mode, ..Paint::default() };
        paint.set_color(color);
        paint
    }

    /// `None`, and no change, if there is no such property or the value is bad.
    pub(super) fn set(&mut self, property: &str, value: &Value) -> Option<()> {
        let positive = || number(value).filter(|&number| number > 0.0);
        match (property, words(value).as_str()) {
            ("fillStyle", color) => self.fill = css_color(color)?,
            ("strokeStyle", color) => self.line = css_color(color)?,
            ("lineWidth", _) => self.stroke.width = positive()?,
            ("miterLimit", _) => self.stroke.miter_limit = positive()?,
            ("lineDashOffset", _) => self.dash_offset = number(value)?,
            ("globalAlpha", _) => self.opacity = number(value).filter(|number| (0.0..=1.0).contains(number))?,
            ("globalCompositeOperation", name) => self.blend_mode = blend_mode(name)?,
            ("imageSmoothingEnabled", _) => self.smooths_images = is_true(value),
            ("lineCap", "butt") => self.stroke.line_cap = LineCap::Butt,
            ("lineCap", "round") => self.stroke.line_cap = LineCap::Round,
            ("lineCap", "square") => self.stroke.line_cap = LineCap::Square,
            ("lineJoin", "miter") => self.stroke.line_join = LineJoin::Miter,
            ("lineJoin", "round") => self.stroke.line_join = LineJoin::Round,
            ("lineJoin", "bevel") => self.stroke.line_join = LineJoin::Bevel,
            ("font", font) => self.text = TextStyle::parse(font)?,
            ("textAlign", "left" | "start") => self.align = 0.0,
            ("textAlign", "center") => self.align = 0.5,
            ("textAlign", "right" | "end") => self.align = 1.0,
            ("textBaseline", "top" | "hanging") => self.baseline = Baseline::Top,
            ("textBaseline", "middle") => self.baseline = Baseline::Middle,
            ("textBaseline", "alphabetic") => self.baseline = Baseline::Alphabetic,
            ("textBaseline", "bottom" | "ideographic") => self.baseline = Baseline::Bottom,
            _ => return None,
        }
        Some(())
    }
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub(super) family: Family,
    pub(super) em: f32,
    pub(super) is_bold: bool,
    pub(super) is_italic: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { family: Family::Sans, em: 10.0, is_bold: false, is_italic: false }
    }
}

impl TextStyle {
    /// CSS's shorthand: any styles, a size, and families.
    pub(super) fn parse(font: &str) -> Option<Self> {
        const UNITS: [(&str, f32); 4] = [("px", 1.0), ("pt", 4.0 / 3.0), ("em", 10.0), ("%", 0.1)];
        const SANS: [&str; 8] = ["sans", "arial", "helvetica", "verdana", "tahoma", "segoe", "calibri", "system-ui"];
        let size = |word: &str| {
            let word = word.split('/').next()?;
            let em = UNITS.iter().find_map(|&(unit, px)| Some(word.strip_suffix(unit)?.parse::<f32>().ok()? * px));
            em.filter(|em| em.is_finite() && *em >= 0.0)
        };
        let font = font.to_ascii_lowercase();
        let words: Vec<&str> = font.split_whitespace().collect();
        let (place, em) = words.iter().enumerate().find_map(|(place, word)| Some((place, size(word)?)))?;
        let (styles, families) = (&words[..place], words[place + 1..].join(" "));
        let known = |name: &str| match name {
            _ if name.contains("puzzlecustomfont") => Some(Family::Custom),
            _ if ["mono", "courier", "consol"].iter().any(|part| name.contains(part)) => Some(Family::Mono),
            _ if SANS.iter().any(|part| name.contains(part)) => Some(Family::Sans),
            _ => ["serif", "times", "georgia"].iter().any(|part| name.contains(part)).then_some(Family::Serif),
        };
        let is_bold = styles.iter().any(|word| word.starts_with("bold") || word.parse().is_ok_and(|it: u16| it >= 600));
        let is_italic = styles.iter().any(|&word| word == "italic" || word == "oblique");
        let family = families.split(',').find_map(known).unwrap_or(Family::Serif);
        (!families.is_empty()).then_some(Self { family, em, is_bold, is_italic })
    }
}

/// A value as JavaScript makes a number of it, if that is finite.
pub(super) fn number(value: &Value) -> Option<f32> {
    let number = match value {
        Value::Null => 0.0,
        Value::Bool(flag) => f64::from(*flag),
        Value::Number(number) => number.as_f64()?,
        Value::String(text) if text.trim().is_empty() => 0.0,
        Value::String(text) => text.trim().parse().ok()?,
        Value::Array(items) if items.len() == 1 => return number(&items[0]),
        Value::Array(_) | Value::Object(_) => return None,
    };
    Some(number as f32).filter(|number| number.is_finite())
}

/// A value as JavaScript makes a text of it, as far as that is of any use.
pub(super) fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if items.len() == 1 => words(&items[0]),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => String::new(),
    }
}

fn is_true(value: &Value) -> bool {
    value.as_str().map_or_else(|| value.is_array() || number(value) != Some(0.0), |text| !text.is_empty())
}

fn css_color(text: &str) -> Option<Color> {
    // The parser also takes hex digits with no `#`, which CSS does not.
    let is_css = text.len() < 100 && !text.trim().bytes().all(|byte| byte.is_ascii_hexdigit());
    let [red, green, blue, alpha] = is_css.then(|| csscolorparser::parse(text).ok())??.to_rgba8();
    Some(Color::from_rgba8(red, green, blue, alpha))
}

fn blend_mode(name: &str) -> Option<BlendMode> {
    Some(match name {
        "source-over" => BlendMode::SourceOver,
        "source-atop" => BlendMode::SourceAtop,
        "destination-over" => BlendMode::DestinationOver,
        "destination-out" => BlendMode::DestinationOut,
        "lighter" => BlendMode::Plus,
        "xor" => BlendMode::Xor,
        "multiply" => BlendMode::Multiply,
        "screen" => BlendMode::Screen,
        "overlay" => BlendMode::Overlay,
        "darken" => BlendMode::Darken,
        "lighten" => BlendMode::Lighten,
        "difference" => BlendMode::Difference,
        "exclusion" => BlendMode::Exclusion,
        _ => return None,
    })
}
