//! The sound bench.

use serde::Serialize;

use super::edit::{Edit, Range, edits, range};
use super::project::Project;
use crate::ide::Document;
use crate::sound::{self, Family};
use crate::source::{Span, chars};
use crate::syntax::{Keyword, LineKind, Script, Sound};
use crate::workshop::lines::added_to_section;

const OFFERED: usize = 8;
/// A seed is a hash of its sound, so like ones are found by trying this many.
const TRIED: usize = 6000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SoundLine {
    /// What is written before the seed.
    event: String,
    /// With any volume.
    seed: String,
    /// Of its digits.
    range: Range,
}

pub(super) fn sound_lines(document: &Document) -> Vec<SoundLine> {
    let (script, source) = (document.script(), &document.source);
    let line = |sound: &Sound| {
        let (first, seed) = match *sound {
            Sound::Event { event, seed } => (event.span, seed?),
            Sound::Object { name, seed, .. } => (name.span, seed),
        };
        let digits = source.slice(seed).bytes().take_while(u8::is_ascii_digit).count() as u32;
        (digits > 0).then(|| SoundLine {
            event: chars::trim(source.slice(Span { start: first.start.min(seed.start), end: seed.start })).to_owned(),
            seed: source.slice(seed).to_owned(),
            range: range(document, Span { start: seed.start, end: seed.start + digits }),
        })
    };
    let mut lines: Vec<SoundLine> = script.sounds.iter().filter_map(line).collect();
    lines.sort_by_key(|line| line.range.from);
    lines.dedup_by_key(|line| line.range.from);
    lines
}

pub(super) fn sound_events(script: &Script) -> Vec<String> {
    const MOST_OBJECTS: usize = 50;
    let moments =
        "endlevel startlevel startgame endgame titlescreen undo restart cancel showmessage closemessage sfx0 sfx1 sfx2";
    let objects = script.object_names.iter().take(MOST_OBJECTS).map(|&name| script.written(name));
    let deeds = objects.flat_map(|name| ["move", "cantmove", "create", "destroy"].map(|verb| format!("{name} {verb}")));
    moments.split(' ').map(String::from).chain(deeds).collect()
}

impl Project {
    /// `family` is a place in `SOUND_FAMILIES`, and `chance` any number.
    pub(super) fn new_sounds(&self, family: usize, chance: u32) -> Vec<String> {
        let (family, mut random) = (Family::ALL[family % Family::ALL.len()], fastrand::Rng::with_seed(chance.into()));
        (0..OFFERED).map(|_| family.random_seed(&mut random).to_string()).collect()
    }

    pub(super) fn like_sounds(&self, seed: String, chance: u32) -> Vec<String> {
        let last_digit = seed.split(':').next().and_then(|digits| digits.chars().last()?.to_digit(10));
        let (family, mut random) =
            (Family::ALL[last_digit.unwrap_or(0) as usize], fastrand::Rng::with_seed(chance.into()));
        sound::nearest(&seed, (0..TRIED).map(|_| family.random_seed(&mut random)), OFFERED)
            .iter()
            .map(u64::to_string)
            .collect()
    }

    /// It takes the place of any seed that the event has.
    pub(super) fn use_sound(&self, event: String, seed: String) -> Result<Vec<Edit>, String> {
        let (document, words) = (&self.document, |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let event = Some(words(&event)).filter(|event| !event.is_empty()).ok_or("say what the sound is for")?;
        let fix = match sound_lines(document).iter().rfind(|line| words(&line.event).eq_ignore_ascii_case(&event)) {
            Some(SoundLine { range, .. }) => {
                let span = Span { start: document.offset_after(range.from), end: document.offset_after(range.to) };
                crate::source::Fix { span, replacement: seed }
            }
            None => added_to_section(document.script(), Keyword::Sounds, LineKind::Sound, &[format!("{event} {seed}")])
                .ok_or("the script has no SOUNDS section")?,
        };
        Ok(edits(document, [&fix]))
    }
}
