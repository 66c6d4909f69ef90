//! What every pass after the names works from.

use super::Names;
use super::counters::Counters;
use super::places::Places;
use crate::game::Dialect;
use crate::source::Report;
use crate::syntax::{Name, Script, Symbol};

pub(super) struct Context<'a> {
    pub(super) dialect: Dialect,
    pub(super) script: &'a Script,
    pub(super) names: &'a Names,
    pub(super) counters: &'a Counters,
    pub(super) places: &'a Places,
    pub(super) report: &'a mut Report,
}

impl<'a> Context<'a> {
    /// A name as its definition spells it.
    pub(super) fn spelling(&self, symbol: Symbol) -> &'a str {
        let definition = self.names.meaning(symbol).definition;
        definition.map_or(self.script.text(symbol), |span| self.script.written(Name { symbol, span }))
    }
}
