//! A class's grades, and how they are written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use knight_batch::render::{Cell, Column, Table, counted, printable};

use super::work::{File, Student, Work};
use crate::check::{Assignment, Finding};

/// More would make the output grow with the square of the class.
const MOST_SAME_AS: usize = 10;
const FEEDBACK_TITLE: &str = "Knight's tour: feedback for";

pub const COLUMNS: [Column<Grade>; 11] = [
    Column { key: "student", heading: "Student", cell: |grade| Cell::Text(grade.student.label.clone()) },
    Column {
        key: "verdict",
        heading: "Verdict",
        cell: |grade| Cell::Text(grade.finding.verdict.to_string()),
    },
    Column {
        key: "file",
        heading: "File",
        cell: |grade| grade.file().map_or(Cell::Missing, |file| Cell::Text(file.into())),
    },
    Column {
        key: "tours",
        heading: "Tours",
        cell: |grade| grade.finding.tours().map_or(Cell::Missing, Cell::Count),
    },
    Column { key: "length", heading: "Length", cell: |grade| grade.finding.length_cell() },
    Column { key: "tour", heading: "Tour", cell: |grade| Cell::Text(grade.finding.tour.into()) },
    Column {
        key: "histogram",
        heading: "Histogram",
        cell: |grade| Cell::Text(grade.finding.histogram.to_string()),
    },
    Column { key: "same_as", heading: "Same as", cell: |grade| Cell::List(grade.same_as.clone()) },
    Column { key: "detail", heading: "Detail", cell: |grade| Cell::Text(grade.detail()) },
    Column { key: "name", heading: "Name", cell: |grade| Cell::Text(grade.student.name.clone()) },
    Column { key: "id", heading: "Id", cell: |grade| Cell::Text(grade.student.id.clone()) },
];

pub struct Grade {
    student: Student,
    pub finding: Finding,
    /// The first few of the students with the same numbers, and how many there are.
    same_as: Vec<String>,
    same_as_count: usize,
}

/// With `finds_samples`, a file that most of the class has may be one that was handed out.
pub fn of_class(class: Vec<Work>, assignment: &Assignment, finds_samples: bool) -> Vec<Grade> {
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

impl Grade {
    fn file(&self) -> Option<&str> {
        Some(self.finding.file.as_str()).filter(|file| !file.is_empty())
    }

    fn detail(&self) -> String {
        let mut detail = self.finding.detail.join(" ");
        if self.same_as_count > 0 {
            detail += &format!(
                " It has the same numbers as {}.",
                counted(self.same_as_count as u64, "other student")
            );
        }
        detail
    }

    /// For the student's eyes, so it names no other student.
    pub fn write_feedback(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{FEEDBACK_TITLE} {}\n\nResult: {}", self.student.label, self.finding.verdict)?;
        self.file().iter().try_for_each(|file| writeln!(out, "File: {file}"))?;
        self.finding
            .detail
            .iter()
            .try_for_each(|sentence| writeln!(out, "\n{}", textwrap::fill(sentence, 80)))
    }
}

pub fn write_text(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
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

pub fn write_csv(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    Table { columns: &COLUMNS, rows: grades }.write_csv(out)
}

pub fn write_json(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    knight_batch::render::write_json(&Table { columns: &COLUMNS, rows: grades }, out)
}

pub fn is_feedback(text: &str) -> bool {
    text.starts_with(FEEDBACK_TITLE)
}

/// Whether a text begins as the grades or the feedback do, in any of their formats.
pub fn is_grades(text: &str) -> bool {
    let (first, rest) = text.trim_start_matches('\u{feff}').split_once('\n').unwrap_or_default();
    let is_verdict =
        |verdict: &str| first.ends_with(&format!(": {verdict}")) || first.contains(&format!(": {verdict} ("));
    is_feedback(first)
        || first.starts_with("student,verdict,file")
        || first.starts_with('[') && rest.contains("\"student\":") && rest.contains("\"verdict\":")
        || ["pass", "fail", "unreadable", "missing"].into_iter().any(is_verdict) && rest.starts_with("  ")
}
