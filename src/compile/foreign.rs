//! Recognises a script that is written in another language than the one it was read in.
//!
//! One such feature can cause an error on nearly every line, and naming it helps more than listing those.

use rustc_hash::FxHashSet;

use crate::source::{Diagnostic, Span, chars, code, limits};
use crate::syntax::{Keyword, Language, LineKind, Script, needs_extensions};

/// Settings of PuzzleScript Plus and PuzzleScript Next.
const SETTINGS: &str = "allow_undo_level animate_interval author_color auto_level_titles case_sensitive cell_aspect_ratio \
    continue_is_level_select custom_font debug_switch enable_pause export_options font_size game_uri keyhint_color \
    level_select_lock level_select_solve_symbol level_select_unlocked_ahead level_select_unlocked_rollover \
    level_title_style load_images local_radius message_text_align mouse_clicks mouse_rdrag mouse_rup \
    runtime_metadata_twiddling runtime_metadata_twiddling_debug show_level_title_in_menu sitelock_hostname_whitelist \
    sitelock_origin_whitelist skip_title_screen smoothscreen smoothscreen_debug text_controls text_message_continue \
    title_color tween_easing tween_snap";
const RULE_WORDS: &str = "goto quit link log global once lclick rclick mclick reaction";
const LEVEL_WORDS: &str = "goto link title input";
const SPRITE_WORDS: &str = "copy rot flip shift translate scale canvas text";

enum Feature {
    Foreign(String),
    /// One that pzl has, behind the gate.
    Gated(String),
}

fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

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
    found.sort_by_key(|feature| feature.span);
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
    kept.sort_by_key(Diagnostic::order);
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
            match feature(word, kind, std::mem::take(&mut is_first), is_alone, script) {
                Some(Feature::Foreign(what)) => return Some(foreign(span, &what)),
                Some(Feature::Gated(what)) => return Some(needs_extensions(span, &what)),
                None => {}
            }
        }
    }
    None
}

fn feature(word: &str, kind: LineKind, is_first: bool, is_alone: bool, script: &Script) -> Option<Feature> {
    let symbol = script.symbols.find(word);
    let is_defined = || script.definitions().any(|name| Some(name.symbol) == symbol);
    let is_numbered = |prefix| word.strip_prefix(prefix).is_some_and(|number: &str| number.parse::<u16>().is_ok());
    let is_keyword = symbol.is_some_and(|symbol| symbol.keyword().is_some());
    let foreign = |what: String| Some(Feature::Foreign(what));
    match kind {
        LineKind::Row if is_first && !is_alone && symbol.is_some_and(|symbol| symbol.is(Keyword::is_level_setting)) => {
            (script.language == Language::Classic).then(|| Feature::Gated(format!("`{word}`")))
        }
        LineKind::Row if is_first && !is_alone && is_one_of(LEVEL_WORDS, word) => {
            foreign(format!("`{word}` between levels"))
        }
        _ if is_first && is_alone && matches!(word, "tags" | "mappings") => {
            foreign(format!("the {} section", word.to_uppercase()))
        }
        LineKind::Row => None,
        _ if word.starts_with("//") => foreign("a comment that starts with `//`".to_owned()),
        LineKind::Setting if is_first && is_one_of(SETTINGS, word) => foreign(format!("`{word}`")),
        LineKind::Rule | LineKind::Sound
            if !is_keyword && (is_numbered("sfx") || is_numbered("afx")) && !is_defined() =>
        {
            foreign("a sound beyond `sfx0` to `sfx10`".to_owned())
        }
        LineKind::Rule if (is_one_of(RULE_WORDS, word) || is_one_of(SETTINGS, word)) && !is_defined() => {
            foreign(format!("`{word}` in a rule"))
        }
        LineKind::ObjectName
        | LineKind::Colours
        | LineKind::Pixels
        | LineKind::Rule
        | LineKind::Legend
        | LineKind::Layer => {
            let (before, after) = word.split_once(':')?;
            match is_one_of(SPRITE_WORDS, before) {
                true => foreign(format!("`{before}:` in a sprite")),
                false => (before.ends_with(chars::is_word) && after.starts_with(chars::is_word))
                    .then(|| Feature::Foreign("a name with a tag after `:`".to_owned())),
            }
        }
        _ => None,
    }
}

fn foreign(span: Span, what: &str) -> Diagnostic {
    let error = code::OTHER_DIALECT.at(span, format!("{what} is from PuzzleScript Plus or Next, and pzl lacks it"));
    error.hint("remove it, or open the game in the engine that it was written for")
}
