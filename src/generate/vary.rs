//! The changes that may be made to a draft.

use fastrand::Rng;

use super::Recipe;
use super::draft::{Draft, Palette};
use crate::analyze::wall_of;
use crate::game::{Level, ObjectId, Objects, Quantifier, Test};

/// How many more of a thing than the template has may be added. Walls have no such cap.
const MOST_ADDED: usize = 2;

/// Objects that come and go together, such as a crate and its target.
struct Kit {
    objects: Objects,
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
    changes_scenery: bool,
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

        let count = |object| free.iter().filter(|&&cell| level.objects_at(cell).contains(&object)).count();
        let everywhere = |object| count(object) == free.len();
        let all = || (0..game.objects.len()).map(ObjectId::new);
        let inside: Objects = all()
            .filter(|&o| count(o) > 0 && !everywhere(o) && Some(o) != game.background || Some(o) == wall)
            .collect();
        let props: Objects = inside.iter().copied().filter(|object| !game.player.objects.contains(object)).collect();
        let [addable, removable] = [&recipe.addable, &recipe.removable].map(|named| named.as_ref().unwrap_or(&props));
        let kit = |objects: Objects| {
            let is_wall = Some(objects[0]) == wall;
            Kit {
                can_add: objects.iter().all(|object| addable.contains(object)),
                can_remove: objects.iter().all(|object| removable.contains(object)),
                fewest: if is_wall { 0 } else { count(objects[0]).min(1) },
                most: if is_wall { usize::MAX } else { count(objects[0]) + MOST_ADDED },
                objects,
            }
        };
        let pairs = pairs(palette, &inside);
        let singles = all().filter(|object| !pairs.iter().any(|pair| pair.contains(object)));
        let singles = singles.chain(wall).chain(wall).map(|object| Objects::from_slice(&[object]));
        let kits: Vec<_> = singles.chain(pairs.clone()).map(kit).filter(|kit| kit.can_add || kit.can_remove).collect();
        let movable = recipe.movable.clone().unwrap_or(inside);
        let changes_scenery = !kits.is_empty() || movable.iter().any(|object| !game.player.objects.contains(object));
        Ok(Self {
            free,
            movable,
            kits,
            dispensable: removable.clone(),
            solved: recipe.reverse.is_some(),
            changes_scenery,
        })
    }

    pub(super) fn can_change_scenery(&self) -> bool {
        self.changes_scenery
    }

    /// Makes one change, if one can be found. With `thinning` it prefers those that make a level smaller to search.
    pub(super) fn vary(&self, palette: &Palette, draft: &mut Draft, random: &mut Rng, thinning: bool) {
        for _ in 0..20 {
            let mut varied = draft.clone();
            let done = match random.u8(..10) {
                0..6 => self.shift(palette, &mut varied, random),
                6..8 if !thinning => self.add(palette, &mut varied, random),
                _ => self.remove(palette, &mut varied, random),
            };
            if done.is_some() && varied != *draft {
                return *draft = varied;
            }
        }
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
        let (here, there) = (palette.objects(draft.cells[from]), palette.objects(draft.cells[to]));
        let layer = palette.game.object(object).layer;
        let whole = self.solved || random.u8(..4) == 0;
        let goes = |other: &ObjectId| whole && !palette.is_floor(*other) || palette.game.object(*other).layer == layer;
        let is_allowed = |other: &ObjectId| self.movable.contains(other) || palette.is_floor(*other);
        here.iter().chain(&there).filter(|other| goes(other)).all(is_allowed).then_some(())?;
        let swapped = |kept: &Objects, given: &Objects| -> Objects {
            kept.iter().filter(|other| !goes(other)).chain(given.iter().filter(|other| goes(other))).copied().collect()
        };
        (draft.cells[from], draft.cells[to]) =
            (palette.tile(&swapped(&here, &there))?, palette.tile(&swapped(&there, &here))?);
        Some(())
    }

    fn add(&self, palette: &Palette, draft: &mut Draft, random: &mut Rng) -> Option<()> {
        let kit = random.choice(&self.kits).filter(|kit| kit.can_add)?;
        (self.cells_with(palette, draft, kit.objects[0]).len() < kit.most).then_some(())?;
        let mut cell = *random.choice(&self.free)?;
        for &object in &kit.objects {
            cell = if self.solved { cell } else { *random.choice(&self.free)? };
            let mut objects = palette.objects(draft.cells[cell]);
            objects.retain(|other| !(palette.is_floor(*other) && palette.is_floor(object)));
            let layer = palette.game.object(object).layer;
            objects.iter().all(|&other| palette.game.object(other).layer != layer).then_some(())?;
            objects.push(object);
            draft.cells[cell] = palette.tile(&objects)?;
        }
        Some(())
    }

    fn remove(&self, palette: &Palette, draft: &mut Draft, random: &mut Rng) -> Option<()> {
        let kit = random.choice(&self.kits).filter(|kit| kit.can_remove)?;
        (self.cells_with(palette, draft, kit.objects[0]).len() > kit.fewest).then_some(())?;
        let mut cell = self.cell_with(palette, draft, kit.objects[0], random)?;
        for &object in &kit.objects {
            cell = if self.solved { cell } else { self.cell_with(palette, draft, object, random)? };
            take(palette, draft, cell, object)?;
        }
        Some(())
    }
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
    let conditions = palette.game.win_conditions.iter().filter_map(|condition| match &condition.test {
        Test::Board(condition) if condition.quantifier == Quantifier::All => Some(&condition.query),
        _ => None,
    });
    let among =
        |objects: &Objects| objects.iter().copied().filter(|object| present.contains(object)).collect::<Vec<_>>();
    let mut pairs = Vec::new();
    for query in conditions {
        let places = query.on.as_ref().map(|on| among(&on.objects)).unwrap_or_default();
        for subject in among(&query.subject.objects) {
            pairs.extend(places.iter().map(|&place| Objects::from_slice(&[subject, place])));
        }
    }
    pairs
}

