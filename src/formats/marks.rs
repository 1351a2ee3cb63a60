//! The characters with which people draw cells.

pub fn is_alive(letter: char) -> bool {
    matches!(letter, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '1')
}

pub fn is_dead(letter: char) -> bool {
    matches!(letter, '.' | '-' | '_' | '0')
}
