use std::sync::Arc;

use super::budget::Budget;
use super::look::Look;
use super::*;
use crate::compile::game_of;
use crate::engine::{Engine, Input, Options};
use crate::game::{Game, Pose};

const RED: u32 = 0xff0000;
const BLUE: u32 = 0x0000ff;
const PAPER: u32 = 0x112233;

fn game(prelude: &str, sprite: &str, level: &str) -> Arc<Game> {
    game_of(&format!(
        "background_color #123\n{prelude}\n\
         OBJECTS\n\nBackground .\ntransparent\n\nPlayer P\n#f00\n{sprite}\n\nWall #\n#00f\n\nMoss M\n#0a0\n\n\
         LEGEND\n\nSOUNDS\n\nCOLLISIONLAYERS\nBackground\nPlayer, Wall, Moss\n\nRULES\n\nWINCONDITIONS\n\nLEVELS\n\n{level}\n"
    ))
}

fn first_level(game: &Arc<Game>, scale: usize) -> Image {
    level(game, &game.levels[0], scale)
}

fn column(image: &Image, x: usize) -> Vec<u32> {
    image.pixels.iter().skip(x).step_by(image.width).copied().collect()
}

fn scene(width: i32, height: i32, items: Vec<Item>) -> Scene {
    Scene { width, height, background: [0; 3], items }
}

#[test]
fn a_sprite_of_the_wrong_size_leaves_its_cell_part_bare() {
    let game = game("", "0000\n0000\n0000\n0000", "P");
    assert_eq!(column(&first_level(&game, 1), 0), [RED, RED, RED, RED, PAPER]);
    assert_eq!(column(&first_level(&game, 4), 19), [RED; 20]);
}

#[test]
fn scanlines_paint_the_top_of_each_dot() {
    assert_eq!(column(&first_level(&game("scanline", "", "P"), 3), 0)[..4], [RED, RED, PAPER, RED]);
}

#[test]
fn sprite_size_sets_the_size_of_a_cell() {
    let image = first_level(&game("sprite_size 2", "0.\n.0", "P#"), 1);
    assert_eq!(image.pixels, [RED, PAPER, BLUE, BLUE, PAPER, RED, BLUE, BLUE]);
}

#[test]
fn the_last_screen_of_a_flickscreen_level_is_padded() {
    let game = game("flickscreen 3x1", "", "..P.#");
    let mut engine = Engine::new(&game, &game.levels[0], "1", Options::default());
    engine.start().and_then(|()| engine.play(Input::Right)).unwrap();
    assert_eq!(picture(&Picture::of_engine(&engine), 1).pixels[..15], [[RED; 5], [BLUE; 5], [PAPER; 5]].concat());
}

#[test]
fn a_board_cut_off_at_any_pixel_is_that_part_of_the_whole() {
    let game = game("", "00...\n.0.0.\n..0..\n0..00\n....0", "#P.M\nP#MP\n.MP#");
    let picture = std::rc::Rc::new(Picture::of_level(&game, &game.levels[0]));
    for (scale, cut) in (1..=3).flat_map(|scale| (0..7).map(move |cut| (scale, cut))) {
        let (whole, cell) = (first_level(&game, scale), 5 * scale as i32);
        let placement = picture.place(Rect::new(-cut, -cut, 4 * cell, 3 * cell), (cell, cell));
        let board = Item::Board { picture: picture.clone(), placement, colors: Colors::Normal };
        let area = whole.area().inset(cut, cut);
        let part: Vec<u32> = whole.clone().rows(area).flat_map(|row| row.to_vec()).collect();
        assert!(Renderer::default().draw(&scene(area.width, area.height, vec![board])).pixels == part, "{scale} {cut}");
    }
}

