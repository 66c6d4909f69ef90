//! What PuzzleScript Plus and Next add to the language.

use super::*;
use crate::game::{Art, Color, Command, Entry, Sprite};

const TAGGED: &str = "\
TAGS
Hue = red gold
Size = s l
MAPPINGS
Hue => Rival
red gold -> gold red
OBJECTS
Gem:Hue
red
Key:Hue
red
Box:Hue:Size
red
Fin:directions
red
COLLISIONLAYERS
Background
Target
Player Wall Crate
Gem:Hue
Key:Hue
Box:Hue:Size
Fin:directions
";

fn language(additions: &str) -> &'static str {
    compiled(&with(additions)).script.language.name()
}

/// The concrete rules of one line, without their number or `stationary`.
fn expansion(rule: &str) -> Vec<String> {
    let (compilation, listing) = compile_with_listing(&Source::new(with(&format!("{TAGGED}RULES\n{rule}"))));
    assert_eq!(compilation.errors().next(), None, "{rule}");
    listing.rules().map(|rule| rule.text.split_once(") ").unwrap().1.replace("stationary ", "")).collect()
}

fn sprite<'g>(game: &'g Game, name: &str) -> &'g Sprite {
    game.objects.iter().find(|object| object.name == name).unwrap().art.sprite().unwrap()
}

/// Rows joined by `/`.
fn grid(game: &Game, name: &str) -> String {
    let sprite = sprite(game, name);
    let dot = |dot: &Option<u8>| dot.map_or('.', |dot| char::from(b'0' + dot));
    sprite.dots.chunks(sprite.width).map(|row| row.iter().map(dot).collect()).collect::<Vec<String>>().join("/")
}

/// Of a game with these objects, all on one layer.
fn with_objects(objects: &str, layer: &str) -> Arc<Game> {
    let tags = "TAGS\nHue = red gold\nSteps = 1 2\nMAPPINGS\nSteps => Before\n1 2 -> 1 1";
    game_of(&with(&format!("{tags}\nOBJECTS\n{objects}\nCOLLISIONLAYERS\nBackground\nTarget\nMover Wall\n{layer}")))
}

#[test]
fn the_assembly_of_a_fork_script() {
    insta::assert_snapshot!("fork", compile_with_listing(&Source::new(FORK)).1);
}

#[test]
fn the_first_sign_that_fits_chooses_the_language() {
    for (additions, wanted) in [
        ("", "classic"),
        ("OBJECTS\nLink\nred\nRULES\n[ Link ] -> [ ] link", "classic"),
        ("OBJECTS\nTags\n#ff00", "classic"),
        ("RULES\n[ Wall ] -> message once (goto", "classic"),
        ("(once: a:b\nsmoothscreen 3x3)\nhomepage http://a.b", "classic"),
        ("LEVELS\nlevel (a note)", "classic"),
        ("RULES\n[ Wall ] -> lose", "classic"),
        ("RULES\n[ Wall ] -> nosave", "fork"),
        ("LEVELS\nsection One", "fork"),
        ("status_line\nLEVELS\nsection One", "extended"),
        ("status_line\nRULES\nonce [ Wall ] -> [ ]", "fork"),
        ("status_line Hi\nRULES\nonce [ Wall ] -> [ ]", "extended"),
        ("RULES\nonce [ Wall ] -> lose", "extended"),
        ("sprite_size 4", "extended"),
        ("sprite_size 4x3", "fork"),
        ("mouse_left", "fork"),
        ("// note", "fork"),
        ("(note)\n// note", "classic"),
        ("title A (b)\n// note", "fork"),
        ("TAGS\n=====\n", "fork"),
        ("OBJECTS\nGlass\n#ffffff80", "fork"),
        ("OBJECTS\nDoor:open\nred", "fork"),
        ("COLLISIONLAYERS\nBackground\n--", "fork"),
        ("counter lives\n(pzl: fork)", "fork"),
        ("// pzl: extended", "extended"),
        ("local_radius 3 (pzl: classic)", "classic"),
    ] {
        assert_eq!(language(additions), wanted, "{additions}");
    }
    let forced = Source::in_language(with("(pzl: fork)"), Some(Language::Classic));
    assert_eq!(compile(&forced.edited(forced.text())).script.language, Language::Classic);
}

