//! Programs that must not compile.
//!
//! In each file under `rejected/`, a line that ends in `//~ word` must cause an error that mentions
//! `word`, usually an error code. No other line may cause one, and the file must compile without
//! the marked lines, so nothing fails by accident.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

const MARKER: &str = "//~ ";

/// Cargo has just brought our build of the library up to date, so no newer one is of older source.
fn newest_library(dependencies: &Path) -> PathBuf {
    let files = dependencies.read_dir().unwrap().map(Result::unwrap);
    let builds = files.filter(|file| {
        file.file_name()
            .to_str()
            .is_some_and(|name| name.starts_with("libbehaviors-") && name.ends_with(".rlib"))
    });
    builds
        .max_by_key(|file| file.metadata().unwrap().modified().unwrap())
        .expect("the library is built")
        .path()
}

fn compile(source: &str, error_format: &str) -> Output {
    let dependencies = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args([
            "-",
            "--edition=2024",
            "--crate-type=lib",
            "--error-format",
            error_format,
            "-Awarnings",
        ])
        .args(["--emit=metadata=-", "--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(format!("-Ldependency={}", dependencies.display()))
        .arg(format!("--extern=behaviors={}", newest_library(&dependencies).display()))
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .expect("rustc is installed");
    rustc.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    rustc.wait_with_output().unwrap()
}

/// The compiler's errors, each with its line.
fn errors(source: &str) -> Vec<(usize, String)> {
    let output = compile(source, "short");
    let report = String::from_utf8(output.stderr).unwrap();
    let located = report.lines().filter_map(|line| line.strip_prefix("<anon>:")?.split_once(':'));
    let errors: Vec<_> =
        located.map(|(line, text)| (line.parse().unwrap(), text.to_owned())).collect();
    assert_eq!(output.status.success(), errors.is_empty(), "{report}");
    errors
}

fn assert_rejected(source: &str) {
    let marked = || {
        (1..)
            .zip(source.lines())
            .filter_map(|(line, text)| Some((line, text.split_once(MARKER)?.1)))
    };
    let found = errors(source);
    let failing_lines: BTreeSet<_> = found.iter().map(|(line, _)| *line).collect();
    assert_eq!(failing_lines, marked().map(|(line, _)| line).collect(), "{found:#?}");
    for (line, word) in marked() {
        assert!(
            found.iter().any(|it| it.0 == line && it.1.contains(word)),
            "line {line} lacks {word}: {found:#?}"
        );
    }
    let unmarked: Vec<_> =
        source.lines().map(|text| if text.contains(MARKER) { "" } else { text }).collect();
    assert_eq!(errors(&unmarked.join("\n")), []);
}

#[test]
fn events_and_worlds_are_invariant() {
    assert_rejected(include_str!("rejected/variance.rs"));
}

#[test]
fn references_do_not_escape() {
    assert_rejected(include_str!("rejected/escapes.rs"));
}

#[test]
fn nothing_local_crosses_threads() {
    assert_rejected(include_str!("rejected/threads.rs"));
}

#[test]
fn helper_traits_are_sealed_and_reports_can_grow() {
    assert_rejected(include_str!("rejected/sealed.rs"));
}

#[test]
fn views_and_their_parts_do_not_escape() {
    assert_rejected(include_str!("rejected/views.rs"));
}

#[test]
fn returning_an_endless_value_as_a_future_names_the_cure() {
    let source = "pub fn idle() -> impl Future { behaviors::forever(|| async {}) }";
    let report = String::from_utf8(compile(source, "human").stderr).unwrap();
    assert!(report.contains("AwaitItInAnAsyncFnOrReturnImplIntoFuture"), "{report}");
}
