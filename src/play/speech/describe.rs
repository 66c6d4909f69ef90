//! A board, and what changed on it, in words.

use crate::engine::Engine;
use crate::game::{Direction, ObjectId, Quantifier, Test};
use crate::play::session::Change;
use crate::play::wording::{self, Role, count, is_visible, role};
use crate::render::player_cells;

/// With more than so many of a thing, only their number is said.
const FEW: usize = 6;

fn name(engine: &Engine, object: ObjectId) -> &str {
    &engine.game().object(object).name
}

fn place(engine: &Engine, cell: usize) -> (usize, usize) {
    (cell % engine.board().width(), cell / engine.board().width())
}

fn places(engine: &Engine, cells: &[usize]) -> String {
    cells.iter().map(|&cell| wording::cell(place(engine, cell))).collect::<Vec<_>>().join("; ")
}

fn visible(engine: &Engine) -> impl Iterator<Item = ObjectId> {
    engine.board().present().filter(|&object| is_visible(engine.game(), object))
}

/// What a cell holds, from the top down.
pub(super) fn contents(engine: &Engine, (x, y): (usize, usize)) -> String {
    let board = engine.board();
    if x >= board.width() || y >= board.height() {
        return "outside the level".into();
    }
    let objects = board.objects_at(y * board.width() + x).filter(|&object| is_visible(engine.game(), object));
    let mut names: Vec<&str> = objects.map(|object| name(engine, object)).collect();
    names.reverse();
    if names.is_empty() { "empty".into() } else { names.join(" on ") }
}

pub(super) fn overview(engine: &Engine) -> Vec<String> {
    let board = engine.board();
    let mut lines = vec![format!("{} by {}.", count(board.width(), "column"), count(board.height(), "row"))];
    lines.extend(goal(engine));
    let (told, scenery) = by_role(engine, visible(engine).collect());
    lines.extend(told.into_iter().map(|object| whereabouts(engine, object, FEW)));
    lines.extend(scenery.map(|names| format!("Also here: {names}.")));
    lines
}

/// The objects worth a line each, the player first, and the names of any scenery that would drown them out.
fn by_role(engine: &Engine, mut objects: Vec<ObjectId>) -> (Vec<ObjectId>, Option<String>) {
    objects.sort_by_key(|&object| role(engine, object));
    let first_scenery = objects.partition_point(|&object| role(engine, object) != Role::Scenery);
    if objects.len() - first_scenery < 2 {
        return (objects, None);
    }
    let names: Vec<&str> = objects.drain(first_scenery..).map(|object| name(engine, object)).collect();
    (objects, Some(names.join(", ")))
}

fn whereabouts(engine: &Engine, object: ObjectId, most: usize) -> String {
    let (name, cells) = (name(engine, object), engine.board().cells_with(object).collect::<Vec<_>>());
    match cells.len() {
        1 => format!("{name} at {}.", places(engine, &cells)),
        number if number <= most => format!("{} at {}.", count(number, name), places(engine, &cells)),
        number => format!("{}.", count(number, name)),
    }
}

/// Where the objects are whose names hold `wanted`.
pub(super) fn find(engine: &Engine, wanted: &str) -> Vec<String> {
    const MOST: usize = 200;
    let exact = |&object: &ObjectId| {
        [name(engine, object), &wording::plural(name(engine, object))].iter().any(|name| name.to_lowercase() == wanted)
    };
    let mut found: Vec<ObjectId> = visible(engine).filter(exact).collect();
    if found.is_empty() {
        found.extend(visible(engine).filter(|&object| name(engine, object).to_lowercase().contains(wanted)));
    }
    if found.is_empty() {
        let names: Vec<&str> = visible(engine).map(|object| name(engine, object)).collect();
        return vec![format!("There is no {wanted} here. There is: {}.", names.join(", "))];
    }
    found.into_iter().map(|object| whereabouts(engine, object, MOST)).collect()
}

pub(super) fn goal(engine: &Engine) -> Option<String> {
    let condition = |test: &Test| {
        let Test::Board(condition) = test else { return None };
        let quantifier = match condition.quantifier {
            Quantifier::All => "all",
            Quantifier::No => "no",
            Quantifier::Some => "some",
        };
        let (name, other) = &condition.query.names;
        Some(format!("{quantifier} {name}{}", other.as_ref().map(|other| format!(" on {other}")).unwrap_or_default()))
    };
    let conditions: Vec<String> = engine.game().win_conditions.iter().filter_map(|win| condition(&win.test)).collect();
    let mut sentences = vec![conditions.join(", and "), wording::goals(engine).join(", ")];
    sentences.retain(|sentence| !sentence.is_empty());
    (!sentences.is_empty()).then(|| format!("Goal: {}.", sentences.join(". So far: ")))
}

