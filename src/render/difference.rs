use crate::text::excerpt;

/// Compares two texts line by line. How many newlines end them does not matter.
/// Gives the number of the first line that differs, and two lines that show how.
pub fn first_difference(expected: &str, found: &str) -> Option<(usize, String)> {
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
    Some((index + 1, format!("  expected: {}\n  found:    {}", show(expected), show(found))))
}

/// The text that `write` writes.
pub(crate) fn in_memory(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
