//! Reading a `@TABLE` section: three settings, then variables and transitions.
//!
//! ```text
//! n_states:3
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={1,2}
//! 0,a,0,a,0,a     the cell, its neighbours, and its new state
//! ```

use std::collections::BTreeMap;

use super::layout::{LAYOUTS, Layout, Symmetry};
use super::sections::{Line, Section, TableError, quoted};
use super::state_set::StateSet;

/// Enough to spell out every neighbourhood of four states. It bounds the size of the index.
const MAX_TRANSITIONS: usize = 300_000;
const MAX_VARIABLES: usize = 100_000;

/// The cell and its eight neighbours.
pub const MAX_INPUTS: usize = 9;

/// A whole section.
pub struct Transitions {
    pub states: usize,
    pub layout: &'static Layout,
    pub symmetry: Symmetry,
    /// One for each state alone, and then one for each variable.
    pub choices: Vec<Choice>,
    pub lines: Vec<Transition>,
}

/// The states that an entry of a line stands for.
#[derive(Default)]
pub struct Choice {
    /// In the order in which they are tried.
    pub states: Vec<u8>,
    pub set: StateSet,
}

impl Choice {
    fn of(state: u8) -> Self {
        Self {
            states: vec![state],
            set: StateSet::of(state),
        }
    }

    /// Adds the other's states that are new.
    fn extend(&mut self, other: &Self) {
        let both = self.set.union(other.set);
        if both != self.set {
            let is_new = |state: &&u8| !self.set.contains(**state);
            self.states.extend(other.states.iter().filter(is_new));
            self.set = both;
        }
    }
}

/// One line. Its numbers are places in [`Transitions::choices`].
pub struct Transition {
    pub line: usize,
    /// The cell, and then its neighbours.
    pub inputs: Vec<usize>,
    pub output: usize,
    /// The variables that appear more than once, from the one whose value changes slowest.
    pub repeated: Vec<usize>,
}

pub fn parse(section: Section) -> Result<Transitions, TableError> {
    let mut lines = section.lines().peekable();
    let mut settings = Settings::default();
    while lines.next_if(|&line| settings.take(line)).is_some() {}
    let after_settings = lines.peek().copied().unwrap_or(section.heading);
    let mut reader = Reader {
        table: settings.empty_table(after_settings)?,
        variables: BTreeMap::new(),
    };
    for line in lines {
        reader.read(line)?;
    }
    Ok(reader.table)
}

#[derive(Clone, Copy)]
struct Setting<'a> {
    line: Line<'a>,
    value: &'a str,
}

#[derive(Default)]
struct Settings<'a> {
    states: Option<Setting<'a>>,
    neighborhood: Option<Setting<'a>>,
    symmetries: Option<Setting<'a>>,
}

impl<'a> Settings<'a> {
    /// Whether the line was a setting.
    fn take(&mut self, line: Line<'a>) -> bool {
        for (key, setting) in [
            ("n_states", &mut self.states),
            ("neighborhood", &mut self.neighborhood),
            ("symmetries", &mut self.symmetries),
        ] {
            if let Some(value) = line.value_of(key) {
                *setting = Some(Setting { line, value });
                return true;
            }
        }
        false
    }

    /// A setting that is missing is blamed on `next_line`.
    fn empty_table(self, next_line: Line) -> Result<Transitions, TableError> {
        let missing = |example: &str| {
            next_line.error(format!(
                "the table must first have a line such as “{example}”"
            ))
        };
        let Setting { line, value } = self.states.ok_or_else(|| missing("n_states:4"))?;
        let states = line.number(value, "a number of states", 2..=256)?;

        let neighborhood = self.neighborhood;
        let Setting { line, value } = neighborhood.ok_or_else(|| missing("neighborhood:Moore"))?;
        let is_named = |layout: &&Layout| layout.name.eq_ignore_ascii_case(value);
        let Some(layout) = LAYOUTS.iter().find(is_named) else {
            let names: Vec<&str> = LAYOUTS.iter().map(|layout| layout.name).collect();
            return Err(line.unexpected(&format!("one of {}", names.join(", ")), value));
        };

        let Setting { line, value } = self.symmetries.ok_or_else(|| missing("symmetries:none"))?;
        let Some(symmetry) = layout.symmetry(value) else {
            let names = layout.symmetry_names().join(", ");
            return Err(line.unexpected(&format!("one of {names}"), value));
        };
        Ok(Transitions {
            states,
            layout,
            symmetry,
            choices: (0..states).map(|state| Choice::of(state as u8)).collect(),
            lines: Vec::new(),
        })
    }
}

