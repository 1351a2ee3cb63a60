//! The build script: it says when Petri is a web page, and makes the Linux binary smaller.

use std::env;
use std::process::Command;

const FIRST_GLIBC: [u32; 2] = [2, 36];

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    name_browser();
    pack_relocations();
}

/// `cfg(browser)` is the whole window as a web page. A program that only uses the library in
/// WebAssembly has a page of its own, without Petri's scripts.
fn name_browser() {
    println!("cargo::rustc-check-cfg=cfg(browser)");
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm && env::var_os("CARGO_FEATURE_APP").is_some() {
        println!("cargo::rustc-cfg=browser");
    }
}

/// Bevy's tables hold a quarter of a million pointers, and a plain list of them takes over 5 MB,
/// which every run of `petri` would read. glibc understands the packed list from 2.36 on.
fn pack_relocations() {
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
