//! Families that Petri cannot run, told apart so that a refusal can name them.

/// The family's name, in the plural.
pub fn family_of(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    if matches!(lower.as_str(), "jvn29" | "nobili32" | "hutton32") {
        Some("von Neumann's 29-state rule and its variants")
    } else if is_margolus(&lower) {
        Some("Margolus rules")
    } else if is_triangular(&lower) {
        Some("triangular rules in this notation")
    } else if lower.starts_with("2pca4,") {
        Some("partitioned rules")
    } else if lower.contains('|') {
        Some("pairs of rules that take turns")
    } else {
        None
    }
}

/// Such as `m0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15` and `ms,d0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15`.
fn is_margolus(lower: &str) -> bool {
    let Some(list) = lower.strip_prefix("ms,d").or(lower.strip_prefix('m')) else {
        return false;
    };
    let is_in_list = |c: char| c.is_ascii_digit() || matches!(c, ',' | ';');
    list.contains([',', ';']) && list.chars().all(is_in_list)
}

/// Such as `b4/s345l` and `b13s2le`. The counts 10 to 12 are `x`, `y` and `z`.
fn is_triangular(lower: &str) -> bool {
    let endings = ["l", "le", "lv", "li", "lo"];
    let Some(counts) = endings.iter().find_map(|ending| lower.strip_suffix(ending)) else {
        return false;
    };
    let is_in_counts = |c: char| c.is_ascii_digit() || "bs/cgxyz".contains(c);
    counts.contains(|c: char| c.is_ascii_digit()) && counts.chars().all(is_in_counts)
}