#[test]
fn tags_multiply_a_rule_in_order() {
    for (rule, wanted) in [
        ("Hue [ Gem:Hue ] -> [ Gem:Rival ]", &["[ gem:red ] -> [ gem:gold ]", "[ gem:gold ] -> [ gem:red ]"][..]),
        ("[ Box:red:Size ] -> [ Box:red:Size Crate ]", &["[ box:red:size ] -> [ box:red:size crate ]"]),
        (
            "Hue [ Box:Hue:Size ] -> win",
            &["[ box:red:s ] -> win", "[ box:red:l ] -> win", "[ box:gold:s ] -> win", "[ box:gold:l ] -> win"],
        ),
        (
            "Hue [ no Box:Hue:Size ] -> win",
            &["[ no box:red:s no box:red:l ] -> win", "[ no box:gold:s no box:gold:l ] -> win"],
        ),
        (
            "right [ Gem:Hue | Gem:Hue ] -> [ Key:Hue | ]",
            &["RIGHT [ gem:red | gem:red ] -> [ key:red | ]", "RIGHT [ gem:gold | gem:gold ] -> [ key:gold | ]"],
        ),
        ("horizontal [ Fin:> ] -> [ Fin:^ ]", &["[ fin:left ] -> [ fin:down ]", "[ fin:right ] -> [ fin:up ]"]),
        ("up [ no Fin:perpendicular ] -> win", &["[ no fin:left ] -> win", "[ no fin:right ] -> win"]),
        ("Size [ Gem:red ] -> win", &["[ gem:red ] -> win"]),
    ] {
        assert_eq!(expansion(rule), wanted, "{rule}");
    }
    let faults = |rule| codes(&with(&format!("{TAGGED}RULES\n{rule}")));
    assert_eq!(faults("Hue [ Box:Hue:Size ] -> [ Crate Box:Hue:Size ]"), ["same-layer"]);
    assert_eq!(faults("[ Fin:parallel | Fin:perpendicular ] -> win"), ["unresolved-tag"]);
    assert_eq!(faults("Rival [ Gem:Hue ] -> win"), ["bad-prefix"]);
}

#[test]
fn transforms_apply_in_order_after_the_copy() {
    for (transforms, wanted) in [
        ("flip:up", "345/012"),
        ("flip:left", "210/543"),
        ("-|", "543/210"),
        ("rot:right:up", "25/14/03"),
        ("rot:right", "30/41/52"),
        ("rot:down", "543/210"),
        ("shift:right", "201/534"),
        ("shift:up:1.9", "345/012"),
        ("shift:left:3", "012/345"),
        ("rot:v flip:down", "52/41/30"),
    ] {
        let colours = "red ".repeat(6);
        let game = with_objects(&format!("B copy:A {transforms}\n{colours}\nA\n{colours}\n012\n345"), "A B");
        assert_eq!(grid(&game, "b"), wanted, "{transforms}");
    }
}

#[test]
fn a_family_is_drawn_member_by_member_and_can_be_redrawn() {
    let objects = "Fin:directions\nred\n.0\n00\nrot:>\n\n\
                   Bar:1\nred\n0\n\nBar:Steps\nred\ncopy:Bar:Before translate:right:Steps\n\n\
                   Gem:Hue copy:Fin:up\nred\n\nGem:gold\nblue\n000\n\nKey:Hue\nred\n0.\n\nKey:Hue\nblue\nflip:left";
    let game = with_objects(objects, "Fin:directions Bar:Steps Gem:Hue Key:Hue");
    assert_eq!(["fin:up", "fin:right", "fin:down"].map(|name| grid(&game, name)), [".0/00", "0./00", "00/0."]);
    assert_eq!(["bar:1", "bar:2"].map(|name| sprite(&game, name).offset.0), [0.0, 2.0]);
    assert_eq!(
        (grid(&game, "gem:gold"), sprite(&game, "gem:gold").colors[0]),
        (".0/00".into(), Color::parse("blue").unwrap())
    );
    assert_eq!(grid(&game, "key:red"), ".0");
}

