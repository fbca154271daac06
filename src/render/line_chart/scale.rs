//! The upright axis of a line chart.

use super::LineChart;
use crate::render::chart::round_step;
use crate::render::numbers::{grouped, significant};

/// A linear axis is cut in thousandths, which are whole numbers.
const THOUSANDTHS: f64 = 1000.0;
const MOST_POWERS: u32 = 8;

pub(super) enum Scale {
    /// From 0. Both are in thousandths.
    Linear { top: u64, step: u64 },
    /// From this power of ten up to 100%.
    Logarithmic { foot: i32 },
}

impl Scale {
    pub(super) fn of(chart: &LineChart) -> Self {
        let points = chart.lines.iter().flat_map(|line| &line.points);
        if chart.is_logarithmic {
            let least = points.map(|point| point.figure).filter(|&figure| figure > 0.0).fold(100.0, f64::min);
            // Even the least figure is above the floor.
            return Self::Logarithmic { foot: libm::log10(least).ceil() as i32 - 1 };
        }
        let highest =
            points.map(|point| point.interval.map_or(point.figure, |(_, high)| high)).fold(0.0, f64::max);
        let highest = match highest {
            0.0 if chart.is_percent => 100.0,
            _ if chart.is_percent => highest.min(100.0),
            _ => highest,
        };
        let most = ((THOUSANDTHS * highest).ceil() as u64).max(1);
        let step = round_step(most, 5);
        Self::Linear { top: most.next_multiple_of(step), step }
    }

    /// A figure's share of the chart's height. On a logarithmic scale, 0 has none.
    pub(super) fn height(&self, figure: f64) -> Option<f64> {
        match *self {
            Self::Linear { top, .. } => Some(THOUSANDTHS * figure / top as f64),
            Self::Logarithmic { foot } => {
                (figure > 0.0).then(|| (libm::log10(figure) - f64::from(foot)) / f64::from(2 - foot))
            }
        }
    }

    /// The figures to label, and how they are spelled.
    pub(super) fn ticks(&self) -> Vec<(f64, String)> {
        let spelled = |figure: f64| if figure.fract() == 0.0 { grouped(figure) } else { figure.to_string() };
        match *self {
            Self::Linear { top, step } => {
                let figures = (0..=top / step).map(|tick| (tick * step) as f64 / THOUSANDTHS);
                figures.map(|figure| (figure, spelled(figure))).collect()
            }
            Self::Logarithmic { foot } => {
                let powers = (foot..=2).rev().step_by(foot.abs_diff(2).div_ceil(MOST_POWERS) as usize);
                let figures = powers.map(|power| libm::exp10(power.into()));
                figures
                    .map(|figure| {
                        (figure, if figure < 1.0 { significant(figure, 1) } else { grouped(figure.round()) })
                    })
                    .collect()
            }
        }
    }
}
