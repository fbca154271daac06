//! The order in which each side decides its edges, and the slot that each vertex has meanwhile.

use std::collections::HashSet;

use super::Unfit;
use super::cut::{Cut, Mirror, Side};
use super::key::{MOST_SLOTS, Slot, flag, only};
use super::network::{Edge, TourGraph};
use super::step::Transition;

pub(super) struct Schedule {
    /// Each stage has the left side's steps and the right side's. The first stage leads up to the cut. After each later one,
    /// another vertex of the cut has its final degree. They have the slots from 1 up, in that order.
    pub(super) stages: Vec<[Vec<Transition>; 2]>,
    pub(super) mirrors: Vec<Mirror>,
}

impl Schedule {
    pub(super) fn new(network: &TourGraph) -> Result<Self, Unfit> {
        let cut = Cut::new(network);
        if cut.vertices.len() > MOST_SLOTS {
            return Err(Unfit::Width);
        }
        let [left, right] = [Side::Left, Side::Right].map(|side| steps(network, &cut, side));
        let stages = left?.into_iter().zip(right?).map(|(left, right)| [left, right]).collect();
        Ok(Self { stages, mirrors: cut.mirrors })
    }

    /// The most vertices that are followed at once, since each takes the lowest slot that is free.
    pub(super) fn widest_frontier(&self) -> usize {
        let steps = self.stages.iter().flatten().flatten();
        let slots = steps.flat_map(|step| step.edges.iter().map(|&(slot, _)| slot).chain([step.slot]));
        slots.max().unwrap_or(0).into()
    }
}

/// A step, before its vertices have slots.
struct Turn {
    stage: usize,
    vertex: usize,
    edges: Vec<Edge>,
}

impl Turn {
    fn touched(&self) -> impl Iterator<Item = usize> {
        [self.vertex].into_iter().chain(self.edges.iter().map(|edge| edge.to))
    }
}

/// A side goes from its far end inwards, but holds its last column back. Each square of that is
/// done only when a vertex of the cut needs it, so that the states are split before they multiply.
fn turns(network: &TourGraph, cut: &Cut, side: Side) -> Vec<Turn> {
    let mut squares: Vec<usize> =
        (0..cut.sides.len()).filter(|&vertex| cut.sides[vertex] == Some(side)).collect();
    if side == Side::Right {
        squares.reverse();
    }
    let last_column = squares.last().map(|&vertex| network.places[vertex].0);
    let is_held_back = |vertex: &usize| {
        let touches_cut = network.edges[*vertex]
            .iter()
            .any(|edge| edge.to < network.places.len() && cut.sides[edge.to].is_none());
        Some(network.places[*vertex].0) == last_column && touches_cut
    };
    let mut order: Vec<(usize, usize)> =
        squares.iter().filter(|vertex| !is_held_back(vertex)).map(|&vertex| (0, vertex)).collect();
    for (stage, &vertex) in (1..).zip(&cut.vertices) {
        let beside =
            network.edges[vertex].iter().map(|edge| edge.to).filter(|&to| cut.sides[to] == Some(side));
        order.extend(beside.chain([vertex]).map(|vertex| (stage, vertex)));
    }

    let (mut done, mut turns) = (HashSet::new(), Vec::new());
    for (stage, vertex) in order {
        if done.insert(vertex) {
            let is_undecided = |edge: &&Edge| !done.contains(&edge.to) && cut.owner(vertex, edge.to) == side;
            turns.push(Turn {
                stage,
                vertex,
                edges: network.edges[vertex].iter().filter(is_undecided).copied().collect(),
            });
        }
    }
    turns
}

/// By stage. Slots are given out backwards in time, so that the cut ends in the same ones on both sides.
fn steps(network: &TourGraph, cut: &Cut, side: Side) -> Result<Vec<Vec<Transition>>, Unfit> {
    let turns = turns(network, cut, side);
    let mut first_turns = vec![usize::MAX; network.edges.len()];
    let mut undecided: Vec<usize> = network.edges.iter().map(Vec::len).collect();
    for (time, turn) in turns.iter().enumerate().rev() {
        turn.touched().for_each(|vertex| first_turns[vertex] = time);
        turn.edges.iter().flat_map(|edge| [turn.vertex, edge.to]).for_each(|vertex| undecided[vertex] -= 1);
    }

    let (mut slots, mut is_taken) = (vec![0; network.edges.len()], [false; MOST_SLOTS + 1]);
    for (slot, &vertex) in (1..).zip(&cut.vertices) {
        (slots[vertex], is_taken[usize::from(slot)]) = (slot, true);
    }
    let mut stages: Vec<Vec<Transition>> = (0..=cut.vertices.len()).map(|_| Vec::new()).collect();
    for (time, turn) in turns.iter().enumerate().rev() {
        let mut step = Transition::default();
        for vertex in turn.touched() {
            if slots[vertex] == 0 {
                let free = (1..=MOST_SLOTS).find(|&slot| !is_taken[slot]).ok_or(Unfit::Width)?;
                (slots[vertex], is_taken[free]) = (free as Slot, true);
            }
            step.touched |= flag(slots[vertex]);
            match undecided[vertex] {
                0 => step.must_be_full |= flag(slots[vertex]),
                1 => step.must_be_used |= flag(slots[vertex]),
                _ => {}
            }
        }
        step.slot = slots[turn.vertex];
        for edge in &turn.edges {
            step.edges.push((slots[edge.to], edge.mark));
            step.forced |= if edge.is_forced { edge.mark } else { 0 };
            undecided[turn.vertex] += 1;
            undecided[edge.to] += 1;
        }
        for slot in turn.touched().filter(|&vertex| first_turns[vertex] == time).map(|vertex| slots[vertex]) {
            step.arrivals |= only(slot, slot);
            is_taken[usize::from(slot)] = false;
        }
        stages[turn.stage].push(step);
    }
    stages.iter_mut().for_each(|steps| steps.reverse());
    Ok(stages)
}
