//! What every web page shares. All that goes into one comes from parsed settings and numbers, never
//! from text that a user typed, so nothing needs escaping.

use std::io::{self, Write};

use super::svg;
use crate::chess::Path;
use crate::walk::CommandLine;

pub(super) struct Page {
    pub(super) title: String,
    pub(super) introduction: String,
    pub(super) command: CommandLine,
}

impl Page {
    /// One self-contained page around the sections that `body` writes.
    pub(super) fn write(
        &self,
        out: &mut dyn Write,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { title, introduction, command } = self;
        write!(
            out,
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{tour_style}{page_style}</style>
</head>
<body>
<main>
<header>
<h1>{title}</h1>
<p class="note">{introduction}</p>
<code class="command"><span>{command}</span></code>
</header>
"#,
            command = command.parts().join("</span> <span>"),
            tour_style = svg::STYLE,
            page_style = include_str!("assets/page.css"),
        )?;
        body(out)?;
        writeln!(out, "</main>\n</body>\n</html>")
    }
}

/// A section that steps through `path`. A page may have one.
pub(super) fn write_stepper(path: &Path, name: &str, heading: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section class=\"stepper\">\n<h2>{heading}</h2>")?;
    svg::write_inline(path, name, out)?;
    writeln!(
        out,
        r#"<div class="controls" hidden>
<button id="play">Play</button>
<button id="back" aria-label="Back one move" title="Back (left arrow key)">←</button>
<input id="move" type="range" min="1" max="{length}" value="{length}" aria-label="Squares visited">
<button id="forward" aria-label="Forward one move" title="Forward (right arrow key)">→</button>
<output id="where" for="move"></output>
</div>
<script>
{script}</script>
</section>"#,
        length = path.length(),
        script = include_str!("assets/page.js"),
    )
}

pub(super) fn write_table<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // On a narrow screen each row of a wide table becomes a card, whose cells show their headings.
    let is_wide = N > 3;
    let class = if is_wide { "list cards" } else { "list" };
    writeln!(
        out,
        "<div class=\"scroll\"><table class=\"{class}\">\n<tr><th>{}</th></tr>",
        headings.join("</th><th>")
    )?;
    for row in rows {
        write!(out, "<tr>")?;
        for (heading, cell) in headings.iter().zip(row) {
            let label = if is_wide { format!(r#" data-heading="{heading}""#) } else { String::new() };
            write!(out, "<td{label}>{cell}</td>")?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}
