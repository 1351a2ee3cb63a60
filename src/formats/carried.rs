//! Rule files within other text: after an RLE's `!`, in a macrocell's `#T` lines, in a forum's block
//! of code, or with nothing around them.

use std::borrow::Cow;

use super::detect;
use super::error::ReadError;
use super::format::RulePlace;
use super::lines::{Line, Lines};
use super::rule_files::RuleText;
use super::words::{after_keyword, is_blank};

/// Starts each line of a rule file that is carried as comments. Golly passes over such lines.
const COMMENT_MARK: &str = "#T";
/// A text with more is not searched to its end.
const MAX_RULE_FILES: usize = 100;

/// Adds a rule file to the end of a pattern's text.
pub fn append(rule_file: &str, place: RulePlace, text: &mut Vec<u8>) {
    match place {
        RulePlace::AfterTheEnd => text.extend(format!("{rule_file}\n").bytes()),
        RulePlace::InComments => {
            for line in rule_file.lines() {
                text.extend(format!("{COMMENT_MARK} {line}\n").bytes());
            }
        }
    }
}

pub struct Separated<'a> {
    pub rules: Vec<RuleText>,
    /// The text with empty lines in their place, so that the others keep their numbers. One that
    /// has no sections may be prose that only starts like a rule file, and is left in.
    pub rest: Cow<'a, str>,
}

pub fn separate(text: &str) -> Result<Separated<'_>, ReadError> {
    let mut rules = Vec::new();
    if !may_hold_rule(text) {
        let rest = Cow::Borrowed(text);
        return Ok(Separated { rules, rest });
    }
    let mut rest = String::new();
    let mut lines = Lines::new(text);
    let mut uncopied = lines.rest();
    let mut is_in_block = false;
    while rules.len() < MAX_RULE_FILES {
        let start = lines.clone();
        let Some(line) = lines.next() else { break };
        is_in_block = line.is_in_block(is_in_block);
        let Some((rule, end)) = read_rule(&line, lines.clone(), is_in_block)? else {
            continue;
        };
        if rule.has_sections() {
            rest += &uncopied[..uncopied.len() - start.rest().len()];
            // The blank keeps a CR above from joining the first of these line ends.
            rest.push(' ');
            rest += &"\n".repeat(end.next_number() - line.number);
            uncopied = end.rest();
            lines = end;
        }
        rules.push(rule);
    }
    rest += uncopied;
    let rest = Cow::Owned(rest);
    Ok(Separated { rules, rest })
}

/// This spares nearly every pattern the search line by line.
fn may_hold_rule(text: &str) -> bool {
    memchr::memchr_iter(b'@', text.as_bytes()).any(|at| {
        let word = text.get(at + 1..at + 5);
        word.is_some_and(|word| word.eq_ignore_ascii_case("RULE"))
    })
}

/// The rule file that starts on the line `first`, if one does, and the place after it.
fn read_rule<'a>(
    first: &Line,
    lines: Lines<'a>,
    is_in_block: bool,
) -> Result<Option<(RuleText, Lines<'a>)>, ReadError> {
    let mut rule = RuleText::new(first.number);
    let end = if RuleText::starts_at(first.text()) {
        rule.push(first.text())?;
        let is_quoted = first.whole().trim_start_matches(is_blank).starts_with('>');
        read_plain(&mut rule, lines, is_in_block, is_quoted)?
    } else if let Some(heading) = after_keyword(first.text(), COMMENT_MARK)
        && RuleText::starts_at(heading)
    {
        rule.push(heading)?;
        read_comments(&mut rule, lines)?
    } else {
        return Ok(None);
    };
    Ok(Some((rule, end)))
}

fn read_comments<'a>(rule: &mut RuleText, mut lines: Lines<'a>) -> Result<Lines<'a>, ReadError> {
    for line in lines.clone() {
        let Some(text) = after_keyword(line.text(), COMMENT_MARK) else {
            break;
        };
        rule.push(text)?;
        lines.next();
    }
    Ok(lines)
}

/// Reads to the end of the block of code, the next rule file, or a pattern below its sections.
/// A pattern above them is an example, in the rule's description.
fn read_plain<'a>(
    rule: &mut RuleText,
    mut lines: Lines<'a>,
    is_in_block: bool,
    is_quoted: bool,
) -> Result<Lines<'a>, ReadError> {
    // The place after the last line that was not a comment, and the length of the text there.
    let mut above_comments = lines.clone();
    let mut length_above_comments = rule.text.len();
    for line in lines.clone() {
        let text = line.text();
        let is_last = is_in_block && line.closes;
        if RuleText::starts_at(text) || (is_last && text.is_empty()) {
            break;
        }
        if rule.has_sections() && detect::opens_pattern(text) {
            rule.text.truncate(length_above_comments);
            return Ok(above_comments);
        }
        let has_markup = is_quoted || is_last;
        rule.push(if has_markup { text } else { line.whole() })?;
        lines.next();
        if is_last {
            break;
        }
        if !text.starts_with('#') {
            above_comments = lines.clone();
            length_above_comments = rule.text.len();
        }
    }
    Ok(lines)
}
