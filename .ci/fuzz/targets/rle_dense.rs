//! The fast RLE reader against the plain one.

#![no_main]

use petri_life::Document;

const LETTERS: &[u8] = b"0123456789bobobo$\r\n ";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The fast reader takes only a long text whose cells start below the header.
    let mut cells = b"bo$".repeat(2000);
    for &byte in data {
        cells.push(LETTERS[usize::from(byte) % LETTERS.len()]);
    }
    let fast = read(b"x = 0, y = 0\n", &cells);
    let plain = read(b"x = 0, y = 0 ", &cells);
    assert_eq!(fast, plain);
});

fn read(header: &[u8], cells: &[u8]) -> Option<Document> {
    let (document, _) = Document::parse([header, cells, b"!"].concat()).ok()?;
    Some(document)
}
