//! A set of fixed-size records that several threads can search and add to without a lock.
//!
//! Records lie in an array in the order they were made, and a record's number is its identity. A
//! separate index finds one by its key.
//!
//! A key is written before its number enters the index by a releasing store, and a search reads the
//! index by acquiring loads, or has a fence after them. Everything that moves or reuses records
//! takes `&mut self`.

mod batch;
mod hashing;
mod index;
mod places;
mod rebuild;
mod records;

use std::ops::Range;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Mutex, PoisonError};

pub use self::batch::{Batch, MAX_KEYS};
pub use self::hashing::Hash;
use self::index::{EMPTY_SLOT, Index};
pub use self::index::{Line, Snapshot, snapshot};
pub use self::places::{MAX_ANSWERS, places_of_true};
pub use self::rebuild::Compaction;
use self::records::Records;
pub use self::records::{Leaves, Node, Nodes};
use crate::engine::pages::{Pages, Refused};
use crate::engine::sync::AtomicU32;

/// Threads take this many record numbers at a time.
pub const CHUNK: u32 = 128;

pub const SLOT_BYTES: usize = size_of::<u32>();

/// An index of this size is a large part of the memory, so it is left to fill further.
const LARGE_INDEX: u32 = 1 << 21;

/// Record 0 has the all-zero key, and is never in the index.
pub struct Table<R> {
    records: R,
    /// Its length is a power of two.
    index: Pages<AtomicU32>,
    /// Records that a new index still lacks. There must be none when it is searched.
    unindexed: Range<u32>,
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
            unindexed: 0..0,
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
        self.index.len() as u32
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

    /// Gives back all room but `slack`, and the index's excess over `least_slots`. Call
    /// [`Self::fill_index`] next.
    pub fn shrink(&mut self, slack: u32, least_slots: u32) -> Result<(), Refused> {
        self.records.resize(self.end() + slack)?;
        let mut slots = least_slots;
        while slots < self.slots() && most_records(slots) < self.end() {
            slots *= 2;
        }
        if slots < self.slots() {
            self.replace_index(slots)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn index(&self) -> Index<'_> {
        Index::new(&self.index)
    }

    #[inline(always)]
    pub fn prefetch_record(&self, number: u32) {
        self.records.prefetch(number);
    }

    /// A way for one of several threads to add records.
    pub fn writer(&self) -> Writer<'_, R> {
        debug_assert!(self.is_indexed());
        Writer {
            table: self,
            unused: 0..0,
        }
    }

    /// The number of the record with this key, which is not all zero. It is added if it is new.
    pub fn intern(&mut self, key: &[u64]) -> u32 {
        debug_assert!(self.is_indexed());
        self.find_or_add(key, R::hash(key), || {
            let number = self.end();
            assert!(
                number < self.slots() - 1,
                "the index is grown before it fills"
            );
            self.end.value.store(number + 1, Relaxed);
            number
        })
    }

    fn find_or_add(&self, key: &[u64], hash: Hash, new_number: impl FnOnce() -> u32) -> u32 {
        for slot in self.index().lines_for(hash).flatten() {
            let entry = slot.load(Acquire);
            if entry == EMPTY_SLOT {
                break;
            }
            if let Some(number) = self.matching(entry, key, hash) {
                return number;
            }
        }
        let number = new_number();
        self.records.write(number, key);
        self.add(number, key, hash)
    }

    /// Enters a new record in the index. Another thread may enter this very key first, and then its
    /// number is the one to use.
    fn add(&self, number: u32, key: &[u64], hash: Hash) -> u32 {
        let new_entry = self.index().tag(hash) | number;
        for slot in self.index().lines_for(hash).flatten() {
            let mut entry = slot.load(Acquire);
            if entry == EMPTY_SLOT {
                match slot.compare_exchange(EMPTY_SLOT, new_entry, AcqRel, Acquire) {
                    Ok(_) => break,
                    Err(theirs) => entry = theirs,
                }
            }
            if let Some(earlier) = self.matching(entry, key, hash) {
                self.note_duplicate(number);
                return earlier;
            }
        }
        number
    }

    /// The number in a slot, if that record has this key.
    #[inline(always)]
    fn matching(&self, entry: u32, key: &[u64], hash: Hash) -> Option<u32> {
        let number = self.index().number(entry, hash)?;
        self.records.has_key(number, key).then_some(number)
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
}

/// How many records an index of this size holds before searching becomes slow.
fn most_records(slots: u32) -> u32 {
    if slots < LARGE_INDEX {
        slots / 8 * 5
    } else {
        slots / 5 * 4
    }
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
    #[inline(never)]
    pub fn intern(&mut self, key: &[u64], hash: Hash, on_refill: impl FnOnce()) -> u32 {
        let table = self.table;
        table.find_or_add(key, hash, || self.take_number(on_refill))
    }

    #[inline(always)]
    fn take_number(&mut self, on_refill: impl FnOnce()) -> u32 {
        if self.unused.is_empty() {
            let start = self.table.end.value.fetch_add(CHUNK, Relaxed);
            let end = start + CHUNK;
            assert!(
                end < self.table.slots(),
                "the index is grown before it fills"
            );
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
