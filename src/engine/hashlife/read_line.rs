//! Reading a whole line of a table's index, which is a large part of every search.

use fearless_simd::Simd;

use super::table::{Line, Snapshot, snapshot};

/// As [`snapshot`], in two loads where the processor allows. The compiler never merges atomic loads.
#[inline(always)]
pub fn read_line<S: Simd>(simd: S, line: &Line) -> Snapshot {
    #[cfg(target_arch = "x86_64")]
    if simd.level().as_avx2().is_some() {
        #[expect(unsafe_code, reason = "there is no atomic load of a vector")]
        // SAFETY: the token proves AVX2.
        return unsafe { read_with_avx2(line) };
    }
    let _ = simd;
    snapshot(line)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
#[expect(unsafe_code, reason = "there is no atomic load of a vector")]
fn read_with_avx2(line: &Line) -> Snapshot {
    use std::arch::x86_64::__m256i;
    let front: __m256i;
    let back: __m256i;
    // SAFETY: the 64 bytes are the line's. The processor never tears an aligned slot, so this does
    // what a relaxed load of each would. Any bits are a valid snapshot.
    unsafe {
        std::arch::asm!(
            "vmovdqu {front}, [{line}]",
            "vmovdqu {back}, [{line} + 32]",
            line = in(reg) line,
            front = out(ymm_reg) front,
            back = out(ymm_reg) back,
            options(readonly, nostack, preserves_flags),
        );
        std::mem::transmute([front, back])
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn every_instruction_set_reads_the_same_slots() {
        let slots: Snapshot = std::array::from_fn(|at| u32::MAX - 1001 * at as u32);
        let line = slots.map(AtomicU32::new);
        for level in [Level::baseline(), crate::simd::level()] {
            assert_eq!(dispatch!(level, simd => read_line(simd, &line)), slots);
        }
    }
}
