//! What a file's name says that it is. No name hides output that was read.

use std::path::Path;

const TOOL_FOLDERS: &str = "__macosx .git .github .gradle .idea .ipynb_checkpoints .mypy_cache .settings .venv .vs \
    .vscode __pycache__ cmakefiles meta-inf nbproject node_modules venv";
/// Cargo's own, in `target/debug` or `target/release`. A program's output may lie beside them.
const CARGO_FOLDERS: &str = ".fingerprint build deps incremental";
/// Other tools leave logs in these.
const PRODUCT_FOLDERS: &str = "bin obj build debug release cmake-build-debug cmake-build-release";
const TOOL_FILES: &str = "a.out makefile cmakelists.txt cmakecache.txt compile_commands.json license license.txt \
    requirements.txt thumbs.db desktop.ini package.json package-lock.json tsconfig.json cachedir.tag .ds_store .gitignore";
const SOURCE_AND_BUILT: &str = "a ads adb bat c cbp cc class cmake cpp cs csproj css cxx d dll dylib exe f90 \
    filters go gradle h hpp hs ico iml jar java jl js kt lib lisp lock lua m mf ml ninja o obj pas pdb php pl \
    properties ps1 py pyc r rb rkt rlib rmeta rs scala scm sh sln so suo swift tlog toml ts vb vcxproj xml yaml yml";
const OUTPUT: &str = "txt out log csv tsv json dat bmp gif heic jpeg jpg png svg webp";
const PAGES: &str = "html htm";
const DOCUMENTS: &str = "doc docx pdf odt pages rtf xls xlsx ods numbers ipynb";
const OTHER_ARCHIVES: &str = "rar 7z gz tgz tar xz";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    /// Source code, or what a tool makes of it.
    Source,
    /// Output, or a picture that may show it.
    Output,
    Nothing,
}

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|known| name.eq_ignore_ascii_case(known))
}

fn has_extension(path: &str, extensions: &str) -> bool {
    is_among(&Path::new(path).extension().unwrap_or_default().to_string_lossy(), extensions)
}

pub fn promise_of(path: &str) -> Promise {
    let name = path.rsplit('/').next().unwrap_or_default();
    let is_netbeans_readme = path.to_ascii_lowercase().ends_with("/dist/readme.txt");
    if has_extension(name, SOURCE_AND_BUILT) || is_tools(name) || is_netbeans_readme {
        Promise::Source
    } else if has_extension(name, OUTPUT)
        && !path.split('/').skip(1).any(|folder| is_among(folder, PRODUCT_FOLDERS))
    {
        Promise::Output
    } else {
        Promise::Nothing
    }
}

/// Whether a tool made the file or folder with this name. `._` and `~$` begin the shadows of macOS and Word.
pub fn is_tools(name: &str) -> bool {
    is_among(name, TOOL_FOLDERS)
        || is_among(name, TOOL_FILES)
        || name.starts_with("._")
        || name.starts_with("~$")
}

/// Whether a path within a student's work lies in a tool's folder, which may have thousands of files.
pub fn is_in_tool_folder(path: &str) -> bool {
    let folders: Vec<&str> = path.split('/').rev().skip(1).collect();
    folders.iter().any(|folder| is_among(folder, TOOL_FOLDERS))
        || folders
            .array_windows()
            .any(|[folder, _, target]| *target == "target" && is_among(folder, CARGO_FOLDERS))
}

/// A file's name without a known extension. The `doe` of `john.doe` is none.
pub fn stem(name: &str) -> &str {
    let is_known = [SOURCE_AND_BUILT, OUTPUT, PAGES, DOCUMENTS, OTHER_ARCHIVES, "zip md"]
        .iter()
        .any(|known| has_extension(name, known));
    match name.rsplit_once('.') {
        Some((stem, _)) if is_known => stem.trim_end_matches(".tar"),
        _ => name,
    }
}

pub fn is_zip(path: &str) -> bool {
    has_extension(path, "zip")
}

pub fn is_page(path: &str) -> bool {
    has_extension(path, PAGES)
}

/// Whether it is a document, a spreadsheet or a notebook.
pub fn is_document(path: &str) -> bool {
    has_extension(path, DOCUMENTS)
}

pub fn is_other_archive(path: &str) -> bool {
    has_extension(path, OTHER_ARCHIVES)
}
