//! The true answers: exact distributions, estimates of rare tours, and goodness of fit.

#[path = "../estimate/mod.rs"]
mod estimate;
#[path = "../exact/mod.rs"]
mod exact;
#[path = "../bin/knight-batch/check/fit/mod.rs"]
mod fit;
#[path = "../estimate/population.rs"]
mod population;
#[path = "../bin/knight-batch/check/fit/possible.rs"]
mod possible;
#[path = "../bin/knight-batch/check/fit/statistics.rs"]
mod statistics;
#[path = "../walk/symmetry.rs"]
mod symmetry;
#[path = "../exact/walks.rs"]
mod walks;

pub(crate) use estimate::{Estimate, Estimates, Estimator, Figure};
pub(crate) use exact::Exact;
pub(crate) use fit::{Fit, Rival, Simulations};
pub(crate) use walks::ExactRow;
