//! Writes JSON laid out for people: a field to a line, and a row of cells to a line.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::manifest::{VERSION, file_name};
use crate::levels::collection::{Collection, Pack, Puzzle, given};

/// An object's fields in order, each already spelt as JSON.
#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    /// Leaves out a value that is `None`.
    fn field(self, key: &str, value: impl Into<Value>) -> Self {
        match value.into() {
            Value::Null => self,
            value => self.spelt(key, value.to_string()),
        }
    }

    fn spelt(mut self, key: &str, json: String) -> Self {
        self.0.push(format!("\"{key}\": {json}"));
        self
    }

    fn finish(self) -> String {
        block('{', self.0, '}')
    }
}

fn block(open: char, items: impl IntoIterator<Item = String>, close: char) -> String {
    let items: Vec<String> = items.into_iter().map(|item| format!("\n  {}", item.replace('\n', "\n  "))).collect();
    format!("{open}{}{}{close}", items.join(","), if items.is_empty() { "" } else { "\n" })
}

fn level_object(puzzle: &Puzzle, id: &str, collection: &Collection) -> String {
    let Puzzle { details, grid, .. } = puzzle;
    let metadata = Object::default()
        .field("hint", details.hint.clone())
        .field("solution", details.solution.clone())
        .field("bestKnownMoves", details.best_known_moves)
        .field("moveLimit", details.move_limit)
        .field("comment", given(&details.comments.join("\n")));
    let difficulty =
        details.difficulty.as_deref().map(|text| text.parse::<u32>().map_or(Value::from(text), Value::from));
    let rows = grid.rows().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
    Object::default()
        .field("id", id)
        .field("name", details.name.clone())
        .field("author", details.author.clone().or(collection.author.clone()))
        .field("puzzleType", puzzle.kind.name())
        .field("width", grid.width)
        .field("height", grid.height)
        .field("par", details.par)
        .field("difficulty", difficulty)
        .field("tags", details.tags.clone())
        .spelt("cells", block('[', rows, ']'))
        .spelt("metadata", metadata.finish())
        .finish()
}

fn heading(collection: &Collection) -> Object {
    Object::default()
        .field("version", VERSION)
        .field("name", collection.title.clone())
        .field("author", collection.author.clone())
        .field("description", given(&collection.comments.join("\n")))
}

/// An id for each level, such that their files differ from each other and from `taken`, even where case is ignored.
fn ids(collection: &Collection, taken: &str) -> Vec<String> {
    let mut taken = FxHashSet::from_iter([taken.to_lowercase()]);
    let id = |(number, puzzle): (usize, &Puzzle)| {
        let made = (number..).map(|number| format!("level-{number}"));
        let mut candidates = puzzle.details.id.clone().into_iter().chain(made);
        candidates.find(|id| file_name(id).is_ok_and(|name| taken.insert(name.to_lowercase()))).unwrap_or_default()
    };
    (1..).zip(&collection.puzzles).map(id).collect()
}

/// The collection's first level by itself.
pub(in crate::levels) fn level(collection: &Collection) -> String {
    level_object(&collection.puzzles[0], &ids(collection, "")[0], collection) + "\n"
}

pub(in crate::levels) fn pack(collection: &Collection) -> String {
    let levels =
        collection.puzzles.iter().zip(ids(collection, "")).map(|(puzzle, id)| level_object(puzzle, &id, collection));
    heading(collection).spelt("levels", block('[', levels, ']')).finish() + "\n"
}

/// The manifest that is to be called `name`, and the name and text of each file to go beside it.
pub(crate) fn manifest(collection: &Collection, name: &str) -> (String, Vec<(String, String)>) {
    let ids = ids(collection, name);
    let file = |(puzzle, id): (_, &String)| (format!("{id}.json"), level_object(puzzle, id, collection) + "\n");
    let files = collection.puzzles.iter().zip(&ids).map(file).collect();
    let whole = Pack { name: collection.title.clone().unwrap_or_else(|| "Levels".into()), ..Pack::default() };
    let mut ids = ids.into_iter();
    let packs = (1..).zip(collection.by_pack()).map(|(number, (pack, puzzles)): (usize, _)| {
        let pack = pack.unwrap_or(&whole);
        Object::default()
            .field("id", pack.id.clone().unwrap_or_else(|| format!("pack-{number}")))
            .field("name", pack.name.as_str())
            .field("description", pack.description.clone())
            .field("iconKey", pack.icon.clone())
            .field("unlockRequirement", pack.unlock)
            .field("levelIds", ids.by_ref().take(puzzles.len()).collect::<Vec<_>>())
            .finish()
    });
    (heading(collection).spelt("packs", block('[', packs, ']')).finish() + "\n", files)
}
