//! Bytes to text: undoing gzip, and decoding UTF-8 or, after a byte-order mark, UTF-16.

use std::borrow::Cow;
use std::io::{ErrorKind, Read as _};

use flate2::bufread::GzDecoder;

use super::error::ReadError;
use super::limits::Limits;

/// How much of a gzip is unpacked between two looks at the limits.
const STEP_BYTES: u64 = 4 << 20;

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// The bytes themselves, unless they are gzipped.
pub fn unpacked(bytes: &[u8], limits: Limits) -> Result<Cow<'_, [u8]>, ReadError> {
    limits
        .check_text(bytes.len() as u64)
        .map_err(ReadError::new)?;
    if is_gzip(bytes) {
        Ok(Cow::Owned(gunzip(bytes, limits)?))
    } else {
        Ok(Cow::Borrowed(bytes))
    }
}

pub struct Decoded<'a> {
    /// Plain UTF-8 is not copied.
    pub text: Cow<'a, str>,
    /// Whether some bytes made no sense, and became replacement characters.
    pub has_lost_letters: bool,
}

pub fn decoded(bytes: &[u8]) -> Decoded<'_> {
    let (text, _encoding, has_lost_letters) = encoding_rs::UTF_8.decode(bytes);
    Decoded {
        text,
        has_lost_letters,
    }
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
