//! The colours of the board, shared by the sprites, the texture and exported pictures.

use crate::rule::{Ink, Rule, Shade};

/// Red, green and blue, in sRGB.
pub type Rgb = [u8; 3];

/// The age, in generations, from which a live cell's colour no longer changes.
pub const MATURE_AGE: u8 = 12;
/// For how many generations a dead cell can still be seen.
pub const TRAIL_LENGTH: u8 = 6;

/// A set of colours for a board.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(
    all(feature = "cli", not(target_family = "wasm")),
    derive(clap::ValueEnum)
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// Mint and teal on blue-black
    #[default]
    Dark,
    /// Green and ink on paper
    Light,
    /// Black on white, with no ages or trails
    Classic,
    /// Yellow and blue, which differ under every common colour blindness
    ColorSafe,
}

impl Theme {
    pub(crate) const ALL: [Self; 4] = [Self::Dark, Self::Light, Self::Classic, Self::ColorSafe];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Dark => "Dark",
            Self::Light => "Light",
            Self::Classic => "Classic",
            Self::ColorSafe => "Colour-safe",
        }
    }

    pub(crate) fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
            Self::Classic => &CLASSIC,
            Self::ColorSafe => &COLOR_SAFE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    pub background: Rgb,
    /// Beyond a bounded grid.
    pub outside: Rgb,
    pub grid_line: Rgb,
    /// The border of a bounded grid.
    pub edge: Rgb,
    pub newborn: Rgb,
    pub mature: Rgb,
    /// A cell that has just died. The background itself in a theme without trails.
    pub trail: Rgb,
    /// Selections and outlines.
    pub accent: Rgb,
    /// Colours that take the place of the rule's own, by state. The last for a state counts.
    pub own_states: Vec<(u8, Rgb)>,
    // The rest are for rules with more than two states. See `Shade`.
    just_dying: Rgb,
    nearly_gone: Rgb,
    trace: Rgb,
    marked_live: Rgb,
    marked_dead: Rgb,
    original: Rgb,
    wall: Rgb,
}

