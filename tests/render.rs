//! `pzl render`, run as a user runs it.
#![cfg(feature = "cli")]

use std::io::Cursor;
use std::process::Output;

const GAME: &str = "tests/samples/stored-game.pzl";

/// Returns the command's output and the file that it wrote.
fn render(arguments: &str, file: &str) -> (Output, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pzl"));
    let output = command.args(["render", GAME]).args(arguments.split_whitespace()).arg("-o").arg(&path).output();
    (output.unwrap(), std::fs::read(path).unwrap_or_default())
}

fn delays(gif: &[u8]) -> Vec<u16> {
    let decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    decoder.into_iter().map(|frame| frame.unwrap().delay).collect()
}

#[test]
fn a_png_shows_the_board_after_the_moves() {
    let (_, bytes) = render("--level 2 --moves r --scale 2", "board.png");
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut samples).unwrap();
    assert_eq!((frame.width, frame.height), (60, 30));
    assert_eq!(samples[3 * (15 * 60 + 25)..][..3], [255; 3], "the player is in the third cell");
}

#[test]
fn a_gif_has_a_frame_for_each_move_that_shows() {
    assert_eq!(delays(&render("--moves ulr --delay 300", "moves.GIF").1), [100, 60, 100]);
    assert_eq!(delays(&render("--replay tests/samples/replay-v1.json", "win.gif").1).len(), 6);
    assert_eq!(delays(&render("--moves r --slide --scale 8", "slide.gif").1), [100, 3, 3, 3, 100]);
}

#[test]
fn bad_requests_are_named_and_write_nothing() {
    let cases = [
        ("--scale 0", 2, "--scale"),
        ("--scale 100000", 2, "too large"),
        ("--level 9", 2, "no level 9"),
        ("--moves q", 2, "not a move"),
        ("--replay tests/samples/save-v1.json", 1, "not a replay"),
    ];
    for (file, (arguments, status, cause)) in ["a.png", "a.gif"].into_iter().flat_map(|file| cases.map(|it| (file, it)))
    {
        let (output, bytes) = render(arguments, file);
        assert_eq!((output.status.code(), bytes.len()), (Some(status), 0), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{arguments}");
    }
}

#[test]
fn a_gif_follows_play_to_a_level_of_another_size() {
    let folder = tempfile::tempdir().unwrap();
    let (script, gif) = (folder.path().join("game.pzl"), folder.path().join("game.gif"));
    let text = "// Two rooms\nOBJECTS\nBackground .; black\n\nPlayer P; white\n\nSOUNDS\nPlayer cantmove afx:fade\n\
                COLLISIONLAYERS\nBackground\nPlayer\nRULES\n[ action Player ] -> goto Far\nLEVELS\nP\n\nsection Far\nP..\n";
    std::fs::write(&script, text).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_pzl"));
    assert!(command.arg("render").arg(script).args(["--moves", "xl", "-o"]).arg(&gif).status().unwrap().success());
    let bytes = std::fs::read(gif).unwrap();
    assert_eq!(gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().width(), 15);
    assert!(matches!(delays(&bytes)[..], [100, 20, 3, .., 100]), "{:?}", delays(&bytes));
}
