//! The results of a search, as a table for people.

use crate::board::{counted, grouped};
use crate::formats::printable;
use crate::search::Findings;

/// How many soups are named on a line. The JSON has more.
const SHOWN_SAMPLES: usize = 3;
/// A rare long label or apgcode does not push the whole column aside.
const MAX_COLUMN_WIDTH: usize = 32;

pub fn text(findings: &Findings) -> String {
    let mut lines = vec![headline(findings)];
    lines.extend(object_lines(findings));
    if !findings.unsettled.is_empty() {
        let soups = counted(findings.unsettled_count(), "soup");
        lines.push(format!("Not counted: {soups} that did not settle."));
    }
    for (fate, indices) in &findings.unsettled {
        let numbers: Vec<String> = indices.iter().map(u64::to_string).collect();
        lines.push(format!("  {}: soup {}", fate.reason, numbers.join(", ")));
    }
    let gaps = findings.gaps();
    if !gaps.is_empty() {
        lines.push(format!("Not run: {gaps}."));
    }
    lines.join("\n") + "\n"
}

fn headline(findings: &Findings) -> String {
    let series = &findings.series;
    let counts = findings.objects.values().map(|find| u128::from(find.count));
    format!(
        "{} under {}, with symmetry {} and root {}, left {} of {}.",
        counted(findings.soups.len(), "soup"),
        series.rule,
        series.symmetry,
        printable(&series.root),
        counted(counts.sum::<u128>(), "object"),
        counted(findings.objects.len(), "kind"),
    )
}

struct Row<'a> {
    count: String,
    label: String,
    apgcode: &'a str,
    soups: String,
}

fn object_lines(findings: &Findings) -> Vec<String> {
    let mut rows = Vec::new();
    for (apgcode, find) in findings.ranking() {
        let samples = find.samples.iter().take(SHOWN_SAMPLES);
        let numbers: Vec<String> = samples.map(u64::to_string).collect();
        rows.push(Row {
            count: grouped(find.count),
            label: find.label(&findings.series),
            apgcode,
            soups: numbers.join(", "),
        });
    }
    let count_width = column_width(rows.iter().map(|row| row.count.as_str()));
    let label_width = column_width(rows.iter().map(|row| row.label.as_str()));
    let code_width = column_width(rows.iter().map(|row| row.apgcode));
    let line = |row: &Row<'_>| {
        format!(
            "  {:>count_width$}  {:<label_width$}  {:<code_width$}  soup {}",
            row.count, row.label, row.apgcode, row.soups
        )
    };
    rows.iter().map(line).collect()
}

fn column_width<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let widths = cells.map(|cell| cell.chars().count());
    let usual = widths.filter(|&width| width <= MAX_COLUMN_WIDTH);
    usual.max().unwrap_or_default()
}
