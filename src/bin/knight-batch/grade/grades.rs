//! A class's grades, and how they are written.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use knight_batch::render::{Cell, Column, Table, counted, printable};

use super::roster::Student;
use super::work::{self, File, Role};
use crate::check::{Assignment, Judgement};
use crate::files::own::{FEEDBACK_TITLE, Own};

/// More would make the output grow with the square of the class.
const MOST_SAME_AS: usize = 10;

const COLUMNS: [Column<Grade>; 11] = [
    Column { key: "student", heading: "Student", cell: |row| Cell::Text(row.student.label.clone()) },
    Column { key: "verdict", heading: "Verdict", cell: |row| Cell::Text(row.work.verdict().to_string()) },
    Column { key: "file", heading: "File", cell: |row| row.file().map_or(Cell::Missing, Cell::Text) },
    Column {
        key: "tours",
        heading: "Tours",
        cell: |row| row.work.tours().map_or(Cell::Missing, Cell::Count),
    },
    Column {
        key: "length",
        heading: "Length",
        cell: |row| row.work.length().map_or(Cell::Missing, Cell::Count),
    },
    Column { key: "tour", heading: "Tour", cell: |row| Cell::Text(row.work.ending().into()) },
    Column { key: "histogram", heading: "Histogram", cell: |row| Cell::Text(row.work.fit().into()) },
    Column { key: "same_as", heading: "Same as", cell: |row| Cell::List(row.same_as.clone()) },
    Column { key: "detail", heading: "Detail", cell: |row| Cell::Text(row.detail()) },
    Column { key: "name", heading: "Name", cell: |row| Cell::Text(row.student.name.clone()) },
    Column { key: "id", heading: "Id", cell: |row| Cell::Text(row.student.id.clone()) },
];

pub struct Grade {
    student: Student,
    pub work: Judgement,
    /// A sentence for the instructor alone, since a path may name a classmate.
    other_files: Option<String>,
    /// The first few of the students with the same numbers, and how many there are.
    same_as: Vec<String>,
    same_as_count: usize,
}

/// A file that most of the class has may be one that was handed out.
pub fn mark_samples(class: &mut [(Student, Vec<File>)]) {
    let (most, mut holders) = ((class.len() / 2).max(1), HashMap::<u64, usize>::new());
    for (_, files) in class.iter() {
        for identity in files.iter().filter_map(|file| file.identity).collect::<HashSet<_>>() {
            *holders.entry(identity).or_default() += 1;
        }
    }
    for file in class.iter_mut().flat_map(|(_, files)| files) {
        if file.role != Role::NotOutput && file.identity.is_some_and(|identity| holders[&identity] > most) {
            file.role = if file.judgement.has_output { Role::Sample } else { Role::Unread };
        }
    }
}

pub fn of_class(class: Vec<(Student, Vec<File>)>, assignment: &Assignment) -> Vec<Grade> {
    let grade = |(Student { label, name, id }, files)| {
        let student = Student { label: printable(&label), name: printable(&name), id: printable(&id) };
        let (work, other_files) = work::judge(files, assignment);
        Grade { student, work, other_files, same_as: Vec::new(), same_as_count: 0 }
    };
    let mut grades: Vec<Grade> = class.into_iter().map(grade).collect();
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
    for (index, Grade { work, .. }) in grades.iter().enumerate() {
        // The first few moves of two illegal tours may well be the same.
        if work.length().is_some() || work.histogram.is_some() {
            let numbers = (
                work.tour.as_ref().map(|tour| &tour.walk.squares),
                work.histogram.as_ref().map(|histogram| &histogram.rows),
            );
            alike.entry(numbers).or_default().push(index);
        }
    }
    alike.into_values().collect()
}

impl Grade {
    fn file(&self) -> Option<String> {
        (!self.work.file.is_empty()).then(|| self.work.file.clone())
    }

    fn sentences(&self) -> Vec<String> {
        self.work.sentences().into_iter().chain(self.other_files.clone()).collect()
    }

    fn detail(&self) -> String {
        let mut detail = self.sentences().join(" ");
        if self.same_as_count > 0 {
            detail += &format!(
                " It has the same numbers as {}.",
                counted(self.same_as_count as u64, "other student")
            );
        }
        detail
    }

    /// Feedback is for the student's eyes, so it names no other student and no path.
    pub fn write_feedback(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{FEEDBACK_TITLE} {}\n\nResult: {}", self.student.label, self.work.verdict())?;
        self.work
            .sentences()
            .iter()
            .try_for_each(|sentence| writeln!(out, "\n{}", textwrap::fill(sentence, 80)))
    }
}

pub fn write_text(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    for grade @ Grade { student, work, same_as, same_as_count, .. } in grades {
        let file = grade.file().map(|file| format!(" ({file})")).unwrap_or_default();
        writeln!(out, "{}: {}{file}", student.label, work.verdict())?;
        grade.sentences().iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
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

/// Without a byte-order mark, Excel garbles accented names.
pub fn write_csv_for_excel(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    write!(out, "\u{feff}").and_then(|()| write_csv(grades, out))
}

pub fn write_json(grades: &[Grade], out: &mut dyn Write) -> io::Result<()> {
    knight_batch::render::write_json(&Table { columns: &COLUMNS, rows: grades }, out)
}

/// Whether a text begins as the grades or the feedback do, in any of their formats.
pub fn is_grades(text: &str) -> bool {
    let (first, rest) = text.trim_start_matches('\u{feff}').split_once('\n').unwrap_or_default();
    let is_verdict =
        |verdict: &str| first.ends_with(&format!(": {verdict}")) || first.contains(&format!(": {verdict} ("));
    Own::of(first) == Own::Feedback
        || first.starts_with("student,verdict,file")
        || first.starts_with('[') && rest.contains("\"student\":") && rest.contains("\"verdict\":")
        || ["pass", "fail", "unreadable", "missing"].into_iter().any(is_verdict) && rest.starts_with("  ")
}
