//! The one place that says which of this program's own files a text is.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::input::read_text;
use super::paths::{Target, target};
use crate::game::TRANSCRIPT_TITLE;

/// The commands whose output is not a batch's.
const OTHER_COMMANDS: [&str; 5] = ["exact", "estimate", "count", "sweep", "solve"];
pub const FEEDBACK_TITLE: &str = "Knight's tour: feedback for";

/// A report or a batch's JSON is recognised among other text too, since students paste them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Own<'a> {
    /// The text of a batch or a replay: its `Format:`, and what follows the program's name in its `Command:`.
    Report {
        format: &'a str,
        command: &'a str,
    },
    /// A game, with the board and any other options from its title.
    Transcript {
        options: &'a str,
    },
    /// The JSON of a batch, without the remark or the fence that may stand around it.
    BatchJson(&'a str),
    /// What one of [`OTHER_COMMANDS`] wrote. The JSON of `exact` and `estimate` has no options.
    Answer {
        command: &'static str,
        options: String,
        is_json: bool,
    },
    Csv(Csv),
    /// It begins with the columns of such a CSV, but has more, or rows that this program would not write.
    EditedCsv(Csv),
    Feedback,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Csv {
    Lengths,
    Sweep,
    Chances,
    Counts,
    Checks,
    Grades,
}

/// Each CSV, with the columns that it always begins with, and those that some options add after them.
const HEADINGS: [(Csv, &str, &[&str]); 6] = [
    (Csv::Lengths, "length,tours,fraction", &[]),
    (
        Csv::Sweep,
        "board,start,strategy,tours,mean_length,std_error,shortest,median,longest,complete_tours,perfect_tours",
        &["piece", "ties"],
    ),
    (Csv::Chances, "length,probability", &[]),
    (Csv::Counts, "board,start,kind,undirected,directed", &["end"]),
    (Csv::Checks, "file,verdict,board,start,length,tour,histogram,detail", &[]),
    (Csv::Grades, "student,verdict,file,tours,length,tour,histogram,same_as,detail,name,id", &[]),
];

impl<'a> Own<'a> {
    pub fn of(text: &'a str) -> Self {
        let after_label = |label: &str| text.lines().find_map(|line| line.trim().strip_prefix(label));
        let command = after_label("Command: knight-batch ");
        if text.starts_with(FEEDBACK_TITLE) {
            Self::Feedback
        } else if let Some((format, command)) = after_label("Format:").zip(command) {
            Self::Report { format: format.trim(), command }
        } else if let Some(options) =
            text.lines().next().and_then(|title| title.strip_prefix(TRANSCRIPT_TITLE))
        {
            Self::Transcript { options }
        } else if text.contains("\"format\"") && text.contains("\"covers\"") {
            Self::BatchJson(text.trim_start_matches(|c| c != '{').trim_end_matches(|c| c != '}'))
        } else {
            let in_text = || Self::answer(command?, false);
            Self::answer_in_json(text).or_else(in_text).or_else(|| Self::csv(text)).unwrap_or(Self::Other)
        }
    }

    fn answer(command_line: &str, is_json: bool) -> Option<Self> {
        let (name, options) = command_line.split_once(' ').unwrap_or((command_line, ""));
        let command = OTHER_COMMANDS.into_iter().find(|&command| command == name)?;
        Some(Self::Answer { command, options: options.into(), is_json })
    }

    fn answer_in_json(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct TellingKeys {
            p_complete: Option<IgnoredAny>,
            effort: Option<IgnoredAny>,
            command: Option<String>,
        }
        match serde_json::from_str(text).ok()? {
            TellingKeys { p_complete: Some(_), effort: Some(_), .. } => Self::answer("estimate", true),
            TellingKeys { p_complete: Some(_), effort: None, .. } => Self::answer("exact", true),
            TellingKeys { command, .. } => Self::answer(command?.strip_prefix("knight-batch ")?, true),
        }
    }

    fn csv(text: &str) -> Option<Self> {
        let mut table = csv::Reader::from_reader(text.as_bytes());
        let columns = table.headers().ok()?.clone();
        let begins_with = |usual: &str| columns.iter().take(usual.split(',').count()).eq(usual.split(','));
        let (csv, usual, optional) = HEADINGS.into_iter().find(|(_, usual, _)| begins_with(usual))?;
        // A student's program may write the columns of a histogram, but hardly with the same 15 decimals.
        let is_our_row = |row: csv::StringRecord| {
            csv != Csv::Lengths || row[2].split_once('.').is_some_and(|(_, decimals)| decimals.len() == 15)
        };
        let is_as_written =
            columns.iter().skip(usual.split(',').count()).all(|column| optional.contains(&column))
                && table.records().all(|row| row.is_ok_and(is_our_row));
        Some(if is_as_written { Self::Csv(csv) } else { Self::EditedCsv(csv) })
    }

    /// Whether an output of this kind may go to a `path` that the program chose. That is stricter than recognising
    /// a file: what is there must be empty, or of this very kind and not edited.
    pub fn may_replace(&self, path: &Path) -> bool {
        let Target::File(file) = target(path) else { return true };
        !file.exists() || read_text(&file).is_ok_and(|text| text.is_empty() || Own::of(&text) == *self)
    }
}
