//! What a script says, with the place of each part. A line that a fault drops has no node.

use super::{Folded, Keyword, Language, Symbol, Symbols};
use crate::source::{Source, Span, chars, nearest};

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) folded: Folded,
    pub(crate) symbols: Symbols,
    pub(crate) language: Language,
    /// What each line was read as. The first is line 1.
    pub(crate) lines: Vec<LineKind>,
    /// Each outermost comment with its parentheses, in order. One may span lines.
    pub(crate) comments: Vec<Span>,
    pub(crate) headings: Vec<Word>,
    pub(crate) settings: Vec<Setting>,
    pub(crate) counters: Vec<CounterValue>,
    pub(crate) objects: Vec<ObjectDefinition>,
    /// The aliases of objects and the lines of the legend, in order.
    pub(crate) legend: Vec<Definition>,
    pub(crate) sounds: Vec<Sound>,
    pub(crate) layers: Vec<LayerLine>,
    pub(crate) rules: Vec<RuleItem>,
    pub(crate) wins: Vec<WinLine>,
    pub(crate) levels: Vec<LevelItem>,
    /// Text on a row's line that is not part of the row.
    pub(crate) lost_cells: Vec<Span>,
    /// Each use of an object's or a legend entry's name outside levels, even on dropped lines, defined or not.
    pub(crate) mentions: Vec<Name>,
    /// Names whose definitions were dropped for an error. Their uses need no error of their own.
    pub(crate) lost_names: Vec<Symbol>,
}

impl Script {
    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        self.symbols.text(symbol)
    }

    /// A name in the letter case that it has at that place.
    pub(crate) fn written(&self, name: Name) -> &str {
        self.source.slice(name.span)
    }

    /// Every place where an object or a legend entry gets its name.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Name> + Clone {
        self.objects.iter().map(|object| object.name).chain(self.legend.iter().map(|entry| entry.name))
    }

    /// Each `{name}` by which `text` may show a counter: the name's offset, and the name. A classic script has none.
    pub(crate) fn placeholders<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> + use<'t> {
        let text = if self.language.has_formulas() { text } else { "" };
        text.match_indices('{').filter_map(move |(open, _)| {
            let inside = &text[open + 1..];
            let (name, after) = inside.split_at(inside.find(|c| !chars::is_word(c))?);
            (!name.is_empty() && after.starts_with('}')).then_some((open + 1, name))
        })
    }

    /// The defined name that `word` is probably a slip for, as its definition spells it.
    pub(crate) fn nearest_name(&self, word: &str) -> Option<&str> {
        let near = nearest(word, self.definitions().map(|name| self.text(name.symbol)))?;
        self.definitions().find(|name| self.text(name.symbol) == near).map(|name| self.written(name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// It ends an object or a level.
    Blank,
    /// Only comments, and not blank.
    Invisible,
    Ruler,
    Heading,
    Setting,
    ObjectName,
    Colours,
    Pixels,
    Legend,
    Sound,
    Layer,
    Rule,
    LoopMarker,
    Subroutine,
    Win,
    Message,
    LevelSetting,
    Row,
    /// It starts with a stray `)`.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub(crate) symbol: Symbol,
    pub(crate) span: Span,
}

/// A keyword where it has its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word {
    pub(crate) keyword: Keyword,
    pub(crate) span: Span,
}

/// Free text, trimmed. It keeps its letter case where the reference's does.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub(crate) text: String,
    pub(crate) span: Span,
}

/// A line of the prelude. A flag's value is empty.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: Word,
    pub(crate) value: Phrase,
}

/// What follows `counter` or `set`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CounterValue {
    pub(crate) name: Name,
    pub(crate) value: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct ObjectDefinition {
    pub(crate) name: Name,
    /// Each is a hex colour, a colour's name or `transparent`.
    pub(crate) colours: Vec<Span>,
    /// The sprite's rows, each ended by a line feed but the last. Empty if it has none.
    pub(crate) pixels: String,
    pub(crate) sprite: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefinitionKind {
    /// `a = b`, or an alias on an object's name line.
    Synonym,
    /// `a = b and c`.
    Aggregate,
    /// `a = b or c`.
    Property,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: Name,
    pub(crate) kind: DefinitionKind,
    /// The names on the right. For an alias, the object's name.
    pub(crate) operands: Vec<Name>,
}

#[derive(Clone, Debug)]
pub(crate) enum Sound {
    /// With no seed it plays nothing, but an `sfx` counts as defined.
    Event {
        event: Word,
        seed: Option<Span>,
    },
    Object {
        name: Name,
        verb: Word,
        directions: Vec<Word>,
        seed: Span,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct LayerLine {
    pub(crate) span: Span,
    pub(crate) names: Vec<Name>,
}

#[derive(Clone, Debug)]
pub(crate) enum RuleItem {
    Rule(Box<Rule>),
    /// `startloop` or `endloop`.
    LoopMarker(Word),
    Subroutine(Name),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rule {
    pub(crate) line: u32,
    pub(crate) span: Span,
    /// Whether a `+` joins it to the group of the rule before.
    pub(crate) joins: bool,
    pub(crate) guard: Option<Test>,
    /// As written. With none, a rule that has a `[` runs in all four.
    pub(crate) directions: Vec<Keyword>,
    pub(crate) late: bool,
    pub(crate) rigid: bool,
    pub(crate) random: bool,
    pub(crate) left: Vec<Row>,
    /// Empty, or as many as on the left.
    pub(crate) right: Vec<Row>,
    pub(crate) assignments: Vec<Assignment>,
    pub(crate) commands: Vec<Word>,
    /// The words of its `message`, `status` or `lose`.
    pub(crate) text: Option<Phrase>,
    pub(crate) call: Option<Call>,
    /// Where its formulas are, braces included: the guard's first.
    pub(crate) braces: Vec<Span>,
    /// Names that one of its cells has twice.
    pub(crate) repeated: Vec<Symbol>,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// With its brackets.
    pub(crate) span: Span,
    pub(crate) cells: Vec<Vec<Term>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) modifier: Option<Keyword>,
    /// `None` is an ellipsis.
    pub(crate) name: Option<Symbol>,
    /// With its modifier.
    pub(crate) span: Span,
}

/// `gosub NAME`, or `repeat TIMES NAME`.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) routine: Name,
    pub(crate) times: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expr {
    Number(i32),
    Counter(Name),
    Count(Query),
    Random(Span, Box<Expr>),
    Binary(Box<Expr>, Keyword, Box<Expr>),
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Compare(Expr, Keyword, Expr),
    /// A quantifier and what it is about.
    Board(Keyword, Query),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// `A`, or `A on B`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Query {
    pub(crate) subject: Name,
    pub(crate) on: Option<Name>,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) counter: Name,
    /// `=`, `+=` or `-=`.
    pub(crate) operator: Keyword,
    pub(crate) value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct WinLine {
    pub(crate) line: u32,
    pub(crate) span: Span,
    pub(crate) test: Test,
}

#[derive(Clone, Debug)]
pub(crate) enum LevelItem {
    Message(Phrase),
    /// The rows of a level, trimmed. Never empty.
    Grid(Vec<Span>),
    Section(Phrase),
    Unlock(Span, u32),
    Title(Phrase),
    Hint(Phrase),
    Set(CounterValue),
}
