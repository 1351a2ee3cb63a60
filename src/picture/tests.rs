//! Exported pictures, decoded again and examined pixel by pixel.

use std::io;

use super::animation::animate;
use super::options::MAX_FRAMES_PER_SECOND;
use super::*;
use crate::board::{Board, Pattern};
use crate::geometry::{Point, Rect};
use crate::rule::Rule;
use crate::testing::{naive_advance, rule, soup, with_every_pause};

fn blinker(rule: Rule) -> Board {
    Board::from_cells((-1..=1).map(|x| (Point::new(x, 0), 1)), rule).unwrap()
}

fn sized(width: u32, height: u32) -> PictureOptions {
    PictureOptions {
        size: [width, height],
        ..PictureOptions::default()
    }
}

fn view_at(zoom: f64) -> View {
    View {
        zoom,
        ..View::default()
    }
}

fn png_pixels(board: &Board, options: &PictureOptions) -> Vec<Rgb> {
    let file = board.to_png(options).unwrap();
    let mut decoder = png::Decoder::new(io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    as_colors(&bytes)
}

fn as_colors(bytes: &[u8]) -> Vec<Rgb> {
    let (colors, _) = bytes.as_chunks();
    colors.to_vec()
}

fn gif_decoder(board: &Board, options: &PictureOptions) -> gif::Decoder<io::Cursor<Vec<u8>>> {
    let file = board.to_gif(options).unwrap();
    gif::Decoder::new(io::Cursor::new(file)).unwrap()
}

/// The whole picture after each frame.
fn gif_pixels(board: &Board, options: &PictureOptions) -> Vec<Vec<Rgb>> {
    const UNPAINTED: Rgb = [1, 2, 3];
    let mut decoder = gif_decoder(board, options);
    let colors = as_colors(decoder.global_palette().unwrap());
    let [width, height] = options.size.map(|side| side as usize);
    let mut screen = vec![UNPAINTED; width * height];
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let area = Rect::new(
            frame.left.into(),
            frame.top.into(),
            frame.width.into(),
            frame.height.into(),
        );
        for (pixel, &index) in area.points().zip(&*frame.buffer) {
            if Some(index) != frame.transparent {
                screen[pixel.y as usize * width + pixel.x as usize] = colors[usize::from(index)];
            }
        }
        pictures.push(screen.clone());
    }
    pictures
}

fn count(pixels: &[Rgb], color: Rgb) -> usize {
    pixels.iter().filter(|&&pixel| pixel == color).count()
}

#[test]
fn fitted_cells_are_equal_squares_with_a_gap() {
    let pixels = png_pixels(&blinker(Rule::default()), &sized(38, 21));
    assert_eq!(count(&pixels, Theme::Dark.palette().mature), 3 * 10 * 10);
}

#[test]
fn cells_grow_with_the_picture_and_an_area_fills_it() {
    let board = blinker(Rule::default());
    let live = Theme::Dark.palette().mature;
    let mut options = sized(1000, 1000);
    assert_eq!(count(&png_pixels(&board, &options), live), 3 * 299 * 299);

    // The two cells are each 500 pixels wide, with a gap of one, and the third is out of sight.
    options.area = Some(Rect::new(0, 0, 2, 2));
    assert_eq!(count(&png_pixels(&board, &options), live), 2 * 499 * 499);
}

#[test]
fn cells_and_gaps_agree_at_every_cell_size() {
    const CELLS: usize = 6;
    let chessboard = Rect::centered(10, 10)
        .points()
        .filter(|cell| (cell.x + cell.y) % 2 == 0);
    let board = Board::default()
        .with_pattern(Pattern::from_points(chessboard))
        .unwrap();
    let live = Theme::Dark.palette().mature;
    for cell_size in 1..=128 {
        let side = CELLS * cell_size;
        let options = PictureOptions {
            view: Some(view_at((cell_size as f64).log2())),
            ..sized(side as u32, side as u32)
        };
        let is_gap = |pixel: usize| cell_size >= 5 && pixel % cell_size == cell_size - 1;
        for (index, color) in png_pixels(&board, &options).into_iter().enumerate() {
            let x = index % side;
            let y = index / side;
            let is_in_live_cell = (x / cell_size + y / cell_size).is_multiple_of(2);
            let is_lit = is_in_live_cell && !is_gap(x) && !is_gap(y);
            assert_eq!(color == live, is_lit, "pixel {x},{y} at {cell_size} a cell");
        }
    }
}

