//! Recognises a script that is written in another language than the one it was read in.
//!
//! One such feature can cause an error on nearly every line, and naming it helps more than listing those.

use rustc_hash::FxHashSet;

use crate::source::{Diagnostic, Span, chars, code, limits};
use crate::syntax::{Keyword, LineKind, Script, needs_extensions};

/// Words of the forks' other versions, which pzl lacks.
const MISSING_WORDS: [&str; 3] = ["cell_aspect_ratio", "mclick", "reaction"];

/// If the script uses such features, names them in place of the diagnostics that they probably cause.
pub(super) fn explain_errors(diagnostics: Vec<Diagnostic>, script: &Script, is_playable: bool) -> Vec<Diagnostic> {
    let line_of = |diagnostic: &Diagnostic| diagnostic.span.map_or(u32::MAX, |span| script.source.line_of(span.start));
    let faulty: FxHashSet<u32> = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(line_of).collect();
    let mut found: Vec<Diagnostic> =
        diagnostics.iter().filter(|other| other.code == code::NEEDS_EXTENSIONS).cloned().collect();
    for (line, &kind) in (1..).zip(&script.lines) {
        // Sprite transforms read as aliases or colours, and do their harm further on.
        let may_hide = !is_playable && kind == LineKind::ObjectName;
        if faulty.contains(&line) || may_hide && found.len() < limits::DIAGNOSTICS {
            found.extend(feature_on(line, kind, script));
        }
    }
    found.sort_by_cached_key(|feature| feature.span.map_or(0, |span| u64::from(span.start)));
    let Some(first) = found.first().map(line_of) else { return diagnostics };
    let explained: FxHashSet<u32> = found.iter().map(line_of).collect();
    let mut named = FxHashSet::default();
    // One line opens the gate to all the extensions.
    found.retain(|feature| named.insert((feature.code == code::OTHER_DIALECT).then(|| feature.message.clone())));
    let is_kept = |line: u32| !explained.contains(&line) && (is_playable || line < first);
    let (mut kept, hidden): (Vec<_>, Vec<_>) = diagnostics.into_iter().partition(|other| is_kept(line_of(other)));
    if hidden.iter().any(|other| other.is_error() && !explained.contains(&line_of(other))) {
        found[0].hints.push("later errors are not shown, since they may follow from this".to_owned());
    }
    kept.extend(found);
    kept.sort_by_cached_key(Diagnostic::order);
    kept
}

fn feature_on(line: u32, kind: LineKind, script: &Script) -> Option<Diagnostic> {
    let whole = script.folded.range(script.source.line_span(line));
    let text = script.folded.slice(script.folded.span(whole.clone()));
    let text = text.split('(').next().unwrap_or_default();
    let mut start = whole.start;
    let is_alone = chars::trim(text).split(chars::is_space).count() == 1;
    let mut is_first = true;
    for piece in text.split_inclusive(|c| chars::is_space(c) || kind == LineKind::Rule && "[]|".contains(c)) {
        let word = piece.trim_end_matches(|c| chars::is_space(c) || kind == LineKind::Rule && "[]|".contains(c));
        let span = script.folded.span(start..start + word.len());
        start += piece.len();
        if word == Keyword::Message.text() {
            break;
        }
        if !word.is_empty() {
            let is_first = std::mem::take(&mut is_first);
            if word.starts_with("//") && kind != LineKind::Row && !script.style.slashes {
                return Some(slashes(span, script));
            }
            if MISSING_WORDS.contains(&word) && !is_defined(word, script) {
                let error = code::OTHER_DIALECT.at(span, format!("`{word}` is from another engine, and pzl lacks it"));
                return Some(error.hint("remove it, or open the game in the engine that it was written for"));
            }
            if let Some(what) =
                feature(word, kind, is_first, is_alone, script).filter(|_| !script.language.is_extended())
            {
                return Some(needs_extensions(span, &what, script));
            }
        }
    }
    None
}

fn is_defined(word: &str, script: &Script) -> bool {
    let symbol = script.symbols.find(word);
    script.definitions().any(|name| Some(name.symbol) == symbol)
}

/// What a classic script's word would be in the extended language. Its rules and settings have been named already.
fn feature(word: &str, kind: LineKind, is_first: bool, is_alone: bool, script: &Script) -> Option<String> {
    use LineKind::{Colours, Layer, Legend, ObjectName, Pixels, Row, Rule, Sound};
    let is = |word, class: fn(Keyword) -> bool| script.symbols.keyword(word).is_some_and(class);
    let is_numbered =
        word.strip_prefix("sfx").is_some_and(|number| number.parse::<u32>().is_ok_and(|number| number > 10));
    match kind {
        Row if is_first && !is_alone && is(word, Keyword::is_level_setting) => Some(format!("`{word}`")),
        _ if is_first && is_alone && is(word, Keyword::is_tag_heading) => {
            Some(format!("the {} section", word.to_uppercase()))
        }
        Sound if is_numbered && !is_defined(word, script) => Some("a sound beyond `sfx10`".to_owned()),
        Sound if word.starts_with("afx:") => Some("an animation".to_owned()),
        ObjectName | Colours | Pixels | Rule | Legend | Layer => {
            let (before, after) = word.split_once(':')?;
            match is(before, Keyword::is_transform) {
                true => Some(format!("`{before}:` in a sprite")),
                false => (before.ends_with(chars::is_word) && after.starts_with(chars::is_word))
                    .then(|| "a name with a tag after `:`".to_owned()),
            }
        }
        _ => None,
    }
}

fn slashes(span: Span, script: &Script) -> Diagnostic {
    if script.style.is_imposed && !script.language.is_extended() {
        return needs_extensions(span, "a comment that starts with `//`", script);
    }
    let error = code::OTHER_DIALECT.at(span, "`//` opens a comment only if the first comment of the prelude starts so");
    error.hint("put this comment in parentheses; or start the script with a `//` comment, as PuzzleScript Next does")
}
