//! The apgcode reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"xp2_", data));
