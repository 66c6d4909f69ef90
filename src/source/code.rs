//! The kinds of fault. Their names are printed, and are kept for ever.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// As `pzl explain` takes it.
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
}

macro_rules! codes {
    ($($severity:ident { $($constant:ident = $name:literal,)* })*) => {
        $($(pub(crate) const $constant: Code = Code { name: $name, severity: Severity::$severity };)*)*

        #[cfg(test)]
        pub(crate) const ALL: &[Code] = &[$($($constant,)*)*];
    };
}

codes! {
    Error {
        TEXT_AFTER_HEADING = "text-after-heading",
        REPEATED_SECTION = "repeated-section",
        SECTION_ORDER = "section-order",
        UNKNOWN_SETTING = "unknown-setting",
        MISSING_VALUE = "missing-value",
        BAD_VALUE = "bad-value",
        UNKNOWN_PALETTE = "unknown-palette",
        BAD_COLOUR = "bad-colour",
        DUPLICATE_NAME = "duplicate-name",
        NO_COLOUR = "no-colour",
        TOO_MANY_COLOURS = "too-many-colours",
        PIXEL_WITHOUT_COLOUR = "pixel-without-colour",
        BAD_PIXEL = "bad-pixel",
        STRAY_PIXELS = "stray-pixels",
        BAD_LEGEND = "bad-legend",
        MIXED_AND_OR = "mixed-and-or",
        CIRCULAR_NAME = "circular-name",
        UNKNOWN_NAME = "unknown-name",
        SAME_LAYER = "same-layer",
        BAD_SOUND = "bad-sound",
        MISPLACED_AGGREGATE = "misplaced-aggregate",
        BAD_LAYER = "bad-layer",
        BACKGROUND_LAYER = "background-layer",
        NO_LAYER = "no-layer",
        NO_PLAYER = "no-player",
        NO_BACKGROUND = "no-background",
        UNKNOWN_GLYPH = "unknown-glyph",
        BAD_WIN_CONDITION = "bad-win-condition",
        NO_LEVELS = "no-levels",
        MISSING_ARROW = "missing-arrow",
        SECOND_ARROW = "second-arrow",
        BAD_PREFIX = "bad-prefix",
        MISPLACED_WORD = "misplaced-word",
        MISPLACED_PLUS = "misplaced-plus",
        RANDOM_IN_GROUP = "random-in-group",
        LATE_RIGID = "late-rigid",
        LATE_MOVEMENT = "late-movement",
        UNCLOSED_CELL = "unclosed-cell",
        DANGLING_MODIFIER = "dangling-modifier",
        NAME_TWICE = "name-twice",
        COMMAND_ON_LEFT = "command-on-left",
        UNEQUAL_CELLS = "unequal-cells",
        NO_PATTERN = "no-pattern",
        CONTRADICTION = "contradiction",
        AMBIGUOUS_MOVEMENT = "ambiguous-movement",
        AMBIGUOUS_PROPERTY = "ambiguous-property",
        MISPLACED_ELLIPSIS = "misplaced-ellipsis",
        RANDOM_ON_LEFT = "random-on-left",
        TOO_MANY_RIGID_GROUPS = "too-many-rigid-groups",
        UNPAIRED_LOOP = "unpaired-loop",
        LOOP_SPLITS_GROUP = "loop-splits-group",
        BAD_FORMULA = "bad-formula",
        UNKNOWN_COUNTER = "unknown-counter",
        MISUSED_COUNTER = "misused-counter",
        BAD_CALL = "bad-call",
        UNKNOWN_SUBROUTINE = "unknown-subroutine",
        RECURSION = "recursion",
        BAD_TAG = "bad-tag",
        BAD_MAPPING = "bad-mapping",
        BAD_TRANSFORM = "bad-transform",
        BAD_COPY = "bad-copy",
        BAD_CANVAS = "bad-canvas",
        UNRESOLVED_TAG = "unresolved-tag",
        BAD_SETTING_COMMAND = "bad-setting-command",
        UNKNOWN_SECTION = "unknown-section",
        BAD_LINK = "bad-link",
        BAD_KEY = "bad-key",
        BAD_MUSIC = "bad-music",
        NEEDS_EXTENSIONS = "needs-extensions",
        OTHER_DIALECT = "other-dialect",
        LIMIT = "limit",
    }
    Warning {
        STRAY_PARENTHESIS = "stray-parenthesis",
        UNCLOSED_COMMENT = "unclosed-comment",
        CUT_BY_COMMENT = "cut-by-comment",
        REPEATED_SETTING = "repeated-setting",
        IGNORED_VALUE = "ignored-value",
        BAD_SCREEN_SIZE = "bad-screen-size",
        TEXT_TOO_LONG = "text-too-long",
        BAD_OBJECT_NAME = "bad-object-name",
        KEYWORD_AS_NAME = "keyword-as-name",
        SPRITE_SIZE = "sprite-size",
        REPEATED_NAME = "repeated-name",
        IGNORED_SOUND = "ignored-sound",
        REPEATED_SOUND = "repeated-sound",
        TWO_LAYERS = "two-layers",
        RAGGED_LEVEL = "ragged-level",
        MESSAGE_SPACE = "message-space",
        ONLY_MESSAGES = "only-messages",
        UNUSED_LEVEL_SETTING = "unused-level-setting",
        UNBALANCED_BRACKETS = "unbalanced-brackets",
        OUTSIDE_BRACKETS = "outside-brackets",
        MIXED_GROUP = "mixed-group",
        MISPLACED_COMMAND = "misplaced-command",
        UNDEFINED_SOUND = "undefined-sound",
        UNEQUAL_ROWS = "unequal-rows",
        NEEDLESS_NO = "needless-no",
        NEVER_MATCHES = "never-matches",
        POINTLESS_RANDOM = "pointless-random",
        RANDOM_OVERLAP = "random-overlap",
        DOUBLE_ELLIPSIS = "double-ellipsis",
        UNSHOWABLE_TEXT = "unshowable-text",
        MIXED_LANGUAGES = "mixed-languages",
        BAD_DIVIDER = "bad-divider",
        UNREACHABLE_ENTRY = "unreachable-entry",
        MOUSE_LAYER = "mouse-layer",
        // From here on, found only when lints are asked for.
        UNUSED_OBJECT = "unused-object",
        UNUSED_NAME = "unused-name",
        UNUSED_SOUND = "unused-sound",
        NEVER_FIRES = "never-fires",
        NEVER_HOLDS = "never-holds",
        LEVEL_WITHOUT_PLAYER = "level-without-player",
        WON_AT_START = "won-at-start",
        // These take play or other files to find.
        WRONG_SOLUTION = "wrong-solution",
        MISSING_MUSIC = "missing-music",
    }
}
