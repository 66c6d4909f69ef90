//! Where in a world an input is proved to do no more than move its one player, so that it need not be played.
//!
//! One turn is played with the player taken off the board. If that leaves the world as it was, then so does a turn with
//! the player, wherever the player makes no difference to any rule, before or after its step. The first rule to go
//! otherwise sees a board that the other turn has passed through, so it is enough to try each against those.

use super::survey::Survey;
use super::triggers::{MOST_WORDS, Meanwhile, Plane, Reader, Trigger};
use crate::bits::{bit, ones};
use crate::engine::Input;
use crate::game::*;
use crate::solve::atoms::View;
use crate::solve::cells::{Cells, Grid, word_at};
use crate::solve::rules::Site;

/// What the player can be given: the directions, the action key, and a turn with no input.
pub(in crate::solve) const KEYS: usize = 6;
pub(in crate::solve) const TICK: usize = KEYS - 1;
/// Late rules count as one more.
const LATE: usize = KEYS;
/// With more rules times poses, looking at a world would take longer than playing it.
const MOST_RULES: usize = 2000;

/// Any input but a key is taken for a tick.
#[inline]
pub(in crate::solve) fn key_of(input: Input) -> usize {
    input.movement_index().unwrap_or(TICK)
}

pub(in crate::solve) struct Walks {
    pub(in crate::solve) grid: Grid,
    poses: Vec<Pose>,
    /// By object: where it may ever be.
    ranges: Vec<Cells>,
    conditions: Vec<Condition>,
    /// Whether a step may be followed by a turn with no input.
    settles: bool,
}

/// One of the objects that the player can be.
struct Pose {
    object: ObjectId,
    /// The other objects of its layer.
    blockers: Objects,
    /// Each with a bit for each key that it holds for, or for `LATE`.
    triggers: Vec<(Trigger, u8)>,
}

impl Walks {
    /// `None` if a step can do more than the rules show, or if they would take too long to look at.
    pub(super) fn new(survey: &Survey, settles: bool) -> Option<Self> {
        let (game, live, grid) = (survey.ranges.game, survey.ranges.live, survey.ranges.grid);
        let objects: Objects = game.player.objects.iter().copied().filter(|&it| live.reach.has(it)).collect();
        let is_simple = !(game.dialect.has_counters || game.facts().takes_mouse || game.prelude.nokeyboard)
            && game.prelude.local_radius.is_none()
            && (!game.player.all || game.player.objects.len() == 1);
        (is_simple && grid.all.0.len() <= MOST_WORDS && live.rules.len() * objects.len() <= MOST_RULES).then_some(())?;
        let conditions = game.win_conditions.iter().map(|condition| match &condition.test {
            Test::Board(condition) => Some(Condition::clone(condition)),
            _ => None,
        });
        let is_stirred = stirred_layers(survey);
        Some(Self {
            grid: grid.clone(),
            poses: objects.iter().map(|&object| Pose::new(survey, &is_stirred, object)).collect::<Option<_>>()?,
            ranges: (0..game.objects.len()).map(|index| survey.ranges.may_hold(&[ObjectId::new(index)])).collect(),
            conditions: conditions.collect::<Option<_>>()?,
            settles,
        })
    }

    /// Appends planes for the world in view, whose player is `object`: the cells that the player can be in, and for each
    /// key those from which it may do more than step or stand still. `unsteady` are the objects that the world's own turn
    /// wrote, or `None` if that turn did anything.
    pub(in crate::solve) fn map(
        &self,
        object: ObjectId,
        view: &View,
        unsteady: Option<&[ObjectId]>,
        planes: &mut Vec<u64>,
    ) {
        let words = view.words();
        let (Some(pose), Some(unsteady)) = (self.poses.iter().find(|pose| pose.object == object), unsteady) else {
            return planes.extend(std::iter::repeat_n(!0, (1 + KEYS) * words));
        };
        let (board, mut busy) = (Meanwhile { view, unsteady, ranges: &self.ranges }, [Plane::default(); KEYS + 1]);
        for (trigger, keys) in &pose.triggers {
            trigger.cells(&board, |word, cells| ones((*keys).into(), 0).for_each(|key| busy[key][word] |= cells));
        }
        let (mut room, mut on_arrival, mut contested) =
            (Plane::default(), self.winning(object, view), Plane::default());
        for word in 0..words {
            let taken = |at_some_time| {
                pose.blockers.iter().fold(0, |any, &it| any | board.plane(it, at_some_time).get(word).unwrap_or(&0))
            };
            room[word] = self.grid.all.0[word] & !taken(false);
            contested[word] = room[word] & taken(true);
            on_arrival[word] |= contested[word] | busy[LATE][word] | if self.settles { busy[TICK][word] } else { 0 };
        }
        planes.extend(&room[..words]);
        for (key, busy) in busy[..KEYS].iter().enumerate() {
            planes.extend((0..words).map(|word| {
                let Some(&direction) = Direction::ALL.get(key) else { return busy[word] | on_arrival[word] };
                let ahead = |cells: &[u64]| word_at(&cells[..words], word, self.grid.offset(direction));
                let goes = self.grid.inner[key].0[word] & ahead(&room);
                busy[word] | contested[word] | goes & ahead(&on_arrival) | !goes & on_arrival[word]
            }));
        }
    }

