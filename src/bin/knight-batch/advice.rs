//! Where to go with a board that one of the commands for answers refuses.

use knight_batch::{Census, Error, Estimator, Exact, Graph, Rules, Size};

/// Sentences about the other commands that take this board, each with a space before it.
pub fn instead_of(refusing: &str, graph: &Graph) -> String {
    let commands = [
        ("count", Census::is_within_reach(graph), "gives the exact number of tours"),
        (
            "count --closed",
            *graph == Graph::plain(Size::CHESSBOARD),
            "gives the exact number of closed tours",
        ),
        ("exact", Exact::check_reach(&Rules::new(*graph)).is_ok(), "gives exact counts and chances"),
        ("estimate", Estimator::check_reach(graph).is_ok(), "estimates the chance and the number of tours"),
    ];
    let others =
        commands.into_iter().filter(|&(command, takes_it, _)| takes_it && !command.starts_with(refusing));
    others.map(|(command, _, what)| format!(" 'knight-batch {command}' {what}.")).collect()
}

/// A batch takes any board, so there is always somewhere to go.
pub fn refusal(error: &Error, refusing: &str, graph: &Graph) -> anyhow::Error {
    anyhow::anyhow!(
        "{error}.{} For the lengths, run a batch (knight-batch --tours N)",
        instead_of(refusing, graph)
    )
}
