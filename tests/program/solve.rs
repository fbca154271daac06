//! The command around the solver, whose answers are tested in `src/solve`.

use serde_json::json;

use crate::graphs::with_shape;
use crate::sandbox::Sandbox;

#[test]
fn a_tour_is_written_in_every_form_and_its_command_repeats_it() {
    let sandbox = with_shape();
    sandbox.output("solve --shape holy.txt --start a3 --end d1 --seed 5 -o t.txt --json t.json --svg t.svg --html t.html");
    let (text, answer) = (sandbox.read("t.txt"), sandbox.json("t.json"));
    let squares = answer["squares"].as_array().unwrap();
    assert_eq!((&answer["answer"], &answer["reason"], squares.len()), (&json!("found"), &json!(null), 36));
    assert_eq!([&squares[0], &squares[35]], ["a3", "d1"]);
    assert!(
        ["t.svg", "t.html"].iter().all(|name| sandbox.read(name).matches("class=\"stop\"").count() == 36)
    );
    assert_eq!(
        sandbox.output(text.lines().find_map(|line| line.strip_prefix("Command: knight-batch ")).unwrap()),
        text
    );
    sandbox
        .feed("check - --csv -", sandbox.output("solve --from b1,c3,e2 --closed"))
        .ends(0, "pass,8x8,b1,64,perfect");
}

#[test]
fn none_comes_with_its_proof() {
    let sandbox = Sandbox::new();
    for (options, reason) in [
        ("--holes a8,h1", "colours do not balance"),
        ("--board 3", "b2 cannot be reached"),
        ("--board 4x50 --closed", "Schwenk"),
        ("--board 4x50 --start b2", "outer row"),
        ("--end h1", "the other colour from a8"),
        ("--board 4 --start a1 --end b1", "b1 is on an inner one"),
        ("--board 4 --start a1 --end d4", "the other colour from a1"),
        ("--from b3,d4,c2,e3", "a1 cannot be reached from e3"),
        ("--from a1,b3,d4,c2 --closed", "cannot close"),
        ("--piece zebra --start all", "a way into and a way out of"),
        ("--board 3x7 --start 1,3", "tour"),
        ("--board 4 --start all", "tour"),
    ] {
        sandbox.run(&format!("solve {options}")).ends(1, "There is no such tour").ends(1, reason);
    }
    sandbox.run("solve --board 7 --closed --json a.json --svg a.svg").ends(1, "even number");
    assert_eq!(
        [&sandbox.json("a.json")["answer"], &sandbox.json("a.json")["squares"]],
        [&json!("none"), &json!([])]
    );
}

#[test]
fn giving_up_is_another_answer() {
    Sandbox::new().run("solve --board 3x1000 --closed --time-limit 0 --json -").ends(3, "\"undecided\"");
    Sandbox::new().run("solve --all --time-limit 0.2").ends(3, "may be incomplete");
}

/// The limits are far above the times, which the benchmark measures.
#[test]
fn every_hard_puzzle_gets_its_known_answer_and_its_longest_path() {
    let (sandbox, puzzles) = (Sandbox::new(), &include_bytes!("../vectors/puzzles.csv")[..]);
    for row in csv::Reader::from_reader(puzzles).into_deserialize() {
        let (arguments, answer, longest): (String, String, Option<usize>) = row.unwrap();
        let (status, word) = if answer == "none" { (1, "There is no such tour") } else { (0, "Found a") };
        sandbox.run(&format!("solve {arguments}")).ends(status, word);
        if let Some(length) = longest {
            sandbox.output(&format!("solve {arguments} --longest --json longest.json"));
            let found = sandbox.json("longest.json");
            assert_eq!(
                [&found["length"], &found["at_most"]],
                [length; 2].map(|length| json!(length)).each_ref(),
                "{arguments}"
            );
            assert_eq!(found["squares"].as_array().unwrap().len(), length);
        }
    }
}

#[test]
fn every_puzzle_of_a_compound_piece_or_a_wrapped_board_gets_its_known_answer() {
    let rows = |csv: &'static [u8]| {
        csv::Reader::from_reader(csv).into_deserialize::<(String, String)>().map(Result::unwrap)
    };
    // The hard puzzles of long leapers are left to the benchmark, since some stay undecided.
    let kings = rows(include_bytes!("../vectors/any-graph-hard.csv")).filter(|row| row.0.contains("king"));
    let (sandbox, puzzles) =
        (Sandbox::new(), Vec::from_iter(rows(include_bytes!("../vectors/any-graph.csv")).chain(kings)));
    assert_eq!(puzzles.len(), 177);
    for (arguments, answer) in puzzles {
        let run = sandbox.run(&format!("solve {arguments}"));
        match answer.as_str() {
            "none" => run.ends(1, "There is no such tour"),
            "tour" => run.ends(0, "Found a"),
            length => run.ends(0, &format!("None has more than {length}.")),
        };
    }
}

