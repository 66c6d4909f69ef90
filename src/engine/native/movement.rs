//! Settles each layer on which no two things are bound for one cell. The order of the sweeps cannot matter there.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::assembler::{Assembler, CELLS, Mask, PRESENT, asm, at};
use super::groups::PLANE_FLAGS;
use crate::bits::{Part, SparseSet};
use crate::bytecode::{EMPTY_PLANE, LayerPlanes};
use crate::game::{Direction, Game};

const GOING: Mask = 6;
const OCCUPIED: Mask = 7;
/// The cells that at least one of some masks has, and those that at least two have.
const ONCE: Mask = 4;
const TWICE: Mask = 5;

/// The movement of a layer in one direction.
struct Heading {
    plane: usize,
    /// From a cell to its neighbour.
    step: isize,
    /// The cells that have such a neighbour.
    room: DynamicLabel,
}

impl Assembler<'_> {
    pub(super) fn move_layers(&mut self, game: &Game) {
        let (layout, done) = (&*self.program.layout, self.label());
        // As in `Machine::move_whole_layers`.
        if game.sounds.moved.len() >= 3 {
            self.skip_if_any_meet(&layout.moves, done);
        }
        layout.layers.iter().filter(|layer| !layer.moves.is_empty()).for_each(|layer| self.move_layer(layer));
        asm!(self; =>done);
    }

    fn move_layer(&mut self, layer: &LayerPlanes) {
        let layout = &*self.program.layout;
        let planes = layer.by_move.iter().zip(Direction::ALL).zip(&layout.steps);
        let heading = |((&plane, direction), (room, _)): ((&u32, Direction), &(_, _))| {
            let (dx, dy) = direction.delta();
            Heading { plane: plane as usize, step: dy * layout.width as isize + dx, room: self.constant(&[*room]) }
        };
        let headings: Vec<_> = planes.map(heading).filter(|it| it.plane != EMPTY_PLANE).collect();
        let [round, done] = [(); 2].map(|()| self.label());
        self.skip_if_none(PLANE_FLAGS, PRESENT, layer.moves.parts(), done);
        // A movement with nothing to carry could take up whatever came into its cell.
        self.union(OCCUPIED, layer.objects.iter());
        self.union(GOING, layer.moves.iter());
        asm!(self; vptest Ry(OCCUPIED), Ry(GOING); jnc =>done);
        if let [(offset, mask)] = PRESENT.halves(layer.moves.parts()).collect::<Vec<_>>()[..] {
            asm!(self; mov eax, [rsi + offset]; and eax, mask; blsr eax, eax; jz =>round);
        }
        self.skip_if_any_meet(&layer.moves, done);
        asm!(self; vpxor Ry(ONCE), Ry(ONCE), Ry(ONCE));
        for heading in &headings {
            self.with_room(0, heading);
            self.shift(0, 0, heading.step);
            self.tally(0);
        }
        asm!(self; vptest Ry(TWICE), Ry(TWICE); jnz =>done);

        asm!(self; =>round; xor r11d, r11d);
        headings.iter().for_each(|heading| self.slide(&layer.objects, heading));
        let settled = self.label();
        self.skip_if_none(PLANE_FLAGS, PRESENT, layer.moves.parts(), settled);
        asm!(self; test r11d, r11d; jnz =>round; vpcmpeqd Ry(CELLS), Ry(CELLS), Ry(CELLS));
        layer.moves.iter().for_each(|plane| self.remove(plane));
        asm!(self; =>settled; xor r11d, r11d; =>done);
    }

    /// Falls through with `TWICE` empty.
    fn skip_if_any_meet(&mut self, planes: &SparseSet, skip: DynamicLabel) {
        asm!(self; vpxor Ry(ONCE), Ry(ONCE), Ry(ONCE); vpxor Ry(TWICE), Ry(TWICE), Ry(TWICE));
        for plane in planes.iter() {
            self.union(0, [plane]);
            self.tally(0);
        }
        asm!(self; vptest Ry(TWICE), Ry(TWICE); jnz =>skip);
    }

    fn tally(&mut self, mask: Mask) {
        asm!(self; vpand ymm2, Ry(ONCE), Ry(mask); vpor Ry(TWICE), Ry(TWICE), ymm2; vpor Ry(ONCE), Ry(ONCE), Ry(mask));
    }

    fn with_room(&mut self, to: Mask, &Heading { plane, room, .. }: &Heading) {
        asm!(self; vmovdqa Ry(to), [=>room]; vpand Ry(to), Ry(to), [rdi + at(plane)]);
    }

    /// As `Machine::slide`. It takes the movement off those that go, and keeps `OCCUPIED` true.
    fn slide(&mut self, objects: &SparseSet, heading: &Heading) {
        let [drop_blocked, done] = [(); 2].map(|()| self.label());
        self.skip_if_none(PLANE_FLAGS, PRESENT, &[Part::of(heading.plane)], done);
        self.with_room(GOING, heading);
        asm!(self; =>drop_blocked; vpandn ymm0, Ry(GOING), Ry(OCCUPIED));
        self.shift(0, 0, -heading.step);
        asm!(self; vptest ymm0, Ry(GOING); vpandn Ry(GOING), ymm0, Ry(GOING); jnz =>drop_blocked);
        self.skip_if_empty(GOING, done);
        asm!(self; vmovdqa Ry(CELLS), Ry(GOING); vpxor Ry(OCCUPIED), Ry(OCCUPIED), Ry(GOING));
        self.write(heading.plane, false);
        for plane in objects.iter() {
            let next = self.label();
            asm!(self; vpand Ry(CELLS), Ry(GOING), [rdi + at(plane)]);
            self.skip_if_empty(CELLS, next);
            self.write(plane, false);
            self.shift(CELLS, CELLS, heading.step);
            self.write(plane, true);
            asm!(self; vpor Ry(OCCUPIED), Ry(OCCUPIED), Ry(CELLS); =>next);
        }
        asm!(self; =>done);
    }
}
