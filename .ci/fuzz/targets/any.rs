//! Decoding and detection: gzip, UTF-16, posts, pictures, tables and RLE without a header.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"", data));
