//! The plaintext reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check(b"!", data));
