//! A batch's settings, on either kind of board, with the engine that is to walk them.

use super::unbounded::{self, UnboundedWalker};
use super::{ChunkSize, Engine, Kernel, Walker};
use crate::error::Result;
use crate::walk::AnySettings;

#[derive(Clone, Copy)]
pub(crate) struct Assignment {
    pub(crate) settings: AnySettings,
    engine: Engine,
}

impl Assignment {
    /// Fails unless `kernel` can walk these settings here. For `auto` the engine is the best for a long run.
    pub(crate) fn new(kernel: Kernel, settings: AnySettings) -> Result<Self> {
        let engine = match &settings {
            AnySettings::Finite(finite) => Engine::of(kernel, &finite.rules()),
            AnySettings::Unbounded(plane) => {
                Engine::with_vectors(kernel, |back_end| unbounded::vector_engine(back_end, plane))
            }
        };
        Ok(Self { settings, engine: engine? })
    }

    /// The same on the scalar kernel, if so many `tours` on so many `threads` would not repay the setting up of vectors.
    pub(crate) fn fitted_to(self, tours: u64, threads: usize) -> Self {
        let each = tours / tours.div_ceil(self.chunk_size().fewest).clamp(1, threads as u64);
        let is_repaid = match &self.settings {
            AnySettings::Finite(finite) => self.engine.is_repaid(&finite.rules(), each),
            AnySettings::Unbounded(_) => each >= unbounded::FEWEST_FOR_VECTORS,
        };
        if is_repaid { self } else { Self { engine: Engine::Scalar, ..self } }
    }

    /// Its name, which is never [`Kernel::Auto`].
    pub(crate) fn kernel(&self) -> Kernel {
        self.engine.kernel()
    }

    pub(crate) fn chunk_size(&self) -> ChunkSize {
        match &self.settings {
            AnySettings::Finite(finite) => self.engine.chunk_size(&finite.rules()),
            AnySettings::Unbounded(_) => unbounded::chunk_size(self.engine),
        }
    }

    pub(crate) fn walker(&self) -> Walker {
        match &self.settings {
            AnySettings::Finite(finite) => Walker::new(self.engine, &finite.rules(), finite.seed),
            AnySettings::Unbounded(plane) => {
                Walker::Unbounded(Box::new(UnboundedWalker::new(self.engine, plane)))
            }
        }
    }
}
