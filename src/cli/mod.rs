//! The command line: its arguments, and how each outcome becomes an exit status.

mod batch;
mod census;
#[cfg(all(windows, feature = "app"))]
mod console;
mod convert;
mod find;
mod identify;
mod input;
mod interrupt;
mod output;
mod patterns;
mod progress;
mod render;
mod rule_option;
mod run;
mod search;
mod solve;
mod source;
mod terminal;
mod values;
mod window;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory as _, Parser, Subcommand};

/// The exit status for bad usage, which is also clap's.
const USAGE_STATUS: u8 = 2;

const EXAMPLES: &str = r#"Examples:
  petri                                     Open the window on a random soup
  petri gun.rle                             Open a pattern in the window
  petri run --pattern acorn -g 5206         Advance a built-in pattern
  petri run gun.rle -g "2^100" -o far.mc    Jump far ahead and save the result
  petri run --random 512x512 -g 1e4 --json  Run a soup and report as JSON
  petri search --soups 1e5                  Count what many soups leave
  petri convert old.lif new.rle             Change a file's format

Exit status: 0, or 1 for bad input or a limit, 2 for bad usage, 130 when interrupted."#;

/// Conway's Game of Life and its relatives. With no command, opens the window.
#[derive(Parser)]
#[command(name = "petri", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Window,
    /// How much memory to use at most, such as 4GiB [default: a quarter of what the system allows]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::memory, display_order = 100)]
    memory: Option<u64>,
}

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern without a window, and report on it or save it
    Run(run::Run),
    /// Write a pattern in another format
    Convert(convert::Convert),
    /// Draw a pattern as a PNG or SVG picture, or an animated GIF
    Render(render::Render),
    /// Say what a pattern is: its name, period and speed, or how it grows or ends
    Identify(identify::Identify),
    /// Run a pattern until it settles, and count the objects that are left
    Census(census::Census),
    /// List the places where a part lies in a pattern
    Find(find::Find),
    /// Find a pattern that becomes this one, or prove that there is none
    Parent(solve::Parent),
    /// Search a box for a still life, an oscillator or a spaceship
    Solve(solve::Solve),
    /// Run many soups, and count the objects that they leave
    Search(search::Search),
    /// Add up the results of several searches
    Merge(search::Merge),
    /// List or search the built-in patterns
    Patterns(patterns::Patterns),
    /// Print a script that completes petri's arguments in a shell
    #[command(
        after_help = "Example:\n  petri completions bash > ~/.local/share/bash-completion/completions/petri"
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Cli {
    fn execute(self) -> anyhow::Result<()> {
        crate::simd::check()?;
        if let Some(bytes) = self.memory {
            crate::memory::set_budget(bytes);
        }
        match self.command {
            Some(command) => command.execute(),
            None => self.window.open(),
        }
    }
}

impl Command {
    fn execute(self) -> anyhow::Result<()> {
        interrupt::listen();
        match self {
            Self::Run(run) => run.execute(),
            Self::Convert(convert) => convert.execute(),
            Self::Render(render) => render.execute(),
            Self::Identify(identify) => identify.execute(),
            Self::Census(census) => census.execute(),
            Self::Find(find) => find.execute(),
            Self::Parent(parent) => parent.execute(),
            Self::Solve(solve) => solve.execute(),
            Self::Search(search) => search.execute(),
            Self::Merge(merge) => merge.execute(),
            Self::Patterns(patterns) => patterns.execute(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "petri", &mut script);
                Ok(terminal::print(script)?)
            }
        }
    }
}

/// Arguments that parse but make no sense.
#[derive(Debug, thiserror::Error)]
#[error("{0}\n\nFor more information, try '--help'.")]
struct UsageError(&'static str);

/// Runs the `petri` program. Not part of the library's interface.
#[doc(hidden)]
pub fn main() -> ExitCode {
    #[cfg(all(windows, feature = "app"))]
    console::attach();
    // Windows leaves it to each program to expand `*.rle`.
    match Cli::parse_from(wild::args_os()).execute() {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has all the output they want.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error);
            if error.is::<UsageError>() || error.is::<rule_option::BadRule>() {
                ExitCode::from(USAGE_STATUS)
            } else {
                ExitCode::FAILURE
            }
        }
    }
}

fn print_error(error: &anyhow::Error) {
    let message = crate::formats::full_message(error);
    terminal::note(format_args!("error: {message}"));
    #[cfg(all(windows, feature = "app"))]
    console::show_if_unseen(&message);
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
