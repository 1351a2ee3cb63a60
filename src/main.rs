//! The `petri` program. Everything it does is in the library.

fn main() -> std::process::ExitCode {
    petri_life::main()
}
