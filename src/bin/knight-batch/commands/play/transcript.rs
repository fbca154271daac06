//! The game as plain lines, with no escape codes, so that it can be scripted and handed in.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};

use knight_batch::render::excerpt;

use super::in_background;
use crate::console::Status;
use crate::console::signals::{self, PATIENCE};
use crate::files::input::decode;
use crate::game::{Reply, Session, plain_board};

/// Beyond this, a line is unreadable whatever it says, and the rest is not kept.
const LONGEST_LINE: u64 = 1 << 16;

/// `echo` repeats each line after its prompt, as a terminal would have.
pub fn play(session: &mut Session, echo: bool) -> io::Result<Status> {
    let mut out = io::stdout().lock();
    let lines = read_lines()?;
    write!(
        out,
        "{}\n\n{}\n{}\n{}",
        session.title(),
        plain_board(session),
        session.greeting(),
        session.prompt()
    )?;
    while signals::check().is_ok() {
        out.flush()?;
        let line = match lines.recv_timeout(PATIENCE) {
            Ok(line) => line?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let reply = session.respond(&line);
        if echo && reply != Reply::Nothing {
            writeln!(out, "{}", excerpt(line.trim(), 40))?;
        }
        match reply {
            Reply::Quit => return Ok(Status::Done),
            Reply::Nothing if echo => continue,
            Reply::Nothing => {}
            Reply::Message(message) => writeln!(out, "{message}")?,
            Reply::Turn(message) if message.is_empty() => writeln!(out, "\n{}", plain_board(session))?,
            Reply::Turn(message) => writeln!(out, "\n{}\n{message}", plain_board(session))?,
        }
        write!(out, "{}", session.prompt())?;
    }
    writeln!(out).map(|()| Status::Done)
}

fn read_lines() -> io::Result<Receiver<io::Result<String>>> {
    let mut waiting = Vec::new();
    in_background(move || {
        if waiting.is_empty() {
            // A lone CR also ends a line, as in files from old Macs.
            match read_line(&mut io::stdin().lock()).transpose()? {
                Ok(line) => waiting.extend(line.rsplit('\r').map(String::from)),
                Err(error) => return Some(Err(error)),
            }
        }
        waiting.pop().map(Ok)
    })
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        bytes.extend(b"...");
    }
    // In UTF-16, the line feed's byte may be only the first of its two.
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    Ok(Some(decode(&bytes)))
}
