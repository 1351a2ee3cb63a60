//! `petri convert`: a pattern in another format.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::UsageError;
use super::output::Output;
use super::source::Source;

const EXAMPLES: &str = "\
Examples:
  petri convert breeder.lif breeder.rle
  petri convert --pattern glider glider.cells
  petri convert - big.mc.gz < big.rle";

#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "petri convert [OPTIONS] [SOURCE] <FILE>")]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// The file to write: .rle, .mc, .cells or .lif, with or without .gz; or - to print RLE
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl Convert {
    pub fn execute(mut self) -> anyhow::Result<()> {
        // The last file is the output, so a lone one is not the source that clap took it for.
        let Some(path) = self.output.or_else(|| self.source.take_file()) else {
            return Err(UsageError("no file to write was given").into());
        };
        self.source.require()?;
        let output = Output::checked(&path)?;
        // Freeing millions of nodes would only delay the end of the process.
        let document = ManuallyDrop::new(self.source.document()?);
        output.write(&document)
    }
}
