//! The RLE reader, from the middle of its header.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"x = ", data));
