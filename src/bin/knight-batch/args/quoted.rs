//! The settings that a saved file quotes, read by the parser that reads arguments.

use anyhow::{Context, Result, anyhow, bail};
use clap::error::{ContextKind, ErrorKind};
use clap::{Args, Command};
use knight_batch::render::excerpt;
use knight_batch::{AnySettings, Batch, Document, Graph, Results};

use super::{BatchSettings, PlaceArgs, ReplaySettings, SweepSettings};
use crate::check::Origin;
use crate::files::own::{Csv, Own};

const DAMAGED_COMMAND: &str = "its 'Command:' line is damaged";

/// What a file that is to be checked says that it is.
pub fn origin(own: Own) -> Origin {
    let origin = match own {
        Own::Report { format, command } => batch_of_report(format, command).and_then(|batch| {
            let finite = batch.settings().finite().context("it is for --board inf, which is not judged")?;
            Ok(Origin::Report(batch.with_settings(*finite)))
        }),
        Own::Transcript { options } => {
            graph_of_game(options).context("its title is damaged").map(Origin::Game)
        }
        Own::BatchJson(json) => Results::from_json(json).map(Box::new).map(Origin::Json).map_err(Into::into),
        Own::Answer { command: "solve", options, .. } => graph_of_solution(&options).map(Origin::Solution),
        Own::Answer { command, .. } => Err(anyhow!(
            "it is the output of 'knight-batch {command}', which has no tour or histogram to judge"
        )),
        Own::Csv(Csv::Lengths) | Own::EditedCsv(Csv::Lengths) => Ok(Origin::Csv),
        _ => Ok(Origin::Other),
    };
    origin.unwrap_or_else(|error| Origin::Refused(format!("{error:#}")))
}

/// The run that a text report says it comes from.
pub fn batch_of_report(format: &str, command: &str) -> Result<Batch<AnySettings>> {
    Document::check_format(format.parse().map_err(|_| anyhow!("its 'Format:' line is damaged"))?)?;
    let batch = match command.strip_prefix("replay ") {
        Some(options) => parse::<ReplaySettings>(options).and_then(|replay| replay.batch()),
        None => parse::<BatchSettings>(command).and_then(|batch| batch.batch()),
    };
    batch.context(DAMAGED_COMMAND)
}

pub fn settings_of_sweep(options: &str) -> Result<SweepSettings> {
    parse(options).context(DAMAGED_COMMAND)
}

fn graph_of_solution(options: &str) -> Result<Graph> {
    // The options of the board come first, and the puzzle's own follow.
    let end = ["--start", "--from"].iter().filter_map(|option| options.find(option)).min();
    let place = parse::<PlaceArgs>(&options[..end.unwrap_or(options.len())]);
    place.and_then(|place| place.graph()).context(DAMAGED_COMMAND)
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
    let takes_seed = parser.get_arguments().any(|option| option.get_id() == "seed");
    let error = match parser.try_get_matches_from(line.split_whitespace()) {
        Ok(matches) if matches.contains_id("shape") => bail!("'--shape' is not a setting"),
        Ok(matches) if takes_seed && !matches.contains_id("seed") => bail!("it has no --seed <S>"),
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
