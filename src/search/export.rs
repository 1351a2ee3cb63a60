//! Findings for other programs: a table for a spreadsheet, or one pattern with every kind of object.

use std::io::{self, Write};
use std::path::Path;

use super::findings::Findings;
use crate::board::{Board, Document, Pattern};
use crate::disk;
use crate::formats::{self, FileError};
use crate::geometry::Point;

/// Objects stand at least so many times the rule's range apart, in rows of about this length.
const GAP: i128 = 12;
const ROW_LENGTH: i128 = 300;

fn is_table(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("csv"))
}

impl Findings {
    pub(crate) fn can_export_to(path: &Path) -> bool {
        is_table(path) || formats::has_writable_extension(path)
    }

    /// Writes a `.csv` table, or a pattern file with one of each object. Neither can be opened as findings again.
    ///
    /// ```
    /// # use petri_life::{Rule, Series};
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("finds.csv");
    /// Series::new(Rule::default()).search(0..100)?.export(&path)?;
    /// assert!(std::fs::read_to_string(&path)?.contains("xs4_33,block,"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the extension is of neither kind, or the file cannot be written.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        if is_table(path) {
            let written = disk::write_atomically(path, |out| self.write_table(out));
            return written.map_err(|error| FileError::new(path, error));
        }
        let document = self
            .in_rows()
            .map_err(|error| FileError::new(path, io::Error::other(error)))?;
        document.save(path).map(drop)
    }

    fn write_table(&self, out: impl Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(out);
        table.write_record([
            "apgcode",
            "name",
            "count",
            "period",
            "dx",
            "dy",
            "population",
            "samples",
        ])?;
        for (apgcode, find) in self.ranking() {
            let Point { x, y } = find.displacement();
            let name = find.name.as_deref().unwrap_or_default();
            let samples = Vec::from_iter(find.samples.iter().map(u64::to_string)).join(" ");
            table.serialize((
                as_text(apgcode),
                as_text(name),
                find.count,
                find.period(),
                x,
                y,
                find.population,
                samples,
            ))?;
        }
        table.flush()
    }

    /// Still lifes, then oscillators by period, then spaceships. Of one period, the commonest comes first.
    fn in_rows(&self) -> anyhow::Result<Document> {
        let mut finds = self.ranking();
        let row_of = |find: &super::Find| (find.displacement() != Point::default(), find.period());
        finds.sort_by_key(|(_, find)| row_of(find));
        let gap = GAP * i128::from(self.series.rule.range());
        let mut cells = Vec::new();
        let mut bottom = 0;
        for alike in finds.chunk_by(|a, b| row_of(a.1) == row_of(b.1)) {
            let mut corner = Point::new(0, bottom);
            for (apgcode, _) in alike {
                let object = formats::read(apgcode.as_bytes(), Some(&self.series.rule))?
                    .document
                    .board;
                let Some(bounds) = object.bounds() else {
                    continue;
                };
                if corner.x > ROW_LENGTH {
                    corner = Point::new(0, bottom);
                }
                cells.extend(
                    object
                        .cells()
                        .map(|(cell, state)| (cell - bounds.corner() + corner, state)),
                );
                bottom = bottom.max(corner.y + bounds.height + gap);
                corner.x += bounds.width + gap;
            }
        }
        let mut document = Document::from(Board::new(
            Pattern::from_cells(cells),
            self.series.rule.clone(),
            0,
        )?);
        document.name = Some(format!(
            "Finds of {}",
            formats::printable(&self.series.root)
        ));
        Ok(document)
    }
}

/// A spreadsheet would run a field that starts as a formula does, and results may come from anyone.
fn as_text(field: &str) -> String {
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{field}", if is_formula { "'" } else { "" })
}
