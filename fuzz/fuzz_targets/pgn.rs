//! Any bytes are refused, or give games that are read back the same once written.
#![no_main]

use backrank::pgn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes).flatten() {
        let text = record.to_pgn().unwrap();
        assert_eq!(Reader::new(text.as_bytes()).collect::<Vec<_>>(), [Ok(record)], "{text}");
    }
});
