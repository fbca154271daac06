//! The settings that a saved file quotes, read by the parser that reads arguments.

use anyhow::{Context, Result, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Command};
use knight_batch::render::excerpt;
use knight_batch::{Batch, Graph, Results};

use super::{BatchSettings, PlaceArgs, ReplaySettings, SweepSettings};
use crate::check::Origin;
use crate::files::own;

const DAMAGED_COMMAND: &str = "its 'Command:' line is damaged";

/// What a file that is to be checked says that it is.
pub fn origin(text: &str) -> Origin {
    let recognise = || -> Result<Origin> {
        Ok(if let Some(batch) = batch_of_report(text)? {
            Origin::Report(batch)
        } else if let Some(title) = own::title_of_transcript(text) {
            Origin::Game(graph_of_game(title).context("its title is damaged")?)
        } else if let Some(json) = own::batch_json_within(text) {
            Origin::Json(Box::new(Results::from_json(json)?))
        } else if let Some(command) = own::command_of_answer(text) {
            origin_of_answer(&command)?
        } else if own::is_batch_csv(text) {
            Origin::Csv
        } else {
            Origin::Other
        })
    };
    recognise().unwrap_or_else(|error| Origin::Refused(format!("{error:#}")))
}

/// The run that a text report says it comes from. `None` if it is no such report.
pub fn batch_of_report(text: &str) -> Result<Option<Batch>> {
    let Some(command) = own::command_line_of_report(text)? else { return Ok(None) };
    let batch = match command.strip_prefix("replay ") {
        Some(options) => parse::<ReplaySettings>(options).and_then(|replay| replay.batch()),
        None => parse::<BatchSettings>(command).and_then(|batch| batch.batch()),
    };
    batch.map(Some).context(DAMAGED_COMMAND)
}

/// The settings that a sweep's text says it comes from. `None` if it is no such text.
pub fn settings_of_sweep(text: &str) -> Result<Option<SweepSettings>> {
    let options = own::command_line(text).and_then(|command| command.strip_prefix("sweep "));
    options.map(parse).transpose().context(DAMAGED_COMMAND)
}

/// Of the commands that answer a question, only `solve` shows a tour.
fn origin_of_answer(command: &str) -> Result<Origin> {
    let (name, options) = command.split_once(' ').unwrap_or((command, ""));
    if name != "solve" {
        bail!("it is the output of 'knight-batch {name}', which has no tour or histogram to judge");
    }
    // The options of the board come first, and the puzzle's own follow.
    let end = ["--start", "--from"].iter().filter_map(|option| options.find(option)).min();
    let place = parse::<PlaceArgs>(&options[..end.unwrap_or(options.len())]);
    Ok(Origin::Solution(place.and_then(|place| place.graph()).context(DAMAGED_COMMAND)?))
}

fn graph_of_game(title: &str) -> Result<Graph> {
    let place = parse::<PlaceArgs>(&format!("--board {title}"))?;
    if place.piece.start.is_some() {
        bail!("'--start' is not a setting");
    }
    place.graph()
}

fn parse<Options: Args>(line: &str) -> Result<Options> {
    // A saved file must say everything itself, so it needs a seed and may not name a shape file.
    let parser = Options::augment_args(Command::new("").no_binary_name(true).disable_help_flag(true));
    let parser =
        parser.mut_args(|option| if option.get_id() == "seed" { option.required(true) } else { option });
    let error = match parser.try_get_matches_from(line.split_whitespace()) {
        Ok(matches) if matches.contains_id("shape") => bail!("'--shape' is not a setting"),
        Ok(matches) => return Ok(Options::from_arg_matches(&matches)?),
        Err(error) => error,
    };
    match (error.kind(), error.get(ContextKind::InvalidArg)) {
        (ErrorKind::UnknownArgument, Some(option)) => {
            bail!("'{}' is not a setting", excerpt(&option.to_string(), 40))
        }
        (ErrorKind::MissingRequiredArgument, Some(option)) => bail!("it has no {option}"),
        _ => bail!(
            "{}",
            excerpt(error.to_string().lines().next().unwrap_or("").trim_start_matches("error: "), 250)
        ),
    }
}
