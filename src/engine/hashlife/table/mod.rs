//! A set of fixed-size records that several threads can search and add to without a lock.
//!
//! Records lie in an array in the order they were made, and a record's number is its identity. A
//! separate index of 32-bit slots finds one by its key. A slot holds the number, and in the bits
//! that numbers do not need yet, a tag from the hash, so that a miss seldom touches a record.
//!
//! A key is written before its number enters the index by a releasing store, and a search reads the
//! index by acquiring loads. Everything that moves or reuses records takes `&mut self`.

mod batch;
mod hashing;
mod records;

use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Mutex, PoisonError};

pub use self::batch::{MOST_KEYS, Scratch, places_where};
use self::hashing::Probe;
use self::records::Records;
pub use self::records::{Leaves, Node, Nodes};
use crate::engine::pages::{Pages, Refused};
use crate::engine::sync::AtomicU32;
use crate::prefetch::prefetch;

/// Threads take this many record numbers at a time.
pub const CHUNK: u32 = 128;

pub const SLOT_BYTES: usize = size_of::<u32>();

const EMPTY_SLOT: u32 = 0;

/// A thread that rebuilds part of the index gets at least this many records.
const RECORDS_PER_THREAD: u32 = 1 << 16;

/// Record 0 has the all-zero key, and is never in the index.
pub struct Table<R> {
    records: R,
    /// Its length is a power of two.
    index: Pages<AtomicU32>,
    /// The length of the index, less one. These are also the bits of a slot that hold the number.
    mask: u32,
    /// Records that lost a race to another with the same key. Nothing refers to them.
    duplicates: Mutex<Vec<u32>>,
    /// The first number not handed out. Every record from there on is vacant.
    end: Padded<AtomicU32>,
}

/// Keeps a value that threads write off the cache lines that they only read.
#[repr(align(128))]
struct Padded<T> {
    value: T,
}

impl<R: Records> Table<R> {
    /// A table of vacant `records`, with an index of `slots`, a power of two.
    pub fn new(records: R, slots: u32) -> Result<Self, Refused> {
        assert!(slots.is_power_of_two());
        Ok(Self {
            records,
            index: Pages::new(slots as usize)?,
            mask: slots - 1,
            duplicates: Mutex::default(),
            end: Padded {
                value: AtomicU32::new(1),
            },
        })
    }

    #[inline(always)]
    pub fn records(&self) -> &R {
        &self.records
    }

    pub fn end(&self) -> u32 {
        self.end.value.load(Relaxed)
    }

    pub fn slots(&self) -> u32 {
        self.mask + 1
    }

    #[inline(always)]
    pub fn record_bytes(&self) -> usize {
        self.records.record_bytes()
    }

    pub fn index_bytes(&self) -> usize {
        self.slots() as usize * SLOT_BYTES
    }

    pub fn bytes(&self) -> usize {
        self.end() as usize * self.record_bytes() + self.index_bytes()
    }

    /// Whether probing is becoming slow. There is still room for every thread's next chunk.
    pub fn is_crowded(&self) -> bool {
        self.end() > most_records(self.slots())
    }

    /// What [`Self::bytes`] will be when the index becomes crowded.
    pub fn bytes_when_crowded(&self) -> usize {
        most_records(self.slots()) as usize * self.record_bytes() + self.index_bytes()
    }

    /// How many more records fit.
    pub fn room(&self) -> u32 {
        self.records.capacity().saturating_sub(self.end())
    }

    /// Makes room for `bytes` more of records, as far as the index can take them, and `slack` beyond.
    pub fn reserve(&mut self, bytes: usize, slack: u32) -> Result<(), Refused> {
        let until_crowded = most_records(self.slots()).saturating_sub(self.end());
        let room = (bytes / self.record_bytes()).min(until_crowded as usize) as u32 + slack;
        if room > self.room() {
            self.records.resize(self.end() + room)?;
        }
        Ok(())
    }

