//! The `petri` binary in a process that may have little memory.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "the helpers are part of the tests")]

use std::process::{Command, Output};

/// `limit` is in kibibytes, after the option of `ulimit` that says what it limits.
fn run_under(limit: &str, arguments: &str) -> Output {
    let script = format!("ulimit {limit} && exec \"$0\" run --threads 2 {arguments}");
    let petri = env!("CARGO_BIN_EXE_petri");
    Command::new("sh")
        .args(["-c", &script, petri])
        .output()
        .unwrap()
}

#[test]
fn a_large_budget_is_not_reserved_before_it_is_needed() {
    for limit in ["-v 1000000", "-d 200000"] {
        for engine in ["auto", "hashlife"] {
            let arguments =
                format!("--pattern gosper-gun -g 1e12 --memory 64GiB --engine {engine}");
            let output = run_under(limit, &arguments);
            let report = String::from_utf8_lossy(&output.stdout);
            assert!(
                report.contains("166,666,666,713"),
                "{limit} {engine}: {output:?}"
            );
        }
    }
}

#[test]
fn a_refusal_by_the_system_is_an_error_that_says_so() {
    let arguments = "--random 12000x12000 -g 1 --memory 64GiB --engine tiles";
    let output = run_under("-d 120000", arguments);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains("the system refused"), "{errors}");
}
