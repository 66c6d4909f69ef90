use fastrand::Rng;

use super::*;
use crate::compile::tests::example;
use crate::engine::{Board, Cause, Engine, Event, Input, Observer, Options};
use crate::fuzzing::fuzz;
use crate::game::RuleId;
use crate::source::code;
use crate::source::{Code, explanation};
use crate::tools::fixtures::{EVERYTHING, PUSH, compiled, script};

/// Each finding of one kind, as the text that it blames and all that it says.
fn findings(text: &str, code: Code) -> Vec<String> {
    let compilation = compiled(text);
    assert_eq!(compilation.errors().next(), None);
    let said = |finding: Diagnostic| {
        let blamed = compilation.script.source.slice(finding.span.unwrap()).to_owned();
        let labels = finding.labels.into_iter().map(|(_, label)| label);
        [blamed, finding.message].into_iter().chain(finding.caption).chain(labels).collect::<Vec<_>>().join(": ")
    };
    lint(&compilation).into_iter().filter(|finding| finding.code == code).map(said).collect()
}

#[test]
fn a_sound_game_has_no_findings() {
    assert_eq!(lint(&compiled(EVERYTHING)), []);
}

#[test]
fn what_tags_and_fork_commands_use_is_not_unused() {
    let additions = "noundo\nmouse_left\nTAGS\nHue = red gold\nIdle = a b\nOBJECTS\nGem:Hue copy:Shape\nred\nShape\nred\nClick lmb\nred\n\
                     LEGEND\nMark:red = Gem:red\nMark:gold = Wall\nSOUNDS\nundo 1\nGem:Hue create 2\n\
                     COLLISIONLAYERS\nBackground\nTarget\nMover Wall\nGem:Hue Shape\nClick\n\
                     RULES\n[ Player Target ] -> [ Player Gem:red ] undo\nHue [ Mark:Hue | Goal | Thing ] -> win\nLEVELS\n\nP.";
    let text = crate::compile::tests::with(additions);
    assert_eq!(findings(&text, code::UNUSED_NAME), ["Idle: nothing uses `Idle`"]);
    assert!(findings(&text, code::UNUSED_OBJECT).is_empty() && findings(&text, code::UNUSED_SOUND).is_empty());
}

#[test]
fn a_lint_finds_the_wrong_example_of_its_explanation_and_not_the_right_one() {
    let lints = explanation::all().skip_while(|explanation| explanation.code != code::UNUSED_OBJECT.name);
    for explanation in lints.take_while(|explanation| explanation.code != code::WRONG_SOLUTION.name) {
        let count = |text| {
            let compilation = compiled(&example(text, &explanation));
            assert_eq!(compilation.diagnostics, []);
            lint(&compilation).iter().filter(|lint| lint.code.name == explanation.code).count()
        };
        // The base script has lints of its own.
        assert!(
            count(explanation.wrong) > count(explanation.right) && count(explanation.right) <= count(""),
            "{}",
            explanation.code
        );
    }
}

#[test]
fn an_object_is_unused_if_only_a_dead_rule_makes_it() {
    let unused = |rules| findings(&script(rules, "", "P#"), code::UNUSED_OBJECT).len();
    assert_eq!(unused("[ Crate ] -> [ Target ]"), 2);
    assert_eq!(unused("[ Crate ] -> [ Target ]\n[ Wall ] -> [ Crate ]"), 0);
}

#[test]
fn names_and_counters_that_nothing_uses() {
    let text = EVERYTHING.replace("#é#", "###").replace("counter fuse", "counter spare\ncounter fuse");
    assert_eq!(findings(&text, code::UNUSED_NAME), ["spare: nothing uses `spare`", "é: nothing uses `é`"]);
}

#[test]
fn sounds_that_cannot_play() {
    let sounds = "SOUNDS\nsfx1 1\nsfx2 2\nCrate move 3\nTarget move 4\nTarget create 5\nWall destroy 6\ncancel 7\nTarget action 8\n";
    let text =
        script(&format!("{PUSH} sfx1\n[ > Player | Wall ] -> [ Player | ]"), "", "P*O#").replace("SOUNDS\n", sounds);
    let blamed: Vec<_> =
        findings(&text, code::UNUSED_SOUND).iter().map(|said| said[..said.find(':').unwrap()].to_owned()).collect();
    assert_eq!(blamed, ["sfx2 2", "Target move 4", "Target create 5", "cancel 7", "Target action 8"]);
}

