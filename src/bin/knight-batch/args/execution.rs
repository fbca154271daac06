//! The options that change only how a result is reached.

use clap::{ArgMatches, Args};
use knight_batch::{AnySettings, Batch, Controls, Kernel};

use super::{number_in, typed};

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub struct Quiet {
    /// Show no progress, warnings or notes; errors still appear
    #[arg(short, long)]
    quiet: bool,
}

impl Quiet {
    /// Whether the command that is to run has the option, and was given it.
    pub fn is_in(program: &ArgMatches) -> bool {
        let command = program.subcommand().map_or(program, |(_, command)| command);
        matches!(command.try_get_one("quiet"), Ok(Some(true)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub struct Threads {
    /// Worker threads [default: RAYON_NUM_THREADS, or the available cores]
    #[arg(short = 'j', long = "threads", value_name = "N", allow_negative_numbers = true, value_parser = typed(number_in(1..=Controls::MAX_THREADS)))]
    pub count: Option<usize>,
    #[command(flatten)]
    _quiet: Quiet,
}

impl Threads {
    pub fn controls<'a>(&self) -> Controls<'a> {
        self.count.map_or(Controls::default(), |count| Controls::default().threads(count))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Execution")]
pub struct Execution {
    #[command(flatten)]
    threads: Threads,
    /// Which code walks the tours; this changes the speed, and never the result
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = typed(str::parse::<Kernel>).suggesting(Kernel::ALL.iter().map(|kernel| kernel.name())))]
    kernel: Kernel,
}

impl Execution {
    pub fn apply(&self, batch: Batch<AnySettings>) -> Batch<AnySettings> {
        let batch = batch.kernel(self.kernel);
        self.threads.count.map_or(batch, |count| batch.threads(count))
    }
}
