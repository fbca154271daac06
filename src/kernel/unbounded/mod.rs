//! The kernels of the unbounded board.
//!
//! `plane` takes any piece. One whose tours are short goes first through the window kernel, from the middle of a large
//! board. The few tours that come near its edge are set aside, and walked again on the plane.

mod plane;
mod tiles;

#[cfg(test)]
mod tests;

use std::ops::Range;

use self::plane::Plane;
pub(crate) use self::plane::route;
use super::generator::Starter;
use super::vector::BackEnd;
use super::vector::window::{LayoutKind, Window};
use super::{Abandoned, BySquare, ChunkSize, Ends, Engine, Outcome, Patience, Sink};
use crate::chess::{Graph, Offset, Size, Square};
use crate::walk::{Rules, Start, UnboundedSettings};

/// With fewer tours, making the window's boards would take longer than the plane takes to walk them.
pub(super) const FEWEST_FOR_VECTORS: u64 = 256;

/// The side of a board whose edge under 1 in 200 of the tours come near, unless that would crowd the cache.
fn side_for(settings: &UnboundedSettings) -> Option<u16> {
    let leap = settings.piece.only_leap()?;
    match (leap.short, leap.long) {
        (0, 1) => Some(160),
        (1, 2) => Some(1280),
        (1, 3) => Some(1792),
        _ => None,
    }
}

pub(super) fn vector_engine(back_end: BackEnd, settings: &UnboundedSettings) -> Result<Engine, &'static str> {
    side_for(settings)
        .ok_or("with --board inf the vector kernels take only the wazir, the knight and the camel")?;
    Ok(Engine::Window(back_end, LayoutKind::Strips))
}

/// No length can be foreseen, so chunks begin small, and grow as their time allows.
pub(super) fn chunk_size(engine: Engine) -> ChunkSize {
    let (fewest, lanes) = match engine {
        Engine::Window(back_end, _) => (FEWEST_FOR_VECTORS, back_end.lanes as u64),
        _ => (plane::LANES as u64, 1),
    };
    ChunkSize { fewest, lanes, most: 1 << 14, is_slow: true }
}

/// An [`Engine`] with its working memory.
pub(crate) enum UnboundedWalker {
    Reference(UnboundedSettings),
    Plane(Plane),
    WindowFirst { window: Window, starter: Box<Starter>, middle: Square, plane: Plane },
}

impl UnboundedWalker {
    pub(super) fn new(engine: Engine, settings: &UnboundedSettings) -> Self {
        match (engine, side_for(settings)) {
            (Engine::Reference, _) => Self::Reference(*settings),
            (Engine::Window(back_end, _), Some(side)) => Self::window_first(back_end, side, settings),
            _ => Self::Plane(Plane::new(settings)),
        }
    }

    /// The `side` is a multiple of 8.
    fn window_first(back_end: BackEnd, side: u16, settings: &UnboundedSettings) -> Self {
        let (graph, middle) =
            (Graph::plain(Size::private(side)).with_piece(settings.piece), Square::new(side / 2, side / 2));
        let rules = Rules::new(graph).with_start(Start::Square(middle)).with_strategy(settings.strategy);
        let window = (back_end.new_window)(&rules, LayoutKind::MiddleStrips);
        Self::WindowFirst {
            window,
            starter: Box::new(Starter::new(&rules, settings.seed)),
            middle,
            plane: Plane::new(settings),
        }
    }

    /// A tour that reaches the limit is given that length, and those after it may be left out.
    pub(super) fn run(
        &mut self,
        tours: Range<u64>,
        sink: &mut impl Sink,
        patience: Patience,
    ) -> Result<(), Abandoned> {
        match self {
            Self::Reference(settings) => run_reference(settings, tours, sink, patience),
            Self::Plane(plane) => plane.run(tours, sink, patience),
            Self::WindowFirst { window, starter, middle, plane } => {
                let set_aside =
                    window.run(starter, tours, &mut FromMiddle { sink, middle: *middle }, patience)?;
                plane.run(set_aside.into_iter(), sink, patience)
            }
        }
    }
}

fn run_reference(
    settings: &UnboundedSettings,
    tours: Range<u64>,
    sink: &mut impl Sink,
    patience: Patience,
) -> Result<(), Abandoned> {
    for number in tours {
        let (mut length, mut end) = (0, Offset::START);
        for square in settings.reference_walk(number).take(UnboundedSettings::LENGTH_LIMIT as usize) {
            patience.check()?;
            (length, end) = (length + 1, square);
        }
        sink.record(Outcome { number, length, ends: Ends::Unbounded { end } });
        if length == UnboundedSettings::LENGTH_LIMIT {
            break;
        }
    }
    Ok(())
}

/// One tour, unless it is too long, when it has the length of the limit.
pub(crate) fn outcome(settings: &UnboundedSettings, number: u64) -> Outcome {
    let (length, end) =
        route(settings, number).fold((0, Offset::START), |(length, _), square| (length + 1, square));
    Outcome { number, length, ends: Ends::Unbounded { end } }
}

/// Takes tours from the middle of a finite board for those of the unbounded one.
struct FromMiddle<'a, S> {
    sink: &'a mut S,
    middle: Square,
}

impl<S: Sink> Sink for FromMiddle<'_, S> {
    fn notable_length(&self, first: u64) -> u32 {
        self.sink.notable_length(first)
    }

    fn record(&mut self, mut outcome: Outcome) {
        if let Ends::OnBoard { end, .. } = outcome.ends {
            let beyond = |line: u16, middle: u16| i32::from(line) - i32::from(middle);
            let end =
                Offset { down: beyond(end.row, self.middle.row), right: beyond(end.col, self.middle.col) };
            outcome.ends = Ends::Unbounded { end };
        }
        self.sink.record(outcome);
    }

    fn count(&mut self, _: Option<Square>, length: u32, tours: u64) {
        self.sink.count(None, length, tours);
    }

    fn by_square(&mut self) -> Option<BySquare<'_>> {
        None
    }
}
