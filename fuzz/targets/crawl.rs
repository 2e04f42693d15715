#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sitemaplint::invariants::crawl(bytes));
