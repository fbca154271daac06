//! Real signals, and runs that share a checkpoint.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::Command;
use std::time::Duration;

use crate::running::{Running, wait_until};
use crate::sandbox::{BINARY, Sandbox};

const ENDLESS: &str = "--seed 5 --top 3 -n 1e15 -j 2 --kernel reference";

fn covered(sandbox: &Sandbox) -> u64 {
    if sandbox.path("c.json").exists() {
        sandbox.json("c.json")["covers"]["tours"].as_u64().unwrap()
    } else {
        0
    }
}

fn lock_checkpoint(sandbox: &Sandbox) -> File {
    use std::os::unix::fs::MetadataExt;
    loop {
        let file = File::create(sandbox.path("c.json.knight-batch-lock")).unwrap();
        file.lock().unwrap();
        if file.metadata().unwrap().nlink() > 0 {
            return file;
        }
    }
}

fn assert_resumes_to_the_unbroken_bytes(sandbox: &Sandbox) {
    let settings = format!("--seed 5 --top 3 -n {} --json -", covered(sandbox) + 1000);
    assert_eq!(sandbox.output(&format!("{settings} --checkpoint c.json")), sandbox.output(&settings));
}

#[test]
fn each_signal_saves_the_checkpoint_and_replaces_no_report() {
    let sandbox = Sandbox::new();
    sandbox.write("r.txt", "earlier");
    for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
        let before = covered(&sandbox);
        let running = Running::start(sandbox.command(&format!("{ENDLESS} --checkpoint c.json -o r.txt")));
        running.wait_for_work();
        running.signal(signal);
        running.finish().ends(status, "Run the same command to continue");
        assert!(covered(&sandbox) > before);
    }
    assert_eq!(
        (sandbox.read("r.txt").as_str(), sandbox.files().join(" ").as_str()),
        ("earlier", "c.json r.txt")
    );
    sandbox.output("verify c.json");
    assert_resumes_to_the_unbroken_bytes(&sandbox);
}

#[test]
fn a_stop_among_many_threads_with_long_chunks_saves_tours() {
    let (sandbox, settings) = (Sandbox::new(), "--seed 1 --board 64 --strategy pohl");
    let running = Running::start(sandbox.command(&format!("{settings} -n 1e9 -j 64 --checkpoint c.json")));
    wait_until(|| covered(&sandbox) > 0);
    let before = covered(&sandbox);
    running.signal("TERM");
    running.finish().ends(143, "which are saved in 'c.json'");
    assert!(covered(&sandbox) >= before);
    sandbox.output("verify c.json");
}

#[test]
fn an_interrupted_search_for_the_longest_path_shows_its_best() {
    let sandbox = Sandbox::new();
    let puzzle = "solve --board 20x1000 --piece 8,9 --start all --longest --out best.txt";
    let running = Running::start(sandbox.command(puzzle));
    running.wait_for_work();
    running.signal("TERM");
    running.finish().ends(143, "no file was replaced").ends(143, "The best has");
    assert!(sandbox.files().is_empty());
}

#[test]
fn kill_9_leaves_a_whole_checkpoint() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} --checkpoint c.json")));
    wait_until(|| covered(&sandbox) > 0);
    running.signal("KILL");
    running.finish().ends(-1, "");
    assert_resumes_to_the_unbroken_bytes(&sandbox);
}

#[test]
fn without_a_checkpoint_the_tours_so_far_are_reported_on_standard_error() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} -q -o r.txt")));
    running.wait_for_work();
    running.signal("TERM");
    let run = running.finish().ends(143, "interrupted after");
    assert!(sandbox.files().is_empty());
    sandbox
        .feed("verify -", &run.stderr[run.stderr.find("Knight's tour report").unwrap()..])
        .ends(0, "matches");
}

