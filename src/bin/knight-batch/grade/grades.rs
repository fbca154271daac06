//! A class's grades, and how they are written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use serde::Serialize;

use super::Assignment;
use super::verdict::{Finding, HistogramVerdict, Verdict, defused};
use super::work::{File, Student, Work};
use crate::report::{self, counted};
use crate::saved;
use crate::text::printable;

/// More would make the output grow with the square of the class.
const MOST_SAME_AS: usize = 10;
const FEEDBACK_TITLE: &str = "Knight's tour: feedback for";
pub(crate) const COLUMNS: [&str; 11] =
    ["student", "verdict", "file", "tours", "length", "tour", "histogram", "same_as", "detail", "name", "id"];

pub(crate) struct Grade {
    student: Student,
    pub(crate) finding: Finding,
    /// The first few of the students with the same numbers, and how many there are.
    same_as: Vec<String>,
    same_as_count: usize,
}

/// With `finds_samples`, a file that most of the class has may be one that was handed out.
pub(crate) fn of_class(class: Vec<Work>, assignment: &Assignment, finds_samples: bool) -> Vec<Grade> {
    let mut holders = HashMap::<Option<u64>, usize>::new();
    for work in &class {
        let identities: HashSet<_> = work.files.iter().map(|file| file.identity).collect();
        identities.into_iter().for_each(|identity| *holders.entry(identity).or_default() += 1);
    }
    let is_common = |file: &File| {
        finds_samples && file.identity.is_some() && holders[&file.identity] > (class.len() / 2).max(1)
    };
    let grade = |work: &Work| {
        let Student { label, name, id } = &work.student;
        let student = Student { label: printable(label), name: printable(name), id: printable(id) };
        Grade { student, finding: work.grade(assignment, is_common), same_as: Vec::new(), same_as_count: 0 }
    };
    let mut grades: Vec<Grade> = class.iter().map(grade).collect();
    for group in with_the_same_numbers(&grades) {
        for &index in &group {
            let others = group.iter().filter(|&&other| other != index).take(MOST_SAME_AS);
            grades[index].same_as = others.map(|&other| grades[other].student.label.clone()).collect();
            grades[index].same_as_count = group.len() - 1;
        }
    }
    grades
}

fn with_the_same_numbers(grades: &[Grade]) -> Vec<Vec<usize>> {
    let mut alike = HashMap::<_, Vec<usize>>::new();
    for (index, Grade { finding, .. }) in grades.iter().enumerate() {
        let rows: Vec<_> = finding.counts.iter().filter(|row| row.1 > 0).collect();
        // The first few moves of two illegal tours may well be the same.
        if finding.length.is_some() || !rows.is_empty() {
            alike.entry((finding.walk.as_ref().map(|walk| &walk.squares), rows)).or_default().push(index);
        }
    }
    alike.into_values().collect()
}

#[derive(Serialize)]
struct Row<'a> {
    student: &'a str,
    verdict: Verdict,
    file: Option<&'a str>,
    tours: Option<u64>,
    length: Option<usize>,
    tour: &'a str,
    histogram: HistogramVerdict,
    same_as: &'a [String],
    detail: String,
    name: &'a str,
    id: &'a str,
}

impl Grade {
    fn file(&self) -> Option<&str> {
        Some(self.finding.file.as_str()).filter(|file| !file.is_empty())
    }

    fn row(&self) -> Row<'_> {
        let Self { student, finding, same_as, same_as_count } = self;
        let mut detail = finding.detail.join(" ");
        if *same_as_count > 0 {
            detail +=
                &format!(" It has the same numbers as {}.", counted(*same_as_count as u64, "other student"));
        }
        Row {
            student: &student.label,
            verdict: finding.verdict,
            file: self.file(),
            tours: finding.tours(),
            length: finding.length,
            tour: finding.tour,
            histogram: finding.histogram,
            same_as,
            detail,
            name: &student.name,
            id: &student.id,
        }
    }

    /// For the student's eyes, so it names no other student.
    pub(crate) fn write_feedback(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{FEEDBACK_TITLE} {}\n\nResult: {}", self.student.label, self.finding.verdict)?;
        self.file().iter().try_for_each(|file| writeln!(out, "File: {file}"))?;
        self.finding
            .detail
            .iter()
            .try_for_each(|sentence| writeln!(out, "\n{}", textwrap::fill(sentence, 80)))
    }
}

pub(crate) fn write_text(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    for grade @ Grade { student, finding, same_as, same_as_count } in grades {
        let file = grade.file().map(|file| format!(" ({file})")).unwrap_or_default();
        writeln!(out, "{}: {}{file}", student.label, finding.verdict)?;
        finding.detail.iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
        match same_as_count - same_as.len() {
            _ if same_as.is_empty() => {}
            0 => writeln!(out, "  It has the same numbers as {}.", same_as.join(", "))?,
            more => writeln!(out, "  It has the same numbers as {} and {more} more.", same_as.join(", "))?,
        }
    }
    Ok(())
}

pub(crate) fn write_csv(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    let cells = |row: Row| {
        let number = |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        [
            row.student.into(),
            row.verdict.to_string(),
            row.file.unwrap_or_default().into(),
            number(row.tours),
            number(row.length.map(|length| length as u64)),
            row.tour.into(),
            row.histogram.to_string(),
            row.same_as.join(", "),
            row.detail,
            row.name.into(),
            row.id.into(),
        ]
        .map(defused)
    };
    report::write_csv(COLUMNS, grades.iter().map(Grade::row).map(cells), out)
}

pub(crate) fn write_json(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    saved::write_json(&grades.iter().map(Grade::row).collect::<Vec<_>>(), out)
}

pub(crate) fn is_feedback(text: &str) -> bool {
    text.starts_with(FEEDBACK_TITLE)
}

/// Whether a text begins as the grades or the feedback do, in any of their formats.
pub(crate) fn is_grades(text: &str) -> bool {
    let (first, rest) = text.trim_start_matches('\u{feff}').split_once('\n').unwrap_or_default();
    let is_verdict =
        |verdict: &str| first.ends_with(&format!(": {verdict}")) || first.contains(&format!(": {verdict} ("));
    is_feedback(first)
        || first.starts_with(&COLUMNS[..3].join(","))
        || first.starts_with('[') && rest.contains("\"student\":") && rest.contains("\"verdict\":")
        || ["pass", "fail", "unreadable", "missing"].into_iter().any(is_verdict) && rest.starts_with("  ")
}
