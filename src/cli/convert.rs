//! `petri convert`: a pattern, or many, in another format.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};
use clap::{Args, ValueHint};

use super::UsageError;
use super::batch::{self, name_of};
use super::output::Output;
use super::source::Source;
use crate::formats::{self, Destination};

const EXAMPLES: &str = "\
Examples:
  petri convert breeder.lif breeder.rle
  petri convert --pattern glider glider.cells
  petri convert - big.mc.gz < big.rle
  petri convert old/*.lif --to rle --into new";

const USAGE: &str = "\
petri convert [OPTIONS] [SOURCE] <FILE>
       petri convert [OPTIONS] <FILE>... --to <EXT> --into <DIR>";

#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Convert {
    #[command(flatten)]
    source: Source,
    /// The file to write: .rle, .mc, .cells or .lif, with or without .gz; or - to print RLE.
    /// With --to, more files to read
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,
    /// Convert every file to the format of this extension, such as rle or mc.gz
    #[arg(long, value_name = "EXT", requires = "into", conflicts_with_all = ["pattern", "random"], value_parser = extension)]
    to: Option<String>,
    /// The folder for those files, which is made if need be
    #[arg(long, value_name = "DIR", requires = "to", value_hint = ValueHint::DirPath)]
    into: Option<PathBuf>,
}

/// `rle` or `.rle`, if that is a format that can be written.
fn extension(text: &str) -> Result<String, String> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    if extension.contains(std::path::is_separator) {
        return Err("expected an extension, such as rle or mc.gz".to_owned());
    }
    match Destination::new(Path::new(&format!(".{extension}"))) {
        Ok(_) => Ok(extension.to_owned()),
        Err(error) => Err(formats::full_message(&error.into())),
    }
}

impl Convert {
    pub fn execute(self) -> anyhow::Result<()> {
        match (&self.to, &self.into) {
            (Some(extension), Some(folder)) => self.convert_all(extension, folder),
            _ => self.convert_one(),
        }
    }

    fn convert_one(mut self) -> anyhow::Result<()> {
        if self.files.len() > 1 {
            return Err(UsageError("to convert several files, add --to EXT --into DIR").into());
        }
        // The last file is the output, so a lone one is not the source that clap took it for.
        let Some(path) = self.files.pop().or_else(|| self.source.take_file()) else {
            return Err(UsageError("no file to write was given").into());
        };
        self.source.require()?;
        let output = Output::checked(&path)?;
        // Freeing millions of nodes would only delay the end of the process.
        let document = ManuallyDrop::new(self.source.document()?);
        output.write(&document)
    }

    fn convert_all(&self, extension: &str, folder: &Path) -> anyhow::Result<()> {
        let Some(first) = self.source.argument() else {
            return Err(UsageError("no file to convert was given").into());
        };
        let mut files = vec![first];
        files.extend(self.files.iter().map(PathBuf::as_path));
        fs::create_dir_all(folder).with_context(|| name_of(folder))?;

        // Which file of the batch each file on disk is, or was made from. No other may replace it.
        let mut owners: HashMap<PathBuf, PathBuf> = HashMap::new();
        for &file in &files {
            if let Ok(place) = fs::canonicalize(file) {
                owners.entry(place).or_insert(file.to_owned());
            }
        }
        batch::for_each_file(&files, |file| {
            let target = folder.join(self.new_name(file, extension)?);
            if let Ok(place) = fs::canonicalize(&target)
                && let Some(owner) = owners.get(&place)
                && owner != file
            {
                let [file, target, owner] = [file, &target, owner].map(name_of);
                bail!("{file}: it would replace {target}, which holds the pattern of {owner}");
            }
            let output = Output::checked(&target)?;
            let warnings = output.write_quietly(&batch::read(&self.source, file)?)?;
            batch::warn(&target, &warnings);
            let place = fs::canonicalize(&target).with_context(|| name_of(&target))?;
            owners.insert(place, file.to_owned());
            Ok(())
        })
    }

    /// The file's name, with `extension` in place of its own and of any `.gz`.
    fn new_name(&self, file: &Path, extension: &str) -> anyhow::Result<OsString> {
        let source = self.source.with_file(file);
        let mut name = match source.apgcode().and_then(formats::apgcode_in) {
            Some(code) => OsString::from(code),
            None => {
                let stem = source.path().and_then(stem_of);
                stem.with_context(|| format!("{}: it has no name to keep", name_of(file)))?
            }
        };
        name.push(format!(".{extension}"));
        Ok(name)
    }
}

fn stem_of(file: &Path) -> Option<OsString> {
    let is_packed = file
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    let unpacked = if is_packed {
        Path::new(file.file_stem()?)
    } else {
        file
    };
    Some(unpacked.file_stem()?.to_owned())
}
