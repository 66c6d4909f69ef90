//! The tables of sounds.

use rustc_hash::FxHashMap;

use super::Context;
use crate::game::{Cue, MoveSound, Moves, Objects, Seed, SeedId, Sounds};
use crate::source::{Span, code, limits};
use crate::syntax::{Keyword, Name, Script, Sound, Word};

impl Context<'_> {
    pub(super) fn sounds(&mut self) -> Sounds {
        let script = self.script;
        let mut sounds = Sounds::default();
        let mut ids = FxHashMap::default();
        let mut events: FxHashMap<Cue, (usize, Span)> = FxHashMap::default();
        let mut members = 0;
        for sound in &script.sounds {
            let (Sound::Event { seed: Some(seed), .. } | Sound::Object { seed, .. }) = sound else { continue };
            let seed = *ids.entry(script.folded.slice(*seed)).or_insert_with_key(|&digits| {
                sounds.seeds.push(Seed::parse(digits));
                SeedId::new(sounds.seeds.len() - 1)
            });
            match sound {
                &Sound::Event { event, .. } => {
                    let Some(cue) = cue(event, script) else { continue };
                    match events.insert(cue, (events.get(&cue).map_or(sounds.cues.len(), |&(at, _)| at), event.span)) {
                        Some((at, earlier)) => {
                            self.repeated_sound(event, earlier);
                            sounds.cues[at].1 = seed;
                        }
                        None => sounds.cues.push((cue, seed)),
                    }
                }
                Sound::Object { name, verb, directions, .. } => {
                    members += self.names.members(&name.symbol).len();
                    if members > limits::LEGEND_MEMBERS {
                        self.report.refuse(
                            name.span,
                            "sounds are declared for too many objects in all",
                            limits::LEGEND_MEMBERS,
                        );
                        break;
                    }
                    self.object_sound(&mut sounds, *name, verb.keyword, directions, seed);
                }
            }
        }
        sounds
    }

    fn repeated_sound(&mut self, event: Word, earlier: Span) {
        let warning =
            code::REPEATED_SOUND.at(event.span, format!("`{}` has two sounds", self.script.folded.slice(event.span)));
        if earlier == event.span {
            return self.report.add(warning.caption("only the last on its line counts"));
        }
        self.report.add(warning.caption("this one counts").label(earlier, "this one is ignored"));
    }

    fn object_sound(&mut self, sounds: &mut Sounds, name: Name, verb: Keyword, directions: &[Word], seed: SeedId) {
        let meaning = self.names.meaning(name.symbol);
        if meaning.aggregate.is_some() {
            let message = format!("`{}` is made with `and`, so it cannot have a sound", self.script.written(name));
            return self
                .report
                .add(code::MISPLACED_AGGREGATE.at(name.span, message).hint("give the sound to one of its objects"));
        }
        if meaning.set.is_none() {
            self.report.add(
                code::UNKNOWN_NAME.at(name.span, "this name stands for no object").echo_if(self.report.has_errors()),
            );
        }
        let objects =
            || self.names.placements(self.names.members(&name.symbol)).filter(|object| object.layer.is_some());
        let set = || match self.dialect.sounds_each_object {
            true => objects().map(|object| (Objects::from_slice(&[object.id]), seed)).collect(),
            false => Vec::from_iter(meaning.set.as_deref().map(|set| (Objects::from_slice(set), seed))),
        };
        let (list, moves) = match verb {
            Keyword::Create => return sounds.create.extend(set()),
            Keyword::Destroy => return sounds.destroy.extend(set()),
            Keyword::Action | Keyword::LClick | Keyword::RClick => (&mut sounds.moved, super::moves::plain_move(verb)),
            Keyword::Move => (&mut sounds.moved, moves(directions)),
            _ => (&mut sounds.blocked, moves(directions)),
        };
        list.extend(objects().map(|object| MoveSound { object: object.id, moves, seed }));
    }
}

fn moves(directions: &[Word]) -> Moves {
    let named = directions.iter().flat_map(|word| super::moves::directions(word.keyword));
    named.map(|&direction| Moves::of(direction)).reduce(|a, b| a | b).unwrap_or(Moves::DIRECTIONS)
}

/// `pausescreen` has none.
fn cue(event: Word, script: &Script) -> Option<Cue> {
    Some(match event.keyword {
        Keyword::TitleScreen => Cue::TitleScreen,
        Keyword::StartGame => Cue::StartGame,
        Keyword::EndGame => Cue::EndGame,
        Keyword::StartLevel => Cue::StartLevel,
        Keyword::EndLevel => Cue::EndLevel,
        Keyword::ShowMessage => Cue::ShowMessage,
        Keyword::CloseMessage => Cue::CloseMessage,
        Keyword::Undo => Cue::Undo,
        Keyword::Restart => Cue::Restart,
        Keyword::Cancel => Cue::Cancel,
        _ => Cue::Sfx(script.sfx(event)?),
    })
}
