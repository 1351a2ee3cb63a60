//! Times `petri` beside Golly's `bgolly` and lifelib, and checks that they agree.
//!
//! ```sh
//! cargo bench --bench golly -- [--patterns FOLDER] [--rules FOLDER] [--lifelib PYTHON] [NAME]...
//! ```

mod lifelib;
mod measure;
mod workloads;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Parser;

use self::lifelib::{Columns, Trial};
use self::measure::{Measurement, measure};
use self::workloads::{Source, WORKLOADS, Workload};

const PETRI: &str = env!("CARGO_BIN_EXE_petri");

/// On two Zen 3 cores, apgluxe 5.2 searched this many soups while bgolly ran the workload `soup`.
const APGLUXE_SOUPS: u32 = 32_000;

#[derive(Parser)]
struct Options {
    /// The workloads to run, or `search`; all by default
    names: Vec<String>,
    /// A folder to search for the pattern files
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
    /// The folder of their rule tables
    #[arg(long, default_value = "/usr/share/golly/Rules")]
    rules: PathBuf,
    /// A Python that has `python-lifelib`, whose HashLife and StreamLife are then timed too
    #[arg(long)]
    lifelib: Option<String>,
    /// The highest instruction set for Petri to use
    #[arg(long, default_value = "avx2")]
    simd: String,
    /// Petri's threads; all cores by default
    #[arg(long)]
    threads: Option<usize>,
    /// Pairs of runs for each workload
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The seed of the soups
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

/// One run of each program.
struct Pair {
    petri: Measurement,
    golly: Measurement,
}

impl Pair {
    fn ratio(&self) -> f64 {
        self.golly.seconds / self.petri.seconds
    }

    fn petris_population(&self) -> Result<String> {
        let report: serde_json::Value = serde_json::from_str(&self.petri.output)?;
        Ok(report["population"].to_string())
    }

    fn check_populations(&self) -> Result<()> {
        let found = self.petris_population()?;
        let last_word = self.golly.output.split_whitespace().last();
        let expected = last_word.unwrap_or_default().replace(',', "");
        ensure!(
            found == expected,
            "Petri counts {found} cells, and bgolly {expected}"
        );
        Ok(())
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scratch = tempfile::tempdir()?;
    let is_wanted =
        |name: &str| options.names.is_empty() || options.names.iter().any(|it| it == name);
    println!(
        "| Workload | Generations | Petri, s | bgolly, s | Ratio | Petri, MiB | bgolly, MiB \
         | lifelib's HashLife, s | StreamLife, s |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for workload in WORKLOADS.iter().filter(|workload| is_wanted(workload.name)) {
        let name = workload.name;
        let Some(file) = pattern_of(workload, &options, scratch.path())? else {
            let folder = options.patterns.display();
            eprintln!("{name}: its pattern is not in {folder}");
            continue;
        };
        let pair = median_pair(&options, || run_both(workload, &file, &options)).context(name)?;
        let lifelib = time_lifelib(workload, &file, &pair, &options, scratch.path());
        let generations = format!("2^{}", workload.exponent);
        print_row(name, &generations, &pair, lifelib.context(name)?);
    }
    if is_wanted("search") {
        let pair = time_search(&options, scratch.path()).context("search")?;
        print_row("search", "", &pair, Columns::default());
    }
    Ok(())
}

fn print_row(name: &str, generations: &str, pair: &Pair, lifelib: Columns) {
    println!(
        "| {name} | {generations} | {:.3} | {:.2} | {:.1} | {} | {} | {} | {} |",
        pair.petri.seconds,
        pair.golly.seconds,
        pair.ratio(),
        pair.petri.memory(),
        pair.golly.memory(),
        lifelib.hash_life,
        lifelib.stream_life,
    );
}

fn time_lifelib(
    workload: &Workload,
    file: &Path,
    pair: &Pair,
    options: &Options,
    scratch: &Path,
) -> Result<Columns> {
    let Some(python) = options
        .lifelib
        .as_ref()
        .filter(|_| workload.suits_lifelib())
    else {
        return Ok(Columns::default());
    };
    // lifelib reads no gzip.
    let macrocell = scratch.join("plain.mc");
    measure(PETRI, |command| {
        command.arg("convert").arg(file).arg(&macrocell);
    })?;
    let trial = Trial {
        python,
        macrocell: &macrocell,
        exponent: workload.exponent,
        population: &pair.petris_population()?,
    };
    trial.columns()
}

fn pattern_of(workload: &Workload, options: &Options, scratch: &Path) -> Result<Option<PathBuf>> {
    match workload.source {
        Source::File { name_start } => Ok(find(&options.patterns, name_start)),
        Source::Soup { side, rule } => {
            let file = scratch.join("soup.rle");
            let seed = options.seed;
            let recipe =
                format!("run --random {side} --density 0.5 --seed {seed} --rule {rule} -o");
            measure(PETRI, |command| {
                command.args(recipe.split(' ')).arg(&file);
            })?;
            Ok(Some(file))
        }
    }
}

fn find(folder: &Path, name_start: &str) -> Option<PathBuf> {
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let path = entry.path();
        if path.is_dir() {
            if let Some(found) = find(&path, name_start) {
                return Some(found);
            }
        } else if entry.file_name().to_string_lossy().starts_with(name_start) {
            return Some(path);
        }
    }
    None
}

/// Of several pairs, the one with the median ratio.
fn median_pair(options: &Options, run_pair: impl Fn() -> Result<Pair>) -> Result<Pair> {
    let mut pairs = Vec::new();
    for _ in 0..options.runs {
        pairs.push(run_pair()?);
    }
    pairs.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    Ok(pairs.swap_remove(pairs.len() / 2))
}

fn run_both(workload: &Workload, file: &Path, options: &Options) -> Result<Pair> {
    let arguments = format!("run -g 2^{} --memory 4GiB --json", workload.exponent);
    let pair = Pair {
        petri: run_petri(&arguments, Some(file), options)?,
        golly: run_golly(workload, file, options)?,
    };
    pair.check_populations()?;
    Ok(pair)
}

/// bgolly has no search. It stands in for apgluxe, which few machines have.
fn time_search(options: &Options, scratch: &Path) -> Result<Pair> {
    let soup = WORKLOADS.iter().find(|workload| workload.name == "soup");
    let soup = soup.context("the workload soup is missing")?;
    let file = pattern_of(soup, options, scratch)?.context("it has no pattern")?;
    let arguments = format!("search --root k_{}_ --soups {APGLUXE_SOUPS}", options.seed);
    median_pair(options, || {
        Ok(Pair {
            petri: run_petri(&arguments, None, options)?,
            golly: run_golly(soup, &file, options)?,
        })
    })
}

fn run_petri(arguments: &str, file: Option<&Path>, options: &Options) -> Result<Measurement> {
    measure(PETRI, |command| {
        command.args(arguments.split(' ')).args(file);
        command.env("PETRI_SIMD", &options.simd);
        command.env("PETRI_RULES", &options.rules);
        if let Some(threads) = options.threads {
            command.args(["--threads", &threads.to_string()]);
        }
    })
}

fn run_golly(workload: &Workload, file: &Path, options: &Options) -> Result<Measurement> {
    let generations = (1_u64 << workload.exponent).to_string();
    measure("bgolly", |command| {
        command.args(["-a", workload.algorithm, "-M", "4096"]);
        // It needs the folder's name to end in a separator.
        command.arg("-s").arg(options.rules.join(""));
        command.args(["-m", &generations, "-i", &generations]);
        command.arg(file);
    })
}
