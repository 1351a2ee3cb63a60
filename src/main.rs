//! The `petri` program. Everything it does is in the library.

// Explorer would otherwise open a console beside the window.
#![cfg_attr(all(windows, feature = "app"), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    petri_life::main()
}
