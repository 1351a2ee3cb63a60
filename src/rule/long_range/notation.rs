//! The three ways to write a long-range rule.
//!
//! ```text
//! R5,C0,M1,S34..58,B34..45,NM     Larger than Life
//! R5,C2,S33-57,B34-45             HROT
//! 5,34,45,34,58                   Evans
//! ```

use std::fmt;

use super::shape::{MAX_RANGE, Shape};
use super::totals::{Interval, Totals};

/// What a rule string says. It displays in canonical form, which as in Golly is HROT for a rule
/// that was written so, and otherwise Larger than Life.
pub struct Written {
    range: i32,
    pub states: u16,
    /// The `M` field, which HROT lacks.
    counts_centre: Option<bool>,
    pub survival: Totals,
    pub birth: Totals,
    pub shape: Shape,
}

/// Whether the text is meant as a long-range rule.
pub fn is_meant(text: &str) -> bool {
    let Some((first_field, _)) = text.split_once(',') else {
        return false;
    };
    let range = first_field.strip_prefix(['R', 'r']).unwrap_or(first_field);
    number(range).is_ok() && !text.contains('/')
}

pub fn parse(text: &str) -> Result<Written, String> {
    let text = text.to_ascii_uppercase();
    if text.starts_with('R') {
        return parse_fields(&text);
    }
    let fields: Vec<&str> = text.split(',').collect();
    match fields[..] {
        [range, birth_from, birth_to, survival_from, survival_to] => parse_fields(&format!(
            "R{range},C0,M1,S{survival_from}..{survival_to},B{birth_from}..{birth_to},NM"
        )),
        _ => Err("Evans's notation has five numbers, as in 5,34,45,34,58".to_owned()),
    }
}

fn parse_fields(text: &str) -> Result<Written, String> {
    const ORDER: &str = "write it as in R5,C0,M1,S34..58,B34..45,NM or R2,C2,S4-7,9,B4,NN";
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let (text, birth) = text.split_once(",B").ok_or(ORDER)?;
    let (text, survival) = text.split_once(",S").ok_or(ORDER)?;
    let (text, counts_centre) = match text.split_once(",M") {
        None => (text, None),
        Some((text, "0")) => (text, Some(false)),
        Some((text, "1")) => (text, Some(true)),
        Some(_) => return Err("M is 0 or 1".to_owned()),
    };
    let (range, states) = text[1..].split_once(",C").ok_or(ORDER)?;
    let range = number(range)?;
    if !(1..=MAX_RANGE.into()).contains(&range) {
        return Err(format!("the range is from 1 to {MAX_RANGE}"));
    }
    let states = match number(states)? {
        states @ ..=256 => states.max(2) as u16,
        _ => return Err("a rule has at most 256 states".to_owned()),
    };
    let written = Written {
        range: range as i32,
        states,
        counts_centre,
        survival: totals(survival)?,
        birth: totals(birth)?,
        shape: Shape::parse(shape, range as i32)?,
    };
    written.check_limits()?;
    Ok(written.tidied())
}

fn number(text: &str) -> Result<i64, String> {
    if text.is_empty() {
        return Err("a number is missing".to_owned());
    }
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected a number, not “{text}”"));
    }
    // One that is too long to parse is left for its own limit to refuse.
    Ok(text.parse().unwrap_or(u32::MAX).into())
}

/// Reads a list such as `2,4-7`, or `4..7`.
fn totals(text: &str) -> Result<Totals, String> {
    let mut intervals = Vec::new();
    for item in text.split_terminator(',') {
        let ends = item.split_once("..").or(item.split_once('-'));
        let (first, last) = ends.unwrap_or((item, item));
        let interval = Interval {
            first: number(first)?,
            last: number(last)?,
        };
        if interval.first > interval.last {
            return Err(format!("{item} runs backwards"));
        }
        intervals.push(interval);
    }
    Ok(intervals.into_iter().collect())
}

impl Written {
    /// What a live cell's total exceeds its written count by. Totals always include the centre.
    pub fn uncounted_centre(&self) -> i64 {
        let counts_centre = self.counts_centre == Some(true);
        if self.shape.is_gaussian() {
            // The centre always has its weight, and M1 adds 1 to that.
            -i64::from(counts_centre)
        } else {
            (!counts_centre && !self.shape.is_weighted()).into()
        }
    }

    fn check_limits(&self) -> Result<(), String> {
        let mut most = self.shape.sums().last - self.uncounted_centre();
        if let Some(weights) = &self.shape.state_weights {
            if weights.len() != usize::from(self.states) {
                let states = self.states;
                return Err(format!("its {states} states need a weight each"));
            }
            most *= i64::from(weights.iter().copied().max().unwrap_or(0));
        }
        let mut intervals = self
            .birth
            .intervals()
            .iter()
            .chain(self.survival.intervals());
        if intervals.any(|interval| interval.last > most) {
            return Err(format!("a count in this neighbourhood is at most {most}"));
        }
        Ok(())
    }

    /// The same rule, in a form that Golly accepts and runs rightly.
    fn tidied(mut self) -> Self {
        let counts_itself = self.counts_centre == Some(true) && !self.shape.is_weighted();
        let mut possible = Interval {
            first: 1,
            last: i64::MAX,
        };
        if counts_itself {
            self.survival = self.survival.within(possible);
        }
        let is_plain = self.birth.intervals().len() == 1 && self.survival.intervals().len() == 1;
        // Golly emulates B0 as if the centre were not counted, and has no count of 0 under M1.
        let has_zero = self.birth.contains(0) || self.survival.contains(0);
        if !is_plain || (self.counts_centre == Some(true) && has_zero) {
            self.counts_centre = None;
            if counts_itself {
                possible.first = 0;
                possible.last = self.shape.sums().last - self.uncounted_centre();
                self.survival = self.survival.shifted(-1);
                self.birth = self.birth.within(possible);
            }
        }
        self
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            range,
            survival,
            birth,
            shape,
            ..
        } = self;
        let states = if self.states == 2 { 0 } else { self.states };
        write!(f, "R{range},C{states}")?;
        match (self.counts_centre, survival.intervals(), birth.intervals()) {
            (Some(counts_centre), [survival], [birth]) => {
                write!(f, ",M{}", u8::from(counts_centre))?;
                write!(f, ",S{}..{}", survival.first, survival.last)?;
                write!(f, ",B{}..{},N{shape}", birth.first, birth.last)
            }
            _ if shape.is_moore() => write!(f, ",S{survival},B{birth}"),
            _ => write!(f, ",S{survival},B{birth},N{shape}"),
        }
    }
}
