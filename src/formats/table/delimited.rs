//! Tables with a line for each row: CSV, a spreadsheet's clipboard, Markdown, or aligned numbers.

use super::FIELD_BYTES;
use super::coordinates::Columns;
use super::row::{Row, Value};
use crate::formats::draft::Draft;
use crate::formats::error::ReadError;
use crate::formats::grids::Grids;
use crate::formats::leftovers::ANOTHER_FOLLOWS;
use crate::formats::limits::SAMPLE_BYTES;
use crate::formats::lines::{Line, Lines};
use crate::formats::marks::is_alive;
use crate::formats::words::{is_blank, starts_with_comment_mark, words};

/// In the order in which they are tried: a comma may be a decimal point, and a blank only padding.
const SEPARATORS: [char; 5] = ['\t', ';', '|', ',', ' '];
const EXPECTED: &str = "a row of the table";

pub fn rows(mut lines: Lines, draft: &mut Draft) -> Result<Option<Vec<Row>>, ReadError> {
    let sample = lines.truncated(SAMPLE_BYTES);
    let Some(separator) = SEPARATORS
        .into_iter()
        .find(|&separator| is_table(&sample, separator))
    else {
        return Ok(None);
    };
    let mut rows = read_top(&mut lines, separator, draft)?;
    read_rest(lines.clone().block(), separator, &mut rows, draft)?;
    if let Some(end) = lines.find(|line| line.closes)
        && is_table(&lines.truncated(SAMPLE_BYTES), separator)
    {
        draft.warn(&end, ANOTHER_FOLLOWS);
    }
    Ok(Some(rows))
}

fn split(line: &Line, separator: char) -> Row {
    let text = line.text();
    let fields: Vec<&str> = match separator {
        _ if text.is_empty() => Vec::new(),
        ' ' => words(text).collect(),
        // Tabs at the start of the line are empty fields.
        '\t' => split_outside_quotes(line.indented(), '\t'),
        '|' => {
            let text = text.strip_prefix('|').unwrap_or(text);
            text.strip_suffix('|').unwrap_or(text).split('|').collect()
        }
        _ => split_outside_quotes(text, separator),
    };
    let bare = |field: &str| {
        let is_padding = |letter| is_blank(letter) || matches!(letter, '"' | '\'');
        field.trim_matches(is_padding).to_owned()
    };
    Row {
        line: line.number,
        fields: fields.into_iter().map(bare).collect(),
        may_be_short: separator == '\t',
    }
}

fn split_outside_quotes(text: &str, separator: char) -> Vec<&str> {
    let mut fields = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (index, letter) in text.char_indices() {
        if letter == '"' {
            is_quoted = !is_quoted;
        } else if letter == separator && !is_quoted {
            fields.push(&text[start..index]);
            start = index + 1;
        }
    }
    fields.push(&text[start..]);
    fields
}

/// Below a heading such as `x,y`, a row belongs to the table whatever its other columns hold.
fn is_in_table(row: &Row, is_below_names: bool) -> bool {
    row.is_data() || (is_below_names && row.number_count() > 0)
}

/// Splits a line, unless its fields would not fit in memory beside the `earlier` ones.
fn checked_split(
    line: &Line,
    separator: char,
    earlier: usize,
    draft: &Draft,
) -> Result<Row, ReadError> {
    let is_separator = |letter| letter == separator || (separator == ' ' && is_blank(letter));
    let most_fields = earlier + line.indented().matches(is_separator).count() + 1;
    let checked = draft.limits.check_memory(most_fields as u64, FIELD_BYTES);
    checked.map_err(|limit| line.error(limit))?;
    Ok(split(line, separator))
}

/// A line such as `|---|---|` or `+---+---+`.
fn is_border(text: &str) -> bool {
    text.contains("--") && text.chars().all(|letter| "|+-=: ".contains(letter))
}

