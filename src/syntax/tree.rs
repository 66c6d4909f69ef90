//! What a script says, with the place of each part. A line that a fault drops has no node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Folded, Keyword, Name, Style, Symbol, Symbols, Tags};
use crate::source::{Language, Source, Span, chars, nearest};

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub(crate) source: Source,
    pub(crate) folded: Folded,
    pub(crate) symbols: Symbols,
    pub(crate) language: Language,
    pub(crate) style: Style,
    /// What each line was read as. The first is line 1.
    pub(crate) lines: Vec<LineKind>,
    /// Each outermost comment with its parentheses or its `//`, in order. One may span lines.
    pub(crate) comments: Vec<Span>,
    pub(crate) headings: Vec<Word>,
    pub(crate) settings: Vec<Setting>,
    /// With one for each key.
    pub(crate) counters: Vec<CounterValue>,
    /// Each name that `key` declares, with its key.
    pub(crate) keys: Vec<(Name, Phrase)>,
    /// Each that `music` does, with its file.
    pub(crate) pieces: Vec<(Name, Phrase)>,
    pub(crate) tags: Tags,
    /// Each word by which a tag, a mapping, a transform or a prefix uses a tag or a value.
    pub(crate) tag_words: Vec<Name>,
    /// As written. One may define a whole family, or draw a member of one again.
    pub(crate) objects: Vec<ObjectDefinition>,
    /// Each object, where it is first defined: for the member of a family, that is the family's name.
    pub(crate) object_names: Vec<Name>,
    /// The aliases of objects, the names of families and the lines of the legend, in order.
    pub(crate) legend: Vec<Definition>,
    /// The results of each name that is used without being defined, though all its results are.
    pub(crate) references: FxHashMap<Symbol, Arc<[Symbol]>>,
    /// Those of them that a rule or a win condition has made defined names.
    pub(crate) implied: Vec<Definition>,
    pub(crate) sounds: Vec<Sound>,
    pub(crate) layers: Vec<LayerLine>,
    pub(crate) dividers: Vec<Divider>,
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

    /// A name in the letter case that it has at that place, unless the place only stands for it.
    pub(crate) fn written(&self, name: Name) -> &str {
        if self.is_written(name) { self.source.slice(name.span) } else { self.text(name.symbol) }
    }

    /// Not so of the results of a family or a reference.
    pub(crate) fn is_written(&self, name: Name) -> bool {
        let (written, text) = (self.source.slice(name.span), self.text(name.symbol));
        !self.language.is_extended()
            || written == text
            || !self.style.case_sensitive && (written.eq_ignore_ascii_case(text) || written.to_lowercase() == text)
    }

    /// A stretch in the letter case that its names are known by.
    #[inline]
    pub(crate) fn spelt(&self, span: Span) -> &str {
        if self.style.case_sensitive { self.source.slice(span) } else { self.folded.slice(span) }
    }

    /// A name or a glyph as this script knows it.
    pub(crate) fn fold(&self, written: &str) -> String {
        if self.style.case_sensitive { written.to_owned() } else { written.to_lowercase() }
    }

    #[inline]
    pub(crate) fn has_parts(&self, name: Symbol) -> bool {
        self.language.is_extended() && self.text(name).len() > 2 && self.text(name).contains(':')
    }

    /// The name that a level's cell is drawn with. An emoji is the same with or without the sign that asks for colour.
    pub(crate) fn glyph_name(&self, cell: &str) -> Option<Symbol> {
        let (name, in_colour) = (self.fold(cell), '\u{fe0f}');
        let other =
            || if name.contains(in_colour) { name.replace(in_colour, "") } else { format!("{name}{in_colour}") };
        self.symbols.find(&name).or_else(|| self.language.is_extended().then(|| self.symbols.find(&other()))?)
    }

    /// The number of a sound that rules can play. Those with a leading zero are sounds of their own.
    pub(crate) fn sfx(&self, word: Word) -> Option<u32> {
        if word.keyword != Keyword::AnySfx {
            return word.keyword.sfx().map(u32::from);
        }
        let text = self.folded.slice(word.span);
        let number = text["sfx".len()..].parse().ok().filter(|&number| number < 1 << 31 && !text.starts_with("sfx0"));
        number.or_else(|| Some(1 << 31 | self.symbols.find(text)?.index() as u32))
    }

    /// The last value of a setting.
    pub(crate) fn setting(&self, key: Keyword) -> Option<&Setting> {
        self.settings.iter().rfind(|setting| setting.key.keyword == key)
    }

    /// A fork's texts have plain braces, unless it uses pzl's own features.
    pub(crate) fn shows_counters(&self) -> bool {
        self.language == Language::Extended || self.style.has_own_features
    }

    /// Every place where an object or a legend entry gets its name.
    pub(crate) fn definitions(&self) -> impl Iterator<Item = Name> + Clone {
        self.object_names.iter().copied().chain(self.legend.iter().map(|entry| entry.name))
    }

    /// Each name of a section or a level, and whether it is given there rather than used.
    pub(crate) fn places(&self) -> impl Iterator<Item = (&Phrase, bool)> {
        let in_rules = self.rules.iter().filter_map(|item| match item {
            RuleItem::Rule(rule) if rule.commands.last()?.keyword == Keyword::Goto => {
                Some((rule.text.as_ref()?, false))
            }
            _ => None,
        });
        in_rules.chain(self.levels.iter().filter_map(|item| match item {
            LevelItem::Section(name) | LevelItem::Title(name) => Some((name, true)),
            LevelItem::Goto(name) | LevelItem::Link(_, name) => Some((name, false)),
            _ => None,
        }))
    }

    /// What a comment says, without its parentheses or its slashes.
    pub(crate) fn comment_text(&self, comment: Span) -> &str {
        let text = self.source.slice(comment);
        chars::trim(text.strip_prefix("//").or_else(|| text.strip_prefix('(')?.strip_suffix(')')).unwrap_or_default())
    }

    /// Each cell of a level's row, as written.
    pub(crate) fn cells(&self, row: Span) -> Vec<(Span, &str)> {
        let text = self.source.slice(row);
        let placed =
            |(at, cell): (usize, &'_ str)| Span::new(row.start as usize + at..row.start as usize + at + cell.len());
        let spans: Vec<Span> = match self.language.is_extended() {
            true => chars::cells(text).map(placed).collect(),
            false => text.char_indices().map(|(at, c)| (at, &text[at..at + c.len_utf8()])).map(placed).collect(),
        };
        spans.into_iter().map(|span| (span, self.source.slice(span))).collect()
    }

    /// Each `{name}` by which `text` may show a counter: the name's offset, and the name. A classic script has none.
    pub(crate) fn placeholders<'t>(&self, text: &'t str) -> impl Iterator<Item = (usize, &'t str)> + use<'t> {
        let text = if self.shows_counters() { text } else { "" };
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
    Tag,
    Mapping,
    ObjectName,
    Colours,
    Pixels,
    SpriteText,
    /// Of a canvas.
    Instructions,
    Transforms,
    Legend,
    Sound,
    Layer,
    Divider,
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

/// What follows `counter`, `lasting`, `key` or `set`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CounterValue {
    pub(crate) key: Keyword,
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
    /// Present in the extended language.
    pub(crate) art: Option<Box<Art>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Art {
    /// The objects that the definition draws.
    pub(crate) members: Vec<Member>,
    pub(crate) copy: Option<Name>,
    pub(crate) transforms: Vec<Transform>,
    pub(crate) text: Option<Phrase>,
    pub(crate) scale: Option<f64>,
    /// Its width and height in cells.
    pub(crate) canvas: Option<(u32, u32)>,
    /// Each is a JSON object.
    pub(crate) instructions: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// A place in `Script::object_names`.
    pub(crate) object: usize,
    /// Which result of a family's name it is.
    pub(crate) result: Option<usize>,
}

/// Each argument is a direction, an arrow or a number, or else a tag or a mapping that gives one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Transform {
    Flip(Symbol),
    Rotate(Symbol, Symbol),
    Shift(Symbol, Option<Symbol>),
    Translate(Symbol, Symbol),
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

/// A seed may have a volume, or be an animation. A line with several makes one of these for each.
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
    /// The tags before its `->`, which split it into several layers.
    pub(crate) prefixes: Vec<Symbol>,
    pub(crate) names: Vec<Name>,
}

/// Starts a group of layers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Divider {
    /// A place in `Script::layers`.
    pub(crate) next_line: usize,
    /// One is `<` or `>`, and the other `^` or `v`.
    pub(crate) arrows: [Keyword; 2],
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
    pub(crate) global: bool,
    pub(crate) once: bool,
    /// The tags among its prefixes.
    pub(crate) tags: Vec<Symbol>,
    /// Whether it has such a prefix, or a term with a part or a tag.
    pub(crate) is_tagged: bool,
    pub(crate) left: Vec<Row>,
    /// Empty, or as many as on the left.
    pub(crate) right: Vec<Row>,
    pub(crate) assignments: Vec<Assignment>,
    pub(crate) commands: Vec<Word>,
    /// What follows its last command: a text, the name of a section or the value of a setting.
    pub(crate) text: Option<Phrase>,
    /// What follows its `play`.
    pub(crate) piece: Option<Name>,
    pub(crate) call: Option<Call>,
    /// Where its formulas are, braces included: the guard's first.
    pub(crate) braces: Vec<Span>,
    /// Names that one of its cells has twice.
    pub(crate) repeated: Vec<Symbol>,
}

impl Rule {
    /// The words that a player sees.
    pub(crate) fn shown_text(&self) -> Option<&Phrase> {
        let is_shown = |word: &Word| matches!(word.keyword, Keyword::Message | Keyword::Status | Keyword::Lose);
        self.text.as_ref().filter(|_| self.commands.last().is_some_and(is_shown))
    }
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
    Goto(Phrase),
    Link(Name, Phrase),
    Input(Phrase),
    Remember(Span),
    Play(Name),
}
