//! Every word and sign that the language gives a meaning to. None is reserved: the place decides.

macro_rules! keywords {
    ($($variant:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Keyword {
            $($variant,)*
        }

        impl Keyword {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) const fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

// The classes below are runs of this list, so its order matters.
keywords! {
    // Headings, in the order of the sections.
    Objects "objects", Legend "legend", Sounds "sounds", CollisionLayers "collisionlayers", Rules "rules",
    WinConditions "winconditions", Levels "levels",
    // Settings with a value.
    Title "title", Author "author", Homepage "homepage", ColorPalette "color_palette",
    BackgroundColor "background_color", TextColor "text_color", KeyRepeatInterval "key_repeat_interval",
    AgainInterval "again_interval", RealtimeInterval "realtime_interval", Flickscreen "flickscreen",
    Zoomscreen "zoomscreen", Youtube "youtube",
    // Flags.
    RunRulesOnLevelStart "run_rules_on_level_start", RequirePlayerMovement "require_player_movement",
    NorepeatAction "norepeat_action", ThrottleMovement "throttle_movement", Noaction "noaction", Noundo "noundo",
    Norestart "norestart", Scanline "scanline", Debug "debug", VerboseLogging "verbose_logging",
    // Flags of the extended language.
    Extensions "extensions", UndoRandom "undo_random", Nokeyboard "nokeyboard", LevelSelect "level_select",
    StraightDrag "straight_drag",
    // Settings of the extended language.
    Counter "counter", StatusLine "status_line", MouseLeft "mouse_left", MouseRight "mouse_right",
    MouseDrag "mouse_drag", MouseUp "mouse_up", SpriteSize "sprite_size", TweenLength "tween_length",
    // Modifiers. The first seven are also directions of a rule or a sound.
    Up "up", Down "down", Left "left", Right "right", Horizontal "horizontal", Vertical "vertical",
    Orthogonal "orthogonal", Greater ">", Less "<", Caret "^", V "v", Parallel "parallel",
    Perpendicular "perpendicular", Moving "moving", Stationary "stationary", Action "action", No "no",
    Random "random", RandomDir "randomdir",
    // Other words of rules.
    Late "late", Rigid "rigid", StartLoop "startloop", EndLoop "endloop", Subroutine "subroutine", Ellipsis "...",
    Arrow "->", Open "[", Close "]", Bar "|",
    // Commands.
    Sfx0 "sfx0", Sfx1 "sfx1", Sfx2 "sfx2", Sfx3 "sfx3", Sfx4 "sfx4", Sfx5 "sfx5", Sfx6 "sfx6", Sfx7 "sfx7",
    Sfx8 "sfx8", Sfx9 "sfx9", Sfx10 "sfx10", Cancel "cancel", Restart "restart", Checkpoint "checkpoint", Win "win",
    Again "again", Message "message",
    // Commands of the extended language.
    NoSave "nosave", Status "status", Lose "lose", Gosub "gosub", Repeat "repeat",
    // Sound events that are not commands, then sound verbs.
    TitleScreen "titlescreen", StartGame "startgame", EndGame "endgame", StartLevel "startlevel", EndLevel "endlevel",
    ShowMessage "showmessage", CloseMessage "closemessage", Undo "undo", Move "move", CantMove "cantmove",
    Create "create", Destroy "destroy",
    // The legend, conditions and formulas.
    And "and", Or "or", All "all", Any "any", Some "some", On "on", Count "count", Plus "+", Minus "-", Times "*",
    Slash "/", Percent "%", Equal "=", NotEqual "!=", LessOrEqual "<=", GreaterOrEqual ">=", PlusEqual "+=",
    MinusEqual "-=", Comma ",",
    // Lines of LEVELS in the extended language.
    Section "section", Unlock "unlock", Level "level", Hint "hint", Set "set",
    // Names that every game defines.
    Player "player", Background "background",
}

impl Keyword {
    /// The spellings of one class: `Keyword::texts(Keyword::is_command)`.
    pub(crate) fn texts(class: impl Fn(Self) -> bool) -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().filter(move |&&keyword| class(keyword)).map(|keyword| keyword.text())
    }

    fn within(self, first: Self, last: Self) -> bool {
        (first..=last).contains(&self)
    }

    pub(crate) fn is_heading(self) -> bool {
        self.within(Self::Objects, Self::Levels)
    }

    /// Any first word of a prelude line, flags included.
    pub(crate) fn is_setting(self) -> bool {
        self.within(Self::Title, Self::TweenLength)
    }

    pub(crate) fn is_flag(self) -> bool {
        self.within(Self::RunRulesOnLevelStart, Self::StraightDrag)
    }

    /// A setting that makes its script an extended one.
    pub(crate) fn opens_extensions(self) -> bool {
        self.within(Self::Extensions, Self::TweenLength)
    }

    pub(crate) fn is_direction(self) -> bool {
        self.within(Self::Up, Self::Orthogonal)
    }

    /// A modifier whose meaning depends on the rule's direction.
    pub(crate) fn is_relative(self) -> bool {
        self.within(Self::Greater, Self::Perpendicular)
    }

    pub(crate) fn is_modifier(self) -> bool {
        self.within(Self::Up, Self::RandomDir)
    }

    /// A word that may come before a rule's first `[`.
    pub(crate) fn is_prefix(self) -> bool {
        self.is_direction() || matches!(self, Self::Late | Self::Rigid | Self::Random)
    }

    /// A classic command.
    pub(crate) fn is_command(self) -> bool {
        self.within(Self::Sfx0, Self::Message)
    }

    pub(crate) fn is_extended_command(self) -> bool {
        self.within(Self::NoSave, Self::Repeat)
    }

    /// A command whose text is the rest of the line.
    pub(crate) fn takes_text(self) -> bool {
        matches!(self, Self::Message | Self::Status | Self::Lose)
    }

    /// The number of `sfx0` to `sfx10`.
    pub(crate) fn sfx(self) -> Option<u8> {
        self.within(Self::Sfx0, Self::Sfx10).then(|| self as u8 - Self::Sfx0 as u8)
    }

    pub(crate) fn is_sound_event(self) -> bool {
        self.within(Self::Sfx0, Self::Restart) || self.within(Self::TitleScreen, Self::Undo)
    }

    pub(crate) fn is_sound_verb(self) -> bool {
        self.within(Self::Move, Self::Destroy) || self == Self::Action
    }

    pub(crate) fn is_quantifier(self) -> bool {
        self.within(Self::All, Self::Some) || self == Self::No
    }

    /// The first word of a line of LEVELS in an extended script.
    pub(crate) fn is_level_setting(self) -> bool {
        self.within(Self::Section, Self::Set)
    }

    /// Whether the reference warns of a name that is spelt like this.
    pub(crate) fn clashes_with_names(self) -> bool {
        let classic = self.is_heading() || self.is_modifier() || self.is_prefix() || self.is_command();
        let other = self.is_sound_event() || self.is_sound_verb() || self.is_quantifier();
        let sign = matches!(self, Self::Ellipsis | Self::Open | Self::Close | Self::Bar);
        (classic || other || sign) && !matches!(self, Self::Checkpoint | Self::Orthogonal)
    }
}
