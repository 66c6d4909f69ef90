//! The puzzle as the search sees it: a game to play, the inputs to try, and what a state must hold.

use std::sync::Arc;

use super::atoms::Atoms;
use super::guide::Guide;
use super::halt::{Halt, Meter};
use super::inputs::inputs;
use super::registers::KeyedRegisters;
use super::rules::reduce::{Reduction, reduce};
use super::rules::{self, Live, counters};
use crate::engine::{Engine, History, Input, Options, Pace};
use crate::game::*;

pub(super) const OPTIONS: Options = Options { pace: Pace::Settled, history: History::Off, quiet: true, general: false };

/// How much of the game may be left out. A search that finds its model wanting starts over with the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fidelity {
    /// Whatever looks idle is gone. Solutions must be replayed, and nothing is proved.
    Sketch,
    /// Only what is proved not to matter is gone.
    Exact,
    Whole,
}

impl Fidelity {
    pub(super) fn next(self) -> Option<Self> {
        match self {
            Self::Sketch => Some(Self::Exact),
            Self::Exact => Some(Self::Whole),
            Self::Whole => None,
        }
    }
}

/// In the real game a change of decoration is enough for `again` to play another turn. A model without the decoration
/// agrees with it as long as that turn would do nothing, which is checked in these states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RestCheck {
    Never,
    /// Where some input changes nothing.
    AfterIdleInput,
    Always,
}

/// What a model may take while it is made, however little its search is given.
const LEAST_MEMORY: usize = 64 << 20;

/// Why there is no model.
pub(super) enum Unmade {
    Halted,
    TooLarge,
}

pub(super) struct Model {
    pub(super) fidelity: Fidelity,
    /// At the position where the search begins.
    pub(super) engine: Engine,
    pub(super) layout: Atoms,
    pub(super) guide: Guide,
    pub(super) inputs: Vec<Input>,
    /// The things other than the player that may move, each as the objects that turn into one another.
    pub(super) kinds: Vec<Vec<ObjectId>>,
    /// Whether the action key does no more than wait, in a game where waiting does nothing.
    pub(super) action_is_idle: bool,
    /// Whether the action key does no more than wait.
    pub(super) action_only_waits: bool,
    /// Whether, besides, no rule that asks for a player at rest can tell.
    action_is_tick: bool,
    pub(super) rest_check: RestCheck,
    /// Whether a player who does not like a draw can take the move back and get another.
    pub(super) can_redraw: bool,
    /// Whether a rule can undo a move, so that moves cannot be counted.
    pub(super) can_undo: bool,
    pub(super) camera_is_fixed: bool,
    /// No solution is longer than this.
    pub(super) horizon: u32,
    pub(super) keyed: KeyedRegisters,
}

impl Model {
    /// `root` is the real game, with no `again` pending.
    pub(super) fn new(root: &Engine, fidelity: Fidelity, memory: usize, halt: Halt<'_>) -> Result<Arc<Self>, Unmade> {
        let (game, meter) = (root.game(), &Meter::new(halt));
        let live = live_part(root, meter);
        // A guide holds a set of cells for each cell of each rule.
        let sites: usize = live.rules.iter().map(|rule| rule.sites.len()).sum();
        if sites.saturating_mul(root.level().cells.len() / 8) > memory.max(LEAST_MEMORY) {
            return Err(Unmade::TooLarge);
        }
        let restarts = Restarts::new(game, &live);
        let has_again = live.reach.can(game, Effect::Again);
        // A saved checkpoint holds the real game's objects, and an opening turn may ask for `again` by decoration alone.
        let is_bound = restarts.by_rule && root.registers().checkpoint.is_some();
        let is_fragile = restarts.any() && has_again && game.prelude.run_rules_on_level_start;
        let bold = fidelity == Fidelity::Sketch;
        // A reduced game starts from the prelude's settings, on a level with no links.
        let has_settings = root.registers().in_force.settings != Values::default()
            || [Setting::Noundo, Setting::Norestart, Setting::RealtimeInterval]
                .iter()
                .any(|&it| live.reach.changes(game, it));
        let is_bound = is_bound || has_settings || live.reach.can(game, Effect::Link);
        let may_reduce = fidelity < Fidelity::Whole && !is_bound && (bold || !is_fragile);
        let Some(reduction) = may_reduce.then(|| reduce(game, &live, restarts.any(), bold, meter)).flatten() else {
            return Self::of(root.clone(), &live, Fidelity::Whole, RestCheck::Never, meter);
        };
        let rest_check = match (has_again, reduction.dropped_again) {
            (false, _) => RestCheck::Never,
            (true, false) => RestCheck::AfterIdleInput,
            (true, true) => RestCheck::Always,
        };
        let engine = reduced_engine(root, reduction, restarts.by_rule);
        let live = live_part(&engine, meter);
        Self::of(engine, &live, fidelity, rest_check, meter)
    }