struct Reader<'a> {
    table: Transitions,
    /// The place of each among the table's choices. A name may be defined again.
    variables: BTreeMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: Line<'a>) -> Result<(), TableError> {
        match line.text.split_once(char::is_whitespace) {
            Some((keyword, definition)) if keyword.eq_ignore_ascii_case("var") => {
                self.read_variable(line, definition)
            }
            _ if Settings::default().take(line) => {
                Err(line.error("a setting must stand above the variables and transitions"))
            }
            _ => self.read_transition(line),
        }
    }

    fn read_variable(&mut self, line: Line, definition: &'a str) -> Result<(), TableError> {
        let is_separator = |letter: char| "={,}".contains(letter) || letter.is_whitespace();
        let mut words = definition.split(is_separator).filter(|w| !w.is_empty());
        let name = words.next().unwrap_or_default();
        let mut choice = Choice::default();
        for word in words {
            choice.extend(&self.table.choices[self.choice(line, word)?]);
        }
        if choice.states.is_empty() {
            return Err(line.unexpected("a variable such as “var a={0,1}”", line.text));
        }
        if self.table.choices.len() == self.table.states + MAX_VARIABLES {
            return Err(line.error(format!(
                "a table may have {MAX_VARIABLES} variables at most"
            )));
        }
        self.variables.insert(name, self.table.choices.len());
        self.table.choices.push(choice);
        Ok(())
    }

    fn read_transition(&mut self, line: Line) -> Result<(), TableError> {
        if self.table.lines.len() == MAX_TRANSITIONS {
            let cause = format!("a table may have {MAX_TRANSITIONS} transitions at most");
            return Err(line.error(cause));
        }
        let entries = self.entries(line)?;
        let mut inputs = Vec::new();
        for entry in &entries {
            inputs.push(self.choice(line, entry)?);
        }
        let repeated = self.repeated_variables(&entries);
        let output = inputs.pop().unwrap_or_default();
        if self.table.choices[output].states.len() > 1 && !repeated.contains(&output) {
            return Err(line.error(format!(
                "the new state is the variable {}, which must then appear earlier in the line",
                quoted(entries[inputs.len()])
            )));
        }
        self.table.lines.push(Transition {
            line: line.number,
            inputs,
            output,
            repeated,
        });
        Ok(())
    }

    /// The line's inputs and its new state. As in Golly, words after those are a remark.
    fn entries<'line>(&self, line: Line<'line>) -> Result<Vec<&'line str>, TableError> {
        let neighbors = self.table.layout.ring.len();
        let wanted = neighbors + 2;
        let is_separator = |letter: char| letter == ',' || letter.is_whitespace();
        let words = line.text.split(is_separator).filter(|w| !w.is_empty());
        let mut entries: Vec<&str> = words.take(wanted).collect();

        let first = entries.first().copied().unwrap_or_default();
        let is_digits = first.len() > 1 && first.bytes().all(|byte| byte.is_ascii_digit());
        if is_digits && self.table.states <= 10 && !line.text.contains(',') {
            let count = first.len().min(wanted);
            entries = (0..count).map(|at| &first[at..=at]).collect();
        }
        if entries.len() < wanted {
            return Err(line.error(format!(
                "a transition needs {wanted} entries (the cell, its {neighbors} neighbours and \
                 its new state), but {} has {}",
                quoted(line.text),
                entries.len()
            )));
        }
        Ok(entries)
    }

    /// The alphabetically first variable changes fastest, so it comes last.
    fn repeated_variables(&self, entries: &[&str]) -> Vec<usize> {
        let mut names = entries.to_vec();
        names.sort_unstable();
        let groups = names.chunk_by(|one, other| one == other).rev();
        groups
            .filter(|group| group.len() > 1)
            .filter_map(|group| self.variables.get(group[0]).copied())
            .collect()
    }

    /// The place among the table's choices of a state or a variable.
    fn choice(&self, line: Line, word: &str) -> Result<usize, TableError> {
        if let Some(&choice) = self.variables.get(word) {
            return Ok(choice);
        }
        if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            return line.number(word, "a state", 0..=self.table.states - 1);
        }
        Err(line.error(format!(
            "{} is neither a state nor a variable that is defined above",
            quoted(word)
        )))
    }
}
