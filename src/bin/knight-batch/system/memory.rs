//! How much memory the process can take before Linux ends it. Other systems swap, and have none of these files.

use std::fs::read_to_string;
use std::path::Path;

pub fn available_memory() -> Option<u64> {
    let number_after = |file: &Path, label: &str| {
        let text = read_to_string(file).ok()?;
        text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse::<u64>().ok()
    };
    let free = number_after(Path::new("/proc/meminfo"), "MemAvailable:").map(|kibibytes| kibibytes << 10);
    // `ulimit -v` and `-d` count what is reserved, and each thread reserves far more than it uses.
    let limits = ["Max address space", "Max data size"]
        .map(|limit| number_after(Path::new("/proc/self/limits"), limit));
    let reservable = limits.into_iter().flatten().map(|bytes| bytes / 2);
    // A container or a cluster's job sets its limit on a control group, or on one around that.
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let groups =
        groups.lines().filter_map(|line| Some(Path::new(line.split_once(":/")?.1))).flat_map(Path::ancestors);
    let files = groups.flat_map(|group| {
        [("/sys/fs/cgroup", "memory.max"), ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")]
            .map(|(root, name)| Path::new(root).join(group).join(name))
    });
    files.filter_map(|file| number_after(&file, "")).chain(free).chain(reservable).min()
}
