//! The changes that may be made to a draft.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::Recipe;
use super::draft::{Draft, Palette};
use super::outline::outer_wall;
use crate::analyze::{board_conditions, wall_of};
use crate::game::{ObjectId, Objects, Quantifier};

/// How many more of a thing than the template has may be added. Walls have no such cap.
const MOST_ADDED: usize = 2;
/// How often to try for a change that the recipe allows and the legend can spell.
const ATTEMPTS: usize = 20;

/// Objects that come and go together, such as a crate and its target.
struct Kit {
    objects: Objects,
    is_wall: bool,
    can_add: bool,
    can_remove: bool,
    fewest: usize,
    most: usize,
}

pub(super) struct Variations {
    /// The cells that are not locked.
    pub(super) free: Vec<usize>,
    movable: Objects,
    /// The wall's is repeated, so that it is chosen more often.
    kits: Vec<Kit>,
    /// What `--simplify` may take away.
    pub(super) dispensable: Objects,
    /// Whether drafts are solved boards, on which a crate must stay with its target.
    solved: bool,
    /// Whether anything but the player may change.
    pub(super) changes_scenery: bool,
}

impl Variations {
    pub(super) fn new(palette: &Palette, template: &Draft, recipe: &Recipe) -> Result<Self, String> {
        let (game, level) = (&*palette.game, palette.level(template));
        let wall = wall_of(game, &level);
        let mut locked = outer_wall(palette, &level, wall);
        for &[(x1, y1), (x2, y2)] in &recipe.locked {
            if x1.max(x2) >= level.width || y1.max(y2) >= level.height {
                let (x, y) = (x1.max(x2), y1.max(y2));
                return Err(format!(
                    "the cell {x},{y} is outside the level, which is {}x{}",
                    level.width, level.height
                ));
            }
            (y1.min(y2)..=y1.max(y2)).for_each(|y| locked[y * level.width..][x1.min(x2)..=x1.max(x2)].fill(true));
        }
        let free: Vec<_> = (0..locked.len()).filter(|&cell| !locked[cell]).collect();
        if free.is_empty() {
            return Err("every cell of the level is locked".into());
        }

        let mut counts = vec![0; game.objects.len()];
        free.iter().flat_map(|&cell| level.objects_at(cell)).for_each(|object| counts[object.index()] += 1);
        let count = |object: ObjectId| counts[object.index()];
        let everywhere = |object| count(object) == free.len();
        let all = || (0..game.objects.len()).map(ObjectId::new);
        let inside: Objects = all()
            .filter(|&o| count(o) > 0 && !everywhere(o) && Some(o) != game.background || Some(o) == wall)
            .collect();
        let props: Objects = inside.iter().copied().filter(|object| !palette.players.contains(object)).collect();
        let [addable, removable] = [&recipe.addable, &recipe.removable].map(|named| named.as_ref().unwrap_or(&props));
        let kit = |objects: Objects| {
            let is_wall = Some(objects[0]) == wall;
            Kit {
                can_add: objects.iter().all(|object| addable.contains(object)),
                can_remove: objects.iter().all(|object| removable.contains(object)),
                fewest: if is_wall { 0 } else { count(objects[0]).min(1) },
                most: if is_wall { usize::MAX } else { count(objects[0]) + MOST_ADDED },
                objects,
                is_wall,
            }
        };
        let pairs = pairs(palette, &inside);
        let paired: FxHashSet<ObjectId> = pairs.iter().flatten().copied().collect();
        let singles = all().filter(|object| !paired.contains(object));
        let singles = singles.chain(wall).chain(wall).map(|object| Objects::from_slice(&[object]));
        let kits: Vec<_> = singles.chain(pairs.clone()).map(kit).filter(|kit| kit.can_add || kit.can_remove).collect();
        let movable = recipe.movable.clone().unwrap_or(inside);
        let changes_scenery = !kits.is_empty() || movable.iter().any(|object| !palette.players.contains(object));
        Ok(Self {
            free,
            movable,
            kits,
            dispensable: removable.clone(),
            solved: recipe.reverse.is_some(),
            changes_scenery,
        })
    }

