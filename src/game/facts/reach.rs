//! The objects, movements and rules that can come into play.

use smallvec::SmallVec;

use crate::game::*;

/// Things are numbered: the objects, then each layer's movements.
pub(crate) struct Reach {
    objects: usize,
    /// By thing.
    possible: Vec<bool>,
    /// By `RuleId`, `CellId`, `LineId` and `RoutineId`. A routine is called early and late.
    rules: Vec<bool>,
    cells: Vec<bool>,
    lines: Vec<bool>,
    called: Vec<[bool; 2]>,
    /// The movements that input can give the player.
    keys: Moves,
}

impl Reach {
    fn uniform(game: &Game, value: bool) -> Self {
        Self {
            objects: game.objects.len(),
            possible: vec![value; game.objects.len() + Moves::COUNT * game.layers.len()],
            rules: vec![value; game.rules.concrete.len()],
            cells: vec![value; game.rules.cells.len()],
            lines: vec![value; game.rules.lines.len()],
            called: vec![[value; 2]; game.rules.routines.len()],
            keys: Moves::KEYS,
        }
    }

    /// From any board at all.
    pub(crate) fn of_anything(game: &Game) -> Self {
        let mut reach = Self::uniform(game, true);
        if !game.prelude.mouse_clicks {
            for of_layer in reach.possible[reach.objects..].chunks_mut(Moves::COUNT) {
                Moves(Moves::ALL.0 & !Moves::KEYS.0).indices().for_each(|click| of_layer[click] = false);
            }
        }
        reach
    }

    /// From the level as drawn, under any input and any counters.
    pub(crate) fn of_level(game: &Game, level: &Level) -> Self {
        Self::new(game, level.tiles.iter().flatten().copied(), Moves::KEYS, |_| true)
    }

    /// From a board that has `objects`, with these `keys`, by the rules that `admits` allows.
    pub(crate) fn new(
        game: &Game,
        objects: impl Iterator<Item = ObjectId>,
        keys: Moves,
        admits: impl Fn(&Rule) -> bool,
    ) -> Self {
        let mut reach = Self { keys: Moves(keys.0 & Moves::KEYS.0), ..Self::uniform(game, false) };
        let placed = game.prelude.mouse.iter().flatten().copied();
        reach.grow(game, objects.chain(placed).map(ObjectId::index).collect(), admits);
        reach
    }

