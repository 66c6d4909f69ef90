//! Sokoban collections as XML: `.slc`.

use quick_xml::Reader;
use quick_xml::escape::{escape, resolve_predefined_entity};
use quick_xml::events::{BytesStart, Event};

use super::collection::{Collection, Details, given, one_line};
use super::grid::{Kind, folded};
use super::sok::board;

/// A `Level` element that has not ended yet.
#[derive(Default)]
struct Draft {
    line: usize,
    details: Details,
    rows: Vec<String>,
}

#[derive(Default)]
struct Reading {
    collection: Collection,
    level: Option<Draft>,
    /// The text since the last tag.
    text: String,
    depth: usize,
}

pub(super) fn read(xml: &str) -> Result<Collection, String> {
    let line_ends: Vec<usize> = memchr::memchr_iter(b'\n', xml.as_bytes()).collect();
    let line_at = |at: u64| line_ends.partition_point(|&end| (end as u64) < at) + 1;
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut reading = Reading::default();
    loop {
        let line = line_at(reader.buffer_position());
        match reader.read_event().and_then(|event| reading.take(event, line)) {
            Ok(true) => {}
            Ok(false) if reading.depth == 0 => return Ok(reading.collection),
            Ok(false) => return Err(format!("line {line}: the XML ends before all its elements are closed")),
            Err(error) => return Err(format!("line {line}: this is not well-formed XML: {error}")),
        }
    }
}

impl Reading {
    /// Returns false at the end of the file.
    fn take(&mut self, event: Event, line: usize) -> quick_xml::Result<bool> {
        match event {
            Event::Start(tag) => self.open(&tag, line)?,
            Event::End(tag) => self.close(&folded(&String::from_utf8_lossy(tag.local_name().as_ref()))),
            Event::Text(text) => self.text += &text.decode()?,
            Event::CData(text) => self.text += &text.decode()?,
            Event::GeneralRef(entity) => match entity.resolve_char_ref()? {
                Some(c) => self.text.push(c),
                None => {
                    let name = entity.decode()?;
                    self.text += &resolve_predefined_entity(&name).map_or_else(|| format!("&{name};"), String::from);
                }
            },
            Event::Eof => return Ok(false),
            _ => {}
        }
        Ok(true)
    }

    fn open(&mut self, tag: &BytesStart, line: usize) -> quick_xml::Result<()> {
        self.depth += 1;
        self.text.clear();
        let attribute = |wanted: &str| -> quick_xml::Result<Option<String>> {
            for attribute in tag.attributes() {
                let attribute = attribute?;
                if attribute.key.local_name().as_ref().eq_ignore_ascii_case(wanted.as_bytes()) {
                    return Ok(given(&attribute.unescape_value()?));
                }
            }
            Ok(None)
        };
        match folded(&String::from_utf8_lossy(tag.local_name().as_ref())).as_str() {
            "levelcollection" => self.collection.author = attribute("copyright")?,
            "level" => {
                let details = Details { name: attribute("id")?, author: attribute("copyright")?, ..Details::default() };
                self.level = Some(Draft { line, details, rows: Vec::new() });
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        self.depth = self.depth.saturating_sub(1);
        let text = std::mem::take(&mut self.text);
        match (name, &mut self.level) {
            ("level", level) => {
                let Draft { line, details, rows } = level.take().unwrap_or_default();
                let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
                let grid = self.collection.check_room().and_then(|()| board::read(&rows));
                self.collection.add(Some(format!("line {line}")), details, grid.map(|grid| (Kind::Sokoban, grid)));
            }
            ("l", Some(level)) => level.rows.push(text.trim_matches(['\r', '\n']).into()),
            (_, Some(level)) => drop(level.details.set_field(name, &text)),
            ("title", None) => self.collection.title = given(&text),
            ("description" | "email" | "url", None) => self.collection.comments.extend(text.lines().filter_map(given)),
            _ => {}
        }
    }
}

pub(super) fn write(collection: &Collection) -> String {
    let safe = |text: &str| escape(one_line(text)).into_owned();
    let copyright = |author: &Option<String>| author.as_ref().map(|author| format!(" Copyright=\"{}\"", safe(author)));
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>\n");
    xml += &format!("  <Title>{}</Title>\n", safe(collection.title.as_deref().unwrap_or_default()));
    let description: Vec<String> = collection.comments.iter().map(|comment| safe(comment)).collect();
    xml += &format!("  <Description>{}</Description>\n", description.join("\n"));
    xml += &format!("  <LevelCollection{}>\n", copyright(&collection.author).unwrap_or_default());
    for (number, puzzle) in (1..).zip(&collection.puzzles) {
        let rows = board::write(&puzzle.grid);
        let id = puzzle.details.name.as_deref().map_or_else(|| format!("Level {number}"), safe);
        let (width, height) = (rows.iter().map(String::len).max().unwrap_or(0), rows.len());
        let author = copyright(&puzzle.details.author).unwrap_or_default();
        xml += &format!("    <Level Id=\"{id}\" Width=\"{width}\" Height=\"{height}\"{author}>\n");
        xml.extend(rows.iter().map(|row| format!("      <L>{row}</L>\n")));
        xml += "    </Level>\n";
    }
    xml + "  </LevelCollection>\n</SokobanLevels>\n"
}
