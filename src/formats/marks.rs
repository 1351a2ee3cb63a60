//! The characters with which people draw cells.

use super::words::is_blank;

/// Asks for the character before it to be shown as emoji, or as text. It takes no cell.
pub const VARIATION_SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The characters of a text that take up room.
pub fn marks(text: &str) -> impl DoubleEndedIterator<Item = char> {
    text.chars()
        .filter(|letter| !VARIATION_SELECTORS.contains(letter))
}

/// Whether a text has nothing but cells and blanks.
pub fn is_drawn(text: &str) -> bool {
    marks(text).all(|mark| is_alive(mark) || is_dead(mark) || is_blank(mark))
}

/// Whether a mark can be a live cell. [`Legend`] knows whether it is one in a given picture.
pub fn is_alive(letter: char) -> bool {
    if letter.is_ascii() {
        return matches!(letter, 'O' | 'o' | '*' | 'X' | 'x' | '#' | '1');
    }
    matches!(letter, '■' | '█' | '▓' | '●' | '◼' | '◾' | '▪' | '▣' | '◉')
        || is_black_emoji(letter)
        || is_colored_emoji(letter)
}

pub fn is_dead(letter: char) -> bool {
    if letter.is_ascii() {
        return matches!(letter, '.' | '-' | '_' | '0');
    }
    matches!(
        letter,
        '□' | '░' | '○' | '◻' | '◽' | '▫' | '▢' | '◯' | '☐' | '·' | '⋅'
    ) || is_white_emoji(letter)
}

/// The marks that fill a terminal's character, which is half as wide as it is high.
pub fn is_shaded_block(letter: char) -> bool {
    matches!(letter, '█' | '▓' | '░')
}

fn is_black_emoji(letter: char) -> bool {
    matches!(letter, '⬛' | '⚫')
}

fn is_white_emoji(letter: char) -> bool {
    matches!(letter, '⬜' | '⚪')
}

/// Circles and squares.
fn is_colored_emoji(letter: char) -> bool {
    matches!(letter, '🔴' | '🔵' | '🟠'..='🟫')
}

/// What the marks of one picture mean.
#[derive(Default)]
pub struct Legend {
    /// Without black emoji, which are the background where there are others.
    live_marks: Vec<char>,
    has_black_emoji: bool,
    has_white_emoji: bool,
}

impl Legend {
    pub fn observe(&mut self, mark: char) {
        if is_black_emoji(mark) {
            self.has_black_emoji = true;
        } else if is_white_emoji(mark) {
            self.has_white_emoji = true;
        } else if is_alive(mark) && !self.live_marks.contains(&mark) {
            self.live_marks.push(mark);
        }
    }

    pub fn is_alive(&self, mark: char) -> bool {
        if is_black_emoji(mark) {
            self.live_marks.is_empty()
        } else {
            is_alive(mark)
        }
    }

    /// A warning, if the marks could mean something else.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.live_marks.len() > 1 {
            Some("several different marks were all read as live cells")
        } else if !self.has_black_emoji || !self.has_white_emoji {
            None
        } else if self.live_marks.is_empty() {
            Some("the black marks were read as live cells, and the white ones as dead")
        } else {
            Some("the black and the white marks were both read as dead cells")
        }
    }
}
