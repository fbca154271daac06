//! `knight-batch completions` and `man`, both made from the definition of the options.

use std::io::{self, Write};

use anyhow::Result;
use clap::builder::PossibleValue;
use clap::{Arg, Command};
use clap_complete::Shell;
use knight_batch::Error;

use crate::console::Status;
use crate::files::outputs::print;

/// A manual page must have a date. It changes with the version.
const RELEASED: &str = "2026-12-31";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(knight-batch completions bash)")]
pub struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

/// Print a manual page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  knight-batch man | man -l -\n  knight-batch man check > knight-batch-check.1"
)]
pub struct ManArgs {
    /// A command, for its own page
    command: Option<String>,
}

pub fn completions(args: &CompletionsArgs, mut program: Command) -> Result<Status> {
    // Made in memory, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "knight-batch", &mut script);
    print(|out| out.write_all(&script))?;
    Ok(Status::Done)
}

pub fn man(args: &ManArgs, program: Command) -> Result<Status> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = match &args.command {
        None => &program,
        Some(name) => program.find_subcommand(name).ok_or_else(|| {
            let names: Vec<_> = program.get_subcommands().map(Command::get_name).collect();
            Error::invalid("man", name, format!("one of {}", names.join(", ")))
        })?,
    };
    print(|out| write_page(page, out))?;
    Ok(Status::Done)
}

fn write_page(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let name = command.get_display_name().unwrap_or(command.get_name());
    let about = command.get_about().unwrap_or_default();
    writeln!(out, ".TH {} 1 {RELEASED} \"knight-batch {}\"", name.to_uppercase(), env!("CARGO_PKG_VERSION"))?;
    writeln!(out, ".SH NAME\n{}", filled(&format!("{name} - {about}")))?;
    let usage = command.clone().render_usage().to_string();
    writeln!(out, ".SH SYNOPSIS\n{}", verbatim(usage.trim_start_matches("Usage:")))?;
    writeln!(out, ".SH DESCRIPTION\n{}", filled(&command.get_long_about().unwrap_or(about).to_string()))?;

    let shown = || command.get_arguments().filter(|option| !option.is_hide_set());
    let mut headings = Vec::new();
    for heading in shown().map(Arg::get_help_heading) {
        if !headings.contains(&heading) {
            headings.push(heading);
            writeln!(out, ".SH {}", heading.unwrap_or("Options").to_uppercase())?;
            for option in shown().filter(|option| option.get_help_heading() == heading) {
                write_option(option, out)?;
            }
        }
    }
    if command.has_subcommands() {
        writeln!(out, ".SH COMMANDS")?;
    }
    for command in command.get_subcommands() {
        let about = filled(&command.get_about().unwrap_or_default().to_string());
        writeln!(out, ".TP\n.B {}\n{about}", command.get_name())?;
    }

    let after_help = command.get_after_help().unwrap_or_default().to_string();
    for (heading, text) in after_help.split("\n\n").filter_map(|paragraph| paragraph.split_once(':')) {
        let text = if text.starts_with('\n') { verbatim(text) } else { filled(text.trim()) };
        writeln!(out, ".SH {}\n{text}", heading.to_uppercase())?;
    }
    Ok(())
}

fn write_option(option: &Arg, out: &mut dyn Write) -> io::Result<()> {
    let short = option.get_short().map(|short| format!("-{short}, ")).unwrap_or_default();
    let mut help = option.get_help().unwrap_or_default().to_string();
    if option.get_action().takes_values() {
        if let [default] = option.get_default_values() {
            help += &format!(" [default: {}]", default.display());
        }
        let explained = |value: &PossibleValue| match value.get_help() {
            Some(help) => format!("{} ({help})", value.get_name()),
            None => value.get_name().to_owned(),
        };
        let values: Vec<_> = option.get_possible_values().iter().map(explained).collect();
        if !values.is_empty() {
            help += &format!(" [one of: {}]", values.join(", "));
        }
    }
    writeln!(out, ".TP\n\\fB{}\\fR\n{}", escaped(&format!("{short}{option}")), filled(&help))
}

/// One line of text, in which roff finds no request and changes no character.
fn escaped(line: &str) -> String {
    let guard = if line.starts_with('.') { r"\&" } else { "" };
    guard.to_owned()
        + &line.replace('\\', r"\e").replace('-', r"\-").replace('\'', r"\(aq").replace('^', r"\(ha")
}

/// Paragraphs for the reader's `man` to wrap.
fn filled(text: &str) -> String {
    let options = textwrap::Options::new(60).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines
        .iter()
        .map(|line| if line.is_empty() { ".PP".into() } else { escaped(line) })
        .collect::<Vec<_>>()
        .join("\n")
}

/// Lines kept as they are, but that a remark beside a command goes above it, as a comment.
fn verbatim(text: &str) -> String {
    let lines = text.trim().lines().map(|line| match line.trim().split_once("  ") {
        Some((command, remark)) => format!("# {}\n{}\n", escaped(remark.trim()), escaped(command)),
        None => escaped(line.trim()) + "\n",
    });
    format!(".nf\n{}.fi", lines.collect::<String>())
}
