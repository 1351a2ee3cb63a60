//! The word beside each node: its centre some generations later, and which step that is.
//!
//! A thread marks the nodes that it is working on. One that meets another's marks does the other
//! nodes first, and then goes in to help. So there is no queue and nobody waits; at worst a result
//! is worked out twice, and comes out the same.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::store::{EMPTY, Id};
use super::table::{MAX_ANSWERS, Node, places_of_true};

pub const RESULT: u64 = 0xffff_ffff;
/// The stamp of the result's step, or zero if there is no result.
pub const STEP: u64 = 0xffff << 32;
/// A thread is working out the result, and its number stands in the place of that.
const BUSY: u64 = 1 << 48;
/// The result has been used again since the last collection.
pub const REUSED: u64 = 1 << 49;

#[inline(always)]
fn stamp(word: u64) -> u16 {
    (word >> STEP.trailing_zeros()) as u16
}

/// One thread's view of the memos of one level. A place is an index into a list of `nodes`.
#[derive(Clone, Copy)]
pub struct Memos<'a> {
    all: &'a [Node],
    /// The stamp of a result that is for the present step.
    stamp: u16,
    /// The memo of a node that this thread is working on.
    mark: u64,
}

impl<'a> Memos<'a> {
    #[inline(always)]
    pub fn new(all: &'a [Node], stamp: u16, thread: usize) -> Self {
        let mark = BUSY | thread as u64;
        Self { all, stamp, mark }
    }

    #[inline(always)]
    fn of(self, node: Id) -> &'a AtomicU64 {
        &self.all[node as usize].memo
    }

    /// Writes the results that are known, and lists the places of the others in `room`.
    ///
    /// Inlined, its loop would be short of registers.
    #[inline(never)]
    pub fn recall<'r>(
        self,
        nodes: &[Id],
        results: &mut [Id],
        room: &'r mut [u16],
    ) -> &'r mut [u16] {
        let mut count = 0;
        for first in (0..nodes.len()).step_by(MAX_ANSWERS) {
            let part = first..nodes.len().min(first + MAX_ANSWERS);
            let pairs = nodes[part.clone()].iter().zip(&mut results[part]);
            let are_missing = pairs.map(|(&node, result)| {
                let word = self.of(node).load(Acquire);
                *result = word as Id;
                (stamp(word) != self.stamp) & (node != EMPTY)
            });
            for at in places_of_true(are_missing) {
                room[count] = (first + at) as u16;
                count += 1;
            }
        }
        &mut room[..count]
    }

    /// As [`Self::recall`], for the places that were `missing`.
    #[inline(always)]
    pub fn recall_again<'r>(
        self,
        nodes: &[Id],
        results: &mut [Id],
        missing: &'r mut [u16],
    ) -> &'r mut [u16] {
        let mut count = 0;
        for next in 0..missing.len() {
            let at = usize::from(missing[next]);
            let word = self.of(nodes[at]).load(Acquire);
            results[at] = word as Id;
            if stamp(word) != self.stamp {
                missing[count] = missing[next];
                count += 1;
            }
        }
        &mut missing[..count]
    }

    /// Marks as many of the `missing` nodes as fit in `room`, each once. It takes those that another
    /// thread has marked only if there are no others.
    #[inline(always)]
    pub fn claim<'r>(self, nodes: &[Id], missing: &[u16], room: &'r mut [Id]) -> &'r [Id] {
        let mut size = 0;
        for helping in [false, true] {
            for &at in missing {
                let node = nodes[usize::from(at)];
                let word = self.of(node).load(Relaxed);
                let is_mine = word == self.mark;
                let is_taken = (word & BUSY != 0) & !is_mine;
                if (stamp(word) == self.stamp) | (is_taken & !helping) {
                    continue;
                }
                self.of(node).store(self.mark, Relaxed);
                room[size] = node;
                size += usize::from(!is_mine);
                if size == room.len() {
                    break;
                }
            }
            if size > 0 {
                break;
            }
        }
        &room[..size]
    }

    #[inline(always)]
    pub fn remember(self, nodes: &[Id], results: &[Id]) {
        let step = u64::from(self.stamp) << STEP.trailing_zeros();
        for (&node, &result) in nodes.iter().zip(results) {
            self.of(node).store(step | u64::from(result), Release);
        }
    }

    /// Takes this thread's marks off the nodes.
    pub fn release(self, nodes: &[Id]) {
        for &node in nodes {
            let _ = self
                .of(node)
                .compare_exchange(self.mark, 0, Relaxed, Relaxed);
        }
    }

    pub fn note_reuse(self, nodes: &[Id]) {
        for &node in nodes {
            let word = self.of(node).load(Acquire);
            if stamp(word) == self.stamp && word & REUSED == 0 {
                self.of(node).store(word | REUSED, Release);
            }
        }
    }
}
