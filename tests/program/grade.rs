//! A made-up class, as a folder and as a zip.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::sandbox::Sandbox;

pub type Files = Vec<(&'static str, Vec<u8>)>;

pub fn zipped<Name: ToString>(files: &[(Name, Vec<u8>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn unpack(sandbox: &Sandbox, folder: &str, files: &Files) {
    for (name, bytes) in files {
        let path = sandbox.path(folder).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

/// The best tour and the histogram of a batch, as a student's program might print them.
pub fn output(sandbox: &Sandbox, options: &str, between: &str) -> [String; 2] {
    let results: serde_json::Value =
        serde_json::from_str(&sandbox.output(&format!("{options} --json -"))).unwrap();
    let rows = results["histogram"].as_array().unwrap().iter();
    [
        format!("Best: {}\n", results["best_tours"][0]["squares"]),
        rows.map(|row| format!("{}{between}{}\n", row["length"], row["tours"])).collect(),
    ]
}

fn class(sandbox: &Sandbox) -> Files {
    let work = |options: &str| output(sandbox, options, " ").concat().into_bytes();
    let [tour, histogram] = output(sandbox, "--seed 5", " ");
    let source = b"int moves[8][2] = {{2,1},{1,2},{-1,2},{-2,1}};".to_vec();
    let inner = zipped(&[("run/trial.txt", work("--seed 3 -n 300")), ("run/final.txt", work("--seed 3"))]);
    vec![
        ("__MACOSX/._a.txt", vec![0, 5, 22, 7]),
        ("a.txt", work("--seed 1")),
        ("b/README.md", b"Run it with make.".to_vec()),
        ("b/out/result.log", output(sandbox, "--seed 1", ": ").concat().into_bytes()),
        ("b/tour.c", source.clone()),
        ("broken.zip", inner[..inner.len() / 2].to_vec()),
        ("c_LATE_17_901_tour.c", source.clone()),
        ("c_17_902_output.txt", work("--seed 2")),
        ("deep.zip", zipped(&[("__MACOSX/._hw.zip", vec![0, 5]), ("hw.zip", inner)])),
        ("few/README.md", b"I ran 500 tours.".to_vec()),
        ("few/out.txt", work("--seed 4 -n 500")),
        ("histogram.txt", histogram.clone().into_bytes()),
        ("moved.txt", work("--seed 4 --start d4")),
        ("only-source/tour.py", source),
        ("own.txt", sandbox.output("--seed 6").into_bytes()),
        ("pdf/report.pdf", b"%PDF-1.7".to_vec()),
        ("short.txt", b"a8 c7 a6".to_vec()),
        ("tour.txt", tour.clone().into_bytes()),
        ("x;=1+1;.txt", format!("{tour}1 0\n2 0\n{histogram}").into_bytes()),
    ]
}

#[test]
fn every_student_has_a_row_whether_the_class_is_a_folder_or_a_zip() {
    let sandbox = Sandbox::new();
    let files = class(&sandbox);
    unpack(&sandbox, "class", &files);
    sandbox.write("download.zip", zipped(&files));
    let wrapped: Vec<_> =
        files.iter().map(|(name, bytes)| (format!("Lab 7/{name}"), bytes.clone())).collect();
    sandbox.write("class.zip", zipped(&wrapped));

    let csv = sandbox
        .run("grade class --csv -")
        .ends(1, "14 students: 4 pass, 5 fail, 4 unreadable, 1 missing")
        .stdout;
    assert!(csv.starts_with("student,verdict,file,tours,length,tour,histogram,same_as,detail,name,id\n"));
    let expected = [
        ("a", "pass", "a.txt", "b", "same numbers as 1 other student"),
        ("b", "pass", "b/out/result.log", "a", "It fits"),
        ("broken", "unreadable", "broken.zip", "", "a broken zip"),
        ("c_17", "pass", "c_17_902_output.txt", "", "It fits"),
        ("deep", "unreadable", "", "", "deep.zip/hw.zip/run/trial.txt (work)"),
        ("few", "fail", "few/out.txt", "", "asks for 1,000 tours, and the histogram has 500"),
        ("histogram", "fail", "histogram.txt", "", "asks for the best tour"),
        ("moved", "fail", "moved.txt", "", "starts on d4"),
        ("only-source", "missing", "", "", "No output"),
        ("own", "unreadable", "", "", "knight-batch's own report"),
        ("pdf", "unreadable", "", "", "hand in plain text. Other files: pdf/report.pdf (not read)"),
        ("short", "fail", "short.txt", "", "asks for a finished tour"),
        ("tour", "fail", "tour.txt", "", "asks for a histogram"),
        ("x;'=1+1;", "pass", "x;'=1+1;.txt", "", "It fits"),
    ];
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), expected.len());
    for (row, (student, verdict, file, same_as, words)) in rows.iter().zip(expected) {
        assert_eq!([&row[0], &row[1], &row[2], &row[7]], [student, verdict, file, same_as], "{row:?}");
        assert!(row[8].contains(words), "{row:?}");
    }
    for zip in ["download.zip", "class.zip"] {
        assert_eq!(sandbox.run(&format!("grade {zip} --csv -")).stdout, csv);
    }
}

#[test]
fn a_document_is_a_doubt_only_if_a_part_is_absent() {
    let sandbox = Sandbox::new();
    let project = |output: String| {
        let readme = b"BUILD OUTPUT DESCRIPTION\n".to_vec();
        zipped(&[
            ("Tour/src/Knight.java", b"class Knight {}".to_vec()),
            ("Tour/dist/README.TXT", readme),
            ("Tour/output.txt", output.into()),
        ])
    };
    let work = |options: &str| output(&sandbox, options, " ");
    let files = vec![
        ("a_11_900_Tour.zip", project(work("--seed 1").concat())),
        ("a_11_901_name.docx", b"PK".to_vec()),
        ("b_12_902_Tour.zip", project(work("--seed 2 --strategy scan").concat())),
        ("b_12_903_name.docx", b"PK".to_vec()),
        ("c_13_904_Tour.zip", project(work("--seed 3")[0].clone())),
        ("c_13_905_name.docx", b"PK".to_vec()),
        ("d_14_906_Tour.zip", project(work("--seed 4")[0].clone())),
    ];
    unpack(&sandbox, "class", &files);
    let csv = sandbox.run("grade class --csv -").ends(1, "").stdout;
    let verdicts: Vec<_> = csv.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect();
    assert_eq!(verdicts, ["pass", "fail", "unreadable", "fail"]);
}

#[test]
fn the_csv_has_a_byte_order_mark_in_a_file_only() {
    let sandbox = Sandbox::new();
    sandbox.write("work.txt", output(&sandbox, "--seed 1", " ").concat());
    let plain = sandbox.output("grade --one work.txt --csv -");
    assert!(plain.starts_with("student,"));
    for (options, file) in [("--csv a.csv", "a.csv"), ("-o b.txt", "b.csv"), ("-o b.txt", "b.csv")] {
        sandbox.output(&format!("grade --one work.txt {options}"));
        assert_eq!(sandbox.read(file), format!("\u{feff}{plain}"));
    }
}

#[test]
fn a_date_in_every_name_is_not_one_canvas_students_id() {
    let sandbox = Sandbox::new();
    let work = |options: &str| output(&sandbox, options, " ").concat().into_bytes();
    let files = vec![("hw3_2024_01_a.txt", work("--seed 1")), ("hw3_2024_01_b.txt", work("--seed 2 -n 500"))];
    unpack(&sandbox, "class", &files);
    sandbox.write("download.zip", zipped(&files));
    for download in ["class", "download.zip"] {
        sandbox.run(&format!("grade {download}")).ends(1, "2 students: 1 pass, 1 fail");
    }
}

#[test]
fn feedback_is_a_file_for_each_student_that_names_no_other() {
    let sandbox = Sandbox::new();
    let work = output(&sandbox, "--seed 1", " ").concat().into_bytes();
    sandbox.write(
        "class.zip",
        zipped(
            &["first.txt", "FIRST.txt", "../up.txt", "aux.txt", "=x\x1b[0m.txt"]
                .map(|name| (name, work.clone())),
        ),
    );
    let run = sandbox.run("grade class.zip --feedback notes --json g.json").ends(0, "same numbers as");
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(sandbox.files(), ["class.zip", "g.json", "notes"]);
    assert_eq!(fs::read_dir(sandbox.path("notes")).unwrap().count(), 5);
    assert!(sandbox.read("notes/_aux.txt").contains("feedback for aux"));
    let note = sandbox.read("notes/FIRST.txt");
    assert!(note.contains("Result: pass") && !note.contains("first"), "{note}");
    let row = &sandbox.json("g.json")[3];
    assert_eq!((row["tours"].as_u64(), row["same_as"].as_array().map(Vec::len)), (Some(1000), Some(4)));
}

#[test]
fn the_assignment_is_set_by_the_batchs_options_and_old_grades_are_no_student() {
    let sandbox = Sandbox::new();
    let options = "-n 400 --board 6 --start all --strategy scan";
    unpack(
        &sandbox,
        "class",
        &vec![("a.txt", output(&sandbox, &format!("--seed 1 {options}"), ",").concat().into_bytes())],
    );
    for _ in 0..2 {
        sandbox
            .run(&format!("grade class {options} --csv class/grades.csv --feedback class/notes"))
            .ends(0, "1 student: 1 pass");
    }
    // To another run, those files are anybody's.
    sandbox.run("grade class").ends(1, "3 students: 0 pass, 1 fail, 2 unreadable");
}

#[test]
fn an_archive_past_a_limit_costs_one_row() {
    let sandbox = Sandbox::new();
    let work = output(&sandbox, "--seed 1", " ").concat().into_bytes();
    let nested = (0..4).fold(zipped(&[("out.txt", work.clone())]), |zip, _| zipped(&[("in.zip", zip)]));
    let many: Vec<_> = (0..5100).map(|number| (format!("{number}.txt"), Vec::new())).collect();
    unpack(&sandbox, "class", &vec![("a.txt", work), ("many.zip", zipped(&many)), ("nested.zip", nested)]);
    sandbox
        .run("grade class")
        .ends(1, "a: pass")
        .ends(1, "opened only 3 deep")
        .ends(1, "after 5000 other files");
}

#[test]
fn a_download_that_cannot_be_read_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("text", "a8 c7");
    fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.run("grade absent --csv g.csv").ends(2, "cannot grade 'absent'");
    sandbox.run("grade text").ends(2, "neither a folder nor a zip");
    sandbox.run("grade empty").ends(2, "no student's work");
    sandbox.run("grade --one text --csv text").ends(2, "would replace");
    assert_eq!(sandbox.files(), ["empty", "text"]);
}

#[test]
fn a_zip_may_have_as_many_files_as_the_limit() {
    let sandbox = Sandbox::new();
    let mut files: Vec<_> = (1..5000).map(|number| (format!("{number}.txt"), Vec::new())).collect();
    files.push(("z.txt".into(), output(&sandbox, "--seed 1", " ").concat().into_bytes()));
    sandbox.write("work.zip", zipped(&files));
    sandbox.run("grade --one work.zip").ends(0, "work: pass (work.zip/z.txt)");
}

#[test]
fn a_pass_needs_what_is_required_and_no_more() {
    let sandbox = Sandbox::new();
    let [tour, histogram] = output(&sandbox, "--seed 1", " ");
    let solved =
        |options| sandbox.output(&format!("solve {options}")).rsplit("\n\n").next().unwrap().to_owned();
    sandbox.write("stuck.txt", &tour);
    sandbox.write("histogram.txt", &histogram);
    sandbox.write("perfect.txt", solved("--closed"));
    let complete = solved("--end h8");
    sandbox.write("complete.txt", &complete);
    sandbox.write("both.txt", format!("{complete}\n\n{histogram}"));
    for (required, passing) in [
        ("tour", "both complete perfect stuck"),
        ("complete", "both complete perfect"),
        ("perfect", "perfect"),
        ("histogram", "both histogram"),
        ("complete,histogram", "both"),
    ] {
        for file in ["both", "complete", "histogram", "perfect", "stuck"] {
            let (status, verdict) = if passing.contains(file) { (0, "pass") } else { (1, "fail") };
            sandbox
                .run(&format!("grade --one {file}.txt --require {required}"))
                .ends(status, &format!("{file}: {verdict}"));
        }
    }
    sandbox.run("grade --one stuck.txt --require best").ends(2, "tour, complete, perfect, histogram");
}

#[test]
fn the_work_may_be_in_two_files_or_among_other_boards_and_tables() {
    let sandbox = Sandbox::new();
    let [tour, histogram] = output(&sandbox, "--seed 1", " ");
    let [longer, larger] = output(&sandbox, "--seed 1 -n 100000", " ");
    let [other_board, _] = output(&sandbox, "--seed 1 --board 10 --strategy roth", " ");
    let [_, biased] = output(&sandbox, "--seed 1 --strategy scan", " ");
    let files = [
        ("apart/best.txt", tour.clone()),
        ("apart/lengths.csv", histogram.clone()),
        ("biased/best.txt", tour.clone()),
        ("biased/lengths.csv", biased.clone()),
        ("hidden.txt", format!("{tour}\nPart b\n{biased}\nPart c\n{larger}")),
        ("many.txt", format!("{other_board}\n{longer}\nPart c\n{larger}\n{tour}\nPart b\n{histogram}")),
        ("mismatched/best.txt", longer),
        ("mismatched/lengths.csv", histogram),
        ("scanned/best.txt", tour),
        ("scanned/lengths.pdf", "%PDF".into()),
    ];
    unpack(&sandbox, "class", &files.map(|(name, text)| (name, text.into_bytes())).to_vec());
    let run = sandbox.run("grade class").ends(1, "Other files: apart/lengths.csv (work).");
    for row in [
        "apart: pass",
        "biased: fail",
        "hidden: fail",
        "many: unreadable",
        "mismatched: unreadable",
        "scanned: unreadable",
    ] {
        assert!(run.stdout.contains(row), "{row}\n{}", run.stdout);
    }
}

#[test]
fn no_output_replaces_a_submission_or_hides_one() {
    let sandbox = Sandbox::new();
    let work = output(&sandbox, "--seed 1", " ").concat().into_bytes();
    unpack(
        &sandbox,
        "c",
        &vec![("bob/out.txt", work.clone()), ("bob/tour.c", vec![b';']), ("carol.txt", work.clone())],
    );
    for (options, words) in [
        ("-o c/carol.txt", "--out would replace"),
        ("--csv c/bob/tour.c", "--csv would replace"),
        ("--feedback c", "--feedback would replace"),
        ("--feedback c/bob", "would write into"),
        ("--feedback c/bob/notes", "would write into"),
        ("--feedback notes -o notes/bob.txt", "are the same file"),
    ] {
        sandbox.run(&format!("grade c {options}")).ends(2, words);
    }
    assert_eq!((sandbox.files(), sandbox.read("c/carol.txt").into_bytes()), (vec!["c".to_owned()], work));
    for options in ["-o c/grades.txt --json c/grades.json --feedback c/notes"; 2] {
        sandbox.run(&format!("grade c {options}")).ends(0, "2 students: 2 pass");
    }

    // The grades and the feedback are replaced together, or not at all.
    sandbox.run("grade c -o grades.txt --feedback notes").ends(1, "2 pass");
    fs::remove_file(sandbox.path("notes/carol.txt")).unwrap();
    fs::create_dir(sandbox.path("notes/carol.txt")).unwrap();
    let before = [sandbox.read("grades.txt"), sandbox.read("notes/bob.txt")];
    sandbox.run("grade c -n 500 -o grades.txt --feedback notes").ends(2, "carol.txt' (--feedback)");
    assert_eq!([sandbox.read("grades.txt"), sandbox.read("notes/bob.txt")], before);
}

#[test]
fn same_as_names_ten_students_at_most() {
    let sandbox = Sandbox::new();
    let work = output(&sandbox, "--seed 1", " ").concat().into_bytes();
    let files: Vec<_> = (0..30).map(|number| (format!("{number}.txt"), work.clone())).collect();
    sandbox.write("class.zip", zipped(&files));
    sandbox.run("grade class.zip --json g.json").ends(0, "and 19 more.");
    let row = &sandbox.json("g.json")[0];
    assert_eq!(row["same_as"].as_array().unwrap().len(), 10);
    assert!(row["detail"].as_str().unwrap().ends_with("as 29 other students."));
}