#[test]
fn a_dead_rule_gets_its_reason() {
    for (rules, levels, reason) in [
        ("[ Crate ] -> [ ]", "P#", "`Crate` never appears"),
        ("[ Solid ] -> win", "PO", "none of Wall, Crate ever appears"),
        ("[ > Target ] -> [ Target ]", "PO", "nothing gives `Target` a movement"),
        ("[ Player | | ] -> win", "P.\n..", "it is longer than any level"),
        ("[ Wall | Crate ] -> win", "P#\n\nP*", "no one level can have all that it looks for"),
        ("{score > 0} -> win", "P", "its guard is never true"),
        ("subroutine idle\n[ Player ] -> win", "P", "no early rule that can fire calls `idle`"),
    ] {
        let found = findings(&format!("extensions\n{}", script(rules, "", levels)), code::NEVER_FIRES);
        assert!(found.len() == 1 && found[0].ends_with(reason), "{rules}: {found:?}");
    }
}

#[test]
fn conditions_that_cannot_hold() {
    for (wins, levels, said) in [
        (
            "all Target on Crate",
            "P*.O\n\nP*OO",
            " in level 2: there are always at least 2 of target, and never more than 1 of crate: level 2",
        ),
        ("no Wall", "P#", ": nothing removes every wall: level 1"),
        ("some Player on Crate", "P*", ": player and crate are on one collision layer: level 1"),
        ("some Target", "P\n\nP\n\nPO", " in levels 1 and 2: in level 1, there is never any target: level 1"),
    ] {
        assert_eq!(
            findings(&script(PUSH, wins, levels), code::NEVER_HOLDS),
            [format!("{wins}: this condition can never hold{said}")]
        );
    }
    assert!(findings(&script("[ Player | Wall ] -> [ Player | ]", "no Wall", "P.#"), code::NEVER_HOLDS).is_empty());
}

#[test]
fn levels_with_no_player_or_nothing_to_do() {
    assert_eq!(findings(&script(PUSH, "", "P*\n\n.*"), code::LEVEL_WITHOUT_PLAYER).len(), 1);
    assert!(findings(&script("[ Crate ] -> [ Player ]", "", ".*"), code::LEVEL_WITHOUT_PLAYER).is_empty());
    assert!(
        findings(&script(PUSH, "all Target on Crate", "P*O\n\nP@"), code::WON_AT_START)[0]
            .starts_with("P@: level 2 is won")
    );
    assert!(
        findings(&script("late [ Crate no Target ] -> [ Crate Target ]", "no Target", "P*"), code::WON_AT_START)
            .is_empty()
    );
}

