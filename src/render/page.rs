//! What every web page shares.

use std::io::{self, Write};

use super::markup::escaped;
use super::{LineChart, Table, grouped, stepper, svg};
use crate::chess::Path;
use crate::walk::{CommandLine, Rules};

/// One self-contained web page, which is filled section by section. Its bytes may change between releases.
pub struct Page {
    title: String,
    introduction: String,
    command: CommandLine,
    /// The markup so far.
    pub(crate) sections: Vec<u8>,
}

impl Page {
    /// A page with only its heading, which quotes the `command` that makes it again.
    pub fn new(title: &str, introduction: &str, command: CommandLine) -> Self {
        Self { title: escaped(title), introduction: escaped(introduction), command, sections: Vec::new() }
    }

    /// Adds a section that steps through `path`, whose drawing is called `name`. A page may have one.
    pub fn add_path(&mut self, heading: &str, path: &Path, name: &str) -> io::Result<()> {
        stepper::write(path, None, name, &escaped(heading), &mut self.sections)
    }

    /// Like [`Self::add_path`], and it shows why the `rules` made each move.
    pub(crate) fn add_walk(
        &mut self,
        heading: &str,
        path: &Path,
        rules: &Rules,
        name: &str,
    ) -> io::Result<()> {
        stepper::write(path, Some(rules), name, &escaped(heading), &mut self.sections)
    }

    /// Adds a section with a chart.
    pub fn add_chart(&mut self, heading: &str, chart: &LineChart) -> io::Result<()> {
        self.add_wide(heading, |out| chart.write_on_page(out))
    }

    /// Adds a section with a table.
    pub fn add_table<Row>(&mut self, heading: &str, table: Table<Row>) -> io::Result<()> {
        self.add_wide(heading, |out| write_table(&table.headings(), table.spelled_rows(grouped, ""), out))
    }

    pub(crate) fn add_wide(
        &mut self,
        heading: &str,
        body: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        writeln!(self.sections, "<section class=\"wide\">\n<h2>{}</h2>", escaped(heading))?;
        body(&mut self.sections)?;
        writeln!(self.sections, "</section>")
    }

    /// Writes the whole page.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { title, introduction, command, sections } = self;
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
            command =
                command.parts().iter().map(|part| escaped(part)).collect::<Vec<_>>().join("</span> <span>"),
            tour_style = svg::STYLE,
            page_style = include_str!("assets/page.css"),
        )?;
        out.write_all(sections)?;
        writeln!(out, "</main>\n</body>\n</html>")
    }
}

pub(crate) fn write_table(
    headings: &[&str],
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    // On a narrow screen each row of a wide table becomes a card, whose cells show their headings.
    let is_wide = headings.len() > 3;
    let headings: Vec<String> = headings.iter().map(|heading| escaped(heading)).collect();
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
            write!(out, "<td{label}>{}</td>", escaped(&cell))?;
        }
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}