    /// Makes one change, if one can be found. With `thinning` it prefers those that make a level smaller to search.
    pub(super) fn vary(&self, palette: &Palette, draft: &mut Draft, random: &mut Rng, thinning: bool) {
        for _ in 0..ATTEMPTS {
            let mut varied = draft.clone();
            let (shifts, kit) = (random.f32() < if thinning { 0.2 } else { 0.6 }, random.choice(&self.kits));
            // More walls and fewer pieces make fewer states.
            let adds = if thinning { kit.is_some_and(|kit| kit.is_wall) } else { random.bool() };
            let done = match kit.filter(|_| !shifts) {
                None => self.shift(palette, &mut varied, random),
                Some(kit) if adds => self.add(kit, palette, &mut varied, random),
                Some(kit) => self.remove(kit, palette, &mut varied, random),
            };
            if done.is_some() && varied != *draft {
                *draft = varied;
                return;
            }
        }
    }

    /// Each way to add an object, remove one, or move one to the next cell, as the cells that change and their tiles.
    pub(super) fn small_changes(&self, palette: &Palette, draft: &Draft) -> Vec<Vec<(usize, u16)>> {
        let (mut changes, mut varied) = (Vec::new(), draft.clone());
        let mut attempt = |cells: &[usize], change: &dyn Fn(&mut Draft) -> Option<()>| {
            if change(&mut varied).is_some() && cells.iter().any(|&cell| varied.cells[cell] != draft.cells[cell]) {
                let mut change: Vec<_> = cells.iter().map(|&cell| (cell, varied.cells[cell])).collect();
                change.sort_unstable();
                changes.push(change);
            }
            cells.iter().for_each(|&cell| varied.cells[cell] = draft.cells[cell]);
        };
        for &cell in &self.free {
            for kit in &self.kits {
                let &[object] = &kit.objects[..] else { continue };
                match palette.has(draft.cells[cell], object) {
                    true if kit.can_remove => attempt(&[cell], &|draft| take(palette, draft, cell, object)),
                    false if kit.can_add => attempt(&[cell], &|draft| put(palette, draft, cell, object)),
                    _ => {}
                }
            }
            let is_next = |other: &usize| (other % draft.width).abs_diff(cell % draft.width) <= 1;
            let near = [cell + 1, cell.wrapping_sub(1), cell + draft.width, cell.wrapping_sub(draft.width)];
            for to in near.into_iter().filter(|to| self.free.binary_search(to).is_ok() && is_next(to)) {
                for &object in self.movable.iter().filter(|&&object| palette.has(draft.cells[cell], object)) {
                    attempt(&[cell, to], &|draft| self.swap(palette, draft, object, [cell, to], false));
                }
            }
        }
        changes.sort_unstable();
        changes.dedup();
        changes
    }

    fn cell_with(&self, palette: &Palette, draft: &Draft, object: ObjectId, random: &mut Rng) -> Option<usize> {
        random.choice(self.cells_with(palette, draft, object))
    }

    fn cells_with(&self, palette: &Palette, draft: &Draft, object: ObjectId) -> Vec<usize> {
        self.free.iter().copied().filter(|&cell| palette.has(draft.cells[cell], object)).collect()
    }

    /// Takes an object to another cell, as often as not a neighbour, and brings back whatever was in its way.
    fn shift(&self, palette: &Palette, draft: &mut Draft, random: &mut Rng) -> Option<()> {
        let object = *random.choice(&self.movable)?;
        let from = self.cell_with(palette, draft, object, random)?;
        let near = [from + 1, from.wrapping_sub(1), from + draft.width, from.wrapping_sub(draft.width)];
        let to = *if random.bool() { random.choice(&near) } else { random.choice(&self.free) }?;
        self.free.binary_search(&to).ok()?;
        self.swap(palette, draft, object, [from, to], self.solved || random.u8(..4) == 0)
    }

