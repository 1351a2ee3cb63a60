//! The fast RLE reader against the plain one.

#![no_main]

use petri_life::Document;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    const LETTERS: &[u8] = b"0123456789bobobo$\r\n ";
    let cells: Vec<u8> = data
        .iter()
        .map(|&byte| LETTERS[usize::from(byte) % LETTERS.len()])
        .collect();
    // The fast reader takes only a long text whose cells start below the header.
    let read =
        |header: &[u8]| Document::parse([header, &b"bo$".repeat(2000), &cells, b"!"].concat()).ok();
    let (fast, plain) = (read(b"x = 0, y = 0\n"), read(b"x = 0, y = 0 "));
    assert_eq!(
        fast.map(|(document, _)| document),
        plain.map(|(document, _)| document)
    );
});
