//! Reads a level, a list of levels, a pack or a manifest.

use serde_json::Value;

use super::fields::{Fields, brief, number};
use super::manifest::{Beside, VERSION, file_name};
use crate::levels::collection::{Collection, Details, Pack, given};
use crate::levels::grid::{Grid, Kind, LONGEST_SIDE};

pub(in crate::levels) fn read(text: &str, beside: Beside) -> Result<Collection, String> {
    let mut reading = Reading { collection: Collection::default(), beside };
    match &parse(text)? {
        Value::Array(levels) => levels.iter().for_each(|level| reading.add_level(level, None, None)),
        top => reading.add_object(top)?,
    }
    Ok(reading.collection)
}

/// Several values in a row, as in JSON Lines, make a list.
fn parse(text: &str) -> Result<Value, String> {
    let values: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter().collect();
    let mut values = values.map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default().trim_start();
        let advice = if line.starts_with(['/', '#', '`']) { ". JSON cannot hold comments or other text" } else { "" };
        format!("this is not valid JSON: {error}{advice}")
    })?;
    Ok(if values.len() == 1 { values.remove(0) } else { Value::Array(values) })
}

struct Reading<'a> {
    collection: Collection,
    beside: Beside<'a>,
}

impl Reading<'_> {
    fn add_object(&mut self, value: &Value) -> Result<(), String> {
        let top = Fields::of(value, "the file")?;
        let has = |key| top.get(key).map(|value| value.is_some());
        if !(has("packs")? || has("levels")? || has("levelIds")?) {
            if !(has("cells")? || has("width")? || has("puzzleType")?) {
                return Err(
                    "this JSON is not a level, a pack or a manifest: it has no `cells`, `levels` or `packs`".into()
                );
            }
            self.add_level(value, None, None);
            return Ok(());
        }
        let version = top.text("version")?.unwrap_or_default();
        if version.split('.').next().and_then(|major| major.parse().ok()).is_some_and(|major: u32| major > VERSION) {
            self.collection.warnings.push(format!("it has version {version}, and is read as version {VERSION}"));
        }
        self.collection.title = top.text("name")?.or(top.text("title")?);
        self.collection.author = top.text("author")?;
        self.collection.comments = lines(top.text("description")?);
        let kind = kind(top)?;
        self.add_levels(top, kind)?;
        for (number, pack) in (1..).zip(top.list("packs")?.unwrap_or_default()) {
            self.add_pack(pack, number, kind).map_err(|cause| format!("pack {number}: {cause}"))?;
        }
        Ok(())
    }

    fn add_pack(&mut self, value: &Value, number: usize, outer: Option<Kind>) -> Result<(), String> {
        let pack = Fields::of(value, "a pack")?;
        let id = pack.text("id")?;
        let name = pack.text("name")?.or(id.clone()).unwrap_or_else(|| format!("Pack {number}"));
        if pack.get("levelIds")?.or(pack.get("levels")?).is_none() {
            return Err("it has no `levelIds`".into());
        }
        let (description, icon) = (pack.text("description")?, pack.text("iconKey")?);
        let unlock = pack.number("unlockRequirement")?.unwrap_or(0);
        self.collection.packs.push(Pack { id, name, description, icon, unlock });
        self.add_levels(pack, kind(pack)?.or(outer))
    }

    fn add_levels(&mut self, pack: Fields, kind: Option<Kind>) -> Result<(), String> {
        for level in pack.list("levels")?.unwrap_or_default() {
            self.add_level(level, None, kind);
        }
        for id in pack.texts("levelIds")? {
            let name = self.collection.check_room().and_then(|()| file_name(&id));
            match name.and_then(|name| Ok((parse(&(self.beside)(&name)?)?, name))) {
                Ok((level, name)) => self.add_level(&level, Some(name), kind),
                Err(cause) => self.collection.add(None, Details { id: Some(id), ..Details::default() }, Err(cause)),
            }
        }
        Ok(())
    }

    fn add_level(&mut self, value: &Value, file: Option<String>, outer: Option<Kind>) {
        let mut details = Details::default();
        let board = Fields::of(value, "a level").and_then(|level| {
            read_details(level, &mut details)?;
            Ok((kind(level)?.or(outer).unwrap_or_default(), grid(level)?))
        });
        self.collection.add(file, details, board);
    }
}

fn lines(text: Option<String>) -> Vec<String> {
    text.unwrap_or_default().lines().filter_map(given).collect()
}

fn kind(fields: Fields) -> Result<Option<Kind>, String> {
    fields.text("puzzleType")?.map(|name| name.parse()).transpose()
}

/// Fills `details` as it goes, so that a level with a fault still has its name.
fn read_details(level: Fields, details: &mut Details) -> Result<(), String> {
    details.id = level.text("id")?;
    details.name = level.text("name")?;
    details.author = level.text("author")?;
    details.par = level.number("par")?.filter(|&par| par > 0);
    details.difficulty = level.text("difficulty")?;
    details.tags = level.texts("tags")?;
    let metadata = level.get("metadata")?.map_or(Ok(level), |metadata| Fields::of(metadata, "`metadata`"))?;
    details.hint = metadata.text("hint")?;
    details.solution = given(&metadata.texts("solution")?.join(" "));
    details.best_known_moves = metadata.number("bestKnownMoves")?.filter(|&moves| moves > 0);
    details.move_limit = metadata.number("moveLimit")?.filter(|&moves| moves > 0);
    details.comments = lines(metadata.text("comment")?);
    Ok(())
}

fn grid(level: Fields) -> Result<Grid, String> {
    let listed = level.list("cells")?.ok_or("it has no `cells`")?;
    let rows: Vec<&Vec<Value>> = listed.iter().map_while(Value::as_array).collect();
    let side = |key: &str, implied: Option<usize>| match level.number(key)?.map(|side| side as usize).or(implied) {
        Some(side @ 1..=LONGEST_SIDE) => Ok(side),
        Some(side) => Err(format!("its `{key}` is {side}, and must be from 1 to {LONGEST_SIDE}")),
        None => Err(format!("it has no `{key}`")),
    };
    let width = side("width", rows.first().map(|row| row.len()))?;
    let height = side("height", rows.first().map(|_| listed.len()))?;
    if let Some(y) = rows.iter().position(|row| row.len() != width) {
        return Err(format!("row {} has {} cells, but its width is {width}", y + 1, rows[y].len()));
    }
    let values: Vec<&Value> = rows.iter().copied().flatten().chain(&listed[rows.len()..]).collect();
    if values.len() != width * height {
        return Err(format!("it has {} cells, but {width} × {height} needs {}", values.len(), width * height));
    }
    let cell = |(at, value): (usize, &&Value)| {
        let cell = number(value).and_then(|cell| u8::try_from(cell).ok());
        cell.ok_or_else(|| {
            format!("row {}, column {} is {}, which is no cell's number", at / width + 1, at % width + 1, brief(value))
        })
    };
    Ok(Grid { width, height, cells: values.iter().enumerate().map(cell).collect::<Result<_, _>>()? })
}
