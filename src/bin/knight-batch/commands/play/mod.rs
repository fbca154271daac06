//! `knight-batch play`: the game, on a terminal or as a transcript.

mod terminal;
mod transcript;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result};
use knight_batch::{Error, Start};

use crate::args::PlaceArgs;
use crate::console::Status;
use crate::console::signals::{self, Interrupted};
use crate::files::outputs::print;
use crate::game::{Session, plain_board};
use crate::system::is_closed_pipe;

/// Play the knight's tour yourself
///
/// Visit every square once. Type each move as a square (c3), or undo, hint, restart, help or quit. With input or
/// output piped, the game prints a plain transcript. The last line is always the moves made.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight-batch play --board 5x5 --start a1
  knight-batch play < moves.txt > transcript.txt",
mut_arg("board", |board| board.help("Rows x columns, or one side, up to 26x26 [default: 8x8]")),
mut_arg("start", |start| start.help("A square such as b1 or 7,1 (row,col from the top left) [default: b1]")))]
pub struct Args {
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let graph = args.place.graph()?;
    let board = graph.size();
    let square = |start: Start| {
        start.square().ok_or_else(|| Error::invalid("--start", start.name(board), board.accepted_squares()))
    };
    let start = args.place.piece.start.as_ref().map(|start| square(start.on(board)?));
    let mut session = Session::new(graph, start.transpose()?)?;
    signals::catch();

    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let is_full_screen = on_terminal && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
    let played = if is_full_screen {
        terminal::play(&mut session)
    } else {
        transcript::play(&mut session, !on_terminal)
    };
    // The full screen is gone by now, so the last position is printed where it will stay.
    let position = if is_full_screen { plain_board(&session) } else { String::new() };
    let printed = print(|out| writeln!(out, "{position}{}", session.moves()));
    match (played, signals::check()) {
        // After a hang-up, nothing can be written and that is no failure.
        (_, Err(Interrupted(signal))) => Ok(Status::Signalled(signal)),
        (Err(error), _) if is_closed_pipe(&error) => Ok(Status::Done),
        (played, _) => printed.and(played.context("the game's input or output failed")),
    }
}

/// Reads input on a thread of its own, because a signal does not interrupt a blocked read.
fn in_background<Input: Send + 'static>(
    read: impl FnMut() -> Option<Input> + Send + 'static,
) -> io::Result<Receiver<Input>> {
    let (sender, receiver) = sync_channel(0);
    let forward = move || std::iter::from_fn(read).try_for_each(|input| sender.send(input)).is_ok();
    match std::thread::Builder::new().spawn(forward) {
        Ok(_) => Ok(receiver),
        Err(error) => Err(io::Error::other(format!("cannot start a thread to read it ({error})"))),
    }
}
