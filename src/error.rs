//! The library's error, and the one way that outside text gets into a message.

use std::fmt::Display;

/// Why a batch could not be planned, read or merged. The message names the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    pub(crate) fn invalid(option: &str, value: impl Display, accepted: impl Display) -> Self {
        let value = excerpt(&value.to_string(), 60);
        Self(format!("invalid value '{value}' for {option}: expected {accepted}"))
    }
}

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

/// Spells out the characters that a terminal would obey rather than show.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders_text =
            matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The printable start of `text`, at most `limit` characters of it.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelled_out_and_letters_are_kept() {
        assert_eq!(printable("Größe\x1b[2J\n\u{9b}\u{202e}"), r"Größe\u{1b}[2J\n\u{9b}\u{202e}");
    }

    #[test]
    fn an_excerpt_is_cut_between_characters() {
        assert_eq!(excerpt("ééé", 2), "éé...");
        assert_eq!(excerpt("éé", 2), "éé");
    }
}
