//! The order in which a board's objects are painted.

use std::ops::Range;

use super::{Picture, Stamp};
use crate::game::{CellOrder, ObjectId, Pose};

/// The objects of some cells and all that are posed, from back to front.
/// If sprites keep to their cells, layer by layer gives the same picture at rest, and lets nothing slide under the floor.
pub(super) fn in_order(
    picture: &Picture,
    (columns, rows): (Range<usize>, Range<usize>),
    by_layers: bool,
) -> impl Iterator<Item = Stamp> {
    const AT_REST: u32 = u32::MAX;
    let (game, dividers) = (&picture.game, &picture.game.presentation.dividers);
    let entry = |object: ObjectId, (x, y): (usize, usize), posed: u32| {
        let group = dividers.partition_point(|divider| divider.first_layer <= game.object(object).layer.index());
        let order = group.checked_sub(1).map_or(CellOrder::default(), |divider| dividers[divider].order);
        let along = |at: usize, is_reversed| if is_reversed { !(at as u16) } else { at as u16 };
        let (column, row) = (along(x, order.from_right), along(y, order.from_bottom));
        let place = if order.by_columns { (column, row) } else { (row, column) };
        ((if by_layers { object.index() } else { group }) as u32, place, object, posed, (x as u16, y as u16))
    };
    let mut entries: Vec<_> =
        picture.posed.iter().zip(0..).map(|(it, place)| entry(it.object, it.cell, place)).collect();
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        entries.extend(picture.objects_at(x, y).iter().map(|&object| entry(object, (x, y), AT_REST)));
    }
    entries.sort_unstable();
    entries.into_iter().map(|(_, _, object, posed, (x, y))| {
        let pose = picture.posed.get(posed as usize).map_or(Pose::REST, |stamp| stamp.pose);
        Stamp { object, cell: (x.into(), y.into()), pose }
    })
}
