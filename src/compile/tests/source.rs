//! Lines, the prelude, objects, names, layers, sounds, win conditions and levels, with each recovery.

use super::*;
use crate::game::{Camera, Cue, Entry, Moves, ObjectId, Quantifier, Test};

fn names(game: &Game, objects: &[ObjectId]) -> String {
    objects.iter().map(|&object| game.object(object).name.as_str()).collect::<Vec<_>>().join(" ")
}

fn heights(levels: &str) -> Vec<usize> {
    survivor(&format!("LEVELS\n{levels}")).levels[1..].iter().map(|level| level.height).collect()
}

/// The last win condition: its quantifier and its names.
fn condition(line: &str) -> Option<(Quantifier, String, Option<String>)> {
    let game = survivor(&format!("WINCONDITIONS\n{line}"));
    let Test::Board(condition) = game.win_conditions.last()?.test.clone() else { panic!("not about the board") };
    Some((condition.quantifier, condition.query.names.0, condition.query.names.1))
}

#[test]
fn a_line_of_comments_is_blank_only_if_it_ends_in_a_space() {
    assert_eq!(heights("#P#\n(note)\n#.#"), [2]);
    assert_eq!(heights("#P#\n(note) \n#.#"), [1, 1]);
    assert_eq!(heights("#P#(one\n\ntwo)#.#\n===\n#.#"), [3]);
}

#[test]
fn every_line_end_and_space_reads_alike() {
    let listing = |script: &str| compile_with_listing(&Source::new(script)).1.to_string();
    for script in [CLASSIC.replace('\n', "\r\n"), CLASSIC.replace('\n', "\r"), CLASSIC.replace("[ ", "[\u{a0}\u{3000}")]
    {
        assert_eq!(codes(&script), [""; 0]);
        assert_eq!(listing(&script), listing(CLASSIC));
    }
}

#[test]
fn places_are_right_after_a_letter_whose_lower_case_is_longer() {
    let script = with("title İİİ Island\nRULES\n[ Crat ] -> win");
    let compilation = compiled(&script);
    assert_eq!(&script[compilation.diagnostics[0].span.unwrap().range()], "Crat");
    assert_eq!(compilation.game.unwrap().prelude.title.as_deref(), Some("İİİ Island"));
}

#[test]
fn prelude_values_end_at_comments_and_flags_ignore_theirs() {
    let prelude = &survivor(
        "title: Go (b) c\n(x) author Ann\nhomepage https://a.b\nnoundo off\nzoomscreen 3.0 x +4\nagain_interval x",
    )
    .prelude;
    assert_eq!(
        [&prelude.title, &prelude.author, &prelude.homepage].map(|text| text.as_deref().unwrap()),
        [": Go", "ann", "a.b"]
    );
    assert_eq!(
        (prelude.settings.noundo, prelude.settings.camera(), prelude.settings.again_interval),
        (true, Camera::Zoom { width: 3, height: 4 }, 0.15)
    );
}

#[test]
fn colours_match_as_prefixes_and_follow_the_palette() {
    let dots = |colours: &str| {
        let game = survivor(&format!("color_palette 8\nOBJECTS\nKey\n{colours}\n01...\n.....\n.....\n.....\n....."));
        game.objects
            .last()
            .unwrap()
            .art
            .sprite()
            .unwrap()
            .pixels()
            .take(3)
            .map(|dot| dot.map(|color| game.prelude.settings.palette.over(color, [0; 3])))
            .collect::<Vec<_>>()
    };
    assert_eq!(dots("red#f80"), [Some([255, 85, 85]), Some([255, 136, 0]), None]);
    assert_eq!(dots("teal transparent gray"), [None, Some([85; 3]), None]);
    // The digit 1 has no colour here, and repeats the one before.
    assert_eq!(dots("#ff88007, blue"), [Some([255, 136, 0]), Some([255, 136, 0]), None]);
}

#[test]
fn a_faulty_sprite_is_a_square_of_its_rows() {
    let size = |rows: &str| {
        survivor(&format!("OBJECTS\nKey\nred\n{rows}")).objects.last().unwrap().art.sprite().unwrap().width
    };
    assert_eq!([size(""), size("00000\n0\n000000\n00000"), size("00000\n00000\n00000\n00000\n0000\n00000")], [5, 4, 6]);
}

