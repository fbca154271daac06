//! Undoes what terminals and pretty-printers do to output, before any reader sees it.

pub(super) fn tidied(text: &str) -> String {
    let mut text = with_fields_split(with_rows_joined(&without_escapes(text)));
    // Some boards put each square in brackets, and nothing in those of an unvisited one.
    for blank in ["[ ]", "[  ]", "[   ]"] {
        if text.contains(blank) {
            text = text.replace(blank, "[*]");
        }
    }
    text
}

/// Drops colour codes.
fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let after_code =
        |piece| str::trim_start_matches(piece, |c| ('0'..='?').contains(&c)).get(1..).unwrap_or("");
    pieces.next().into_iter().chain(pieces.map(after_code)).collect()
}

/// Puts an innermost `[...]` of numbers on one line. The line breaks move to its end, so that later
/// lines keep their numbers.
fn with_rows_joined(text: &str) -> String {
    let mut joined = String::with_capacity(text.len());
    for piece in text.split_inclusive('[') {
        // Without commas, the line breaks are all that shows where a matrix's rows end.
        let is_wrapped_list = |inside: &&str| {
            inside.contains(",\n") && !inside.contains(['(', '{', ';']) && joined.ends_with('[')
        };
        match piece.split_once(']').map(|(inside, _)| inside).filter(is_wrapped_list) {
            Some(inside) => {
                joined += &inside.replace('\n', " ");
                joined.push(']');
                joined += &"\n".repeat(inside.matches('\n').count());
                joined += &piece[inside.len() + 1..];
            }
            None => joined += piece,
        }
    }
    joined
}

/// Gives each list or map of a one-line JSON object a line of its own.
fn with_fields_split(text: String) -> String {
    let is_one_object = text.starts_with('{') && text.lines().nth(1).is_none();
    if !is_one_object {
        return text;
    }
    [": [", ":[", ": {", ":{"]
        .iter()
        .fold(text, |text, opening| text.replace(opening, &opening.replace(':', ":\n")))
}
