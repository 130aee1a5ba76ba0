//! Bytes as lines of text, whatever their encoding and line ending.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Fault;
use super::error::{HOPELESS_BYTES, MAX_GAME_BYTES};

/// The detector takes a web domain as a hint. This one makes it lean towards Windows-1252.
const WESTERN: Option<&[u8]> = Some(b"de");

pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    bytes: Vec<u8>,
    /// The current line, without its ending. It is cut off if no game could hold it.
    pub text: String,
    /// Its number, from 1.
    pub number: u64,
    /// How much has been read since the game began.
    pub game_bytes: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let input = BufReader::with_capacity(1 << 16, input);
        Lines { input, bytes: Vec::new(), text: String::new(), number: 0, game_bytes: 0 }
    }

    /// Goes to the next line, if there is one. After a fault, nothing more can be read.
    pub fn advance(&mut self) -> Result<bool, Fault> {
        self.text.clear();
        self.number += 1;
        let has_line = self.read().map_err(|cause| Fault::Input(cause.to_string()))?;
        if self.bytes.contains(&0) {
            return Err(Fault::Binary);
        }
        if self.game_bytes > HOPELESS_BYTES {
            return Err(Fault::Endless);
        }
        // Each line has its own say, since collections are pasted together from many sources.
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&self.bytes, true);
        self.text.push_str(&detector.guess(WESTERN, Utf8Detection::Allow).decode(&self.bytes).0);
        Ok(has_line)
    }

    fn read(&mut self) -> io::Result<bool> {
        self.bytes.clear();
        while self.game_bytes <= HOPELESS_BYTES {
            let buffer = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let (length, ending) = (end.unwrap_or(buffer.len()), end.map(|end| buffer[end]));
            if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
            }
            if self.bytes.len() <= MAX_GAME_BYTES {
                self.bytes.extend_from_slice(&buffer[..length]);
            }
            let taken = length + usize::from(ending.is_some());
            self.input.consume(taken);
            self.game_bytes += taken;
            if ending == Some(b'\r') && self.input.fill_buf()?.starts_with(b"\n") {
                self.input.consume(1);
            }
            if ending.is_some() {
                break;
            }
        }
        Ok(true)
    }
}
