//! The build script: a quicker, smaller start for the `petri` command.
//!
//! Bevy gives the binary 8 MB of relocations, which the loader reads even for `petri run`. Packed,
//! they take next to nothing, but only glibc 2.36 and later can load them.

use std::env;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    if env::var("HOST") == env::var("TARGET") && glibc_version() >= Some((2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc_version() -> Option<(u32, u32)> {
    env::var("CARGO_CFG_TARGET_ENV")
        .ok()
        .filter(|library| library == "gnu" && cfg!(target_os = "linux"))?;
    let answer = String::from_utf8(
        Command::new("getconf")
            .arg("GNU_LIBC_VERSION")
            .output()
            .ok()?
            .stdout,
    )
    .ok()?;
    let mut numbers = answer.trim().strip_prefix("glibc ")?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}