#[test]
fn a_bounded_grid_shows_its_edge() {
    let options = PictureOptions {
        view: Some(view_at(2.0)),
        ..sized(40, 40)
    };
    let pixels = png_pixels(&blinker(rule("B3/S23:T6,6")), &options);
    let palette = Theme::Dark.palette();
    assert_eq!(count(&pixels, palette.edge), 26 * 26 - 24 * 24);
    assert_eq!(count(&pixels, palette.outside), 40 * 40 - 26 * 26);
}

#[test]
fn each_frame_of_a_gif_is_the_picture_of_its_generation() {
    for (rule, zoom, step) in [
        ("B3/S23", 2.0, 1),
        ("B3/S23", 0.0, 3),
        ("345/2/256", 1.0, 2),
    ] {
        let board = soup(30, 20, 5, rule);
        let options = PictureOptions {
            theme: Theme::Classic,
            view: Some(view_at(zoom)),
            frames: 4,
            step,
            ..sized(64, 48)
        };
        let pictures: Vec<_> = (0..4)
            .map(|frame| png_pixels(&naive_advance(&board, frame * step), &options))
            .collect();
        assert!(
            gif_pixels(&board, &options) == pictures,
            "{rule} at zoom {zoom}"
        );
    }
}

#[test]
fn a_looping_gif_has_ages_and_trails_from_its_first_frame() {
    let options = PictureOptions {
        frames: 2,
        ..sized(38, 38)
    };
    let palette = Theme::Dark.palette();
    for frame in gif_pixels(&blinker(Rule::default()), &options) {
        assert_eq!(count(&frame, palette.newborn), 200);
        assert_eq!(count(&frame, palette.mature), 100);
        assert_eq!(count(&frame, palette.trail), 200);
    }
}

