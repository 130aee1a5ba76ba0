//! The transposition table, which all threads share without locks.
//!
//! A race can pair a tag with another position's entry. That is no worse than a collision of
//! tags, and is survived in the same way: a stored move is checked for legality before use.

mod bucket;
#[cfg_attr(target_os = "unknown", path = "heap.rs")]
#[cfg_attr(not(target_os = "unknown"), path = "mapped.rs")]
mod memory;

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use bucket::{Bucket, SLOTS};
pub(crate) use memory::Memory;

use super::params::Params;
use super::prefetch::prefetch;
use super::value::{DRAW, is_mate, relative_to_node, relative_to_root};
use crate::chess::Move;

/// Searches are numbered modulo this, in five bits.
const AGES: u8 = 32;
/// Added to stored depths, so that no entry is all zeros.
const DEPTH_OFFSET: i32 = 1;

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound {
    /// It is the true score.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

impl Bound {
    /// Whether `score`, bounded so, shows on which side of `threshold` the true score lies.
    #[inline(always)]
    pub(super) fn settles(self, score: i32, threshold: i32) -> bool {
        self != if score >= threshold { Bound::Upper } else { Bound::Lower }
    }
}

/// What an earlier visit learnt about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub mv: Option<Move>,
    pub score: i32,
    pub bound: Bound,
    /// The uncorrected static evaluation; meaningless in check.
    pub eval: i32,
    /// Zero for quiescence.
    pub depth: i32,
    pub was_pv: bool,
}

