//! Reading and writing files.

pub mod channel;
pub mod draft;
pub mod extensions;
mod folder;
pub mod input;
pub mod outputs;
pub mod own;
pub mod paths;
pub mod writing;
