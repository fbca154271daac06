use std::fmt;

use crate::text::excerpt;

/// Where a saved file first departs from what it should be.
#[derive(Debug)]
pub(crate) struct Difference {
    /// From 1.
    pub(crate) line: usize,
    expected: String,
    found: String,
}

/// Compares two texts line by line. How many newlines end them does not matter.
pub(crate) fn first_difference(expected: &str, found: &str) -> Option<Difference> {
    let [expected, found] =
        [expected, found].map(|text| text.trim_end_matches('\n').split('\n').map(Some).chain([None]));
    let (index, (expected, found)) =
        expected.zip(found).enumerate().find(|(_, (expected, found))| expected != found)?;
    // A row of a large board is thousands of characters, so show only the part that differs.
    let same =
        expected.unwrap_or("").chars().zip(found.unwrap_or("").chars()).take_while(|(a, b)| a == b).count();
    let show = |line: Option<&str>| match (line, same.checked_sub(90)) {
        (None, _) => "the end of the file".to_string(),
        (Some(line), None) => format!("'{}'", excerpt(line, 120)),
        (Some(line), Some(skipped)) => {
            format!("'...{}'", excerpt(&line.chars().skip(skipped + 50).collect::<String>(), 80))
        }
    };
    Some(Difference { line: index + 1, expected: show(expected), found: show(found) })
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  expected: {}\n  found:    {}", self.expected, self.found)
    }
}
