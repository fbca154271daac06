//! The tools that every output is written with: tables, pages, charts, drawings, JSON and numbers.

pub(crate) mod chart;
mod columns;
mod difference;
mod drawing;
pub(crate) mod heat_map;
mod json;
mod line_chart;
mod markup;
mod measured;
pub(crate) mod numbers;
pub(crate) mod page;
mod path;
mod stepper;
pub(crate) mod svg;
pub(crate) mod table;
pub(crate) mod trail;

pub use columns::{Cell, Column, Table};
pub use difference::first_difference;
pub(crate) use difference::in_memory;
pub(crate) use json::rounded;
pub use json::write_json;
pub use line_chart::LineChart;
pub use measured::Measured;
pub use numbers::{counted, grouped, percent, significant};
pub use page::Page;

pub use crate::text::{excerpt, printable};
