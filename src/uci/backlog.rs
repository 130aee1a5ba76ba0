//! Commands that wait for the running task, kept as text within a bounded size.

use std::collections::VecDeque;

use super::command::Command;

pub(super) const MAX_MEGABYTES: usize = 32;
/// With this many waiting, there is no hurry to read more.
const AMPLE: usize = 64;
/// What a line costs beyond its text.
const LINE_OVERHEAD: usize = 64;

/// What a waiting command would do to a search that starts before its turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    /// `isready` and `quit`, which wait only for a count.
    AnySearch,
    PonderSearch,
    None,
}

#[derive(Default)]
pub(super) struct Backlog {
    lines: VecDeque<(Urgency, Vec<u8>)>,
    bytes: usize,
    /// How many lines there are of each urgency, so that none is looked for in vain.
    counts: [usize; 3],
}

impl Backlog {
    pub fn push(&mut self, command: &Command, line: Vec<u8>) {
        let urgency = match command {
            Command::IsReady | Command::Quit => Urgency::AnySearch,
            Command::PonderHit => Urgency::PonderSearch,
            _ => Urgency::None,
        };
        self.bytes += line.capacity() + LINE_OVERHEAD;
        self.counts[urgency as usize] += 1;
        self.lines.push_back((urgency, line));
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        self.remove(0)
    }

    /// Takes out the first line of this urgency.
    pub fn pop_urgent(&mut self, urgency: Urgency) -> Option<Vec<u8>> {
        if self.counts[urgency as usize] == 0 {
            return None;
        }
        self.remove(self.lines.iter().position(|line| line.0 == urgency)?)
    }

    pub fn is_ample(&self) -> bool {
        self.lines.len() >= AMPLE
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MAX_MEGABYTES << 20
    }

    fn remove(&mut self, index: usize) -> Option<Vec<u8>> {
        let (urgency, line) = self.lines.remove(index)?;
        self.bytes -= line.capacity() + LINE_OVERHEAD;
        self.counts[urgency as usize] -= 1;
        Some(line)
    }
}
