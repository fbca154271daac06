use crate::sandbox::Sandbox;

#[test]
fn the_report_goes_to_standard_output_and_the_rest_to_standard_error() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--seed 42").ends(0, "Tour Number: 357\nNumber of Moves: 56\n=====================================\n  1  48  31  38  41  46  35   *\n");
    assert!(run.stderr.contains("1,000 tours in") && run.stderr.contains("kernel"));
    assert_eq!(sandbox.run("--seed 42 -q").stderr, "");
    assert!(sandbox.files().is_empty());
}

#[test]
fn a_fresh_seed_is_announced_even_when_quiet_and_the_command_line_reproduces_the_report() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("-q --board 6x9 --start C2 --strategy scan --top 3 -n 2.5k").ends(0, "seed: ");
    let command = run.stdout.lines().find_map(|line| line.strip_prefix("Command: knight-batch ")).unwrap();
    assert_eq!(
        command,
        format!(
            "--tours 2500 --seed {} --board 6x9 --start c2 --strategy scan --top 3",
            &run.stderr.trim()[6..]
        )
    );
    assert_eq!(sandbox.output(command), run.stdout);
    assert_ne!(sandbox.run("-q").stderr, run.stderr);
}

#[test]
fn the_csv_goes_beside_the_report_unless_told_otherwise() {
    for (options, files) in [
        ("-o r.txt", "r.csv r.txt"),
        ("-o r", "r r.csv"),
        ("-o r.v2.log", "r.v2.log r.v2.log.csv"),
        ("-o r.txt --csv other.csv", "other.csv r.txt"),
        ("-o - --json r.json", "r.json"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.output(&format!("--seed 1 {options}"));
        assert_eq!(sandbox.files().join(" "), files);
    }
}

#[test]
fn the_csv_is_only_the_histogram() {
    assert_eq!(
        Sandbox::new().output("--seed 42 -n 1 --csv -"),
        "length,tours,fraction\n29,1,1.000000000000000\n"
    );
}

#[test]
fn one_tour_has_no_deviation_and_one_square_is_complete() {
    Sandbox::new()
        .run("--seed 1 -n 1 --board 1")
        .ends(0, "Standard deviation: n/a")
        .ends(0, "Number of Moves: 1 (a complete tour)");
}

#[test]
fn start_all_has_a_row_for_each_start_that_was_used() {
    let sandbox = Sandbox::new();
    let even = sandbox
        .run("--seed 1 --start all --board 3")
        .ends(0, "--tours 1008 ")
        .ends(0, "\n   b2    112     1.000000         0\n");
    assert!(!even.stderr.contains("warning"));
    let uneven = sandbox
        .run("--seed 1 --start all --board 3 -n 2 -o - --json r.json")
        .ends(0, "warning: --tours 2 is not a multiple of the 9 squares");
    assert!(uneven.stdout.ends_with("Start  Tours  Mean length  Complete\n   a3      1     8.000000         0\n   b3      1     8.000000         0\n"));
    assert_eq!(sandbox.json("r.json")["starts"].as_array().unwrap().len(), 2);
}

#[test]
fn until_has_the_figures_of_that_many_tours() {
    let sandbox = Sandbox::new();
    let until = sandbox
        .run("--seed 42 --until complete")
        .ends(0, "--tours 1000000000 ")
        .ends(0, "found at tour 594295")
        .stdout;
    let figures = |report: &str| {
        report
            .lines()
            .filter(|line| !line.starts_with("Command") && !line.starts_with("Until"))
            // The intervals allow for the stopping rule.
            .flat_map(|line| line.split("(95%").next())
            .collect::<String>()
    };
    assert_eq!(figures(&until), figures(&sandbox.output("--seed 42 -n 594295")));
}

#[test]
fn until_at_its_cap_writes_a_report_that_verifies_and_says_not_found() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--seed 42 --until perfect -n 5000 -o r.txt --json r.json").ends(1, "not found");
    assert!(sandbox.read("r.txt").contains("not found by tour 5000") && !run.stderr.contains("impossible"));
    sandbox.output("verify r.txt");
    sandbox.output("verify r.json");
}

#[test]
fn until_is_refused_where_a_theorem_rules_it_out() {
    for (options, reason) in [
        ("complete --board 4x4", "no knight's path covers"),
        ("perfect --board 7x7", "even number of squares"),
        ("complete --board 7x7 --start a2", "corners' colour"),
        ("complete --board 4x9 --start a2", "outer row"),
        ("complete --board 9x4 --start b1", "outer column"),
        ("perfect --board 8x3 --start random", "Schwenk"),
    ] {
        Sandbox::new().run(&format!("--until {options}")).ends(2, "impossible").ends(2, reason);
    }
}

#[test]
fn replay_shows_the_batchs_tour_whatever_its_number() {
    let sandbox = Sandbox::new();
    let replay = sandbox.output("replay --seed 42 --tour 357");
    assert!(sandbox.output("--seed 42").contains(&replay[replay.find("Tour Number").unwrap()..]));
    sandbox.run("replay --seed 42 --tour 302,050,819").ends(0, "Number of Moves: 64 (a perfect tour)");
    sandbox.run("replay --seed 42 --tour 1e15").ends(0, "Number of Moves: 31\n");
    sandbox.run("replay --seed 7 --tour 106 --board 1000 --start random").ends(0, "\ngm998 gk999 gm1000 ");
}

#[test]
fn help_completions_and_the_manual_know_every_command() {
    let sandbox = Sandbox::new();
    let (help, bash, man) =
        (sandbox.output("--help"), sandbox.output("completions bash"), sandbox.output("man"));
    for command in [
        "replay",
        "sweep",
        "grade",
        "solve",
        "verify",
        "merge",
        "play",
        "exact",
        "estimate",
        "count",
        "check",
        "completions",
        "man",
    ] {
        assert!([&help, &bash, &man].iter().all(|text| text.contains(command)), "{command}");
        sandbox.run(&format!("{command} --help")).ends(0, "Example");
        sandbox.run(&format!("man {command}")).ends(0, ".SH SYNOPSIS");
    }
    assert!(bash.contains("warnsdorff"));
}
