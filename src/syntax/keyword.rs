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
    // Headings of the extended language.
    Tags "tags", Mappings "mappings",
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
    // Flags of the forks.
    LevelSelectLock "level_select_lock", ContinueIsLevelSelect "continue_is_level_select", MouseClicks "mouse_clicks",
    RuntimeMetadataTwiddling "runtime_metadata_twiddling", SkipTitleScreen "skip_title_screen",
    EnablePause "enable_pause", AllowUndoLevel "allow_undo_level", CaseSensitive "case_sensitive",
    // Settings of the extended language.
    Counter "counter", Lasting "lasting", Key "key", Music "music", MouseHover "mouse_hover",
    StatusLine "status_line", MouseLeft "mouse_left", MouseRight "mouse_right",
    MouseDrag "mouse_drag", MouseUp "mouse_up", SpriteSize "sprite_size", TweenLength "tween_length",
    // Settings of the forks: those with one piece, with several, with a text, and those that are ignored.
    MouseRdrag "mouse_rdrag", MouseRup "mouse_rup", LevelSelectUnlockedAhead "level_select_unlocked_ahead",
    LevelSelectUnlockedRollover "level_select_unlocked_rollover", LevelSelectSolveSymbol "level_select_solve_symbol",
    TweenSnap "tween_snap", TweenEasing "tween_easing", AnimateInterval "animate_interval", LocalRadius "local_radius",
    TitleColor "title_color", AuthorColor "author_color", KeyhintColor "keyhint_color",
    MessageTextAlign "message_text_align", FontSize "font_size", Smoothscreen "smoothscreen", LoadImages "load_images",
    TextControls "text_controls", TextMessageContinue "text_message_continue", CustomFont "custom_font",
    DebugSwitch "debug_switch", ExportOptions "export_options",
    RuntimeMetadataTwiddlingDebug "runtime_metadata_twiddling_debug", SmoothscreenDebug "smoothscreen_debug",
    AutoLevelTitles "auto_level_titles", Puzzlescript "puzzlescript",
    SitelockOriginWhitelist "sitelock_origin_whitelist", SitelockHostnameWhitelist "sitelock_hostname_whitelist",
    GameUri "game_uri", LevelTitleStyle "level_title_style", ShowLevelTitleInMenu "show_level_title_in_menu",
    // Modifiers. The first seven are also directions of a rule or a sound.
    Up "up", Down "down", Left "left", Right "right", Horizontal "horizontal", Vertical "vertical",
    Orthogonal "orthogonal", Greater ">", Less "<", Caret "^", V "v", Parallel "parallel",
    Perpendicular "perpendicular", Moving "moving", Stationary "stationary", Action "action", No "no",
    Random "random", RandomDir "randomdir",
    // Other words of rules.
    Late "late", Rigid "rigid", StartLoop "startloop", EndLoop "endloop", Subroutine "subroutine", Ellipsis "...",
    Global "global", Once "once", LClick "lclick", RClick "rclick", Directions "directions", Arrow "->", Open "[", Close "]", Bar "|",
    // Commands.
    Sfx0 "sfx0", Sfx1 "sfx1", Sfx2 "sfx2", Sfx3 "sfx3", Sfx4 "sfx4", Sfx5 "sfx5", Sfx6 "sfx6", Sfx7 "sfx7",
    Sfx8 "sfx8", Sfx9 "sfx9", Sfx10 "sfx10", Cancel "cancel", Restart "restart", Checkpoint "checkpoint", Win "win",
    Again "again", Message "message",
    // Commands of the extended language.
    NoSave "nosave", Status "status", Lose "lose", Gosub "gosub", Repeat "repeat", Quit "quit", Link "link",
    Play "play", Log "log", Goto "goto",
    // These two stand for every sound beyond `sfx10` and every animation. No script in lower case can spell them.
    AnySfx "sfxN", AnyAfx "afxN",
    // Sound events that are not commands, then sound verbs.
    TitleScreen "titlescreen", StartGame "startgame", EndGame "endgame", StartLevel "startlevel", EndLevel "endlevel",
    ShowMessage "showmessage", CloseMessage "closemessage", Undo "undo", PauseScreen "pausescreen", Move "move", CantMove "cantmove",
    Create "create", Destroy "destroy",
    // The legend, conditions and formulas.
    And "and", Or "or", All "all", Any "any", Some "some", On "on", Count "count", Plus "+", Minus "-", Times "*",
    Slash "/", Percent "%", Equal "=", NotEqual "!=", LessOrEqual "<=", GreaterOrEqual ">=", PlusEqual "+=",
    MinusEqual "-=", Comma ",", MapsTo "=>",
    // Transforms.
    Copy "copy", Flip "flip", Rot "rot", Shift "shift", Translate "translate", Scale "scale", Canvas "canvas",
    Text "text",
    // Lines of LEVELS in the extended language.
    Section "section", Unlock "unlock", Level "level", Hint "hint", Set "set", Remember "remember", Input "input",
    // Names that every game defines.
    Player "player", Background "background",
}

