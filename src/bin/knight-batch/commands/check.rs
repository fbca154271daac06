//! `knight-batch check`: other programs' output.

use std::path::PathBuf;

use anyhow::Result;
use knight_batch::render::{Table, write_json};
use knight_batch::{Graph, Rules, Size};

use crate::args::quoted::origin;
use crate::args::{Files, ONE_LEAP, RulesArgs, Threads, number_in, typed};
use crate::check::{COLUMNS, Checker, Expected, Judgement, Lengths, Verdict, count_verdicts, require_judged};
use crate::console::{Status, info};
use crate::files::input::read_text;
use crate::files::outputs::{Render, print};
use crate::files::own::{Csv, Own};

/// Say whether the tour and the histogram of lengths that another program printed are right
///
/// A file may hold numbered boards, move lists and a histogram, in most layouts, among titles and
/// prose. The status is 0 if every file passes, 2 if any is unreadable, and otherwise 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knight-batch check homework/*.txt --start a8 --csv grades.csv
  ./my-program | knight-batch check -",
    mut_arg("wrap", |wrap| wrap.hide(true)),
    mut_arg("piece", |piece| piece.help(ONE_LEAP)),
    mut_arg("strategy", |strategy| strategy.help("The way of choosing moves that was set [default: random, or what a knight-batch report says]")),
    mut_arg("csv", |csv| csv.help("A row for each file, as CSV")),
    mut_arg("board", |board| board.help("The board that was set [default: each file's own, or 8x8]")),
    mut_arg("start", |start| start.help("The start that was set: a square, random or all [default: each file's own]")))]
pub struct Args {
    /// The files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Whether boards are numbered, and coordinates counted, from 0 or 1 [default: as each file shows]
    #[arg(long, value_name = "0|1", allow_negative_numbers = true, value_parser = typed(number_in(0..=1usize)))]
    base: Option<usize>,
    /// What a length in a histogram counts; a tour of 64 squares has 63 moves [default: squares, and a histogram that fits only as moves is unreadable]
    #[arg(long, value_name = "UNIT", ignore_case = true)]
    lengths: Option<Lengths>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    outputs: Files,
}

impl Args {
    fn expected(&self) -> Result<Expected> {
        let place = &self.rules.place;
        let board = if place.has_board() { Some(self.rules.rules()?.graph) } else { None };
        let anywhere =
            Graph::plain(Size::CHESSBOARD).with_piece(place.piece.piece()).with_wrap(place.piece.wrap);
        require_judged(&anywhere)?;
        if let Some(ties) = self.rules.ties {
            Rules::new(anywhere)
                .with_strategy(self.rules.strategy.unwrap_or_default())
                .with_ties(ties)
                .validate()?;
        }
        if let Some(start) = &place.piece.start {
            start.on(Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?)?;
        }
        Ok(Expected {
            board,
            piece: place.piece.piece.first().copied(),
            start: place.piece.start.clone(),
            strategy: self.rules.strategy,
            ties: self.rules.ties,
            base: self.base,
            lengths: self.lengths,
            assignment: None,
        })
    }
}

pub fn run(args: &Args) -> Result<Status> {
    let mut checker = Checker::new(args.expected()?, args.threads.count);
    let text: Render<[Judgement]> =
        |judgements, out| judgements.iter().try_for_each(|judgement| write!(out, "{judgement}"));
    let mut inputs: Vec<_> = args.files.iter().map(|path| ("an input", path.as_path())).collect();
    inputs.extend(args.rules.inputs());
    let outputs = args
        .outputs
        .requests(
            text,
            |judgements, out| Table { columns: &COLUMNS, rows: judgements }.write_csv(out),
            |judgements, out| write_json(&Table { columns: &COLUMNS, rows: judgements }, out),
            Csv::Checks,
        )
        .open(&inputs)?;
    let shows_text = args.outputs.shows_text();

    let mut judgements = Vec::new();
    for path in &args.files {
        let name = path.to_string_lossy();
        let mut judgement = match read_text(path) {
            Ok(text) if text.trim().is_empty() => Judgement::unreadable(&name, "it is empty"),
            Ok(text) => checker.check(&name, &text, origin(Own::of(&text)))?,
            Err(error) => Judgement::unreadable(&name, &error.to_string()),
        };
        if judgement.findings().is_empty() {
            judgement = Judgement::unreadable(&name, "found no numbered board, move list or histogram in it");
        }
        if shows_text {
            print(|out| write!(out, "{judgement}"))?;
        }
        judgements.push(judgement);
    }
    outputs.write_or_rescue(&judgements, text)?;

    let verdicts: Vec<Verdict> = judgements.iter().map(Judgement::verdict).collect();
    if verdicts.len() > 1 {
        let listed = [Verdict::Pass, Verdict::Fail, Verdict::Unreadable];
        info!("{} files: {}", verdicts.len(), count_verdicts(&verdicts, &listed));
    }
    Ok(if verdicts.contains(&Verdict::Unreadable) {
        Status::Failed
    } else if verdicts.contains(&Verdict::Fail) {
        Status::No
    } else {
        Status::Done
    })
}
