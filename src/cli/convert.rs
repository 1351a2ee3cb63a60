//! `petri convert`: a pattern in another format.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::output::Output;
use super::source::Source;

const EXAMPLES: &str = "\
Examples:
  petri convert breeder.lif breeder.rle
  petri convert --pattern glider glider.cells
  petri convert - big.mc.gz < big.rle";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_missing_positional = true)]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// The file to write: .rle, .mc, .cells or .lif, with or without .gz; or - to print RLE
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
}

impl Convert {
    pub fn execute(self) -> anyhow::Result<()> {
        self.source.require()?;
        let output = Output::checked(&self.output)?;
        // Freeing millions of nodes would only delay the end of the process.
        let document = ManuallyDrop::new(self.source.document()?);
        output.write(&document)
    }
}
