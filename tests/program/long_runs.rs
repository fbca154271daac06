//! Checkpoints and shards. Signals are in `signals`.

use crate::sandbox::Sandbox;

#[test]
fn a_larger_total_extends_a_checkpoint_whose_seed_is_taken() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 9 -n 700 --top 3 --checkpoint c.json");
    let extended = sandbox
        .run("-n 5000 --top 3 --checkpoint c.json --kernel scalar -j 3")
        .ends(0, "after 700 tours")
        .ends(0, "4,300 tours in");
    assert_eq!(extended.stdout, sandbox.output("--seed 9 -n 5000 --top 3"));
    assert_eq!(extended.stdout, sandbox.output("-n 5000 --top 3 --checkpoint c.json"));
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_untouched() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 9 --checkpoint c.json --json report.json");
    sandbox.output("--seed 9 --shard 1/2 --checkpoint part.json --json p.json");
    let saved = sandbox.read("c.json");
    sandbox.write("newer.json", saved.replace("\"format\": 1", "\"format\": 4"));
    sandbox.write("cut.json", &saved[..300]);
    sandbox
        .write("edited.json", saved.replace("\"tours\": 1000,\n    \"seed", "\"tours\": 1001,\n    \"seed"));
    for (file, options, cause) in [
        ("c.json", "--seed 8", "made with --seed 9, and this run has --seed 8"),
        ("c.json", "--piece zebra", "made with no --piece, and this run has --piece zebra"),
        ("c.json", "--top 2", "--top 1"),
        ("c.json", "--until complete", "no --until"),
        ("c.json", "-n 999", "already covers 1000 tours"),
        ("part.json", "", "--shard 1/2"),
        ("part.json", "--seed 9 --shard 1/2 -n 2000 --json p.json", "--tours 1000"),
        ("newer.json", "", "format 4, newer"),
        ("cut.json", "", "damaged"),
        ("edited.json", "", "checksum"),
        ("report.json", "", "a report, not a checkpoint"),
    ] {
        let before = sandbox.read(file);
        sandbox.run(&format!("--checkpoint {file} {options}")).ends(2, cause);
        assert_eq!(sandbox.read(file), before);
    }
}

#[test]
fn shards_merge_to_the_unsplit_files_even_with_more_shards_than_tours() {
    for (settings, shards) in [("--seed 4 -n 5000 --start all --top 5", 3), ("--seed 4 -n 3", 5)] {
        let sandbox = Sandbox::new();
        let parts: Vec<_> = (1..=shards).rev().map(|index| format!("p{index}.json")).collect();
        for index in 1..=shards {
            sandbox.output(&format!("{settings} --shard {index}/{shards} --json p{index}.json"));
        }
        sandbox.output(&format!("merge {} -o a.txt --json a.json --html a.html", parts.join(" ")));
        sandbox.output(&format!("{settings} -o b.txt --json b.json --html b.html"));
        for format in ["txt", "csv", "json", "html"] {
            assert!(sandbox.read(&format!("a.{format}")) == sandbox.read(&format!("b.{format}")), "{format}");
        }
    }
}

#[test]
fn merge_names_the_part_at_fault() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("a", "--seed 1 --shard 1/2"),
        ("b", "--seed 1 --shard 2/2"),
        ("c", "--seed 2 --shard 2/2"),
        ("d", "--seed 1 --shard 2/3"),
        ("e", "--seed 1 --shard 2/2"),
    ] {
        sandbox.output(&format!("{options} --json {name}"));
    }
    sandbox.edit("e", "\"first\": 501", "\"first\": 502");
    for (parts, cause) in [
        ("a", "missing shard 2/2"),
        ("a b a", "shard 1/2 is repeated"),
        ("a c", "'c' (shard 2/2) has other settings: --seed 2"),
        ("a d", "overlap"),
        ("a e", "cannot merge 'e': it is damaged"),
    ] {
        sandbox.run(&format!("merge {parts} -o r.txt")).ends(2, cause);
    }
    assert_eq!(sandbox.files().len(), 5);
    sandbox.run("verify e").ends(1, "502");
}

#[test]
fn a_shard_needs_a_seed_and_json_and_no_goal() {
    for (options, cause) in [
        ("--json p", "needs --seed"),
        ("--seed 1", "only --json"),
        ("--seed 1 --json p -o r.txt", "only --json"),
        ("--seed 1 --json p --until complete", "--until cannot"),
    ] {
        Sandbox::new().run(&format!("--shard 1/2 {options}")).ends(2, cause);
    }
}

#[test]
fn a_shards_progress_names_it() {
    Sandbox::new().run("--seed 1 --shard 2/4 --json p").ends(0, "shard 2/4: 250 tours in");
}

#[test]
fn far_more_threads_than_cores_are_not_started() {
    let most = 64.max(2 * std::thread::available_parallelism().unwrap().get());
    Sandbox::new()
        .run(&format!("--seed 1 -n {} --board 3 -j 4096", 20_000 * most))
        .ends(0, &format!(" {most} threads)"));
}
