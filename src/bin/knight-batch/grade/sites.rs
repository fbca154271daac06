//! How course sites name the entries of a download, and what else they put in it.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// The first that matches an entry is its site. The groups are:
///
/// - `name` and `id`, the student's, and `who` where those two might not tell students apart;
/// - `attempt`, whose numbers rise with time, or else the parts of a date;
/// - `stem` and `extension` of the student's own file, where each file has its own attempts;
/// - `copy`, which the site puts between those two when a name comes again;
/// - `typed`, if it holds what was typed into the site.
const SITES: [(&str, &str); 7] = [
    ("Moodle", r"(?<name>.+?)_(?<id>\d+)_assignsubmission_((?<typed>onlinetext)|[a-z]+)(_(?<stem>.*))?"),
    (BLACKBOARD, r"(?<who>(.*?_)??(?<id>[^_]+))_attempt_(?<attempt>\d{4}(-\d\d){5})(_.*|(?<typed>\.txt))"),
    (
        "Brightspace",
        r"(?<id>\d+)-\d+ - (?<name>.+) - (?<month>[A-Z][a-z]+)\.? (?<day>\d+), (?<year>\d+) (?<hour>\d\d?)\D?(?<minute>\d\d)\D(?<half>[AP])M.*",
    ),
    (GRADESCOPE, r"submission_(?<id>\d+)"),
    (
        CANVAS,
        r"(LATE_)?anon_(?<id>[0-9A-Za-z]+)_((?<attempt>\d+)_(?<stem>.*?)(?<copy>-\d+)?(?<extension>\.[^.]*)?|(?<typed>text|link)\.html)",
    ),
    (
        CANVAS,
        r"(?<name>.*?)(_LATE)?_(?<id>\d+)_(?<attempt>\d+)_(?<stem>.*?)(?<copy>-\d+)?(?<extension>\.[^.]*)?",
    ),
    (CANVAS, r"(?<name>.*?)(_LATE)?_(?<id>\d+)_(?<typed>text|link)\.html"),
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
    /// Of the uploads with one `file`, that with the highest attempt is the last.
    pub file: String,
    /// Part of the name, if no upload has the same `file` without it.
    pub copy: String,
    pub attempt: Vec<u64>,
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
    Some(Upload {
        site,
        who: group("who") + &group("name") + "_" + &group("id"),
        name: group("name"),
        id: group("id"),
        file: group("stem") + &group("extension"),
        copy: group("copy"),
        attempt: time(&groups)
            .unwrap_or_else(|| group("attempt").split('-').filter_map(|part| part.parse().ok()).collect()),
        is_typed: groups.name("typed").is_some(),
    })
}

fn time(groups: &Captures) -> Option<Vec<u64>> {
    let number = |name: &str| groups.name(name)?.as_str().parse::<u64>().ok();
    let (year, month) =
        (number("year")?, MONTHS.iter().position(|month| groups["month"].starts_with(month))?);
    let hour = number("hour")? % 12 + if &groups["half"] == "P" { 12 } else { 0 };
    Some(vec![year, month as u64, number("day")?, hour, number("minute")?])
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
    static REWRITES: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        [
            (r"(?s:<head>.*?</head>)|(?m:^.*_attempt_.*$)", ""),
            (r"(<br ?/?>|</(p|div|tr|li|pre|h\d)>)\n?", "\n"),
            (r"</?[a-zA-Z!][^<>]*>\n?|&nbsp;|&#160;", " "),
            (r"&(gt|lt|amp|quot|rarr|#\d+);", ">"),
        ]
        .map(|(pattern, text)| (regex(pattern), text))
    });
    REWRITES
        .iter()
        .fold(page.to_owned(), |text, (pattern, with)| pattern.replace_all(&text, *with).into_owned())
}
