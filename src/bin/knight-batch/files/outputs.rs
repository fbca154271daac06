//! Writing results: every path is tried before the work, and no file is replaced until every
//! output has been written whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::channel::Channel;
use super::draft::{Commit, Draft};
use super::extensions::refuse_misleading;
use super::folder::{Folder, RenderOne};
use super::own::{Csv, Own};
use super::paths::{Target, folder_of, identity, input_identity, target};
use super::writing::{Name, STDOUT, buffered};
use crate::console::{info, note, shown, signals};
use crate::system::{self, is_closed_pipe};

/// What messages call the CSV that goes with a text, and that no option names.
pub const CSV_BESIDE: &str = "the CSV beside --out";

/// Work that took this long is worth more than a tidy error message if its files cannot be written.
pub const WORTH_RESCUING: Duration = Duration::from_secs(5);

/// One way to write a result.
pub type Render<T> = fn(&T, &mut dyn Write) -> io::Result<()>;

/// A file that the command reads, with what to call it. No output may be that file.
pub type Input<'a> = (&'a str, &'a Path);

/// The outputs that were asked for, in the order of their "wrote" lines.
pub struct Requests<T: ?Sized> {
    asked: Vec<Request<T>>,
    /// Every option that was added, whether or not it had a path.
    offered: Vec<&'static str>,
    folder: Option<Folder<T>>,
}

struct Request<T: ?Sized> {
    option: &'static str,
    path: PathBuf,
    /// `None` if the output is live, which means written while the work goes on.
    render: Option<Render<T>>,
    /// If the program chose the path, only an earlier file of this kind may be replaced there.
    kind: Option<Own<'static>>,
}

impl<T: ?Sized> Requests<T> {
    pub fn new() -> Self {
        Self { asked: Vec::new(), offered: Vec::new(), folder: None }
    }

    pub fn add(mut self, option: &'static str, path: Option<&Path>, render: Render<T>) -> Self {
        self.offered.push(option);
        self.asked.extend(path.map(|path| Request {
            option,
            path: path.into(),
            render: Some(render),
            kind: None,
        }));
        self
    }

    pub fn add_csv_beside(mut self, path: Option<PathBuf>, render: Render<T>, csv: Csv) -> Self {
        let (option, kind) = (CSV_BESIDE, Some(Own::Csv(csv)));
        self.asked.extend(path.map(|path| Request { option, path, render: Some(render), kind }));
        self
    }

    pub fn add_live(mut self, option: &'static str, path: Option<&Path>) -> Self {
        self.asked.extend(path.map(|path| Request { option, path: path.into(), render: None, kind: None }));
        self
    }

    /// A folder of feedback, with the files at `paths`. `render` is given each one's place among them.
    pub fn add_feedback(self, folder: &Path, paths: Vec<PathBuf>, render: RenderOne<T>) -> Self {
        let name = Name { option: "--feedback", path: folder.into() };
        Self { folder: Some(Folder { name, paths, render, kind: Own::Feedback, is_new: false }), ..self }
    }

    pub fn add_stdout(self, render: Render<T>) -> Self {
        self.add(STDOUT, Some(Path::new("-")), render)
    }

    /// Uses standard output if nothing else was asked for.
    pub fn or_stdout(self, render: Render<T>) -> Self {
        if self.asked.is_empty() { self.add_stdout(render) } else { self }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let in_folder = self
            .folder
            .iter()
            .flat_map(|folder| folder.paths.iter().map(|path| (folder.name.option, path.as_path())));
        self.asked.iter().map(|request| (request.option, request.path.as_path())).chain(in_folder)
    }

    /// A CSV that goes to a file, and not to a pipe or a terminal, is written by `render` instead.
    pub fn with_csv_file_as(mut self, render: Render<T>) -> Self {
        for request in &mut self.asked {
            if matches!(request.option, "--csv" | CSV_BESIDE)
                && matches!(target(&request.path), Target::File(_))
            {
                request.render = Some(render);
            }
        }
        self
    }

    /// Returns the path that the option had.
    pub fn remove(&mut self, option: &str) -> Option<PathBuf> {
        let index = self.asked.iter().position(|request| request.option == option)?;
        Some(self.asked.remove(index).path)
    }

    /// Tries every path, so that a bad one is found before the work.
    pub fn open(mut self, inputs: &[Input]) -> Result<Outputs<T>> {
        for Request { option, path, .. } in &self.asked {
            refuse_misleading(option, path, &self.offered)?;
        }
        if let Some(folder) = &mut self.folder {
            folder.make()?;
        }
        let inputs = inputs.iter().filter_map(|&(role, path)| Some((role, input_identity(path)?)));
        let mut taken: Vec<_> = inputs.collect();
        for (place, (option, path)) in self.iter().enumerate() {
            let identity = identity(path);
            if let Some((other, _)) = taken.iter().find(|(_, taken)| taken.is_same_file(&identity)) {
                bail!("{option} and {other} are the same file, '{}'; give each its own path", shown(path));
            }
            // The files of a folder have names of their own, and are too many to compare in pairs.
            if place < self.asked.len() {
                taken.push((option, identity));
            }
        }
        let mut outputs = Vec::new();
        for Request { option, path, render, kind } in self.asked {
            ensure!(
                kind.is_none_or(|kind| kind.may_replace(&path)),
                "{option} would replace '{}', which is not an earlier output of this kind; give --out another name, or say \
                 with --csv PATH where the CSV goes",
                shown(&path)
            );
            outputs.push((Output::open(option, path)?, render));
        }
        if let Some(folder) = &self.folder {
            folder.try_paths()?;
        }
        Ok(Outputs { outputs, folder: self.folder, opened: Instant::now() })
    }
}

