//! The dialogs for pictures in and out, and the text tool.

use std::sync::Arc;

use bevy_egui::egui::{Key, Modifiers};
use image::{AnimationDecoder as _, Rgba, RgbaImage};

use super::overlay::Window;
use super::{Petri, built_in};
use crate::app::Launch;
use crate::app::editing::{EditCommand, PhotoDialog};
use crate::app::export::Plan;
use crate::board::Board;
use crate::formats;
use crate::geometry::Point;

#[test]
fn a_spaceships_gif_is_one_period_and_its_next_frame_would_be_its_first() {
    let mut window = Window::with(&built_in("glider"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    for label in ["GIF", "Grid lines", "One seamless period of 4", "Export…"] {
        window.click(label);
    }
    let Plan { board, mut options } = window.petri().get::<Plan>().clone();
    assert_eq!(options.frames, 4);
    options.frames = 5;
    let gif = std::io::Cursor::new(board.to_gif(&options).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(gif)
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert!(frames[0].buffer() == frames[4].buffer() && frames[0].buffer() != frames[2].buffer());
}

fn photograph() -> RgbaImage {
    let mut ramp = RgbaImage::from_fn(601, 301, |x, y| {
        let is_border = x.min(y).min(600 - x).min(300 - y) == 0;
        let red = if is_border { 0 } else { 170 + (x + y) % 80 };
        Rgba([red as u8, u8::from((x + y) % 2 == 0), 0, 255])
    });
    ramp.put_pixel(7, 7, Rgba([0, 0, 0, 255]));
    ramp
}

#[test]
fn a_photograph_named_at_launch_gets_its_dialog_over_an_empty_board() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("photo.png");
    photograph().save(&path).unwrap();
    let mut launch = Launch::default();
    launch.open_file(formats::open(&path, None).unwrap(), None);
    let petri = Petri::launch(launch, None);
    assert!(petri.dialog::<PhotoDialog>().is_some());
    assert_eq!(petri.board(), Board::default());
}

#[test]
fn a_pasted_photograph_takes_the_size_that_is_chosen() {
    let mut window = Window::with(&Board::default());
    window.send(EditCommand::PastePicture(Arc::new(photograph())));
    window.wait_for("Turn a photograph into cells");
    window.fill("The longer side", "40");
    window.click("Use these cells");
    assert_eq!(window.petri().board().pattern().count(), 40 * 20);
}

#[test]
fn enter_confirms_a_picture_unless_it_ends_a_number() {
    let mut window = Window::with(&Board::default());
    window.send(EditCommand::PastePicture(Arc::new(photograph())));
    window.wait_for("Turn a photograph into cells");
    window.fill("The longer side", "20");
    assert!(window.shows("Use these cells"));
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.petri().board().pattern().count(), 20 * 10);

    let mut window = Window::with(&built_in("glider"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(window.petri().get::<Plan>().board, built_in("glider"));
}

#[test]
fn typed_words_float_and_land_with_the_height_that_is_chosen() {
    let mut window = Window::with(&Board::default());
    window.press(Modifiers::SHIFT, Key::T);
    window.fill("Words", "HI");
    window.send(EditCommand::Place(Point::new(0, 0)));
    let board = window.petri().board();
    assert_eq!(board.bounds().unwrap().height, 9);
}
