//! The build script. It asks for packed relocations where the C library can load them.
//!
//! Bevy's tables hold a quarter of a million pointers, and a plain list of them takes over 5 MB,
//! which every run of `petri` would read. glibc understands the packed list from 2.36 on.

use std::env;
use std::process::Command;

const FIRST_GLIBC: [u32; 2] = [2, 36];

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    let is_for_this_machine = env::var_os("TARGET") == env::var_os("HOST");
    let uses_glibc = env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu"));
    if is_for_this_machine && uses_glibc && glibc_version().is_some_and(|it| it >= FIRST_GLIBC) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

/// From an answer such as `glibc 2.36`.
fn glibc_version() -> Option<[u32; 2]> {
    let answer = Command::new("getconf").arg("GNU_LIBC_VERSION").output();
    let text = String::from_utf8(answer.ok()?.stdout).ok()?;
    let mut numbers = text.trim().strip_prefix("glibc ")?.split('.');
    let major = numbers.next()?.parse().ok()?;
    let minor = numbers.next()?.parse().ok()?;
    Some([major, minor])
}
