//! A class's download: whose each file is, and what each student's work comes to.

pub mod download;
pub mod grader;
pub mod grades;
mod kinds;
pub mod results;
pub mod roster;
mod sites;
mod texts;
mod work;
