//! Rule tables, and the cells that they give.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| petri_fuzz::check_rule_file("@TABLE", data));
