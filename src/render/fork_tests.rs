//! Sprites of any size, layer groups, texts and canvases.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::compile::game_of;
use crate::fuzzing::fuzz;
use crate::game::{Game, Pose};

/// `A` is the object that `art` defines, on a floor that is black.
fn game(prelude: &str, art: &str, divider: &str, level: &str) -> Arc<Game> {
    game_of(&format!(
        "// A test\n{prelude}\n\nOBJECTS\nBackground .; #000\n\nPlayer P; #fff\n\n{art}\n\n\
         COLLISIONLAYERS\nBackground\n{divider}\nPlayer, A\n\nLEVELS\n{level}\n"
    ))
}

/// Rows of letters for the colours that the tests use, and `?` for any other.
fn letters(image: &Image) -> String {
    let letter = |pixel: &u32| match pixel {
        0x000000 => '.',
        0xff0000 => 'r',
        0x00ff00 => 'g',
        0x0000ff => 'b',
        0xffffff => 'w',
        _ => '?',
    };
    image.pixels.chunks(image.width).map(|row| row.iter().map(letter).collect::<String>()).collect::<Vec<_>>().join(" ")
}

fn drawn(game: &Arc<Game>, scale: usize) -> Image {
    level(game, &game.levels[0], scale)
}

/// One cell of four pixels each way.
fn canvas(transforms: &str, instructions: &str) -> String {
    letters(&drawn(&game("sprite_size 4", &format!("A canvas: {transforms}\n{instructions}"), "", "A"), 1))
}

#[test]
fn a_sprite_stands_on_the_bottom_left_of_its_cell() {
    let art = |transform: &str| format!("A {transform}\n#f00 #0f0\n0\n01\n000");
    assert_eq!(letters(&drawn(&game("sprite_size 2x1", &art(""), "--", "..\n..\nA."), 1)), "r... rg.. rrr.");
    assert_eq!(letters(&drawn(&game("sprite_size 2x1", &art(""), "", "..\n..\nA."), 1)), "r... rg.. rr..");
    assert_eq!(letters(&drawn(&game("sprite_size 2x1", &art("translate:left:1"), "--", "A."), 2)), "rrrr.... rrrr....");
}

#[test]
fn a_divider_orders_the_cells_of_its_group() {
    // Each of the four sprites reaches the middle with another of its corners.
    let art = "A translate:left:1 translate:down:1\n#f00 #0f0 #00f #fff\n0..1\n....\n....\n2..3";
    let last = |divider| {
        let game = game("sprite_size 3", art, divider, "AA\nAA");
        let image = drawn(&game, 1);
        letters(&image).split(' ').nth(3).unwrap().chars().nth(2).unwrap()
    };
    assert_eq!(
        ["--", "-->^", "--<v", "--<^", "--v>", "--v<", "--^>", "--^<"].map(last),
        ['r', 'g', 'b', 'w', 'r', 'g', 'b', 'w']
    );
}

#[test]
fn a_colour_with_alpha_is_blended_and_a_name_follows_the_palette() {
    assert_eq!(drawn(&game("sprite_size 1", "A; #ff800080", "", "A"), 1).pixels, [0x804000]);
    assert_eq!(drawn(&game("sprite_size 1\ncolor_palette c64 red #123", "A; red", "", "A"), 1).pixels, [0x112233]);
}

#[test]
fn only_the_viewport_s_cells_are_drawn_but_they_may_reach_past_the_level() {
    let viewed = |camera: &str, level| {
        let game = game(&format!("sprite_size 1\n{camera}"), "A translate:left:1; #f00; 0.0", "--", level);
        let mut engine = crate::engine::Engine::new(&game, &game.levels[0], "1", Default::default());
        engine.start().unwrap();
        letters(&picture(&Picture::of_engine(&engine), 1))
    };
    assert_eq!([viewed("flickscreen 2x1", "P.A"), viewed("smoothscreen 2x1", "P.A")], ["w.", "wr"]);
    assert_eq!(viewed("flickscreen 4x1", "P.A"), "wr.r");
}

