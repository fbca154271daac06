//! `knight-batch completions` and `man`, both made from the definition of the options.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::console::Status;
use super::output::print;
use crate::error::Error;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(knight-batch completions bash)")]
pub(super) struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

/// Print a manual page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  knight-batch man | man -l -\n  knight-batch man check > knight-batch-check.1"
)]
pub(super) struct ManArgs {
    /// A command, for its own page
    command: Option<String>,
}

pub(super) fn completions(args: &CompletionsArgs, mut program: Command) -> Result<Status> {
    // Made in memory, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "knight-batch", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Status::Done)
}

pub(super) fn man(args: &ManArgs, program: Command) -> Result<Status> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = match &args.command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            let names: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
            Error::invalid("man", name, format!("one of {}", names.join(", ")))
        })?,
    };
    print(|out| Man::new(page.clone()).render(out))?;
    Ok(Status::Done)
}
