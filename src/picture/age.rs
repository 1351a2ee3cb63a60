//! How long a cell has been alive or dead, as far as a painter cares.

use super::palette::{MATURE_AGE, Palette, Rgb, TRAIL_LENGTH};

const LONG_DEAD: u8 = 0;
const NEWBORN: u8 = 1;
const MATURE: u8 = NEWBORN + MATURE_AGE;
const JUST_DEAD: u8 = MATURE + 1;

/// 0 if long dead, then one value for each age, then one for each step of a trail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Age(pub u8);

impl Age {
    /// The generations between two paintings, if they are few enough for ages to mean something.
    pub fn elapsed(from: u128, to: u128) -> Option<u8> {
        let elapsed = to.checked_sub(from)?;
        (elapsed <= TRAIL_LENGTH.into()).then_some(elapsed as u8)
    }

    /// The age `elapsed` generations later. With none, the cell has no past; with zero, a change
    /// is an edit, and an erased cell leaves no trail.
    #[inline]
    pub fn later(self, is_alive: bool, elapsed: Option<u8>) -> Self {
        let Some(elapsed) = elapsed else {
            return Self(if is_alive { MATURE } else { LONG_DEAD });
        };
        let Self(age) = self;
        let older = age + elapsed;
        let was_alive = (NEWBORN..=MATURE).contains(&age);
        // Every case is computed and then one is selected, so that a loop over texels becomes SIMD.
        let is_fading = (age != LONG_DEAD) & (older < JUST_DEAD + TRAIL_LENGTH);
        let if_still_dead = if is_fading { older } else { LONG_DEAD };
        let if_died = if elapsed > 0 { JUST_DEAD } else { LONG_DEAD };
        let if_dead = if was_alive { if_died } else { if_still_dead };
        let if_alive = if was_alive {
            older.min(MATURE)
        } else {
            NEWBORN
        };
        Self(if is_alive { if_alive } else { if_dead })
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The colour for each index, or `None` where nothing is drawn.
    pub fn colors(palette: &Palette, trails: bool) -> [Option<Rgb>; 256] {
        std::array::from_fn(|index| match index as u8 {
            live @ NEWBORN..=MATURE => Some(palette.live(live - NEWBORN)),
            dead @ JUST_DEAD.. if trails => palette.trail(dead - JUST_DEAD),
            _ => None,
        })
    }
}