    /// A rule waits on something that it lacks, and is looked at again only when that turns up.
    fn grow(&mut self, game: &Game, mut news: Vec<usize>, admits: impl Fn(&Rule) -> bool) {
        let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); self.possible.len()];
        let mut pending = Vec::new();
        // A jump can lead into a subroutine that nothing calls.
        let entered = if game.rules.flows.is_some() { game.rules.routines.len() } else { 1 };
        for routine in (0..entered).rev() {
            [true, false].into_iter().for_each(|late| self.call(game, routine, late, &mut pending));
        }
        let clicks = game.prelude.click(Mouse::Left) | game.prelude.click(Mouse::Right);
        loop {
            while let Some(thing) = news.pop() {
                if std::mem::replace(&mut self.possible[thing], true) {
                    continue;
                }
                pending.append(&mut waiting[thing]);
                if thing < self.objects && game.player.objects.binary_search(&ObjectId::new(thing)).is_ok() {
                    news.extend(self.things(game.objects[thing].layer, self.keys));
                }
                if thing < self.objects && !clicks.is_empty() {
                    news.extend(self.things(game.objects[thing].layer, clicks));
                }
            }
            let Some(index) = pending.pop() else { return };
            let rule = &game.rules.concrete[index as usize];
            if self.rules[index as usize] || !admits(rule) {
                continue;
            }
            let lacked =
                rule.cells().filter(|id| !self.cells[id.index()]).find_map(|id| self.lacked_by(game.rules.cell(id)));
            if let Some(lacked) = lacked {
                lacked.into_iter().for_each(|thing| waiting[thing].push(index));
                continue;
            }
            (self.rules[index as usize], self.lines[rule.line.index()]) = (true, true);
            for id in rule.cells() {
                if !std::mem::replace(&mut self.cells[id.index()], true) {
                    self.list_products(&game.rules.cell(id).effect, &mut news);
                }
            }
            if let Line { call: Some(call), late, .. } = game.rules.line(rule.line) {
                self.call(game, call.routine.index(), *late, &mut pending);
            }
        }
    }

    fn call(&mut self, game: &Game, routine: usize, late: bool, pending: &mut Vec<u32>) {
        if !std::mem::replace(&mut self.called[routine][usize::from(late)], true) {
            for group in game.rules.routines[routine].phase(late).groups.iter().rev() {
                pending.extend((group.rules.start as u32..group.rules.end as u32).rev());
            }
        }
    }

    fn things(&self, layer: LayerId, moves: Moves) -> impl Iterator<Item = usize> + use<> {
        let first = self.objects + Moves::COUNT * layer.index();
        moves.indices().map(move |index| first + index)
    }

    /// Things of which at least one must turn up before the cell can match.
    fn lacked_by(&self, cell: &Cell) -> Option<SmallVec<[usize; 8]>> {
        let moves = cell.test.moves_present.iter().flat_map(|&(layer, moves)| self.things(layer, moves));
        let mut required = cell.test.present.iter().map(|object| object.index()).chain(moves);
        if let Some(thing) = required.find(|&thing| !self.possible[thing]) {
            return Some([thing].into_iter().collect());
        }
        let hopeless = cell.test.any_of.iter().find(|set| !set.iter().any(|&object| self.has(object)))?;
        Some(hopeless.iter().map(|object| object.index()).collect())
    }

    fn list_products(&self, effect: &CellEffect, products: &mut Vec<usize>) {
        products.extend(effect.set.iter().chain(&effect.random_objects).map(|object| object.index()));
        products.extend(effect.set_moves.iter().flat_map(|&(layer, moves)| self.things(layer, moves)));
        products.extend(effect.random_moves.iter().flat_map(|&layer| self.things(layer, Moves::DIRECTIONS)));
    }

    /// Whether the object can ever be on the board.
    pub(crate) fn has(&self, object: ObjectId) -> bool {
        self.possible[object.index()]
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = ObjectId> {
        (0..self.objects).map(ObjectId::new).filter(|&object| self.has(object))
    }

    pub(crate) fn members(&self, game: &Game, layer: LayerId) -> impl Iterator<Item = ObjectId> {
        game.layer(layer).members().filter(|&object| self.has(object))
    }

    /// The movements that the layer can be given.
    pub(crate) fn moves(&self, layer: LayerId) -> Moves {
        let possible = &self.possible[self.objects + Moves::COUNT * layer.index()..][..Moves::COUNT];
        Moves(possible.iter().rfold(0, |moves, &is_possible| moves << 1 | u8::from(is_possible)))
    }

    pub(crate) fn can_move(&self, layer: LayerId) -> bool {
        self.moves(layer).meets(Moves::DIRECTIONS)
    }

    pub(crate) fn can_match(&self, rule: RuleId) -> bool {
        self.rules[rule.index()]
    }

    pub(crate) fn fires(&self, line: LineId) -> bool {
        self.lines[line.index()]
    }

    pub(crate) fn is_called(&self, routine: usize, late: bool) -> bool {
        self.called[routine][usize::from(late)]
    }

    /// The cells of the rules that can match, each once.
    pub(crate) fn cells(&self) -> impl Iterator<Item = CellId> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell]).map(CellId::new)
    }

    /// The lines that can fire.
    pub(crate) fn lines<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a Line> + Clone {
        game.rules.lines.iter().zip(&self.lines).filter_map(|(line, &fires)| fires.then_some(line))
    }

    pub(crate) fn can(&self, game: &Game, effect: Effect) -> bool {
        self.lines(game).any(|line| line.has(effect))
    }

    pub(crate) fn changes(&self, game: &Game, setting: Setting) -> bool {
        let mut commands = self.lines(game).flat_map(|line| &line.commands);
        commands.any(|command| matches!(command, Command::Set(changed, _) if *changed == setting))
    }

    pub(crate) fn writes(&self, game: &Game, counter: CounterId) -> bool {
        self.lines(game).flat_map(|line| &line.assignments).any(|assignment| assignment.counter == counter)
    }

    /// Whether the counter's value can make a difference to anything but itself.
    pub(crate) fn reads(&self, game: &Game, counter: CounterId) -> bool {
        let overwrites = |it: &Assignment| it.counter == counter && it.operator.is_none();
        counter > CounterId::SCORE && counter.index() < PREDEFINED_COUNTERS.len()
            || self.exprs(game).any(|expr| expr.counter() == Some(counter))
            || self.lines(game).flat_map(|line| &line.assignments).any(overwrites)
    }

    /// All that a turn can work out. A guard is tested even if its line cannot match.
    fn exprs<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = &'a Expr> {
        let guards = game.rules.lines.iter().filter_map(|line| line.guard.as_ref());
        let tests = guards.chain(game.win_conditions.iter().map(|condition| &condition.test));
        let values = self.lines(game).flat_map(|line| {
            let times = line.call.iter().filter_map(|call| call.times.as_ref());
            line.assignments.iter().map(|assignment| &assignment.value).chain(times)
        });
        tests.flat_map(Test::exprs).chain(values.flat_map(Expr::parts))
    }

    /// Whether a turn can make a draw.
    pub(crate) fn draws(&self, game: &Game) -> bool {
        game.rules.groups().any(|group| group.random && self.rules[group.rules.clone()].contains(&true))
            || self.cells().any(|cell| game.rules.cell(cell).effect.draws())
            || self.exprs(game).any(Expr::is_draw)
    }

    /// Three movement sounds in one cell, on more than one layer, put a spent movement back.
    pub(crate) fn sounds_revive_movements(&self, game: &Game) -> bool {
        let mut sounds = vec![0; game.objects.len()];
        game.sounds.moved.iter().for_each(|sound| sounds[sound.object.index()] += 1);
        let moving = (0..game.layers.len()).map(LayerId::new).filter(|&layer| !self.moves(layer).is_empty());
        let loudest: Vec<usize> = moving
            .map(|layer| self.members(game, layer).map(|object| sounds[object.index()]).max().unwrap_or(0))
            .collect();
        loudest.iter().sum::<usize>() >= 3 && loudest[1..].iter().any(|&sounds| sounds > 0)
    }
}

