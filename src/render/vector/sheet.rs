//! A bitmap being drawn on. Every path reaches the rasteriser through here, within bounds and within the budget.

use tiny_skia::{FillRule, Mask, Paint, Path, PathStroker, Pixmap, Stroke, StrokeDash, Transform};

use crate::render::budget::Budget;
use crate::source::limits;

/// In pixels. The rasteriser's fixed-point numbers hold no more.
const FARTHEST: f32 = 1e6;
const LONGEST_SIDE: f32 = 8_000.0;
/// The work of filling a pixel, and of turning a point of a path into the edges of its line.
const FILL_WORK: u64 = 4;
const STROKE_WORK: u64 = 5_000;

pub(super) struct Sheet<'a> {
    pub(super) pixmap: Pixmap,
    pub(super) budget: &'a Budget,
}

impl<'a> Sheet<'a> {
    /// A blank one of this size, or as large as may be, with the factor by which it is smaller.
    pub(super) fn fitting((width, height): (f32, f32), budget: &'a Budget) -> Option<(Self, f32)> {
        let by_area = (limits::BITMAP_PIXELS as f32 / (width * height)).sqrt();
        let shrink = by_area.min(LONGEST_SIDE / width.max(height)).min(1.0);
        let (width, height) = ((width * shrink).ceil() as u32, (height * shrink).ceil() as u32);
        let is_affordable = budget.spend(FILL_WORK * u64::from(width) * u64::from(height));
        Some((Self { pixmap: is_affordable.then(|| Pixmap::new(width, height))??, budget }, shrink))
    }

    /// The path in the sheet's pixels, if it can be filled.
    fn admit(&self, path: &Path, placing: Transform) -> Option<Path> {
        let points = path.points().len() as u64;
        let path = self.budget.spend(50 * points).then(|| path.clone().transform(placing)).flatten()?;
        let bounds = path.bounds();
        let span = |from: f32, to: f32, most: u32| (to.min(most as f32) - from.max(0.0) + 1.0) as u64;
        let width = span(bounds.left(), bounds.right(), self.pixmap.width());
        let height = span(bounds.top(), bounds.bottom(), self.pixmap.height());
        // Edges are kept sorted, which takes longest when all of them cross.
        let work = FILL_WORK * height * (width + points) + points * points / 4;
        (is_near(&path) && self.budget.spend(work + 2_000)).then_some(path)
    }

    pub(super) fn fill(&mut self, path: &Path, placing: Transform, paint: &Paint, rule: FillRule, clip: Option<&Mask>) {
        if let Some(path) = self.admit(path, placing) {
            self.pixmap.fill_path(&path, paint, rule, Transform::identity(), clip);
        }
    }

    /// What is both in `old` and inside the path.
    pub(super) fn clip(&self, old: Option<&Mask>, path: Option<&Path>, rule: FillRule) -> Option<Mask> {
        // A mask may be kept for long, so it costs as much as its memory allows.
        self.budget.spend(8 * FILL_WORK * self.pixmap.pixels().len() as u64).then_some(())?;
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
        if let Some(path) = path.and_then(|path| self.admit(path, Transform::identity())) {
            mask.fill_path(&path, rule, true, Transform::identity());
        }
        for (new, &old) in mask.data_mut().iter_mut().zip(old.map_or(&[][..], Mask::data)) {
            *new = (u16::from(*new) * u16::from(old) / 255) as u8;
        }
        Some(mask)
    }

    /// The shape of a line along `path`, fine enough to be moved by `placing` and filled.
    pub(super) fn line(&self, path: &Path, stroke: &Stroke, dash: (&[f32], f32), placing: Transform) -> Option<Path> {
        // The stroker's tolerances are made for pixels.
        let scale = PathStroker::compute_resolution_scale(&placing);
        let mut path = path.clone().transform(Transform::from_scale(scale, scale)).filter(is_near)?;
        let stroke = Stroke { width: stroke.width * scale, ..stroke.clone() };
        let lengths: Vec<f32> = dash.0.iter().map(|length| length * scale).collect();
        let (period, pieces) = (lengths.iter().sum::<f32>(), lengths.len() as f32);
        self.budget.spend(10 * (lengths.len() + path.points().len()) as u64).then_some(())?;
        if let Some(dash) = StrokeDash::new(lengths, dash.1 * scale) {
            let length: f32 = path.points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            // Dashes too fine to be seen, or too many, make a solid line.
            if period > 0.5 && pieces * (2.0 * length / period + path.len() as f32) < 20_000.0 {
                path = path.dash(&dash, 1.0)?;
            }
        }
        let is_affordable = stroke.width < FARTHEST && self.budget.spend(STROKE_WORK * path.points().len() as u64);
        is_affordable.then(|| path.stroke(&stroke, 4.0))??.transform(Transform::from_scale(1.0 / scale, 1.0 / scale))
    }
}

fn is_near(path: &Path) -> bool {
    let bounds = path.bounds();
    [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].iter().all(|edge| edge.abs() < FARTHEST)
}
