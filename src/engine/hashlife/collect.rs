//! Garbage collection: mark what is needed and what is likely to be, then slide it together.

use std::sync::atomic::Ordering::Relaxed;

use super::store::{EMPTY, Id, LEAF, Quad, Store, memo, out_of_memory};
use super::table::Table;
use crate::engine::EngineError;

/// If what the step cannot do without takes more of the room than this, it would only thrash.
const MOST_NEEDED: f64 = 0.85;

/// Results that have been used again are kept until they take this share of the remaining room.
const MOST_REUSED: f64 = 0.5;

/// After them, the newest of the others are kept up to this share.
const MOST_RECENT: f64 = 0.3;

/// Frees memory, and updates `roots` to the new ids. Each root keeps its result.
pub fn collect(store: &mut Store, roots: &mut [Id]) -> Result<(), EngineError> {
    let mut marker = Marker {
        store,
        nodes: Marks::new(&store.nodes),
        leaves: Marks::new(&store.leaves),
        bytes: 0,
    };
    roots.iter().for_each(|&root| marker.mark_with_result(root));
    let needed = marker.bytes as f64;
    let room = [&store.nodes, &store.leaves]
        .map(|table| table.end() as usize * table.record_bytes())
        .iter()
        .sum::<usize>() as f64;
    if needed > MOST_NEEDED * room.max(store.budget() as f64 / 2.0) {
        return Err(out_of_memory(store.resources));
    }
    for (flag, share) in [(memo::REUSED, MOST_REUSED), (memo::STEP, MOST_RECENT)] {
        let limit = (needed + share * (room - needed)) as usize;
        for node in (1..store.nodes.end()).rev() {
            if marker.bytes >= limit {
                break;
            }
            if store.memo(node).load(Relaxed) & flag != 0 {
                marker.mark_with_result(node);
            }
        }
    }
    let (nodes, leaves) = (marker.nodes.ranked(), marker.leaves.ranked());
    let moved = |id: Id| {
        if id & LEAF == 0 {
            nodes.rank(id)
        } else {
            leaves.rank(id & !LEAF).map(|rank| rank | LEAF)
        }
    };
    leaves.compact(&mut store.leaves, |_| {});
    nodes.compact(&mut store.nodes, |record| {
        let children: &mut [Id] = bytemuck::cast_slice_mut(&mut record[..2]);
        children
            .iter_mut()
            .for_each(|child| *child = moved(*child).unwrap_or(EMPTY));
        let result = moved((record[2] & memo::RESULT) as Id);
        record[2] = result.map_or(0, |result| record[2] & memo::STEP | u64::from(result));
    });
    roots
        .iter_mut()
        .for_each(|root| *root = moved(*root).unwrap_or(EMPTY));
    for table in [&mut store.nodes, &mut store.leaves] {
        table
            .reindex(table.slots(), store.resources.threads)
            .ok_or(out_of_memory(store.resources))?;
    }
    if store.grow() {
        Ok(())
    } else {
        Err(out_of_memory(store.resources))
    }
}

struct Marker<'a> {
    store: &'a Store,
    nodes: Marks,
    leaves: Marks,
    bytes: usize,
}

impl Marker<'_> {
    fn mark_with_result(&mut self, node: Id) {
        self.mark(node);
        self.mark((self.store.memo(node).load(Relaxed) & memo::RESULT) as Id);
    }

    #[inline(always)]
    fn mark(&mut self, id: Id) {
        if id & LEAF != 0 {
            self.bytes +=
                usize::from(self.leaves.insert(id & !LEAF)) * self.store.leaves.record_bytes();
        } else if self.nodes.insert(id) {
            self.bytes += self.store.nodes.record_bytes();
            self.mark_all(self.store.children(id));
        }
    }

    fn mark_all(&mut self, children: Quad) {
        for child in children {
            self.mark(child);
        }
    }
}

/// A bit for each record of a table. The empty record is always marked, so it stays at 0.
struct Marks {
    words: Vec<u64>,
    /// For each word, the number of marks before it.
    before: Vec<u32>,
}

impl Marks {
    fn new(table: &Table) -> Self {
        let mut words = vec![0; table.end().div_ceil(64) as usize];
        words[0] = 1;
        Self {
            words,
            before: Vec::new(),
        }
    }

    /// Marks a record, and says whether that is new.
    fn insert(&mut self, number: u32) -> bool {
        let (word, bit) = (&mut self.words[number as usize / 64], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn ranked(self) -> Self {
        let running = |total: &mut u32, word: &u64| {
            Some(std::mem::replace(total, *total + word.count_ones()))
        };
        Self {
            before: self.words.iter().scan(0, running).collect(),
            ..self
        }
    }

    /// A marked record's number after compaction.
    fn rank(&self, number: u32) -> Option<u32> {
        let (word, bit) = (self.words[number as usize / 64], 1 << (number % 64));
        (word & bit != 0)
            .then(|| self.before[number as usize / 64] + (word & (bit - 1)).count_ones())
    }

    fn compact(&self, table: &mut Table, update: impl Fn(&mut [u64])) {
        let (size, end) = (table.record_bytes() / 8, table.end() as usize);
        let records = table.records_mut();
        let mut kept = 0;
        for number in (0..end).filter(|number| self.words[number / 64] >> (number % 64) & 1 == 1) {
            records.copy_within(number * size..(number + 1) * size, kept * size);
            update(&mut records[kept * size..][..size]);
            kept += 1;
        }
        table.truncate(kept as u32);
    }
}