impl Game {
    pub(crate) fn facts(&self) -> Facts {
        *self.cache.facts.get_or_init(|| {
            let (reach, prelude) = (Reach::of_anything(self), &self.prelude);
            let mut shown = prelude.status_line.iter().chain(&self.rules.texts).flat_map(|text| &text.0);
            Facts {
                is_random: reach.draws(self),
                can_be_won: !self.win_conditions.is_empty() || reach.can(self, Effect::Win),
                counts_every_input: prelude.settings.realtime_interval.is_none()
                    && !reach.changes(self, Setting::RealtimeInterval)
                    && !reach.can(self, Effect::NoMove)
                    && !prelude.takes(Mouse::Hover)
                    && !reach.can(self, Effect::Undo),
                writes_score: reach.writes(self, CounterId::SCORE),
                writes_stars: reach.writes(self, CounterId::STARS),
                shows_seconds: prelude.status_line.is_some()
                    && shown.any(|part| *part == TextPart::Counter(CounterId::SECONDS)),
                takes_mouse: Mouse::ALL.into_iter().any(|event| prelude.takes(event)),
                takes_keys: !prelude.nokeyboard,
                is_world: self.counters.iter().any(Counter::lasts)
                    || self.levels.iter().any(|level| level.is_remembered),
                reads_level: self
                    .counters_where(|it| it.kind == CounterKind::Level)
                    .any(|(id, _)| reach.reads(self, id)),
                can_leave: [Effect::Goto, Effect::Link, Effect::Quit, Effect::Undo]
                    .into_iter()
                    .any(|it| reach.can(self, it)),
            }
        })
    }
}
