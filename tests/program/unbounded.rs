//! `--board inf`, through the real binary.

use crate::sandbox::Sandbox;

const ZEBRAS: &str = "--board inf --seed 1 --piece zebra -n 300 --top 2";

#[test]
fn a_batch_is_saved_split_joined_and_extended() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{ZEBRAS} -o r.txt --json r.json"));
    let report = sandbox.read("r.txt");
    for part in 1..=2 {
        sandbox.output(&format!("{ZEBRAS} --shard {part}/2 --json {part}.json -j {part}"));
    }
    assert_eq!(sandbox.output("merge 2.json 1.json"), report);
    sandbox.output(&format!("{} --checkpoint c.json", ZEBRAS.replace("300", "100")));
    assert_eq!(
        sandbox.run(&format!("{ZEBRAS} --checkpoint c.json")).ends(0, "after 100 tours").stdout,
        report
    );
    sandbox.output("verify r.txt r.json c.json 1.json");

    let end = sandbox.json("1.json")["best_tours"][0]["end"].as_str().unwrap().to_owned();
    sandbox.edit("1.json", &end, "0,0");
    sandbox.run("merge 1.json 2.json").ends(2, "damaged");
    sandbox.output("--seed 1 -n 300 --shard 1/2 --json finite.json");
    sandbox.run("merge finite.json 2.json").ends(2, "--board inf");
    sandbox.run("check r.txt r.json").ends(2, "2 unreadable");
}

#[test]
fn the_text_has_ranges_and_the_csv_every_length() {
    let sandbox = Sandbox::new();
    sandbox.output(&format!("{ZEBRAS} -o r.txt"));
    let (text, csv) = (sandbox.read("r.txt"), sandbox.read("r.csv"));
    assert!(text.contains("Mean moves:") && !text.contains("omplete") && csv.lines().count() > 290);
    let number = |line: &str, column| line.split_whitespace().nth(column).unwrap().parse::<u64>().unwrap();
    let ranges: Vec<_> = text.lines().skip_while(|line| !line.starts_with("From length")).skip(1).collect();
    let width = number(ranges[0], 1) + 1 - number(ranges[0], 0);
    assert!((40..=100).contains(&ranges.len()) && ranges.iter().all(|line| number(line, 0) % width == 0));
    assert_eq!(ranges.iter().map(|line| number(line, 2)).sum::<u64>(), 300);
}

/// The length and the end are those of the vectors.
#[test]
fn a_row_has_its_end_and_may_list_its_squares() {
    let (sandbox, wazir) = (Sandbox::new(), "--board inf --seed 1 --piece wazir");
    assert_eq!(
        sandbox.output(&format!("{wazir} -n 2 --each -")),
        "tour,length,down,right\n1,34,6,-11\n2,23,2,0\n"
    );
    let listed = sandbox.output(&format!("{wazir} -n 2 --each - --with-squares --min-length 30"));
    let rows: Vec<_> =
        csv::Reader::from_reader(listed.as_bytes()).into_records().map(Result::unwrap).collect();
    let squares: Vec<&str> = rows[0][4].split(' ').collect();
    assert_eq!((rows.len(), squares.len(), squares[0], squares[33]), (1, 34, "0,0", "6,-11"));
    assert!(
        sandbox
            .output(&format!("replay {wazir} --tour 1"))
            .ends_with("Tour Number: 1\nLength: 34\nEnd: 6,-11\n")
    );
}

#[test]
fn the_drawing_of_a_long_walk_is_small_and_coloured() {
    let sandbox = Sandbox::new();
    sandbox.output("--board inf --seed 1 --piece 8,9 -n 2 --svg w.svg --html w.html --json w.json");
    assert!(sandbox.json("w.json")["best_tours"][0]["length"].as_u64() > Some(500_000));
    for picture in [sandbox.read("w.svg"), sandbox.read("w.html")] {
        assert!(picture.len() < 400_000 && picture.matches("stroke:hsl(").count() == 48);
    }
}

#[test]
fn a_tour_that_reaches_the_limit_ends_the_run_and_is_named() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--board inf --seed 1 --piece 1,2+8,9 -n 1 --checkpoint c.json -o r.txt");
    run.ends(2, "tour 1 reaches 10^8 squares");
    assert_eq!(
        (sandbox.files(), &sandbox.json("c.json")["covers"]["tours"]),
        (vec!["c.json".into()], &0.into())
    );
}

#[test]
fn a_sweep_has_a_row_for_it() {
    let sandbox = Sandbox::new();
    sandbox.output("sweep --board 10,inf --start center -n 100 --seed 1 -o s.txt --html s.html");
    let row = sandbox.read("s.csv").lines().last().unwrap().to_owned();
    assert!(row.starts_with("inf,center,random,100,") && row.ends_with(",0,0"), "{row}");
    sandbox.run("verify s.txt").ends(0, "s.csv: matches");
}

#[test]
fn whatever_needs_an_edge_is_refused() {
    let sandbox = Sandbox::new();
    for options in [
        "--holes a1",
        "--wrap torus",
        "--ties reading",
        "--by-square",
        "--square-csv -",
        "--until complete",
        "--start a1",
        "--start all",
    ] {
        sandbox
            .run(&format!("--board inf {options}"))
            .ends(2, options.split(' ').next().unwrap())
            .ends(2, "--board inf");
    }
    sandbox.run("--board inf --strategy warnsdorff").ends(2, "random or scan");
    for command in ["solve", "count", "exact", "estimate", "play", "check -", "grade ."] {
        sandbox.run(&format!("{command} --board inf")).ends(2, "only the batch, replay and sweep");
    }
}
