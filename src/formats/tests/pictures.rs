//! Pictures as cells.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;

use super::*;
use crate::picture::PictureOptions;
use crate::testing::{seeded, soup};

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn enlarged_glider(pitch: u32, [dead, live]: [[u8; 3]; 2]) -> RgbImage {
    RgbImage::from_fn(5 * pitch, 6 * pitch, |x, y| {
        let cell = Point::new((x / pitch).into(), (y / pitch).into());
        Rgb(if glider(1, 2).state(cell) == 1 {
            live
        } else {
            dead
        })
    })
}

#[test]
fn the_border_is_dead_and_an_enlargement_is_reduced_in_every_format() {
    for format in [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::Gif,
        ImageFormat::Bmp,
    ] {
        for colors in [[[255; 3], [0; 3]], [[10, 10, 60], [250, 200, 0]]] {
            for pitch in [1, 3, 16] {
                let loaded = load(encoded(&enlarged_glider(pitch, colors), format));
                assert_eq!(
                    *loaded.document.board.pattern(),
                    glider(1, 2),
                    "{format:?} {pitch}"
                );
            }
        }
    }
    assert_eq!(
        cells("P1\n# a block\n4 4\n0000 0110 0110 0000"),
        drawn(1, 1, "11/11")
    );
}

#[test]
fn petris_own_pictures_read_back_with_or_without_lines_and_background() {
    let board = soup(30, 20, 1, "Life");
    for (grid, transparent) in [(false, false), (true, false), (false, true)] {
        let options = PictureOptions {
            grid,
            transparent,
            ..PictureOptions::default()
        };
        assert_eq!(
            cells(board.to_png(&options).unwrap()).centered(),
            board.pattern().centered()
        );
    }
}

#[test]
fn a_photograph_is_told_from_a_drawing_and_can_be_made_smaller() {
    let spot = RgbImage::from_fn(101, 81, |x, y| {
        Rgb([(x.abs_diff(50).pow(2) + y.abs_diff(40).pow(2))
            .min(1020)
            .div_ceil(4) as u8; 3])
    });
    let loaded = load(encoded(&spot, ImageFormat::Png));
    assert_warns(&loaded, "photograph");
    let disc = loaded
        .photo
        .unwrap()
        .reduced(20)
        .cells(|contrast| contrast > 127);
    assert!((8..=10).contains(&disc.bounds().unwrap().width));
}

#[test]
fn a_huge_or_damaged_picture_is_refused_and_a_note_that_starts_like_one_is_text() {
    assert_refused("P4\n60000 60000\n", "50,000,000 pixels");
    let png = encoded(&enlarged_glider(9, [[255; 3], [0; 3]]), ImageFormat::Png);
    assert_refused(&png[..png.len() / 2], "picture cannot be read");
    for note in ["P3 oscillators and a ship", "BM found this"] {
        assert_eq!(
            cells(format!("{note}\nx = 3, y = 3\nbo$2bo$3o!")),
            glider(0, 0)
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_picture_with_some_bytes_changed_is_read_or_refused_in_plain_words(
        format in prop::sample::select(vec![ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp]),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut bytes = encoded(&enlarged_glider(2, [[255; 3], [0; 3]]), format);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = crate::formats::read_shared(&bytes) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
