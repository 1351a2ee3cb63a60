//! Families that Petri cannot run, told apart so that a refusal can name them.

/// Golly runs these with an algorithm of its own, and has no rule files for them.
const VON_NEUMANNS: [&str; 3] = ["jvn29", "nobili32", "hutton32"];

/// The family's name, in the plural.
pub fn family_of(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    if is_larger_than_life(&lower) {
        Some("Larger than Life rules")
    } else if VON_NEUMANNS.contains(&lower.as_str()) {
        Some("von Neumann's 29-state rule and its variants")
    } else {
        None
    }
}

/// Such as `r5,c0,m1,s34..58,b34..45,nm` and `5,34,45,34,58`.
fn is_larger_than_life(lower: &str) -> bool {
    let range = lower.strip_prefix('r').unwrap_or(lower);
    range.starts_with(|c: char| c.is_ascii_digit()) && lower.contains(',') && !lower.contains('/')
}
