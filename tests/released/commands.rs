//! The command lines that each release offered, with the exit status and the JSON that it gave.
#![expect(clippy::unwrap_used, reason = "the helpers are part of the tests")]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// One line of a `commands.jsonl`.
#[derive(serde::Deserialize)]
struct Case {
    /// As typed in a shell. `{release}` stands for the release's folder.
    command: String,
    status: i32,
    json: Option<Value>,
}

#[test]
fn the_commands_of_0acee83_answer_as_they_did() {
    run_commands_of("0acee83");
}

#[test]
fn the_commands_of_ef0bb1f_answer_as_they_did() {
    run_commands_of("ef0bb1f");
}

fn run_commands_of(release: &str) {
    let release = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(release);
    let lines = fs::read_to_string(release.join("commands.jsonl")).unwrap();
    assert!(!lines.is_empty());
    // Some commands read what earlier ones wrote.
    let folder = tempfile::tempdir().unwrap();

    for line in lines.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let words = shlex::split(&case.command).unwrap();
        let arguments = words
            .iter()
            .map(|word| word.replace("{release}", release.to_str().unwrap()));
        let output = Command::new(env!("CARGO_BIN_EXE_petri"))
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap();

        let errors = String::from_utf8_lossy(&output.stderr);
        let status = output.status.code();
        assert_eq!(status, Some(case.status), "{}: {errors}", case.command);
        if let Some(expected) = case.json {
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert!(holds(&report, &expected), "{}: {report}", case.command);
        }
    }
}

/// Whether a report has all that is expected. It may have more fields, and a name where none was known.
fn holds(report: &Value, expected: &Value) -> bool {
    match (report, expected) {
        (Value::Object(report), Value::Object(expected)) => expected.iter().all(|(key, value)| {
            let was_nameless = key == "name" && value.is_null();
            let field = report.get(key);
            field.is_some_and(|field| was_nameless || holds(field, value))
        }),
        (Value::Array(report), Value::Array(expected)) => {
            let mut pairs = report.iter().zip(expected);
            report.len() == expected.len() && pairs.all(|(item, value)| holds(item, value))
        }
        (Value::Number(report), Value::Number(expected)) if expected.is_f64() => {
            (report.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 0.01
        }
        _ => report == expected,
    }
}
