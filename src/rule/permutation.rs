//! The lists of sixteen numbers by which Margolus and partitioned rules replace four bits.

/// Entry `i` replaces the four bits whose value is `i`.
pub type Replacements = [u8; 16];

/// Whether the text is meant as such a list.
pub fn is_list(text: &str) -> bool {
    let is_in_list = |c: char| c.is_ascii_digit() || matches!(c, ',' | ';');
    text.contains([',', ';']) && text.chars().all(is_in_list)
}

pub fn parse(list: &str) -> Result<Replacements, String> {
    let number = |word: &str| word.parse().ok().filter(|&number: &u8| number < 16);
    let numbers: Option<Vec<u8>> = list.split([',', ';']).map(number).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| "it needs 16 numbers from 0 to 15".to_owned())
}

pub fn spelled(replacements: Replacements) -> String {
    replacements.map(|number| number.to_string()).join(",")
}

/// The list that undoes this one, if no two of its entries are the same.
pub fn inverse(replacements: Replacements) -> Option<Replacements> {
    let mut inverse = [0; 16];
    for (value, entry) in (0..).zip(&mut inverse) {
        *entry = replacements.iter().position(|&other| other == value)? as u8;
    }
    Some(inverse)
}
