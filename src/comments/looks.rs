//! The colours and grid lines that a LifeViewer script asks for.

use super::script::number;

type Rgb = [u8; 3];

/// LifeViewer's themes in the order of their numbers, with their live, dead and trail colours.
const THEMES: [(&str, [u32; 3]); 20] = [
    ("Mono", [0xffffff, 0x000000, 0x000000]),
    ("Blues", [0xffffff, 0x000000, 0x0000ff]),
    ("Fire", [0xffff00, 0x000000, 0xa00000]),
    ("Poison", [0xffffff, 0x000000, 0x008000]),
    ("Yellow", [0xffff00, 0x002080, 0x800080]),
    ("Gray", [0xf0f0f0, 0x000000, 0x686868]),
    ("Inverse", [0x000000, 0xffffff, 0xffffff]),
    ("Day", [0x000000, 0xffffff, 0x00ffff]),
    ("Occupied", [0xf0f0f0, 0x000000, 0xf0f0f0]),
    ("Red", [0xf0f0f0, 0x000000, 0xa00000]),
    ("LifeHistory", [0x10ff10, 0x000000, 0x0000a0]),
    ("Generations", [0xffff00, 0x000000, 0xff0000]),
    ("Golly", [0xffffff, 0x303030, 0x303030]),
    ("MCell", [0xffff00, 0x000000, 0x000000]),
    ("Catagolue", [0x000000, 0xc0ffee, 0xa0ddcc]),
    ("Caterer", [0xffffff, 0x36393e, 0x36393e]),
    ("Life32", [0x000080, 0xffffff, 0xffffff]),
    ("Margolus", [0xffff00, 0x000000, 0x000080]),
    ("PCA", [0xf0f0f0, 0x000000, 0x404040]),
    ("Book", [0x000000, 0xffffff, 0xc0dcff]),
];

/// What is `None` stays as the user has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Looks {
    pub has_grid: Option<bool>,
    pub live: Option<Rgb>,
    pub dead: Option<Rgb>,
    pub trail: Option<Rgb>,
    pub grid_line: Option<Rgb>,
    /// For the states above 1. Of two colours for one state, the later counts.
    pub states: Vec<(u8, Rgb)>,
}

impl Looks {
    /// Takes a theme by its name or number.
    pub(super) fn take_theme(&mut self, word: &str) -> Option<()> {
        let named = THEMES
            .iter()
            .position(|(name, _)| name.eq_ignore_ascii_case(word));
        let (_, colors) = THEMES.get(named.or(word.parse().ok())?)?;
        [self.live, self.dead, self.trail] = colors.map(|color| {
            let [_, color @ ..] = color.to_be_bytes();
            Some(color)
        });
        Some(())
    }

    /// Takes a colour for something, as three numbers, a name or `#RRGGBB`.
    pub(super) fn take_color(&mut self, target: &str, words: &[&str]) -> Option<()> {
        let channel = |at: usize| Some(number(words.get(at)?)? as u8);
        let color = match [0, 1, 2].map(channel) {
            [Some(red), Some(green), Some(blue)] => [red, green, blue],
            _ => {
                let [color @ .., _] = csscolorparser::parse(words.first()?).ok()?.to_rgba8();
                color
            }
        };
        match target {
            "BACKGROUND" | "OFF" | "0" => self.dead = Some(color),
            "ALIVE" | "ON" | "1" => self.live = Some(color),
            "DEAD" => self.trail = Some(color),
            "GRID" => self.grid_line = Some(color),
            _ => {
                let of_history = ["HISTORY", "MARK1", "MARKOFF", "MARK2", "KILL"];
                let named = (2..).zip(of_history).find(|&(_, name)| name == target);
                let state = named.map(|(state, _)| state).or(target.parse().ok())?;
                self.states.push((state, color));
            }
        }
        Some(())
    }
}
