//! A made-up download from each course site.

use std::cell::Cell;

use crate::grade::{Files, output, unpack, zipped};
use crate::sandbox::Sandbox;

struct Class {
    sandbox: Sandbox,
    right: Vec<u8>,
    wrong: Vec<u8>,
    /// The right output, as a site keeps what was typed into it.
    typed: Vec<u8>,
    signatures: Cell<usize>,
}

impl Class {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let [right, wrong] =
            ["--seed 1", "--seed 2 --strategy scan"].map(|options| output(&sandbox, options, " ").concat());
        let typed = format!(
            "<html><body><p>{}</p></body></html>",
            right.replace(' ', "&nbsp;").replace('\n', "<BR class=\"line\" />")
        );
        Self {
            sandbox,
            right: right.into(),
            wrong: wrong.into(),
            typed: typed.into(),
            signatures: Cell::new(0),
        }
    }

    /// No two texts are the same, so none is taken for a sample.
    fn signed(&self, output: &[u8]) -> Vec<u8> {
        self.signatures.set(self.signatures.get() + 1);
        [output, b"Done", &b"!".repeat(self.signatures.get())].concat()
    }

    fn right(&self) -> Vec<u8> {
        self.signed(&self.right)
    }

    fn wrong(&self) -> Vec<u8> {
        self.signed(&self.wrong)
    }

    /// Each row as its student, verdict, name and id, with a `*` if it had earlier attempts.
    fn rows(&self, options: &str, how: &str) -> Vec<String> {
        let csv = self.sandbox.run(&format!("grade {options} --csv -")).ends(1, how).stdout;
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
        let brief = |row: csv::StringRecord| {
            let star = if row[8].contains("replaced by a later attempt") { "*" } else { "" };
            format!("{}|{}|{}|{}{star}", &row[0], &row[1], &row[9], &row[10])
        };
        rows.map(brief).collect()
    }

    #[track_caller]
    fn assert_rows(&self, files: &Files, how: &str, expected: &[&str]) {
        unpack(&self.sandbox, "unpacked", files);
        self.sandbox.write("download.zip", zipped(files));
        assert_eq!(self.rows("unpacked", how), expected);
        assert_eq!(self.rows("download.zip", how), expected);
    }
}

#[test]
fn canvas() {
    let class = Class::new();
    let files = vec![
        ("first_11_900_out.txt", class.right()),
        ("first_LATE_11_1000_out-1.txt", class.wrong()),
        ("second_12_901_out.txt", class.right()),
        ("second_12_902_tour.c", b"int main;".into()),
        ("second_12_link.html", b"<a href=\"x\">Go</a>".into()),
        ("third_LATE_13_text.html", class.typed.clone()),
        ("fourth_14_text.html", b"<p>Sorry, I was ill for 2 days.</p>".into()),
        ("anon_x7Kp2_903_out.txt", class.right()),
        ("LATE_anon_x7Kp2_904_tour.c", b"int main;".into()),
    ];
    class.assert_rows(
        &files,
        "5 students, named as Canvas names them",
        &[
            "anon_x7Kp2|pass||x7Kp2",
            "first_11|unreadable|first|11",
            "fourth_14|missing|fourth|14",
            "second_12|pass|second|12",
            "third_13|pass|third|13",
        ],
    );
}

#[test]
fn moodle() {
    let class = Class::new();
    let files = vec![
        ("A One_101_assignsubmission_file/out.txt", class.right()),
        ("A One_101_assignsubmission_onlinetext/onlinetext.html", b"<p>See my file.</p>".into()),
        ("A One_102_assignsubmission_file_/out.txt", class.wrong()),
        ("B Two_103_assignsubmission_onlinetext_onlinetext.html", class.typed.clone()),
        ("C_104_assignsubmission_file_hw_1_2_out.txt", class.right()),
        ("C_104_assignsubmission_file_tour.py", b"pass".into()),
    ];
    class.assert_rows(
        &files,
        "4 students, named as Moodle names them",
        &[
            "A One_101|pass|A One|101",
            "A One_102|fail|A One|102",
            "B Two_103|pass|B Two|103",
            "C_104|pass|C|104",
        ],
    );
}

#[test]
fn blackboard() {
    let class = Class::new();
    let receipt = |student: &str, typed: &[u8]| {
        let heading = format!(
            "Name: {student}\nDate Submitted: Monday, March 2, 2026 9:15:00 PM\n\nSubmission Field:\n"
        );
        [heading.as_bytes(), typed, b"\n\nFiles:\n\tFilename: Lab_3_1_attempt_2026-03-02-21-15-00_out.txt\n"]
            .concat()
    };
    let files = vec![
        ("Lab_3_2026_1001_attempt_2026-03-02-21-15-00.txt", receipt("A One (1001)", b"None.")),
        ("Lab_3_2026_1001_attempt_2026-03-02-21-15-00_out.txt", class.right()),
        ("Lab_3_2026_1001_attempt_2026-03-10-08-00-00.txt", receipt("A One (1001)", b"None.")),
        ("Lab_3_2026_1001_attempt_2026-03-10-08-00-00_out.txt", class.wrong()),
        ("Lab_3_2026_b_two_attempt_2026-03-02-21-15-00.txt", receipt("B Two (b_two)", &class.typed)),
        ("Lab_3_2026_c_two_attempt_2026-03-02-21-15-00.txt", receipt("C Two (c_two)", b"None.")),
        ("Lab_3_2026_c_two_attempt_2026-03-02-21-15-00_tour.c", b"int main;".into()),
    ];
    class.assert_rows(
        &files,
        "3 students, named as Blackboard names them",
        &["1001|fail|A One|1001*", "b_two|pass|B Two|b_two", "c_two|missing|C Two|c_two"],
    );
}

