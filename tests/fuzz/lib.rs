//! What the readers' fuzz targets share. To run one, from the project's root:
//!
//! ```sh
//! mkdir -p tests/fuzz/corpus/rle
//! cargo +nightly fuzz run --fuzz-dir tests/fuzz rle tests/fuzz/corpus/rle tests/fuzz/seeds/rle -- -max_total_time=600
//! ```

use petri_life::Document;

/// Above this, RLE is slow enough to hold the fuzzer up.
const MAX_RLE_POPULATION: u128 = 100_000;

/// Reads `data` behind the `signature` that leads to one reader. It must give a printable error,
/// or a document that survives being saved and opened.
pub fn check(signature: &[u8], data: &[u8]) {
    let is_printable =
        |text: &str| !text.contains(|letter: char| letter.is_control() && letter != '\t');
    let (document, warnings) = match Document::parse([signature, data].concat()) {
        Ok(read) => read,
        Err(error) => return assert!(is_printable(&error.to_string()), "{error:?}"),
    };
    let notes = document
        .name
        .iter()
        .chain(&document.author)
        .chain(&document.comments);
    assert!(notes.chain(&warnings).all(|text| is_printable(text)));

    let is_small = document
        .board
        .population()
        .to_u128()
        .is_some_and(|cells| cells <= MAX_RLE_POPULATION);
    let extension = if is_small && data.len().is_multiple_of(2) {
        "rle"
    } else {
        "mc"
    };
    let path = std::env::temp_dir().join(format!("petri-fuzz-{}.{extension}", std::process::id()));
    if let Err(error) = document.save(&path) {
        return assert!(error.to_string().contains("limit"), "{error}");
    }
    let (again, _) = Document::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    assert_eq!(again, document);
}
