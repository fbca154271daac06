//! What a file's name or first bytes say that it is.

use std::path::Path;

const PASSED_OVER: &str = "__macosx node_modules __pycache__ cmakefiles nbproject meta-inf venv makefile \
    cmakelists.txt cmakecache.txt compile_commands.json license license.txt requirements.txt thumbs.db \
    desktop.ini package.json package-lock.json tsconfig.json cachedir.tag";
const SOURCE_AND_BUILT: &str = "a ads adb bat c cbp cc class cmake cpp cs csproj css cxx d dll dylib exe f90 \
    filters gif go gradle h hpp hs ico iml ipynb jar java jl jpeg jpg js kt lib lisp lock lua m mf ml ninja o obj \
    pas pdb php pl png properties ps1 py pyc r rb rkt rlib rmeta rs scala scm sh sln so suo svg swift tlog toml \
    ts vb vcxproj xml yaml yml";
/// Cargo's own, in `target/debug` or `target/release`. A program's output may lie beside them.
const BUILD_FOLDERS: &str = "build deps incremental";
/// Other tools leave logs in these.
const PRODUCT_FOLDERS: &str = "bin obj build debug release cmake-build-debug cmake-build-release";
const DOCUMENTS: &str = "doc docx pdf odt pages rtf";
const OTHER_ARCHIVES: &str = "rar 7z gz tgz tar xz";
const OUTPUT: &str = "txt out log csv tsv json dat";

fn is_among(name: &str, names: &str) -> bool {
    names.split_whitespace().any(|known| name.eq_ignore_ascii_case(known))
}

fn has_extension(path: &str, extensions: &str) -> bool {
    is_among(&Path::new(path).extension().unwrap_or_default().to_string_lossy(), extensions)
}

/// Of one part of a path.
pub fn is_passed_over(name: &str) -> bool {
    name.is_empty() || name.starts_with(['.', '~']) && name != ".." || is_among(name, PASSED_OVER)
}

pub fn is_source_or_built(path: &str) -> bool {
    let parts: Vec<&str> = path.split('/').collect();
    has_extension(path, SOURCE_AND_BUILT)
        || parts
            .array_windows()
            .any(|[target, _, folder, _]| *target == "target" && is_among(folder, BUILD_FOLDERS))
}

pub fn is_zip(path: &str) -> bool {
    has_extension(path, "zip")
}

/// Why it may well be output, but is not read.
pub fn why_not_read(path: &str) -> Option<&'static str> {
    let document = has_extension(path, DOCUMENTS)
        .then_some("a Word or PDF file is not read; hand in the output as plain text");
    document.or(has_extension(path, OTHER_ARCHIVES).then_some("only zip archives are opened"))
}

/// Whether a file with nothing to judge in it was probably meant as output, and not left by a tool.
/// `path` is within the student's work.
pub fn is_named_like_output(path: &str) -> bool {
    has_extension(path, OUTPUT) && !path.split('/').any(|folder| is_among(folder, PRODUCT_FOLDERS))
}

/// A compiled program often has no extension, or is called a.out.
pub fn is_program(bytes: &[u8]) -> bool {
    [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"].iter().any(|mark| bytes.starts_with(*mark))
}
