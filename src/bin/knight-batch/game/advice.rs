//! What the solver tells a player. All of one answer's solving fits within a second.

use std::time::Duration;

use knight_batch::render::counted;
use knight_batch::{Answer, Graph, Puzzle, Square, Strategy, solve};

use super::rules::Game;

fn ask(graph: &Graph, opening: &[Square], milliseconds: u64) -> Answer {
    let mut puzzle = Puzzle::on(*graph);
    (puzzle.opening, puzzle.time_limit) = (opening.to_vec(), Some(Duration::from_millis(milliseconds)));
    solve(&puzzle).unwrap_or(Answer::Undecided)
}

/// If no complete tour begins on this game's start, says so, and where one does.
pub(super) fn about_the_start(game: &Game) -> Option<String> {
    let (graph, size) = (game.board().graph(), game.board().size());
    let Answer::Impossible(_) = ask(graph, &[game.start()], 100) else { return None };
    let start = size.name(game.start());
    Some(match ask(graph, &[], 100) {
        Answer::Found(squares) => format!(
            "No complete tour starts on {start}, but one does on {0}: play with --start {0}.",
            size.name(squares[0])
        ),
        Answer::Impossible(_) => "This board has no complete tour, from any start.".into(),
        _ => format!("No complete tour starts on {start}."),
    })
}

pub(super) fn hint(game: &Game) -> String {
    let (graph, path) = (game.board().graph(), game.board().path());
    if path.len() == graph.square_count() as usize {
        return "You have visited every square.".into();
    }
    // Warnsdorff's move is the one that a player can learn to find, so it is preferred if it wins.
    let by_rule = by_warnsdorff(game).map(|best| ask(graph, &[path, &[best]].concat(), 50));
    match by_rule.filter(|answer| matches!(answer, Answer::Found(_))).unwrap_or_else(|| ask(graph, path, 300))
    {
        Answer::Found(tour) => format!(
            "Try {}: this game can still be won, and that move keeps it so.",
            graph.size().name(tour[path.len()])
        ),
        Answer::Impossible(_) => about_the_start(game).unwrap_or_else(|| how_far_to_undo(graph, path)),
        _ => warnsdorffs_move(game),
    }
}

/// `path` cannot be completed. If some beginning of it can, so can every shorter one.
fn how_far_to_undo(graph: &Graph, path: &[Square]) -> String {
    let (mut winnable, mut lost, mut is_exact) = (0, path.len(), true);
    while lost - winnable > 1 {
        let middle = winnable.midpoint(lost);
        match ask(graph, &path[..middle], 30) {
            Answer::Found(_) => winnable = middle,
            answer => (lost, is_exact) = (middle, answer != Answer::Undecided),
        }
    }
    let Some(&last) = path[..winnable].last() else {
        return "This game can no longer be won: restart.".into();
    };
    format!(
        "This game can no longer be won. Undo {}, back to {}, and it can{}.",
        counted((path.len() - winnable) as u64, "move"),
        graph.size().name(last),
        if is_exact { "" } else { " (fewer might do)" }
    )
}

fn by_warnsdorff(game: &Game) -> Option<Square> {
    game.board().kept_moves(Strategy::Warnsdorff).first().copied()
}

fn warnsdorffs_move(game: &Game) -> String {
    let Some(best) = by_warnsdorff(game) else {
        return "There is nowhere to go: undo or restart.".into();
    };
    format!(
        "Try {}. There was no time to tell whether this game can still be won, so that is only Warnsdorff's move: it has the fewest onward moves ({}).",
        game.board().size().name(best),
        game.board().degree(best)
    )
}
