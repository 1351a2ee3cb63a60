//! A set of fixed-size records that several threads can search and add to without a lock.
//!
//! Records lie in an arena in the order they were made, and a record's number is its identity. A
//! separate index of 32-bit slots finds one by its key. A slot holds the number, and in the bits
//! that numbers do not need yet, part of the hash, so that a miss seldom touches a record.
//!
//! A key is written once, before its number is published by a releasing store, and read only after
//! an acquiring load of that number. Everything that moves or reuses records takes `&mut self`.
#![expect(unsafe_code, reason = "threads share the arena and the index")]

use std::ops::Range;
use std::slice;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::MmapRaw;

use super::hashing::{Probe, hash};
use crate::engine::pages;
use crate::prefetch::prefetch;

/// Threads take this many record numbers at a time.
pub const CHUNK: u32 = 128;

/// Numbers that one thread has taken and not used yet.
pub type Spare = Range<u32>;

pub struct Table {
    arena: MmapRaw,
    index: MmapRaw,
    /// The number of slots, less one.
    mask: u32,
    capacity: u32,
    key_words: usize,
    record_words: usize,
    /// The first number not handed out. Record 0 has the all-zero key, and is never in the index.
    end: Padded<AtomicU32>,
}

/// Keeps a value that threads write off the cache lines that they only read.
#[repr(align(128))]
pub struct Padded<T>(pub T);

impl Table {
    /// A table with room for `bytes` of records, each a key and `extra_words` of shared state.
    pub fn new(key_words: usize, extra_words: usize, bytes: usize, slots: u32) -> Option<Self> {
        let record_words = key_words + extra_words;
        let capacity = (bytes / 8 / record_words).min(1 << 31) as u32;
        Some(Self {
            arena: pages::reserve(capacity as usize * record_words * 8)?.into(),
            index: pages::reserve(slots as usize * 4)?.into(),
            mask: slots - 1,
            capacity,
            key_words,
            record_words,
            end: Padded(AtomicU32::new(1)),
        })
    }

    pub fn end(&self) -> u32 {
        self.end.0.load(Relaxed)
    }

    pub fn slots(&self) -> u32 {
        self.mask + 1
    }

    pub fn record_bytes(&self) -> usize {
        self.record_words * 8
    }

    pub fn bytes(&self) -> usize {
        self.end() as usize * self.record_bytes() + self.slots() as usize * 4
    }

    /// Whether probing is becoming slow. There is still room for every thread's next chunk.
    pub fn is_crowded(&self) -> bool {
        self.end() > self.slots() / 8 * 5
    }

    #[inline(always)]
    fn record(&self, number: u32) -> *mut u64 {
        assert!(number < self.capacity);
        self.arena
            .as_mut_ptr()
            .cast::<u64>()
            .wrapping_add(number as usize * self.record_words)
    }

    #[inline(always)]
    fn slot(&self, position: u32) -> &AtomicU32 {
        // SAFETY: the index has `mask + 1` aligned slots, which are only ever accessed atomically.
        unsafe {
            &*self
                .index
                .as_ptr()
                .cast::<AtomicU32>()
                .add((position & self.mask) as usize)
        }
    }

    /// The first `words` of the key of a record whose number this table gave out.
    #[inline(always)]
    pub fn key(&self, number: u32, words: usize) -> &[u64] {
        assert!(words <= self.key_words);
        // SAFETY: in bounds by the assertions, and a published key is not written while `self` is shared.
        unsafe { slice::from_raw_parts(self.record(number), words) }
    }

    /// The word after a record's key.
    #[inline(always)]
    pub fn extra(&self, number: u32) -> &AtomicU64 {
        assert!(self.key_words < self.record_words);
        // SAFETY: in bounds by the assertions, and only accessed atomically once published.
        unsafe { AtomicU64::from_ptr(self.record(number).add(self.key_words)) }
    }

    /// Starts fetching the slot that a search for `hash` begins at.
    #[inline(always)]
    pub fn prefetch_slot(&self, hash: u64) {
        prefetch(self.slot(hash as u32));
    }

    /// Starts fetching the record that a search for `hash` will look at first.
    #[inline(always)]
    pub fn prefetch_match(&self, hash: u64) {
        let slot = self.slot(hash as u32).load(Relaxed);
        self.prefetch_record(if slot & !self.mask == self.tag(hash) {
            slot & self.mask
        } else {
            0
        });
    }

    #[inline(always)]
    pub fn prefetch_record(&self, number: u32) {
        let record = self
            .arena
            .as_ptr()
            .wrapping_add(number as usize * self.record_bytes());
        prefetch(record);
        prefetch(record.wrapping_add(self.record_bytes() - 1));
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }

