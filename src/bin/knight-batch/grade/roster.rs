//! Whose each entry of a download is.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use knight_batch::render::counted;

use super::download::{self, Archive, Entry};
use super::kinds::{self, Promise, is_tools, promise_of};
use super::sites::{
    BLACKBOARD, CANVAS, GRADESCOPE, INDEXES, METADATA, Upload, names_in_metadata, student_in_receipt, upload,
};

#[derive(Clone, Default)]
pub struct Student {
    /// No other student has it.
    pub label: String,
    /// As the course's site gives them, or empty.
    pub name: String,
    pub id: String,
}

/// One student's entries.
pub struct Submission {
    pub student: Student,
    /// Empty if the entries are not named as any site names them.
    pub site: &'static str,
    pub entries: Vec<(Entry, Upload)>,
}

/// Whether a name directly in the download is that of a site's index or a tool's file or folder.
pub fn is_nobodys(name: &str) -> bool {
    INDEXES.contains(&name)
        || is_tools(name)
        || name.starts_with('.') && name != ".." && upload(name).is_none()
}

/// The entries of the only zip in a folder, if it is a site's download.
pub fn lone_download(entries: &[Entry]) -> Option<(Archive, Vec<Entry>)> {
    let [only] = entries.iter().filter(|entry| !is_nobodys(entry.top())).collect::<Vec<_>>()[..] else {
        return None;
    };
    let (archive, inside) = download::of_class(only.on_disk()?).ok()?;
    let has_uploads =
        inside.iter().any(|entry| entry.path.split('/').take(2).any(|name| upload(name).is_some()));
    (has_uploads && upload(only.top()).is_none()).then_some((archive, inside))
}

/// Takes off the one folder that everything is in, if that is the class's. A folder that holds a site's uploads
/// is the class's. So is one in a zip that has the zip's name, or that holds several things and no source file.
pub fn unwrap(entries: &mut Vec<Entry>, zip_name: Option<&str>) {
    let students = || entries.iter().filter(|entry| !is_nobodys(entry.top()));
    let Some(top) = students().next().map(|entry| entry.top().to_owned()) else { return };
    let inside = students().map(|entry| {
        entry.path.strip_prefix(&top)?.strip_prefix('/')?.split_inclusive('/').next().or(Some(""))
    });
    let Some(mut inside) = inside.collect::<Option<BTreeSet<&str>>>() else { return };
    inside.retain(|name| !name.is_empty() && !is_nobodys(name.trim_end_matches('/')));
    let has_source = inside.iter().any(|name| *name == "src/" || promise_of(name) == Promise::Source);
    let is_zipped_class = zip_name.is_some_and(|name| name == top || inside.len() > 1 && !has_source);
    let has_uploads = inside.iter().any(|name| upload(name.trim_end_matches('/')).is_some());
    if upload(&top).is_none() && (is_zipped_class || has_uploads) {
        take_off(entries, |name| name == top);
    }
}

/// Takes off each folder that is a section or a team, as it has only the uploads of several students.
pub fn unwrap_sections(entries: &mut Vec<Entry>) {
    let mut insides = HashMap::<&str, BTreeSet<&str>>::new();
    for (top, rest) in entries.iter().filter_map(|entry| entry.path.split_once('/')) {
        let name = rest.split('/').next().filter(|name| !name.is_empty() && !is_nobodys(name));
        insides.entry(top).or_default().extend(name);
    }
    let is_section = |inside: &BTreeSet<&str>| {
        let uploads: Vec<Upload> =
            inside.iter().map(|name| upload(name)).collect::<Option<_>>().unwrap_or_default();
        let are_two = |[a, b]: &[Upload; 2]| a.id != b.id && (a.name != b.name || a.name.is_empty());
        uploads.array_windows().any(are_two)
    };
    insides.retain(|top, inside| upload(top).is_none() && is_section(inside));
    let sections: HashSet<String> = insides.into_keys().map(String::from).collect();
    take_off(entries, |top| sections.contains(top));
}

fn take_off(entries: &mut Vec<Entry>, is_wrapper: impl Fn(&str) -> bool) {
    for entry in entries.iter_mut().filter(|entry| is_wrapper(entry.top())) {
        entry.path = entry.path.split_once('/').map_or(entry.path.as_str(), |(_, rest)| rest).to_owned();
    }
    entries.retain(|entry| !entry.path.is_empty());
}

