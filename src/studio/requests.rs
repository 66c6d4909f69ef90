//! Every request, with its arguments and its answer. `web/studio/protocol.ts` is written from this list.

use std::collections::BTreeMap;

use super::analysis::{Analysis, Problem};
use super::edit::{Edit, Range};
use super::files::Opened;
use super::ideas::Idea;
use super::levels::Arrangement;
use super::sprites::{Easel, Painting};
use super::state::Studio;
use super::status::Status;
use super::testing::{OwnWin, TestReport};
use super::verdicts::Progress;
use crate::game::{File, Rgba};
use crate::ide::completion::Completion;
use crate::workshop::{Control, StepAction};

/// `part.name(arguments) -> answer` calls that method of that field. After `[project]` it is given the project too, and
/// with `or String` it can refuse.
macro_rules! requests {
    ($($part:ident . $name:ident $([$project:ident])? ($($argument:ident: $type:ty),*) -> $answer:ty $([or $refusal:ty])?;)*) => {
        impl Studio {
            /// `arguments` is a JSON list, and the answer is JSON. A refusal is words for the designer.
            pub(crate) fn ask(&mut self, request: &str, arguments: &str) -> Result<String, String> {
                let mut arguments = serde_json::from_str::<Vec<&serde_json::value::RawValue>>(arguments).map_err(|error| error.to_string())?.into_iter();
                match request {
                    $(stringify!($name) => {
                        $(let $argument: $type = serde_json::from_str(arguments.next().map_or("null", |it| it.get())).map_err(|error| error.to_string())?;)*
                        let answer = self.$part.$name($(&self.$project,)? $($argument),*);
                        $(let answer = answer.map_err(|refusal: $refusal| refusal)?;)?
                        serde_json::to_string::<$answer>(&answer).map_err(|error| error.to_string())
                    })*
                    _ => Err(format!("there is no request `{request}`")),
                }
            }
        }

        #[cfg(test)]
        pub(super) fn declare(types: &mut super::tests::Declarations) {
            $(
                let arguments: Vec<String> = vec![$(format!("{}: {}", stringify!($argument), types.name::<$type>())),*];
                let answer = types.name::<$answer>();
                types.requests.push(format!("{}({}): {answer};", stringify!($name), arguments.join(", ")));
            )*
        }
    };
}

requests! {
    project.set_script(text: String) -> ();
    project.set_tests(text: String) -> ();
    project.set_files(files: BTreeMap<String, File>) -> ();

    project.analyse() -> Analysis;
    project.problems(lints: bool) -> Vec<Problem>;
    project.explain(code: String) -> String [or String];
    project.complete(at: u32) -> Vec<Completion>;
    project.hover(at: u32) -> Option<(String, Option<Range>)>;
    project.definition(at: u32) -> Option<Range>;
    project.occurrences(at: u32) -> Vec<Range>;
    project.renamable(at: u32) -> Range [or String];
    project.rename(at: u32, name: String) -> Vec<Edit> [or String];
    project.format() -> Vec<Edit> [or String];
    project.spell_colour(colour: Rgba) -> String;
    project.assembly() -> String;

    project.easel(name: String) -> Easel [or String];
    project.paint(name: String, painting: Painting) -> Vec<Edit> [or String];
    project.trace_image(name: String, width: usize, rgba: Vec<u8>) -> Vec<Edit> [or String];
    project.new_sounds(family: usize, chance: u32) -> Vec<String>;
    project.like_sounds(seed: String, chance: u32) -> Vec<String>;
    project.use_sound(event: String, seed: String) -> Vec<Edit> [or String];

    project.thumbnail(level: usize) -> String [or String];
    project.arrange(how: Arrangement) -> Vec<Edit> [or String];
    verdicts.solve[project](first: usize) -> Progress [or String];
    ideas.start_ideas[project](level: usize, seed: String, min_moves: Option<usize>) -> () [or String];
    ideas.more_ideas[project]() -> Vec<Idea> [or String];

    project.run_tests() -> TestReport [or String];
    project.levels_not_won() -> Vec<usize> [or String];
    project.record_test(level: usize, own: Option<OwnWin>) -> (String, bool) [or String];

    project.open(name: String, all: BTreeMap<String, File>) -> Opened [or String];
    project.save(old: File) -> File;
    project.export_page(player: String, is_plain: bool) -> String [or String];

    stage.follow[project](level: usize) -> ();
    stage.status() -> Option<Status>;
    stage.take_strokes() -> Vec<Vec<Edit>>;
    stage.go_to_level(level: usize) -> () [or String];
    stage.go_to_title() -> () [or String];
    stage.resume() -> () [or String];
    stage.edit() -> () [or String];
    stage.control(control: Control) -> () [or String];
    stage.search_brushes(words: String) -> () [or String];
    stage.brush_pictures(brushes: Vec<usize>) -> Vec<String> [or String];
    stage.step(action: StepAction) -> () [or String];
    stage.set_breaks(lines: Vec<u32>) -> () [or String];
    stage.why(line: u32) -> String [or String];
    stage.watch(level: usize, moves: String) -> () [or String];
    stage.watch_replay(text: String) -> () [or String];
    stage.try_level(after: usize, lines: Vec<String>) -> () [or String];
    stage.own_wins() -> Vec<OwnWin> [or String];
    stage.gif() -> File [or String];
}
