//! Undoing gzip and wide encodings. Any other text is passed on as it is, without a copy.

use std::borrow::Cow;
use std::io::{ErrorKind, Read as _};

use flate2::bufread::GzDecoder;

use super::error::ReadError;
use super::limits::{Limits, MAX_PREAMBLE_BYTES};

/// How much of a gzip is unpacked between two looks at the limits.
const STEP_BYTES: u64 = 4 << 20;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// The text in an encoding that agrees with ASCII.
pub fn text(bytes: &[u8], limits: Limits) -> Result<Cow<'_, [u8]>, ReadError> {
    limits
        .check_text(bytes.len() as u64)
        .map_err(ReadError::new)?;
    let bytes = if is_gzip(bytes) {
        Cow::Owned(gunzip(bytes, limits)?)
    } else {
        Cow::Borrowed(bytes)
    };
    // Without a byte-order mark, UTF-16 shows in the zero halves of its first ASCII characters.
    match *bytes {
        [b'P', b'K', 3, 4, ..] => Err(ReadError::new(
            "this is a zip within another archive; unpack it first",
        )),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(ReadError::new("the text is UTF-32; save it as UTF-8"))
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => {
            Ok(from_utf16(&bytes, u16::from_le_bytes).into())
        }
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
            Ok(from_utf16(&bytes, u16::from_be_bytes).into())
        }
        _ => Ok(bytes),
    }
}

fn from_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for letter in char::decode_utf16(pairs.iter().copied().map(unit_of)) {
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    text.into_bytes()
}

/// Unpacks each member in turn. Padding or a line end after the last one is harmless.
fn gunzip(mut packed: &[u8], limits: Limits) -> Result<Vec<u8>, ReadError> {
    let mut unpacked = Vec::new();
    while is_gzip(packed) {
        let mut member = GzDecoder::new(&mut packed);
        loop {
            match member.by_ref().take(STEP_BYTES).read_to_end(&mut unpacked) {
                Ok(0) => break,
                Ok(_) => limits
                    .check_unpacked(unpacked.len() as u64)
                    .map_err(ReadError::new)?,
                Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                    return Err(ReadError::new(error));
                }
                Err(error) => {
                    let cause = format!("the gzip is damaged or cut short ({error})");
                    return Err(ReadError::new(cause));
                }
            }
        }
    }
    Ok(unpacked)
}

/// One line as UTF-8 or, if it is not that, as Windows-1252, which extends Latin-1.
pub fn line(bytes: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: [char; 32] = [
        '€', '?', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '?', 'Ž', '?', '?', '‘',
        '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '?', 'ž', 'Ÿ',
    ];
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::new();
    // Only comments need decoding, and none may be longer than this.
    for &byte in bytes.iter().take(MAX_PREAMBLE_BYTES) {
        text.push(match byte {
            0x80..0xa0 => FROM_0X80[usize::from(byte - 0x80)],
            _ => char::from(byte),
        });
    }
    if bytes.len() > MAX_PREAMBLE_BYTES {
        // This makes a line of cells an error too, so that it is not cut short in silence.
        text.push(char::REPLACEMENT_CHARACTER);
    }
    Cow::Owned(text)
}