pub struct Outputs<T: ?Sized> {
    outputs: Vec<(Output, Option<Render<T>>)>,
    folder: Option<Folder<T>>,
    /// When the work began.
    opened: Instant,
}

impl<T: ?Sized> Outputs<T> {
    pub fn len(&self) -> usize {
        self.outputs.len()
    }

    pub fn live(&mut self) -> Option<&mut Output> {
        self.outputs.iter_mut().find(|(_, render)| render.is_none()).map(|(output, _)| output)
    }

    /// Like [`Self::write`], but if that fails after long work, the result goes to standard error as `text`.
    pub fn write_or_rescue(self, value: &T, text: Render<T>) -> Result<()> {
        let is_worth_rescuing = self.opened.elapsed() >= WORTH_RESCUING;
        let written = self.write(value);
        if written.is_err() && is_worth_rescuing {
            rescue("The result, which could not be written, follows.", |out| text(value, out));
        }
        written
    }

    /// Writes every output, and only then replaces the files. Fails with [`signals::Interrupted`] if
    /// a signal comes before the first file is replaced.
    pub fn write(self, value: &T) -> Result<()> {
        signals::catch();
        let mut drafts = Vec::new();
        for (mut output, render) in self.outputs {
            signals::check()?;
            output.append(&mut |out| render.map_or(Ok(()), |render| render(value, out)))?;
            if let Destination::File(_, Some(mut draft)) = output.destination {
                output.name.explain(draft.seal())?;
                drafts.push((output.name, draft));
            }
        }

        let in_folder = self.folder.as_ref().map(|folder| folder.draft(value)).transpose()?;

        signals::pass_point_of_no_return()?;
        replace_files(drafts, self.folder.as_ref().map(|folder| &folder.name).zip(in_folder))
    }
}

/// Puts the drafts in their places, and then a folder's files.
fn replace_files(drafts: Vec<(Name, Draft)>, folder: Option<(&Name, Vec<Commit>)>) -> Result<()> {
    let mut replaced = Vec::new();
    for (name, mut draft) in drafts {
        draft.commit().with_context(|| match &replaced[..] {
            [] => format!("cannot write {name}"),
            _ => format!("wrote {}, but cannot write {name}", replaced.join(" and ")),
        })?;
        replaced.push(shown(&name.path));
    }
    if let Some((folder, commits)) = folder {
        commits
            .into_iter()
            .try_for_each(|commit| commit())
            .with_context(|| format!("cannot write all of {folder}"))?;
    }
    for path in replaced {
        info!("wrote {path}");
    }
    Ok(())
}

pub struct Output {
    name: Name,
    destination: Destination,
}

enum Destination {
    /// Held open from the start, because the reader of a pipe takes a close for the end.
    Channel(Channel),
    /// With its draft, once something has been written.
    File(PathBuf, Option<Draft>),
}

impl Output {
    fn open(option: &'static str, path: PathBuf) -> Result<Self> {
        let name = Name { option, path };
        let destination = try_path(&name.path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, destination })
    }

    /// Returns whether anyone is still reading.
    pub fn append(&mut self, render: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
        let outcome = match &mut self.destination {
            Destination::Channel(channel) => match buffered(&mut *channel, render) {
                Err(error) if is_closed_pipe(&error) => Ok(false),
                written => written.map(|()| channel.has_reader()),
            },
            Destination::File(_, Some(draft)) => buffered(draft, render).map(|()| true),
            Destination::File(path, draft) => {
                Draft::new(path).and_then(|new| buffered(draft.insert(new), render)).map(|()| true)
            }
        };
        self.name.explain(outcome)
    }
}

fn try_path(path: &Path) -> io::Result<Destination> {
    Ok(match target(path) {
        Target::Stdout => Destination::Channel(Channel::standard(io::stdout())?),
        Target::Channel => Destination::Channel(Channel::new(system::open_channel(path)?)),
        Target::File(file) => {
            Draft::remove_stale(std::slice::from_ref(&file));
            // Making a draft, and dropping it, shows that the file can be written.
            Draft::new(&file)?;
            system::try_name(folder_of(&file), file.file_name().unwrap_or_default())?;
            Destination::File(file, None)
        }
    })
}

/// Writes to standard output.
pub fn print(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let printed = Channel::standard(io::stdout()).and_then(|out| buffered(out, render));
    unless_reader_left(printed).context("cannot write standard output")
}

/// Puts work that could not go to its files on standard error, under `heading`.
pub fn rescue(heading: &str, render: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    // The signal that ended the work must not cut this short too.
    signals::forget();
    note!("{heading}\n");
    // There is nowhere left to report a failure.
    let _ = Channel::standard(io::stderr()).and_then(|errors| buffered(errors, render));
}

/// A reader that has seen enough, like `head`, is not a failure.
pub fn unless_reader_left(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}
