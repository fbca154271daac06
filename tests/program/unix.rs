//! Real signals, pipes, links and devices.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::sandbox::{Run, Sandbox};

/// A process that does not outlive a failed test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    fn start(command: Command) -> Self {
        // If the tests themselves run under `nohup`, the program must not inherit that.
        let mut env = Command::new("env");
        env.arg("--default-signal=HUP").arg(command.get_program()).args(command.get_args());
        env.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
        Self(env.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn status_field(&self, name: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status.lines().find_map(|line| line.strip_prefix(name)).unwrap().trim().into()
    }

    /// Waits until it has caught SIGTERM and done a twentieth of a second's work.
    fn wait_for_work(&self) {
        wait_until(|| {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
            let user_ticks: u64 = stat.split(' ').nth(13).unwrap().parse().unwrap();
            user_ticks >= 5 && u64::from_str_radix(&self.status_field("SigCgt:"), 16).unwrap() >> 14 & 1 == 1
        });
    }

    fn signal(&self, name: &str) {
        assert!(
            Command::new("bash")
                .args(["-c", &format!("kill -{name} {}", self.0.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    fn finish(mut self) -> Run {
        let text = |pipe: Option<&mut dyn Read>| {
            pipe.map_or(String::new(), |pipe| std::io::read_to_string(pipe).unwrap())
        };
        let stderr = text(self.0.stderr.as_mut().map(|pipe| pipe as _));
        let stdout = text(self.0.stdout.as_mut().map(|pipe| pipe as _));
        Run { status: self.0.wait().unwrap().code().unwrap_or(-1), stdout, stderr }
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

const ENDLESS: &str = "--seed 5 --top 3 -n 1e15 -j 2 --kernel reference";

fn covered(sandbox: &Sandbox) -> u64 {
    if sandbox.path("c.json").exists() {
        sandbox.json("c.json")["covers"]["tours"].as_u64().unwrap()
    } else {
        0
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
fn a_second_ctrl_c_ends_a_run_that_cannot_finish_stopping() {
    // Nobody reads the rescued report, which is far larger than a pipe holds.
    let sandbox = Sandbox::new();
    let mut running = Running::start(sandbox.command("--seed 1 -n 1e15 --board 300 -q -j 1"));
    running.wait_for_work();
    running.signal("INT");
    let mut errors = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert!(errors.next().unwrap().unwrap().starts_with("interrupted"));
    running.signal("INT");
    running.finish().ends(130, "");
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
    slower.finish().ends(143, "");
    assert_eq!(covered(&sandbox), 3_000_000);
}

#[test]
fn nohup_is_respected() {
    let mut command = Command::new("nohup");
    command.arg(crate::sandbox::BINARY).args(ENDLESS.split(' '));
    let running = Running::start(command);
    running.wait_for_work();
    assert_eq!(u64::from_str_radix(&running.status_field("SigIgn:"), 16).unwrap() & 1, 1);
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
fn devices_pipes_and_links_are_written_through() {
    let sandbox = Sandbox::new();
    let script = "set -e
        knight-batch --seed 1 > expected
        knight-batch --seed 1 -o /dev/null
        { echo first; knight-batch --seed 1 -o /dev/stdout; echo last; } > appended
        mkfifo pipe; cat pipe > piped & knight-batch --seed 1 -o pipe; wait
        knight-batch --seed 1 -o >(cat > substituted); wait $!
        echo old > real; chmod 640 real; ln -s real link; ln -s later dangling
        knight-batch --seed 1 -o link --csv dangling
        test -L link && test -L dangling && test -p pipe && test $(stat -c %a real) = 640";
    sandbox.shell(script).ends(0, "");
    let expected = sandbox.read("expected");
    assert_eq!(sandbox.read("appended"), format!("first\n{expected}last\n"));
    assert!(["piped", "substituted", "real"].iter().all(|name| sandbox.read(name) == expected));
    assert_eq!(
        sandbox.files().join(" "),
        "appended dangling expected later link pipe piped real substituted"
    );
}

#[test]
fn links_and_redirections_to_one_file_are_seen_through() {
    let sandbox = Sandbox::new();
    for script in [
        "ln -s a soft; knight-batch --csv a --json soft",
        "touch b; ln b hard; knight-batch --csv b --json hard",
        "knight-batch -o - --json c > c",
        "knight-batch -o - --csv /dev/stdout",
    ] {
        sandbox.shell(script).ends(2, "the same file");
    }
}

#[test]
fn a_full_disk_is_an_error_that_leaves_the_earlier_report_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("r.txt", "earlier");
    sandbox.run("-o r.txt --json /dev/full").ends(2, "No space left");
    sandbox.shell("trap '' XFSZ; ulimit -f 1; knight-batch -o r.txt").ends(2, "cannot write 'r.txt'");
    assert_eq!((sandbox.read("r.txt").as_str(), sandbox.files().len()), ("earlier", 1));
    for command in ["", "man", "completions zsh", "--help", "play < /dev/null", "exact --board 3"] {
        sandbox.shell(&format!("knight-batch {command} > /dev/full")).ends(2, "No space left");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_files_are_still_written() {
    let sandbox = Sandbox::new();
    for command in [
        "-q --seed 1 -o - --json r.json",
        "-q --seed 1 --csv -",
        "-q --seed 1 --json -",
        "play",
        "man",
        "completions fish",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(sandbox.command(command).stdout(writer).output().unwrap());
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{command}");
    }
    assert_eq!(sandbox.files(), ["r.json"]);
}
