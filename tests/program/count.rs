//! The command around the counter. The counts themselves are tested in `src/count`.

use crate::sandbox::Sandbox;

#[test]
fn there_is_a_row_for_each_board_and_its_command_line_gives_the_same_again() {
    let sandbox = Sandbox::new();
    let text = sandbox.output("count --board 3x7..3x8,5,1 -o - --csv c.csv --json c.json");
    assert_eq!(
        sandbox.read("c.csv"),
        "board,start,kind,undirected,directed\n3x7,all,complete,52,104\n3x8,all,complete,396,792\n\
         5x5,all,complete,864,1728\n1x1,all,complete,1,1\n"
    );
    assert_eq!(sandbox.json("c.json")["rows"][2]["directed"], "1728");
    let command = text.lines().find_map(|line| line.strip_prefix("Command: knight-batch ")).unwrap();
    assert_eq!(sandbox.output(&format!("{command} -j 3")), text);
    sandbox.feed("check -", text).ends(2, "the output of 'knight-batch count'");
}

/// OEIS A000532, A001184 and A145157.
#[test]
fn an_end_adds_a_column_and_gives_the_published_counts() {
    let sandbox = Sandbox::new();
    sandbox
        .run("count --board 7 --piece wazir --start a7 --end a1 --csv -")
        .ends(0, "directed,end\n7x7,a7,complete,88418,88418,a1\n");
    sandbox
        .run("count --board 7 --piece wazir --start a7 --end g1 --json -")
        .ends(0, r#""111712", "end": "g1"}"#);
    sandbox
        .run("count --board 4..5 --piece wazir --end 0,0 --csv -")
        .ends(0, "4x4,all,complete,52,52,a4\n5x5,all,complete,824,824,a5");
    // Either table is an earlier output for the other.
    for options in ["--end a1", "", "--end a1"] {
        sandbox.output(&format!("count --board 5 {options} -o counts.txt"));
    }
    sandbox.run("count --board 6 --end a1 --closed").ends(2, "--closed");
    sandbox.run("count --board 5 --end h8").ends(2, "--end");
    sandbox.run("count --board 5 --holes c3 --end c3").ends(2, "--end");
}

#[test]
fn the_start_matters_only_for_complete_tours() {
    let sandbox = Sandbox::new();
    sandbox.run("count --board 5 --start a5 --csv -").ends(0, "5x5,a5,complete,304,304");
    sandbox.run("count --board 6 --start c3 --closed --csv -").ends(0, "6x6,all,perfect,9862,19724");
    sandbox.run("count --board 3x46 --closed").ends(0, " 10,145,938,076,107,491,328 ");
}

#[test]
fn a_board_that_does_not_fit_has_empty_counts_and_the_others_are_counted() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("count --board 8,5,14 --memory 32M --csv - --json c.json");
    let run = run.ends(3, "8x8,all,complete,,\n5x5,all,complete,864,1728\n14x14,all,complete,,\n");
    run.ends(3, "8x8 does not fit: it needs more than 32M").ends(3, "14x14 does not fit: it is too wide");
    assert!(sandbox.json("c.json")["rows"][0]["undirected"].is_null());
}

#[test]
fn a_bad_option_is_refused_with_what_is_accepted() {
    let sandbox = Sandbox::new();
    for (options, words) in [
        ("--memory 2000", "with its unit"),
        ("--memory 1M", "from 32M"),
        ("--start random", "a square, or all"),
        ("--board 3x4..4x9", "3x4..3x100"),
        ("--board 3x9..3x4", "rising ranges"),
        ("--board 5,3 --start e5", "cannot count 3x3"),
    ] {
        sandbox.run(&format!("count {options}")).ends(2, words);
    }
}

#[test]
fn a_refusal_points_only_to_commands_that_take_the_board() {
    let sandbox = Sandbox::new();
    for (command, others) in [
        ("exact --board 3x16", "count"),
        ("estimate --board 3x16", "count"),
        ("estimate --board 3x12", "count exact"),
        ("exact --board 7", "count estimate"),
        ("exact --board 10", "estimate"),
        ("exact --board 20", ""),
    ] {
        let run = sandbox.run(command).ends(2, "a batch");
        for other in ["count", "exact", "estimate"] {
            let is_named = run.stderr.contains(&format!("'knight-batch {other}'"));
            assert_eq!(is_named, others.contains(other), "{command}: {}", run.stderr);
        }
    }
}

#[test]
fn the_solver_decides_a_narrow_board_that_has_no_tour() {
    let sandbox = Sandbox::new();
    for puzzle in ["--board 4x30 --from a1,b3,d2", "--board 4x17 --start k4 --holes c3"] {
        sandbox.run(&format!("solve {puzzle}")).ends(1, "There is no such tour");
    }
}