#[test]
fn an_interrupted_shard_is_unfinished_to_merge() {
    let sandbox = Sandbox::new();
    let running =
        Running::start(sandbox.command(&format!("{ENDLESS} --shard 2/2 --checkpoint c.json --json p.json")));
    running.wait_for_work();
    running.signal("TERM");
    running.finish().ends(143, "");
    sandbox.run("merge c.json").ends(2, "'c.json' is unfinished").ends(2, "shard 2/2");
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_still_stopping() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} -q --checkpoint c.json")));
    running.wait_for_work();
    let _held = lock_checkpoint(&sandbox);
    running.signal("INT");
    std::thread::sleep(Duration::from_secs(1));
    running.signal("INT");
    assert_eq!(running.finish().ends(130, "").stderr, "");
}

#[test]
fn two_signals_at_once_are_one_request() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} -q --checkpoint c.json")));
    running.wait_for_work();
    // The lock keeps it stopping until both have come, and the pause keeps them from merging.
    let held = lock_checkpoint(&sandbox);
    sandbox.shell(&format!("kill -INT {0}; read -t 0.01 <> <(:); kill -INT {0}", running.0.id())).ends(0, "");
    drop(held);
    running.finish().ends(130, "which are saved in 'c.json'");
}

#[test]
fn another_signal_ends_a_rescue_that_nobody_reads() {
    // The report is far larger than a pipe holds.
    let sandbox = Sandbox::new();
    let mut running = Running::start(sandbox.command("--seed 1 -n 1e15 --board 300 -q -j 1"));
    running.wait_for_work();
    running.signal("TERM");
    let mut errors = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert!(errors.next().unwrap().unwrap().starts_with("interrupted"));
    // A signal before the report begins would count as the one that ended the work.
    assert!(errors.any(|line| line.unwrap().starts_with("Knight's tour report")));
    running.signal("TERM");
    running.finish().ends(143, "");
}

#[test]
fn a_signal_during_a_blocked_write_still_rescues_the_report() {
    let sandbox = Sandbox::new();
    let mut running =
        Running::start(sandbox.command("--seed 1 -n 1 --board 200 --strategy roth -q -o r.txt --json -"));
    let mut unread = running.0.stdout.take().unwrap();
    unread.read_exact(&mut [0]).unwrap();
    running.signal("TERM");
    running.finish().ends(143, "Tour Number: 1");
    assert!(!sandbox.path("r.txt").exists());
}

#[test]
fn an_interrupted_shard_without_a_checkpoint_prints_one() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} -q --shard 2/2 --json p.json")));
    running.wait_for_work();
    running.signal("TERM");
    let errors = running.finish().ends(143, "\"type\": \"checkpoint\"").stderr;
    sandbox.feed("verify -", &errors[errors.find('{').unwrap()..]).ends(0, "matches");
}

#[test]
fn a_slower_run_does_not_set_a_checkpoint_back() {
    let sandbox = Sandbox::new();
    let slower = Running::start(sandbox.command(&format!("{ENDLESS} --checkpoint c.json")));
    slower.wait_for_work();
    slower.signal("STOP");
    sandbox.output("--seed 5 --top 3 -n 3e6 --checkpoint c.json");
    slower.signal("TERM");
    slower.signal("CONT");
    slower.finish().ends(143, "another run has taken 'c.json' further, to 3,000,000");
    assert_eq!(covered(&sandbox), 3_000_000);
}

#[test]
fn a_run_leaves_other_settings_work_alone_and_rescues_its_own() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 6 -n 10 --checkpoint other.json");
    let theirs = sandbox.read("other.json");
    let running = Running::start(sandbox.command(&format!("{ENDLESS} --checkpoint c.json")));
    running.wait_for_work();
    let held = lock_checkpoint(&sandbox);
    sandbox.write("c.json", &theirs);
    drop(held);
    running.signal("TERM");
    let run = running.finish().ends(143, "it was made with --seed 6").ends(143, "Knight's tour report");
    assert!(!run.stderr.contains("saved") && sandbox.read("c.json") == theirs);
}

#[test]
fn of_runs_that_race_for_a_new_checkpoint_one_gets_it() {
    for _ in 0..10 {
        let sandbox = Sandbox::new();
        let runs = [1, 2, 3]
            .map(|seed| Running::start(sandbox.command(&format!("--seed {seed} -n 10 --checkpoint c.json"))));
        let statuses = runs.map(|run| run.finish().status);
        let winner: i32 = sandbox.json("c.json")["settings"]["seed"].as_str().unwrap().parse().unwrap();
        assert_eq!(statuses, [1, 2, 3].map(|seed| if seed == winner { 0 } else { 2 }));
    }
}

