//! The vertices that the cycle cannot reach.
//!
//! Take each path of chosen edges as one *node*, and each lone vertex as another. A cycle cannot pass through a node
//! twice, so it keeps to one block: a part of the open edges that no single node cuts in two.

use super::decisions::Decisions;

/// A node that the depth-first search has entered and not left.
struct Visit {
    /// The end whose exits are being tried, and the end that comes after it.
    end: u32,
    other_end: Option<u32>,
    next_exit: usize,
    /// When it was entered, and the earliest time that it or a descendant has an edge to.
    time: u32,
    earliest: u32,
    /// Where it is in the list of the vertices within reach. Its descendants follow it.
    position: usize,
}

/// The undecided vertices that are in no block that the cycle could fill.
pub(super) fn cut_off(decisions: &Decisions) -> Vec<u32> {
    let undecided = || decisions.of_network().filter(|(_, vertex)| vertex.open > 0);
    // The end of a path is sure to be in the cycle.
    let Some((root, _)) = undecided().rfind(|(_, vertex)| vertex.chosen > 0) else { return Vec::new() };
    let (first_bin, count) = (decisions.first_bin(), undecided().count());
    let bins = &decisions.vertices[first_bin as usize..];
    let may_leave_out: u32 = bins.iter().map(|bin| (bin.need - bin.chosen) / 2).sum();
    // The root's own two ends are not counted.
    let least_block = count.saturating_sub(may_leave_out as usize + 2);

    let (mut times, mut time) = (vec![0; first_bin as usize], 0);
    let (mut visits, mut in_reach, mut entering) = (Vec::new(), Vec::with_capacity(count), Some(root));
    loop {
        if let Some(end) = entering.take() {
            let mate = decisions.vertices[end as usize].mate;
            let other_end = (mate != end).then_some(mate);
            time += 1;
            (times[end as usize], times[mate as usize]) = (time, time);
            visits.push(Visit {
                end,
                other_end,
                next_exit: 0,
                time,
                earliest: time,
                position: in_reach.len(),
            });
            in_reach.push(end);
            in_reach.extend(other_end);
        }
        let visit = visits.last_mut().expect("the loop ends with the root");
        for exit in &decisions.exits(visit.end)[visit.next_exit..] {
            visit.next_exit += 1;
            if decisions.is_open(exit.edge) && exit.to < first_bin {
                if times[exit.to as usize] == 0 {
                    entering = Some(exit.to);
                    break;
                }
                visit.earliest = visit.earliest.min(times[exit.to as usize]);
            }
        }
        if entering.is_some() {
            continue;
        }
        if let Some(end) = visit.other_end.take() {
            (visit.end, visit.next_exit) = (end, 0);
            continue;
        }
        let (Some(child), is_under_root) = (visits.pop(), visits.len() == 1) else { break };
        let Some(parent) = visits.last_mut() else { break };
        parent.earliest = parent.earliest.min(child.earliest);
        // Any block at the root may be the cycle's, unless it is too small.
        let is_cut_off = if is_under_root {
            in_reach.len() - child.position < least_block
        } else {
            child.earliest >= parent.time
        };
        if is_cut_off {
            in_reach.truncate(child.position);
        }
    }
    if in_reach.len() == count {
        return Vec::new();
    }
    let mut is_in_reach = vec![false; first_bin as usize];
    in_reach.into_iter().for_each(|vertex| is_in_reach[vertex as usize] = true);
    undecided().map(|(at, _)| at).filter(|&at| !is_in_reach[at as usize]).collect()
}
