//! Phrases that more than one screen uses.

use std::time::Duration;

use crate::engine::{Engine, Input};
use crate::game::{Comparison, CounterId, Expr, Game, ObjectId, Quantifier, Selector, Test, TextPart};

pub(crate) fn plural(noun: &str) -> String {
    match noun {
        _ if noun.ends_with(|c: char| !c.is_ascii_lowercase()) => noun.to_owned(),
        _ if ["x", "ss", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{noun}es"),
        _ if noun.ends_with('s') => noun.to_owned(),
        _ => format!("{noun}s"),
    }
}

/// `1 move`, `2 moves`.
pub(crate) fn count(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    if number == "1" { format!("1 {noun}") } else { format!("{number} {}", plural(noun)) }
}

/// People count columns and rows from 1.
pub(crate) fn cell((x, y): (usize, usize)) -> String {
    format!("column {}, row {}", x + 1, y + 1)
}

pub(crate) fn time(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub(crate) fn title(game: &Game) -> &str {
    game.prelude.title.as_deref().unwrap_or("PuzzleScript Game")
}

/// `Level 3`, or `Level 3: Its Name`.
pub(crate) fn level_title(game: &Game, level: usize) -> String {
    let usual = format!("Level {}", level + 1);
    match game.levels[level].name.as_ref().filter(|name| **name != usual || !game.dialect.solves_sections) {
        Some(name) => format!("{usual}: {name}"),
        None => usual,
    }
}

/// A message, cut where it asks for a new line.
pub(crate) fn pieces<'a>(game: &Game, words: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
    words.splitn(if game.dialect.breaks_lines { usize::MAX } else { 1 }, "\\n")
}

pub(crate) fn input(input: Input) -> &'static str {
    match input {
        Input::Up => "up",
        Input::Down => "down",
        Input::Left => "left",
        Input::Right => "right",
        Input::Action => "action",
        Input::Tick => "wait",
        Input::Undo => "undo",
        Input::Restart => "restart",
        Input::Mouse(..) => "click",
        Input::Key(name) => name.as_str(),
    }
}

/// An author's words, with each `{name}` of a counter replaced by its value.
pub(crate) fn filled(words: &str, engine: &Engine) -> String {
    crate::game::fill_counters(words, |name| Some(engine.counter(engine.game().find_counter(name)?)))
}

/// Whether a limit is set that the game's own status line does not show at present, by itself or by a counter made of it.
pub(crate) fn hides_limit(engine: &Engine) -> bool {
    fn reads(expr: &Expr, counter: CounterId) -> bool {
        matches!(expr, &Expr::Counter(it) if it == counter)
            || matches!(expr, Expr::Binary(left, _, right) if reads(left, counter) || reads(right, counter))
    }
    let game = engine.game();
    let text = engine.registers().status.map(|text| game.rules.text(text)).or(game.prelude.status_line.as_ref());
    let is_shown = |counter| text.is_some_and(|text| text.0.contains(&TextPart::Counter(counter)));
    [CounterId::MOVE_LIMIT, CounterId::TIME_LIMIT].into_iter().any(|limit| {
        let mut assignments = game.rules.lines.iter().flat_map(|line| &line.assignments);
        let is_told = is_shown(limit) || assignments.any(|set| is_shown(set.counter) && reads(&set.value, limit));
        engine.counter(limit) > 0 && !is_told
    })
}

/// Whether a sighted player would notice the object.
pub(crate) fn is_visible(game: &Game, object: ObjectId) -> bool {
    Some(object) != game.background && game.object(object).art.is_visible()
}

/// How much an object matters to the puzzle, the most first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Player,
    Goal,
    /// The author put it in the level.
    Piece,
    /// Only rules make it, so it is likely to be there for its looks.
    Scenery,
}

pub(crate) fn role(engine: &Engine, object: ObjectId) -> Role {
    let is_in = |selector: &Selector| selector.objects.contains(&object);
    let is_named = |test: &Test| match test {
        Test::Board(condition) => is_in(&condition.query.subject) || condition.query.on.as_ref().is_some_and(is_in),
        _ => false,
    };
    match engine.game() {
        game if is_in(&game.player) => Role::Player,
        game if game.win_conditions.iter().any(|condition| is_named(&condition.test)) => Role::Goal,
        _ if engine.level().tiles.iter().any(|tile| tile.contains(&object)) => Role::Piece,
        _ => Role::Scenery,
    }
}

/// How far each win condition has got, as `3 of 5 targets`.
pub(crate) fn goals(engine: &Engine) -> Vec<String> {
    let goal = |test: &Test| match test {
        Test::Board(condition) if is_bookkeeping(engine.game(), &condition.query.subject) => None,
        Test::Board(condition) => {
            let (all, on) = engine.count(&condition.query);
            let (name, other) = &condition.query.names;
            let found = if other.is_some() { on } else { all };
            let place = other.as_ref().map(|other| format!(" on {other}")).unwrap_or_default();
            match condition.quantifier {
                Quantifier::All => (all > 0 && other.is_some()).then(|| format!("{on} of {}", count(all, name))),
                Quantifier::No => (found > 0).then(|| format!("{}{place} left", count(found, name))),
                Quantifier::Some => Some(format!("{} of 1 {name}{place}", found.min(1))),
            }
        }
        Test::Compare(Expr::Counter(counter), Comparison::GreaterOrEqual | Comparison::Equal, wanted) => {
            let wanted = match *wanted {
                Expr::Number(number) => number,
                Expr::Counter(other) => engine.counter(other),
                _ => return None,
            };
            Some(format!("{} {} of {wanted}", engine.game().counters[counter.index()].name, engine.counter(*counter)))
        }
        _ => None,
    };
    engine.game().win_conditions.iter().filter_map(|condition| goal(&condition.test)).collect()
}

/// Whether the name is of objects that only the rules can see.
fn is_bookkeeping(game: &Game, selector: &Selector) -> bool {
    !selector.objects.iter().any(|&object| is_visible(game, object))
}