#[test]
fn texts_canvases_and_dividers_are_kept() {
    let game = game_of(FORK);
    let art = |name| &game.objects.iter().find(|object| object.name == name).unwrap().art;
    assert!(matches!(art("ten"), Art::Text(text) if text.text == "10 // and this" && text.scale == Some(0.5)));
    assert!(matches!(art("pond"), Art::Canvas(canvas) if canvas.size == (2.0, 1.0) && canvas.instructions.len() == 2));
    assert_eq!(game.presentation.dividers.iter().map(|divider| divider.first_layer).collect::<Vec<_>>(), [1, 3]);
    assert_eq!((game.layers.len(), game.presentation.cell), (7, (3, 2)));
    assert_eq!(game.prelude.title.as_deref(), Some("Every fork feature (nearly)"));
    assert_eq!(codes(&with("OBJECTS\nPond canvas:\n{\"ps-include\":\"pond\"}")), ["ignored-value"]);
    assert_eq!(codes(&with("OBJECTS\nPond canvas:\n{\"!include\":\"pond\"}")), ["bad-canvas"]);
}

#[test]
fn prefixes_split_a_layer_with_whole_numbers_first() {
    let script = "TAGS\nKind = b 2 1\nOBJECTS\nGem:Kind\nred\nKey:Kind\nred\n\
                  COLLISIONLAYERS\nBackground\nPlayer Wall Crate\nKind -> Target Gem:Kind Key:Kind";
    let game = game_of(&with(script));
    let names =
        |layer: &crate::game::Layer| layer.members().map(|id| &*game.object(id).name).collect::<Vec<_>>().join(" ");
    assert_eq!(
        game.layers[2..].iter().map(names).collect::<Vec<_>>(),
        ["gem:1 key:1", "gem:2 key:2", "target", "gem:b key:b"]
    );
}

#[test]
fn sections_links_and_gotos_find_their_entries() {
    let game = game_of(FORK);
    assert_eq!(game.sections.iter().map(|section| section.first_entry).collect::<Vec<_>>(), [0, 1]);
    assert!(matches!(game.entries[2], Entry::Goto { section: 0, .. }) && game.links[0].entry == 1);
    assert!(game.rules.lines.iter().any(|line| line.commands == [Command::Goto(1)]));
    assert_eq!((game.levels[0].inputs.as_deref(), game.levels[1].inputs.as_deref()), (None, Some("rx")));
    let merged = game_of(&with("LEVELS\nsection A\nP\nsection Empty\nsection A\nP\nsection B\nP"));
    assert_eq!(merged.sections.iter().map(|section| &*section.name).collect::<Vec<_>>(), ["A", "B"]);
    // A `goto` with no section to lead to is left out, and does not shift what links lead to.
    let lost = survivor("LEVELS\ngoto Nowhere\nlink Target Level 2\nP");
    assert_eq!(lost.entries[lost.links[0].entry], Entry::Level(1));
}

#[test]
fn glyphs_keep_their_case_and_may_be_emoji() {
    let legend = "LEGEND\np = Wall\n👩‍🚀 = Crate\n❤️ = Target\n🇳🇴 = Goal";
    let game =
        game_of(&with(&format!("case_sensitive\n{legend}\nRULES\nUP [ P ] -> WIN\nLEVELS\nmessage a\nPp👩‍🚀 ❤🇳🇴")));
    let level = &game.levels[1];
    let top = |cell| &*game.object(*level.objects_at(cell).last().unwrap()).name;
    assert_eq!((0..level.width).map(top).collect::<Vec<_>>(), ["Player", "Wall", "Crate", "Target", "Crate"]);
    assert_eq!(game.player.objects.len(), 1);
    assert_eq!(codes(&with("case_sensitive\nWINCONDITIONS\nno crate")), ["unknown-name"]);
}

#[test]
fn a_repeated_member_repeats_its_sound() {
    let game = game_of(&with("OBJECTS\nFin:horizontal\nred\nSOUNDS\nFin:horizontal destroy 1"));
    assert_eq!(game.sounds.destroy.iter().map(|(objects, _)| objects.len()).sum::<usize>(), 4);
}

#[test]
fn the_extended_language_survives_a_hundred_errors() {
    let is_playable =
        |errors| compiled(&with(&format!("extensions\n{}", "local_radius\n".repeat(errors)))).game.is_some();
    assert_eq!([100, 101].map(is_playable), [true, false]);
}
