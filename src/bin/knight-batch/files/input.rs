//! Reading a file as text, however it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, ensure};

use super::paths::is_dash;

pub const MOST_BYTES: u64 = 64 << 20;
const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";
const BINARY: &str = "it is a binary file, not text";

/// The file, or standard input for `-`, with LF line ends and no byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    if is_dash(path) {
        return read_from(io::stdin().lock());
    }
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MOST_BYTES, TOO_LARGE);
    read_from(file)
}

pub fn read_from(input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    input.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, TOO_LARGE);
    ensure!(!bytes.starts_with(b"%PDF"), "{BINARY}: save the PDF's content as plain text");
    let text = decode(&bytes);
    drop(bytes);
    let controls = text.bytes().filter(|byte| matches!(byte, 1..=6 | 14..=25 | 28..=31 | 127)).count();
    ensure!(controls * 50 <= text.len(), BINARY);
    // CR CR LF is what CRLF becomes when Windows converts it again.
    Ok(["\r\r\n", "\r\n", "\r"]
        .iter()
        .fold(text, |text, end| if text.contains(end) { text.replace(end, "\n") } else { text }))
}

/// UTF-8, or the UTF-16 that a byte-order mark announces. Other bytes are replaced. Without its
/// NULs, unmarked UTF-16 is the ASCII that matters here. A mark is never content, wherever it is.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace(['\0', '\u{feff}'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_alike() {
        let windows = "\u{feff}Größe\r\n8\r\n";
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for bytes in
            [windows.as_bytes().to_vec(), utf16(windows, u16::to_le_bytes), utf16(windows, u16::to_be_bytes)]
        {
            assert_eq!(read_from(&bytes[..]).unwrap(), "Größe\n8\n");
        }
        // Latin-1, and UTF-16 without a mark, lose only letters that no reader needs.
        for bytes in [utf16("Größe\n8\n", u16::to_le_bytes), b"Gr\xf6\xdfe\r8\r".to_vec()] {
            assert_eq!(read_from(&bytes[..]).unwrap().replace('\u{fffd}', ""), "Gre\n8\n");
        }
    }

    #[test]
    fn endless_input_is_refused() {
        assert_eq!(read_from(io::repeat(0)).unwrap_err().to_string(), TOO_LARGE);
        assert_eq!(read_from(io::repeat(b' ')).unwrap_err().to_string(), TOO_LARGE);
    }
}
