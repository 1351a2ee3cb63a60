//! The two lines beside an object's thumbnail.

use crate::analysis::Kind;
use crate::board::{counted, grouped};

pub struct Caption<'a> {
    pub count: u64,
    pub name: Option<&'a str>,
    pub noun: &'a str,
    pub population: u64,
    pub period: u64,
    pub speed: Option<String>,
}

impl Caption<'_> {
    pub fn of(kind: &Kind) -> Self {
        Self {
            count: kind.count as u64,
            name: kind.name,
            noun: kind.noun(),
            population: kind.shape.count(),
            period: kind.period,
            speed: kind.speed(),
        }
    }

    /// How many there are, with their name or else their class.
    pub fn title(&self) -> String {
        let what = self.name.unwrap_or(self.noun);
        format!("{} × {what}", grouped(self.count))
    }

    /// What the title does not say.
    pub fn detail(&self) -> String {
        let title = self.title().to_lowercase();
        let period = grouped(self.period);
        let mut facts = Vec::new();
        if self.name.is_none() {
            facts.push(counted(self.population, "cell"));
        }
        if let Some(speed) = &self.speed {
            facts.push(speed.clone());
        } else if !title.contains(self.noun) {
            facts.push(self.noun.to_owned());
        }
        if self.period > 1 && !title.contains(&format!("period-{period} ")) {
            facts.push(format!("period {period}"));
        }
        if facts.is_empty() {
            facts.push(counted(self.population, "cell"));
        }
        facts.join(", ")
    }
}
