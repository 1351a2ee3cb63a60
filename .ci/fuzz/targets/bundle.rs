//! Zip bundles.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"PK\x03\x04", data));