#[test]
fn the_atlas_paints_what_the_list_of_stamps_does() {
    for (prelude, sprite) in [("", "00...\n.0.0.\n..0..\n0..00\n....0"), ("scanline", ""), ("", "0.0\n.0.\n00.")] {
        let game = game(prelude, sprite, "#P.M\nP#MP");
        let (mut picture, player) = (Picture::of_level(&game, &game.levels[0]), game.player.objects[0]);
        picture.floating.push(Stamp {
            object: player,
            cell: (0, 0),
            pose: Pose { offset: (0.4, 0.5), opacity: 0.5, ..Pose::REST },
        });
        picture.posed.push(Stamp {
            object: player,
            cell: (1, 1),
            pose: Pose { zoom: 0.6, turn: Some(0.1), ..Pose::REST },
        });
        for (colors, cell) in
            [(Colors::Normal, 5), (Colors::Normal, 20), (Colors::ColorBlind, 30), (Colors::HighContrast, 15)]
        {
            let [copied, stamped] = [true, false].map(|stays_in_cells| {
                let (mut image, mut look) = (Image::default(), Look::new(&game, colors, Outlines::default()));
                look.stays_in_cells = stays_in_cells;
                image.resize(3 * cell, 2 * cell - 3);
                let placement = picture.place(image.area(), (cell as i32, cell as i32));
                board::paint(&mut image, &picture, &placement, &look);
                image
            });
            assert!(copied == stamped && copied.pixels.iter().any(|&pixel| pixel != 0), "{prelude} {colors:?} {cell}");
        }
    }
}

#[test]
fn objects_that_differ_only_in_hue_get_different_marks() {
    let game = game("", "", "P#M");
    for colors in [Colors::ColorBlind, Colors::HighContrast] {
        let look = Look::new(&game, colors, Outlines::default());
        let pattern = |cell: usize| {
            let tile = board::tile(&look, game.levels[0].objects_at(cell), (40, 40), &Budget::new(0));
            tile.pixels.iter().map(|&pixel| pixel == 0 || pixel == 0xffffff).collect::<Vec<_>>()
        };
        assert!(pattern(0) != pattern(1) && pattern(1) != pattern(2) && pattern(0) != pattern(2));
    }
}

#[test]
fn each_character_that_games_use_has_a_glyph_of_its_own() {
    let native = if cfg!(feature = "unifont") { "あア漢：\u{301}😀" } else { "" };
    let (mut renderer, mut seen) = (Renderer::default(), Vec::new());
    for character in " \u{1b}a?¡¥©çøŁ’”†♪…€λЖ".chars().chain(native.chars()) {
        let text = Item::Text { x: 0, y: 0, scale: 2, color: [255; 3], text: character.into() };
        let image = renderer.draw(&scene(24, 26, vec![text])).clone();
        assert!(!seen.contains(&image), "{character:?}");
        seen.push(image);
    }
}

#[cfg(feature = "text-cells")]
fn glyphs(scene: &Scene) -> Vec<String> {
    Renderer::default().cells(scene).iter().map(|row| row.iter().filter_map(|cell| cell.glyph).collect()).collect()
}

#[test]
#[cfg(feature = "text-cells")]
fn a_terminal_gets_only_characters_that_keep_to_their_columns() {
    let text =
        Item::Text { x: 0, y: 0, scale: 1, color: [255; 3], text: "a\u{1b}\u{9b}\u{202e}あ 漢b\u{301}字".into() };
    assert_eq!(glyphs(&scene(10, 2, vec![text])), ["a\u{fffd}\u{fffd} あ\u{fffd}b \u{fffd}"]);
}

#[test]
#[cfg(feature = "text-cells")]
fn a_board_in_a_terminal_is_half_blocks_or_letters() {
    let game = game("", "00000\n.....\n.....\n.....\n.....", "P.#");
    let picture = std::rc::Rc::new(Picture::of_level(&game, &game.levels[0]));
    let board = |width, height, cell, lettered| {
        let placement = Placement { lettered, ..picture.place(Rect::new(0, 0, width, height), cell) };
        glyphs(&scene(width, height, vec![Item::Board { picture: picture.clone(), placement, colors: Colors::Normal }]))
    };
    assert_eq!(board(15, 6, (5, 5), false)[0], "▀▀▀▀▀          ");
    assert_eq!(board(6, 2, (2, 2), true)[0], "P   # ");
}
