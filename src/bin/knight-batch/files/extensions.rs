//! Refuses an output whose name promises another format.

use std::path::Path;

use anyhow::{Result, bail};

use crate::console::shown;

struct Format {
    name: &'static str,
    extensions: &'static [&'static str],
    /// The options that write it, the usual one first.
    options: &'static [&'static str],
}

const WRITTEN: [Format; 6] = [
    // Every format that the program writes is text, so `.txt` is never wrong.
    Format { name: "text", extensions: &[], options: &["--out"] },
    Format { name: "CSV", extensions: &["csv"], options: &["--csv", "--each", "--square-csv"] },
    Format { name: "JSON", extensions: &["json"], options: &["--json", "--checkpoint"] },
    Format { name: "HTML", extensions: &["html", "htm"], options: &["--html"] },
    Format { name: "SVG", extensions: &["svg"], options: &["--svg"] },
    Format { name: "a folder", extensions: &[], options: &["--feedback"] },
];
const PACKED: &str = "7z br bz2 gz gzip lz lz4 lzma rar svgz tar tbz2 tgz txz xz z zip zst zstd";
const NEVER_WRITTEN: &str = "arrow avif avro bmp db doc docx eps feather gif h5 hdf5 heic ico ipynb jpeg jpg jsonl mat \
    mp4 ndjson npy npz numbers odp ods odt orc pages parquet pdf pickle pkl png ppt pptx ps rds rtf sqlite tif tiff \
    toml tsv webp xls xlsb xlsm xlsx xml yaml yml";

/// `offered` are the command's output options, one of which the error may recommend.
pub fn refuse_misleading(option: &str, path: &Path, offered: &[&str]) -> Result<()> {
    let Some(format) = WRITTEN.iter().find(|format| format.options.contains(&option)) else { return Ok(()) };
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_in = |list: &str| list.split(' ').any(|listed| listed == extension);
    let promised = WRITTEN.iter().find(|format| format.extensions.contains(&extension.as_str()));
    let advice = match promised {
        Some(promised) if promised.name == format.name => return Ok(()),
        Some(Format { name, options: [usual, ..], .. }) if offered.contains(usual) => {
            format!("{usual} writes {name}")
        }
        Some(Format { name, .. }) => format!("this command writes no {name}, so choose another name"),
        None if is_in(PACKED) => "nothing is compressed or packed, so choose another name".into(),
        None if is_in(NEVER_WRITTEN) => "no option writes that format, so choose another name".into(),
        None => return Ok(()),
    };
    bail!("{option} writes {}, but '{}' ends in .{extension}; {advice}", format.name, shown(path))
}
