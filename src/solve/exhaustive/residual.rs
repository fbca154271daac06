//! The open edges that are in every cover, or in none.
//!
//! Two covers differ by cycles of the [residual graph](Matching::leads_away). So an edge between two of its strongly
//! connected components is the same in all of them.

use super::decisions::Decisions;
use super::matching::Matching;

/// A vertex that the depth-first search has entered and not left.
struct Visit {
    vertex: u32,
    /// When it was entered.
    time: u32,
    next_exit: usize,
}

/// The matching must be whole.
pub(super) fn fixed_edges(decisions: &Decisions, matching: &Matching) -> Vec<u32> {
    let components = components(decisions, matching);
    let is_between = |[a, b]: [u32; 2]| components[a as usize] != components[b as usize];
    let edges = (0..).zip(&decisions.ends);
    edges.filter(|&(edge, &ends)| decisions.is_open(edge) & is_between(ends)).map(|(edge, _)| edge).collect()
}

/// A label for each vertex's component, by Tarjan's method.
fn components(decisions: &Decisions, matching: &Matching) -> Vec<u32> {
    // A label is 0 at first, and then the earliest time that the vertex is known to reach. Those of finished
    // components count down from the top, so that they never seem early.
    let mut labels = vec![0; decisions.vertices.len()];
    let (mut time, mut component) = (0, u32::MAX);
    let (mut visits, mut unfinished) = (Vec::new(), Vec::new());
    for (root, vertex) in (0..).zip(&decisions.vertices) {
        let mut entering = (vertex.open > 0 && labels[root as usize] == 0).then_some(root);
        loop {
            if let Some(vertex) = entering.take() {
                time += 1;
                labels[vertex as usize] = time;
                unfinished.push(vertex);
                visits.push(Visit { vertex, time, next_exit: 0 });
            }
            let Some(visit) = visits.last_mut() else { break };
            let mut earliest = labels[visit.vertex as usize];
            // The search comes back to the exit that it left by, to read the label there.
            for exit in &decisions.exits(visit.vertex)[visit.next_exit..] {
                if matching.leads_away(decisions, visit.vertex, exit.edge) {
                    if labels[exit.to as usize] == 0 {
                        entering = Some(exit.to);
                        break;
                    }
                    earliest = earliest.min(labels[exit.to as usize]);
                }
                visit.next_exit += 1;
            }
            labels[visit.vertex as usize] = earliest;
            if entering.is_some() {
                continue;
            }
            if earliest == visit.time {
                let first =
                    unfinished.iter().rposition(|&vertex| vertex == visit.vertex).expect("it is unfinished");
                unfinished.drain(first..).for_each(|member| labels[member as usize] = component);
                component -= 1;
            }
            visits.pop();
        }
    }
    labels
}
