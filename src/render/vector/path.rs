//! The current path of a canvas.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tiny_skia::{Path, PathBuilder, Point, Transform};

/// Each point is moved by the transform of its own moment, and kept in pixels.
#[derive(Default)]
pub(super) struct Pen {
    builder: PathBuilder,
    /// Where the subpath began, and where it has got to.
    ends: Option<(Point, Point)>,
}

fn moved(x: f32, y: f32, by: Transform) -> Point {
    let mut point = Point::from_xy(x, y);
    by.map_point(&mut point);
    point
}

impl Pen {
    pub(super) fn path(&self) -> Option<Path> {
        self.builder.clone().finish()
    }

    pub(super) fn len(&self) -> usize {
        self.builder.len()
    }

    /// Does a method that adds to the path, and ignores any other.
    pub(super) fn draw(&mut self, method: &str, numbers: &[f32], by: Transform) {
        let at = |x, y| moved(x, y, by);
        let is_set = |flag: &[f32]| flag.first().is_some_and(|&flag| flag != 0.0);
        match (method, numbers) {
            ("beginPath", _) => *self = Self::default(),
            ("closePath", _) => self.close(),
            ("moveTo", &[x, y, ..]) => self.start(at(x, y)),
            ("lineTo", &[x, y, ..]) => self.line(at(x, y)),
            ("quadraticCurveTo", &[x1, y1, x, y, ..]) => {
                let (control, end) = (at(x1, y1), at(x, y));
                self.go(control, end).quad_to(control.x, control.y, end.x, end.y);
            }
            ("bezierCurveTo", &[x1, y1, x2, y2, x, y, ..]) => self.curve([at(x1, y1), at(x2, y2), at(x, y)]),
            ("rect", &[x, y, width, height, ..]) => self.rect([x, y, width, height], by),
            ("arc", &[x, y, radius, from, to, ref rest @ ..]) if radius >= 0.0 => {
                self.arc(by.pre_translate(x, y).pre_scale(radius, radius), from, sweep(from, to, is_set(rest)));
            }
            ("ellipse", &[x, y, across, down, angle, from, to, ref rest @ ..]) if across.min(down) >= 0.0 => {
                let circle = by.pre_translate(x, y).pre_rotate(angle.to_degrees()).pre_scale(across, down);
                self.arc(circle, from, sweep(from, to, is_set(rest)));
            }
            ("arcTo", &[x1, y1, x2, y2, radius, ..]) if radius >= 0.0 => {
                self.round_corner((x1, y1), (x2, y2), radius, by)
            }
            _ => {}
        }
    }

    fn start(&mut self, point: Point) {
        self.builder.move_to(point.x, point.y);
        self.ends = Some((point, point));
    }

    /// Notes that the subpath goes on to `end`. If there is none, one starts at `first`.
    fn go(&mut self, first: Point, end: Point) -> &mut PathBuilder {
        if self.ends.is_none() {
            self.start(first);
        }
        self.ends.iter_mut().for_each(|ends| ends.1 = end);
        &mut self.builder
    }

    fn line(&mut self, to: Point) {
        match self.ends {
            None => self.start(to),
            Some(_) => self.go(to, to).line_to(to.x, to.y),
        }
    }

    fn curve(&mut self, [one, two, end]: [Point; 3]) {
        self.go(one, end).cubic_to(one.x, one.y, two.x, two.y, end.x, end.y);
    }

    fn close(&mut self) {
        self.builder.close();
        self.ends.iter_mut().for_each(|ends| ends.1 = ends.0);
    }

    pub(super) fn rect(&mut self, [x, y, width, height]: [f32; 4], by: Transform) {
        self.start(moved(x, y, by));
        for (x, y) in [(x + width, y), (x + width, y + height), (x, y + height)] {
            self.line(moved(x, y, by));
        }
        self.close();
    }

    /// `radii` are as CSS lists them, each across and down.
    pub(super) fn round_rect(&mut self, [x, y, width, height]: [f32; 4], radii: &[(f32, f32)], by: Transform) {
        let radii = match *radii {
            [all] => [all; 4],
            [one, other] => [one, other, one, other],
            [first, others, third] => [first, others, third, others],
            [first, second, third, fourth] => [first, second, third, fourth],
            _ => return,
        };
        let by = by.pre_translate(x, y).pre_scale(width.signum(), height.signum());
        let (width, height) = (width.abs(), height.abs());
        let across = width / (radii[0].0 + radii[1].0).max(radii[2].0 + radii[3].0);
        let fit = across.min(height / (radii[0].1 + radii[3].1).max(radii[1].1 + radii[2].1)).min(1.0);
        self.ends = None;
        for (corner, (right, down)) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].into_iter().enumerate() {
            let (rx, ry) = (radii[corner].0 * fit, radii[corner].1 * fit);
            let circle = by.pre_translate(rx + right * (width - 2.0 * rx), ry + down * (height - 2.0 * ry));
            self.arc(circle.pre_scale(rx, ry), PI + corner as f32 * FRAC_PI_2, FRAC_PI_2);
        }
        self.close();
    }

    /// Along what `circle` makes of the unit circle.
    fn arc(&mut self, circle: Transform, from: f32, sweep: f32) {
        let (from, pieces) = (from % TAU, (sweep.abs() / FRAC_PI_2).ceil().min(4.0));
        let step = sweep / pieces;
        let pull = 4.0 / 3.0 * (step / 4.0).tan();
        let point = |angle: f32, pull: f32| {
            let (sine, cosine) = angle.sin_cos();
            moved(cosine - pull * sine, sine + pull * cosine, circle)
        };
        // A line of next to no length would have a join that points anywhere.
        if self.ends.is_none_or(|(_, last)| last.distance(point(from, 0.0)) > 1e-3) {
            self.line(point(from, 0.0));
        }
        for piece in 0..pieces as u8 {
            let angle = from + step * f32::from(piece);
            self.curve([point(angle, pull), point(angle + step, -pull), point(angle + step, 0.0)]);
        }
    }

    fn round_corner(&mut self, corner: (f32, f32), next: (f32, f32), radius: f32, by: Transform) {
        let at_corner = moved(corner.0, corner.1, by);
        let Some(((_, last), back)) = self.ends.zip(by.invert()) else { return self.line(at_corner) };
        let last = moved(last.x, last.y, back);
        let towards = |(x, y): (f32, f32)| (y - corner.1).atan2(x - corner.0);
        let (before, after) = (towards((last.x, last.y)), towards(next));
        let opening = (after - before + PI).rem_euclid(TAU) - PI;
        if radius == 0.0 || opening.sin().abs() < 1e-4 || (last.x, last.y) == corner || next == corner {
            return self.line(at_corner);
        }
        let (middle, distance) = (before + opening / 2.0, radius / (opening / 2.0).sin().abs());
        let circle = by.pre_translate(corner.0 + distance * middle.cos(), corner.1 + distance * middle.sin());
        let side = opening.signum();
        self.arc(circle.pre_scale(radius, radius), before - side * FRAC_PI_2, opening - side * PI);
    }
}

/// The angle that an arc goes through, which is negative anticlockwise.
fn sweep(from: f32, to: f32, is_anticlockwise: bool) -> f32 {
    let sign = if is_anticlockwise { -1.0 } else { 1.0 };
    let angle = sign * (to - from);
    // As in browsers, a whole turn the wrong way is a whole turn too.
    let angle = if angle >= TAU {
        TAU
    } else if angle < 0.0 {
        TAU + angle % TAU
    } else {
        angle
    };
    sign * angle
}
