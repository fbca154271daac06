//! The game on a full screen, redrawn in place.

use std::io::{self, IsTerminal, Write};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::{Print, Stylize};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::in_background;
use crate::console::Status;
use crate::console::signals::{self, PATIENCE};
use crate::files::writing::buffered;
use crate::game::{Ink, Reply, Screen, Session};

/// Room to paste a whole game of the largest board.
const LONGEST_ENTRY: usize = 4096;

/// Gives the terminal back when dropped, however the game ends.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        // A terminal that has gone away cannot be restored, and need not be.
        let _ = execute!(io::stdout(), LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn play(session: &mut Session) -> io::Result<Status> {
    let _screen = FullScreen::enter()?;
    let (mut message, mut typed) = (session.greeting(), String::new());
    let events = in_background(|| Some(event::read()))?;
    draw(session, &message, &typed)?;
    // A terminal that has hung up stops being one, whether or not a signal says so.
    while signals::check().is_ok() && io::stdin().is_terminal() {
        let Ok(event) = events.recv_timeout(PATIENCE) else { continue };
        let key = event?.as_key_press_event().unwrap_or(KeyCode::Null.into());
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => return Ok(Status::Signalled(signals::CTRL_C)),
            (KeyCode::Char('d'), true) if typed.is_empty() => return Ok(Status::Done),
            (KeyCode::Char('u' | 'w'), true) | (KeyCode::Esc, _) => typed.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(typed.pop()),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                match session.respond(&std::mem::take(&mut typed)) {
                    Reply::Quit => return Ok(Status::Done),
                    Reply::Nothing => {}
                    Reply::Message(text) | Reply::Turn(text) => message = text,
                }
            }
            (KeyCode::Char(key), false) if typed.len() < LONGEST_ENTRY => {
                typed.push(if key == ' ' || key.is_ascii_graphic() { key } else { '?' })
            }
            // Any other event, such as a resize, only needs a fresh draw.
            _ => {}
        }
        draw(session, &message, &typed)?;
    }
    Ok(Status::Done)
}

fn draw(session: &Session, message: &str, typed: &str) -> io::Result<()> {
    // A serial line or a bare pseudo-terminal reports no size.
    let (width, height) =
        terminal::size().ok().filter(|&(width, height)| width > 0 && height > 0).unwrap_or((80, 24));
    let frame = Screen::new(session, message, typed, width.into(), height.into());
    let in_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    buffered(io::stdout().lock(), |mut out: &mut dyn Write| {
        for (row, line) in (0..).zip(&frame.lines) {
            queue!(&mut out, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
            for (ink, text) in line {
                let text = text.as_str();
                match if in_colour { *ink } else { Ink::Plain } {
                    Ink::Plain => queue!(&mut out, Print(text))?,
                    Ink::Faint => queue!(&mut out, Print(text.dim()))?,
                    Ink::Knight => queue!(&mut out, Print(text.bold().reverse()))?,
                    Ink::LegalMove => queue!(&mut out, Print(text.bold().dark_green()))?,
                }
            }
        }
        queue!(&mut out, cursor::MoveTo(frame.cursor as u16, height - 1))
    })
}
