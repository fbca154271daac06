//! What is said when the arguments cannot be parsed, or when they ask for help.

use anyhow::{Result, bail};
use clap::Command;
use clap::error::ContextKind;
use knight_batch::render::printable;

use super::args::count;
use super::console::{Status, note};
use super::files::outputs::unless_reader_left;

pub fn explain(error: &clap::Error, program: &Command) -> Result<Status> {
    if !error.use_stderr() {
        unless_reader_left(error.print())?;
        return Ok(Status::Done);
    }
    // The parser takes any bare word for a command, and its message then misleads.
    if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(|word| printable(&word.to_string())) {
        if count(&word).is_ok() {
            bail!("'{word}' is not a command; for that many tours, write --tours {word}");
        } else if program.find_subcommand(&word).is_some() {
            bail!("options go after the command, as in 'knight-batch {word} [OPTIONS]'");
        } else if error.get(ContextKind::PriorArg).is_some() {
            bail!("unexpected argument '{word}'; 'knight-batch --help' lists the options and the commands");
        }
    }
    // The message quotes the arguments.
    for line in error.render().to_string().lines() {
        note!("{}", printable(line));
    }
    Ok(Status::Failed)
}