    /// The number of the record with this key, which is not all zero. `on_refill` is called when
    /// `spare` has been refilled, which is the time to check that there is room for more.
    #[inline(always)]
    pub fn intern(&self, key: &[u64], hash: u64, spare: &mut Spare, on_refill: impl Fn()) -> u32 {
        assert!(key.len() == self.key_words);
        let tag = self.tag(hash);
        let mut probe = Probe::new(hash);
        loop {
            let position = probe.take();
            let mut slot = self.slot(position).load(Acquire);
            if slot == 0 {
                if spare.start == spare.end {
                    let start = self.end.0.fetch_add(CHUNK, Relaxed);
                    assert!(
                        start + CHUNK < self.mask,
                        "the index is grown long before it fills"
                    );
                    *spare = start..start + CHUNK;
                    on_refill();
                }
                let record = self.record(spare.start);
                // SAFETY: in bounds, and no other thread knows this number before the exchange below.
                unsafe {
                    record.copy_from_nonoverlapping(key.as_ptr(), key.len());
                    if self.record_words > key.len() {
                        record.add(key.len()).write(0);
                    }
                }
                match self
                    .slot(position)
                    .compare_exchange(0, tag | spare.start, AcqRel, Acquire)
                {
                    Ok(_) => return spare.next().unwrap_or_default(),
                    Err(theirs) => slot = theirs,
                }
            }
            if slot & !self.mask == tag && same(self.key(slot & self.mask, key.len()), key) {
                return slot & self.mask;
            }
        }
    }

    /// The records handed out so far, end to end.
    pub fn records_mut(&mut self) -> &mut [u64] {
        let words = self.end().min(self.capacity) as usize * self.record_words;
        // SAFETY: in bounds, and `&mut self` excludes every other access.
        unsafe { slice::from_raw_parts_mut(self.record(0), words) }
    }

    /// Blanks numbers that a thread did not use, so that they are not taken for records.
    pub fn give_back(&mut self, spare: Spare) {
        let words = self.record_words;
        self.records_mut()[spare.start as usize * words..spare.end as usize * words].fill(0);
        if spare.end == self.end() {
            *self.end.0.get_mut() = spare.start;
        }
    }

    /// Forgets the records from `end` on, and returns their memory to the system.
    pub fn truncate(&mut self, end: u32) {
        *self.end.0.get_mut() = end;
        #[cfg(target_os = "linux")]
        {
            let kept = (end as usize * self.record_bytes()).next_multiple_of(pages::HUGE_PAGE);
            if let Some(rest) = self.arena.len().checked_sub(kept) {
                // SAFETY: nothing refers to these records, and each is written before it is read again.
                let _ = unsafe {
                    self.arena.unchecked_advise_range(
                        memmap2::UncheckedAdvice::DontNeed,
                        kept,
                        rest,
                    )
                };
            }
        }
    }

    /// Builds a new index of `slots`, a power of two, on `threads` threads.
    pub fn reindex(&mut self, slots: u32, threads: usize) -> Option<()> {
        self.index = pages::reserve(slots as usize * 4)?.into();
        self.mask = slots - 1;
        let (table, end) = (&*self, self.end());
        let share = end.div_ceil(threads as u32).max(1 << 16);
        std::thread::scope(|scope| {
            for start in (share..end).step_by(share as usize) {
                scope.spawn(move || table.enter(start..end.min(start + share)));
            }
            table.enter(1..end.min(share));
        });
        Some(())
    }

    /// Adds existing records to the index, fetching each one's slot well ahead of its turn.
    fn enter(&self, numbers: Range<u32>) {
        const AHEAD: u32 = 32;
        let mut hashes = [None; AHEAD as usize];
        for number in numbers.start..numbers.end + AHEAD {
            let key = (number < numbers.end).then(|| self.key(number, self.key_words));
            let next = key
                .filter(|key| key.iter().any(|&word| word != 0))
                .map(hash);
            next.inspect(|&hash| self.prefetch_slot(hash));
            if let Some(hash) = std::mem::replace(&mut hashes[(number % AHEAD) as usize], next) {
                let (mut probe, entry) = (Probe::new(hash), self.tag(hash) | (number - AHEAD));
                let claim = |slot: &AtomicU32| {
                    slot.load(Relaxed) == 0
                        && slot.compare_exchange(0, entry, Relaxed, Relaxed).is_ok()
                };
                while !claim(self.slot(probe.take())) {}
            }
        }
    }
}

/// Compares without a branch for each word, or a call.
#[inline(always)]
fn same(a: &[u64], b: &[u64]) -> bool {
    a.iter()
        .zip(b)
        .fold(0, |differing, (a, b)| differing | (a ^ b))
        == 0
}
