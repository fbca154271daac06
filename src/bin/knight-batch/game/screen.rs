//! The board as text, and a whole screen laid out for a window of any size.

use std::ops::Range;

use knight_batch::Square;

use super::Session;
use super::rules::Game;

/// The knight's moves span five rows, and the files' letters take one more.
const LEAST_BOARD_LINES: usize = 6;

/// What a piece of text is. The text alone already tells the knight and its moves apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Knight,
    LegalMove,
}

pub type InkedLine = Vec<(Ink, String)>;

/// The board of a transcript.
pub fn plain_board(session: &Session) -> String {
    let size = session.game.board().size();
    let lines = board_lines(&session.game, 0..size.rows(), 0..size.cols(), false);
    lines.iter().map(|line| text_of(line).trim_end().to_owned() + "\n").collect()
}

pub(super) fn text_of(line: &InkedLine) -> String {
    line.iter().map(|(_, text)| text.as_str()).collect()
}

/// The widths of the rank labels and of a square.
fn widths(game: &Game) -> (usize, usize) {
    let size = game.board().size();
    (size.rows().to_string().len(), game.board().graph().square_count().to_string().len().max(2))
}

fn board_lines(game: &Game, rows: Range<u16>, cols: Range<u16>, marked: bool) -> Vec<InkedLine> {
    let (rank_width, width) = widths(game);
    let (knight, legal) =
        if marked { (Some(game.square()), game.board().legal_moves()) } else { (None, Vec::new()) };
    let row_line = |row: u16| {
        let mut line = vec![(Ink::Plain, format!("{:>rank_width$} ", game.board().size().rows() - row))];
        for square in cols.clone().map(|col| Square::new(row, col)) {
            line.push(match game.board().number(square) {
                Some(number) if knight == Some(square) => (Ink::Knight, format!("[{number:>width$}]")),
                Some(number) => (Ink::Plain, format!("{number:>width$} ")),
                None if !game.board().graph().contains(square) => (Ink::Plain, " ".repeat(width + 1)),
                None if legal.contains(&square) => (Ink::LegalMove, "*".repeat(width) + " "),
                None => (Ink::Faint, ".".repeat(width) + " "),
            });
            // The knight's brackets stand in the gaps on either side.
            if let [.., (_, before), (Ink::Knight, _)] = &mut line[..] {
                before.pop();
            }
        }
        line
    };
    let files: String = cols.clone().map(|col| format!(" {:>width$}", Square::file_name(col))).collect();
    rows.map(row_line).chain([vec![(Ink::Plain, " ".repeat(rank_width) + &files)]]).collect()
}

/// One screenful: exactly as many lines as the window has, none of them wider than it.
pub struct Screen {
    pub lines: Vec<InkedLine>,
    /// The cursor's column in the last line.
    pub cursor: usize,
}

impl Screen {
    /// `typed` is ASCII, as all the game's text is.
    pub fn new(session: &Session, message: &str, typed: &str, width: usize, height: usize) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        let plain = |text: String| vec![(Ink::Plain, text)];
        let input = session.prompt() + typed;
        let input = input[(input.len() + 1).saturating_sub(width)..].to_owned();
        let cursor = input.len();
        let mut messages: Vec<_> =
            message.lines().flat_map(|line| textwrap::wrap(line, width)).map(String::from).collect();
        messages.truncate(height - 1);

        // Lines are held back for the longer messages, so that the board does not jump about.
        let board_lines = usize::from(session.game.board().size().rows()) + 1;
        let most = height - 1 - messages.len();
        let room = most.min((height - 1).saturating_sub(5).max(board_lines).max(LEAST_BOARD_LINES));
        let mut top = Self::board(&session.game, width, room);
        let (score, squares) = (session.game.score(), session.game.board().graph().square_count());
        let piece = session.game.board().graph().piece().noun();
        let status = format!("{score} of {squares} visited   [ ] {piece}   ** its moves");
        if top.len() + 2 <= room && status.len() <= width {
            top.extend([InkedLine::new(), vec![(Ink::Faint, format!("{status:^width$}").trim_end().into())]]);
        }

        let mut lines = vec![InkedLine::new(); (room - top.len()).div_ceil(2)];
        lines.extend(top);
        lines.resize(most, InkedLine::new());
        lines.extend(messages.into_iter().chain([input]).map(plain));
        Self { lines, cursor }
    }

    /// As much of the board as fits, around the knight, and centred across the window.
    fn board(game: &Game, width: usize, height: usize) -> Vec<InkedLine> {
        let (size, knight) = (game.board().size(), game.square());
        let (rank_width, square_width) = widths(game);
        let around = |at: u16, room: usize, side: u16| {
            let shown = room.min(side.into()) as u16;
            let first = at.saturating_sub(shown / 2).min(side - shown);
            first..first + shown
        };
        let rows = around(knight.row, height.saturating_sub(1), size.rows());
        let cols = around(knight.col, width.saturating_sub(rank_width + 1) / (square_width + 1), size.cols());
        if rows.is_empty() || cols.is_empty() {
            return Vec::new();
        }
        let margin = " ".repeat((width - rank_width - 1 - cols.len() * (square_width + 1)) / 2);
        let mut lines = board_lines(game, rows, cols, true);
        lines.iter_mut().for_each(|line| line.insert(0, (Ink::Plain, margin.clone())));
        lines
    }
}
