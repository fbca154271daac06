//! What a typed line means.

use knight_batch::{Square, SquareName};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Blank,
    /// Not necessarily on the board.
    Move {
        file: String,
        col: i64,
        rank: i64,
    },
    /// Two or more algebraic squares, as a game prints them.
    Line(Vec<String>),
    Undo,
    Hint,
    Restart,
    Help,
    Quit,
    Unreadable,
}

impl Input {
    pub(super) fn parse(line: &str) -> Self {
        let line = line.trim().to_ascii_lowercase();
        let names: Vec<String> = line.split_whitespace().map(String::from).collect();
        match line.as_str() {
            "" => Self::Blank,
            "undo" => Self::Undo,
            "hint" => Self::Hint,
            "restart" => Self::Restart,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ if names.len() > 1
                && names.iter().all(|name| !name.contains(',') && name.parse::<SquareName>().is_ok()) =>
            {
                Self::Line(names)
            }
            _ => Self::parse_move(&line).unwrap_or(Self::Unreadable),
        }
    }

    fn parse_move(line: &str) -> Option<Self> {
        let (letters, rank) = line.split_at(line.find(|c: char| c.is_ascii_digit() || c == '-')?);
        let letters = letters.trim_end();
        // A lone n is a file; before another letter it is the knight.
        let file =
            letters.strip_prefix('n').map(str::trim_start).filter(|file| !file.is_empty()).unwrap_or(letters);
        if file.len() > 2 {
            return None;
        }
        let col = Square::file_index(file)?.into();
        Some(Self::Move { file: file.into(), col, rank: rank.parse().ok()? })
    }
}
