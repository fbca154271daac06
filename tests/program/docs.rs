//! Runs the `console` examples of the README and the manual, each page in a folder of its own.
//! Standard output must be as shown, where a line of `...` stands for any lines.

use std::fs;

use crate::sandbox::{Sandbox, in_repository};

fn pages() -> Vec<std::path::PathBuf> {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([in_repository("README.md")]).collect()
}

fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match shown {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash and GNU tools")]
fn the_examples_print_what_they_show() {
    let mut examples = 0;
    for page in pages() {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.lines().collect();
            let run = sandbox.shell(lines[0]).ends(0, "");
            assert!(
                matches(&lines[1..], &run.stdout.lines().collect::<Vec<_>>()),
                "{}: $ {}\n{}",
                page.display(),
                lines[0],
                run.stdout
            );
            examples += 1;
        }
    }
    assert!(examples >= 20, "only {examples} examples were found");
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for link in fs::read_to_string(&page)
            .unwrap()
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            assert!(
                link.starts_with("https:") || page.with_file_name(link).exists() || link.is_empty(),
                "{}: {link}",
                page.display()
            );
        }
    }
}