#[test]
fn hints_and_the_warning_of_until_know_any_graph() {
    let sandbox = Sandbox::new();
    sandbox
        .feed("play --piece king --board 5", "hint\n")
        .ends(0, "can still be won, and that move keeps it so");
    let hourglass = "--piece king --board 3x5 --holes c1,c3";
    sandbox.run(&format!("{hourglass} --seed 1 -n 10 --until perfect")).ends(1, "this search cannot succeed");
    // OEIS A308129 has 392 undirected tours.
    assert_eq!(sandbox.output("solve --board 3 --piece king --start all --all").lines().count(), 784);
}

#[test]
fn the_longest_path_is_written_in_every_form_even_when_it_is_not_proved() {
    let sandbox = Sandbox::new();
    sandbox.output("solve --piece zebra --start all --longest -o p.txt --svg p.svg --html p.html");
    let text = sandbox.read("p.txt");
    assert!(text.contains("a longest path of 55 squares") && text.contains("None has more than 55."));
    assert!(
        ["p.svg", "p.html"].iter().all(|name| sandbox.read(name).matches("class=\"stop\"").count() == 55)
    );
    assert_eq!(
        sandbox.output(text.lines().find_map(|line| line.strip_prefix("Command: knight-batch ")).unwrap()),
        text
    );

    sandbox
        .run("solve --board 13 --piece 4,5 --longest --time-limit 0 --json p.json")
        .ends(3, "The best has");
    let best = sandbox.json("p.json");
    assert_eq!(
        (&best["answer"], &best["length"]),
        (&json!("undecided"), &json!(best["squares"].as_array().unwrap().len()))
    );
    assert!(best["length"].as_u64() > Some(1) && best["length"].as_u64() < best["at_most"].as_u64());
    for other in ["--closed", "--end h1", "--all"] {
        sandbox.run(&format!("solve --longest {other}")).ends(2, "--longest");
    }
}

#[test]
fn all_lists_the_tours_and_nothing_else() {
    let sandbox = Sandbox::new();
    let tours = sandbox.output("solve --board 5 --start all --all");
    assert!(tours.lines().count() == 1728 && tours.lines().all(|line| line.split(' ').count() == 25));
    assert_eq!(sandbox.run("solve --board 5 --start b1 --all").ends(1, "colour").stdout, "");
}

#[test]
fn a_list_ends_when_its_reader_leaves() {
    use std::io::Read;

    let sandbox = Sandbox::new();
    let mut child = sandbox.command("solve --all").stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut start = [0; 3];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!((&start, child.wait().unwrap().code()), (b"a8 ", Some(0)));
}

#[test]
fn a_puzzle_that_makes_no_sense_is_refused_with_the_cause() {
    for (options, cause) in [
        ("--from b1,c3,c4", "c3 to c4 is not a knight's move"),
        ("--from b1,c3,b1", "b1 was already visited"),
        ("--from b1,c9", "invalid value 'c9' for --from"),
        ("--from b1,c3 --holes c3", "c3 is a hole"),
        ("--from=", "at least one square"),
        ("--from b1 --start b1", "cannot be used with"),
        ("--end d4 --holes d4", "a hole"),
        ("--end a8", "does not begin with"),
        ("--end h8 --closed", "contradict"),
        ("--start random", "all for any square"),
        ("--all --board 9", "up to 64 squares"),
        ("--all --svg t.svg", "cannot be used with"),
        ("--time-limit -1", "a number from 0"),
    ] {
        Sandbox::new().run(&format!("solve {options}")).ends(2, cause);
    }
}

#[test]
fn until_warns_of_a_hopeless_search_and_points_to_solve() {
    let sandbox = Sandbox::new();
    sandbox
        .run("--board 3x7 --start 1,3 --until complete -n 100")
        .ends(1, "cannot succeed")
        .ends(1, "there is none, as 'knight-batch solve' proves");
    sandbox
        .run("sweep --board 3x7 --start 1,3 --until complete -n 100")
        .ends(1, "on 3x7, this search cannot succeed")
        .ends(1, "1 row ended without the tour");
    assert!(
        !sandbox
            .run("--seed 1 --until complete -n 100")
            .ends(1, "knight-batch solve")
            .stderr
            .contains("cannot succeed")
    );
}
