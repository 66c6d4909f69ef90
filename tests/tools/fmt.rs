use super::*;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn check_lists_and_fmt_rewrites_in_the_files_own_encoding() {
    let desk = Desk::with_maze();
    let tidy = desk.read("maze.pzl").replace("Your name", "Zoë");
    let messy = tidy.replace(" -> ", "->");
    desk.write("wide.pzl", utf16(&messy));
    assert_eq!(desk.run(&["fmt", "--check", "maze.pzl", "wide.pzl"]), (1, "wide.pzl\n".into()));
    assert_eq!(desk.bytes("wide.pzl"), utf16(&messy));
    assert_eq!(desk.run(&["fmt", "."]), (0, String::new()));
    assert_eq!(desk.bytes("wide.pzl"), utf16(&tidy));
    assert_eq!(desk.run_with(&["fmt", "-"], &messy), (0, tidy));
}

#[test]
fn what_cannot_be_kept_whole_is_left_alone() {
    let desk = Desk::with_maze();
    let damaged = [desk.read("maze.pzl").replace(" -> ", "->").as_bytes(), b"(\xff)"].concat();
    let damaged = ["\u{feff}".as_bytes(), &damaged].concat();
    for (bytes, reason) in [
        (damaged, "not valid text"),
        ([b"(\x97)\xa0\n", desk.read("maze.pzl").as_bytes()].concat(), "could damage its letters"),
        (b"<html></html>".to_vec(), "`pzl extract`"),
        (b"OBJECTS  \n".to_vec(), "`pzl check` lists its errors"),
    ] {
        desk.write("bad.pzl", &bytes);
        assert_says(desk.run(&["fmt", "bad.pzl"]), 1, reason);
        assert_eq!(desk.bytes("bad.pzl"), bytes);
    }
}

#[test]
fn a_folder_with_no_script_does_not_stop_the_rest() {
    let desk = Desk::with_maze();
    let tidy = desk.read("maze.pzl");
    desk.edit("maze.pzl", " -> ", "->");
    std::fs::create_dir(desk.path().join("empty")).unwrap();
    assert_says(desk.run(&["fmt", "empty", "maze.pzl"]), 1, "empty has no .pzl files");
    assert_eq!(desk.read("maze.pzl"), tidy);
}
