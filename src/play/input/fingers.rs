//! Tells which of the fingers on a screen is at work, which only rest there, and which two make a pinch.

use std::time::Duration;

use crate::play::event::{Button, Phase, Touch};

pub(super) type Point = (i32, i32);

/// Fingers that land within this time of each other belong together. So a finger does nothing any sooner, unless it is
/// lifted, and most touches that are cancelled or become a pinch have nothing to take back.
pub(super) const GRACE: Duration = Duration::from_millis(120);
/// A finger that has lain still for this long as another lands is resting.
const REST: Duration = Duration::from_millis(500);

/// A stroke is one finger's `Begin`, any `Move`s, and an `End` or a `Cancel`. There is one at a time.
pub(super) enum Gesture {
    Begin(Point, Button),
    Move(Point),
    End(Point),
    Cancel,
    BeginPinch([Point; 2]),
    Pinch([Point; 2]),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Still,
    /// It does nothing unless it moves.
    Resting,
    Moving,
    Pinching,
    Spent,
}

struct Finger {
    touch: Touch,
    from: Point,
    since: Duration,
    is_on_board: bool,
    state: State,
}

#[derive(Default)]
pub(super) struct Fingers {
    down: Vec<Finger>,
    /// The finger whose stroke has begun.
    active: Option<u64>,
    pub(super) grace: Duration,
}

pub(super) fn distance(from: Point, to: Point) -> f64 {
    (f64::from(to.0) - f64::from(from.0)).hypot(f64::from(to.1) - f64::from(from.1))
}

impl Fingers {
    /// `width` is a finger's, in pixels.
    pub(super) fn follow(&mut self, touch: Touch, is_on_board: bool, width: f64, now: Duration) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        let known = self.down.iter().position(|finger| finger.touch.id == touch.id);
        match (touch.phase, known) {
            (Phase::Down, _) => {
                known.into_iter().for_each(|lost| self.remove(lost, &mut gestures));
                let mut new = Finger { touch, from: touch.at, since: now, is_on_board, state: State::Still };
                for other in self.down.iter_mut().filter(|other| other.state == State::Still) {
                    if other.is_twin_of(&new) {
                        (other.state, new.state) = (State::Resting, State::Resting);
                    } else if now - other.since > REST {
                        other.state = State::Resting;
                    }
                }
                self.down.push(new);
            }
            (Phase::Cancelled, Some(place)) => self.remove(place, &mut gestures),
            (Phase::Moved | Phase::Up, Some(place)) => {
                self.shift(place, touch.at, width, &mut gestures);
                if touch.phase == Phase::Up {
                    self.lift(place, &mut gestures);
                }
            }
            (_, None) => {}
        }
        gestures.extend(self.advance(now));
        gestures
    }

    fn shift(&mut self, place: usize, to: Point, width: f64, gestures: &mut Vec<Gesture>) {
        let finger = &mut self.down[place];
        finger.touch.at = to;
        if matches!(finger.state, State::Still | State::Resting) && distance(finger.from, to) > width / 4.0 {
            finger.state = State::Moving;
            let is_partner = |other: &Finger| match other.state {
                State::Resting => other.is_twin_of(&self.down[place]),
                state => state == State::Moving && other.touch.id != self.down[place].touch.id,
            };
            if self.pinch().is_some() {
                self.down[place].state = State::Spent;
            } else if let Some(other) = self.down.iter().position(is_partner) {
                gestures.extend(self.active.take().map(|_| Gesture::Cancel));
                let pair = [place.min(other), place.max(other)].map(|place| {
                    let Finger { touch, from, state, .. } = &mut self.down[place];
                    *state = State::Pinching;
                    if distance(*from, touch.at) < width { *from } else { touch.at }
                });
                gestures.push(Gesture::BeginPinch(pair));
            }
        }
        match self.down[place].state {
            State::Pinching => gestures.extend(self.pinch().map(Gesture::Pinch)),
            State::Moving if self.active == Some(self.down[place].touch.id) => gestures.push(Gesture::Move(to)),
            _ => {}
        }
    }

    fn lift(&mut self, place: usize, gestures: &mut Vec<Gesture>) {
        let is_tap = self.down[place].state == State::Still && self.down.iter().all(Finger::is_idle);
        if is_tap || self.down[place].state == State::Moving {
            self.begin(place, gestures);
            gestures.push(Gesture::End(self.down[place].touch.at));
            self.active = None;
        }
        self.remove(place, gestures);
    }

    fn remove(&mut self, place: usize, gestures: &mut Vec<Gesture>) {
        let gone = self.down.remove(place);
        gestures.extend(self.active.take_if(|id| *id == gone.touch.id).map(|_| Gesture::Cancel));
        for other in self.down.iter_mut().filter(|other| other.state == State::Pinching && gone.state == other.state) {
            other.state = State::Spent;
        }
    }

    fn pinch(&self) -> Option<[Point; 2]> {
        let mut pair = self.down.iter().filter(|finger| finger.state == State::Pinching).map(|finger| finger.touch.at);
        Some([pair.next()?, pair.next()?])
    }

    /// The finger whose stroke is to begin: one that moves, or else the latest that has not come to rest.
    fn next(&self) -> Option<usize> {
        let last = |state| self.down.iter().rposition(|finger| finger.state == state);
        let place = last(State::Moving).or(last(State::Still).filter(|_| self.pinch().is_none()));
        place.filter(|&place| self.active != Some(self.down[place].touch.id))
    }

    fn begin(&mut self, place: usize, gestures: &mut Vec<Gesture>) {
        let Finger { touch, from, state, .. } = self.down[place];
        match self.active.replace(touch.id) {
            Some(id) if id == touch.id => return,
            other => gestures.extend(other.map(|_| Gesture::Cancel)),
        }
        gestures.push(Gesture::Begin(from, touch.button));
        gestures.extend((state == State::Moving).then_some(Gesture::Move(touch.at)));
        for other in self.down.iter_mut().filter(|other| other.state == State::Still && other.touch.id != touch.id) {
            other.state = State::Resting;
        }
    }

    pub(super) fn due(&self) -> Option<Duration> {
        self.next().map(|place| self.down[place].since + self.grace)
    }

    pub(super) fn advance(&mut self, now: Duration) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        if let Some(place) = self.next().filter(|_| self.due() <= Some(now)) {
            self.begin(place, &mut gestures);
        }
        gestures
    }

    /// For a change of screen: what the fingers landed on has gone.
    pub(super) fn spend(&mut self) {
        self.down.iter_mut().for_each(|finger| finger.state = State::Spent);
        self.active = None;
    }
}

impl Finger {
    fn is_twin_of(&self, other: &Self) -> bool {
        self.is_on_board && other.is_on_board && self.since.abs_diff(other.since) < GRACE
    }

    fn is_idle(&self) -> bool {
        !matches!(self.state, State::Moving | State::Pinching)
    }
}