/// A row or a column, with equal neighbours counted together.
pub(super) fn line(engine: &Engine, cells: impl Iterator<Item = (usize, usize)>) -> String {
    let cells: Vec<String> = cells.map(|cell| contents(engine, cell)).collect();
    let run = |run: &[String]| if run.len() == 1 { run[0].clone() } else { format!("{} {}", run.len(), run[0]) };
    cells.chunk_by(|a, b| a == b).map(run).collect::<Vec<_>>().join(", ")
}

pub(super) fn surroundings(engine: &Engine) -> Vec<String> {
    let Some(&cell) = player_cells(engine.game(), engine.board()).first() else {
        return vec!["There is no player on the board.".into()];
    };
    let (x, y) = place(engine, cell);
    let beside = |direction: Direction| {
        let (across, down) = direction.delta();
        format!(
            "{}: {}.",
            direction.name(),
            contents(engine, (x.wrapping_add_signed(across), y.wrapping_add_signed(down)))
        )
    };
    vec![format!("{} at {}.", contents(engine, (x, y)), wording::cell((x, y))), Direction::ALL.map(beside).join(" ")]
}

/// A sentence or two for each visible object that changed. Unless `in_full`, scenery is only named.
pub(super) fn changes(engine: &Engine, changes: &[Change], in_full: bool) -> Vec<String> {
    let by_object: Vec<&[Change]> = changes.chunk_by(|a, b| a.object == b.object).collect();
    let objects = by_object.iter().map(|changes| changes[0].object).filter(|&object| is_visible(engine.game(), object));
    let (told, scenery) = if in_full { (objects.collect(), None) } else { by_role(engine, objects.collect()) };
    let own = |object| by_object.iter().find(|changes| changes[0].object == object);
    let lines = told.into_iter().filter_map(own).flat_map(|changes| object_changes(engine, changes));
    lines.chain(scenery.map(|names| format!("Also changed: {names}."))).collect()
}

fn object_changes(engine: &Engine, changes: &[Change]) -> Vec<String> {
    let (object, name) = (changes[0].object, name(engine, changes[0].object));
    let cells = |arrived| changes.iter().filter(|it| it.arrived == arrived).map(|it| it.cell).collect::<Vec<_>>();
    let (left, arrived) = (cells(false), cells(true));
    let shifts = left.iter().zip(&arrived).map(|(from, to)| to.wrapping_sub(*from));
    if left.len() == arrived.len() && shifts.clone().min() == shifts.max() {
        let moved = |(&from, &to): (&usize, &usize)| {
            let under =
                engine.board().objects_at(to).filter(|&it| it != object && is_visible(engine.game(), it)).last();
            let with = under.map(|other| {
                format!(", {} {}", if other < object { "on" } else { "under" }, self::name(engine, other))
            });
            let to = place(engine, to);
            format!(
                "{name} moved {} to {}{}.",
                way(place(engine, from), to),
                wording::cell(to),
                with.unwrap_or_default()
            )
        };
        return match left.len() {
            ..=FEW => left.iter().zip(&arrived).map(moved).collect(),
            number => vec![format!("{} moved.", count(number, name))],
        };
    }
    let tell = |(cells, verb, preposition): (Vec<usize>, &str, &str)| match cells.len() {
        0 => None,
        1 => Some(format!("{name} {verb} {preposition} {}.", places(engine, &cells))),
        number @ ..=FEW => Some(format!("{} {verb} {preposition} {}.", count(number, name), places(engine, &cells))),
        number => Some(format!("{} {verb}.", count(number, name))),
    };
    [(left, "went", "from"), (arrived, "appeared", "at")].into_iter().filter_map(tell).collect()
}

/// `right`, or `2 up and 3 left`.
fn way(from: (usize, usize), to: (usize, usize)) -> String {
    let parts = [
        (from.1.abs_diff(to.1), if to.1 < from.1 { "up" } else { "down" }),
        (from.0.abs_diff(to.0), if to.0 < from.0 { "left" } else { "right" }),
    ];
    let part = |(cells, name): (usize, &str)| if cells == 1 { name.to_owned() } else { format!("{cells} {name}") };
    parts.into_iter().filter(|&(cells, _)| cells > 0).map(part).collect::<Vec<_>>().join(" and ")
}
