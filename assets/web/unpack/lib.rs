//! Unpacks the page's program, which is shipped as xz. `unpack.js` is the other side.
//!
//! Browsers unpack only gzip for a script, and that is half as large again.

use std::io::{self, BufReader, Read, Write};

use lzma_rust2::XzReader;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Copies at most `room` of the next packed bytes to `place`, and says how many.
    fn read(place: *mut u8, room: usize) -> usize;
    /// Takes a copy of the next unpacked bytes.
    fn write(place: *const u8, length: usize);
}

struct Page;

impl Read for Page {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the page writes only within the buffer.
        Ok(unsafe { read(buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the page only reads these bytes.
        unsafe { write(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Says whether the packed bytes were whole.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> bool {
    let mut unpacked = XzReader::new(BufReader::new(Page), false);
    io::copy(&mut unpacked, &mut Page).is_ok()
}