#[test]
fn faulty_legend_lines_define_what_the_reference_does() {
    let members = |line: &str| {
        let Compilation { script, names, .. } = compiled(&with(&format!("LEGEND\n{line}")));
        let symbol = script.symbols.find("a").unwrap();
        names.members(&symbol).iter().map(|&member| script.text(member)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(members("a = wall, crate"), "wall");
    assert_eq!(members("a = wall and target or background"), "wall target background");
    assert_eq!(members("a = a or wall"), "wall");
    assert_eq!(members("a = goal or wall"), "wall");
    for nothing in ["a = wall or crate and target", "a = wall crate", "a = wall)", "a = rules", "a = wall or #"] {
        assert_eq!(members(nothing), "a", "{nothing}");
    }
}

#[test]
fn the_last_listing_numbers_an_object() {
    let game = survivor("COLLISIONLAYERS\nBackground\nWall Target\n,\nMover Wall");
    let order: Vec<_> = game.objects.iter().map(|object| (object.name.as_str(), object.layer.0)).collect();
    assert_eq!(order, [("background", 0), ("target", 1), ("player", 3), ("crate", 3), ("wall", 3)]);
    assert!(game.layers[2].objects.is_empty());
}

#[test]
fn sounds_are_listed_by_member_and_faulty_lines_are_dropped() {
    let game =
        survivor("SOUNDS\nMover move up horizontal 07\nsfx1 1\nsfx1 2\nsfx8 123 boom\nThing create 7\nCrate action 7");
    let sounds = &game.sounds;
    assert_eq!(
        sounds.moved.iter().map(|sound| sound.moves).collect::<Vec<_>>(),
        [Moves(0b1101), Moves(0b1101), Moves::ACTION]
    );
    assert_eq!((sounds.cue(Cue::Sfx(1)).map(|seed| sounds.seed(seed)), sounds.cue(Cue::Sfx(8))), (Some("2"), None));
    assert_eq!((names(&game, &sounds.create[0].0).as_str(), sounds.seed(sounds.moved[0].seed)), ("target crate", "07"));
}

#[test]
fn a_win_condition_is_built_from_its_raw_pieces() {
    let built =
        |quantifier, subject: &str, on: Option<&str>| Some((quantifier, subject.to_owned(), on.map(str::to_owned)));
    assert_eq!(condition("no crate on"), built(Quantifier::No, "crate", None));
    assert_eq!(condition("all target under *"), built(Quantifier::All, "target", Some("*")));
    assert_eq!(condition("every target on crate and"), built(Quantifier::Some, "target", None));
    assert_eq!(condition("all target (b) on crate"), built(Quantifier::All, "target", None));
    assert_eq!(condition("(goal) no crate"), None);
}

#[test]
fn a_level_is_filled_with_its_first_background() {
    let game = game_of(&format!("{CLASSIC}\nps\n.p\n"));
    let level = game.levels.last().unwrap();
    assert_eq!([0, 1, 3].map(|cell| names(&game, level.objects_at(cell))), ["floor hero", "sand", "floor hero"]);
}

#[test]
fn a_message_keeps_its_case_and_parentheses() {
    let game = survivor("LEVELS\nmessage Hi (there\n#P#\n(c) MESSAGE Lower");
    assert_eq!(
        game.entries[1..],
        [Entry::Message("Hi (there".into()), Entry::Level(1), Entry::Message("lower".into())]
    );
}

#[test]
fn a_suggested_fix_mends_the_script() {
    for wrong in [
        "auther Ann",
        "RULES\n[ >Player ] -> win",
        "RULES\nlat [ Crate ] -> win",
        "WINCONDITIONS\nno Crtae",
        "RULES\n[ Crate ] -> lose",
    ] {
        let mut script = with(wrong);
        let fix = compiled(&script).diagnostics.remove(0).fix.expect(wrong);
        script.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(codes(&script), [""; 0], "{wrong}");
    }
}
