//! A game as a whole.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{
    Counter, CounterId, Dialect, Entry, Extras, Layer, LayerId, Level, Link, Music, Object, ObjectId, Objects, OwnKey,
    Prelude, Presentation, Rules, Section, Selector, Setting, Settings, Solution, Sounds, Values, WinCondition,
};

/// A compiled script.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub(crate) dialect: Dialect,
    pub(crate) prelude: Prelude,
    pub(crate) presentation: Presentation,
    /// In object order: by layer, then by place in the layer's line.
    pub(crate) objects: Vec<Object>,
    pub(crate) layers: Vec<Layer>,
    /// What input moves. It has no objects if the game has no player.
    pub(crate) player: Selector,
    /// The default background, if there is one.
    pub(crate) background: Option<ObjectId>,
    /// Each character that a level may use, with the objects that it places.
    pub(crate) glyphs: Vec<(char, Objects)>,
    pub(crate) sounds: Sounds,
    pub(crate) rules: Rules,
    pub(crate) win_conditions: Vec<WinCondition>,
    pub(crate) levels: Vec<Level>,
    /// The levels and the messages between them, in order.
    pub(crate) entries: Vec<Entry>,
    pub(crate) sections: Vec<Section>,
    pub(crate) links: Vec<Link>,
    /// The predefined counters, which a classic script has too; the script's own; and then `level` and the keys.
    pub(crate) counters: Vec<Counter>,
    pub(crate) keys: Vec<OwnKey>,
    pub(crate) music: Music,
    pub(crate) extras: Extras,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) cache: Cache,
}

/// What a game's rules can do, on any level. `Game::facts` works them out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    /// The seed can make a difference.
    pub(crate) is_random: bool,
    pub(crate) can_be_won: bool,
    /// The solution with the fewest inputs has the fewest moves too. Ticks and `nosave` inputs are no moves.
    pub(crate) counts_every_input: bool,
    pub(crate) writes_score: bool,
    pub(crate) writes_stars: bool,
    /// The status line can show the clock.
    pub(crate) shows_seconds: bool,
    pub(crate) takes_mouse: bool,
    pub(crate) takes_keys: bool,
    /// A turn can end by `goto`, `link`, `quit` or `undo`.
    pub(crate) can_leave: bool,
    /// Counters last, or levels are remembered.
    pub(crate) is_world: bool,
    /// Rules can tell which level they are in.
    pub(crate) reads_level: bool,
}

/// What is worked out at its first use.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    pub(super) facts: OnceLock<Facts>,
    pub(super) fingerprint: OnceLock<u64>,
    pub(super) level_keys: OnceLock<Vec<String>>,
}

impl Clone for Cache {
    /// Empty, since a game is cloned in order to be changed.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Game {
    /// The place in `levels` of the level that a person names, by its number from 1 or by its name.
    pub(crate) fn find_level(&self, wanted: &str) -> Result<usize, String> {
        super::find_level(wanted, self.levels.iter().map(|level| level.name.as_deref()))
    }

    /// The place in `sections` of the one that an entry belongs to.
    pub(crate) fn section_of(&self, entry: usize) -> Option<usize> {
        self.sections.partition_point(|section| section.first_entry <= entry).checked_sub(1)
    }

    #[inline]
    pub(crate) fn settings(&self, values: &Values) -> Cow<'_, Settings> {
        let mut settings = Cow::Borrowed(&self.prelude.settings);
        if !self.rules.settings.is_empty() {
            for ((setting, _), value) in Setting::ALL.into_iter().zip(values) {
                if let Some(index) = value.index() {
                    settings.to_mut().take(setting, &self.rules.settings[index]);
                }
            }
        }
        settings
    }

    pub(crate) fn find_counter(&self, name: &str) -> Option<CounterId> {
        self.counters.iter().position(|counter| counter.name == name).map(CounterId::new)
    }

    /// Each with its id.
    pub(crate) fn counters_where(&self, test: fn(&Counter) -> bool) -> impl Iterator<Item = (CounterId, &Counter)> {
        self.counters.iter().enumerate().filter(move |(_, it)| test(it)).map(|(id, it)| (CounterId::new(id), it))
    }

    /// How many counters, from `CounterId::SCORE` on, undo and restart bring back.
    pub(crate) fn restored_counters(&self) -> usize {
        let last = self.counters.iter().rposition(Counter::is_writable).filter(|_| self.dialect.has_counters);
        last.map_or(0, |last| last + 1 - CounterId::SCORE.index())
    }

    /// The place in `entries` of a place in `levels`.
    pub(crate) fn entry_of(&self, level: usize) -> Option<usize> {
        self.entries.iter().position(|entry| *entry == Entry::Level(level))
    }

    pub(crate) fn object(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }

    pub(crate) fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.index()]
    }

    /// Whether no object, at rest, reaches into another cell.
    pub(crate) fn stays_in_cells(&self) -> bool {
        self.objects.iter().all(|object| object.art.stays_in_cell(self.presentation.cell))
    }

    /// Whether the object is on the background's layer.
    pub(crate) fn is_background(&self, object: ObjectId) -> bool {
        self.background.is_some_and(|background| self.object(background).layer == self.object(object).layer)
    }

    /// The objects, with `floor` under them if they have no background of their own.
    pub(crate) fn on_floor(&self, objects: &[ObjectId], floor: Option<ObjectId>) -> Objects {
        let floor = floor.filter(|_| !objects.iter().any(|&object| self.is_background(object)));
        let mut all: Objects = objects.iter().copied().chain(floor).collect();
        all.sort_unstable();
        all
    }
}
