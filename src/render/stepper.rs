//! The section of a page that steps through a path, and what its script needs to show why each move was made.

use std::io::{self, Write};

use serde::Serialize;

use super::drawing::{Crop, Drawing};
use super::svg::{SHADES_IN_WORDS, Setting};
use crate::chess::{Board, Path, Square};
use crate::walk::{Rules, Strategy, Ties};

/// `assets/page.js` reads this.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Walk {
    crop: Crop,
    /// What chooses among tied moves, if a strategy made the path.
    tie_break: Option<String>,
    /// One for each square of the path, or none if the squares are too small to mark.
    steps: Vec<Step>,
}

/// The legal moves; the places of the squares that went out of reach as the piece came here; and how many such
/// squares there are by now, on the whole board. It is an array in JSON, since there may be ten thousand.
#[derive(Serialize)]
struct Step(Vec<Move>, Vec<[u16; 2]>, usize);

/// Its place, 1 if the strategy keeps it, and the numbers that the strategy ranked it by.
#[derive(Serialize)]
struct Move([u16; 2], u8, Vec<u32>);

/// `rules` are those that made the path, if any did.
pub(super) fn write(
    path: &Path,
    rules: Option<&Rules>,
    name: &str,
    heading: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (drawing, strategy) = (Drawing::of(path), rules.map(|rules| rules.strategy));
    let steps =
        if drawing.crop.is_chequered() { steps(&drawing, strategy.unwrap_or_default()) } else { Vec::new() };
    let key = if steps.is_empty() { String::new() } else { key(strategy) };
    let walk = Walk { crop: drawing.crop, tie_break: rules.map(tie_break), steps };
    let colours = (!drawing.crop.is_numbered()).then(|| SHADES_IN_WORDS.into());
    let notes: Vec<String> = drawing.crop_in_words().into_iter().chain(colours).collect();

    writeln!(out, "<section class=\"picture stepper\">\n<h2>{heading}</h2>")?;
    drawing.write(name, Setting::Page, out)?;
    writeln!(
        out,
        r#"<p class="note about">{notes}</p>
<div class="controls" hidden>
<button id="play" title="Play or pause (space bar)">Play</button>
<button id="back" aria-label="Back one move" title="Back (left arrow key)">←</button>
<input id="move" type="range" min="1" max="{length}" value="{length}" aria-label="Squares visited">
<button id="forward" aria-label="Forward one move" title="Forward (right arrow key)">→</button>
<p class="words"><output id="where" for="move"></output> <output id="why" for="move"></output></p>
{key}</div>
<script id="walk" type="application/json">{walk}</script>
<script>
{script}</script>
</section>"#,
        notes = notes.join(" "),
        length = path.length(),
        walk = serde_json::to_string(&walk)?,
        script = include_str!("assets/page.js"),
    )
}

fn steps(drawing: &Drawing, strategy: Strategy) -> Vec<Step> {
    let (path, mut all_lost) = (drawing.path, 0);
    let mut board = Board::new(*path.graph());
    let step = |(&square, lost): (&Square, Vec<Square>)| {
        board.visit(square);
        let mut numbers = Vec::new();
        let kept = board.rank_moves(strategy, |square, number| numbers.push((square, number)));
        let mark = |to: Square| {
            let own = numbers.iter().filter(|&&(square, _)| square == to).map(|&(_, number)| number);
            Move(drawing.place(to), kept.contains(&to).into(), own.collect())
        };
        all_lost += lost.len();
        let shown = lost.into_iter().filter_map(|square| drawing.crop.place(square));
        Step(board.legal_moves().into_iter().map(mark).collect(), shown.collect(), all_lost)
    };
    path.squares().iter().zip(path.lost_squares()).map(step).collect()
}

fn tie_break(rules: &Rules) -> String {
    match rules.ties {
        Ties::Random if rules.strategy == Strategy::Scan => "a scan from a drawn direction".into(),
        Ties::Random => "a draw".into(),
        Ties::Reading => "reading order".into(),
        order @ Ties::Types(_) => format!("the order {order}"),
    }
}

fn key(strategy: Option<Strategy>) -> String {
    let tied = if strategy.is_some() { r#"<span><i class="tied"></i>tied</span> "# } else { "" };
    let criteria = strategy.unwrap_or_default().criteria();
    let numbers = ["Number", "Small number, among ties"].into_iter().zip(criteria);
    let numbers: String = numbers
        .map(|(label, criterion)| format!(" <span>{label}: {}.</span>", criterion.in_words()))
        .collect();
    format!(
        r#"<p class="key"><span><i></i>legal</span> {tied}<span><i class="taken"></i>taken next</span> <span><b>×</b>out of reach</span>{numbers}</p>"#
    )
}
