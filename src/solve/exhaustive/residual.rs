//! The open edges that are in every cover, or in none.
//!
//! Two covers differ by cycles of the [residual graph](Matching::leads_away). So an edge between two of its strongly
//! connected components is the same in all of them.

use super::decisions::Decisions;
use super::matching::Matching;

/// A node that the depth-first search has entered and not left.
struct Visit {
    node: u32,
    /// When it was entered.
    time: u32,
    next_exit: usize,
}

/// The matching must be whole.
pub(super) fn fixed_edges(decisions: &Decisions, matching: &Matching) -> Vec<u32> {
    let components = components(decisions, matching);
    // Swapping the copies of a cover gives a cover, so an edge's arcs are both fixed or neither is.
    let is_fixed = |&edge: &u32| {
        let [a, b] = matching.doubling.ends(decisions, matching.doubling.copies_of(edge).start);
        decisions.is_open(edge) & (components[a as usize] != components[b as usize])
    };
    (0..decisions.ends.len() as u32).filter(is_fixed).collect()
}

/// A label for each node's component, by Tarjan's method.
fn components(decisions: &Decisions, matching: &Matching) -> Vec<u32> {
    // A label is 0 at first, and then the earliest time that the node is known to reach. Those of finished
    // components count down from the top, so that they never seem early.
    let mut labels = vec![0; decisions.vertices.len() * matching.doubling.copies()];
    let (mut time, mut component) = (0, u32::MAX);
    let (mut visits, mut unfinished) = (Vec::new(), Vec::new());
    for root in 0..labels.len() as u32 {
        let is_undecided = decisions.vertices[matching.doubling.original(root) as usize].open > 0;
        let mut entering = (is_undecided && labels[root as usize] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                time += 1;
                labels[node as usize] = time;
                unfinished.push(node);
                visits.push(Visit { node, time, next_exit: 0 });
            }
            let Some(visit) = visits.last_mut() else { break };
            let mut earliest = labels[visit.node as usize];
            // The search comes back to the exit that it left by, to read the label there.
            for exit in matching.doubling.exits(decisions, visit.node, visit.next_exit) {
                if matching.leads_away(decisions, visit.node, exit.edge) {
                    if labels[exit.to as usize] == 0 {
                        entering = Some(exit.to);
                        break;
                    }
                    earliest = earliest.min(labels[exit.to as usize]);
                }
                visit.next_exit += 1;
            }
            labels[visit.node as usize] = earliest;
            if entering.is_some() {
                continue;
            }
            if earliest == visit.time {
                let first =
                    unfinished.iter().rposition(|&node| node == visit.node).expect("it is unfinished");
                unfinished.drain(first..).for_each(|member| labels[member as usize] = component);
                component -= 1;
            }
            visits.pop();
        }
    }
    labels
}
