use super::*;

/// Puts the crate's glyph on the target, which the legend has no glyph for, and a wall below.
fn draw_and_save(bytes: Vec<u8>) -> Rig {
    let mut rig = Rig::new(bytes, EDIT);
    rig.paint('#', (2, 2));
    rig.click_on("Add");
    rig.paint('*', (6, 1));
    rig.save();
    rig
}

fn as_drawn(text: &str, line_end: &str) -> String {
    let legend = format!("O = Target{line_end}C = Target and Crate");
    text.replace("O = Target", &legend).replace("#P.*..O#", "#P.*..C#").replace("#......#", "#.#....#")
}

#[test]
fn every_other_byte_stays_in_any_encoding_and_with_any_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| [text.as_bytes(), b"\x1a"].concat(),
    ];
    for (encode, line_end) in encodings.into_iter().flat_map(|encode| ["\n", "\r\n", "\r"].map(|end| (encode, end))) {
        let text = script().replace("Shed", "Café à thé €").replace('\n', line_end);
        let rig = draw_and_save(encode(&text));
        rig.shows("Saved level 2, and added C to the legend");
        assert_eq!(rig.file.bytes().unwrap(), encode(&as_drawn(&text, line_end)));
    }
}

#[test]
fn a_combination_is_added_to_the_legend_once() {
    let mut rig = draw_and_save(script().into());
    rig.paint('o', (3, 1));
    rig.save();
    assert_eq!(rig.text(), as_drawn(&script(), "\n").replace("#P.*..C#", "#P.C..C#"));
}

#[test]
fn comments_and_indentation_outlast_a_change_of_height() {
    let rows = |rows: &str| script().replace("########\n#P.*..O#\n#......#\n########\n", rows);
    let mut rig = Rig::new(rows("  #p*o# (top)\r\n(between)\n  #...#\n  ##### (runs\non)"), EDIT);
    rig.chord(CONTROL, Key::Down);
    rig.save();
    assert_eq!(rig.text(), rows("  #p*o# (top)\r\n(between)\n  #...#\n  ##### (runs\non)\n  #####"));
    (0..3).for_each(|_| rig.chord(CONTROL, Key::Up));
    rig.save();
    assert_eq!(rig.text(), rows("  #p*o# (top)\r\n(between)\n   (runs\non)"));
}

#[test]
fn a_new_level_goes_after_the_one_that_it_was_made_from() {
    let mut rig = Rig::new(script(), EDIT);
    rig.key(Key::PageUp);
    rig.chord(CONTROL, Key::Char('n'));
    rig.paint('.', (2, 0));
    rig.save();
    assert_eq!(rig.text(), script().replace("#P*O#\n#####\n", "#P*O#\n#####\n\n##.##\n#P*O#\n#####\n"));
    rig.shows("Level 2 of 3");
}

#[test]
fn a_change_elsewhere_in_the_file_is_kept() {
    for watch in [false, true] {
        let mut rig = Rig::new(script(), Flags { watch, ..EDIT });
        rig.paint('#', (2, 2));
        let theirs = script().replace("Shed", "Barn").replace("LEVELS\n", "LEVELS\nP*O\n\n");
        rig.write(Some(&theirs));
        rig.save();
        assert_eq!(rig.text(), theirs.replace("#......#", "#.#....#"));
    }
}

#[test]
fn a_change_to_the_same_level_is_never_overwritten() {
    let mut rig = Rig::new(script(), EDIT);
    rig.paint('#', (2, 2));
    let theirs = script().replace("#......#", "#....#.#");
    rig.write(Some(&theirs));
    rig.save();
    rig.shows("Not saved: Level 2 has changed in the file");
    assert_eq!(rig.text(), theirs);
    rig.save();
    assert_eq!(rig.text(), theirs + "\n########\n#P.*..O#\n#.#....#\n########\n");
}

#[test]
fn a_file_with_a_new_error_or_no_file_is_left_as_it_is() {
    let mut rig = Rig::new(script(), EDIT);
    rig.paint('#', (2, 2));
    let theirs = script().replace("| > Crate", "| > Crat");
    rig.write(Some(&theirs));
    rig.save();
    rig.shows("mend the error at shed.pzl:31");
    assert_eq!(rig.text(), theirs);
    rig.write(None);
    rig.save();
    rig.shows("Not saved: the file is gone");
    assert_eq!(rig.board(), "######## #p.*..o# #.#....# ########");
}

#[test]
fn a_row_that_would_not_be_read_as_one_is_refused() {
    let text = script().replace("Wall\ngray", "Wall =\ngray");
    let mut rig = Rig::new(text.clone(), EDIT);
    (0..8).for_each(|x| rig.paint('=', (x, 3)));
    rig.save();
    rig.shows("Not saved: a row would be read as something else");
    assert_eq!(rig.text(), text);
}
