//! The options of a picture, at their extremes.

use petri_life::{PictureError, PictureOptions, Rect};

use crate::{EXTREMES, glider, requested_stop};

fn small() -> PictureOptions {
    let mut options = PictureOptions::default();
    options.size = [24, 16];
    options.frames = 2;
    options
}

#[test]
fn any_area_is_drawn_or_refused_as_empty() {
    let mut options = small();
    for board in [glider("Life"), glider("B2/S34H"), glider("B3/S23:T20,20")] {
        for start in EXTREMES {
            for length in EXTREMES {
                options.area = Some(Rect::new(start, 0, length, length));
                match board.to_png(&options) {
                    Ok(png) => assert!(length > 0 && png.starts_with(b"\x89PNG")),
                    Err(error) => assert!(matches!(error, PictureError::EmptyArea)),
                }
            }
        }
    }
}

#[test]
fn a_gif_can_be_stopped_and_cannot_pass_the_last_generation() {
    let mut options = small();
    let stopped = glider("Life").to_gif_until(&options, &requested_stop());
    assert_eq!(stopped.unwrap(), None);

    let last = glider("Life").with_generation(u128::MAX);
    assert!(matches!(
        last.to_gif(&options),
        Err(PictureError::Engine(_))
    ));
    options.step = 0;
    assert!(last.to_gif(&options).unwrap().starts_with(b"GIF"));
}