fn neighbours(level: &Level, cell: usize, steps: &[(isize, isize)]) -> Vec<usize> {
    let step = |&(dx, dy): &(isize, isize)| {
        let (x, y) = ((cell % level.width).checked_add_signed(dx)?, (cell / level.width).checked_add_signed(dy)?);
        (x < level.width && y < level.height).then_some(y * level.width + x)
    };
    steps.iter().filter_map(step).collect()
}

/// By cell: whether it is part of the wall round the level, or lies outside that.
fn outer_wall(palette: &Palette, level: &Level, wall: Option<ObjectId>) -> Vec<bool> {
    const AROUND: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let is_wall = |cell: usize| wall.is_some_and(|wall| level.objects_at(cell).contains(&wall));
    let has_player =
        |&cell: &usize| palette.game.player.objects.iter().any(|player| level.objects_at(cell).contains(player));
    let mut outside = vec![false; level.cells.len()];
    for edge in (0..level.cells.len()).filter(|&cell| level.is_on_edge(cell) && !is_wall(cell)) {
        let (mut region, mut seen, mut next) = (vec![edge], outside.clone(), 0);
        while let Some(&cell) = region.get(next).filter(|_| !outside[edge]) {
            let open = neighbours(level, cell, &AROUND[..4]).into_iter().filter(|&near| !is_wall(near));
            region.extend(open.filter(|&near| !std::mem::replace(&mut seen[near], true)));
            next += 1;
        }
        if !region.iter().any(has_player) {
            region.into_iter().for_each(|cell| outside[cell] = true);
        }
    }
    let faces_out =
        |cell| level.is_on_edge(cell) || neighbours(level, cell, &AROUND).into_iter().any(|near| outside[near]);
    (0..level.cells.len()).map(|cell| outside[cell] || is_wall(cell) && faces_out(cell)).collect()
}

/// Grows a level by copying its emptiest inner rows and columns, less their pieces, or shrinks it by dropping them.
pub(super) fn resized(palette: &Palette, draft: &Draft, (width, height): (usize, usize)) -> Result<Draft, String> {
    let wall = wall_of(&palette.game, &palette.level(draft));
    let is_ground = |object: &ObjectId| palette.is_floor(*object) || Some(*object) == wall;
    let bare = |tile: u16| {
        palette.tile(&palette.objects(tile).into_iter().filter(is_ground).collect::<Objects>()).unwrap_or(tile)
    };
    let has_player = |tile: &u16| palette.game.player.objects.iter().any(|&player| palette.has(*tile, player));
    let mut draft = draft.clone();
    for wanted in [height, width] {
        let mut rows: Vec<Vec<u16>> = draft.cells.chunks(draft.width).map(<[u16]>::to_vec).collect();
        while rows.len() != wanted {
            let inner = 1..rows.len().saturating_sub(1);
            let walls =
                |y: &usize| rows[*y].iter().filter(|&&tile| wall.is_some_and(|wall| palette.has(tile, wall))).count();
            let pieces = |y: &usize| rows[*y].iter().filter(|&&tile| bare(tile) != tile).count();
            if rows.len() < wanted {
                let y = inner.min_by_key(walls).unwrap_or(0);
                rows.insert(y + 1, rows[y].iter().map(|&tile| bare(tile)).collect());
            } else {
                let y = inner.filter(|&y| !rows[y].iter().any(has_player)).min_by_key(|y| (pieces(y), walls(y)));
                rows.remove(y.ok_or_else(|| format!("the level cannot be made as small as {width}x{height}"))?);
            }
        }
        // Turned on its side, so that the second pass does the columns and turns it back.
        draft = Draft {
            width: rows.len(),
            cells: (0..draft.width).flat_map(|x| rows.iter().map(move |row| row[x])).collect(),
        };
    }
    Ok(draft)
}
