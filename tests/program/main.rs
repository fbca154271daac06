//! Tests of the library's public face and of the real binary. They are one crate, to link once.

mod analysis;
mod bad_input;
mod batch;
mod check;
mod classes;
mod conformance;
mod count;
mod data;
mod docs;
mod grade;
mod grade_sites;
mod graphs;
mod long_runs;
mod models;
mod names;
mod pictures;
mod play;
mod released;
#[cfg(target_os = "linux")]
mod running;
mod sandbox;
#[cfg(target_os = "linux")]
mod signals;
mod slurm;
mod solve;
mod sweep;
mod unbounded;
mod verify;
#[cfg(target_os = "linux")]
mod writing;

#[test]
#[cfg(not(target_os = "linux"))]
fn the_tests_that_need_linux_are_reported_as_skipped() {
    sandbox::skip("the tests of signals, pipes and permissions need Linux");
}