/// Whose word a keyword is, which tells what language a script is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Classic,
    /// Only pzl has it.
    Own,
    Shared,
    /// Only PuzzleScript Plus or Next has it.
    Fork,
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
        self.within(Self::Title, Self::ShowLevelTitleInMenu)
    }

    pub(crate) fn is_flag(self) -> bool {
        self.within(Self::RunRulesOnLevelStart, Self::CaseSensitive)
    }

    /// A setting that the classic language lacks.
    pub(crate) fn opens_extensions(self) -> bool {
        self.within(Self::Extensions, Self::ShowLevelTitleInMenu)
    }

    pub(super) fn setting_origin(self) -> Origin {
        match self {
            Self::Extensions | Self::UndoRandom | Self::StraightDrag => Origin::Own,
            _ if self.within(Self::Counter, Self::MouseHover) => Origin::Own,
            Self::Nokeyboard | Self::LevelSelect => Origin::Shared,
            _ if self.within(Self::StatusLine, Self::TweenLength) => Origin::Shared,
            _ if self.opens_extensions() => Origin::Fork,
            _ => Origin::Classic,
        }
    }

    /// Outside a rule's brackets.
    pub(super) fn rule_origin(self) -> Origin {
        match self {
            Self::Lose | Self::Repeat | Self::Play => Origin::Own,
            Self::Subroutine | Self::Gosub | Self::Status | Self::NoSave => Origin::Shared,
            Self::Global | Self::Once | Self::Goto | Self::Link | Self::Log | Self::Quit | Self::Undo => Origin::Fork,
            _ => Origin::Classic,
        }
    }

    /// Of a level setting.
    pub(super) fn level_origin(self) -> Origin {
        match self {
            Self::Hint | Self::Set | Self::Unlock | Self::Remember | Self::Play => Origin::Own,
            Self::Section | Self::Level => Origin::Shared,
            _ => Origin::Fork,
        }
    }

    /// A setting whose value is free text, which keeps its letter case.
    pub(crate) fn has_text_value(self) -> bool {
        self.within(Self::Title, Self::Homepage)
            || self == Self::StatusLine
            || self.within(Self::TextControls, Self::ExportOptions)
    }

    /// Whether a setting's value runs on through any `(`. `is_bare` says that a comment or nothing follows the key.
    pub(super) fn takes_whole_line(self, slashes: bool, is_bare: bool) -> bool {
        self.within(Self::TextControls, Self::ExportOptions)
            || slashes && self.has_text_value() && !(self == Self::StatusLine && is_bare)
    }

    /// A setting that names the object which the mouse places.
    pub(crate) fn is_mouse_setting(self) -> bool {
        self.within(Self::MouseLeft, Self::MouseUp)
            || matches!(self, Self::MouseRdrag | Self::MouseRup | Self::MouseHover)
    }

    /// A line of the prelude that gives something a name, and so may come many times.
    pub(crate) fn is_declaration(self) -> bool {
        self.within(Self::Counter, Self::Music)
    }

    /// A setting of the forks that takes exactly one piece.
    pub(super) fn takes_one_piece(self) -> bool {
        self.within(Self::LevelSelectUnlockedAhead, Self::FontSize) || self == Self::SpriteSize
    }

    /// A setting of the forks' own editors, which takes any value and does nothing.
    pub(crate) fn is_ignored_setting(self) -> bool {
        self.within(Self::DebugSwitch, Self::ShowLevelTitleInMenu)
    }

    /// A setting that a rule can change.
    pub(crate) fn is_setting_command(self) -> bool {
        self.within(Self::ColorPalette, Self::Zoomscreen)
            || matches!(self, Self::Smoothscreen | Self::MessageTextAlign | Self::Noundo | Self::Norestart)
    }

    pub(crate) fn is_tag_heading(self) -> bool {
        matches!(self, Self::Tags | Self::Mappings)
    }

    pub(crate) fn is_transform(self) -> bool {
        self.within(Self::Copy, Self::Text)
    }

    /// A movement that only `mouse_clicks` gives a meaning.
    pub(crate) fn is_click(self) -> bool {
        matches!(self, Self::LClick | Self::RClick)
    }

    /// A prefix of the extended language.
    pub(crate) fn is_extended_prefix(self) -> bool {
        matches!(self, Self::Global | Self::Once)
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
        self.within(Self::NoSave, Self::Goto) || self == Self::Undo || self.is_setting_command()
    }

    /// A command whose text is the rest of the line.
    pub(crate) fn takes_text(self) -> bool {
        matches!(self, Self::Message | Self::Status | Self::Lose | Self::Log | Self::Goto)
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
        self.within(Self::Section, Self::Input) || matches!(self, Self::Goto | Self::Link | Self::Title | Self::Play)
    }

    /// Whether the reference warns of a name that is spelt like this.
    pub(crate) fn clashes_with_names(self) -> bool {
        let classic = self.is_heading() || self.is_modifier() || self.is_prefix() || self.is_command();
        let other = self.is_sound_event() || self.is_sound_verb() || self.is_quantifier();
        let sign = matches!(self, Self::Ellipsis | Self::Open | Self::Close | Self::Bar);
        (classic || other || sign) && !matches!(self, Self::Checkpoint | Self::Orthogonal)
    }
}
