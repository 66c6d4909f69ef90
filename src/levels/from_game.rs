//! Takes the levels out of a game.

use std::collections::BTreeSet;

use super::collection::{Collection, Details, Pack, given, one_line};
use super::glyphs::{self, BORDER, Roles};
use super::grid::{Grid, Kind, sokoban::*};
use super::script::parsed;
use crate::game::{CounterId, Game, Level, ObjectId};
use crate::source::{Source, Span};
use crate::syntax::{Keyword, Script};

/// The levels of `game`, whose script is `source`, as puzzles of the kind that its objects or glyphs suggest.
pub(crate) fn from_game(game: &Game, source: &Source) -> Result<Collection, String> {
    let roles = Roles::of(game);
    let (kind, roles) = match (roles, glyphs::conventional_kind(game)) {
        (Ok(roles), _) => (Kind::Sokoban, Some(roles)),
        (_, Some(kind)) => (kind, None),
        (Err(cause), None) => return Err(format!("it is not a Sokoban, match-3, sliding or logic game: {cause}")),
    };
    let script = parsed(source);
    let end_of_prelude = script.headings.first().map_or(0, |heading| heading.span.start);
    let mut collection = Collection::default();
    collection.title = game.prelude.title.clone();
    collection.author = game.prelude.author.clone();
    collection.comments = noted(&script, 0, end_of_prelude).comments;

    let mut from =
        script.headings.iter().find(|heading| heading.keyword == Keyword::Levels).map_or(0, |heading| heading.span.end);
    let mut section = None;
    let mut left_out = BTreeSet::new();
    for level in &game.levels {
        if let Some(opened) = level.section.filter(|_| level.section != section).map(|at| &game.sections[at]) {
            collection.packs.push(Pack { name: opened.name.clone(), unlock: opened.unlock, ..Pack::default() });
        }
        section = level.section;
        let rows = level.rows.iter().copied().reduce(Span::to).unwrap_or_default();
        let cell = |objects: &[ObjectId]| match &roles {
            Some(roles) => sokoban_cell(game, roles, objects, &mut left_out),
            None => glyphs::conventional_cell(game, kind, objects).ok_or_else(|| no_place(game, objects, kind)),
        };
        let place = format!("line {}", script.source.line_of(rows.start));
        let board = grid(level, cell).map(|grid| (kind, grid));
        collection.add(Some(place), details(level, noted(&script, from, rows.start)), board);
        from = rows.end;
    }
    if !left_out.is_empty() {
        let objects: Vec<ObjectId> = left_out.into_iter().collect();
        collection.warnings.push(format!("left out: {}", no_place(game, &objects, kind)));
    }
    Ok(collection)
}

fn no_place(game: &Game, objects: &[ObjectId], kind: Kind) -> String {
    let names: Vec<&str> = glyphs::foreground(game, objects).iter().map(|&object| &*game.object(object).name).collect();
    format!("a {kind} level has no place for {}", names.join(", "))
}

/// What the comments such as `(Author: Ann)` between two places say.
fn noted(script: &Script, start: u32, end: u32) -> Details {
    let mut details = Details::default();
    let first = script.comments.partition_point(|comment| comment.start < start);
    for &comment in script.comments[first..].iter().take_while(|comment| comment.end <= end) {
        let text = script.source.slice(comment);
        let inside = text.strip_prefix("//").map(str::trim_start).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
        if let Some((key, value)) = inside.and_then(|inside| inside.split_once(':')) {
            details.set_field(key, &one_line(value));
        }
    }
    details
}

fn details(level: &Level, noted: Details) -> Details {
    let set = |counter| {
        let value = level.counters.iter().rfind(|(own, _)| *own == counter).map(|&(_, value)| value);
        value.and_then(|value| u32::try_from(value).ok()).filter(|&value| value > 0)
    };
    Details {
        name: level.name.clone().or(noted.name.clone()),
        hint: level.hint.as_deref().and_then(given).or(noted.hint.clone()),
        par: set(CounterId::PAR).or(noted.par),
        move_limit: set(CounterId::MOVE_LIMIT).or(noted.move_limit),
        ..noted
    }
}

/// An unknown object that would stand in the way is a fault. Any other is taken for decoration.
fn sokoban_cell(
    game: &Game,
    roles: &Roles,
    objects: &[ObjectId],
    left_out: &mut BTreeSet<ObjectId>,
) -> Result<u8, String> {
    let has = |object| objects.contains(&object);
    let is_known = |object: &ObjectId| {
        [roles.wall, roles.crate_, roles.goal].contains(object) || game.player.objects.contains(object)
    };
    for object in glyphs::foreground(game, objects).into_iter().filter(|object| !is_known(object)) {
        if game.object(object).layer == game.object(roles.crate_).layer {
            return Err(no_place(game, &[object], Kind::Sokoban));
        }
        left_out.insert(object);
    }
    let (bare, on_goal) = match () {
        _ if has(roles.wall) => (WALL, WALL),
        _ if has(roles.crate_) => (BOX, BOX_ON_GOAL),
        _ if game.player.holds(has) => (PLAYER, PLAYER_ON_GOAL),
        _ => (FLOOR, GOAL),
    };
    Ok(if has(roles.goal) { on_goal } else { bare })
}

/// The level's cells, less its border.
fn grid(level: &Level, mut cell: impl FnMut(&[ObjectId]) -> Result<u8, String>) -> Result<Grid, String> {
    let tiles = level.tiles.iter().map(|objects| cell(objects)).collect::<Result<Vec<u8>, _>>()?;
    let all: Vec<u8> = level.cells.iter().map(|&tile| tiles[usize::from(tile)]).collect();
    let inner = (0..all.len()).filter(|&at| all[at] != BORDER);
    let span =
        |places: Vec<usize>| places.iter().max().zip(places.iter().min()).map_or(0, |(last, first)| last + 1 - first);
    let width = span(inner.clone().map(|at| at % level.width).collect());
    let height = span(inner.clone().map(|at| at / level.width).collect());
    let cells: Vec<u8> = inner.map(|at| all[at]).collect();
    if cells.is_empty() || cells.len() != width * height {
        return Err("its board is not a full rectangle".into());
    }
    Ok(Grid { width, height, cells })
}
