//! The `@NAMES` and `@COLORS` sections. They change no cell, so a line of theirs that makes no sense
//! is passed over, as it is by Golly.

use super::sections::{Section, Sections};
use crate::rule::Shade;

const MAX_NAME_LENGTH: usize = 60;

type Rgb = [u8; 3];

pub struct Looks {
    /// For each state.
    names: Vec<String>,
    colors: Vec<Option<Rgb>>,
}

impl Looks {
    pub fn parse(sections: &Sections, states: u16) -> Self {
        let mut looks = Self {
            names: (0..states).map(|state| format!("state {state}")).collect(),
            colors: vec![None; states.into()],
        };
        looks.names[0] = "empty".to_owned();
        for line in sections
            .first_of(&["@NAMES"])
            .into_iter()
            .flat_map(Section::lines)
        {
            looks.read_name(line.text);
        }
        for line in sections
            .first_of(&["@COLORS"])
            .into_iter()
            .flat_map(Section::lines)
        {
            looks.read_color(line.text);
        }
        looks
    }

    fn read_name(&mut self, text: &str) {
        if let Some((state, words)) = text.split_once(char::is_whitespace)
            && let Ok(state) = state.parse::<usize>()
            && let Some(name) = self.names.get_mut(state)
        {
            *name = words.trim().chars().take(MAX_NAME_LENGTH).collect();
        }
    }

    fn read_color(&mut self, text: &str) {
        let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
        let numbers: Vec<u8> = words
            .filter(|word| !word.is_empty())
            .map_while(|word| word.parse::<u8>().ok())
            .collect();
        match numbers[..] {
            [r1, g1, b1, r2, g2, b2, ..] => self.fill_gradient([r1, g1, b1], [r2, g2, b2]),
            [state, red, green, blue, ..] => {
                if let Some(color) = self.colors.get_mut(usize::from(state)) {
                    *color = Some([red, green, blue]);
                }
            }
            _ => {}
        }
    }

    fn fill_gradient(&mut self, first: Rgb, last: Rgb) {
        let steps = (self.colors.len() - 2).max(1);
        for (step, color) in self.colors[1..].iter_mut().enumerate() {
            *color = Some(std::array::from_fn(|channel| {
                let from = usize::from(first[channel]) * (steps - step);
                let to = usize::from(last[channel]) * step;
                ((from + to) / steps) as u8
            }));
        }
    }

    pub fn name(&self, state: u8) -> &str {
        self.names
            .get(usize::from(state))
            .map_or("", String::as_str)
    }

    pub fn shade(&self, state: u8) -> Shade {
        match self.colors.get(usize::from(state)) {
            Some(&Some(color)) => Shade::Own {
                color,
                is_for_dark: self.colors[0].is_none_or(|[_, green, _]| green < 128),
            },
            _ if state == 1 => Shade::Live,
            // Steps of the golden angle keep any few states far apart on the colour wheel.
            _ => Shade::Hue((u16::from(state) * 137 + 120) % 360),
        }
    }
}
