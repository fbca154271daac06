//! Which of one student's files are graded.

use knight_batch::render::counted;

use crate::check::{Assignment, Finding, HistogramVerdict, Verdict};

const MOST_FILES_NAMED: usize = 3;

#[derive(Clone, Default)]
pub struct Student {
    /// No other student has it.
    pub label: String,
    /// As the course's site gives them, or empty.
    pub name: String,
    pub id: String,
}

pub struct File {
    pub finding: Finding,
    /// The same for two students' files with one path and text.
    pub identity: Option<u64>,
}

pub struct Work {
    pub student: Student,
    pub files: Vec<File>,
    pub earlier_attempts: usize,
}

/// A README may show the course's own sample of the output.
fn is_readme(finding: &Finding) -> bool {
    finding.file.rsplit('/').next().is_some_and(|name| name.to_lowercase().contains("readme"))
}

impl Work {
    /// `is_common` tells the files that most of the class has.
    pub(super) fn grade(&self, assignment: &Assignment, is_common: impl Fn(&File) -> bool) -> Finding {
        // What may be a sample is graded only if there is no other output.
        let standing = |file: &File| (!file.finding.is_blank, !is_common(file), !is_readme(&file.finding));
        let files = || {
            self.files
                .iter()
                .filter(|file| !file.finding.is_blank || !is_readme(&file.finding) && !is_common(file))
        };
        let best_standing = files().map(standing).max();
        let own: Vec<&Finding> =
            files().filter(|file| Some(standing(file)) == best_standing).map(|file| &file.finding).collect();

        let singly = own.iter().map(|&finding| (finding.clone(), [finding; 2]));
        let candidates = singly.chain(in_two_files(&own, assignment)).map(|(mut finding, parts)| {
            assignment.hold(&mut finding);
            (finding, parts)
        });
        let best = candidates.min_by_key(|(finding, _)| std::cmp::Reverse(nearness(finding, assignment)));
        let Some((mut finding, parts)) = best else { return self.with_attempts(Finding::missing()) };

        let zero_rows = finding.counts.iter().filter(|row| row.1 == 0).count() as u64;
        let is_graded = |file: &File| parts.iter().any(|part| std::ptr::eq(*part, &file.finding));
        // Beside a sample, a file with nothing to judge may be the student's own run, which crashed.
        let may_be_a_sample = files().any(|file| is_graded(file) && is_common(file));
        let others: Vec<&str> = files()
            .filter(|file| !is_graded(file) && (may_be_a_sample || !file.finding.is_blank))
            .map(|file| file.finding.file.as_str())
            .collect();
        let remarks = [
            (zero_rows > 0).then(|| {
                format!(
                    "The histogram has {} of zero tours, which could be left out.",
                    counted(zero_rows, "row")
                )
            }),
            finding.is_own.then(|| "This file is knight-batch's own report, not another program's.".into()),
            is_readme(&finding).then(|| "This is a README, so its output may be only a sample.".into()),
            may_be_a_sample.then(|| {
                "Most of the class has this same file, so it may be a sample that was handed out.".into()
            }),
            (!others.is_empty()).then(|| {
                let more = if others.len() > MOST_FILES_NAMED { " and more" } else { "" };
                format!(
                    "Only one piece of work is graded, so these were not: {}{more}.",
                    others[..others.len().min(MOST_FILES_NAMED)].join(", ")
                )
            }),
        ];
        finding.detail.extend(remarks.into_iter().flatten());
        self.with_attempts(finding)
    }

    fn with_attempts(&self, mut finding: Finding) -> Finding {
        if self.earlier_attempts > 0 {
            finding.detail.push(format!(
                "This is the last of {} attempts, and the others were not graded.",
                self.earlier_attempts + 1
            ));
        }
        finding
    }
}

/// The best tour in one file and the histogram in another, as one finding. A file that was not
/// understood may be either.
fn in_two_files<'a>(files: &[&'a Finding], assignment: &Assignment) -> Option<(Finding, [&'a Finding; 2])> {
    let files = || {
        files
            .iter()
            .copied()
            .filter(|file| !file.is_blank && assignment.needs_tour() && assignment.needs_histogram())
    };
    let histogram =
        files().filter(|file| file.walk.is_none()).max_by_key(|file| nearness(file, assignment))?;
    let tours = files().filter(|file| file.counts.is_empty() && !std::ptr::eq(*file, histogram));
    let tour = tours.max_by_key(|file| {
        (file.length.is_some() && file.length == histogram.longest(), nearness(file, assignment))
    })?;

    let mut both =
        Finding { histogram: histogram.histogram, counts: histogram.counts.clone(), ..tour.clone() };
    both.verdict = if histogram.verdict == Verdict::Fail || tour.verdict == Verdict::Pass {
        histogram.verdict
    } else {
        tour.verdict
    };
    both.detail.push(format!("The rest of the work is in {}.", histogram.file));
    both.detail.extend(histogram.detail.iter().cloned());
    if !assignment.needs_whole_tour() {
        both.compare_with_longest();
    }
    Some((both, [tour, histogram]))
}

/// Higher for work that comes nearer to the assignment. Half of it fails, but what was not understood may be whole.
fn nearness(finding: &Finding, assignment: &Assignment) -> impl Ord + use<> {
    let parts = usize::from(finding.walk.is_some()) + usize::from(finding.tours().is_some());
    let right = [
        finding.length.is_some(),
        finding.tours() == Some(assignment.tours),
        finding.histogram == HistogramVerdict::Fits,
    ];
    (
        finding.verdict == Verdict::Pass,
        parts,
        right.into_iter().filter(|&is_right| is_right).count(),
        finding.verdict == Verdict::Unreadable,
        !finding.is_own,
    )
}
