//! Suggesting the name that someone meant to type.

/// A name may have one slip for every so many letters, and still be suggested.
const LETTERS_PER_SLIP: usize = 4;

/// The candidate whose name is the fewest slips of the fingers from `typed`, if any is near.
pub fn nearest<T>(
    typed: &str,
    candidates: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let slips = |candidate: &T| strsim::osa_distance(name_of(candidate), typed);
    let is_near = |candidate: &T| {
        let most_slips = (name_of(candidate).len() / LETTERS_PER_SLIP).max(1);
        slips(candidate) <= most_slips
    };
    candidates.into_iter().filter(is_near).min_by_key(slips)
}
