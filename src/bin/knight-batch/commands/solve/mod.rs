//! `knight-batch solve`: a tour, or the reason that there is none.

mod view;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use knight_batch::{Answer, CommandLine, Error, Puzzle, SquareName, Start, solve};

use self::view::Solution;
use crate::args::{OUTPUT, Pictures, PlaceArgs, Quiet, names_in, number_in, seed, typed};
use crate::console::signals::{self, PATIENCE};
use crate::console::{Status, fail, info};
use crate::files::outputs::{Output, Requests, rescue};
use crate::files::paths::is_dash;

/// Find a tour of every square, or prove that there is none
///
/// The status is 0 if a tour is found, 1 if it is proved that there is none, and 3 if the time runs out.
/// With --longest it is 0 once the path is proved longest, and otherwise 3.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Settings",
    after_help = "\
Examples:
  knight-batch solve --board 200 --start c3 --closed --svg tour.svg
  knight-batch solve --shape docs/shapes/holy-36.txt --start a3 --end d1
  knight-batch solve --from \"b1 c3 e2\"
  knight-batch solve --piece zebra --start all --longest
  knight-batch solve --board 5 --start all --all",
    mut_arg("start", |start| start.help("A square such as b1 or 7,1, or all for any square [default: the top left]")),
    mut_arg("svg", |svg| svg.help("A drawing of the tour, as SVG"))
)]
pub struct Args {
    /// A closed (perfect) tour, which ends one move from its start
    #[arg(long)]
    closed: bool,
    /// A tour that ends on this square
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true, value_parser = typed(str::parse::<SquareName>))]
    end: Option<SquareName>,
    /// A tour that begins with these squares, such as "b1 c3 e2"
    #[arg(long, value_name = "MOVES", conflicts_with = "start")]
    from: Option<String>,
    /// List every such tour, a line each, on up to 64 squares
    #[arg(long, conflicts_with_all = ["json", "html", "svg", "seed"])]
    all: bool,
    /// A path of as many squares as possible, and the proof that none is longer
    #[arg(long, conflicts_with_all = ["closed", "end", "all"])]
    longest: bool,
    /// Chooses which tour is found; the same seed gives the same tour [default: 0]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = typed(seed))]
    seed: Option<u64>,
    /// When to give up [default: 60, or never with --all]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = typed(number_in(0.0..=1e9)))]
    time_limit: Option<f64>,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    _quiet: Quiet,
    /// The answer as text, with the numbered board
    #[arg(short, long, value_name = "PATH", help_heading = OUTPUT)]
    out: Option<PathBuf>,
    /// The answer, the reason and the squares as JSON
    #[arg(long, value_name = "PATH", help_heading = OUTPUT)]
    json: Option<PathBuf>,
    #[command(flatten)]
    pictures: Pictures,
}

impl Args {
    fn puzzle(&self) -> Result<Puzzle> {
        let rules = self.place.rules()?;
        let (board, mut puzzle) = (rules.graph.size(), Puzzle::on(rules.graph));
        puzzle.opening = match (&self.from, rules.start) {
            (Some(moves), _) if names_in(moves).next().is_none() => {
                return Err(Error::invalid("--from", moves, "at least one square").into());
            }
            (Some(moves), _) => names_in(moves)
                .map(|name| board.algebraic(name).map_err(|error| error.for_option("--from")))
                .collect::<Result<_, _>>()?,
            (None, Start::Random) => {
                return Err(Error::invalid("--start", "random", "a square, or all for any square").into());
            }
            (None, start) => start.square().into_iter().collect(),
        };
        puzzle.end = self
            .end
            .as_ref()
            .map(|end| board.locate(end).map_err(|error| error.for_option("--end")))
            .transpose()?;
        (puzzle.closed, puzzle.seed) = (self.closed, self.seed.unwrap_or(0));
        if self.all || self.time_limit.is_some() {
            puzzle.time_limit = self.time_limit.map(Duration::from_secs_f64);
        }
        puzzle.validate()?;
        Ok(puzzle)
    }
}

