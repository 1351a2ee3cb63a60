//! Three colours of the user's own, and the whole palette that follows from them.

use super::palette::{Palette, Rgb, Theme, mix};
use crate::comments::Looks;

/// A blue that shows on dark and on light, and is unlike every theme's orange accent.
const SPARE_ACCENT: Rgb = [0x3d, 0x8b, 0xff];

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
        Self::theme_on(self.dead)
    }

    pub fn theme_on(background: Rgb) -> Theme {
        let [red, green, blue] = background.map(f32::from);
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
        // The accent marks what is selected or about to die, so it must differ from live cells.
        if is_alike(self.live, palette.accent) {
            palette.accent = SPARE_ACCENT;
        }
        palette
    }
}

impl Palette {
    /// The same, with what a pattern's script asks for.
    pub fn with_looks(self, looks: &Looks) -> Self {
        let dead = looks.dead.unwrap_or(self.background);
        let mut own = OwnColors::of(OwnColors::theme_on(dead));
        own.live = looks.live.unwrap_or(own.live);
        own.trail = looks.trail.unwrap_or(own.trail);
        own.dead = dead;
        let has_colors = looks.live.or(looks.dead).or(looks.trail).is_some();
        let mut palette = if has_colors { own.palette() } else { self };
        if looks.has_grid == Some(true) {
            palette.grid_line = mix(palette.grid_line, palette.edge, 0.4);
        }
        palette.grid_line = looks.grid_line.unwrap_or(palette.grid_line);
        palette.own_states.clone_from(&looks.states);
        palette
    }
}

fn is_alike(a: Rgb, b: Rgb) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) < 90)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_colours_are_used_exactly_and_the_rest_suit_the_dead_one() {
        for (dead, theme) in [([0, 0, 90], Theme::Dark), ([255, 240, 200], Theme::Light)] {
            let own = OwnColors {
                live: [30, 200, 30],
                dead,
                trail: [90, 90, 90],
            };
            let palette = own.palette();
            assert_eq!(palette.live(u8::MAX), own.live);
            assert_eq!(palette.trail(0), Some(own.trail));
            assert_eq!(palette.background, dead);
            assert_ne!(palette.grid_line, dead);
            assert_eq!(palette.accent, theme.palette().accent);

            let live = palette.accent;
            assert!(!is_alike(OwnColors { live, ..own }.palette().accent, live));
        }
    }
}