fn random_script(rng: &mut Rng) -> String {
    fn pick(rng: &mut Rng, words: &[&'static str]) -> &'static str {
        words[rng.usize(..words.len())]
    }
    const NAMES: [&str; 6] = ["Player", "Crate", "Wall", "Target", "Solid", "@"];
    let side = |rng: &mut Rng, shape: &[usize], modifiers: &[&'static str]| {
        let cell = |rng: &mut Rng| {
            (0..rng.usize(..3)).map(|_| format!("{} {} ", pick(rng, modifiers), pick(rng, &NAMES))).collect::<String>()
        };
        shape
            .iter()
            .map(|&cells| format!("[ {}] ", (0..cells).map(|_| cell(rng)).collect::<Vec<_>>().join("| ")))
            .collect::<String>()
    };
    let rule = |rng: &mut Rng| {
        let shape: Vec<usize> = (0..rng.usize(1..3)).map(|_| rng.usize(1..3)).collect();
        let left = side(rng, &shape, &["", "", "", "no", ">", "action"]);
        format!("{left}-> {}\n", side(rng, &shape, &["", "", "", "", "no", ">", "up", "random", "randomdir"]))
    };
    let rules: String = (0..rng.usize(1..4)).map(|_| rule(rng)).collect();
    let on = if rng.bool() { format!("on {}", pick(rng, &NAMES[..5])) } else { String::new() };
    let win = format!("{} {} {on}", pick(rng, &["all", "no", "some"]), pick(rng, &NAMES[..5]));
    let level: String = (0..2)
        .map(|_| (0..3).map(|_| pick(rng, &[".", ".", ".", "P", "*", "#", "O", "@"])).collect::<String>() + "\n")
        .collect();
    script(&rules, &win, &level)
}

/// The same with the forks' features strewn in.
fn random_fork_script(rng: &mut Rng) -> String {
    const PRELUDE: [&str; 5] = ["mouse_clicks", "mouse_left Target", "mouse_right Crate", "local_radius 1", "noundo"];
    const PREFIXES: [&str; 7] = ["", "", "", "once ", "global ", "Piece ", "subroutine aside\n"];
    const COMMANDS: [&str; 9] = ["", "", "", "gosub aside", "gosub last", "undo", "nosave", "noundo wipe", "sfx12"];
    let prelude: String = PRELUDE.iter().filter(|_| rng.bool()).map(|line| format!("{line}\n")).collect();
    let (classic, mut has_aside) = (random_script(rng), false);
    let mut line = |line: &str| {
        if !line.contains("->") {
            return line.replace(
                "WINCONDITIONS",
                if has_aside {
                    "subroutine last\nWINCONDITIONS"
                } else {
                    "subroutine aside\nsubroutine last\nWINCONDITIONS"
                },
            );
        }
        let prefix = PREFIXES[rng.usize(..PREFIXES.len() - usize::from(has_aside))];
        has_aside |= prefix.starts_with("subroutine");
        let line = if prefix == "Piece " { line.replace("Solid", "Piece") } else { line.to_owned() };
        let line = if prelude.contains("clicks") {
            line.replace("action", ["lclick", "rclick"][rng.usize(..2)])
        } else {
            line
        };
        // Endless recursion takes long to be stopped, and shows nothing more.
        let command = COMMANDS[rng.usize(..COMMANDS.len())];
        format!("{prefix}{line}{}", if has_aside && command == "gosub aside" { "" } else { command })
    };
    let rest: Vec<String> = classic.lines().map(&mut line).collect();
    let sounds = "SOUNDS\nundo 1\nsfx12 2\nSolid create 3\nCrate destroy 4\nCrate move 5\nTarget cantmove 6\n";
    format!(
        "runtime_metadata_twiddling\n{prelude}TAGS\nPiece = Wall Crate\n{}",
        rest.join("\n").replace("SOUNDS\n", sounds)
    )
}

struct Matched(Vec<RuleId>);

impl Observer for Matched {
    fn wants_matches(&self) -> bool {
        true
    }

    fn applying(&mut self, rule: RuleId, _: &[usize], _: &Board) {
        self.0.push(rule);
    }
}

#[test]
fn fuzz_play_never_does_what_was_ruled_out() {
    let mut forks_played = 0;
    fuzz(500, |rng| {
        let text = if rng.bool() { random_script(rng) } else { random_fork_script(rng) };
        let compilation = compiled(&text);
        let Some(game) = compilation.game.clone() else { return };
        forks_played += usize::from(game.dialect.calls_are_jumps);
        let silent = lint(&compilation).into_iter().filter(|finding| finding.code == code::UNUSED_SOUND);
        let silent: Vec<_> = silent.filter_map(|finding| text[finding.span?.range()].rsplit(' ').next()).collect();
        let doubled = doubled_layers(&game);
        let bounds = Bounds::of(&game, &game.levels[0], &doubled);
        let could_hold = game.win_conditions.iter().all(|condition| bounds.could_hold(&condition.test));
        let mut engine = Engine::new(&game, &game.levels[0], "1", Options { general: true, ..Options::default() });
        let mut matched = Matched(Vec::new());
        engine.start().unwrap();
        for _ in 0..12 {
            let input = [Input::Up, Input::Down, Input::Left, Input::Right, Input::Action][rng.usize(..5)];
            let click = format!("[{} {},{}]", ["left", "right"][rng.usize(..2)], rng.usize(..3), rng.usize(..2));
            let input = if rng.u8(..3) == 0 { Input::parse_all(&click).unwrap()[0] } else { input };
            if engine.observe(Cause::Input(input), &mut matched).is_err() {
                break;
            }
            assert!(matched.0.drain(..).all(|rule| bounds.reach.fires(game.rules.rule(rule).line)), "{text}");
            assert!(engine.board().present().all(|object| bounds.reach.has(object)), "{text}");
            assert!(could_hold || !engine.conditions_hold(), "{text}");
            let is_silent =
                |event: &Event| matches!(event, Event::Sound(seed) if silent.contains(&game.sounds.seed(*seed)));
            assert!(!engine.events().iter().any(is_silent), "{text}");
            // A group that never settles is slow, and has shown all that it can do.
            if engine.events().iter().any(|event| matches!(event, Event::Warning(_))) {
                break;
            }
        }
    });
    assert!(forks_played > 0);
}
