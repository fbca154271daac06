//! `knight-batch sweep`: a batch for each board, piece, strategy and order of ties.

use anyhow::Result;
use knight_batch::render::counted;
use knight_batch::{AnySettings, Batch};

use crate::args::{Execution, Files, Pictures, SweepSettings};
use crate::console::{Status, fail, info, signals};
use crate::files::outputs::{Outputs, rescue};
use crate::files::own::Csv;
use crate::run::sweep::{Sweep, fill};
use crate::run::warnings::warnings;

/// Compare boards, pieces, strategies and ties: a batch for each, in one table
///
/// Each row is exactly the batch with those settings.
#[derive(clap::Args)]
#[command(next_help_heading = "Settings", after_help = "\
Examples:
  knight-batch sweep --board 5..30 --strategy all -n 10k --seed 42 --out sweep.txt --html sweep.html
  knight-batch sweep --board 6x7,8,10 --strategy random,roth --csv -
  knight-batch sweep --board 10..100:10 --piece knight --piece king --strategy warnsdorff --ties random,reading --svg sweep.svg",
  mut_arg("tours", |tours| tours.help("How many tours in each batch [default: 1000, or a cap of 1e9 with --until]")),
  // These two change no column, but every sweep's `Command:` line has `--top`, and must still run.
  mut_arg("top", |top| top.hide(true)),
  mut_arg("by_square", |by_square| by_square.hide(true)),
  mut_arg("csv", |csv| csv.help("The table as CSV")),
  mut_arg("svg", |svg| svg.help("The page's first chart, as SVG")))]
pub struct Args {
    #[command(flatten)]
    settings: SweepSettings,
    #[command(flatten)]
    execution: Execution,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    pictures: Pictures,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut sweep = Sweep::new(args.settings.plan(&args.execution)?);
    let tables = args.files.requests(Sweep::write_text, Sweep::write_csv, Sweep::write_json, Csv::Sweep);
    let outputs = args
        .pictures
        .add_to(tables, Sweep::write_html, Sweep::write_svg)
        .or_stdout(Sweep::write_text)
        .open(&args.settings.piece.inputs())?;
    signals::catch();
    args.settings.counts.seed.announce_if_fresh(sweep.plan.seed, args.settings.is_random());

    warn(&sweep, &args.settings).and_then(|()| fill_and_write(&mut sweep, outputs)).or_else(|error| {
        let status = fail(&error);
        let heading = format!("{} of {} rows were finished.", sweep.rows.len(), sweep.plan.batches.len());
        rescue(&heading, |out| sweep.write_text(out));
        Ok(status)
    })
}

fn warn(sweep: &Sweep, options: &SweepSettings) -> Result<()> {
    let finite: Vec<_> =
        sweep.plan.batches.iter().map(Batch::settings).filter_map(AnySettings::finite).collect();
    // No warning depends on the strategy or the ties.
    for &settings in finite.chunk_by(|a, b| a.graph() == b.graph()).map(|rows| &rows[0]) {
        signals::check()?;
        for warning in warnings(settings) {
            info!("warning: on {}{}, {warning}", settings.board, options.for_whom(settings.piece));
        }
    }
    Ok(())
}

/// The status is no if `--until` reached a cap.
fn fill_and_write(sweep: &mut Sweep, outputs: Outputs<Sweep>) -> Result<Status> {
    let capped = fill(sweep)?;
    if capped > 0 {
        info!(
            "{} ended without the tour of --until; 'knight-batch solve' finds one directly or proves that there is none",
            counted(capped, "row")
        );
    }
    outputs.write(sweep)?;
    Ok(if capped > 0 { Status::No } else { Status::Done })
}
