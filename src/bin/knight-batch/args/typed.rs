//! One parser for every option, so that each bad value gets the same kind of message: the option,
//! the value, and what is accepted.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use knight_batch::Error;

#[derive(Clone)]
pub struct Typed<Parse> {
    parse: Parse,
    names: Vec<PossibleValue>,
}

pub fn typed<Value, Parse: Fn(&str) -> Result<Value, Error>>(parse: Parse) -> Typed<Parse> {
    Typed { parse, names: Vec::new() }
}

impl<Parse> Typed<Parse> {
    /// Offers these names in the help and to completion.
    pub fn suggesting(self, names: impl IntoIterator<Item: Into<PossibleValue>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..self }
    }
}

impl<Value, Parse> TypedValueParser for Typed<Parse>
where
    Value: Clone + Send + Sync + 'static,
    Parse: Fn(&str) -> Result<Value, Error> + Clone + Send + Sync + 'static,
{
    type Value = Value;

    fn parse_ref(&self, _: &Command, arg: Option<&Arg>, text: &OsStr) -> Result<Value, clap::Error> {
        (self.parse)(&text.to_string_lossy()).map_err(|error| {
            let option = format!("--{}", arg.and_then(Arg::get_long).unwrap_or_default());
            clap::Error::raw(ErrorKind::ValueValidation, error.for_option(&option))
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.names.is_empty()).then(|| Box::new(self.names.iter().cloned()) as _)
    }
}
