//! `petri render`.

use std::io::Cursor;

use super::*;

fn rendered_pulsar(name: &str, options: &str) -> Cursor<Vec<u8>> {
    let folder = Folder::new();
    let arguments = format!("render --pattern pulsar --size 90x60 {options} -o {name}");
    folder.petri(&arguments).success();
    Cursor::new(std::fs::read(folder.path(name)).unwrap())
}

#[test]
fn render_writes_the_format_of_the_extension() {
    let picture = png::Decoder::new(rendered_pulsar("a.png", ""));
    assert_eq!(picture.read_info().unwrap().info().size(), (90, 60));

    let animation = rendered_pulsar("a.GIF", "--frames 3 --area -9,-9,9,9");
    let frames = gif::Decoder::new(animation).unwrap().into_iter();
    assert_eq!(frames.count(), 3);
}

#[test]
fn render_draws_the_generation_that_was_asked_for() {
    let first = rendered_pulsar("a.png", "-g 1");
    assert_eq!(rendered_pulsar("a.png", "-g 1e30"), first);
    assert_ne!(rendered_pulsar("a.png", "-g 2"), first);
}

#[test]
fn a_refused_render_leaves_the_file_as_it_was() {
    let folder = Folder::new().with("old.png", "precious");
    for (options, status, cause) in [
        ("-o old.png --size 9000", 1, "width must be from 1 to 8,192"),
        ("-o old.png --frames 5", 2, "need a .gif file"),
        (
            "-o old.png --area 1,2,3",
            2,
            "expected left, top, width and height",
        ),
        ("-o old.jpg", 1, "use .png, .svg or .gif"),
        ("-o missing/new.png", 1, "its folder does not exist"),
    ] {
        let outcome = folder.petri(&format!("render --pattern glider {options}"));
        outcome.assert_fails(status, cause);
    }
    assert_eq!(folder.read("old.png"), "precious");
    assert_eq!(folder.file_count(), 1);
}
