//! Reviews as one document, written game by game.

use std::io::Write;

use anyhow::Result;
use backrank::pgn::Record;
use backrank::study::Review;
use serde::Serialize;

use super::report::Report;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Report,
    Pgn,
    Json,
}

pub struct Output<'a, W> {
    out: &'a mut W,
    format: Format,
    is_empty: bool,
}

#[derive(Serialize)]
struct Numbered<'a> {
    /// Its place in the file, since bad games leave gaps.
    game: u64,
    #[serde(flatten)]
    review: &'a Review,
}

impl<'a, W: Write> Output<'a, W> {
    pub fn begin(out: &'a mut W, format: Format) -> Result<Self> {
        if format == Format::Json {
            write!(out, "[")?;
        }
        Ok(Output { out, format, is_empty: true })
    }

    pub fn add(&mut self, game: u64, mut record: Record, review: &Review) -> Result<()> {
        let (separator, text) = match self.format {
            Format::Report => ("\n", Report { game, record: &record, review }.to_string()),
            Format::Json => (",\n", serde_json::to_string(&Numbered { game, review })?),
            Format::Pgn => {
                review.annotate(&mut record);
                ("\n", record.to_pgn()?)
            }
        };
        let separator = if std::mem::take(&mut self.is_empty) { "" } else { separator };
        write!(self.out, "{separator}{text}")?;
        Ok(self.out.flush()?)
    }

    pub fn end(self) -> Result<()> {
        if self.format == Format::Json {
            writeln!(self.out, "]")?;
        }
        Ok(())
    }
}
