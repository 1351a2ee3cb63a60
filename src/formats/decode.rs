//! Undoing gzip and wide encodings. Any other text is passed on as it is, without a copy.

use std::borrow::Cow;
use std::io::{self, BufRead as _, Read as _};

use flate2::bufread::GzDecoder;

use super::error::ReadError;
use super::limits::{Limit, MAX_FILE_BYTES, MAX_PREAMBLE_BYTES, check_size};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const BUFFER_BYTES: usize = 64 << 10;

/// The text in an encoding that agrees with ASCII.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    check_size(bytes.len()).map_err(ReadError::new)?;
    let bytes = if bytes.starts_with(GZIP_MAGIC) {
        Cow::Owned(gunzip(bytes)?)
    } else {
        Cow::Borrowed(bytes)
    };
    // Without a byte-order mark, UTF-16 shows in the zero halves of its first ASCII characters.
    match *bytes {
        [b'P', b'K', 3, 4, ..] => Err(ReadError::new(
            "this is a zip archive, not a pattern; unpack it first",
        )),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Err(ReadError::new("the text is UTF-32; save it as UTF-8"))
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => Ok(bytes),
    }
}

fn from_utf16(bytes: &[u8], unit_of: fn([u8; 2]) -> u16) -> Result<Cow<'static, [u8]>, ReadError> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for letter in char::decode_utf16(pairs.iter().copied().map(unit_of)) {
        text.push(letter.unwrap_or(char::REPLACEMENT_CHARACTER));
        check_size(text.len()).map_err(ReadError::new)?;
    }
    Ok(Cow::Owned(text.into_bytes()))
}

/// Unpacks each member in turn. Padding or a line end after the last one is harmless.
fn gunzip(mut packed: &[u8]) -> Result<Vec<u8>, ReadError> {
    let damaged =
        |error: io::Error| ReadError::new(format!("the gzip is damaged or cut short ({error})"));
    let mut unpacked = Vec::new();
    while packed.starts_with(GZIP_MAGIC) {
        let mut member = io::BufReader::with_capacity(BUFFER_BYTES, GzDecoder::new(&mut packed));
        let room = (MAX_FILE_BYTES - unpacked.len()) as u64;
        member
            .by_ref()
            .take(room)
            .read_to_end(&mut unpacked)
            .map_err(damaged)?;
        if !member.fill_buf().map_err(damaged)?.is_empty() {
            return Err(ReadError::new(Limit::UnpackedSize));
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
