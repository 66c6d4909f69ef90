//! The public interface.

use pzl::*;

const PUSH: &str = include_str!("../../examples/generate/push.pzl");

/// These hold by way of private fields, so a change to the engine could take them away unnoticed.
#[test]
fn the_public_types_can_go_to_other_threads() {
    fn is_shared<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    fn is_sent<T: Send + std::fmt::Debug + 'static>() {}
    is_shared::<(Game, Play, State, Picture, Answer, Input, Error, Problem, Fault, BadMove)>();
    is_sent::<Solver>();
}

#[test]
fn a_wrong_argument_is_an_error() {
    let Err(Error::Unplayable(problems)) = Game::compile("") else { panic!("an empty script is playable") };
    assert!(problems.iter().any(|problem| problem.is_error && !problem.code.is_empty()));
    let game = Game::compile(PUSH).unwrap();
    for level in [0, 2] {
        assert_eq!(game.start(level, "1").unwrap_err(), Error::NoSuchLevel(level));
    }
    let mut play = game.start(1, "").unwrap();
    for scale in [0, 1 << 20, usize::MAX] {
        assert_eq!(play.render(scale), Err(Error::BadScale(scale)));
    }
    assert_eq!(play.load(&game.start(1, "other").unwrap().state()), Err(Error::ForeignState));
    assert_eq!((play.objects_at(7, 0).count(), play.counter("nothing"), sound("1e3")), (0, None, None));
    assert_eq!(play.step(Input::Mouse(Mouse::Left, u16::MAX, u16::MAX)), Ok(()));
}

#[test]
fn a_state_brings_back_its_board_and_planes_agree_with_cells() {
    let game = Game::compile(PUSH).unwrap();
    let mut play = game.start(1, "1").unwrap();
    let (start, drawn) = (play.state(), play.to_string());
    play.step(Input::Up).unwrap();
    assert_ne!(play.state(), start);
    for (name, plane) in game.objects().zip(play.planes()) {
        let has = |cell: usize| play.objects_at(cell % play.width(), cell / play.width()).any(|other| other == name);
        assert_eq!(plane, [(0..64).filter(|&cell| has(cell)).map(|cell| 1u64 << cell).sum::<u64>()], "{name}");
    }
    play.load(&start).unwrap();
    assert_eq!((play.state(), play.to_string()), (start, drawn));
}

#[test]
fn reads_either_case_and_spells_back() {
    let inputs = Input::parse_all("\u{feff}uD l\r\nR x.z@ [ Left 3, 4 ]").unwrap();
    assert_eq!(Input::spell(&inputs), "udlrx.z@[left 3,4]");
}

#[test]
fn names_the_place_of_a_bad_move() {
    let said = |text| Input::parse_all(text).unwrap_err().to_string();
    assert!(said("udé").starts_with("`é` at character 3 "));
    assert!(said("ud\r\nl[middle 1,1]").starts_with("`[middle 1,1]` at line 2, character 2 "));
    assert!(said("[left 1,1").starts_with("`[` at character 1 "));
}

#[test]
fn the_tens_digit_and_leading_zeros_change_nothing() {
    assert_eq!(sound("36772507").unwrap(), sound("0036772597").unwrap());
    assert_ne!(sound("36772507").unwrap(), sound("36772607").unwrap());
}

#[test]
fn a_seed_beyond_the_largest_float_sounds_like_zero() {
    assert_eq!(sound(&"9".repeat(400)).unwrap(), sound("0").unwrap());
}
