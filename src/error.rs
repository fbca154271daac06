//! The library's error.

use std::fmt::{self, Display};

use crate::text::excerpt;

/// Why something could not be planned, read or merged. The message names the cause, and calls a setting
/// what the `Command:` line of a report does, such as `--tours`.
#[derive(Clone, Debug)]
pub struct Error(Cause);

#[derive(Clone, Debug)]
enum Cause {
    Invalid { option: String, value: String, accepted: String },
    Other(String),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Cause::Other(message.into()))
    }

    /// The error of a `value` that this `option` does not take, with what is `accepted`.
    pub fn invalid(option: &str, value: impl Display, accepted: impl Display) -> Self {
        let value = excerpt(&value.to_string(), 60);
        Self(Cause::Invalid { option: option.into(), value, accepted: accepted.to_string() })
    }

    /// Says which option an invalid value was given for.
    pub fn for_option(mut self, name: &str) -> Self {
        if let Cause::Invalid { option, .. } = &mut self.0 {
            *option = name.into();
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Invalid { option, value, accepted } => {
                write!(f, "invalid value '{value}' for {option}: expected {accepted}")
            }
            Cause::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

/// Lets a type with `ALL` and `name` be printed as its name, and read from it as the value of this option.
macro_rules! spelled_by_name {
    ($choice:ty, $option:literal) => {
        impl std::str::FromStr for $choice {
            type Err = crate::Error;

            fn from_str(text: &str) -> crate::error::Result<Self> {
                crate::error::choose($option, text, Self::ALL, Self::name)
            }
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }
    };
}
pub(crate) use spelled_by_name;

/// The choice that `text` names, in any letter case, or an error that lists them all.
pub(crate) fn choose<T: Copy>(
    option: &str,
    text: &str,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let chosen = choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()));
    chosen.ok_or_else(|| {
        let names: Vec<_> = choices.iter().copied().map(name).collect();
        Error::invalid(option, text, format!("one of {}", names.join(", ")))
    })
}
