//! No line of input makes the UCI parser panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    backrank::internals::rehearse_uci(&String::from_utf8_lossy(bytes));
});
