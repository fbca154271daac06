//! The `knight-batch` program, which is one caller of the library. Each folder imports only from those after it:
//!
//! - `commands`: one file or folder a command, with its view.
//! - `run`: the loop that runs a batch, with its checkpoint or its rows.
//! - `grade`: a class's download, its students and their grades.
//! - `args`: the options that commands share.
//! - `check`: reading and judging other programs' output.
//! - `files`: reading files, trying paths and replacing files.
//! - `game`: the game's rules, messages and screen.
//! - `console`: notes, progress, signals and the exit status.
//! - `system`: what differs between Unix and Windows.

mod advice;
mod answers;
mod args;
mod check;
mod commands;
mod console;
mod files;
mod game;
mod grade;
mod run;
mod system;
mod usage;

#[cfg(test)]
#[path = "../../testing.rs"]
mod testing;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::args::Quiet;
use self::commands::{batch, count, estimate, exact, manual, merge, play, replay, solve, sweep, verify};
use self::console::{Status, fail};

const EXAMPLES: &str = "\
Examples:
  knight-batch --tours 1000 --seed 42 --out report.txt   the report, and report.csv beside it
  knight-batch --seed 42 --until complete                how long until a tour is complete?
  knight-batch --strategy warnsdorff --start all         a clever knight, from every square
  knight-batch --tours 1e10 --checkpoint run.json        a long run that survives interruption
  knight-batch replay --seed 42 --tour 357               one tour of a batch
  knight-batch verify report.txt                         does the report reproduce?
  knight-batch solve --board 50 --closed                 a closed tour, without waiting for luck
  knight-batch check homework/*.txt                      is other programs' output right?

Exit status: 0 done; 1 the answer is no (verify, solve, check, grade, --until); 2 bad arguments,
unreadable input or a failed write; 3 solve ran out of time, or a board did not fit for count;
128 + signal if interrupted.";

/// Seeded random knight's tours, with the same bytes on every machine
///
/// A knight walks at random, never revisiting a square, until it is stuck. With no command, this
/// runs a batch of such tours, and reports the best one and how many had each length. A tour is
/// complete if it visits every square, and perfect (closed) if it also ends one move from its start.
#[derive(Parser)]
#[command(name = "knight-batch", bin_name = "knight-batch", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    batch: batch::Args,
}

#[derive(Subcommand)]
enum Command {
    Replay(replay::Args),
    Sweep(sweep::Args),
    Verify(verify::Args),
    Merge(merge::Args),
    Solve(solve::Args),
    Play(play::Args),
    Exact(exact::Args),
    Estimate(estimate::Args),
    Count(count::Args),
    Check(commands::check::Args),
    Grade(commands::grade::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

fn main() -> ExitCode {
    system::survive_file_size_limit();
    run().unwrap_or_else(|error| fail(&error)).into()
}

fn run() -> anyhow::Result<Status> {
    // On Windows, the shell leaves wildcards to the program.
    let matches = match Cli::command().try_get_matches_from(wild::args_os()) {
        Ok(matches) => matches,
        Err(error) => return usage::explain(&error, &Cli::command()),
    };
    console::set_quiet(Quiet::is_in(&matches));
    let cli = Cli::from_arg_matches(&matches)?;
    match cli.command {
        None => batch::run(&cli.batch),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Sweep(args)) => sweep::run(&args),
        Some(Command::Verify(args)) => verify::run(&args),
        Some(Command::Merge(args)) => merge::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Exact(args)) => exact::run(&args),
        Some(Command::Count(args)) => count::run(&args),
        Some(Command::Estimate(args)) => estimate::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Grade(args)) => commands::grade::run(&args),
        Some(Command::Completions(args)) => manual::completions(&args, Cli::command()),
        Some(Command::Man(args)) => manual::man(&args, Cli::command()),
    }
}
