//! The instruction set that the kernels use: the best that the processor has, unless `PETRI_SIMD`
//! names a lower one.

use std::sync::LazyLock;

use fearless_simd::Level;

const VARIABLE: &str = "PETRI_SIMD";

/// The highest instruction set to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cap {
    None,
    Sse,
    Avx2,
    Avx512,
}

#[derive(Debug, thiserror::Error)]
#[error("{VARIABLE} is {0:?}, but must be avx512, avx2, sse or none")]
pub struct BadCap(String);

/// The level for every kernel of this process.
pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let cap = chosen_cap().unwrap_or(Cap::Avx512);
        capped(Level::new(), cap)
    });
    *LEVEL
}

/// Refuses a value of `PETRI_SIMD` that [`level`] would ignore.
pub fn check() -> Result<(), BadCap> {
    chosen_cap()?;
    Ok(())
}

fn chosen_cap() -> Result<Cap, BadCap> {
    let value = std::env::var_os(VARIABLE).unwrap_or_default();
    parse(&value.to_string_lossy())
}

fn parse(text: &str) -> Result<Cap, BadCap> {
    match text.trim().to_ascii_lowercase().as_str() {
        "none" => Ok(Cap::None),
        "sse" => Ok(Cap::Sse),
        "avx2" => Ok(Cap::Avx2),
        "avx512" | "" => Ok(Cap::Avx512),
        _ => Err(BadCap(text.to_owned())),
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn capped(best: Level, cap: Cap) -> Level {
    let lowered = match cap {
        Cap::None => Some(Level::fallback()),
        Cap::Sse => best.as_sse4_2().map(Level::Sse4_2),
        Cap::Avx2 => best.as_avx2().map(Level::Avx2),
        Cap::Avx512 => None,
    };
    lowered.unwrap_or(best)
}

/// Other processors have one vector instruction set at most, and it is no wider than SSE.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn capped(best: Level, cap: Cap) -> Level {
    match cap {
        Cap::None => Level::fallback(),
        Cap::Sse | Cap::Avx2 | Cap::Avx512 => best,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_is_read_in_any_case_and_an_empty_one_is_no_cap() {
        assert_eq!(parse("AVX2").unwrap(), Cap::Avx2);
        assert_eq!(parse("").unwrap(), Cap::Avx512);
        assert!(parse("avx").unwrap_err().to_string().contains("\"avx\""));
    }

    #[test]
    fn a_cap_lowers_the_level_and_never_raises_it() {
        assert!(matches!(
            capped(Level::new(), Cap::None),
            Level::Fallback(_)
        ));
        for cap in [Cap::Sse, Cap::Avx2, Cap::Avx512] {
            assert!(matches!(capped(Level::fallback(), cap), Level::Fallback(_)));
        }
        #[cfg(target_arch = "x86_64")]
        {
            assert!(capped(Level::new(), Cap::Sse).as_avx2().is_none());
            assert!(capped(Level::new(), Cap::Avx2).as_avx512().is_none());
        }
    }
}