    /// Exchanges what two cells have on the object's layer, or with `whole` all that they have.
    fn swap(
        &self,
        palette: &Palette,
        draft: &mut Draft,
        object: ObjectId,
        [from, to]: [usize; 2],
        whole: bool,
    ) -> Option<()> {
        let (here, there) = (palette.objects(draft.cells[from]), palette.objects(draft.cells[to]));
        let layer = palette.game.object(object).layer;
        let goes = |other: &ObjectId| {
            whole && !palette.game.is_background(*other) || palette.game.object(*other).layer == layer
        };
        let is_allowed = |other: &ObjectId| self.movable.contains(other) || palette.game.is_background(*other);
        here.iter().chain(&there).filter(|other| goes(other)).all(is_allowed).then_some(())?;
        let swapped = |kept: &Objects, given: &Objects| -> Objects {
            kept.iter().filter(|other| !goes(other)).chain(given.iter().filter(|other| goes(other))).copied().collect()
        };
        (draft.cells[from], draft.cells[to]) =
            (palette.tile(&swapped(&here, &there))?, palette.tile(&swapped(&there, &here))?);
        Some(())
    }

    fn add(&self, kit: &Kit, palette: &Palette, draft: &mut Draft, random: &mut Rng) -> Option<()> {
        (kit.can_add && self.cells_with(palette, draft, kit.objects[0]).len() < kit.most).then_some(())?;
        let mut cell = *random.choice(&self.free)?;
        for &object in &kit.objects {
            cell = if self.solved { cell } else { *random.choice(&self.free)? };
            put(palette, draft, cell, object)?;
        }
        Some(())
    }

    fn remove(&self, kit: &Kit, palette: &Palette, draft: &mut Draft, random: &mut Rng) -> Option<()> {
        (kit.can_remove && self.cells_with(palette, draft, kit.objects[0]).len() > kit.fewest).then_some(())?;
        let mut cell = self.cell_with(palette, draft, kit.objects[0], random)?;
        for &object in &kit.objects {
            cell = if self.solved { cell } else { self.cell_with(palette, draft, object, random)? };
            take(palette, draft, cell, object)?;
        }
        Some(())
    }
}

/// Puts an object in a cell, if its layer is free and the legend has a glyph for the result.
fn put(palette: &Palette, draft: &mut Draft, cell: usize, object: ObjectId) -> Option<()> {
    let mut objects = palette.objects(draft.cells[cell]);
    objects.retain(|other| !(palette.game.is_background(*other) && palette.game.is_background(object)));
    let layer = palette.game.object(object).layer;
    objects.iter().all(|&other| palette.game.object(other).layer != layer).then_some(())?;
    objects.push(object);
    draft.cells[cell] = palette.tile(&objects)?;
    Some(())
}

/// Takes an object out of a cell, if the legend has a glyph for what is left.
pub(super) fn take(palette: &Palette, draft: &mut Draft, cell: usize, object: ObjectId) -> Option<()> {
    let mut objects = palette.objects(draft.cells[cell]);
    objects.retain(|other| *other != object);
    draft.cells[cell] = palette.tile(&objects)?;
    Some(())
}

/// For each `all A on B`, an A and a B that the level has.
fn pairs(palette: &Palette, present: &[ObjectId]) -> Vec<Objects> {
    let conditions = board_conditions(&palette.game).filter(|condition| condition.quantifier == Quantifier::All);
    let among =
        |objects: &Objects| objects.iter().copied().filter(|object| present.contains(object)).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for query in conditions.map(|condition| &condition.query) {
        let places = query.on.as_ref().map(|on| among(&on.objects)).unwrap_or_default();
        for subject in among(&query.subject.objects) {
            pairs.extend(places.iter().map(|&place| Objects::from_slice(&[subject, place])));
        }
    }
    pairs
}
