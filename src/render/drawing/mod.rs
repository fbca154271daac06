//! A tour drawn on its board. A square's centre has whole coordinates, counted from the top left of what is shown.

mod board;
mod crop;

use std::io::{self, Write};

pub(super) use crop::Crop;

use super::counted;
use super::svg::{Setting, shaded};
use crate::chess::{Graph, Kind, Path, Piece, Square};

/// A horse's head, about 50 units high.
const HORSE: &str = r#"<path class="emblem horse" transform="scale(0.0125)" d="M-15 23v-5h3q0-9 11-18q-5 2-9 1l-5 5q-5 0-7-5l11-16l1-9l6 5l3-6l3 7q16 5 14 36h2v5z"/>"#;
const DOT: &str = r#"<circle class="emblem" r="0.14"/>"#;

impl Path {
    /// Draws it on its board, as SVG with a title that begins with `name`. The bytes may change between releases.
    pub fn write_svg(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        Drawing::of(self).write(name, Setting::File, out)
    }
}

impl Graph {
    /// Draws the board with no tour on it, as SVG. The bytes may change between releases.
    pub fn write_svg(&self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        board::open(self, Crop::whole(self.size()), title, Setting::File, out)?;
        writeln!(out, "</svg>")
    }
}

pub(super) struct Drawing<'a> {
    pub(super) path: &'a Path,
    pub(super) crop: Crop,
}

impl<'a> Drawing<'a> {
    pub(super) fn of(path: &'a Path) -> Self {
        Self { path, crop: Crop::of(path) }
    }

    /// Of a square that is within a leap of the path.
    pub(super) fn place(&self, square: Square) -> [u16; 2] {
        self.crop.place(square).expect("the crop has all that is within a leap of the path")
    }

    /// A sentence, if only part of the board is shown.
    pub(super) fn crop_in_words(&self) -> Option<String> {
        let corners = self.crop.corners(self.path.graph().size());
        (!self.crop.is_whole()).then(|| format!("Only {corners} is shown."))
    }

    fn title(&self, name: &str) -> String {
        let (path, graph) = (self.path, self.path.graph());
        let (squares, remark) = (counted(path.length().into(), "square"), path.kind().remark());
        let [first, last] = [path.start(), path.end()].map(|square| graph.size().name(square));
        let crop = self.crop_in_words().map(|words| format!(". {words}")).unwrap_or_default();
        format!("{name} on {graph}: {squares} from {first} to {last}{remark}{crop}")
    }

    pub(super) fn write(&self, name: &str, setting: Setting, out: &mut dyn Write) -> io::Result<()> {
        let Self { path, crop } = *self;
        board::open(path.graph(), crop, &self.title(name), setting, out)?;
        // On a large board the line keeps a visible width, and the markers a visible size.
        let zoom = (f64::from(crop.longer_side()) / 30.0).max(1.0);
        self.write_lines(if crop.is_numbered() { 0.06 } else { (0.12 * zoom).min(0.6) }, out)?;

        let [x, y] = self.place(path.start());
        writeln!(out, r#"<circle class="start" cx="{x}" cy="{y}" r="{:.2}"/>"#, 0.33 * zoom)?;
        let numbered = if crop.is_numbered() { path.squares() } else { &[] };
        for (number, [x, y]) in (1..).zip(numbered.iter().map(|&square| self.place(square))) {
            writeln!(
                out,
                r#"<g class="stop" transform="translate({x} {y})"><circle r="0.25"/><text transform="scale(0.02)" y="4.4">{number}</text></g>"#
            )?;
        }
        let ([x, y], emblem) =
            (self.place(path.end()), if path.graph().piece() == Piece::KNIGHT { HORSE } else { DOT });
        writeln!(
            out,
            r#"<g class="piece" transform="translate({x} {y})"><g transform="scale({zoom:.2})"><circle class="base" r="0.43"/>{emblem}</g></g></svg>"#
        )
    }

    /// Where there are no numbers, colours show the order of the moves.
    fn write_lines(&self, width: f64, out: &mut dyn Write) -> io::Result<()> {
        let path = self.path;
        // A line that crosses a joined edge is cut off there.
        let clip = if path.graph().wrap().is_some() { r#" clip-path="url(#board)""# } else { "" };
        let mut write_line = |attributes: &str, squares: &[Square]| {
            write!(out, r#"<path {attributes} stroke-width="{width:.2}"{clip} d=""#)?;
            self.write_moves(squares, out)?;
            writeln!(out, r#""/>"#)
        };
        if path.kind() == Kind::Perfect {
            write_line(r#"class="closing""#, &[path.end(), path.start()])?;
        }
        if self.crop.is_numbered() {
            return write_line(r#"class="route""#, path.squares());
        }
        shaded(path.squares()).try_for_each(|(colour, squares)| {
            write_line(&format!(r#"class="route" style="stroke:{colour}""#), squares)
        })
    }

    /// The data of a path, which the page's script reads back. A move from one side of the drawing to the other is
    /// drawn twice: leaving, and entering.
    fn write_moves(&self, squares: &[Square], out: &mut dyn Write) -> io::Result<()> {
        let (graph, [x, y]) = (self.path.graph(), self.place(squares[0]));
        write!(out, "M{x} {y}")?;
        for &[from, to] in squares.array_windows() {
            let [[from_x, from_y], [x, y]] = [from, to].map(|square| self.place(square).map(i32::from));
            let (right, down) = (x - from_x, y - from_y);
            if graph.piece().can_leap(down.unsigned_abs().into(), right.unsigned_abs().into()) {
                write!(out, "l{right:+}{down:+}")?;
                continue;
            }
            let steps =
                graph.steps_between(from, to).map(|(down, right)| (i32::from(down), i32::from(right)));
            let (down, right) =
                steps.min_by_key(|(down, right)| down * down + right * right).expect("it is a move");
            write!(out, "l{right:+}{down:+}M{} {}l{right:+}{down:+}", x - right, y - down)?;
        }
        Ok(())
    }
}