    /// The cell that a key leads to, if the planes of `map` prove that it does no more.
    #[inline]
    pub(in crate::solve) fn step(&self, map: &[u64], cell: usize, key: usize) -> Option<usize> {
        (!bit(&map[(1 + key) * self.grid.all.0.len()..], cell)).then_some(())?;
        let direction = Direction::ALL.get(key).filter(|_| self.grid.inner[key].has(cell));
        let ahead = direction.map(|&direction| cell.wrapping_add_signed(self.grid.offset(direction)));
        Some(ahead.filter(|&ahead| bit(map, ahead)).unwrap_or(cell))
    }

    /// The cells in which the player would make the win conditions hold.
    fn winning(&self, object: ObjectId, view: &View) -> Plane {
        let mut winning = [if self.conditions.is_empty() { 0 } else { !0 }; MOST_WORDS];
        for Condition { quantifier, query } in &self.conditions {
            // The cells that break the condition, or for `some` that meet it, with and without the player in them.
            let deciding = |word: usize, players: u64| {
                let select = |selector: &Selector| {
                    let plane = |&it: &ObjectId| match self.poses.iter().any(|pose| pose.object == it) {
                        true => {
                            if it == object {
                                players
                            } else {
                                0
                            }
                        }
                        false => view.plane(it)[word],
                    };
                    let planes = selector.objects.iter().map(plane);
                    if selector.all { planes.fold(!0, |all, it| all & it) } else { planes.fold(0, |any, it| any | it) }
                };
                let on = query.on.as_ref().map_or(!0, select);
                self.grid.all.0[word] & select(&query.subject) & if *quantifier == Quantifier::All { !on } else { on }
            };
            let count: u32 = (0..view.words()).map(|word| deciding(word, 0).count_ones()).sum();
            if count > 1 && *quantifier != Quantifier::Some {
                return Plane::default();
            }
            for (word, winning) in winning[..view.words()].iter_mut().enumerate().filter(|_| count < 2) {
                let decided = deciding(word, !0) | if count == 0 { 0 } else { !deciding(word, 0) };
                *winning &= if *quantifier == Quantifier::Some { decided } else { !decided };
            }
        }
        winning
    }
}

impl Pose {
    /// `None` if a step may lead onto a movement that was left in an empty cell.
    fn new(survey: &Survey, is_stirred: &[bool], object: ObjectId) -> Option<Self> {
        let (game, layer) = (survey.ranges.game, survey.ranges.game.object(object).layer);
        (!is_stirred[layer.index()] || !survey.ranges.has_strays(layer)).then_some(())?;
        let mut triggers: Vec<(Trigger, u8)> = Vec::new();
        for (rule, places) in survey.ranges.live.rules.iter().zip(&survey.places) {
            let (first, Some(places)) = (triggers.len(), places) else { continue };
            for key in if rule.line(game).late { LATE..LATE + 1 } else { 0..KEYS } {
                let moves = if key < TICK { Moves(1 << key) } else { Moves::NONE };
                let Some(trigger) = (Reader { survey, is_stirred, player: object, moves }).trigger(rule, places) else {
                    continue;
                };
                match triggers[first..].iter_mut().find(|(known, _)| *known == trigger) {
                    Some((_, keys)) => *keys |= 1 << key,
                    None => triggers.push((trigger, 1 << key)),
                }
            }
        }
        Some(Self { object, blockers: survey.things(game.layer(layer).members()), triggers })
    }
}

/// By layer: whether rules can give it a movement with no player on the board.
fn stirred_layers(survey: &Survey) -> Vec<bool> {
    let game = survey.ranges.game;
    let mut is_stirred = vec![false; game.layers.len()];
    loop {
        let can_pass = |site: &Site| {
            let test = &game.rules.cell(site.cell).test;
            let mut sets = test.present.chunks(1).chain(test.any_of.iter().map(|set| &set[..]));
            test.moves_present.iter().all(|(layer, moves)| moves.is_empty() || is_stirred[layer.index()])
                && sets.all(|set| !survey.things(set.iter().copied()).is_empty())
        };
        let mut changes =
            survey.possible_rules().filter(|rule| rule.sites.iter().all(can_pass)).flat_map(|rule| rule.changes());
        let Some(layer) = changes.find(|it| !it.gives.is_empty() && !is_stirred[it.layer.index()]).map(|it| it.layer)
        else {
            break;
        };
        drop(changes);
        is_stirred[layer.index()] = true;
    }
    is_stirred
}
