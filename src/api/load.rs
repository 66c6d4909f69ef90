use std::path::Path;

use super::script::script_in;
use super::{Error, Game, Problem};
use crate::files;
use crate::source::Decoded;

impl Game {
    /// Reads whatever the `pzl` command takes as a game: a script, an exported page, a file of levels or the name of a
    /// built-in game. It needs the feature `files`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut notes = Vec::new();
        let script = script(path, &mut notes)
            .map_err(|why| Error::Unreadable(format!("cannot read {}: {why}", path.display())))?;
        let mut game = Self::compile(&script)?;
        let notes = notes.into_iter().map(|message| Problem { is_error: false, code: "file", line: None, message });
        game.problems = notes.chain(game.problems.iter().cloned()).collect();
        Ok(game)
    }
}

fn script(path: &Path, notes: &mut Vec<String>) -> Result<String, String> {
    if let Some(game) = files::built_in(path) {
        return Ok(game.script.into());
    }
    let decoded = |path: &Path| Decoded::new(&files::bytes(path)?).map_err(|why| why.to_string());
    let Decoded { text, encoding, .. } = decoded(path)?;
    notes.extend(encoding.doubt().map(|doubt| doubt.to_string()));
    script_in(path, text, &|name| Ok(decoded(&files::find_beside(path, name)?)?.text), notes)
}
