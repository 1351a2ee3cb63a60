//! Tables within a program's brackets, whatever the language.
//!
//! ```text
//! {{0, 1, 0}, {0, 0, 1}}      a group for each row
//! [0 1 0; 0 0 1]              one group, cut by semicolons or line ends
//! [".O.", "..O"]              a string for each row
//! [{"x": 1, "y": 0}]          a record for each cell
//! ```

use super::coordinates::Columns;
use super::row::{Row, Value};
use super::syntax::{self, Field, Group, Item};
use crate::formats::draft::Draft;
use crate::formats::error::ReadError;
use crate::formats::lines::Lines;
use crate::formats::marks::{is_dead, is_drawn, marks};
use crate::formats::words::{is_blank, words};

/// Something that is meant as a table, although it may be damaged.
struct Table {
    rows: Vec<Row>,
    fault: Option<ReadError>,
}

impl Table {
    fn new(rows: Vec<Row>) -> Self {
        Self { rows, fault: None }
    }

    fn is_pairs(&self) -> bool {
        self.rows.iter().all(|row| row.fields.len() == 2)
    }
}

pub fn rows(lines: Lines, draft: &mut Draft) -> Result<Option<Vec<Row>>, ReadError> {
    if memchr::memchr3(b'[', b'{', b'(', lines.rest().as_bytes()).is_none() {
        return Ok(None);
    }
    let text = syntax::parse(lines, draft.limits)?;
    let mut tables = Vec::new();
    match printed_rows(&text) {
        Some(table) => tables.push(table),
        None => search_within(&text, &mut tables),
    }
    if tables.is_empty() {
        return Ok(lone_row(&text).map(|row| vec![row]));
    }
    // A program for Life often lists the offsets of a cell's neighbours before its board.
    let choice = tables.iter().position(|table| !table.is_pairs());
    let table = tables.swap_remove(choice.unwrap_or(0));
    if let Some(fault) = table.fault {
        return Err(fault);
    }
    if !tables.is_empty() {
        draft.warn_at(
            table.rows[0].line,
            "there are several tables; only this one was read",
        );
    }
    Ok(Some(table.rows))
}

fn groups(group: &Group) -> impl Iterator<Item = &Group> {
    group.items.iter().filter_map(|item| match item {
        Item::Group(inner) => Some(inner),
        _ => None,
    })
}

fn search_within(outer: &Group, tables: &mut Vec<Table>) {
    for group in groups(outer) {
        let found = nested_rows(group)
            .or_else(|| drawn_rows(group))
            .or_else(|| cut_rows(group));
        let Some(mut table) = found else {
            search_within(group, tables);
            continue;
        };
        if !group.is_closed {
            let cause = "this bracket is never closed, so the table may be cut short";
            table.fault = Some(ReadError::at(group.line, cause));
        }
        tables.push(table);
    }
}

/// A group that holds only values, or only keys with their values.
struct Record {
    keys: Row,
    values: Row,
}

impl Record {
    fn of(group: &Group) -> Option<Self> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        for item in &group.items {
            match item {
                Item::Field(field) => values.push(field.text.trim_matches(is_blank).to_owned()),
                Item::Assignment => keys.push(values.pop()?),
                Item::LineEnd => {}
                Item::Group(_) | Item::Semicolon => return None,
            }
        }
        let record = Self {
            keys: row(group.line, keys),
            values: row(group.line, values),
        };
        (record.keys.fields.is_empty() || record.is_place()).then_some(record)
    }

    /// Whether its keys are those of the records before it, if there were any.
    fn has_keys(&self, earlier: Option<&Row>) -> bool {
        earlier.is_none_or(|keys| keys.fields == self.keys.fields)
    }

    fn is_place(&self) -> bool {
        self.keys.fields.len() == self.values.fields.len()
            && Columns::named_by(&self.keys).is_some()
    }
}

fn row(line: usize, fields: Vec<String>) -> Row {
    Row {
        line,
        fields,
        may_be_short: false,
    }
}

/// Rows without brackets around them all, as a program prints them one by one.
fn printed_rows(text: &Group) -> Option<Table> {
    let is_group = |item: &Item| matches!(item, Item::Group(_));
    let first = text.items.iter().position(is_group)?;
    let last = text.items.iter().rposition(is_group)?;
    let (before, rest) = text.items.split_at(first);
    let (items, after) = rest.split_at(last - first + 1);
    let stands_apart = matches!(before.last(), None | Some(Item::LineEnd | Item::Assignment))
        && matches!(after.first(), None | Some(Item::LineEnd));
    if !stands_apart || groups(text).any(|group| !group.callee.is_empty()) {
        return None;
    }
    rows_of_groups(items)
}

fn nested_rows(group: &Group) -> Option<Table> {
    // Calls to different functions, or with semicolons between them, are code and not data.
    let callee = &groups(group).next()?.callee;
    let has_semicolon = group
        .items
        .iter()
        .any(|item| matches!(item, Item::Semicolon));
    if groups(group).any(|inner| inner.callee != *callee) || (has_semicolon && !callee.is_empty()) {
        return None;
    }
    rows_of_groups(&group.items)
}

