//! `knight-batch count`: the exact number of tours.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::batch::thread_pool;
use crate::chess::Graph;
use crate::cli::advice;
use crate::cli::args::{BoardList, Files, PieceArgs, Threads, in_ranges, memory, typed};
use crate::cli::console::progress::Share;
use crate::cli::console::{Status, fail, note, signals};
use crate::cli::files::earlier::is_table;
use crate::cli::files::outputs::rescue;
use crate::cli::system::available_memory;
use crate::count::{Limits, MOST_SLOTS, Tours, Unfit, count};
use crate::error::Error;
use crate::report::counts::{CountRow, Counts};
use crate::walk::{CommandLine, Start, Strategy, spell_graph};

/// The program itself, and what each thread holds for the moment.
const RESERVE: u64 = 16 << 20;
const BYTES_PER_THREAD: u64 = 128 << 20;
/// The rest is lost between the allocator's blocks.
const SHARE_FOR_STATES: f64 = 0.75;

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
    let question =
        |&graph: &Graph| Ok((graph, args.tours(graph).with_context(|| format!("cannot count {graph}"))?));
    let questions: Vec<(Graph, Tours)> = graphs.iter().map(question).collect::<Result<_>>()?;
    let is_earlier_csv = |csv: &str| is_table(csv, &Counts::keys());
    let requests =
        args.files.requests(Counts::write_text, Counts::write_csv, Counts::write_json, is_earlier_csv);
    let outputs = requests.or_stdout(Counts::write_text).open(&args.piece.inputs())?;
    signals::catch();

    let mut counts = Counts { command: args.command(&graphs), rows: Vec::new() };
    if let Err(error) = fill(&mut counts, &questions, args).and_then(|()| outputs.write(&counts)) {
        let status = fail(&error);
        if !counts.rows.is_empty() {
            let heading = format!("{} of {} rows were finished.", counts.rows.len(), questions.len());
            rescue(&heading, |out| counts.write_text(out));
        }
        return Ok(status);
    }
    Ok(if counts.rows.iter().all(|row| row.undirected.is_some()) { Status::Done } else { Status::Undecided })
}

/// Adds a row for each question, until a signal comes.
fn fill(counts: &mut Counts, questions: &[(Graph, Tours)], args: &Args) -> Result<()> {
    let memory = available_memory().map_or(args.memory, |available| available.min(args.memory));
    let pool = thread_pool(args.threads.count, memory / BYTES_PER_THREAD)?;
    let bytes = (memory.saturating_sub(RESERVE) as f64 * SHARE_FOR_STATES) as usize;
    let limits = Limits { stop: Some(signals::stop()), ..Limits::of_memory(bytes) };
    let progress = Mutex::new(Share::new());
    let clear_progress = || progress.lock().unwrap_or_else(PoisonError::into_inner).clear();
    for (done, &(graph, tours)) in questions.iter().enumerate() {
        let on_progress = |share: f64| {
            // A thread that finds another showing the progress need not wait to show its own.
            if let Ok(mut progress) = progress.try_lock() {
                progress.update((done as f64 + share) / questions.len() as f64);
            }
        };
        let counted = pool.install(|| count(&graph, tours, limits, &on_progress));
        if let Err(unfit) = counted {
            clear_progress();
            signals::check()?;
            note!("{graph} does not fit: {}", why(unfit, &graph, memory, args.memory));
        }
        counts.rows.push(CountRow { graph, tours, undirected: counted.ok() });
    }
    clear_progress();
    Ok(())
}

impl Args {
    fn tours(&self, graph: Graph) -> Result<Tours> {
        let start =
            self.piece.start.as_ref().map(|_| self.piece.rules(graph, Strategy::Random)).transpose()?;
        Ok(match start.map(|rules| rules.start) {
            Some(Start::Random) => return Err(Error::invalid("--start", "random", "a square, or all").into()),
            _ if self.closed => Tours::Perfect,
            Some(Start::Square(square)) => Tours::CompleteFrom(square),
            _ => Tours::Complete,
        })
    }

    fn command(&self, graphs: &[Graph]) -> CommandLine {
        let sizes: Vec<_> = graphs.iter().map(Graph::size).collect();
        let start =
            self.piece.start.as_ref().filter(|_| !self.closed).map_or("all".into(), ToString::to_string);
        CommandLine::new("knight-batch count", spell_graph(&graphs[0]))
            .with("--board", in_ranges(&sizes))
            .with("--start", start)
            .with("--closed", self.closed.then(String::new))
    }
}

/// `memory` is what the count had, which may be less than was `asked` for.
fn why(unfit: Unfit, graph: &Graph, memory: u64, asked: u64) -> String {
    let cause = match unfit {
        Unfit::Width => {
            format!("it is too wide, as over {MOST_SLOTS} squares would have to be followed at once")
        }
        Unfit::Stopped => "it was interrupted".into(),
        Unfit::Digits => "its count has too many digits".into(),
        Unfit::Memory | Unfit::Work if memory < asked => {
            format!("it needs more than the {}M of memory that it can have here", memory >> 20)
        }
        Unfit::Memory | Unfit::Work => format!(
            "it needs more than {}M of memory. More --memory helps up to about 8x8, which takes 1G with --closed and 20G without",
            memory >> 20
        ),
    };
    format!("{cause}.{}", advice::instead_of("count", graph))
}
