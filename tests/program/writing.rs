//! Real pipes, links, devices, permissions and limits.

use crate::running::{Running, wait_until};
use crate::sandbox::{Run, Sandbox, is_root, skip};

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
    sandbox.shell("ulimit -f 1; knight-batch -o r.txt").ends(2, "cannot write 'r.txt'");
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

#[test]
fn a_signal_at_any_moment_replaces_every_file_or_none() {
    let sandbox = Sandbox::new();
    for pause in [0, 5, 10, 20, 40, 80, 160] {
        ["r.txt", "r.csv", "r.json"].iter().for_each(|name| sandbox.write(name, "earlier"));
        let mut running = Running::start(
            sandbox.command("--seed 1 -n 1 --board 400 --strategy roth -o r.txt --csv r.csv --json r.json"),
        );
        // The line about the speed comes as the tours end.
        std::io::Read::read_exact(running.0.stderr.as_mut().unwrap(), &mut [0]).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(pause));
        running.signal("TERM");
        let run = running.finish();
        let kept = sandbox.files().iter().filter(|name| sandbox.read(name) == "earlier").count();
        assert!(matches!((run.status, kept), (143, 3) | (0, 0)), "status {}, {kept} files kept", run.status);
        assert_eq!((sandbox.files().len(), run.stderr.contains("no file was replaced")), (3, kept == 3));
    }
}

#[test]
fn a_signal_during_a_merge_leaves_no_file_behind() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 1 -n 1 --board 200 --strategy roth --json whole.json");
    let mut running = Running::start(sandbox.command("merge whole.json -o r.txt --json -"));
    let _unread = running.0.stdout.take();
    wait_until(|| sandbox.files().len() == 3);
    running.signal("TERM");
    running.finish().ends(143, "no file was replaced");
    assert_eq!(sandbox.files(), ["whole.json"]);
}

#[test]
fn the_longest_legal_name_is_written() {
    let (sandbox, name) = (Sandbox::new(), "x".repeat(251));
    sandbox.output(&format!("--seed 1 -o {name} --checkpoint {name}.ckp"));
    assert_eq!(sandbox.files(), ["", ".ckp", ".csv"].map(|ending| name.clone() + ending));
}

#[test]
fn a_writable_file_in_a_closed_folder_is_written_and_a_read_only_one_is_refused() {
    let sandbox = Sandbox::new();
    let script = "set -e; mkdir closed; seq 9999 > closed/r.json; chmod 555 closed
        trap 'chmod 755 closed' EXIT
        ./knight-batch --seed 1 --json closed/r.json --checkpoint c.json; chmod 444 c.json";
    sandbox.shell_unprivileged(script).ends(0, "wrote closed/r.json");
    assert_eq!(sandbox.read("closed/r.json"), sandbox.output("--seed 1 --json -"));
    for option in ["--checkpoint", "--json"] {
        sandbox
            .shell_unprivileged(&format!("./knight-batch -n 1e15 {option} c.json"))
            .ends(2, "Permission denied");
    }
    assert_eq!(sandbox.json("c.json")["settings"]["tours"], 1000);
}

#[test]
fn another_users_file_keeps_its_owner_group_and_permissions() {
    if !is_root() {
        return skip("only root can make another user's file");
    }
    let sandbox = Sandbox::new();
    sandbox
        .shell(
            "mkdir -m 1777 sticky; for f in a sticky/b; do echo old > $f; chown 0:12 $f; chmod 666 $f; done",
        )
        .ends(0, "");
    sandbox.shell_unprivileged("./knight-batch --seed 1 --csv a --json sticky/b").ends(0, "");
    sandbox
        .shell("stat -c '%u:%g %a' a sticky/*; ls -A sticky; head -qn1 a sticky/b")
        .ends(0, "0:12 666\n0:12 666\nb\nlength,tours,fraction\n{\n");
}

#[test]
fn extended_attributes_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("r.csv", "earlier");
    if xattr::set(sandbox.path("r.csv"), "user.course", b"101").is_err() {
        return skip("this file system has no extended attributes");
    }
    sandbox.output("--csv r.csv");
    assert_eq!(xattr::get(sandbox.path("r.csv"), "user.course").unwrap().unwrap(), b"101");
}

#[test]
fn a_limit_on_processes_is_a_clear_error_or_no_matter() {
    let sandbox = Sandbox::new();
    for limit in 1..6 {
        for command in ["--seed 1 -j 1 -o r.txt --checkpoint c.json", "play"] {
            let run =
                sandbox.shell_unprivileged(&format!("ulimit -u {limit}; exec ./knight-batch {command}"));
            assert!(run.status == 0 || run.status == 2 && run.stderr.contains("cannot start"), "{run:?}");
        }
    }
}

#[test]
fn a_count_keeps_its_rows_on_a_full_disk_and_under_a_limit_on_data() {
    let sandbox = Sandbox::new();
    sandbox.run("count --board 5 --json /dev/full").ends(2, "No space left").ends(2, "1,728");
    sandbox
        .shell("ulimit -d 60000; knight-batch count --board 5,8 --csv -")
        .ends(3, "864,1728\n8x8,all,complete,,");
}
