//! Zeroed memory that comes straight from the operating system.
//!
//! A page costs nothing until it is touched, and Linux can resize a region without copying it. Huge
//! pages, where there are any, spare most misses in the TLB.

use std::ops::Range;

use memmap2::{MmapOptions, MmapRaw};

use super::Refused;

pub struct Region {
    map: MmapRaw,
}

impl Region {
    pub fn new(bytes: usize) -> Result<Self, Refused> {
        let map = MmapOptions::new()
            .len(bytes)
            .no_reserve_swap()
            .map_anon()
            .map_err(|_| Refused)?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into() })
    }

    #[inline(always)]
    pub fn start(&self) -> *mut u8 {
        self.map.as_mut_ptr()
    }

    pub fn len(&self) -> usize {
        self.map.len()
    }

    /// Says whether the region was resized. If not, the caller must copy it to a new one.
    #[cfg(target_os = "linux")]
    pub fn resize(&mut self, bytes: usize) -> bool {
        // A small mapping would bring its small pages along.
        if bytes.min(self.map.len()) < super::HUGE_PAGE {
            return false;
        }
        let options = memmap2::RemapOptions::new().may_move(true);
        // SAFETY: no file backs the mapping, and `&mut self` excludes every reference into it.
        unsafe { self.map.remap(bytes, options) }.is_ok()
    }

    #[cfg(not(target_os = "linux"))]
    pub fn resize(&mut self, _bytes: usize) -> bool {
        false
    }

    /// Says whether the system took these whole pages back, after which they read as zeroes.
    #[cfg(target_os = "linux")]
    pub fn discard(&mut self, bytes: Range<usize>) -> bool {
        let advice = memmap2::UncheckedAdvice::DontNeed;
        // SAFETY: `&mut self` excludes every reference to the elements, and zeroes are valid ones.
        unsafe {
            self.map
                .unchecked_advise_range(advice, bytes.start, bytes.len())
        }
        .is_ok()
    }

    #[cfg(not(target_os = "linux"))]
    pub fn discard(&mut self, _bytes: Range<usize>) -> bool {
        false
    }
}
