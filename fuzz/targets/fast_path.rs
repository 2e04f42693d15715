#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sitemaplint::invariants::fast_path(bytes));
