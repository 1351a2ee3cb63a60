//! Three colours of the user's own, and the whole palette that follows from them.

use super::palette::{Palette, Rgb, Theme, mix};

/// Settings store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct OwnColors {
    pub live: Rgb,
    pub dead: Rgb,
    pub trail: Rgb,
}

impl OwnColors {
    /// A theme's colours, to start from.
    pub fn of(theme: Theme) -> Self {
        let palette = theme.palette();
        Self {
            live: palette.mature,
            dead: palette.background,
            trail: palette.trail,
        }
    }

    /// The theme whose other colours stand out against the dead colour.
    pub fn theme(self) -> Theme {
        let [red, green, blue] = self.dead.map(f32::from);
        let brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
        if brightness < 128.0 {
            Theme::Dark
        } else {
            Theme::Light
        }
    }

    pub fn palette(self) -> Palette {
        const BLACK: Rgb = [0; 3];
        const WHITE: Rgb = [255; 3];
        let mut palette = self.theme().palette().clone();
        let ink = if palette.is_dark() { WHITE } else { BLACK };
        palette.background = self.dead;
        palette.outside = mix(self.dead, BLACK, 0.2);
        palette.grid_line = mix(self.dead, ink, 0.08);
        palette.edge = mix(self.dead, ink, 0.35);
        palette.mature = self.live;
        palette.newborn = mix(self.live, ink, 0.4);
        palette.trail = self.trail;
        palette
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_colours_are_used_exactly_and_the_rest_suit_the_dead_one() {
        for (dead, theme) in [([0, 0, 90], Theme::Dark), ([255, 240, 200], Theme::Light)] {
            let own = OwnColors {
                live: [200, 30, 30],
                dead,
                trail: [90, 90, 90],
            };
            let palette = own.palette();
            assert_eq!(palette.live(u8::MAX), own.live);
            assert_eq!(palette.trail(0), Some(own.trail));
            assert_eq!(palette.background, dead);
            assert_ne!(palette.grid_line, dead);
            assert_eq!(palette.accent, theme.palette().accent);
        }
    }
}