    fn of(
        engine: Engine,
        live: &Live,
        fidelity: Fidelity,
        rest_check: RestCheck,
        meter: &Meter,
    ) -> Result<Arc<Self>, Unmade> {
        let game = engine.game();
        let restarts = Restarts::new(game, live);
        let inputs = inputs(&engine, live, restarts.by_key);
        let counters = counters::counters(&engine, live, inputs.contains(&Input::Tick), restarts.any());
        let changes = |settings: &[Setting]| {
            settings.iter().any(|&it| {
                live.reach.changes(game, it) || engine.registers().in_force.settings[it as usize] != ValueId::PRELUDE
            })
        };
        let has_no_way_back = game.prelude.settings.noundo
            && game.prelude.settings.norestart
            && !changes(&[Setting::Noundo, Setting::Norestart]);
        // What looks lost may yet reach an exit.
        let can_leave = [Effect::Goto, Effect::Link, Effect::Undo].iter().any(|&effect| live.reach.can(game, effect));
        let may_prove = live.orderly && !can_leave && (!restarts.any() || restarts_lead_here(&engine, live));
        let settles = rest_check != RestCheck::Never || live.reach.can(game, Effect::Again);
        let settles = (!inputs.contains(&Input::Restart)).then_some(settles);
        let model = Self {
            can_redraw: !(game.prelude.undo_random || has_no_way_back),
            can_undo: live.reach.can(game, Effect::Undo),
            camera_is_fixed: !changes(&[Setting::Flickscreen, Setting::Zoomscreen, Setting::Smoothscreen]),
            fidelity,
            layout: Atoms::new(changing_first(game, live), game, engine.board()),
            guide: Guide::new(game, live, engine.board(), may_prove, settles, meter),
            kinds: live.kinds(game),
            action_is_idle: live.needs_direction(game),
            action_only_waits: !live.heeds_action(game),
            action_is_tick: !live.heeds_action(game) && !live.shuns_action(game) && live.orderly,
            inputs,
            rest_check,
            horizon: counters.moves_left.unwrap_or(u32::MAX),
            keyed: KeyedRegisters::new(&engine, live, counters.keyed, restarts.any()),
            engine,
        };
        if meter.has_halted() { Err(Unmade::Halted) } else { Ok(Arc::new(model)) }
    }

    /// Whether the input gives a turn just like one of `again`.
    pub(super) fn is_wait(&self, input: Input) -> bool {
        input == Input::Tick || input == Input::Action && self.action_is_tick
    }

    pub(super) fn can_prove(&self) -> bool {
        self.fidelity != Fidelity::Sketch
    }
}

/// The ways in which play can go back to the restart point and so reach something new.
struct Restarts {
    by_rule: bool,
    /// The key leads back to a position already met, unless it cuts `again` short, runs rules or resets a clock.
    by_key: bool,
}

impl Restarts {
    fn new(game: &Game, live: &Live) -> Self {
        let has_clock = game.dialect.has_clock && game.prelude.settings.realtime_interval.is_some();
        let can_differ = has_clock
            || game.prelude.run_rules_on_level_start
            || game.facts().is_world
            || live.reach.can(game, Effect::Again);
        Self {
            by_rule: live.reach.can(game, Effect::Restart),
            by_key: (!game.prelude.settings.norestart || game.prelude.changes_settings)
                && can_differ
                && live.reach.can(game, Effect::Checkpoint),
        }
    }

    fn any(&self) -> bool {
        self.by_rule || self.by_key
    }
}

/// Whether every restart leads to the very position where the search begins, and so to nothing new.
fn restarts_lead_here(engine: &Engine, live: &Live) -> bool {
    let game = engine.game();
    let opens_otherwise = game.prelude.run_rules_on_level_start
        && (game.prelude.settings.norestart || live.reach.can(game, Effect::Again));
    let is_plain = !game.dialect.has_counters
        && !game.prelude.changes_settings
        && !opens_otherwise
        && engine.registers().checkpoint.is_none()
        && !live.reach.can(game, Effect::Checkpoint)
        && !live.reach.draws(game);
    is_plain && {
        let mut start = Engine::new(game, engine.level(), engine.seed(), OPTIONS);
        start.play(Input::Restart).is_ok()
            && !start.won()
            && !start.conditions_hold()
            && (0..game.objects.len())
                .map(ObjectId::new)
                .all(|object| start.board().plane(object) == engine.board().plane(object))
    }
}

fn live_part(engine: &Engine, meter: &Meter) -> Live {
    let (game, board) = (engine.game(), engine.board());
    let present = board.present().chain(engine.level().tiles.iter().flatten().copied());
    let is_orderly = rules::is_orderly(game, engine.level())
        && engine.registers().leftovers.is_empty()
        && !rules::pointer_crowds(game);
    let live = Live::new(game, present, is_orderly && rules::board_is_orderly(game, board), meter);
    if engine.registers().checkpoint.is_some() && live.reach.can(game, Effect::Restart) {
        // There is no looking inside the checkpoint.
        return Live::new(game, (0..game.objects.len()).map(ObjectId::new), false, meter);
    }
    live
}

fn reduced_engine(root: &Engine, reduction: Reduction, can_restart: bool) -> Engine {
    let reduced = |mut level: Level| {
        for tile in &mut level.tiles {
            *tile = tile.iter().filter_map(|object| reduction.stand_ins[object.index()]).collect();
            tile.dedup();
        }
        level
    };
    let (position, start) = (reduced(root.board().to_level()), can_restart.then(|| reduced(root.level().clone())));
    let game = Arc::new(reduction.game);
    let here = Engine::new(&game, &position, root.seed(), OPTIONS);
    let Some(start) = start else { return here };
    let mut engine = Engine::new(&game, &start, root.seed(), OPTIONS);
    (0..game.objects.len()).map(ObjectId::new).for_each(|object| engine.put_plane(object, here.board().plane(object)));
    engine
}

fn changing_first(game: &Game, live: &Live) -> Vec<ObjectId> {
    let mut changes = vec![false; game.objects.len()];
    for change in live.rules.iter().flat_map(|rule| rule.changes()) {
        change.adds.iter().chain(&change.removes).for_each(|object| changes[object.index()] = true);
    }
    let mut objects: Vec<ObjectId> = live.reach.objects().collect();
    objects.sort_by_cached_key(|&object| {
        let can_move = live.reach.can_move(game.object(object).layer);
        let merits = [game.player.objects.contains(&object), changes[object.index()], can_move];
        merits.iter().fold(0, |rank, &merit| 2 * rank + u64::from(!merit))
    });
    objects
}