#[test]
fn brightspace() {
    let class = Class::new();
    let files = vec![
        ("11-77 - A One - Apr 1, 2026 105 pm/out.txt", class.wrong()),
        ("11-77 - A One - Apr 1, 2026 1215 PM/out.txt", class.right()),
        ("11-77 - A One - Mar 30, 2026 1159 PM/out.txt", class.right()),
        ("12-77 - B Two - Mar 2, 2026 915 PM/out.txt", class.right()),
        ("index.html", b"<table><tr><td>One, A</td></tr></table>".into()),
    ];
    class.assert_rows(
        &files,
        "2 students, named as Brightspace names them",
        &["A One_11|fail|A One|11*", "B Two_12|pass|B Two|12"],
    );
}

#[test]
fn gradescope() {
    let class = Class::new();
    let metadata = "submission_71:\n  :submitters:\n  - :name: A One\n    :sid: '1'\n  - :name: 'B O''Two'\n";
    let files = vec![
        ("assignment_5_export/submission_71/out.txt", class.right()),
        ("assignment_5_export/submission_72/out.txt", class.wrong()),
        ("assignment_5_export/submission_metadata.yml", metadata.into()),
    ];
    class.assert_rows(
        &files,
        "2 students, named as Gradescope names them",
        &["submission_71|pass|A One, B O'Two|71", "submission_72|fail||72"],
    );
}

#[test]
fn a_folder_for_each_section_is_no_student() {
    let class = Class::new();
    let files = vec![
        ("monday/first_11_900_out.txt", class.right()),
        ("monday/second_12_901_out.txt", class.wrong()),
        ("third/tour_8_8_best.txt", class.right()),
        ("third/tour_10_10_best.txt", b"Not finished".into()),
        ("tuesday/Four_14_assignsubmission_file/out.txt", class.wrong()),
        ("tuesday/Five_15_assignsubmission_file/out.txt", class.right()),
    ];
    class.assert_rows(
        &files,
        "5 students",
        &[
            "first_11|pass|first|11",
            "Five_15|pass|Five|15",
            "Four_14|fail|Four|14",
            "second_12|fail|second|12",
            "third|pass||",
        ],
    );
}

#[test]
fn numbered_parts_are_no_attempts() {
    let class = Class::new();
    let [tour, histogram] = output(&class.sandbox, "--seed 1", " ").map(String::into_bytes);
    let files = vec![
        ("first_11_900_part-1.txt", tour),
        ("first_11_901_part-2.txt", histogram),
        ("second_12_902_out.txt", class.wrong()),
    ];
    class.assert_rows(&files, "2 students", &["first_11|pass|first|11", "second_12|fail|second|12"]);
}

#[test]
fn github_classroom() {
    let class = Class::new();
    let files = vec![
        ("tour-a/sample.txt", class.right.clone()),
        ("tour-a/target/release/deps/tour.txt", class.right()),
        ("tour-a/target/release/out.txt", class.wrong()),
        ("tour-b/sample.txt", class.right.clone()),
        ("tour-c/manifest.mf", b"Manifest-Version: 1.0".into()),
        ("tour-c/cmake-build-debug/Testing/Temporary/LastTest.log", b"Start testing".into()),
        ("tour-c/bin/Debug/net8.0/tour.deps.json", b"{}".into()),
        ("tour-c/build/built-jar.cache", b"\x01\x02\x03".into()),
    ];
    class.assert_rows(
        &files,
        "3 students, named after their files or folders",
        &["tour-a|fail||", "tour-b|unreadable||", "tour-c|missing||"],
    );
    unpack(&class.sandbox, "template", &vec![("example.txt", class.right.clone())]);
    let rows = class.rows("download.zip --starter template", "3 students");
    assert_eq!(rows, ["tour-a|fail||", "tour-b|missing||", "tour-c|missing||"]);
    class.sandbox.run("grade download.zip --starter absent").ends(2, "cannot read 'absent' (--starter)");
}

#[test]
fn names_in_an_old_code_page_and_names_that_stand_twice_lose_no_student() {
    let class = Class::new();
    let files = [
        ("J1rg.txt", class.right()),
        ("J2rg.txt", class.wrong()),
        ("twin1.txt", class.right()),
        ("twin2.txt", class.wrong()),
    ];
    let mut zip = zipped(&files);
    // The library writes no such names, so they are put in afterwards.
    for (old, new) in [(b"J1rg.", b"J\x94rg."), (b"J2rg.", b"J\x81rg."), (b"twin2", b"twin1")] {
        while let Some(at) = zip.windows(old.len()).position(|window| window == old) {
            zip[at..at + old.len()].copy_from_slice(new);
        }
    }
    class.sandbox.write("class.zip", zip);
    assert_eq!(
        class.rows("class.zip", "4 students"),
        ["Jörg|pass||", "Jürg|fail||", "twin1|pass||", "twin1 (2)|fail||"]
    );
}