    /// Gives back all room but `slack`, and the index's excess over `least_slots`.
    pub fn shrink(&mut self, slack: u32, least_slots: u32, threads: usize) -> Result<(), Refused> {
        self.records.resize(self.end() + slack)?;
        let mut slots = least_slots;
        while slots < self.slots() && most_records(slots) < self.end() {
            slots *= 2;
        }
        if slots < self.slots() {
            self.reindex(slots, threads)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn slot(&self, position: u32) -> &AtomicU32 {
        &self.index[(position & self.mask) as usize]
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !self.mask
    }

    /// Starts fetching the slot that a search for `hash` begins at.
    #[inline(always)]
    fn prefetch_slot(&self, hash: u64) {
        let position = hash as u32 & self.mask;
        prefetch(self.index.as_ptr().wrapping_add(position as usize));
    }

    /// Starts fetching the record that a search for `hash` will look at first.
    #[inline(always)]
    fn prefetch_match(&self, hash: u64) {
        let entry = self.slot(hash as u32).load(Relaxed);
        let has_tag = entry & !self.mask == self.tag(hash);
        self.prefetch_record(if has_tag { entry & self.mask } else { 0 });
    }

    #[inline(always)]
    pub fn prefetch_record(&self, number: u32) {
        self.records.prefetch(number);
    }

    /// A way for one of several threads to add records.
    pub fn writer(&self) -> Writer<'_, R> {
        Writer {
            table: self,
            unused: 0..0,
        }
    }

    /// The number of the record with this key, which is not all zero. It is added if it is new.
    pub fn intern(&mut self, key: &[u64]) -> u32 {
        self.find_or_add(key, R::hash(key), || {
            let number = self.end();
            assert!(number < self.mask, "the index is grown before it fills");
            self.end.value.store(number + 1, Relaxed);
            number
        })
    }

    #[inline(always)]
    fn find_or_add(&self, key: &[u64], hash: u64, new_number: impl FnOnce() -> u32) -> u32 {
        let tag = self.tag(hash);
        let mut probe = Probe::new(hash);
        let mut slot = self.slot(probe.take());
        loop {
            let entry = slot.load(Acquire);
            if entry == EMPTY_SLOT {
                break;
            }
            if self.matches(entry, tag, key) {
                return entry & self.mask;
            }
            slot = self.slot(probe.take());
        }

        let number = new_number();
        self.records.write(number, key);
        // Another thread may fill the slot first, perhaps with this very key.
        while let Err(entry) = slot.compare_exchange(EMPTY_SLOT, tag | number, AcqRel, Acquire) {
            if self.matches(entry, tag, key) {
                self.note_duplicate(number);
                return entry & self.mask;
            }
            slot = self.slot(probe.take());
        }
        number
    }

    #[inline(always)]
    fn matches(&self, entry: u32, tag: u32, key: &[u64]) -> bool {
        entry & !self.mask == tag && self.records.has_key(entry & self.mask, key)
    }

    #[cold]
    fn note_duplicate(&self, number: u32) {
        let duplicates = self.duplicates.lock();
        duplicates
            .unwrap_or_else(PoisonError::into_inner)
            .push(number);
    }

    fn vacate_duplicates(&mut self) {
        let duplicates = self.duplicates.get_mut();
        for number in duplicates.unwrap_or_else(PoisonError::into_inner).drain(..) {
            self.records.vacate(number..number + 1);
        }
    }

    /// Slides the records to `keep` together, in order. `update` may change each in its new place.
    pub fn compact(
        &mut self,
        keep: impl Fn(u32) -> bool,
        update: impl Fn(&mut R, u32),
        threads: usize,
    ) {
        self.vacate_duplicates();
        let old_end = self.end();
        let mut end = 1;
        for number in 1..old_end {
            if keep(number) {
                self.records.copy(number, end);
                update(&mut self.records, end);
                end += 1;
            }
        }
        self.records.vacate(end..old_end);
        self.end.value.store(end, Relaxed);
        self.index.clear(0..self.mask as usize + 1);
        self.fill_index(threads);
    }

    /// Builds a new index of `slots`, a power of two, on `threads` threads.
    pub fn reindex(&mut self, slots: u32, threads: usize) -> Result<(), Refused> {
        assert!(slots.is_power_of_two() && slots > self.end());
        self.index = Pages::new(slots as usize)?;
        self.mask = slots - 1;
        self.vacate_duplicates();
        self.fill_index(threads);
        Ok(())
    }

    fn fill_index(&self, threads: usize) {
        let end = self.end();
        let share = end.div_ceil(threads as u32).max(RECORDS_PER_THREAD);
        std::thread::scope(|scope| {
            for start in (share..end).step_by(share as usize) {
                let enter = move || self.enter(start..end.min(start + share));
                if std::thread::Builder::new()
                    .spawn_scoped(scope, enter)
                    .is_err()
                {
                    enter();
                }
            }
            self.enter(1..end.min(share));
        });
    }

    /// Adds existing records to the index, fetching each one's slot well ahead of its turn.
    fn enter(&self, numbers: Range<u32>) {
        const AHEAD: u32 = 32;
        // The hashes of the last `AHEAD` records, whose slots are on their way.
        let mut hashes = [None; AHEAD as usize];
        for number in numbers.start..numbers.end + AHEAD {
            let waiting = &mut hashes[(number % AHEAD) as usize];
            if let Some(hash) = waiting.take() {
                self.enter_one(number - AHEAD, hash);
            }
            if number < numbers.end
                && let Some(hash) = self.records.hash_of(number)
            {
                self.prefetch_slot(hash);
                *waiting = Some(hash);
            }
        }
    }

    #[inline(always)]
    fn enter_one(&self, number: u32, hash: u64) {
        let entry = self.tag(hash) | number;
        let mut probe = Probe::new(hash);
        loop {
            let slot = self.slot(probe.take());
            if slot.load(Relaxed) == EMPTY_SLOT
                && slot
                    .compare_exchange(EMPTY_SLOT, entry, Relaxed, Relaxed)
                    .is_ok()
            {
                return;
            }
        }
    }
}

/// How many records an index of this size holds before probing becomes slow.
fn most_records(slots: u32) -> u32 {
    slots / 8 * 5
}

/// One thread's right to add records to a table. It owns the numbers that it has taken and not used
/// yet, so those can reach neither another table nor a compacted one.
pub struct Writer<'a, R> {
    table: &'a Table<R>,
    unused: Range<u32>,
}

impl<R: Records> Writer<'_, R> {
    /// As [`Table::intern`], for a key with this hash. `on_refill` is called when more numbers
    /// have been taken, which is the time to check that there is room for more still.
    #[inline(always)]
    pub fn intern(&mut self, key: &[u64], hash: u64, on_refill: impl FnOnce()) -> u32 {
        let table = self.table;
        table.find_or_add(key, hash, || self.take_number(on_refill))
    }

    #[inline(always)]
    fn take_number(&mut self, on_refill: impl FnOnce()) -> u32 {
        if self.unused.is_empty() {
            let start = self.table.end.value.fetch_add(CHUNK, Relaxed);
            let end = start + CHUNK;
            assert!(end < self.table.mask, "the index is grown before it fills");
            self.unused = start..end;
            on_refill();
        }
        let number = self.unused.start;
        self.unused.start += 1;
        number
    }
}

impl<R> Drop for Writer<'_, R> {
    /// Gives the unused numbers back if they are the last ones. Otherwise their records stay vacant.
    fn drop(&mut self) {
        let Range { start, end } = self.unused;
        let table_end = &self.table.end.value;
        let _ = table_end.compare_exchange(end, start, Relaxed, Relaxed);
    }
}
