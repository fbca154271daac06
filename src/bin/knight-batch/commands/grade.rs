//! `knight-batch grade`: a row for every student of a class.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use knight_batch::render::counted;

use crate::args::{Files, OUTPUT, RulesArgs, Threads, TourCount, typed};
use crate::check::{Assignment, Checker, Expected, Part, Verdict, VerdictCounts};
use crate::console::progress::Progress;
use crate::console::{Status, info, shown};
use crate::files::earlier::is_table;
use crate::files::outputs::Outputs;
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
    mut_arg("tours", |tours| tours.help("How many tours the histogram must have [default: 1000]"))
)]
pub struct Args {
    /// The download: a folder or a zip
    path: PathBuf,
    /// PATH is one student's file, folder or zip
    #[arg(long)]
    one: bool,
    /// What a pass needs, with commas between: tour (a finished one), complete, perfect (closed), histogram
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "tour,histogram", value_parser = typed(str::parse::<Part>))]
    require: Vec<Part>,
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
    let assignment = Assignment { tours: args.tours.for_rules(&rules), required: args.require.clone() };
    let starter = args.starter.as_deref().map(|path| {
        texts_handed_out(path).with_context(|| format!("cannot read '{}' (--starter)", shown(path)))
    });
    let starter = starter.transpose()?;
    let (archive, submissions) =
        args.submissions().with_context(|| format!("cannot grade '{}'", shown(&args.path)))?;
    let outputs = args.open_outputs(&submissions)?;
    if !args.one {
        info!("{}", roster::describe(&submissions));
        if let [only] = &submissions[..] {
            info!(
                "only '{}' is directly inside; if that is the class's folder, grade it instead",
                shown(Path::new(&only.student.label))
            );
        }
    }

    let checker = Checker::new(Expected::of_assignment(&rules, &assignment)?, args.threads.count);
    let finds_samples = starter.is_none();
    let mut grader = Grader {
        checker,
        archive,
        is_one_project: args.one && args.path.is_dir(),
        starter: starter.unwrap_or_default(),
    };
    let mut progress = Progress::new("student", submissions.len() as u64);
    let mut class = Vec::new();
    for submission in submissions {
        class.push(grader.work(submission)?);
        progress.add_one();
    }
    progress.clear();
    let grades = grades::of_class(class, &assignment, finds_samples);
    outputs.write_or_rescue(&grades, grades::write_text)?;

    let tally = VerdictCounts::of(grades.iter().map(|grade| &grade.finding));
    info!("{}: {tally}, {} missing", counted(grades.len() as u64, "student"), tally.count(Verdict::Missing));
    Ok(if tally.count(Verdict::Pass) == grades.len() { Status::Done } else { Status::No })
}

impl Args {
    fn submissions(&self) -> Result<(Archive, Vec<Submission>)> {
        let (mut archive, mut entries) =
            if self.one { download::of_one(&self.path) } else { download::of_class(&self.path) }?;
        results::pass_over_earlier(&mut entries, self.feedback.as_deref());
        let whole = std::path::absolute(&self.path)?;
        let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() }
            .unwrap_or_default()
            .to_string_lossy();
        if self.one {
            return Ok((archive, vec![Submission::of_one(name.into(), entries)]));
        }
        // The files that were handed out may lie among those handed in.
        if let Some(starter) = self.starter.as_deref().and_then(|starter| starter.canonicalize().ok()) {
            let is_starter = |path: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(&starter));
            entries.retain(|entry| !entry.on_disk().is_some_and(is_starter));
        }
        roster::unwrap(&mut entries, (!whole.is_dir()).then_some(&name));
        roster::unwrap_sections(&mut entries);
        let submissions = roster::submissions(entries, &mut archive);
        ensure!(!submissions.is_empty(), "there is no student's work in it");
        Ok((archive, submissions))
    }

    fn open_outputs(&self, submissions: &[Submission]) -> Result<Outputs<[Grade]>> {
        let mut requests =
            self.files.requests(grades::write_text, grades::write_csv, grades::write_json, |csv| {
                is_table(csv, &grades::COLUMNS)
            });
        if self.files.shows_text() {
            requests = requests.add_stdout(grades::write_text);
        }
        if let Some(folder) = &self.feedback {
            results::protect_from_feedback(folder, submissions)?;
            let paths = results::feedback_paths(folder, submissions);
            requests = requests.add_folder(
                "--feedback",
                folder,
                paths,
                |grades, index, out| grades[index].write_feedback(out),
                grades::is_feedback,
            );
        }
        let handed_in: Vec<&Path> =
            [&self.path].into_iter().chain(&self.starter).map(PathBuf::as_path).collect();
        results::protect(requests.iter(), &handed_in, submissions)?;
        requests.open(&self.rules.inputs())
    }
}
