//! Times `petri run` beside Golly's `bgolly`, as whole processes, and checks that they agree.
//!
//! ```sh
//! cargo bench --bench golly -- [--patterns FOLDER] [--threads N] [--runs N] [NAME]...
//! ```

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;

const PETRI: &str = env!("CARGO_BIN_EXE_petri");

enum Source {
    /// A half-full square of this side, under this rule.
    Soup(u32, &'static str),
    /// The start of a file's name.
    File(&'static str),
}

/// A name, a pattern, the generations as a power of two, and bgolly's faster algorithm for it.
const WORKLOADS: [(&str, Source, u32, &str); 14] = [
    ("soup", Source::Soup(4096, "B3/S23"), 10, "QuickLife"),
    ("ash", Source::Soup(1024, "B3/S23"), 15, "QuickLife"),
    (
        "torus",
        Source::Soup(2048, "B3/S23:T2048,2048"),
        10,
        "QuickLife",
    ),
    (
        "day-and-night",
        Source::Soup(2048, "B3678/S34678"),
        10,
        "QuickLife",
    ),
    ("hensel", Source::Soup(2048, "B3/S2-i34q"), 10, "QuickLife"),
    ("lidka", Source::File("lidka-predecessor."), 15, "QuickLife"),
    ("twin-primes", Source::File("twinprimes."), 18, "HashLife"),
    (
        "metacatacryst",
        Source::File("metacatacryst."),
        32,
        "HashLife",
    ),
    (
        "novelty",
        Source::File("unlimited-novelty."),
        17,
        "HashLife",
    ),
    (
        "metapixel",
        Source::File("metapixel-galaxy."),
        20,
        "HashLife",
    ),
    (
        "turing",
        Source::File("Turing-Machine-3-state."),
        30,
        "HashLife",
    ),
    (
        "propagator",
        Source::File("linear-propagator-p237228340."),
        24,
        "HashLife",
    ),
    ("pi", Source::File("pi.mc"), 31, "HashLife"),
    ("mersenne", Source::File("mersenne-44497."), 28, "HashLife"),
];

#[derive(Parser)]
struct Options {
    /// The workloads to run; all by default
    names: Vec<String>,
    /// A folder to search for the pattern files
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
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

struct Measurement {
    seconds: f64,
    /// The peak resident size, where GNU time is there to report it.
    mebibytes: Option<u64>,
    output: String,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scratch = tempfile::tempdir()?;
    println!(
        "| Workload | Generations | Petri, s | bgolly, s | Ratio | Petri, MiB | bgolly, MiB |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (name, source, exponent, algorithm) in WORKLOADS {
        if !options.names.is_empty() && !options.names.iter().any(|wanted| wanted == name) {
            continue;
        }
        let file = match source {
            Source::Soup(side, rule) => Some(make_soup(side, rule, options.seed, scratch.path())?),
            Source::File(start) => find(&options.patterns, start),
        };
        match file {
            Some(file) => println!(
                "| {name} | 2^{exponent} | {} |",
                compare(&file, 1 << exponent, algorithm, &options).context(name)?
            ),
            None => eprintln!(
                "{name}: its pattern is not in {}",
                options.patterns.display()
            ),
        }
    }
    Ok(())
}

fn make_soup(side: u32, rule: &str, seed: u64, folder: &Path) -> Result<PathBuf> {
    let file = folder.join("soup.rle");
    let recipe = format!("run --random {side}x{side} --density 0.5 --seed {seed} --rule {rule} -o");
    measure(PETRI, &recipe, &file)?;
    Ok(file)
}

fn find(folder: &Path, start: &str) -> Option<PathBuf> {
    fs::read_dir(folder)
        .ok()?
        .flatten()
        .find_map(|entry| match entry.path() {
            path if path.is_dir() => find(&path, start),
            path => entry
                .file_name()
                .to_string_lossy()
                .starts_with(start)
                .then_some(path),
        })
}

/// Runs the two in turn, and gives the cells of the table for the pair with the median ratio.
fn compare(file: &Path, generations: u64, algorithm: &str, options: &Options) -> Result<String> {
    let threads = options
        .threads
        .map(|threads| format!("--threads {threads}"))
        .unwrap_or_default();
    let mut pairs = Vec::new();
    for _ in 0..options.runs {
        let ours = measure(
            PETRI,
            &format!("run -g {generations} --memory 4GiB --json {threads}"),
            file,
        )?;
        let theirs = measure(
            "bgolly",
            &format!("-a {algorithm} -M 4096 -m {generations} -i {generations}"),
            file,
        )?;
        let population =
            serde_json::from_str::<serde_json::Value>(&ours.output)?["population"].to_string();
        let expected = theirs
            .output
            .split_whitespace()
            .last()
            .unwrap_or_default()
            .replace(',', "");
        ensure!(
            population == expected,
            "Petri counts {population} cells, and bgolly {expected}"
        );
        pairs.push((theirs.seconds / ours.seconds, ours, theirs));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (ratio, ours, theirs) = &pairs[pairs.len() / 2];
    let [own_memory, their_memory] = [ours, theirs].map(|run| {
        run.mebibytes
            .map_or("?".to_owned(), |size| size.to_string())
    });
    Ok(format!(
        "{:.3} | {:.2} | {ratio:.1} | {own_memory} | {their_memory}",
        ours.seconds, theirs.seconds
    ))
}

fn measure(program: &str, arguments: &str, file: &Path) -> Result<Measurement> {
    const GNU_TIME: &str = "/usr/bin/time";
    let has_time = cfg!(target_os = "linux") && Path::new(GNU_TIME).exists();
    let mut command = Command::new(if has_time { GNU_TIME } else { program });
    if has_time {
        command.args(["-f", "%M", program]);
    }
    let start = Instant::now();
    let output = command
        .args(arguments.split_whitespace())
        .arg(file)
        .output()
        .with_context(|| format!("cannot start {program}"))?;
    let (seconds, errors) = (
        start.elapsed().as_secs_f64(),
        String::from_utf8_lossy(&output.stderr),
    );
    ensure!(output.status.success(), "{program} failed: {errors}");
    let mebibytes = errors
        .lines()
        .last()
        .and_then(|line| line.parse::<u64>().ok())
        .map(|kibibytes| kibibytes / 1024);
    Ok(Measurement {
        seconds,
        mebibytes,
        output: String::from_utf8(output.stdout)?,
    })
}
