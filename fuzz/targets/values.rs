#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sitemaplint::invariants::values(text));
