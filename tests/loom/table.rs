//! Two threads race on a table. Their keys have the same hash, so that they fight for one slot.

use std::sync::Arc;

use petri_loom::table::{Batch, CHUNK, Hash, Leaves, Nodes, Table, snapshot};

const CAPACITY: u32 = 3 * CHUNK;
const SLOTS: u32 = 4 * CHUNK;
const SAME_HASH: Hash = Hash {
    position: 7,
    random: 7 << 20,
};

const NODE: [u64; 2] = [1, 2];
const LEAF: [u64; 4] = [1, 2, 3, 4];

fn nodes() -> Table<Nodes> {
    Table::new(Nodes::new(CAPACITY).unwrap(), SLOTS).unwrap()
}

fn leaves() -> Table<Leaves> {
    Table::new(Leaves::new(LEAF.len(), CAPACITY).unwrap(), SLOTS).unwrap()
}

/// Runs `work` as threads 0 and 1, and gives what each returned.
fn race<T: 'static>(table: &Arc<T>, work: fn(&T, usize) -> u32) -> [u32; 2] {
    let shared = Arc::clone(table);
    let other = loom::thread::spawn(move || work(&shared, 1));
    [work(table, 0), other.join().unwrap()]
}

fn intern_as_batch(table: &Table<Nodes>, key: [u64; 2]) -> u32 {
    let mut numbers = [0];
    let mut writer = table.writer();
    let mut batch = Batch::default();
    batch.keys[0] = key;
    writer.intern_all(&mut batch, &mut numbers, snapshot, || {});
    numbers[0]
}

#[test]
fn a_batch_finds_the_node_that_another_thread_is_adding() {
    loom::model(|| {
        let [first, second] = race(&Arc::new(nodes()), |table, _| {
            let number = intern_as_batch(table, NODE);
            assert_eq!(table.records().key(number), NODE);
            number
        });
        assert_eq!(first, second);
    });
}

#[test]
fn two_threads_get_one_number_for_one_node() {
    loom::model(|| {
        let [first, second] = race(&Arc::new(nodes()), |table, _| {
            let number = table.writer().intern(&NODE, SAME_HASH, || {});
            assert_eq!(table.records().key(number), NODE);
            number
        });
        assert_eq!(first, second);
    });
}

#[test]
fn two_threads_get_one_number_for_one_leaf() {
    loom::model(|| {
        let [first, second] = race(&Arc::new(leaves()), |table, _| {
            let number = table.writer().intern(&LEAF, SAME_HASH, || {});
            assert_eq!(table.records().key(number), LEAF);
            number
        });
        assert_eq!(first, second);
    });
}

#[test]
fn two_keys_that_want_one_slot_are_both_found_again() {
    const KEYS: [[u64; 2]; 2] = [[1, 2], [3, 4]];
    loom::model(|| {
        let table = Arc::new(nodes());
        let numbers = race(&table, |table, thread| {
            table.writer().intern(&KEYS[thread], SAME_HASH, || {})
        });
        assert_ne!(numbers[0], numbers[1]);
        for (key, number) in KEYS.iter().zip(numbers) {
            assert_eq!(table.writer().intern(key, SAME_HASH, || {}), number);
        }
    });
}

#[test]
fn the_loser_of_a_race_does_not_come_back_in_a_new_index() {
    let mut model = loom::model::Builder::new();
    // Rebuilding reads every record.
    model.max_branches = 10 * CAPACITY as usize;
    model.check(|| {
        let table = Arc::new(nodes());
        let [winner, _] = race(&table, |table, _| intern_as_batch(table, NODE));
        let mut table = Arc::into_inner(table).unwrap();
        table.replace_index(SLOTS).unwrap();
        assert!(table.fill_index(1, || false));
        assert_eq!(table.intern(&NODE), winner);
    });
}

#[test]
fn a_guessed_leaf_is_read_whole_or_not_at_all() {
    loom::model(|| {
        race(&Arc::new(leaves()), |table, thread| {
            if thread == 0 {
                return table.writer().intern(&LEAF, SAME_HASH, || {});
            }
            if let Some(key) = table.records().key_if_written(1) {
                assert_eq!(key, LEAF);
            }
            1
        });
    });
}
