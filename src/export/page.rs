//! A game as one web page, which holds its script, the player as WebAssembly, and all else that it needs.

use std::fmt::Write;
use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};

use crate::game::{Attachments, Game, Mouse, OwnKey, Prelude, Rgb};
use crate::render::{self, Font};
use crate::source::limits;
use crate::source::page::{self, NoScript};

const TEMPLATE: &str = include_str!("../../web/page/page.html");
const STYLE: &str = include_str!("../../web/page/page.css");
/// `web/build.sh` writes these two.
#[cfg(any(feature = "cli", test))]
pub(crate) const PLAYER: &str = include_str!("../../web/built/pzl.wasm.txt");
const CODE: &str = include_str!("../../web/built/page.js");

/// A script that would make its page this long is packed. Any other stands as in the reference's pages, where other
/// tools look for it.
const LONG_PAGE: usize = 1_500_000;
const PACKED_SCRIPT: &str = r#"<script id="script" type="application/gzip">"#;
const PACKED_ATTACHMENTS: &str = r#"<script id="attachments" type="application/gzip">"#;
const UNIFONT: &str = "<!-- From GNU Unifont, under the SIL Open Font License 1.1. -->";
const DEJAVU: &str = "<!-- From the DejaVu fonts, under their licence. Copyright (c) 2003 Bitstream, Inc. -->";

/// `player` is `PLAYER`, which the studio keeps outside its own module.
pub(crate) fn page(game: &Game, script: &str, player: &str) -> String {
    let attachments = Some(Attachments::of(game)).filter(|it| !it.is_empty());
    let attachments = attachments.map(|it| format!("\n{PACKED_ATTACHMENTS}{}</script>", packed(&it.to_json())));
    let glyphs = glyphs(game, script) + &attachments.unwrap_or_default();
    let plain = filled(game, player, &format!("<script>var sourceCode={};</script>{glyphs}", string_literal(script)));
    if plain.len() < LONG_PAGE || game.music.pieces.iter().any(|piece| piece.path.is_some() && piece.data.is_some()) {
        return plain;
    }
    filled(game, player, &format!("{PACKED_SCRIPT}{}</script>{glyphs}", packed(script)))
}

/// The element that holds what the game needs of fonts: a line of bitmaps, and perhaps one of outlines.
fn glyphs(game: &Game, script: &str) -> String {
    let outlines = Some(render::outlines_for(game)).filter(|outlines| !outlines.is_empty());
    let (notice, lines) = match (Font::subset(script), outlines.and_then(|it| serde_json::to_string(&it).ok())) {
        (None, None) => return String::new(),
        (Some(bitmaps), None) => (UNIFONT.to_owned(), bitmaps),
        (bitmaps, Some(outlines)) => {
            (format!("{UNIFONT}\n{DEJAVU}"), format!("{}\n{outlines}", bitmaps.as_deref().unwrap_or("{}")))
        }
    };
    let notice = if cfg!(feature = "unifont") { format!("\n{notice}") } else { String::new() };
    format!("{notice}\n<script id=\"glyphs\" type=\"application/gzip\">{}</script>", packed(&lines))
}

pub(super) fn packed(text: &str) -> String {
    let mut gzipped = Vec::new();
    GzEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut gzipped).expect("reading from memory");
    BASE64_STANDARD.encode(gzipped)
}

/// The script in a page, whether `page` wrote it or the reference did.
pub(crate) fn script(page: &str) -> Result<String, NoScript> {
    unpacked(page, PACKED_SCRIPT, limits::SCRIPT_BYTES).unwrap_or_else(|| page::script(page))
}

pub(crate) fn attachments(page: &str) -> Attachments {
    let json = unpacked(page, PACKED_ATTACHMENTS, limits::FILE_BYTES).and_then(Result::ok);
    json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// The text in the element that starts with `tag`, if the page has one.
fn unpacked(page: &str, tag: &str, limit: usize) -> Option<Result<String, NoScript>> {
    let packed = page.lines().find_map(|line| line.strip_prefix(tag))?;
    let packed = packed.split_once("</script>").and_then(|(packed, _)| BASE64_STANDARD.decode(packed).ok());
    // A few bytes can unpack to any length.
    let text = packed.and_then(|packed| io::read_to_string(GzDecoder::new(&packed[..]).take(limit as u64 + 1)).ok());
    Some(text.filter(|text| text.len() <= limit).ok_or(NoScript::CutShort))
}

/// `script` is the elements that hold it and its glyphs.
fn filled(game: &Game, player: &str, script: &str) -> String {
    let prelude = &game.prelude;
    let value = |name: &str| match name {
        "title" => text(prelude.title.as_deref().unwrap_or("PuzzleScript Game")),
        "byline" => byline(prelude),
        "paper" => color(prelude.settings.paper()),
        "ink" => color(prelude.settings.ink()),
        "traits" => traits(game),
        "version" => env!("CARGO_PKG_VERSION").to_owned(),
        "style" => STYLE.to_owned(),
        "script" => script.to_owned(),
        "player" => player.to_owned(),
        "code" => CODE.to_owned(),
        "keys" => {
            let button = |(place, key): (usize, &OwnKey)| {
                format!(
                    r#"<button type="button" data-hold="{place}">{}</button>"#,
                    text(&key.name.as_str().replace('_', " "))
                )
            };
            game.keys.iter().enumerate().map(button).collect()
        }
        "right" => {
            // An object that the author has named may say what the button does.
            let name = prelude.mouse[Mouse::Right as usize].map(|object| game.object(object).name.as_str());
            text(name.filter(|name| !name.eq_ignore_ascii_case("rmb")).unwrap_or("right click"))
        }
        _ => unreachable!("the template has no blank named {name}"),
    };
    fill(TEMPLATE, value)
}

/// Fills each `{{blank}}` in one pass, so that a game's words are never taken for one.
pub(super) fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let fill = |piece: &str| piece.split_once("}}").map_or(piece.to_owned(), |(name, rest)| value(name) + rest);
    template.split("{{").map(fill).collect()
}

