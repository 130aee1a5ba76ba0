//! The protocol, over the standard streams of `npx backrank`.

use std::io::{self, Write};
use std::task::Poll;
use std::time::Duration;

use backrank::uci::{self, Source};
use wasm_bindgen::prelude::*;

use crate::host;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ read(mustWait: boolean): Uint8Array | undefined, write(text: string): void }"
    )]
    pub type Streams;

    /// No bytes mean the end of the input, and nothing means that none have come.
    #[wasm_bindgen(method)]
    fn read(this: &Streams, must_wait: bool) -> Option<Vec<u8>>;

    #[wasm_bindgen(method, js_name = write)]
    fn write_text(this: &Streams, text: &str);
}

pub fn run(streams: &Streams) -> io::Result<()> {
    uci::run_polling(streams, streams)
}

impl Source for &Streams {
    fn now() -> Duration {
        host::now()
    }

    fn entropy() -> u64 {
        host::entropy()
    }

    fn read(&mut self, must_wait: bool) -> Poll<Option<Vec<u8>>> {
        let ready = |bytes: Vec<u8>| Poll::Ready((!bytes.is_empty()).then_some(bytes));
        Streams::read(self, must_wait).map_or(Poll::Pending, ready)
    }
}

impl Write for &Streams {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_text(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