const fn hex(color: u32) -> Rgb {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

static DARK: Palette = Palette {
    background: hex(0x0b_0f_1a),
    outside: hex(0x05_07_0d),
    grid_line: hex(0x18_20_33),
    edge: hex(0x3b_4a_6e),
    newborn: hex(0xdd_ff_f0),
    mature: hex(0x22_b5_a8),
    trail: hex(0x26_2b_5e),
    accent: hex(0xff_c2_66),
    own_states: Vec::new(),
    just_dying: hex(0x55_5c_d0),
    nearly_gone: hex(0x24_1f_4d),
    trace: hex(0x1c_22_4a),
    marked_live: hex(0xf4_f6_ff),
    marked_dead: hex(0xb8_45_62),
    original: hex(0xff_d8_73),
    wall: hex(0x62_6b_80),
};

static LIGHT: Palette = Palette {
    background: hex(0xf8_f7_f3),
    outside: hex(0xe4_e2_db),
    grid_line: hex(0xe5_e3_dc),
    edge: hex(0x9b_9f_a8),
    newborn: hex(0x12_b8_86),
    mature: hex(0x14_4a_5e),
    trail: hex(0xd3_d8_f0),
    accent: hex(0xd9_66_0b),
    own_states: Vec::new(),
    just_dying: hex(0x74_82_dc),
    nearly_gone: hex(0xd8_d9_f0),
    trace: hex(0xdb_df_f2),
    marked_live: hex(0x7a_2f_b0),
    marked_dead: hex(0xee_9a_a8),
    original: hex(0xb8_7a_00),
    wall: hex(0x8a_8e_96),
};

static CLASSIC: Palette = Palette {
    background: hex(0xff_ff_ff),
    outside: hex(0xd9_d9_d9),
    grid_line: hex(0xdd_dd_dd),
    edge: hex(0x70_70_70),
    newborn: hex(0x00_00_00),
    mature: hex(0x00_00_00),
    trail: hex(0xff_ff_ff),
    accent: hex(0x14_66_e0),
    own_states: Vec::new(),
    just_dying: hex(0x80_80_80),
    nearly_gone: hex(0xdc_dc_dc),
    trace: hex(0xe4_e4_e4),
    marked_live: hex(0x50_50_50),
    marked_dead: hex(0xb8_b8_b8),
    original: hex(0x2c_2c_2c),
    wall: hex(0x88_88_88),
};

static COLOR_SAFE: Palette = Palette {
    background: hex(0x0e_0f_12),
    outside: hex(0x05_05_07),
    grid_line: hex(0x20_22_28),
    edge: hex(0x58_5c_68),
    newborn: hex(0xff_f0_8a),
    mature: hex(0x4a_a3_e8),
    trail: hex(0x30_32_3a),
    accent: hex(0xff_9d_1f),
    own_states: Vec::new(),
    just_dying: hex(0xd0_78_14),
    nearly_gone: hex(0x45_2a_10),
    trace: hex(0x25_28_33),
    marked_live: hex(0xff_ff_ff),
    marked_dead: hex(0xb0_52_08),
    original: hex(0xf0_e4_42),
    wall: hex(0x6c_6c_6c),
};

impl Palette {
    /// A live cell that was born `age` generations ago.
    pub fn live(&self, age: u8) -> Rgb {
        let youth = 1.0 - f32::from(age.min(MATURE_AGE)) / f32::from(MATURE_AGE);
        mix(self.mature, self.newborn, youth.powi(3))
    }

    /// A dead cell, while it can be seen. `since_death` is 0 in its first generation of being dead.
    pub fn trail(&self, since_death: u8) -> Option<Rgb> {
        if since_death >= TRAIL_LENGTH || self.trail == self.background {
            return None;
        }
        let remaining = 1.0 - f32::from(since_death) / f32::from(TRAIL_LENGTH);
        Some(mix(self.background, self.trail, remaining.powf(1.5)))
    }

    /// A cell whose age is unknown or does not matter.
    pub fn state(&self, rule: &Rule, state: u8) -> Rgb {
        match self.own_states.iter().rfind(|(own, _)| *own == state) {
            _ if state == 0 => self.background,
            Some(&(_, color)) => color,
            None => self.shade(rule.shade(state)),
        }
    }

    /// One pixel of the icon of a state that has this colour.
    pub fn ink(&self, ink: Ink, own: Rgb) -> Rgb {
        match ink {
            Ink::Share(share) => mix(self.background, own, f32::from(share) / 255.0),
            Ink::Color(color) => color,
        }
    }

    pub fn shade(&self, shade: Shade) -> Rgb {
        match shade {
            Shade::Live => self.mature,
            Shade::Firing => mix(self.mature, self.newborn, 0.5),
            Shade::Dying(progress) => mix(self.just_dying, self.nearly_gone, progress),
            Shade::Trace => self.trace,
            Shade::MarkedLive => self.marked_live,
            Shade::MarkedDead => self.marked_dead,
            Shade::Original => self.original,
            Shade::Wall => self.wall,
            Shade::Hue(degrees) => self.hue(degrees),
            Shade::FaintHue(degrees) => mix(self.background, self.hue(degrees), 0.38),
            Shade::Own { color, is_for_dark } if is_for_dark == self.is_dark() => color,
            Shade::Own { color, .. } => with_lightness_reversed(color),
        }
    }

    /// A colour of the wheel, light on a dark board and deep on a light one.
    fn hue(&self, degrees: u16) -> Rgb {
        let (least, most) = if self.is_dark() { (90, 255) } else { (16, 190) };
        // Each channel is full within 60° of its own place on the wheel, and empty beyond 120°.
        [0, 120, 240].map(|own| {
            let apart = degrees.abs_diff(own);
            let apart = apart.min(360 - apart).clamp(60, 120);
            (most - (most - least) * (apart - 60) / 60) as u8
        })
    }

    /// A patch too small to show its cells, from 0 for a single cell to 1 for a full patch.
    ///
    /// The ramp starts well clear of the background, so that a lone glider never vanishes, and is
    /// steepest at first, where ash and machinery lie.
    pub fn density(&self, fullness: f32) -> Rgb {
        /// How far from the background towards a mature cell's colour the ramp starts.
        const FAINTEST: f32 = 0.5;
        /// Where along the ramp it has a mature cell's colour.
        const MATURE_AT: f32 = 0.55;
        /// How far from there towards a newborn cell's colour it ends.
        const BRIGHTEST: f32 = 0.7;

        let along = fullness.sqrt();
        if along < MATURE_AT {
            let share = FAINTEST + (1.0 - FAINTEST) * along / MATURE_AT;
            mix(self.background, self.mature, share)
        } else {
            let share = BRIGHTEST * (along - MATURE_AT) / (1.0 - MATURE_AT);
            mix(self.mature, self.newborn, share)
        }
    }

    /// For words on the background.
    pub fn text(&self) -> Rgb {
        if self.is_dark() {
            hex(0xe6_e9_f2)
        } else {
            hex(0x1a_1d_24)
        }
    }

    /// Whether the board is dark, so that whatever floats over it should be too.
    pub fn is_dark(&self) -> bool {
        let [_, green, _] = self.background;
        green < 128
    }
}

/// Black and white change places, and a pure hue stays as it is.
fn with_lightness_reversed(color: Rgb) -> Rgb {
    let [red, green, blue] = color;
    let most = red.max(green).max(blue);
    let least = red.min(green).min(blue);
    color.map(|channel| (u8::MAX - most) + (channel - least))
}

/// The colour that is `share` of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let share = share.clamp(0.0, 1.0);
    std::array::from_fn(|channel| {
        let mixed = f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share;
        mixed.round() as u8
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::rule;

    #[test]
    fn cells_mature_and_trails_end() {
        let palette = Theme::Dark.palette();
        assert_eq!(palette.live(0), palette.newborn);
        assert_eq!(palette.live(MATURE_AGE), palette.mature);
        assert_eq!(palette.live(255), palette.mature);
        assert_eq!(palette.trail(0), Some(palette.trail));
        assert_eq!(palette.trail(TRAIL_LENGTH), None);
    }

    #[test]
    fn the_classic_theme_is_flat() {
        let palette = Theme::Classic.palette();
        assert_eq!(palette.live(0), palette.mature);
        assert_eq!(palette.trail(0), None);
    }

    #[test]
    fn every_theme_tells_the_states_apart() {
        for theme in Theme::ALL {
            for rule in [
                "B3/S23",
                "LifeSuper",
                "Langtons-Ant",
                "LifeInvestigator",
                "/2/3",
                "345/2/12",
            ]
            .map(rule)
            {
                let colors: HashSet<Rgb> = (0..rule.states())
                    .map(|state| theme.palette().state(&rule, state as u8))
                    .collect();
                assert_eq!(colors.len(), usize::from(rule.states()), "{theme:?} {rule}");
            }
        }
    }
}