/// Words that stay words, between tags or in an attribute.
fn text(words: &str) -> String {
    let mut html = String::new();
    for character in words.chars() {
        match character {
            '&' | '<' | '>' | '"' | '\'' | '`' => drop(write!(html, "&#{};", u32::from(character))),
            _ if character.is_control() => html.push(' '),
            _ => html.push(character),
        }
    }
    html
}

/// A JavaScript string that cannot end its `<script>`, or open a comment in it.
fn string_literal(script: &str) -> String {
    serde_json::Value::from(script).to_string().replace('<', "\\u003c")
}

fn color([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn byline(prelude: &Prelude) -> String {
    let author = prelude.author.as_ref().map(|author| format!("by {author}"));
    let words = text(author.as_deref().or(prelude.homepage.as_deref()).unwrap_or_default());
    match prelude.homepage.as_deref().and_then(web_address) {
        Some(address) => format!(r#"<a href="{}" target="_blank" rel="noopener">{words}</a>"#, text(&address)),
        None => words,
    }
}

/// Scripts mostly leave the scheme out. Any but the web's own could run code.
fn web_address(homepage: &str) -> Option<String> {
    let has_scheme =
        |scheme: &&str| homepage.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme));
    let scheme = ["http://", "https://"].into_iter().find(has_scheme);
    let rest = &homepage[scheme.map_or(0, str::len)..];
    let host = rest.split(['/', '?', '#']).next()?;
    let is_host = host.contains('.') && host.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c));
    (is_host && !rest.contains(char::is_whitespace)).then(|| format!("{}{rest}", scheme.unwrap_or("https://")))
}

/// The classes by which the style hides the buttons that this game has no use for.
fn traits(game: &Game) -> String {
    let prelude = &game.prelude;
    let traits = [
        ("no-keys", prelude.nokeyboard || game.presentation.is_for_mouse && game.player.objects.is_empty()),
        ("no-hints", !game.extras.hints),
        ("no-levels", !game.extras.level_select),
        ("plain", game.extras.is_plain()),
        ("no-undo", prelude.settings.noundo && !prelude.changes_settings),
        ("no-restart", prelude.settings.norestart && !prelude.changes_settings),
        ("no-right-click", ![Mouse::Right, Mouse::RightDrag, Mouse::RightUp].into_iter().any(|it| prelude.takes(it))),
    ];
    traits.into_iter().filter_map(|(class, holds)| holds.then_some(class)).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_script_that_is_damaged_or_endless_is_refused() {
        let game = crate::compile::game_of(crate::catalog::GAMES[0].script);
        let long = "(é)\n".repeat(LONG_PAGE / 10);
        let whole = page(&game, &long, PLAYER);
        assert_eq!(script(&whole), Ok(long));
        let start = whole.find(PACKED_SCRIPT).unwrap() + PACKED_SCRIPT.len();
        assert_eq!(script(&whole[..start + 100]), Err(NoScript::CutShort));
        assert_eq!(script(&format!("{}{}", &whole[..start + 100], &whole[start + 104..])), Err(NoScript::CutShort));
        assert_eq!(script(&page(&game, &" ".repeat(limits::SCRIPT_BYTES + 1), PLAYER)), Err(NoScript::CutShort));
    }

    #[test]
    fn only_a_web_address_becomes_a_link() {
        assert_eq!(web_address("www.example.com/a?b").as_deref(), Some("https://www.example.com/a?b"));
        assert_eq!(web_address("HTTP://example.com").as_deref(), Some("http://example.com"));
        for other in ["javascript:alert(document.title)", "data:text/html,a.b", "@me", "me@example.com", "see a.b", "é"]
        {
            assert_eq!(web_address(other), None, "{other}");
        }
    }
}
