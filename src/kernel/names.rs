use crate::error::spelled_by_name;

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
    /// x86-64 vectors, for a single leap or a king. They take neither a very long leap on a large board, nor every wrapped board.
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
    /// The widest first.
    pub(super) const VECTORS: [Self; 3] = [Self::Avx512, Self::Avx2, Self::Neon];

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
    pub(crate) fn fast_ones(rules: &crate::Rules) -> Vec<Self> {
        let kernels = [Self::Scalar].into_iter().chain(Self::VECTORS);
        kernels.filter(|&kernel| super::Engine::of(kernel, rules).is_ok()).collect()
    }
}

spelled_by_name!(Kernel, "--kernel");
