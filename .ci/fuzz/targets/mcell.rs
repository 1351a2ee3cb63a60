//! The MCell reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"#MCell 4.20\n", data));
