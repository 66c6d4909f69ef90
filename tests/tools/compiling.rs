//! What the compiler makes of a few lines that are added to one small script.

#[path = "../../src/compile/tests/base.rs"]
mod base;

pub(crate) use base::{BASE, with};
use pzl::{Error, Game, Problem};

use super::Desk;

/// And whether the script can be played.
pub(crate) fn problems(script: &str) -> (Vec<Problem>, bool) {
    match Game::compile(script) {
        Ok(game) => (game.problems().to_vec(), true),
        Err(Error::Unplayable(problems)) => (problems, false),
        Err(other) => panic!("{other}"),
    }
}

fn errors(script: &str) -> (usize, bool) {
    let (problems, is_playable) = problems(script);
    (problems.iter().filter(|problem| problem.is_error).count(), is_playable)
}

pub(crate) fn codes(script: &str) -> Vec<&'static str> {
    problems(script).0.iter().map(|problem| problem.code).collect()
}

/// The concrete rules of the base script with additions, from after their line numbers.
fn assembly(additions: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.write("g.pzl", with(additions));
    let listing = String::from_utf8(desk.command(&["debug", "g.pzl"]).output().unwrap().stdout).unwrap();
    assert!(listing.starts_with("Rule Assembly"), "{additions}");
    listing.lines().filter_map(|line| Some(line.split_once(") ")?.1.to_owned())).collect()
}

fn expanded(rules: &str) -> Vec<String> {
    assembly(&format!("RULES\n{rules}"))
}

#[test]
fn up_and_left_are_flipped_unless_there_is_an_ellipsis() {
    assert_eq!(expanded("up [ > Player | ^ Crate ] -> win"), ["DOWN [ left crate | up player ] -> win"]);
    assert_eq!(expanded("up [ Player | ... | Crate ] -> win"), ["UP [ player | ... | crate ] -> win"]);
}

#[test]
fn of_two_duplicates_the_last_stays() {
    let moves = ["up", "down", "left", "right"].map(|direction| format!("[ {direction} player ] -> win"));
    assert_eq!(expanded("[ parallel Player ] -> win"), moves);
}

#[test]
fn move_sets_vary_from_the_first_cell_and_properties_from_the_last() {
    let pairs = |rule: &str| expanded(rule).iter().map(|rule| rule[8..rule.len() - 9].to_owned()).collect::<Vec<_>>();
    let moves = ["up wall | up crate", "down wall | up crate", "up wall | down crate", "down wall | down crate"];
    assert_eq!(pairs("right [ vertical Wall | vertical Crate ] -> win"), moves);
    assert_eq!(
        pairs("right [ Thing | Thing ] -> win"),
        ["crate | crate", "crate | target", "target | crate", "target | target"]
    );
}

#[test]
fn a_property_on_one_layer_is_kept_unless_it_travels() {
    assert_eq!(expanded("[ Mover ] -> [ up Mover ]"), ["[ mover ] -> [ up mover ]"]);
    let travels = ["player", "crate"].map(|name| format!("RIGHT [ {name} | ] -> [ | stationary {name} ]"));
    assert_eq!(expanded("right [ Mover | ] -> [ | Mover ]"), travels);
}

#[test]
fn an_aggregates_other_members_go_to_the_end_of_the_cell() {
    assert_eq!(expanded("[ up Goal Background ] -> win"), ["[ up crate background up target ] -> win"]);
}

#[test]
fn needless_no_terms_are_removed_but_for_the_one_after_a_removal() {
    assert_eq!(expanded("[ no Wall no Target ] -> [ no Wall no Target ]"), ["[ no wall no target ] -> [ no target ]"]);
    assert_eq!(expanded("[ Player no Wall ] -> win"), ["[ player ] -> win"]);
}

#[test]
fn a_new_object_stands_still_unless_its_layer_is_mentioned() {
    assert_eq!(expanded("[ Target ] -> [ Crate ]"), ["[ target ] -> [ stationary crate ]"]);
    assert_eq!(expanded("[ no Wall ] -> [ Crate ]"), ["[ no wall ] -> [ crate ]"]);
    assert_eq!(expanded("late [ Target ] -> [ Crate ]"), ["[ target ] -> [ crate ]"]);
}

#[test]
fn impossible_combinations_are_dropped_in_silence() {
    let rule = "RULES\n[ Wall Thing ] -> win";
    assert_eq!((assembly(rule), codes(&with(rule))), (vec!["[ wall target ] -> win".to_owned()], vec![]));
}

#[test]
fn stray_tokens_are_recovered_from_as_in_the_reference() {
    for (sloppy, tidy) in [
        ("[ Wall ] [ [ Crate ] -> win", "[ Wall ] [ Crate ] -> win"),
        ("[ Wall ] ... up [ Crate ] -> win", "[ Wall ] [ Crate ] -> win"),
        ("[ Wall | ] -> [ Wall | again ]", "[ Wall | ] -> [ Wall | ] again"),
        ("[Wall|no up Crate]->win (why) again", "[ Wall | no Crate ] -> win"),
        ("[ Wall Crat ] -> win(why)", "[ Wall ] -> win"),
        ("late [ up Wall ] -> win", "late [ Wall ] -> win"),
        ("[ Wall ] ] -> win\n[ Wall ] -> [ ] -> [ ]\n[ Wall ] ->\n)[ Wall ] -> win", ""),
    ] {
        assert_eq!(expanded(sloppy), expanded(tidy), "{sloppy}");
    }
}