#[test]
fn what_slides_stays_above_the_floor() {
    let game = game("sprite_size 2x1", "A; #f00", "", "..");
    let mut shown = Picture::of_level(&game, &game.levels[0]);
    shown.posed.push(Stamp {
        object: game.player.objects[0],
        cell: (0, 0),
        pose: Pose { offset: (0.5, 0.0), ..Pose::REST },
    });
    assert_eq!(letters(&picture(&shown, 1)), ".ww.");
}

#[test]
fn a_canvas_is_flipped_and_then_turned() {
    let corner = r#"{"fillStyle":"red"} {"fillRect":[0,0,0.5,0.25]}"#;
    assert_eq!(canvas("", corner), "rr.. .... .... ....");
    assert_eq!(canvas("rot:right", corner), "...r ...r .... ....");
    assert_eq!(canvas("rot:right flip:left", corner), ".... .... ...r ...r");
    assert_eq!(canvas("translate:down:1", corner), ".... rr.. .... ....");
}

#[test]
fn a_canvas_has_the_standard_s_defaults_and_ignores_what_is_bad() {
    let line = r#"{"strokeStyle":"lime"} {"moveTo":[0,0]} {"lineTo":[1,0]}"#;
    assert_eq!(canvas("", &format!(r#"{line} {{"stroke":[]}}"#)), "gggg gggg .... ....");
    let dashed =
        r#"{"lineWidth":"0.5"} {"lineWidth":-1} {"strokeStyle":"fff"} {"sparkle":[1]} {"setLineDash":[[0.25]]}"#;
    assert_eq!(canvas("", &format!(r#"{line} {dashed} {{"stroke":[]}}"#)), "g.g. .... .... ....");
    let ring = r#"{"fillStyle":"blue"} {"rect":[0,0,1,1]} {"rect":[0.25,0.25,0.5,0.5]}"#;
    assert_eq!(canvas("", &format!(r#"{ring} {{"fill":["evenodd"]}}"#)), "bbbb b..b b..b bbbb");
    let moved = r#"{"fillStyle":"white"} {"save":[]} {"translate":[0.5,0]} {"rect":[0,0,1,0.5]} {"clip":[]}
                   {"fillRect":[-1,0,2,1]} {"restore":[]} {"fillRect":[0,0.75,0.5,1]} {"clearRect":[0,0,0.25,1]}"#;
    assert_eq!(canvas("", moved), "..ww ..ww .... .w..");
}

#[test]
fn curves_cover_the_areas_that_they_should() {
    use std::f32::consts::PI;
    let shapes = [
        (r#"{"arc":[0.5,0.5,0.5,0,7]}"#, PI / 4.0),
        (r#"{"moveTo":[0.5,0.5]} {"arc":[0.5,0.5,0.5,0,1.5708,true]}"#, 3.0 * PI / 16.0),
        (r#"{"ellipse":[0.5,0.5,0.5,0.25,1,0,7]}"#, PI / 8.0),
        (r#"{"roundRect":[0,0,1,1,[0.5,0]]}"#, 0.5 + PI / 8.0),
        (r#"{"moveTo":[0,0]} {"arcTo":[1,0,1,1,1]} {"lineTo":[0,1]}"#, PI / 4.0),
        (r#"{"moveTo":[0,0]} {"arcTo":[0,1,1,1,1]} {"lineTo":[1,0]}"#, PI / 4.0),
    ];
    for (shape, area) in shapes {
        let image =
            drawn(&game("", &format!("A canvas:\n{{\"fillStyle\":\"blue\"}} {shape} {{\"fill\":[]}}"), "", "A"), 20);
        let covered = image.pixels.iter().sum::<u32>() as f32 / 255.0 / 1e4;
        assert!((covered - area).abs() < 0.01, "{shape} covers {covered}");
    }
}

/// Red and blue, side by side.
fn images() -> [Vec<u8>; 2] {
    let (samples, mut png, mut gif) = ([255, 0, 0, 0, 0, 255], Vec::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut png, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    gif::Encoder::new(&mut gif, 2, 1, &[]).unwrap().write_frame(&gif::Frame::from_rgb(2, 1, &samples)).unwrap();
    [png, gif]
}

fn with_image(bytes: &[u8], arguments: &str) -> Arc<Game> {
    let prelude = format!("sprite_size 4x1\nload_images Flag=data:;base64,{}", BASE64_STANDARD.encode(bytes));
    game(
        &prelude,
        &format!("A canvas:\n{{\"imageSmoothingEnabled\":false}} {{\"drawImage\":[\"Flag\",{arguments}]}}"),
        "",
        "A",
    )
}

#[test]
fn an_image_comes_from_the_script_itself() {
    for bytes in images() {
        let shown = |arguments| letters(&drawn(&with_image(&bytes, arguments), 1));
        assert_eq!([shown("0,0,1,1"), shown("-0.5,0"), shown("1,0,2,1,0,0,1,1")], ["rrbb", "rrbb", "bb.."]);
        assert!(missing_resources(&with_image(&bytes, "0,0")).is_empty());
    }
    let mut huge = images()[1].clone();
    huge[6..10].fill(0xff);
    let game = with_image(&huge, "0,0,1,1");
    assert_eq!((letters(&drawn(&game, 1)), missing_resources(&game).len()), ("....".into(), 1));
}

/// The left, top, right and bottom of what is not black.
#[cfg(feature = "unifont")]
fn ink(image: &Image) -> [usize; 4] {
    let inked = || (0..image.pixels.len()).filter(|&at| image.pixels[at] != 0);
    let (xs, ys) = (|| inked().map(|at| at % image.width), || inked().map(|at| at / image.width));
    [xs().min(), ys().min(), xs().max(), ys().max()].map(Option::unwrap)
}

#[test]
#[cfg(feature = "unifont")]
fn a_text_is_centred_sized_and_clipped() {
    let text = |prelude, art| ink(&drawn(&game(prelude, art, "--", ".A."), 20));
    let [left, top, right, bottom] = text("", "A; red; text:H");
    assert!((left + right).abs_diff(300) < 4 && (top + bottom).abs_diff(100) < 15 && bottom - top > 65);
    let heights =
        [text("", "A; red; text:HH"), text("", "A scale:0.5; red; text:H"), text("font_size 0.5", "A; red; text:H")];
    assert!(heights.iter().all(|[_, top, _, bottom]| (34..40).contains(&(bottom - top))), "{heights:?}");
    assert!(matches!(text("", "A scale:1; red; text:HHHHHH"), [100..110, _, 190..200, _]));
    assert!(matches!(text("", "A; red; text:漢"), [100..120, 0..15, 180..200, 85..100]));
}

/// A TrueType font whose `H` is glyph 1. That is a square of half the em, or else made of glyph 2 twice, and so on.
fn font(depth: i16) -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<u8>>();
    let square = words(&[1, 0, 0, 500, 500, 3, 0, 0x0101, 0x0101, 0, 500, 0, -500, 0, 0, 500, 0]);
    let made_of = |part: i16| words(&[-1, 0, 0, 500, 500, 0x22, part, 0, 0x02, part, 0]);
    let glyphs: Vec<Vec<u8>> = (2..2 + depth).map(made_of).chain([square]).collect();
    let ends = glyphs.iter().scan(0, |end, glyph| Some(*end + glyph.len() as i16 / 2).inspect(|new| *end = *new));
    let tables = [
        (b"cmap", words(&[0, 1, 0, 3, 0, 12, 6, 12, 0, 72, 1, 1])),
        (b"glyf", glyphs.concat()),
        (b"head", words(&[&[0; 9][..], &[1000], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 750, -250][..], &[0; 13], &[2]].concat())),
        (b"hmtx", words(&[500, 0, 500, 0])),
        (b"loca", words(&[0, 0].into_iter().chain(ends).collect::<Vec<_>>())),
        (b"maxp", words(&[0, 0x5000, depth + 2])),
    ];
    let (mut font, mut offset) = (words(&[1, 0, 7, 0, 0, 0]), 12 + 16 * 7);
    for (tag, table) in &tables {
        font.extend([&tag[..], &words(&[0, 0, 0, offset, 0, table.len() as i16])].concat());
        offset += table.len() as i16;
    }
    font.into_iter().chain(tables.into_iter().flat_map(|(_, table)| table)).collect()
}

fn with_font(bytes: &[u8]) -> Arc<Game> {
    game(
        &format!("sprite_size 4\ncustom_font data:font/ttf;base64,{}", BASE64_STANDARD.encode(bytes)),
        "A; #f00; text:H",
        "",
        "A",
    )
}

#[test]
fn a_game_s_font_is_used_unless_a_glyph_is_endless() {
    for depth in [0, 2] {
        let game = with_font(&font(depth));
        assert_eq!(letters(&drawn(&game, 1)), ".... .rr. .rr. ....");
        assert!(has_font(&game) && outlines_for(&game).is_empty());
    }
    assert!(!outlines_for(&with_font(&font(30))).is_empty());
    assert_eq!(missing_resources(&with_font(b"wOF2")).len(), 1);
}

#[test]
fn fuzz_fonts_and_images() {
    fuzz(200, |rng| {
        let (kind, [png, gif]) = (rng.usize(..3), images());
        let mut bytes = [font(2), png, gif][kind].clone();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..bytes.len());
            bytes[at] = [0, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..5)];
        }
        assert_eq!(drawn(&if kind == 0 { with_font(&bytes) } else { with_image(&bytes, "0,0,1,1") }, 3).width, 12);
    });
}

#[test]
fn fuzz_canvases() {
    const METHODS: &str = "moveTo lineTo arc arcTo ellipse rect roundRect quadraticCurveTo bezierCurveTo closePath beginPath \
                           fill fill stroke stroke stroke clip fillRect strokeRect clearRect save restore translate scale \
                           rotate transform";
    const NUMBERS: [&str; 14] =
        ["0", "0", "1", "1", "0.5", "0.3", "-1", "2", "7", "1e-7", "1e-30", "3000", "-9e4", "3e38"];
    let methods: Vec<&str> = METHODS.split_whitespace().collect();
    let prelude = format!("load_images I=data:;base64,{}", BASE64_STANDARD.encode(&images()[0]));
    fuzz(150, |rng| {
        let mut art = format!("A canvas:{}\n", ["", "2,1", "1,2", "3"][rng.usize(..4)]);
        for _ in 0..25 {
            let mut numbers = |count| (0..count).map(|_| NUMBERS[rng.usize(..14)]).collect::<Vec<_>>().join(",");
            let (one, two, six, eight) = (numbers(1), numbers(2), numbers(6), numbers(8));
            art += &match rng.u8(..16) {
                0 => format!(r#"{{"lineWidth":{one},"lineCap":"round","lineJoin":"round"}}"#),
                1 => format!(r#"{{"setLineDash":[[{two}]],"lineDashOffset":{one}}}"#),
                2 => format!(r#"{{"font":"bold {one}px serif","fillText":["Hi",{two}],"strokeText":["é",{two}]}}"#),
                3 => format!(r#"{{"drawImage":["I",{eight}]}}"#),
                4..8 => format!(r#"{{"{}":[{eight}]}}"#, methods[rng.usize(..methods.len())]),
                _ => format!(r#"{{"{}":[{six}]}}"#, methods[rng.usize(..methods.len())]),
            };
        }
        let game = game(&prelude, &art, "--", ".A");
        let mut shown = Picture::of_level(&game, &game.levels[0]);
        let mut number = || NUMBERS[rng.usize(..14)].parse::<f32>().unwrap();
        for object in (0..3).map(crate::game::ObjectId::new) {
            let pose = Pose { offset: (number(), number()), zoom: number(), turn: Some(number()), opacity: 0.5 };
            shown.posed.push(Stamp { object, cell: (1, 0), pose });
        }
        assert_eq!(picture(&shown, 4).pixels.len(), 800);
    });
}
