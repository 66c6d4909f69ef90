//! How an object changes for a moment after a turn: `afx:` animations, and the easings that slides share with them.

/// A curve from (0, 0) to (1, 1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Easing(u8);

impl Easing {
    /// In the order of their numbers, from 1.
    #[rustfmt::skip]
    pub(crate) const NAMES: [&str; 13] = [
        "linear", "easeInQuad", "easeOutQuad", "easeInOutQuad", "easeInCubic", "easeOutCubic", "easeInOutCubic",
        "easeInQuart", "easeOutQuart", "easeInOutQuart", "easeInQuint", "easeOutQuint", "easeInOutQuint",
    ];

    /// A name in any case, or a number.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let is_meant = |&at: &usize| Self::NAMES[at].eq_ignore_ascii_case(word) || word.parse() == Ok(at + 1);
        (0..Self::NAMES.len()).find(is_meant).map(|at| Self(at as u8))
    }

    pub(crate) fn at(self, share: f32) -> f32 {
        let Some(curve) = self.0.checked_sub(1) else { return share };
        let power = |base: f32| base.powi(i32::from(curve / 3) + 2);
        match curve % 3 {
            0 => power(share),
            1 => 1.0 - power(1.0 - share),
            _ if share < 0.5 => power(2.0 * share) / 2.0,
            _ => 1.0 - power(2.0 - 2.0 * share) / 2.0,
        }
    }
}

/// What set an animation off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Move,
    CantMove,
    /// The action key, or a click.
    Action,
    Create,
    Destroy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Change {
    Slide,
    Zoom,
    Turn,
    Fade,
}

impl Change {
    fn usual_values(self, cause: Cause) -> &'static [f32] {
        match (self, cause) {
            (Self::Slide, Cause::Move) => &[-1.0, 0.0],
            (Self::Slide, Cause::CantMove | Cause::Action) => &[0.0, 0.2, 0.0],
            (Self::Slide, Cause::Create) | (Self::Zoom | Self::Fade, Cause::Destroy) => &[1.0, 0.0],
            (Self::Slide, Cause::Destroy) | (Self::Zoom | Self::Fade, Cause::Move | Cause::Create) => &[0.0, 1.0],
            (Self::Zoom, Cause::CantMove | Cause::Action) => &[1.0, 1.2, 1.0],
            (Self::Fade, Cause::CantMove | Cause::Action) => &[1.0, 0.5, 1.0],
            (Self::Turn, Cause::Move) => &[0.0, 0.25],
            (Self::Turn, Cause::CantMove) => &[0.0, 0.1, 0.0],
            (Self::Turn, Cause::Action) => &[0.0, -0.1, 0.1, 0.0],
            (Self::Turn, Cause::Create) => &[-0.125, 0.0],
            (Self::Turn, Cause::Destroy) => &[0.0, 0.125],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Part {
    change: Change,
    /// None, or at least two.
    values: Vec<f32>,
    easing: Easing,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Animation {
    /// At most one for each change.
    parts: Vec<Part>,
}

/// How an object is drawn at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// In cells, to the right and down.
    pub(crate) offset: (f32, f32),
    /// Times its size, from its top left corner.
    pub(crate) zoom: f32,
    /// Whole turns clockwise about its centre, in place of a canvas's own.
    pub(crate) turn: Option<f32>,
    pub(crate) opacity: f32,
}

impl Pose {
    pub(crate) const REST: Self = Self { offset: (0.0, 0.0), zoom: 1.0, turn: None, opacity: 1.0 };
}

impl Animation {
    /// What follows `afx:`. A part that means nothing is left out.
    pub(crate) fn parse(items: &str) -> Self {
        let (mut parts, mut easing) = (Vec::<Part>::new(), Easing::default());
        for item in items.to_ascii_lowercase().split(':') {
            let (name, values) = item.split_once('=').unwrap_or((item, ""));
            let change = match name {
                "slide" => Change::Slide,
                "zoom" => Change::Zoom,
                "turn" => Change::Turn,
                "fade" => Change::Fade,
                "ease" => {
                    easing = Easing::parse(values).unwrap_or(easing);
                    continue;
                }
                _ => continue,
            };
            let number = |text: &str| text.parse::<f32>().ok().filter(|number| number.is_finite());
            let values: Option<Vec<f32>> = values.split_terminator(',').map(number).collect();
            if let Some(values) = values.filter(|values| values.len() != 1) {
                parts.retain(|part| part.change != change);
                parts.push(Part { change, values, easing });
            }
        }
        Self { parts }
    }

    /// When `done` of its time has gone, from 0 to 1. `along` is one step of the movement, if that has a direction.
    pub(crate) fn pose(&self, cause: Cause, along: Option<(f32, f32)>, done: f32) -> Pose {
        let (mut pose, along) = (Pose::REST, along.unwrap_or((0.0, -1.0)));
        for Part { change, values, easing } in &self.parts {
            let values = if values.is_empty() { change.usual_values(cause) } else { values };
            let place = (1.0 - easing.at(1.0 - done.clamp(0.0, 1.0))) * (values.len() - 1) as f32;
            let from = (place as usize).min(values.len() - 2);
            let value = values[from] + (values[from + 1] - values[from]) * (place - from as f32);
            match change {
                Change::Slide => pose.offset = (along.0 * value, along.1 * value),
                Change::Zoom => (pose.zoom, pose.offset) = (value, ((1.0 - value) / 2.0, (1.0 - value) / 2.0)),
                Change::Turn => pose.turn = Some(value),
                Change::Fade => pose.opacity = value.clamp(0.0, 1.0),
            }
        }
        pose
    }
}
