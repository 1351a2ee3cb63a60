//! What the readers' fuzz targets share. To run one, from the project's root:
//!
//! ```sh
//! mkdir -p .ci/fuzz/corpus/rle
//! cargo +nightly fuzz run --fuzz-dir .ci/fuzz rle .ci/fuzz/corpus/rle .ci/fuzz/seeds/rle -- -max_total_time=600
//! ```

use petri_life::Document;

/// Above this, RLE is slow enough to hold the fuzzer up.
const MAX_RLE_POPULATION: u128 = 100_000;

/// Reads `data` behind the `signature` that leads to one reader. It must give a printable error,
/// or a document that survives being saved and opened.
pub fn check(signature: &[u8], data: &[u8]) {
    let (document, warnings) = match Document::parse([signature, data].concat()) {
        Ok(read) => read,
        Err(error) => {
            assert_printable(&error.to_string());
            return;
        }
    };
    assert_printable(document.name.as_deref().unwrap_or_default());
    assert_printable(document.author.as_deref().unwrap_or_default());
    assert_printable(&document.comments.concat());
    assert_printable(&warnings.concat());

    let population = document.board.population().to_u128();
    let is_small = population.is_some_and(|cells| cells <= MAX_RLE_POPULATION);
    // The length stands in for a coin, so that both writers are tried.
    if is_small && data.len().is_multiple_of(2) {
        assert_survives(&document, "rle");
    } else {
        assert_survives(&document, "mc");
    }
}

/// Reads `data` as a `section` of the rule file that a small pattern carries. Besides the usual, a
/// rule that is accepted must run.
pub fn check_rule_file(section: &str, data: &[u8]) {
    let head = format!("x = 3, y = 2, rule = Fuzz\n2A$.2A!\n@RULE Fuzz\n{section}\n");
    check(head.as_bytes(), data);
    if let Ok((document, _)) = Document::parse([head.as_bytes(), data].concat()) {
        document.board.advanced(3).unwrap();
    }
}

fn assert_printable(text: &str) {
    let is_control_code = |letter: char| letter.is_control() && letter != '\t';
    assert!(!text.contains(is_control_code), "{text:?}");
}

fn assert_survives(document: &Document, extension: &str) {
    let name = format!("petri-fuzz-{}.{extension}", std::process::id());
    let path = std::env::temp_dir().join(name);
    if let Err(error) = document.save(&path) {
        assert!(error.to_string().contains("limit"), "{error}");
        return;
    }
    let (again, _) = Document::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    assert_eq!(&again, document);
}
