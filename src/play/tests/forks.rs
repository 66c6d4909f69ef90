//! How a script of the forks looks and feels: its texts, its mouse, its motion, and settings that rules change.

use super::*;
use crate::game::Pose;

const TWIDDLING: &str = "runtime_metadata_twiddling";
const FIELD: &str = "......\n.P....\n......\n.....E";

fn poses(rig: &Rig) -> Vec<Pose> {
    rig.picture().posed.iter().map(|stamp| stamp.pose).collect()
}

fn color_of(rig: &Rig, words: &str) -> [u8; 3] {
    let color =
        |item| if let Item::Text { text, color, .. } = item { text.contains(words).then_some(color) } else { None };
    rig.player.scene().items.into_iter().find_map(color).unwrap()
}

#[test]
fn the_author_words_and_colours_the_title_and_messages() {
    let prelude = "author Ann\ntitle_color #f00\nauthor_color #0f0\nkeyhint_color #00f8\n\
                   text_controls Walk\\n\\nRun\\nFly\ntext_message_continue Onward\nmessage_text_align left";
    let mut rig = Rig::at_title(&fork(prelude, "", "", "message One\\n\\nThree\nPE"), &Disk::default());
    rig.assert_shows("Walk Run").assert_hides("Fly").assert_hides("arrow keys");
    assert_eq!(["Doors", "Ann", "Walk"].map(|it| color_of(&rig, it)), [[255, 0, 0], [0, 255, 0], [0, 0, 136]]);
    let left = rig.find("Walk").0;
    rig.keys("x").wait(300).assert_shows("Onward");
    let (one, three) = (rig.find("One"), rig.find("Three"));
    assert_eq!((one.0, three.0, three.1 - one.1), (left - 24, left - 24, 2 * 52));
    rig.click_at(Button::Right, (5, 5)).wait(200).round();
}

#[test]
fn the_status_has_a_strip_that_no_text_resizes() {
    let rules =
        "[ action Player ] -> status A status that is long enough to have been wrapped in most windows, were it ever";
    let mut rig = Rig::in_level(&fork("status_line", "", rules, FIELD));
    let board = rig.player.compose().board;
    assert!(board.unwrap().clip.bottom() <= 720 - 720 / 13);
    assert_eq!(rig.keys("x").assert_shows("were it ever").player.compose().board, board);
    Rig::in_level(&fork("", "", rules, FIELD)).keys("x").assert_hides("A status");
}

#[test]
fn a_drag_steps_across_or_down_and_each_button_has_its_own_events() {
    let script = fork("mouse_left\nmouse_drag\nmouse_rdrag\nmouse_up Mark\nmouse_rup Door", "", "", FIELD);
    let stroke = |button, to: Option<(usize, usize)>| {
        let mut rig = Rig::in_level(&script);
        let (from, to) = (rig.pixel_of(0, 0), to.map_or((-9, rig.pixel_of(0, 2).1), |(x, y)| rig.pixel_of(x, y)));
        rig.send(Event::Pointer(Pointer::Down(button), from.0, from.1)).send(Event::Pointer(
            Pointer::Up(button),
            to.0,
            to.1,
        ));
        rig.steps()
    };
    assert_eq!(stroke(Button::Left, Some((2, 1))), "[left 0,0][drag 1,0][drag 1,1][drag 2,1][up 2,1]");
    assert_eq!(stroke(Button::Right, Some((1, 0))), "[rdrag 1,0][rup 1,0]");
    assert_eq!(stroke(Button::Left, None), "[left 0,0][drag 0,1][drag 0,2]");
}

#[test]
fn a_click_or_a_tap_can_be_a_movement_and_the_middle_button_undoes() {
    let mut rig = Rig::in_level(&fork(
        "mouse_clicks\nsprite_size 7x3",
        "",
        "[ lclick Background ] -> [ Background Mark ]",
        FIELD,
    ));
    let at = rig.pixel_of(3, 2);
    assert_eq!(rig.click_at(Button::Left, at).cells_of("mark"), [15]);
    assert!(rig.click_at(Button::Middle, at).cells_of("mark").is_empty());
    for phase in [Phase::Down, Phase::Up] {
        rig.send(Event::Touch(Touch { id: 1, phase, at, button: Button::Left }));
    }
    assert_eq!(rig.cells_of("mark"), [15]);
}

