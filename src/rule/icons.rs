//! The small pictures that a rule may have for its states.

type Rgb = [u8; 3];

/// What an icon has at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// From 0 for the board's background to 255 for the state's own colour.
    Share(u8),
    Color(Rgb),
}

#[derive(Clone, Copy)]
pub enum Icon<'a> {
    Shape {
        /// `x` runs to the right and `y` downwards, each from -1 to 1.
        covers: fn(state: u8, x: f32, y: f32) -> bool,
        state: u8,
    },
    /// A state's picture among the sheets of a rule file, which are in order of size.
    Pixels { sheets: &'a [Sheet], state: u8 },
}

/// Square icons of one size, stacked from state 1 downwards. The last serves any further states.
pub struct Sheet {
    pub side: usize,
    pub pixels: Vec<Ink>,
}

impl Icon<'_> {
    /// Cells of fewer pixels than this are drawn plain.
    pub const MIN_SCALE: f64 = 7.5;

    /// The pixel in column `x` and row `y`, where the icon is drawn `side` pixels wide.
    pub fn ink(self, x: usize, y: usize, side: usize) -> Ink {
        match self {
            Self::Shape { covers, state } => {
                let [x, y] = [x, y].map(|along| (2 * along + 1) as f32 / side as f32 - 1.0);
                Ink::Share(if covers(state, x, y) { u8::MAX } else { 0 })
            }
            Self::Pixels { sheets, state } => {
                let sheet = sheets
                    .iter()
                    .rfind(|sheet| sheet.side <= side)
                    .unwrap_or(&sheets[0]);
                let [x, y] = [x, y].map(|along| (2 * along + 1) * sheet.side / (2 * side));
                let icons = sheet.pixels.len() / sheet.side.pow(2);
                let index = usize::from(state).clamp(1, icons) - 1;
                sheet.pixels[(index * sheet.side + y) * sheet.side + x]
            }
        }
    }
}
