//! The one memory budget that all the engines of a process share.
//!
//! An engine holds a [`Claim`] on part of the budget, and enlarges it as it grows. When the rest is
//! taken, it can ask the [`Cache`]s of other engines to shrink.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::Resources;
use super::error::EngineError;
use crate::memory;

/// No budget counts as more than this, so that sizes always fit the address space.
const MAX_BUDGET: u64 = if usize::BITS < 64 { 1 << 29 } else { 1 << 40 };

/// The engines' share of a limit that the system sets. The program and its boards need the rest.
const SHARE_OF_SYSTEM_LIMIT: f64 = 0.75;

/// What an engine is given to work with.
#[derive(Clone)]
pub struct Supply {
    pub threads: usize,
    /// The most that this engine may hold, in bytes.
    pub memory: u64,
    /// The most that all engines of the pool may hold together.
    pub pool_memory: u64,
    /// The most that the system would let them hold.
    pub system_memory: u64,
    pub pool: Arc<Pool>,
}

impl From<Resources> for Supply {
    /// A supply from the process's own pool.
    fn from(resources: Resources) -> Self {
        static POOL: LazyLock<Arc<Pool>> = LazyLock::new(Arc::default);
        let system_limit = memory::system_limit().unwrap_or(u64::MAX);
        Self {
            threads: resources.threads.min(memory::most_threads()),
            memory: resources.memory.min(MAX_BUDGET),
            pool_memory: resources.memory.max(memory::budget()).min(MAX_BUDGET),
            system_memory: (SHARE_OF_SYSTEM_LIMIT * system_limit as f64) as u64,
            pool: Arc::clone(&POOL),
        }
    }
}

impl Supply {
    /// The most that this engine could hold if it were the only one.
    pub fn limit(&self) -> u64 {
        self.memory.min(self.system_memory)
    }
}

/// The engines that share a budget.
#[derive(Default)]
pub struct Pool {
    /// The sum of their claims.
    claimed: AtomicU64,
    caches: Mutex<Vec<Weak<dyn Cache>>>,
}

/// Memory that an engine can do without.
pub trait Cache: Send + Sync {
    /// Gives part of it back, and says whether there was any.
    fn shrink(&self) -> bool;
}

impl Pool {
    pub fn add_cache(&self, cache: Weak<dyn Cache>) {
        let mut caches = self.caches.lock().unwrap_or_else(PoisonError::into_inner);
        caches.retain(|cache| cache.strong_count() > 0);
        caches.push(cache);
    }

    /// Shrinks every cache but `own`, and says whether that freed any memory.
    pub fn shrink_caches(&self, own: &dyn Cache) -> bool {
        // A copy, so that the list is not locked while a busy cache is waited for.
        let caches = self
            .caches
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let mut has_freed = false;
        for cache in caches.iter().filter_map(Weak::upgrade) {
            if !std::ptr::addr_eq(&*cache, own) {
                has_freed |= cache.shrink();
            }
        }
        has_freed
    }
}

/// The part of the budget that one engine holds. Dropping it gives that back.
pub struct Claim {
    engine: &'static str,
    supply: Supply,
    bytes: u64,
}

impl Claim {
    /// An empty claim for the engine of this name.
    pub fn new(engine: &'static str, supply: &Supply) -> Self {
        Self {
            engine,
            supply: supply.clone(),
            bytes: 0,
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }

    /// The most that the claim could be if it were the only one.
    pub fn limit(&self) -> usize {
        self.supply.limit() as usize
    }

    /// The most that the claim could be now.
    pub fn available(&self) -> usize {
        self.available_with(self.supply.pool.claimed.load(Relaxed)) as usize
    }

    /// As [`Self::available`], when all claims add up to `claimed`.
    fn available_with(&self, claimed: u64) -> u64 {
        let total = self.supply.pool_memory.min(self.supply.system_memory);
        let free = total.saturating_sub(claimed);
        (self.bytes + free).min(self.supply.limit())
    }

    /// Makes the claim `wanted` bytes, or as near to that as the budget allows.
    pub fn resize(&mut self, wanted: usize) {
        let granted = |claimed: u64| self.available_with(claimed).min(wanted as u64);
        let claimed = &self.supply.pool.claimed;
        let before = claimed.update(Relaxed, Relaxed, |sum| sum - self.bytes + granted(sum));
        self.bytes = granted(before);
    }

    /// Checks that the system has so many bytes for allocations that cannot fail, such as a board's.
    pub fn check_system(&self, bytes: usize) -> Result<(), EngineError> {
        if !memory::has_room_for(bytes) {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// The error for when the claim cannot grow enough.
    pub fn shortage(&self) -> EngineError {
        self.error((self.limit() - self.available()) as u64)
    }

    /// The error for a need above [`Self::limit`], which no other engine could help with.
    pub fn beyond_limit(&self) -> EngineError {
        self.error(0)
    }

    fn error(&self, in_use: u64) -> EngineError {
        if self.supply.system_memory < self.supply.memory && in_use == 0 {
            return self.refusal();
        }
        EngineError::OutOfMemory {
            engine: self.engine,
            budget: self.supply.limit(),
            in_use,
        }
    }

    /// The error for when the budget has room, and the system has not.
    pub fn refusal(&self) -> EngineError {
        EngineError::MemoryRefused {
            engine: self.engine,
            budget: self.supply.memory,
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.supply.pool.claimed.fetch_sub(self.bytes, Relaxed);
    }
}
