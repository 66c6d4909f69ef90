//! Where `goto` and `link` lead.

use super::Context;
use crate::game::Link;
use crate::source::{Diagnostic, code, nearest};
use crate::syntax::{Name, Phrase};

impl Context<'_> {
    /// The place in `Game::sections` that a `goto` names.
    pub(super) fn goto_target(&mut self, name: &Phrase) -> Option<usize> {
        let (places, folded) = (self.places, name.text.to_lowercase());
        let error = |message: String| code::UNKNOWN_SECTION.at(name.span, message);
        let error = match places.by_folded_name.get(&folded).map(Vec::as_slice) {
            Some(&[(section, _)]) => return Some(section),
            Some(&[(_, first), (_, second), ..]) => error(format!("several sections are called `{}`", name.text))
                .label(first, "this is one")
                .label(second, "and this is another")
                .hint("rename one: letter case makes no difference to `goto`"),
            _ => {
                let sections = places.sections.iter().filter(|section| !section.is_ending());
                let error = error(format!("there is no section called `{}` to go to", name.text));
                let hint = "a section starts at its `section NAME` line, and needs a level or a message below that";
                self.suggest_place(error, name, sections.map(|section| section.name.as_str()), hint)
            }
        };
        self.report.add(error);
        None
    }

    pub(super) fn link(&mut self, object: Name, target: &Phrase) -> Option<Link> {
        let (places, meaning) = (self.places, self.names.meaning(object.symbol));
        let error = match (self.names.single_object(object.symbol), places.link_targets.get(&target.text)) {
            (Some(object), Some(&entry)) => return Some(Link { object, entry }),
            (None, _) if meaning.definition.is_none() => self.script.unknown_name(object, self.report),
            (None, _) => code::BAD_LINK
                .at(object.span, "a link takes a single object")
                .hint("write a `link` line for each object that this name stands for"),
            (_, None) => {
                let error = code::BAD_LINK.at(target.span, format!("no section or level is called `{}`", target.text));
                let mut names: Vec<&str> = Vec::new();
                if self.report.wants_suggestions() {
                    names.extend(places.link_targets.keys().map(String::as_str));
                    names.sort_unstable();
                }
                self.suggest_place(error, target, names.into_iter(), "name it with `section NAME` or `level NAME`")
            }
        };
        self.report.add(error);
        None
    }

    fn suggest_place<'n>(
        &self,
        error: Diagnostic,
        name: &Phrase,
        names: impl Iterator<Item = &'n str>,
        hint: &str,
    ) -> Diagnostic {
        let names = names.take_while(|_| self.report.wants_suggestions());
        let names: Vec<(String, &str)> = names.map(|name| (name.to_lowercase(), name)).collect();
        let folded = name.text.to_lowercase();
        let near = nearest(&folded, names.iter().map(|(name, _)| name.as_str()));
        let spelt = |wanted: &str| names.iter().find(|(name, _)| name == wanted).map(|&(_, name)| name);
        error.suggest(spelt(&folded).or_else(|| spelt(near?)), hint)
    }
}