fn command(puzzle: &Puzzle, is_longest: bool) -> CommandLine {
    let board = puzzle.board;
    let command = CommandLine::of_graph("knight-batch solve", &puzzle.graph());
    let command = match puzzle.opening[..] {
        [] => command.with("--start", "all".to_owned()),
        [start] => command.with("--start", board.name(start)),
        _ => command.with("--from", board.names(&puzzle.opening).replace(' ', ",")),
    };
    command
        .with("--end", puzzle.end.map(|end| board.name(end)))
        .with("--closed", puzzle.closed.then(String::new))
        .with("--longest", is_longest.then(String::new))
        .with("--seed", puzzle.seed.to_string())
}

pub fn run(args: &Args) -> Result<Status> {
    let puzzle = args.puzzle()?;
    if args.all { find_all(args, &puzzle) } else { find_one(args, &puzzle) }
}

fn find_one(args: &Args, puzzle: &Puzzle) -> Result<Status> {
    let requests = Requests::new().add("--out", args.out.as_deref(), Solution::write_text).add(
        "--json",
        args.json.as_deref(),
        Solution::write_json,
    );
    let requests = args
        .pictures
        .add_to(requests, Solution::write_html, Solution::write_svg)
        .or_stdout(Solution::write_text);
    let is_printed = args.json.is_none() && requests.iter().next().is_some_and(|(_, path)| is_dash(path));
    let outputs = requests.open(&args.place.inputs())?;

    let (command, graph) = (command(puzzle, args.longest), puzzle.graph());
    let solution = if args.longest {
        signals::catch();
        Solution::of_longest(command, graph, puzzle.longest_path_until(signals::stop())?)?
    } else {
        Solution::new(command, graph, solve(puzzle)?)?
    };
    if let Err(interrupted) = signals::check() {
        let status = fail(&interrupted.into());
        rescue("The search was cut short. Its best path follows.", |out| solution.write_text(out));
        return Ok(status);
    }
    outputs.write_or_rescue(&solution, Solution::write_text)?;
    let status = match solution.answer {
        Answer::Found(_) => Status::Done,
        Answer::Impossible(_) => Status::No,
        _ => Status::Undecided,
    };
    if status != Status::Done && !is_printed {
        info!("{}", solution.sentence());
    }
    Ok(status)
}

fn find_all(args: &Args, puzzle: &Puzzle) -> Result<Status> {
    let path = args.out.as_deref().unwrap_or(Path::new("-"));
    let mut outputs = Requests::new().add_live("--out", Some(path)).open(&args.place.inputs())?;
    signals::catch();
    let listed = list(puzzle, outputs.live().expect("the list is a live output"))?;
    outputs.write(&())?;
    Ok(match listed {
        Answer::Found(_) => Status::Done,
        Answer::Impossible(reason) => {
            info!("There is no such tour: {reason}.");
            Status::No
        }
        _ => {
            info!("The time ran out, so the list may be incomplete.");
            Status::Undecided
        }
    })
}

/// Writes every tour soon after it is found, for as long as anyone is reading.
fn list(puzzle: &Puzzle, output: &mut Output) -> Result<Answer> {
    let (mut lines, mut last_written, mut has_reader) = (String::new(), Instant::now(), Ok(true));
    let mut flush =
        |lines: &mut String| output.append(&mut |out| out.write_all(std::mem::take(lines).as_bytes()));
    let listed = puzzle.list_all(&mut |tour| {
        if let Some(squares) = tour {
            lines += &(puzzle.board.names(squares) + "\n");
        }
        if last_written.elapsed() >= PATIENCE {
            (has_reader, last_written) = (flush(&mut lines), Instant::now());
        }
        if matches!(has_reader, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    has_reader?;
    flush(&mut lines)?;
    Ok(listed)
}
