use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

/// An array of squares' names, held as one string with spaces between them. A string for each of
/// two million squares would take over 100 MiB.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Squares(pub(super) String);

impl Serialize for Squares {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.split_terminator(' '))
    }
}

impl<'de> Deserialize<'de> for Squares {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for Squares {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array of squares")
    }

    fn visit_seq<Names: SeqAccess<'de>>(mut self, mut names: Names) -> Result<Self, Names::Error> {
        while let Some(name) = names.next_element::<String>()? {
            if name.is_empty() || name.contains(' ') {
                return Err(de::Error::invalid_value(de::Unexpected::Str(&name), &"a square"));
            }
            self.0.extend([if self.0.is_empty() { "" } else { " " }, &name]);
        }
        Ok(self)
    }
}
