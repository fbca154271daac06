use std::fmt;
use std::str::FromStr;

use super::vector::BackEnd;
use super::vector::window::LayoutKind;
use crate::error::{Error, Result, choose};
use crate::walk::Rules;

/// The code that walks the tours. It changes the speed, and never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest one that this CPU and the settings allow.
    #[default]
    Auto,
    /// The plain walker that defines the results.
    Reference,
    /// No vectors, for any CPU and any settings.
    Scalar,
    /// x86-64 vectors, for any settings but a very long leap on a large board.
    Avx2,
    /// AArch64 vectors, for the same settings as [`Kernel::Avx2`].
    Neon,
    /// x86-64 vectors twice as wide as [`Kernel::Avx2`], for the same settings.
    Avx512,
}

impl Kernel {
    /// Every kernel, whether or not this CPU can run it.
    pub const ALL: &[Self] =
        &[Self::Auto, Self::Reference, Self::Scalar, Self::Avx2, Self::Avx512, Self::Neon];
    /// The fastest first.
    const VECTORS: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Neon];

    /// As `--kernel` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Avx512 => "avx512",
        }
    }

    /// Every kernel but the reference that can walk these rules on this CPU.
    #[cfg(test)]
    pub(crate) fn fast_ones(rules: &Rules) -> Vec<Self> {
        let kernels = [Self::Scalar].into_iter().chain(Self::VECTORS);
        kernels.filter(|kernel| kernel.resolve(rules).is_ok()).collect()
    }

    /// The kernel to run: never `Auto`, and never one that cannot be used.
    pub(crate) fn resolve(self, rules: &Rules) -> Result<Self> {
        let is_available = |kernel: &Self| BackEnd::of(*kernel).is_some();
        let layout = LayoutKind::best_for(rules);
        let refuse = |reason| {
            Err(Error::invalid("--kernel", self, format!("auto, reference or scalar, because {reason}")))
        };
        match self {
            Self::Reference | Self::Scalar => Ok(self),
            Self::Auto if layout.is_none() => Ok(Self::Scalar),
            // Boards in memory are fetched a lane at a time, and twice the lanes only crowd the cache.
            Self::Auto if layout != Some(LayoutKind::Rolled) && is_available(&Self::Avx2) => Ok(Self::Avx2),
            Self::Auto => Ok(Self::VECTORS.into_iter().find(is_available).unwrap_or(Self::Scalar)),
            _ if !is_available(&self) => refuse("this CPU does not have those instructions"),
            _ if layout.is_none() => {
                refuse("the --piece leaps too far for a vector kernel on so large a --board")
            }
            _ => Ok(self),
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("--kernel", text, Self::ALL, Self::name)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