/// Whether the lines have enough rows of several cells that they cannot be prose.
fn is_table(sample: &Lines, separator: char) -> bool {
    // With blanks between them, marks alone may be a picture in which each blank is a cell.
    let is_telling = |value| match value {
        Value::Number(_) | Value::Truth(true) => true,
        Value::Mark(mark) => separator != ' ' && is_alive(mark),
        _ => false,
    };
    let mut clear_rows = 0;
    let mut data_rows = 0;
    let mut widest = 0;
    let mut has_heading = false;
    let mut has_prose = false;
    for line in sample.clone() {
        let row = split(&line, separator);
        if row.is_data() {
            data_rows += 1;
        } else if Columns::named_by(&row).is_some() {
            has_heading = true;
        } else if !row.is_empty() && !is_border(line.text()) {
            has_prose = true;
        }
        let is_cells = row.fields.len() > 1 && !row.has_words() && row.values().any(is_telling);
        if is_cells || (has_heading && row.number_count() >= 2) {
            clear_rows += 1;
            widest = widest.max(row.fields.len());
        }
    }
    match clear_rows {
        0 => false,
        1 => has_heading || (!has_prose && (data_rows > 1 || widest > 2)),
        _ => true,
    }
}

/// Passes over any title. Returns the first row of data, after its heading if it has one.
fn read_top(lines: &mut Lines, separator: char, draft: &mut Draft) -> Result<Vec<Row>, ReadError> {
    const LEFT_OUT: &str = "the text above the table was left out";
    let mut above: Option<Row> = None;
    for line in lines {
        let row = checked_split(&line, separator, 0, draft)?;
        if row.is_empty() || is_border(line.text()) {
            continue;
        }
        let is_below_names = above.as_ref().and_then(Columns::named_by).is_some();
        if !is_in_table(&row, is_below_names) {
            if starts_with_comment_mark(line.text()) && Columns::named_by(&row).is_none() {
                draft.add_keyed_note(&line)?;
                continue;
            }
            if !line.text().contains(char::is_alphabetic) {
                return Err(line.unexpected(EXPECTED));
            }
            if let Some(title) = above {
                draft.warn_at(title.line, LEFT_OUT);
            }
            above = Some(row);
            continue;
        }
        match above {
            Some(heading) if is_heading_of(&heading, &row, separator) => {
                return Ok(vec![heading, row]);
            }
            Some(title) => draft.warn_at(title.line, LEFT_OUT),
            None => {}
        }
        return Ok(vec![row]);
    }
    Err(ReadError::new("no pattern was found"))
}

/// Whether the line above the `first` row is a part of the table, and not its title.
fn is_heading_of(above: &Row, first: &Row, separator: char) -> bool {
    // A spreadsheet saves a title as one field and some empty ones.
    let has_later_fields = above.values().skip(1).any(|value| value != Value::Empty);
    if separator != ' ' {
        return has_later_fields;
    }
    // A title such as "Generation 0" has fields too. A heading has none for the row numbers.
    has_later_fields && above.number_count() == 0 && above.fields.len() + 1 >= first.fields.len()
}

fn read_rest(
    mut lines: Lines,
    separator: char,
    rows: &mut Vec<Row>,
    draft: &mut Draft,
) -> Result<(), ReadError> {
    let is_below_names = rows.first().and_then(Columns::named_by).is_some();
    let mut field_count = 0;
    let mut first_bare_line = None;
    while let Some(line) = lines.next() {
        let row = checked_split(&line, separator, field_count, draft)?;
        field_count += row.fields.len() + 1;
        if is_border(line.text()) {
            continue;
        }
        if is_in_table(&row, is_below_names) || row.is_empty() {
            if line.is_bare() {
                first_bare_line = first_bare_line.or(Some(line.number));
            }
            rows.push(row);
            continue;
        }
        let more_data = lines
            .truncated(SAMPLE_BYTES)
            .any(|line| split(&line, separator).is_data());
        draft.end_at(&line, more_data, EXPECTED)?;
        break;
    }
    while rows.last().is_some_and(|row| row.fields.is_empty()) {
        rows.pop();
    }
    if let Some(bare) = first_bare_line
        && rows.last().is_some_and(|last| last.line > bare)
    {
        if separator == '\t' {
            // An editor may have trimmed its tabs.
            draft.warn_at(bare, "an empty line was read as a row of dead cells");
        } else if !is_below_names && let Some(last_line) = grids_of(rows).keep_first(draft) {
            rows.retain(|row| row.line <= last_line);
        } else {
            draft.warn_at(bare, "empty lines within the table were skipped");
            rows.retain(|row| !row.fields.is_empty());
        }
    }
    Ok(())
}

fn grids_of(rows: &[Row]) -> Grids {
    let mut grids = Grids::default();
    for row in rows {
        match row.fields.len() {
            0 => grids.add_empty_line(),
            width => grids.add_row(row.line, width),
        }
    }
    grids
}