#[test]
fn a_slide_is_the_last_step_in_whole_dots_and_action_fades_in() {
    let mut rig = Rig::in_level(&fork("tween_length 1\ntween_snap 4\ntween_easing easeInQuad", "", "", FIELD));
    assert_eq!(poses(rig.think().keys(">"))[0].offset, (-1.0, 0.0));
    // What remains, 0.8, is eased to 0.64.
    assert_eq!(poses(rig.wait(200))[0].offset, (-0.5, 0.0));
    assert_eq!(poses(rig.keys("x").wait(200)), [Pose { opacity: 0.5, ..Pose::REST }]);
    assert!(poses(rig.keys("v").keys("z")).is_empty());
}

#[test]
fn animations_play_in_their_cells_even_for_what_is_gone() {
    let sounds = "Player cantmove 7:5 afx:slide\nMark destroy afx:zoom:fade=1,0.5";
    let rules = "[ action Player | no Mark ] -> [ Player | Mark ]\nlate [ Mark ] -> []";
    let mut rig = Rig::in_level(&fork("animate_interval 1", sounds, rules, "PW"));
    let bump = poses(rig.think().keys(">").wait(500))[0].offset;
    assert!((bump.0 - 0.2).abs() < 0.01 && bump.1 == 0.0, "{bump:?}");
    assert_eq!(rig.sounds(), "7:5");
    let picture = rig.keys("x").wait(500).picture();
    let [Stamp { cell, pose, .. }] = picture.posed[..] else { panic!("{:?}", picture.posed) };
    assert!(cell == (1, 0) && (pose.zoom - 0.5).abs() < 0.01 && (pose.opacity - 0.75).abs() < 0.01, "{pose:?}");
    assert!(poses(rig.wait(600)).is_empty() && rig.player.wake_at().is_none());
    assert!(poses(rig.set(|settings| settings.reduced_motion = true).keys("x")).is_empty());
}

#[test]
fn a_smooth_camera_glides_to_rest_and_undo_centres_it() {
    let mut rig = Rig::in_level(&fork("smoothscreen 3x1 1x1 0.5", "", "", ".P......E"));
    assert_eq!(rig.think().keys(">").picture().origin, (0.0, 0.0));
    assert!(matches!(rig.wait(33).picture().origin.0, 0.73..0.77));
    assert_eq!(rig.wait(500).picture().origin, (1.0, 0.0));
    assert_eq!(rig.keys(">>z").picture().origin, (2.0, 0.0));
    assert_eq!(rig.wait(4000).player.wake_at(), None);
}

#[test]
fn rules_change_colours_and_keys_and_a_checkpoint_keeps_that() {
    let rules = "[ action Player ] -> background_color red\n[ action Player ] -> color_palette c64\n\
                 [ action Player ] -> noundo set\n[ action Player ] -> [ Player Mark ] checkpoint";
    let script = fork(TWIDDLING, "", rules, FIELD);
    let mut rig = Rig::in_level(&script);
    assert_eq!(rig.keys("x>z").at(), (2, 1));
    assert_eq!(rig.player.scene().background, [0x68, 0x37, 0x2b]);
    // The moves no longer fit, and the settings' rules are in other places.
    let edited = script.replace("RULES", "RULES\n[ right Player ] -> cancel\n[ up Player ] -> background_color blue");
    let mut rig = rig.reopen(&edited);
    assert_eq!((rig.assert_shows("last checkpoint").player.scene().background, rig.at()), ([0x68, 0x37, 0x2b], (1, 1)));
}

#[test]
fn rules_start_and_stop_the_ticks() {
    let rules = "[ action Player ] -> realtime_interval 0.1\nright [ stationary Player ] -> [ > Player ]\n\
                 late [ Player Door ] -> realtime_interval 0";
    let mut rig = Rig::in_level(&fork(TWIDDLING, "", rules, "P..D..E"));
    assert_eq!(rig.wait(1000).keys("x").wait(90).at(), (0, 0));
    assert_eq!(rig.wait(20).at(), (1, 0));
    assert_eq!(rig.wait(2000).at(), (3, 0));
}

#[test]
fn what_cannot_be_used_is_told_once_and_play_goes_on() {
    let prelude =
        "custom_font https://example.invalid/a.woff2\nload_images far=https://example.invalid/a.png bad=data:,x";
    let mut rig = Rig::at_title(&fork(prelude, "", "", FIELD), &Disk::default());
    rig.assert_shows("start game").keys("x").wait(300).keys(">").round();
    let warnings = rig.warnings();
    assert!(
        matches!(&warnings[..], [font, far, bad] if font.contains("font") && far.contains("`far`") && bad.contains("`bad`"))
    );
}
