//! `knight-batch grade`: a row for every student of a class.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use knight_batch::render::{counted, printable};

use crate::args::{Files, ONE_LEAP, OUTPUT, RulesArgs, Threads, TourCount};
use crate::check::{Assignment, Checker, Expected, Lengths, Part, Verdict, count_verdicts};
use crate::console::progress::Progress;
use crate::console::{Status, info, shown};
use crate::files::outputs::{Outputs, Requests};
use crate::files::own::Csv;
use crate::grade::download::{self, Archive};
use crate::grade::grader::{Grader, texts_handed_out};
use crate::grade::grades::{self, Grade};
use crate::grade::results;
use crate::grade::roster::{self, Submission};

/// Grade a class: a row for every student in a folder or a zip
///
/// It takes the download from Canvas, Moodle, Blackboard, Brightspace, Gradescope or GitHub Classroom.
/// Otherwise each folder, zip or file directly inside is one student's work. The status is 0 if all pass,
/// 2 if PATH cannot be read, and otherwise 1.
#[derive(clap::Args)]
#[command(
    after_help = "\
Examples:
  knight-batch grade submissions.zip --csv grades.csv --feedback feedback/
  knight-batch grade repositories/ --starter template/ --require complete --start all
  knight-batch grade --one output.txt",
    mut_arg("csv", |csv| csv.help("A row for each student, as CSV")),
    mut_arg("wrap", |wrap| wrap.hide(true)),
    mut_arg("piece", |piece| piece.help(ONE_LEAP)),
    mut_arg("tours", |tours| tours.help("How many tours the histogram must have [default: 1000]"))
)]
pub struct Args {
    /// The download: a folder or a zip
    path: PathBuf,
    /// PATH is one student's file, folder or zip
    #[arg(long)]
    one: bool,
    /// What a pass needs, with commas between
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "tour,histogram",
        ignore_case = true
    )]
    require: Vec<Part>,
    /// What a length in a histogram counts; a tour of 64 squares has 63 moves
    #[arg(long, value_name = "UNIT", default_value = "squares", ignore_case = true)]
    lengths: Lengths,
    /// A file, folder or zip that was handed out. A file with the same text is nobody's work
    #[arg(long, value_name = "PATH")]
    starter: Option<PathBuf>,
    #[command(flatten)]
    tours: TourCount,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    files: Files,
    /// A short text for each student, fit to send
    #[arg(long, value_name = "FOLDER", help_heading = OUTPUT)]
    feedback: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let rules = args.rules.rules()?;
    let assignment = Assignment {
        tours: args.tours.for_rules(&rules, rules.are_random()),
        required: args.require.clone(),
    };
    let starter = args.starter.as_deref().map(|path| {
        texts_handed_out(path).with_context(|| format!("cannot read '{}' (--starter)", shown(path)))
    });
    let starter = starter.transpose()?;
    let checker =
        Checker::new(Expected::of_assignment(&rules, args.lengths, &assignment)?, args.threads.count);
    let cannot_grade = || format!("cannot grade '{}'", shown(&args.path));
    let (archive, mut submissions) = args.submissions().with_context(cannot_grade)?;
    let mut grader = Grader { checker, archive, starter: starter.unwrap_or_default() };
    if !args.one {
        submissions = without_tools(submissions, &mut grader).with_context(cannot_grade)?;
    }
    let outputs = args.open_outputs(&submissions)?;
    if !args.one {
        info!("{}", roster::describe(&submissions));
        if let [only] = &submissions[..] {
            let name = printable(&only.student.label);
            info!("only '{name}' is directly inside; if that is the class's folder, grade it instead");
        }
    }

    let mut progress = Progress::new("student", submissions.len() as u64);
    let mut class = Vec::new();
    for submission in submissions {
        let files = grader.files(&submission)?;
        class.push((submission.student, files));
        progress.add_one();
    }
    progress.clear();
    if args.starter.is_none() {
        grades::mark_samples(&mut class);
    }
    let grades = grades::of_class(class, &assignment);
    outputs.write_or_rescue(&grades, grades::write_text)?;

    let verdicts: Vec<Verdict> = grades.iter().map(|grade| grade.work.verdict()).collect();
    let listed = [Verdict::Pass, Verdict::Fail, Verdict::Unreadable, Verdict::Missing];
    info!("{}: {}", counted(grades.len() as u64, "student"), count_verdicts(&verdicts, &listed));
    Ok(if verdicts.iter().all(|&verdict| verdict == Verdict::Pass) { Status::Done } else { Status::No })
}

/// A site's index or a tool's folder has no row, unless something in it reads as work.
fn without_tools(submissions: Vec<Submission>, grader: &mut Grader) -> Result<Vec<Submission>> {
    let mut students = Vec::new();
    for submission in submissions {
        let name = submission.entries[0].0.top();
        if roster::is_nobodys(name)
            && !grader.files(&submission)?.iter().any(|file| file.judgement.has_output)
        {
            info!("'{}' has no output, and is taken for nobody's work", printable(name));
        } else {
            students.push(submission);
        }
    }
    ensure!(!students.is_empty(), "there is no student's work in it");
    Ok(students)
}

impl Args {
    fn submissions(&self) -> Result<(Archive, Vec<Submission>)> {
        let (mut archive, mut entries) =
            if self.one { download::of_one(&self.path) } else { download::of_class(&self.path) }?;
        let requests = self.requests();
        let outputs: Vec<&Path> = requests.iter().map(|(_, path)| path).collect();
        results::leave_out_earlier(&mut entries, &outputs, self.feedback.as_deref());
        let whole = std::path::absolute(&self.path)?;
        let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        if self.one {
            return Ok((archive, vec![Submission::of_one(name.into(), entries)]));
        }
        // The files that were handed out may lie among those handed in.
        if let Some(starter) = self.starter.as_deref().and_then(|starter| starter.canonicalize().ok()) {
            let is_starter = |path: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(&starter));
            entries.retain(|entry| !entry.on_disk().is_some_and(is_starter));
        }
        if let Some(download) = roster::lone_download(&entries) {
            (archive, entries) = download;
        }
        roster::unwrap(&mut entries, (!whole.is_dir()).then_some(&name));
        roster::unwrap_sections(&mut entries);
        let submissions = roster::submissions(entries, &mut archive);
        Ok((archive, submissions))
    }

    fn requests(&self) -> Requests<[Grade]> {
        let requests =
            self.files.requests(grades::write_text, grades::write_csv, grades::write_json, Csv::Grades);
        requests.with_csv_file_as(grades::write_csv_for_excel)
    }

    fn open_outputs(&self, submissions: &[Submission]) -> Result<Outputs<[Grade]>> {
        let mut requests = self.requests();
        if self.files.shows_text() {
            requests = requests.add_stdout(grades::write_text);
        }
        if let Some(folder) = &self.feedback {
            results::protect_from_feedback(folder, submissions)?;
            let paths = results::feedback_paths(folder, submissions);
            requests =
                requests.add_feedback(folder, paths, |grades, index, out| grades[index].write_feedback(out));
        }
        let handed_in: Vec<&Path> =
            [&self.path].into_iter().chain(&self.starter).map(PathBuf::as_path).collect();
        results::protect(requests.iter(), &handed_in, submissions)?;
        requests.open(&self.rules.inputs())
    }
}