#[test]
fn a_message_takes_the_rest_of_the_line() {
    assert_eq!(expanded("[ Wall ] -> again message Hi  (there) win"), ["[ wall ] -> again(message, Hi  (there) win)"]);
}

/// The cells of the last level, in reading order.
fn cells(additions: &str) -> Vec<String> {
    let game = Game::compile(&with(additions)).unwrap();
    let play = game.start(game.levels(), "1").unwrap();
    let names = |cell| play.objects_at(cell % play.width(), cell / play.width()).collect::<Vec<_>>().join(" ");
    (0..play.width() * play.height()).map(names).collect()
}

#[test]
fn text_after_a_sprites_last_pixel_is_an_alias() {
    assert_eq!(cells("OBJECTS\nKey\nred\n00000\n00000\n00000\n00000\n000000\nLEVELS\n0"), ["background key"]);
}

#[test]
fn a_name_defined_twice_is_the_first_in_levels_and_the_last_in_rules() {
    let twice = "LEGEND\nq = Wall\nQ = Crate\nRULES\n[ q ] -> win\nLEVELS\nq";
    assert_eq!(cells(twice), ["background wall"]);
    assert_eq!(assembly(twice), ["[ crate ] -> win"]);
}

#[test]
fn a_member_that_is_defined_later_goes_to_the_end() {
    let late = "LEGEND\nq = r or Target\nr = Crate or Wall\nRULES\n[ q ] -> win";
    assert_eq!(assembly(late), ["[ target ] -> win", "[ crate ] -> win", "[ wall ] -> win"]);
}

#[test]
fn rows_are_cut_or_padded_to_the_first() {
    assert_eq!(
        cells("LEVELS\n..\n#\n.*#"),
        ["background", "background", "background wall", "background wall", "background", "background crate"]
    );
}

#[test]
fn a_level_is_empty_from_its_first_bad_cell_in_column_order() {
    assert_eq!(cells("LEVELS\nP?\n#*"), ["player", "", "wall", ""]);
}

#[test]
fn a_ruler_among_levels_may_follow_a_comment() {
    assert_eq!(codes(&BASE.replace("LEVELS\n", "LEVELS(\n)======\n")), [""; 0]);
}

#[test]
fn names_in_a_circle_are_refused() {
    for legend in ["a = b\nb = a", "a = b or Wall\nb = a or Crate"] {
        let script = with(&format!("LEGEND\n{legend}"));
        assert!(!problems(&script).1 && codes(&script).contains(&"circular-name"), "{legend}");
    }
}

#[test]
fn errors_that_are_not_shown_still_count_against_a_game() {
    let typos = |count| errors(&with(&format!("RULES\n{}", "[ Player Crat ] -> win\n".repeat(count))));
    assert_eq!(typos(2), (2, true));
    assert_eq!(typos(3), (3, false));
}

#[test]
fn one_slip_gives_one_error() {
    for (right, wrong) in [
        ("Player, Wall, Crate", "Player, Wal, Crate"),
        ("Mover = Player or Crate", "Mover = Player or"),
        ("# = Wall", "# Wall"),
        ("# = Wall\n", ""),
        ("SOUNDS", ""),
        ("grey", "gery"),
        ("grey", "#8080808"),
        ("grey", "grey\n00000\n00000\n00000\n00000\n00000\n00000\n00000"),
    ] {
        let script =
            with("RULES\n[ > Player | Mover ] -> [ > Player | > Mover ]\nLEVELS\n###\n#P#").replacen(right, wrong, 1);
        assert_eq!(codes(&script).len(), 1, "{wrong:?} gives {:?}", codes(&script));
    }
}

#[test]
fn a_script_of_the_forks_is_judged_in_its_own_language() {
    let script = with(
        "case_sensitive
LEGEND
p = Wall
RULES
[ Player ] -> goto End
[ Wall ] -> quit",
    );
    assert_eq!(codes(&script), ["unknown-section"]);
}

#[test]
fn a_counter_in_a_message_between_levels_gets_a_warning() {
    assert_eq!(codes(&with("extensions\nLEVELS\nmessage You have {Score} in {all}")), ["ignored-value"]);
    assert_eq!(codes(&with("LEVELS\nmessage You have {score}")), [""; 0]);
}

#[test]
fn a_faulty_formula_stops_the_game() {
    for rule in [
        "{a = } -> win",
        "{2 * (a + 1)} -> win",
        "[ Wall ] {a} -> win",
        "-> {a = count Crat}",
        "{seconds > 3} -> win",
        "{a} {a} -> win",
    ] {
        assert_eq!(errors(&with(&format!("counter a\nRULES\n{rule}"))), (1, false), "{rule}");
    }
    assert_eq!(codes(&with("extensions\nWINCONDITIONS\n{random 2}")), ["bad-formula"]);
}

#[test]
fn without_the_gate_one_error_says_how_to_open_it() {
    let script = with(
        "RULES
{score > 3} [ Wall ] -> {score += 1}
WINCONDITIONS
{score = 9}",
    );
    assert_eq!(codes(&script), ["needs-extensions"]);
}
