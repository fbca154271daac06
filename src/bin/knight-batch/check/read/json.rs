//! Other programs' JSON, parsed as JSON and laid out as the plain lines that the readers take.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// `None` unless the text is a JSON array, or has an object that is laid out over lines or stands alone.
pub(super) fn as_lines(text: &str) -> Option<String> {
    let start = if text.trim_start().starts_with(['{', '[']) { 0 } else { text.find("\n{")? + 1 };
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Laid>();
    let mut laid = values.next()?.ok()?.text;
    let (value, after) = text[start..].split_at(values.byte_offset());
    let is_object = value.trim_start().starts_with('{');
    if !(start == 0 && after.trim().is_empty() || is_object && value.trim().contains('\n')) {
        return None;
    }
    laid.insert_str(0, &text[..start]);
    Some(laid + "\n" + after)
}

/// A value as text. A record such as `{"row": 1, "col": 2}` or `[1, 2]` is one line, whatever its spacing was.
struct Laid {
    text: String,
    is_scalar: bool,
}

impl Laid {
    fn scalar<E>(value: impl ToString) -> Result<Self, E> {
        Ok(Self { text: value.to_string(), is_scalar: true })
    }

    /// Scalars and short lists share a line, and anything larger has its own.
    fn push(&mut self, key: &str, value: Self) {
        let is_short =
            value.is_scalar || !key.is_empty() && value.text.len() <= 24 && !value.text.contains('\n');
        self.text.extend(if is_short {
            ["", key, &value.text, ", "]
        } else {
            ["\n", key, &value.text, "\n"]
        });
    }
}

impl<'de> Deserialize<'de> for Laid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self { text: String::new(), is_scalar: false })
    }
}

impl<'de> Visitor<'de> for Laid {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Self::scalar("null")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self, E> {
        Self::scalar(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self, E> {
        Self::scalar(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self, E> {
        Self::scalar(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self, E> {
        Self::scalar(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Self, E> {
        Ok(Self {
            text: if value.trim().is_empty() { "_" } else { value }.into(),
            is_scalar: value.len() <= 8,
        })
    }

    fn visit_seq<Items: SeqAccess<'de>>(mut self, mut items: Items) -> Result<Self, Items::Error> {
        while let Some(item) = items.next_element()? {
            self.push("", item);
        }
        // One list of records must not run on into the next.
        self.text = if self.text.matches('\n').nth(4).is_some() {
            self.text + "\nend of list\n"
        } else {
            format!("[{}]", self.text.trim_end_matches(", "))
        };
        Ok(self)
    }

    fn visit_map<Fields: MapAccess<'de>>(mut self, mut fields: Fields) -> Result<Self, Fields::Error> {
        while let Some((key, value)) = fields.next_entry::<String, Self>()? {
            self.push(&(key + ": "), value);
        }
        Ok(self)
    }
}