impl Entry {
    #[inline(always)]
    fn pack(self, ply: usize, age: u8) -> u64 {
        u64::from(Move::pack(self.mv))
            | u64::from(relative_to_node(self.score, ply) as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET) as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(bits: u64, ply: usize) -> Entry {
        Entry {
            mv: Move::unpack(bits as u16),
            score: relative_to_root(stored_score(bits), ply),
            eval: i32::from((bits >> 32) as i16),
            depth: stored_depth(bits),
            bound: match bits >> 56 & 3 {
                0 => Bound::Exact,
                1 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: bits >> 58 & 1 != 0,
        }
    }
}

#[inline(always)]
fn stored_score(bits: u64) -> i32 {
    i32::from((bits >> 16) as i16)
}

#[inline(always)]
fn stored_depth(bits: u64) -> i32 {
    i32::from((bits >> 48) as u8) - DEPTH_OFFSET
}

#[inline(always)]
fn searches_since(bits: u64, age: u8) -> i32 {
    i32::from(age.wrapping_sub((bits >> 59) as u8) % AGES)
}

/// Remembers positions between iterations, searches and threads.
pub(crate) struct Table {
    memory: Memory<Bucket>,
    age: AtomicU8,
}

impl Table {
    /// An empty table of at least one megabyte.
    pub fn new(megabytes: usize) -> io::Result<Table> {
        let memory = Memory::new(megabytes.max(1).saturating_mul(1 << 20))?;
        Ok(Table { memory, age: AtomicU8::new(0) })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(self.memory.buckets()) >> 20
    }

    /// Empties one of `parts` equal parts, so that several threads can share the work.
    pub fn clear(&self, part: usize, parts: usize) {
        let buckets = self.memory.buckets();
        for bucket in buckets.chunks(buckets.len().div_ceil(parts)).nth(part).unwrap_or_default() {
            bucket.entries.iter().for_each(|entry| entry.store(0, Relaxed));
            bucket.tags.iter().for_each(|tag| tag.store(0, Relaxed));
        }
        self.age.store(0, Relaxed);
    }

    /// Makes the entries so far older than those to come.
    pub(super) fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// Thousandths of the table that the current search has written, from a sample.
    pub(crate) fn permille_full(&self) -> u32 {
        let age = self.age.load(Relaxed);
        let entries = self.memory.buckets().iter().flat_map(|bucket| &bucket.entries);
        let sample = entries.take(1000).map(|entry| entry.load(Relaxed));
        sample.filter(|&bits| bits != 0 && searches_since(bits, age) == 0).count() as u32
    }

    #[cfg(feature = "internals")]
    pub(crate) fn holds(&self, position: &crate::Position) -> bool {
        self.probe(position.key(), 0).is_some()
    }

    /// The key's high bits choose the bucket, which leaves its low bits for the tag.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.memory.buckets();
        &buckets[fraction_of(buckets.len(), key)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let bucket = self.bucket(key);
        let bits = bucket.entries[slot_of(bucket, key)?].load(Relaxed);
        (bits != 0).then(|| Entry::unpack(bits, ply))
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, mut entry: Entry, params: &Params) {
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        let slot = if let Some(slot) = slot_of(bucket, key) {
            let old = bucket.entries[slot].load(Relaxed);
            let slack = params.replacement_slack()
                + i32::from(entry.was_pv) * params.pv_replacement_slack();
            let old_is_better = entry.bound != Bound::Exact
                && searches_since(old, age) == 0
                && stored_depth(old) >= entry.depth + slack;
            let old = Entry::unpack(old, ply);
            if old_is_better && !entry.outproves(&old) || old.outproves(&entry) {
                return;
            }
            entry.mv = entry.mv.or(old.mv);
            slot
        } else {
            least_worth(bucket, age, params)
        };
        bucket.tags[slot].store(key as u16, Relaxed);
        bucket.entries[slot].store(entry.pack(ply, age), Relaxed);
    }
}

impl Entry {
    /// Whether it proves a mate that the other has no sight of. Keeping those, however shallow, is
    /// what lets an announced mate be played out.
    #[inline(always)]
    fn outproves(&self, other: &Entry) -> bool {
        self.proves_mate() && !(other.proves_mate() && other.score.abs() >= self.score.abs())
    }

    #[inline(always)]
    fn proves_mate(&self) -> bool {
        is_mate(self.score) && self.bound.settles(self.score, DRAW)
    }
}

/// `count` times `key` over 2⁶⁴.
#[inline(always)]
fn fraction_of(count: usize, key: u64) -> usize {
    if usize::BITS < u64::BITS {
        // The same, without the call that a wide product is on such targets.
        let [high, low] = [key >> 32, key & u64::from(u32::MAX)].map(|half| half * count as u64);
        return ((high + (low >> 32)) >> 32) as usize;
    }
    ((u128::from(key) * count as u128) >> 64) as usize
}

/// Which slot matches is a matter of chance, so no branch depends on it.
#[inline(always)]
fn slot_of(bucket: &Bucket, key: u64) -> Option<usize> {
    let mut matches = 0_u32;
    for (slot, tag) in bucket.tags.iter().enumerate() {
        matches |= u32::from(tag.load(Relaxed) == key as u16) << slot;
    }
    (matches != 0).then_some(matches.trailing_zeros() as usize % SLOTS)
}

/// The first of the slots that are least worth keeping.
#[inline(always)]
fn least_worth(bucket: &Bucket, age: u8, params: &Params) -> usize {
    let mut least = (i32::MAX, 0);
    for (slot, entry) in bucket.entries.iter().enumerate() {
        let bits = entry.load(Relaxed);
        let worth = stored_depth(bits)
            + i32::from(is_mate(stored_score(bits))) * params.mate_worth()
            - params.depth_per_age() * searches_since(bits, age);
        let worth = select_unpredictable(bits == 0, i32::MIN, worth);
        least = select_unpredictable(worth < least.0, (worth, slot), least);
    }
    least.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::value::mate_in;

    fn entry(depth: i32) -> Entry {
        let mv = Position::default().legal_moves().pop();
        Entry { mv, score: -321, bound: Bound::Upper, eval: -17, depth, was_pv: true }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let table = Table::new(1).unwrap();
        table.store(u64::MAX, 3, entry(0), &Params::DEFAULT);
        assert_eq!(table.probe(u64::MAX, 3), Some(entry(0)));
        assert_eq!(table.probe(0, 3), None);
        (0..7).for_each(|part| table.clear(part, 7));
        assert_eq!(table.probe(u64::MAX, 3), None);
    }

    #[test]
    fn only_a_mate_as_short_takes_the_place_of_a_mate() {
        let table = Table::new(1).unwrap();
        let after = |bound, score, depth| {
            table.store(1, 0, Entry { bound, score, ..entry(depth) }, &Params::DEFAULT);
            table.probe(1, 0).unwrap().score
        };
        assert_eq!(
            [after(Bound::Lower, 500, 30), after(Bound::Lower, mate_in(9), 1)],
            [500, mate_in(9)]
        );
        assert_eq!(
            [after(Bound::Exact, 700, 30), after(Bound::Upper, mate_in(3), 30)],
            [mate_in(9); 2]
        );
        assert_eq!(after(Bound::Lower, mate_in(7), 1), mate_in(7));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = Table::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 7), (4, 1)] {
            table.store(key, 0, entry(depth), &Params::DEFAULT);
        }
        let depths = [1, 2, 3, 4].map(|key| table.probe(key, 0).map(|entry| entry.depth));
        assert_eq!(depths, [Some(9), None, Some(7), Some(1)]);
    }
}
