//! A pattern's comments, parted into what is for people and what is for LifeViewer.
//!
//! Patterns from the forums carry scripts for that program, between `[[` and `]]`. The document keeps
//! its comments whole, and this is only a way of looking at them.

mod directions;
mod labels;
mod looks;
mod script;
#[cfg(test)]
mod tests;

pub use self::directions::{Directions, Shot};
pub use self::labels::Label;
pub use self::looks::Looks;

#[derive(Debug, Default)]
pub struct Comments {
    /// The lines without their scripts. A line that held nothing else is left out.
    pub prose: Vec<String>,
    /// The scripts, line by line as they were written.
    pub script: Vec<String>,
    pub labels: Vec<Label>,
    pub directions: Directions,
}

impl Comments {
    pub fn new(lines: &[String]) -> Self {
        let text = lines.join("\n");
        let mut comments = Self::default();
        let mut words = Vec::new();
        let mut prose = String::new();
        let mut done = 0;
        for script in script::scripts_in(&text) {
            let mut taken = script.place;
            comments
                .script
                .extend(text[taken.clone()].lines().map(str::to_owned));
            words.extend(script.words);

            prose += &text[done..taken.start];
            // What follows moves up to where the script began.
            let after = text[taken.end..].trim_start_matches([' ', '\t']);
            taken.end = text.len() - after.len();
            if after.starts_with('\n') && drop_blank_last_line(&mut prose) {
                taken.end += 1;
            }
            done = taken.end;
        }
        prose += &text[done..];

        let lines = prose.trim_end().lines().map(str::trim_end);
        comments.prose = lines
            .skip_while(|line| line.is_empty())
            .map(str::to_owned)
            .collect();
        comments.labels = labels::labels_in(&words);
        comments.directions = Directions::new(&words);
        comments
    }

    /// Like [`Self::new`], but quick to give nothing where there is no script.
    pub fn of_script(lines: &[String]) -> Option<Self> {
        let may_have_script = lines.iter().any(|line| line.contains("[["));
        may_have_script
            .then(|| Self::new(lines))
            .filter(|comments| !comments.script.is_empty())
    }
}

/// Says whether the last line had nothing but blanks.
fn drop_blank_last_line(text: &mut String) -> bool {
    let kept = text.trim_end_matches([' ', '\t']);
    let is_blank = kept.is_empty() || kept.ends_with('\n');
    if is_blank {
        text.truncate(kept.len());
    }
    is_blank
}

/// The first `most` letters as running text, for a narrow panel. A line that starts in lower case is
/// taken to go on from the last.
pub fn opening_of(lines: &[String], most: usize) -> String {
    let letters = lines.iter().flat_map(|line| {
        let goes_on = line.starts_with(char::is_lowercase) && !line.starts_with("http");
        std::iter::once(if goes_on { ' ' } else { '\n' }).chain(line.chars())
    });
    letters.skip(1).take(most).collect()
}

/// Breaks lines at a blank where it can, so that none has more than `columns` letters.
pub fn wrapped(lines: &[String], columns: usize) -> Vec<String> {
    let mut rows = Vec::new();
    for line in lines {
        let line = line.replace('\t', "    ");
        let mut rest = line.as_str();
        while let Some((limit, _)) = rest.char_indices().nth(columns) {
            let end = rest[..limit].rfind(' ').map_or(limit, |blank| blank + 1);
            rows.push(rest[..end].to_owned());
            rest = &rest[end..];
        }
        rows.push(rest.to_owned());
    }
    rows
}