#[test]
fn the_draft_and_the_lock_of_a_killed_run_are_swept_by_the_next() {
    let sandbox = Sandbox::new();
    let running = Running::start(sandbox.command(&format!("{ENDLESS} --checkpoint c.json")));
    running.wait_for_work();
    let held = lock_checkpoint(&sandbox);
    running.signal("TERM");
    wait_until(|| sandbox.files().len() == 3);
    drop((running, held));
    assert_eq!(sandbox.files().len(), 3);
    assert_resumes_to_the_unbroken_bytes(&sandbox);
    assert_eq!(sandbox.files(), ["c.json"]);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for (ignored, other, status) in [("HUP", "INT", 130), ("INT", "HUP", 129)] {
        let mut command = Command::new("env");
        command.arg(format!("--ignore-signal={ignored}")).arg(BINARY).args(ENDLESS.split(' '));
        let running = Running::start(command);
        running.wait_for_work();
        let bit = if ignored == "HUP" { 1 } else { 2 };
        assert_eq!(u64::from_str_radix(&running.status_field("SigIgn:"), 16).unwrap() & 3, bit);
        running.signal(other);
        running.finish().ends(status, "interrupted after");
    }
}

#[test]
fn ctrl_c_ends_a_piped_game_with_its_moves() {
    let sandbox = Sandbox::new();
    let mut running = Running::start(sandbox.command("play"));
    std::io::Write::write_all(running.0.stdin.as_mut().unwrap(), b"c3\nundo\nd2\nhint\n").unwrap();
    let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Try ")));
    running.signal("INT");
    assert_eq!(lines.last().unwrap(), "b1 d2");
    running.finish().ends(130, "");
}

#[test]
fn an_interrupted_sweep_prints_its_finished_rows() {
    let sandbox = Sandbox::new();
    let running =
        Running::start(sandbox.command("sweep --seed 1 -n 1e4 --board 1,900 --strategy roth -o s.txt"));
    running.wait_for_work();
    running.signal("INT");
    running.finish().ends(130, "1 of 2 rows were finished").ends(130, "1x1     a1      roth  10000");
    assert!(sandbox.files().is_empty());
}

#[test]
fn interrupted_rows_replace_nothing_and_a_stalled_pipe_holds_the_run_back() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "earlier");
    let running = Running::start(sandbox.command(&format!("{ENDLESS} --each t.csv")));
    running.wait_for_work();
    running.signal("TERM");
    assert!(!running.finish().ends(143, "no file was replaced").stderr.contains("--checkpoint"));
    assert_eq!((sandbox.read("t.csv").as_str(), sandbox.files().len()), ("earlier", 1));

    let mut stalled = Running::start(sandbox.command("--seed 1 -n 1e15 -j 8 --each -"));
    let mut unread = stalled.0.stdout.take().unwrap();
    unread.read_exact(&mut [0; 100]).unwrap();
    std::thread::sleep(Duration::from_millis(500));
    let kibibytes: u64 = stalled.status_field("VmHWM:").trim_end_matches(" kB").parse().unwrap();
    assert!(kibibytes < 100 << 10, "{kibibytes} KiB");
    stalled.signal("TERM");
    stalled.finish().ends(143, "interrupted after");
}

#[test]
fn an_interrupted_count_shows_its_finished_rows() {
    let sandbox = Sandbox::new();
    let mut running = Running::start(sandbox.command("count --board 5,14,8 -j 1 --out c.txt"));
    // The line about 14x14 comes once 5x5 is done.
    std::io::Read::read_exact(running.0.stderr.as_mut().unwrap(), &mut [0]).unwrap();
    running.signal("INT");
    running.finish().ends(130, "2 of 3 rows were finished").ends(130, "1,728");
    assert!(sandbox.files().is_empty());
}
