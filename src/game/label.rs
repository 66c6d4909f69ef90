//! Names that an input can carry.

use std::fmt;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// The name of one of a game's own keys, as in `key jump j`. It is small and can be copied, since each different name is
/// kept once, for as long as the process runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(u32);

#[derive(Default)]
struct Table {
    names: Vec<&'static str>,
    labels: FxHashMap<&'static str, Label>,
}

fn table() -> MutexGuard<'static, Table> {
    static TABLE: LazyLock<Mutex<Table>> = LazyLock::new(Mutex::default);
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Label {
    /// Letter case makes no difference.
    pub fn new(name: &str) -> Self {
        let (name, mut table) = (name.to_lowercase(), table());
        table.labels.get(&*name).copied().unwrap_or_else(|| {
            let (name, label) = (&*name.leak(), Self(table.names.len() as u32));
            table.names.push(name);
            table.labels.insert(name, label);
            label
        })
    }

    /// In lower case.
    pub fn as_str(self) -> &'static str {
        table().names[self.0 as usize]
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(out)
    }
}
