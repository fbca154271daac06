//! Generated classes, in every site's names. The generator knows whose work is right.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grade::{output, zipped};
use crate::sandbox::Sandbox;

const NAMES: [&str; 6] = ["ann.lee", "bob.c", ".cyd", "dee.lee", "eve", "fay"];
const FILES: [&str; 5] = ["out.txt", ".out.txt", "result", "README.md", "run.c"];
/// `{who}`, `{id}` and `{file}` are the student's, and `{try}` counts their attempts from 1.
const SITES: [&str; 9] = [
    "{who}_{id}_9{id}{try}_{file}",
    "{who}_{id}_assignsubmission_file/{file}",
    "Lab_{who}_poging_2026-03-0{try}-21-15-00_{file}",
    "{id}-77 - {who} - {try} March, 2026 915 PM/{file}",
    "submission_{id}/{file}",
    "{who}/{file}",
    "{who}/out/{file}",
    "section {half}/{who}/{file}",
    "section {half}/{who}_{id}_assignsubmission_file/{file}",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Right,
    Wrong,
    RightAndWrong,
    InTwoFiles,
    OnlySource,
}

#[derive(Clone, Debug)]
struct Student {
    work: Work,
    file: &'static str,
    had_a_right_attempt: bool,
    is_zipped: bool,
}

fn classes() -> impl Strategy<Value = Vec<Student>> {
    let work = prop::sample::select(
        &[Work::Right, Work::Wrong, Work::RightAndWrong, Work::InTwoFiles, Work::OnlySource][..],
    );
    let student = (work, prop::sample::select(&FILES[..]), any::<bool>(), prop::bool::weighted(0.2));
    let student = student.prop_map(|(work, file, had_a_right_attempt, is_zipped)| Student {
        work,
        file,
        had_a_right_attempt,
        is_zipped,
    });
    prop::collection::vec(student, 3..=NAMES.len())
}

type Download = Vec<(String, Vec<u8>)>;

/// `added` is a text that every student also has.
fn download(sandbox: &Sandbox, site: &str, class: &[Student], added: Option<&str>) -> Download {
    let mut entries = Vec::new();
    for (index, student) in class.iter().enumerate() {
        let [tour, histogram] = output(sandbox, &format!("--seed {index}"), " ");
        let wrong = || tour.clone() + &output(sandbox, &format!("--seed {index} --strategy scan"), " ")[1];
        let right = tour.clone() + &histogram;
        let mut files = match student.work {
            Work::Right => vec![(student.file, right.clone())],
            Work::Wrong => vec![(student.file, wrong())],
            Work::RightAndWrong => vec![("final.txt", right.clone()), (student.file, wrong())],
            Work::InTwoFiles => vec![("best.txt", tour.clone()), ("lengths.csv", histogram.clone())],
            Work::OnlySource => Vec::new(),
        };
        files.push(("tour.c", format!("int main() {{ return {index}; }}")));
        files.extend(added.map(|text| ("sample.txt", text.to_owned())));
        let mut files: Vec<_> = files.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
        if student.is_zipped {
            files = vec![("work.zip", zipped(&files))];
        }
        let name = |file: &str, attempt: usize| {
            let fields = [
                ("{who}", NAMES[index].into()),
                ("{id}", (101 + index).to_string()),
                ("{half}", (index % 2).to_string()),
                ("{try}", attempt.to_string()),
                ("{file}", file.into()),
            ];
            fields
                .iter()
                .fold(site.to_owned(), |name, (field, value): &(&str, String)| name.replace(field, value))
        };
        // Canvas numbers each file, and the others have one time for the whole attempt.
        let is_canvas = site == SITES[0];
        entries.extend(
            (2..)
                .zip(files)
                .map(|(number, (file, bytes))| (name(file, if is_canvas { number } else { 2 }), bytes)),
        );
        if student.had_a_right_attempt && student.work == Work::Wrong && site.contains("{try}") {
            entries.push((name("first.txt", 1), right.into_bytes()));
        }
    }
    entries
}

/// Each row's student, verdict, and all that it says of files.
fn grade(sandbox: &Sandbox, entries: &Download) -> Vec<[String; 3]> {
    sandbox.write("class.zip", zipped(entries));
    let csv = sandbox.run("grade class.zip --csv - --feedback notes").stdout;
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
    rows.map(|row| [row[0].into(), row[1].into(), format!("{} {}", &row[2], &row[8])]).collect()
}

fn passes(rows: &[[String; 3]]) -> Vec<&str> {
    rows.iter().filter(|row| row[1] == "pass").map(|row| row[0].as_str()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(42), failure_persistence: None, max_shrink_iters: 20, ..Config::default() })]

    #[test]
    fn each_file_is_in_one_row_and_only_ones_own_right_work_passes(site in prop::sample::select(&SITES[..]), class in classes()) {
        let sandbox = Sandbox::new();
        let entries = download(&sandbox, site, &class, None);
        let rows = grade(&sandbox, &entries);
        for (name, _) in &entries {
            let own = if site == SITES[8] { name.split_once('/').unwrap().1 } else { name };
            let holders = rows.iter().filter(|row| row[2].contains(own)).count();
            // A row lists only its first few files, and a dotted folder with no output is named on standard error.
            let may_be_unlisted = rows.iter().any(|row| row[2].contains(" more.")) || own.starts_with(".cyd/");
            prop_assert!(holders == 1 || holders == 0 && may_be_unlisted, "{name} in {rows:#?}");
        }
        let students: HashMap<String, &Student> = (101..).zip(NAMES).zip(&class).flat_map(|((id, name), student)| {
            [(name.to_owned(), student), (format!("submission_{id}"), student)]
        }).collect();
        for [label, verdict, files] in &rows {
            let works: Vec<Work> = students.iter().filter(|(name, _)| files.contains(name.as_str())).map(|(_, student)| student.work).collect();
            let has_wrong = works.iter().any(|work| matches!(work, Work::Wrong | Work::RightAndWrong));
            prop_assert!(verdict != "pass" || !has_wrong, "{label} in {rows:#?}");
            prop_assert!(verdict != "fail" || has_wrong, "{label} in {rows:#?}");
            prop_assert!(verdict == "pass" || works != [Work::InTwoFiles], "{label} in {rows:#?}");
        }

        let sample = output(&sandbox, "--seed 99", " ").concat();
        for added in [sample, sandbox.output("--seed 99")] {
            let with_added = grade(&sandbox, &download(&sandbox, site, &class, Some(&added)));
            prop_assert!(passes(&with_added).iter().all(|label| passes(&rows).contains(label)), "{with_added:#?}");
        }
        for note in std::fs::read_dir(sandbox.path("notes")).unwrap() {
            let note = std::fs::read_to_string(note.unwrap().path()).unwrap();
            let (_, below_title) = note.split_once('\n').unwrap();
            prop_assert!(!NAMES[..4].iter().any(|name| below_title.contains(name)), "{note}");
        }
    }
}
