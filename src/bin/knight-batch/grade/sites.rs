//! How course sites name the entries of a download, and what else they put in it.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// The first that matches an entry is its site. The groups are:
///
/// - `name` and `id`, the student's, and `who` where those two might not tell students apart;
/// - `file`, the student's own name for the file, if the entry is one;
/// - `attempt`, whose numbers rise with time, or else the parts of a date. Canvas exports only one;
/// - `typed`, if it holds what was typed into the site.
const SITES: [(&str, &str); 7] = [
    ("Moodle", r"(?<name>.+?)(_(?<id>\d+))?_assignsubmission_((?<typed>onlinetext)|[a-z]+)(_(?<file>.*))?"),
    // The word before the time is "attempt" in the course's language.
    (
        BLACKBOARD,
        r"(?<who>.*?_(?<id>[^_]+)_[^_\d]+)_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.*)|(?<typed>\.txt))",
    ),
    (
        "Brightspace",
        r"(?<id>\d+)-\d+ - (?<name>.+) - (?<date>[^-]+?),? (?<year>\d{4}) (?<hour>\d\d?)\D?(?<minute>\d\d)(\D(?i:(?<half>[AP])\.?M\.?))?( -  (?<file>.*)|.*)",
    ),
    (GRADESCOPE, r"submission_(?<id>\d+)"),
    (CANVAS, r"(LATE_)?anon_(?<id>[0-9A-Za-z]+)_(\d+_(?<file>.*)|(?<typed>text|link)\.html)"),
    (CANVAS, r"(?<name>.*?(team|group)_\d+|[^_]*(_\D[^_]*)*?)(_LATE)?_(?<id>\d+)_(?<typed>text|link)\.html"),
    (CANVAS, r"(?<name>.*?((team|group)_\d\d?|_\d)?)(_LATE)?_(?<id>\d+)_(?<upload>\d+)_(?<file>.*)"),
];
pub const BLACKBOARD: &str = "Blackboard";
pub const CANVAS: &str = "Canvas";
pub const GRADESCOPE: &str = "Gradescope";
/// Gradescope's index, which has the students' names.
pub const METADATA: &str = "submission_metadata.yml";
/// These are nobody's work.
pub const INDEXES: [&str; 3] = [METADATA, "index.html", "classroom_roster.csv"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// What an entry's name says.
#[derive(Clone, Default)]
pub struct Upload {
    pub site: &'static str,
    pub who: String,
    pub name: String,
    pub id: String,
    pub file: String,
    /// Of the uploads with one slot, that with the highest attempt is the last.
    pub slot: String,
    pub attempt: Vec<u64>,
    /// Canvas's number for this one file.
    pub number: String,
    pub is_typed: bool,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

pub fn upload(entry: &str) -> Option<Upload> {
    static PATTERNS: LazyLock<[(&str, Regex); SITES.len()]> =
        LazyLock::new(|| SITES.map(|(site, pattern)| (site, regex(&format!("^{pattern}$")))));
    let (site, groups) =
        PATTERNS.iter().find_map(|(site, pattern)| Some((*site, pattern.captures(entry)?)))?;
    let group = |name: &str| groups.name(name).map_or(String::new(), |group| group.as_str().into());
    let numbers = || group("attempt").split('-').filter_map(|part| part.parse().ok()).collect();
    let (slot, attempt) = match (groups.name("date"), time(&groups)) {
        // A date that cannot be read is neither earlier nor later than any other.
        (Some(_), None) => (entry.into(), Vec::new()),
        (_, time) => (String::new(), time.unwrap_or_else(numbers)),
    };
    let (name, id, is_typed) = (group("name"), group("id"), groups.name("typed").is_some());
    let who = format!("{}{name}_{id}", group("who"));
    Some(Upload {
        site,
        who,
        name,
        id,
        file: group("file"),
        slot,
        attempt,
        number: group("upload"),
        is_typed,
    })
}

fn time(groups: &Captures) -> Option<Vec<u64>> {
    let number = |name: &str| groups.name(name)?.as_str().parse::<u64>().ok();
    let date = groups.name("date")?.as_str();
    let month = MONTHS.iter().position(|month| date.contains(month))? as u64;
    let day = date.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()?;
    let hour = match groups.name("half") {
        Some(half) => number("hour")? % 12 + if half.as_str().eq_ignore_ascii_case("p") { 12 } else { 0 },
        None => number("hour")?,
    };
    Some(vec![number("year")?, month, day, hour, number("minute")?])
}

/// The names in Gradescope's index, by the id of their submission. A group has several.
pub fn names_in_metadata(yaml: &str) -> HashMap<String, Vec<String>> {
    let (mut names, mut id) = (HashMap::<String, Vec<String>>::new(), "");
    for line in yaml.lines() {
        if let Some(key) = line.strip_prefix("submission_") {
            id = key.trim_end_matches(':');
        } else if let Some(name) = line.strip_prefix("  - :name: ") {
            names.entry(id.into()).or_default().push(name.trim_matches(['\'', '"']).replace("''", "'"));
        }
    }
    names
}

/// The name and the user name on the first line of Blackboard's receipt.
pub fn student_in_receipt(receipt: &str) -> Option<(&str, &str)> {
    let (_, student) = receipt.lines().next()?.split_once(": ")?;
    student.trim_end().strip_suffix(')')?.rsplit_once(" (")
}

/// What was typed into a site, without its markup, or the file names that a receipt lists.
pub fn typed_text(page: &str) -> String {
    static REWRITES: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
        [
            (r"(?s:<head>.*?</head>)|(?m:^.*_\d{4}(-\d\d){5}_.*$)", ""),
            (r"(?i)(<br\b[^<>]*>|</(p|div|tr|li|pre|h\d)>)\n?", "\n"),
            (r"</?[a-zA-Z!][^<>]*>\n?", " "),
        ]
        .map(|(pattern, text)| (regex(pattern), text))
    });
    let text = REWRITES
        .iter()
        .fold(page.to_owned(), |text, (pattern, with)| pattern.replace_all(&text, *with).into_owned());
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}
