//! Spans and groups: straight code that jumps over whatever is asleep or needs an empty plane.

use std::ops::Range;

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::assembler::{AWAKE, Assembler, CHANGED, PRESENT, WORK_LIMIT, asm};
use super::call::Request;

use crate::bits::SparseSet;
use crate::source::limits;

pub(super) const PLANE_FLAGS: u8 = dynasmrt::x64::Rq::RSI as u8;
const RULE_FLAGS: u8 = dynasmrt::x64::Rq::RDX as u8;
/// How many neighbours may share one test.
const LONGEST_RUN: usize = 256;

/// A group, or one rule of a group.
struct Item {
    rules: Range<usize>,
    /// The planes that each of its rules needs.
    needs: SparseSet,
}

impl Assembler<'_> {
    pub(super) fn span(&mut self, rules: Range<usize>) {
        let code = &self.program.code;
        let groups = code.rules[rules].chunk_by(|a, b| a.group == b.group);
        let groups: Vec<_> = groups.map(|of| self.item(code.groups[of[0].group as usize].rules.clone())).collect();
        self.items(&groups, &SparseSet::default(), &Self::group);
    }

    fn item(&self, rules: Range<usize>) -> Item {
        let code = &self.program.code;
        let each = code.rules[rules.clone()].iter().map(|rule| {
            code.parts[rule.more_needs]
                .iter()
                .chain([&rule.needs])
                .flat_map(|part| part.members())
                .collect::<SparseSet>()
        });
        Item { needs: each.reduce(|all, needs| all.within(&needs)).unwrap_or_default(), rules }
    }

    /// Neighbours that need the same planes share the test. `tested` are those that an outer test has covered.
    fn items(&mut self, mut items: &[Item], tested: &SparseSet, write: &dyn Fn(&mut Self, Range<usize>, &SparseSet)) {
        while let Some(first) = items.first() {
            let (skip, needs) = (self.label(), first.needs.without(tested));
            let run = |plane| items.iter().take(LONGEST_RUN).take_while(|item| item.needs.contains(plane)).count();
            let (run, rest) = items.split_at(needs.iter().map(run).max().unwrap_or(1));
            let mut shared = run.iter().fold(needs, |shared, item| shared.within(&item.needs));
            for (offset, mask) in PRESENT.halves(shared.parts()) {
                match mask.count_ones() {
                    1 => asm!(self; test DWORD [rsi + offset], mask; jz =>skip),
                    _ => asm!(self; mov eax, [rsi + offset]; not eax; test eax, mask; jnz =>skip),
                }
            }
            shared.add(tested);
            match run {
                [only] => {
                    self.skip_if_none(RULE_FLAGS, AWAKE, only.rules.clone().collect::<SparseSet>().parts(), skip);
                    write(self, only.rules.clone(), &shared);
                }
                _ => self.items(run, &shared, write),
            }
            asm!(self; =>skip);
            items = rest;
        }
    }

    fn group(&mut self, rules: Range<usize>, tested: &SparseSet) {
        let (code, first) = (&self.program.code, rules.start);
        let items: Vec<_> = rules.map(|rule| self.item(rule..rule + 1)).collect();
        let [pass, done, handed_over, settled] = [(); 4].map(|()| self.label());
        if let Some(rarest) =
            items.iter().map(|item| self.rarest(&item.needs.without(tested))).collect::<Option<SparseSet>>()
        {
            self.skip_if_none(PLANE_FLAGS, PRESENT, rarest.parts(), done);
        }
        if code.groups[code.rules[first].group as usize].plain {
            asm!(self; =>pass);
            self.items(&items, tested, &|out, rules, _| out.rule(rules.start));
            self.repeat(pass, handed_over, settled, done);
        } else {
            self.items(&items, tested, &|out, rules, _| out.probe(rules.start, handed_over));
            asm!(self; jmp =>done);
        }
        asm!(self; =>handed_over);
        self.request(Request::Group(first));
        asm!(self; =>settled; xor r11d, r11d; =>done);
    }

    /// After a pass: goes round again if it has changed the board, and falls through at a limit.
    fn repeat(&mut self, pass: DynamicLabel, handed_over: DynamicLabel, settled: DynamicLabel, done: DynamicLabel) {
        let last = 2 * (limits::GROUP_PASSES as i32 - 1);
        asm!(self; test r11d, r11d; jz =>done; test r11d, 1; jz =>settled);
        asm!(self; mov DWORD [r8 + CHANGED], 1; inc r11d; cmp r11d, last; jae =>handed_over);
        asm!(self; cmp r10, [r8 + WORK_LIMIT]; jbe =>pass);
    }

    /// A guess at the plane that is likeliest to be empty. Movements come last among planes, and seldom last long.
    fn rarest(&self, planes: &SparseSet) -> Option<usize> {
        let is_object = |plane| self.program.layout.object_planes.contains(&plane);
        planes.iter().min_by_key(|&plane| (self.program.start[plane].count(), !is_object(plane)))
    }
}
