//! Finds the script inside an HTML page, or a gist that was saved as JSON. Nothing in the page is run.

use std::fmt;
use std::str::Chars;

use memchr::memmem;

use super::chars;

const HEADING: &str = "collisionlayers";
/// Strings within strings, as in `JSON.parse("…")`.
const NESTING: usize = 1;

/// Why a page gave no script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoScript {
    Absent,
    CutShort,
    CompiledOnly,
}

impl fmt::Display for NoScript {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Absent => {
                "it is a web page with no PuzzleScript game in it; if the game is shown in a frame, save the frame's page"
            }
            Self::CompiledOnly => "it is so early an export that it holds only the compiled game, and no script; ask its author for that",
            Self::CutShort => "it is a web page whose game is cut short or damaged; download it again",
        })
    }
}

impl std::error::Error for NoScript {}

/// Whether a text is HTML, or JSON with a script in it.
pub(crate) fn is_page(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || chars::is_space(c));
    let is_tag = |tag: &str| tag.starts_with(|c: char| c.is_ascii_alphabetic() || "!?".contains(c));
    match start.strip_prefix('<') {
        Some(tag) => is_tag(tag) && (!has_heading_line(text) || script(text).is_ok()),
        None => start.starts_with(['{', '[']) && !has_heading_line(text) && in_any_string(text, NESTING).is_some(),
    }
}

fn has_heading_line(text: &str) -> bool {
    has_line(text, HEADING)
}

/// Whether a line has nothing but `heading`, and perhaps a comment.
pub(crate) fn has_line(text: &str, heading: &str) -> bool {
    text.split(['\n', '\r'])
        .filter_map(|line| line.split('(').next())
        .any(|line| chars::trim(line).eq_ignore_ascii_case(heading))
}

/// The script: where an exported page has it, or else in whichever string holds one.
pub(crate) fn script(page: &str) -> Result<String, NoScript> {
    let usual = source_code(page);
    if usual.as_deref().is_ok_and(has_heading_line) {
        return usual;
    }
    match (in_any_string(page, NESTING), usual) {
        // A gist gives only the start of a long file.
        (Some(_), _) if page.contains("\"truncated\": true") || page.contains("\"truncated\":true") => {
            Err(NoScript::CutShort)
        }
        (Some(script), _) => Ok(script),
        (None, Err(NoScript::Absent)) if page.contains("loadableGameDat") => Err(NoScript::CompiledOnly),
        (None, usual) => usual,
    }
}

/// The longest string that is a script, or that holds JSON with such a string. Telling strings from the rest of
/// JavaScript takes a whole parser, so each is found by going outwards from its heading.
fn in_any_string(page: &str, nesting: usize) -> Option<String> {
    const MOST_TRIED: usize = 20;
    let starts_line =
        |at: &usize| ["\\n", "\\r", "\n", "\r"].iter().any(|end| page[..*at].trim_end_matches(' ').ends_with(end));
    let lower = page.to_ascii_lowercase();
    let headings = memmem::find_iter(lower.as_bytes(), HEADING).filter(starts_line).take(MOST_TRIED);
    let script_round = |at: usize, quote: char| {
        let is_bare = |&(start, _): &(usize, &str)| {
            page[..start].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0
        };
        let (start, _) = page[..at].rmatch_indices(quote).find(is_bare)?;
        let mut rest = page[start + 1..].chars();
        let text = string_literal(&mut rest, quote)?;
        let is_whole = page[..start].trim_end().ends_with(|c| "=:(,[n".contains(c))
            && rest.as_str().len() < page.len() - at
            && !rest.as_str().trim_start().starts_with('+');
        if is_whole && ["objects", HEADING, "levels"].iter().all(|heading| has_line(&text, heading)) {
            return Some(text);
        }
        in_any_string(&text, nesting.checked_sub(1).filter(|_| is_whole)?)
    };
    headings
        .filter_map(|at| ['"', '\'', '`'].into_iter().find_map(|quote| script_round(at, quote)))
        .max_by_key(String::len)
}

/// The string that the page gives to `sourceCode`.
///
/// The engine in the page uses that name too, even in strings, so a value that looks like a script is preferred,
/// and then the last.
fn source_code(page: &str) -> Result<String, NoScript> {
    const NAME: &str = "sourceCode";
    let finder = memmem::Finder::new(NAME);
    let mut best = Err(NoScript::Absent);
    let mut best_is_script = false;
    let mut rest = page;
    while let Some(at) = finder.find(rest.as_bytes()) {
        let before = &rest[..at];
        rest = &rest[at + NAME.len()..];
        let Some(value) = rest.trim_start().strip_prefix('=').filter(|_| !before.ends_with(chars::is_word)) else {
            continue;
        };
        let mut value = value.trim_start().chars();
        let Some(quote @ ('"' | '\'' | '`')) = value.next() else { continue };
        let text = string_literal(&mut value, quote);
        rest = value.as_str();
        let declared = ["var", "let", "const"].iter().any(|keyword| before.trim_end().ends_with(keyword));
        match text {
            Some(text) if has_heading_line(&text) => (best, best_is_script) = (Ok(text), true),
            _ if best_is_script || !declared => {}
            Some(text) if text.contains(['\n', '\r']) => best = Ok(text),
            None if rest.is_empty() => best = Err(NoScript::CutShort),
            _ => {}
        }
    }
    best
}

/// Reads a JavaScript string from after its opening quote. JSON's escapes are a subset of these.
fn string_literal(chars: &mut Chars<'_>, quote: char) -> Option<String> {
    let mut text = String::new();
    loop {
        match chars.next()? {
            c if c == quote => return Some(text),
            '\n' | '\r' if quote != '`' => return None,
            '\\' => text.extend(escape(chars)),
            c => text.push(c),
        }
    }
}

fn escape(chars: &mut Chars<'_>) -> Option<char> {
    let code = match chars.next()? {
        'n' => 0x0a,
        'r' => 0x0d,
        't' => 0x09,
        'b' => 0x08,
        'f' => 0x0c,
        'v' => 0x0b,
        'x' => hex(chars, 2)?,
        'u' => unicode_escape(chars)?,
        // A line that is continued.
        '\n' => return None,
        c => c.into(),
    };
    Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
}

fn unicode_escape(chars: &mut Chars<'_>) -> Option<u32> {
    let high = hex(chars, 4)?;
    let mut ahead = chars.as_str().strip_prefix("\\u").unwrap_or_default().chars();
    match (high, hex(&mut ahead, 4)) {
        (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => {
            *chars = ahead;
            Some(0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00))
        }
        _ => Some(high),
    }
}

fn hex(chars: &mut Chars<'_>, digits: usize) -> Option<u32> {
    let (number, rest) = chars.as_str().split_at_checked(digits)?;
    let value = u32::from_str_radix(number, 16).ok()?;
    *chars = rest.chars();
    Some(value)
}
