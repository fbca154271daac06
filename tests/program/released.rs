//! What earlier releases wrote. The files in `tests/format-1` must never be regenerated.

use std::fs;

use crate::sandbox::{Sandbox, in_repository};

const SETTINGS: &str = "--seed 0xFEDCBA9876543210 --board 5x6 --start all --strategy warnsdorff --top 3";

fn with_copy_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(in_repository(folder)).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), sandbox.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    sandbox
}

#[track_caller]
fn assert_same_files(fresh: &Sandbox, saved: &Sandbox) {
    assert!(!fresh.files().is_empty());
    for file in fresh.files() {
        assert!(fresh.read(&file) == saved.read(&file), "{file} differs");
    }
}

#[test]
fn the_sample_output_is_what_the_program_writes() {
    let (fresh, saved) = (Sandbox::new(), with_copy_of("sample-output"));
    fresh.output("--tours 1000 --seed 42 --out report.txt");
    fresh.output("--tours 1000 --seed 42 --json report.json --html report.html");
    fresh.output("replay --seed 42 --tour 357 --svg tour.svg");
    assert_eq!(fresh.files(), saved.files());
    assert_same_files(&fresh, &saved);
}

#[test]
fn format_1_is_still_written_byte_for_byte() {
    let fresh = Sandbox::new();
    fresh.output(&format!("{SETTINGS} -n 3000 -o report.txt --json report.json"));
    fresh.output("--seed 42 --until complete -o until.txt --json until.json");
    fresh
        .run("--seed 42 -n 1 --board 40x30 --until perfect -o not-found.txt --json not-found.json")
        .ends(1, "");
    fresh.output("replay --seed 42 --tour 302050819 -o replay.txt --json replay.json");
    assert_same_files(&fresh, &with_copy_of("tests/format-1"));
}

#[test]
fn format_1_files_verify_merge_and_resume() {
    let saved = with_copy_of("tests/format-1");
    for file in saved.files().iter().filter(|file| !file.ends_with(".csv")) {
        saved.output(&format!("verify {file}"));
    }
    let report = saved.read("report.txt");
    assert_eq!(saved.output("merge shard-3.json shard-1.json shard-2.json"), report);
    assert_eq!(
        saved
            .run(&format!("{SETTINGS} -n 3000 --checkpoint checkpoint.json"))
            .ends(0, "after 1,234 tours")
            .stdout,
        report
    );
}
