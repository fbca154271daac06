//! Other programs' JSON, parsed as JSON and laid out as the plain lines that the readers take.

use serde_json::Value;

/// `None` unless the text is a JSON array, or has an object that is laid out over lines or stands alone.
pub(super) fn as_lines(text: &str) -> Option<String> {
    let start = if text.trim_start().starts_with(['{', '[']) { 0 } else { text.find("\n{")? + 1 };
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
    let mut laid = lay_out(&values.next()?.ok()?);
    let (value, after) = text[start..].split_at(values.byte_offset());
    let is_object = value.trim_start().starts_with('{');
    if !(start == 0 && after.trim().is_empty() || is_object && value.trim().contains('\n')) {
        return None;
    }
    laid.insert_str(0, &text[..start]);
    Some(laid + "\n" + after)
}

/// A record such as `{"row": 1, "col": 2}` or `[1, 2]` is one line, whatever its spacing was.
fn lay_out(value: &Value) -> String {
    match value {
        Value::String(text) if text.trim().is_empty() => "_".into(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| member(&format!("{key}: "), value)).collect()
        }
        Value::Array(items) => {
            let text: String = items.iter().map(|item| member("", item)).collect();
            // One list of records must not run on into the next.
            if text.matches('\n').nth(4).is_some() {
                text + "\nend of list\n"
            } else {
                format!("[{}]", text.trim_end_matches(", "))
            }
        }
        scalar => scalar.to_string(),
    }
}

/// Scalars and short lists share a line, and anything larger has its own.
fn member(key: &str, value: &Value) -> String {
    let text = lay_out(value);
    let is_scalar = !value.is_array() && !value.is_object() && (!value.is_string() || text.len() <= 8);
    let is_short = is_scalar || !key.is_empty() && text.len() <= 24 && !text.contains('\n');
    if is_short { format!("{key}{text}, ") } else { format!("\n{key}{text}\n") }
}