#[test]
fn a_second_of_frames_lasts_a_second_at_every_rate() {
    for rate in 1..=MAX_FRAMES_PER_SECOND {
        let options = PictureOptions {
            frames: rate,
            frames_per_second: rate,
            ..sized(8, 8)
        };
        let frames = gif_decoder(&blinker(Rule::default()), &options).into_iter();
        let delays: Vec<u16> = frames.map(|frame| frame.unwrap().delay).collect();
        assert_eq!(delays.iter().sum::<u16>(), 100, "{rate} frames a second");
        // Browsers slow down any frame that is shorter.
        assert!(delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn a_picture_beyond_the_limits_is_refused() {
    let error = Board::default().to_png(&sized(9000, 10)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a picture's width must be from 1 to 8,192"
    );
}

#[test]
fn a_row_of_hexagons_has_a_gap_between_each_two_unless_squares_are_asked_for() {
    let board = blinker(rule("B2/S34H"));
    for width in [120, 121] {
        let options = sized(width, 61);
        let live = options.palette().mature;
        let cells_in_row = |pixels: &[Rgb], y: u32| {
            let row = &pixels[(y * width) as usize..][..width as usize];
            let runs = row.chunk_by(|one, other| one == other);
            runs.filter(|run| run[0] == live)
                .map(<[Rgb]>::len)
                .collect::<Vec<_>>()
        };
        let hexagons = png_pixels(&board, &options);
        let middle = cells_in_row(&hexagons, 30);
        assert_eq!(middle, [middle[0]; 3]);
        assert!(cells_in_row(&hexagons, 18)[0] < middle[0]);

        let squares = png_pixels(
            &board,
            &PictureOptions {
                squares: true,
                ..options
            },
        );
        assert_eq!(cells_in_row(&squares, 18), cells_in_row(&squares, 30));
    }
}

#[test]
fn a_gif_pauses_at_every_frame_and_comes_out_the_same() {
    let board = soup(30, 30, 1, "B3/S23");
    let options = sized(64, 64);
    let (paused, pauses) = with_every_pause(animate(&board, &options, &mut |_| {}));
    assert_eq!(paused.unwrap(), board.to_gif(&options).unwrap());
    assert!(pauses >= options.frames.into());
}

#[test]
fn a_gif_shows_the_edits_that_a_run_would_replay() {
    let start = blinker(rule("Life"));
    let emptied = Board::new(Pattern::default(), rule("Life"), 5).unwrap();
    let options = PictureOptions {
        view: Some(view_at(3.0)),
        frames: 5,
        step: 3,
        later_edits: vec![emptied],
        ..sized(64, 64)
    };
    let mut decoder = gif_decoder(&start, &options);
    let mut changes = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        changes.push(frame.buffer.len() > 1);
    }
    assert_eq!(changes, [true, true, true, false, false]);
}

#[test]
fn a_strip_shows_each_generation_in_its_own_panel() {
    let options = PictureOptions {
        strip: 2,
        step: 1,
        area: Some(Rect::new(-2, -2, 5, 5)),
        ..sized(136, 74)
    };
    let pixels = png_pixels(&blinker(Rule::default()), &options);
    // Each panel is 50 pixels wide, after a gutter of 12.
    let is_alive = |panel: usize, x: usize, y: usize| {
        pixels[(16 + 10 * y) * 136 + 16 + 62 * panel + 10 * x] == Theme::Dark.palette().mature
    };
    assert_eq!(
        [
            is_alive(0, 1, 2),
            is_alive(0, 2, 1),
            is_alive(1, 1, 2),
            is_alive(1, 2, 1)
        ],
        [true, false, false, true]
    );
    let cramped = PictureOptions {
        strip: 32,
        ..options
    };
    assert!(matches!(
        Board::default().to_svg(&cramped),
        Err(PictureError::NoRoom)
    ));
}

#[test]
fn words_stay_text_in_an_svg_whatever_they_hold() {
    let options = PictureOptions {
        title: Some("<script> & \u{1}co".to_owned()),
        labels: vec![(Point::new(0, 0), "two\nlines".to_owned())],
        transparent: true,
        ..PictureOptions::default()
    };
    let svg = blinker(Rule::default()).to_svg(&options).unwrap();
    assert!(svg.contains(">&lt;script&gt; &amp; co</text>") && svg.contains(">lines</text>"));
    assert!(!svg.contains("<rect"));
}

#[test]
fn a_rules_icons_are_drawn_on_large_cells_only() {
    let rows = ["\"A......\"\n", &"\".......\"\n".repeat(5), "\"......B\"\n"].concat();
    let icons = format!(
        "\n@ICONS\nXPM\n/* size */\n\"7 7 3 1\"\n\". c #000000\"\n\"A c #FF0000\"\n\"B c #0000FF\"\n{rows}"
    );
    let table = Rule::from_rule_file(&(rule("WireWorld").rule_file().unwrap().to_owned() + &icons))
        .unwrap();
    let board = Board::from_cells([(Point::new(0, 0), 3)], table).unwrap();
    let of_cell = |side| PictureOptions {
        area: board.bounds(),
        ..sized(side, side)
    };
    let pixels = png_pixels(&board, &of_cell(8));
    assert_eq!(
        [pixels[0], pixels[1], pixels[6 * 8 + 6]],
        [[255, 0, 0], Theme::Dark.palette().background, [0, 0, 255]]
    );
    assert!(!png_pixels(&board, &of_cell(6)).contains(&[255, 0, 0]));
    assert!(
        board
            .to_svg(&of_cell(8))
            .unwrap()
            .contains(r##"fill="#0000ff""##)
    );
}
