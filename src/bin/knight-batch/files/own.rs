//! How this program's own files are recognised. Some functions are looser than others, because `check`
//! takes what a student has pasted among other text, and `verify` and `merge` take only whole files.

use anyhow::{Result, anyhow};
use knight_batch::Document;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::game::TRANSCRIPT_TITLE;

/// The commands whose output is not a batch's.
const OTHER_COMMANDS: [&str; 5] = ["exact", "estimate", "count", "sweep", "solve"];

pub const BATCH_CSV_OPENING: &str = "length,tours,fraction";
pub const SWEEP_CSV_OPENING: &str = "board,start,strategy,";

/// What follows the program's name on the `Command:` line.
pub fn command_line(text: &str) -> Option<&str> {
    after_label(text, "Command: knight-batch ")
}

/// Like [`command_line`], if the text is the report of a batch or a replay. Fails if its format is not known.
pub fn command_line_of_report(text: &str) -> Result<Option<&str>> {
    let Some((format, command)) = after_label(text, "Format:").zip(command_line(text)) else {
        return Ok(None);
    };
    Document::check_format(format.trim().parse().map_err(|_| anyhow!("its 'Format:' line is damaged"))?)?;
    Ok(Some(command))
}

fn after_label<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.lines().find_map(|line| line.trim().strip_prefix(label))
}

/// The board, and any other options, in the title of a game's transcript.
pub fn title_of_transcript(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix(TRANSCRIPT_TITLE)
}

/// The command line in the text or JSON that one of [`OTHER_COMMANDS`] wrote.
/// The JSON of `exact` and `estimate` has no command line, so for those it is only the name of the command.
pub fn command_of_answer(output: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct TellingKeys {
        p_complete: Option<IgnoredAny>,
        effort: Option<IgnoredAny>,
        command: Option<String>,
    }
    let command = match serde_json::from_str(output) {
        Ok(TellingKeys { p_complete: Some(_), effort: Some(_), .. }) => "estimate".into(),
        Ok(TellingKeys { p_complete: Some(_), effort: None, .. }) => "exact".into(),
        Ok(TellingKeys { command: Some(command), .. }) => command.strip_prefix("knight-batch ")?.to_owned(),
        _ => command_line(output)?.to_owned(),
    };
    other_name(&command).map(|_| command)
}

/// Which of [`OTHER_COMMANDS`] wrote this text or JSON.
pub fn other_command(output: &str) -> Option<&'static str> {
    other_name(&command_of_answer(output)?)
}

fn other_name(command: &str) -> Option<&'static str> {
    OTHER_COMMANDS.into_iter().find(|&name| command.split(' ').next() == Some(name))
}

pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

/// The JSON of a batch, without the remark or the fence that may stand around it.
pub fn batch_json_within(text: &str) -> Option<&str> {
    let has_keys = text.contains("\"format\"") && text.contains("\"covers\"");
    has_keys.then(|| text.trim_start_matches(|c| c != '{').trim_end_matches(|c| c != '}'))
}

/// Whether this is the CSV of a batch or a sweep.
pub fn is_csv(text: &str) -> bool {
    text.starts_with("length,") || text.starts_with(SWEEP_CSV_OPENING)
}

/// Whether it has the very heading of a batch's CSV.
pub fn is_batch_csv(text: &str) -> bool {
    text.lines().next() == Some(BATCH_CSV_OPENING)
}
