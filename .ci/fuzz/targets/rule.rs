//! The rule parser: a rule's canonical spelling is the same rule.

#![no_main]

use petri_life::Rule;

libfuzzer_sys::fuzz_target!(
    |data: &[u8]| match String::from_utf8_lossy(data).parse::<Rule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
);
