//! Writing results: every path is tried before the work, and no file is replaced until every
//! output has been written whole.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;

use super::console::{note, shown};
use super::paths::{Target, identity, is_dash, target};

/// One output that was asked for.
pub(super) struct Request<Content> {
    pub(super) option: &'static str,
    pub(super) path: PathBuf,
    pub(super) content: Content,
}

impl<Content> Request<Content> {
    /// The options that were given a path.
    pub(super) fn all_named<const N: usize>(
        options: [(&'static str, &Option<PathBuf>, Content); N],
    ) -> Vec<Self> {
        options
            .into_iter()
            .filter_map(|(option, path, content)| Some(Self { option, path: path.clone()?, content }))
            .collect()
    }

    pub(super) fn stdout(content: Content) -> Self {
        Self { option: "standard output", path: "-".into(), content }
    }

    /// `requests`, or if there are none, `default` on standard output.
    pub(super) fn or_stdout(requests: Vec<Self>, default: Content) -> Vec<Self> {
        if requests.is_empty() { vec![Self::stdout(default)] } else { requests }
    }

    fn name(&self) -> String {
        if is_dash(&self.path) {
            "standard output".into()
        } else {
            format!("'{}' ({})", shown(&self.path), self.option)
        }
    }
}

enum Destination {
    Stdout,
    /// Held open from the start, because the reader of a pipe takes a close for the end.
    Stream(File),
    File(PathBuf),
}

pub(super) struct Outputs<Content>(Vec<(Request<Content>, Destination)>);

impl<Content> Outputs<Content> {
    /// Tries every path. `inputs` are files that no output may be, with what to call them.
    pub(super) fn open<'a>(
        requests: Vec<Request<Content>>,
        inputs: impl IntoIterator<Item = (&'a str, &'a Path)>,
    ) -> Result<Self> {
        let inputs = inputs
            .into_iter()
            .map(|(role, path)| (role, identity(if is_dash(path) { Path::new("/dev/stdin") } else { path })));
        let mut taken: Vec<_> = inputs.collect();
        for request in &requests {
            let identity = identity(&request.path);
            if let Some((other, _)) = taken.iter().find(|(_, taken)| *taken == identity) {
                bail!(
                    "{} and {other} are the same file, '{}'; give each its own path",
                    request.option,
                    shown(&request.path)
                );
            }
            taken.push((request.option, identity));
        }
        let open = |request: Request<Content>| {
            let destination =
                try_path(&request.path).with_context(|| format!("cannot write {}", request.name()))?;
            Ok((request, destination))
        };
        requests.into_iter().map(open).collect::<Result<_>>().map(Self)
    }

    pub(super) fn write(
        self,
        quiet: bool,
        mut render: impl FnMut(&Content, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let mut written = Vec::new();
        for (request, destination) in self.0 {
            let render = |out: &mut dyn Write| render(&request.content, out);
            let outcome = match destination {
                Destination::Stdout => {
                    unless_reader_left(buffered(io::stdout().lock(), render)).map(|()| None)
                }
                Destination::Stream(stream) => unless_reader_left(buffered(stream, render)).map(|()| None),
                Destination::File(path) => draft(&path, render).map(Some),
            };
            let draft = outcome.with_context(|| format!("cannot write {}", request.name()))?;
            written.extend(draft.map(|draft| (request, draft)));
        }
        for (request, draft) in written {
            draft.commit().with_context(|| format!("cannot write {}", request.name()))?;
            if !quiet {
                note!("wrote {}", shown(&request.path));
            }
        }
        Ok(())
    }
}

fn try_path(path: &Path) -> io::Result<Destination> {
    Ok(match target(path) {
        Target::Stdout => Destination::Stdout,
        Target::Stream => Destination::Stream(OpenOptions::new().append(true).open(path)?),
        Target::File(file) => {
            if file.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::Error::other("it names a folder"));
            }
            // A rename would replace even a read-only file, and finds a bad name only at the end.
            match OpenOptions::new().append(true).open(&file) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => AtomicWriteFile::open(&file)?.discard()?,
            }
            Destination::File(file)
        }
    })
}

/// The new content of `path`, safely on disk, which replaces the old when it is committed.
pub(super) fn draft(
    path: &Path,
    render: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<AtomicWriteFile> {
    let mut draft = AtomicWriteFile::open(path)?;
    buffered(&mut draft, render)?;
    // Some file systems report a full disk only now.
    draft.sync_data()?;
    Ok(draft)
}

pub(super) fn buffered(
    out: impl Write,
    render: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    render(&mut out)?;
    out.flush()
}

/// Writes to standard output.
pub(super) fn print(render: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    unless_reader_left(buffered(io::stdout().lock(), render)).context("cannot write standard output")
}

/// A reader that has seen enough, like `head`, is not a failure.
pub(super) fn unless_reader_left(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