/// In the order of the students' names.
pub fn submissions(entries: Vec<Entry>, archive: &mut Archive) -> Vec<Submission> {
    let metadata =
        entries.iter().filter(|entry| entry.path == METADATA).filter_map(|entry| archive.text(entry));
    let names: HashMap<_, _> = metadata.flat_map(|yaml| names_in_metadata(&yaml)).collect();
    let uploads = uploads(&entries);
    let (mut by_student, mut copies) =
        (BTreeMap::<_, Vec<(Entry, Upload)>>::new(), HashMap::<String, usize>::new());
    for entry in entries {
        let upload = uploads
            .get(entry.top())
            .cloned()
            .unwrap_or_else(|| Upload { who: stem(&entry).into(), ..Upload::default() });
        // With no id to tell, two files of one name in a zip may be two students'.
        let mut twin = (false, 0);
        if upload.site.is_empty() {
            let copy = if entry.path.contains('/') {
                0
            } else {
                *copies.entry(entry.path.clone()).and_modify(|copy| *copy += 1).or_default()
            };
            twin = (entry.is_recoded, copy);
        }
        by_student.entry((upload.who.clone(), upload.site, twin)).or_default().push((entry, upload));
    }
    let mut submissions: Vec<Submission> =
        by_student.into_values().map(|entries| Submission::new(entries, archive)).collect();
    let mut labels = Distinct::default();
    for Submission { student, .. } in &mut submissions {
        if let Some(names) = names.get(&student.id) {
            student.name = names.join(", ");
        }
        student.label = labels.spell(&student.label, str::to_owned);
    }
    submissions.sort_by_cached_key(|Submission { student, .. }| {
        (student.label.to_lowercase(), student.label.clone())
    });
    submissions
}

/// The uploads, by the names that lie directly in the download. Each of Canvas's uploads has its own number, so one that
/// several share is a date or a section, as in `hw3_2024_01_bob`.
fn uploads(entries: &[Entry]) -> HashMap<String, Upload> {
    let stems: BTreeMap<&str, &str> = entries.iter().map(|entry| (entry.top(), stem(entry))).collect();
    let mut uploads: HashMap<String, Upload> =
        stems.keys().filter_map(|&top| Some((top.into(), upload(top)?))).collect();
    let (mut first_stems, mut lookalikes) = (HashMap::new(), HashSet::new());
    for (top, upload) in uploads.iter().filter(|(_, upload)| !upload.number.is_empty()) {
        let stem = stems[top.as_str()];
        if *first_stems.entry((&upload.who, &upload.number)).or_insert(stem) != stem {
            lookalikes.insert(upload.who.clone());
        }
    }
    uploads.retain(|_, upload| !lookalikes.contains(&upload.who));
    uploads
}

fn stem(entry: &Entry) -> &str {
    if entry.path.contains('/') || is_nobodys(entry.top()) { entry.top() } else { kinds::stem(entry.top()) }
}

impl Submission {
    fn new(entries: Vec<(Entry, Upload)>, archive: &mut Archive) -> Self {
        let Upload { site, mut name, mut id, .. } = entries[0].1.clone();
        // A user name may have an underscore, so only the receipt shows where it begins.
        let receipt = entries
            .iter()
            .find(|(_, upload)| site == BLACKBOARD && upload.is_typed)
            .and_then(|(entry, _)| archive.text(entry));
        if let Some((full_name, user)) =
            receipt.as_deref().and_then(student_in_receipt).filter(|(_, user)| user.ends_with(&id))
        {
            (name, id) = (full_name.into(), user.into());
        }
        let label = match name.as_str() {
            _ if site.is_empty() => stem(&entries[0].0).to_owned(),
            _ if site == GRADESCOPE => format!("submission_{id}"),
            "" if site == CANVAS => format!("anon_{id}"),
            _ if name.is_empty() || site == BLACKBOARD => id.clone(),
            _ if id.is_empty() => name.clone(),
            _ => format!("{name}_{id}"),
        };
        Self { student: Student { label, name, id }, site, entries }
    }

    pub fn of_one(label: String, entries: Vec<Entry>) -> Self {
        let entries = entries.into_iter().map(|entry| (entry, Upload::default())).collect();
        Self { student: Student { label, ..Student::default() }, site: "", entries }
    }
}

/// Such as "23 students, named as Moodle names them".
pub fn describe(submissions: &[Submission]) -> String {
    let mut sites = BTreeMap::<&str, usize>::new();
    submissions.iter().for_each(|submission| *sites.entry(submission.site).or_default() += 1);
    let describe = |(&site, count): (&&str, &usize)| {
        let how_many = if sites.len() > 1 { format!("{count} ") } else { String::new() };
        if site.is_empty() {
            format!("{how_many}named after their files or folders")
        } else {
            format!("{how_many}named as {site} names them")
        }
    };
    let ways: Vec<String> = sites.iter().rev().map(describe).collect();
    format!("{}, {}", counted(submissions.len() as u64, "student"), ways.join(", and "))
}

/// Tells apart names that are alike, by a number after the later ones.
#[derive(Default)]
pub struct Distinct(HashMap<String, usize>);

impl Distinct {
    /// Names are alike if they have one `key`.
    pub fn spell(&mut self, name: &str, key: fn(&str) -> String) -> String {
        let copy = *self.0.entry(key(name)).and_modify(|copy| *copy += 1).or_insert(1);
        if copy == 1 { name.into() } else { self.spell(&format!("{name} ({copy})"), key) }
    }
}
