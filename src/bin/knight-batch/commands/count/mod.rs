//! `knight-batch count`: the exact number of tours.

mod view;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use knight_batch::{Census, CommandLine, Count, Error, Graph, Rules, SquareName, Start, count};

use self::view::{CountReport, CountRow};
use crate::advice;
use crate::args::{BoardList, Extent, Files, PieceArgs, Threads, in_ranges, memory, typed};
use crate::console::progress::Share;
use crate::console::{Status, fail, note, signals};
use crate::files::outputs::rescue;
use crate::files::own::Csv;
use crate::system::available_memory;

/// Count a board's complete or perfect (closed) tours exactly, up to the chessboard's
///
/// Its time and memory grow steeply with a board's shorter side, and only gently with the longer one.
/// The status is 3 if some board does not fit, and the others are still counted.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Settings",
    after_help = "\
Examples:
  knight-batch count --closed
  knight-batch count --board 6x7 --start a6
  knight-batch count --board 3x4..3x100 --csv counts.csv",
    mut_arg("start", |start| start.help("Count the tours from one square, such as b1 or 7,1; or from all [default: all]")),
    mut_arg("csv", |csv| csv.help("A row for each board, as CSV"))
)]
pub struct Args {
    #[command(flatten)]
    boards: BoardList,
    /// Count perfect tours, which end one move from their start. The start then changes nothing
    #[arg(long)]
    closed: bool,
    /// Count the complete tours that end on this square
    #[arg(long, value_name = "SQUARE", conflicts_with = "closed", allow_hyphen_values = true, value_parser = typed(str::parse::<SquareName>))]
    end: Option<SquareName>,
    #[command(flatten)]
    piece: PieceArgs,
    #[command(flatten)]
    threads: Threads,
    /// The most memory that it may use, such as 500M or 16G
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = typed(memory), help_heading = "Execution")]
    memory: u64,
    #[command(flatten)]
    files: Files,
}

pub fn run(args: &Args) -> Result<Status> {
    let graphs = args.boards.graphs(&args.piece)?;
    let memory = available_memory().map_or(args.memory, |available| available.min(args.memory));
    let census = |&graph: &Graph| args.census(graph, memory).with_context(|| format!("cannot count {graph}"));
    let censuses: Vec<Census> = graphs.iter().map(census).collect::<Result<_>>()?;
    let requests = args.files.requests(
        CountReport::write_text,
        CountReport::write_csv,
        CountReport::write_json,
        Csv::Counts,
    );
    let outputs = requests.or_stdout(CountReport::write_text).open(&args.piece.inputs())?;
    signals::catch();

    let mut counts = CountReport { command: args.command(&graphs), rows: Vec::new() };
    if let Err(error) = fill(&mut counts, &censuses, args).and_then(|()| outputs.write(&counts)) {
        let status = fail(&error);
        if !counts.rows.is_empty() {
            let heading = format!("{} of {} rows were finished.", counts.rows.len(), censuses.len());
            rescue(&heading, |out| counts.write_text(out));
        }
        return Ok(status);
    }
    let is_counted = |row: &CountRow| matches!(row.count, Count::Counted { .. });
    Ok(if counts.rows.iter().all(is_counted) { Status::Done } else { Status::Undecided })
}

/// Adds a row for each census, until a signal comes.
fn fill(counts: &mut CountReport, censuses: &[Census], args: &Args) -> Result<()> {
    let progress = Share::new();
    for (done, census) in censuses.iter().enumerate() {
        let on_progress = |share: f64| progress.update((done as f64 + share) / censuses.len() as f64);
        let count = count(census, args.threads.controls().on_progress(&on_progress))?;
        if !matches!(count, Count::Counted { .. }) {
            progress.clear();
            signals::check()?;
            note!("{} does not fit: {}", census.graph, why(&count, census, args.memory));
        }
        counts.rows.push(CountRow { census: census.clone(), count });
    }
    progress.clear();
    Ok(())
}

impl Args {
    fn census(&self, graph: Graph, memory: u64) -> Result<Census> {
        let mut census = Census::new(graph);
        (census.closed, census.memory, census.stop) = (self.closed, memory, Arc::clone(signals::stop()));
        if self.piece.start.is_some() {
            let start = self.piece.started(Rules::new(graph))?.start;
            ensure!(start != Start::Random, Error::invalid("--start", "random", "a square, or all"));
            if !self.closed {
                census.start = start.square();
            }
        }
        if let Some(end) = &self.end {
            let end = graph.size().locate(end).map_err(|error| error.for_option("--end"))?;
            census.end = Some(graph.require(end, "--end")?);
        }
        Ok(census)
    }

    fn command(&self, graphs: &[Graph]) -> CommandLine {
        let sizes: Vec<_> = graphs.iter().map(|graph| Extent::Finite(graph.size())).collect();
        let start = match &self.piece.start {
            Some(start) if !self.closed => start.to_string(),
            _ => "all".into(),
        };
        CommandLine::of_graph("knight-batch count", &graphs[0])
            .with("--board", in_ranges(&sizes))
            .with("--start", start)
            .with("--end", self.end.as_ref().map(SquareName::to_string))
            .with("--closed", self.closed.then(String::new))
    }
}

/// The census may have had less memory than was `asked` for.
fn why(count: &Count, census: &Census, asked: u64) -> String {
    let megabytes = census.memory >> 20;
    let cause = match count {
        Count::TooWide => {
            format!(
                "it is too wide, as over {} squares would have to be followed at once",
                Census::MOST_FOLLOWED
            )
        }
        Count::TooManyDigits => "its count has too many digits".into(),
        _ if census.memory < asked => {
            format!("it needs more than the {megabytes}M of memory that it can have here")
        }
        _ => format!(
            "it needs more than {megabytes}M of memory. For a knight, more --memory helps up to about 8x8, which takes 1G with --closed and 20G without"
        ),
    };
    format!("{cause}.{}", advice::instead_of("count", &census.graph))
}
