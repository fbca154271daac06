//! What earlier releases wrote. The files in `tests/format-*` must never be regenerated.

use std::fs;

use crate::sandbox::{Sandbox, in_repository};

const SETTINGS: &str = "--seed 0xFEDCBA9876543210 --board 5x6 --start all --strategy warnsdorff --top 3";

const FORMAT_2: &str = "--seed 2 --board 5x7 --holes a5,d3 --piece wazir --start all --top 2 --by-square";

const FORMAT_3: &str = "--seed 3 --board 5x7 --wrap torus --holes c3 --piece 1,2+0,1 --start random --ties reading --top 2 --by-square";

/// A file, an interval in it, and that interval as it has been corrected. For the first hit in n = 594,295 trials,
/// the ends are 1 - 0.975^(1/n) and 1 - 0.025^(1/(n - 1)). For one miss in one trial, the upper end is 0.975.
const CORRECTED_INTERVALS: [(&str, &str, &str); 4] = [
    ("until.txt", "2.97032e-7 to 9.53213e-6", "4.26014e-8 to 6.20714e-6"),
    ("until.txt", "0 to 6.46385e-6", "0 to 6.20713e-6"),
    ("not-found.txt", "0 to 0.793451", "0 to 0.975000"),
    ("not-found.txt", "0 to 0.793451", "0 to 0.975000"),
];

fn with_corrected_copy_of(folder: &str) -> Sandbox {
    let saved = with_copy_of(folder);
    for (file, old, corrected) in CORRECTED_INTERVALS.into_iter().filter(|_| folder.ends_with("format-1")) {
        saved.edit(file, old, corrected);
    }
    saved
}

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
    assert_same_files(&fresh, &with_corrected_copy_of("tests/format-1"));
}

#[test]
fn a_report_with_the_uncorrected_interval_opens_and_verify_names_the_figure() {
    let saved = with_copy_of("tests/format-1");
    saved.run("check until.txt").ends(0, "until.txt: pass");
    saved.run("check not-found.txt").ends(2, "The tour is legal").ends(2, "a histogram of 1 tour");
    for (file, old, corrected) in [CORRECTED_INTERVALS[0], CORRECTED_INTERVALS[2]] {
        let run =
            saved.run(&format!("verify {file}")).ends(1, "txt: differs at line 11").ends(1, "csv: matches");
        run.ends(1, old).ends(1, corrected);
    }
}

#[test]
fn format_2_is_still_written_byte_for_byte() {
    let fresh = Sandbox::new();
    fresh.output(&format!("{FORMAT_2} -n 3000 -o report.txt --json report.json --square-csv squares.csv"));
    fresh.output(&format!("{FORMAT_2} -n 20 --each each.csv --with-squares"));
    fresh.output("sweep --seed 2 --board 5..7,3x9 --strategy random,roth -n 100 -o sweep.txt");
    fresh.output("replay --seed 42 --tour 7 --piece 2,5 --board 12 -o replay.txt --json replay.json");
    assert_same_files(&fresh, &with_copy_of("tests/format-2"));
}

#[test]
fn format_3_is_still_written_byte_for_byte() {
    let fresh = Sandbox::new();
    fresh.output(&format!("{FORMAT_3} -n 3000 -o report.txt --json report.json"));
    fresh.output("--strategy warnsdorff --ties 01234567 --start all -o textbook.txt --json textbook.json");
    fresh.output("replay --seed 42 --tour 7 --piece king --wrap cylinder -o replay.txt --json replay.json");
    fresh.output("--board inf --seed 3 --piece wazir -n 300 --top 2 -o unbounded.txt --json unbounded.json");
    fresh.output("--board inf --seed 3 --piece wazir -n 3 --each unbounded-each.csv --with-squares");
    assert_same_files(&fresh, &with_copy_of("tests/format-3"));
}

#[test]
fn saved_files_verify_merge_and_resume() {
    for (folder, settings) in
        [("tests/format-1", SETTINGS), ("tests/format-2", FORMAT_2), ("tests/format-3", FORMAT_3)]
    {
        let saved = with_corrected_copy_of(folder);
        for file in saved
            .files()
            .iter()
            .filter(|file| file.ends_with(".json") || saved.read(file).contains("Format:"))
        {
            saved.output(&format!("verify {file}"));
        }
        let report = saved.read("report.txt");
        assert_eq!(saved.output("merge shard-3.json shard-1.json shard-2.json"), report);
        let resumed = saved.run(&format!("{settings} -n 3000 --checkpoint checkpoint.json"));
        assert_eq!(resumed.ends(0, "after 1,234 tours").stdout, report);
    }
}