fn rows_of_groups(items: &[Item]) -> Option<Table> {
    const EXPECTED: &str = "a row of cells within brackets";
    const UNLIKE: &str = "these brackets do not hold a whole row like the others";
    let mut rows = Vec::new();
    let mut keys: Option<Row> = None;
    let mut fault = None;
    for item in items {
        match item {
            Item::Assignment => return None,
            // With a name before them, brackets around one value are an index.
            Item::Group(group) if group.items.len() < 2 && !group.callee.is_empty() => return None,
            Item::Group(group) => match Record::of(group) {
                Some(record) if group.is_closed && record.has_keys(keys.as_ref()) => {
                    keys = Some(record.keys);
                    rows.push(record.values);
                }
                _ if fault.is_none() => fault = Some(ReadError::at(group.line, UNLIKE)),
                _ => {}
            },
            Item::Field(field) if fault.is_none() => {
                fault = Some(ReadError::unexpected(field.line, EXPECTED, &field.text));
            }
            Item::Field(_) | Item::LineEnd | Item::Semicolon => {}
        }
    }
    let heading = keys.filter(|keys| !keys.fields.is_empty());
    let least_rows = if heading.is_some() { 1 } else { 2 };
    if rows.iter().filter(|row| row.is_data()).count() < least_rows {
        return None;
    }
    if let Some(heading) = heading {
        rows.insert(0, heading);
    }
    Some(Table { rows, fault })
}

/// Whether a group has no others within it, and no keys.
fn is_flat(group: &Group) -> bool {
    !group
        .items
        .iter()
        .any(|item| matches!(item, Item::Group(_) | Item::Assignment))
}

fn fields(items: &[Item]) -> impl Iterator<Item = &Field> {
    items.iter().filter_map(|item| match item {
        Item::Field(field) => Some(field),
        _ => None,
    })
}

fn drawn_rows(group: &Group) -> Option<Table> {
    let strings: Vec<&Field> = fields(&group.items).collect();
    if !is_flat(group) || !strings.iter().all(|string| string.is_quoted) {
        return None;
    }
    let texts = || strings.iter().map(|string| string.text.as_str());
    let is_row = |text: &&str| is_drawn(text) && marks(text).count() > 1;
    let row_count = texts().filter(is_row).count();
    if row_count < 2 || 2 * row_count <= strings.len() {
        return None;
    }
    // In `X X -`, blanks only set the cells apart.
    let has_dead_marks = texts().any(|text| text.contains(is_dead));
    let is_spaced = has_dead_marks && texts().flat_map(words).all(|word| marks(word).count() == 1);
    let mut rows = Vec::new();
    for string in strings {
        let mut fields = Vec::new();
        for mark in marks(&string.text) {
            if !is_blank(mark) {
                fields.push(mark.to_string());
            } else if !is_spaced {
                fields.push(".".to_owned());
            }
        }
        rows.push(Row {
            line: string.line,
            fields,
            may_be_short: true,
        });
    }
    Some(Table::new(rows))
}

fn cut_rows(group: &Group) -> Option<Table> {
    if !is_flat(group) {
        return None;
    }
    let mut rows = Vec::new();
    for part in group.items.split(|item| !matches!(item, Item::Field(_))) {
        let mut row = row(group.line, Vec::new());
        for field in fields(part) {
            row.line = field.line;
            row.fields
                .push(field.text.trim_matches(is_blank).to_owned());
        }
        if !row.fields.is_empty() {
            rows.push(row);
        }
    }
    let is_cells = |row: &&Row| row.fields.len() > 1 && row.is_data();
    if rows.iter().filter(is_cells).count() < 2 {
        return None;
    }
    // One long list that was wrapped to fit the page says nothing about the board's width.
    let width = rows[0].fields.len();
    let mut fault = None;
    if let Some(uneven) = rows.iter().find(|row| row.fields.len() != width) {
        let length = uneven.fields.len();
        let cause = format!("this row has {length} values, but the first has {width}");
        fault = Some(ReadError::at(uneven.line, cause));
    }
    Some(Table { rows, fault })
}

/// A board of one row, such as `[[1, 1, 1]]`, if the text ends with it and has no other brackets.
fn lone_row(text: &Group) -> Option<Row> {
    if groups(text).count() != 1 {
        return None;
    }
    let mut group = text;
    while let Some(inner) = groups(group).next() {
        let is_content = |item: &&Item| !matches!(item, Item::LineEnd | Item::Semicolon);
        let is_last = matches!(group.items.iter().rfind(is_content), Some(Item::Group(_)));
        if groups(group).count() > 1 || !is_last || !inner.is_closed {
            return None;
        }
        group = inner;
    }
    let row = Record::of(group)?.values;
    let is_cell = |value| matches!(value, Value::Number(0 | 1) | Value::Truth(_));
    let is_row = row.fields.len() > 2 && row.values().all(is_cell);
    is_row.then_some(row)
}
