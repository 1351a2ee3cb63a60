//! The `@ICONS` section: the name of a shape, or pictures in the XPM format.
//!
//! Icons change no cell, so a picture that makes no sense is passed over.

use foldhash::HashMap;

use super::sections::Sections;
use crate::rule::icons::{Icon, Ink, Sheet};

type Covers = fn(u8, f32, f32) -> bool;

const SIDES: [usize; 3] = [7, 15, 31];

const SHAPES: [(&str, Covers); 4] = [
    ("circles", |_, x, y| x.hypot(y) <= 0.95),
    ("diamonds", |_, x, y| x.abs() + y.abs() <= 1.0),
    ("hexagons", |_, x, y| (x - y).abs() <= 1.0),
    // For a table that holds two triangles in each square, as a bit each.
    ("triangles", |state, x, y| {
        state & if y >= x { 1 } else { 2 } != 0
    }),
];

#[derive(Default)]
pub struct Icons {
    shape: Option<Covers>,
    sheets: Vec<Sheet>,
}

impl Icons {
    pub fn parse(sections: &Sections) -> Self {
        let Some(section) = sections.first_of(&["@ICONS"]) else {
            return Self::default();
        };
        // A colour starts with `#`, so these lines have no comments at their ends.
        let lines: Vec<&str> = section.whole_lines().collect();
        let shape = SHAPES.iter().find(|(name, _)| lines.contains(name));
        let blocks = lines.split(|line| *line == "XPM").skip(1);
        let mut sheets: Vec<Sheet> = blocks.filter_map(sheet_from).collect();
        sheets.sort_by_key(|sheet| sheet.side);
        Self {
            shape: shape.map(|&(_, covers)| covers),
            sheets,
        }
    }

    pub fn of(&self, state: u8) -> Option<Icon<'_>> {
        if self.sheets.is_empty() {
            return self.shape.map(|covers| Icon::Shape { covers, state });
        }
        let sheets = &self.sheets;
        Some(Icon::Pixels { sheets, state })
    }
}

fn sheet_from(lines: &[&str]) -> Option<Sheet> {
    let mut strings = lines
        .iter()
        .filter_map(|line| line.strip_prefix('"')?.split('"').next());
    let header = strings
        .next()?
        .split_whitespace()
        .map(|word| word.parse().ok());
    let [side, height, color_count, letters] = header.collect::<Option<Vec<usize>>>()?[..] else {
        return None;
    };
    if !SIDES.contains(&side) || height < side || !(1..=2).contains(&letters) {
        return None;
    }

    let mut colors = HashMap::default();
    for _ in 0..color_count {
        let (code, rest) = strings.next()?.split_at_checked(letters)?;
        let digits = rest.split_once('#')?.1.trim();
        let [_, color @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        colors.insert(code.as_bytes(), color);
    }
    let is_mask = colors
        .values()
        .all(|&[red, green, blue]| red == green && green == blue);
    let ink_of = |color: [u8; 3]| {
        if is_mask || color == [0; 3] {
            Ink::Share(color[0])
        } else {
            Ink::Color(color)
        }
    };

    let mut pixels = Vec::new();
    for _ in 0..height - height % side {
        let row = strings.next()?.as_bytes().get(..side * letters)?;
        for code in row.chunks(letters) {
            pixels.push(ink_of(*colors.get(code)?));
        }
    }
    Some(Sheet { side, pixels })
}
