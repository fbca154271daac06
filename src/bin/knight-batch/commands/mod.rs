//! One file a command: its options, and its steps in order. None imports another.

pub mod batch;
pub mod check;
pub mod count;
pub mod estimate;
pub mod exact;
pub mod grade;
pub mod manual;
pub mod merge;
pub mod play;
pub mod replay;
pub mod solve;
pub mod sweep;
pub mod verify;
