use crate::sandbox::Sandbox;

#[test]
fn each_row_is_the_batch_with_its_settings() {
    let sandbox = Sandbox::new();
    sandbox.output(
        "sweep --seed 7 --board 5..6,4x9 --strategy all --start all --holes b2 -o s.txt --json s.json",
    );
    let (csv, json) = (sandbox.read("s.csv"), sandbox.json("s.json"));
    assert!(csv.starts_with("board,start,strategy,tours,mean_length,std_error,shortest,median,longest,complete_tours,perfect_tours\n5x5,all,random,1008,"));
    assert_eq!(csv.lines().count(), 16);
    for (line, row) in csv.lines().skip(1).zip(json["rows"].as_array().unwrap()) {
        let cells: Vec<_> = line.split(',').collect();
        sandbox.output(&format!(
            "--seed 7 --board {} --strategy {} --start all --holes b2 --json b.json",
            cells[0], cells[2]
        ));
        let batch = sandbox.json("b.json");
        for (key, cell) in csv.lines().next().unwrap().split(',').zip(cells).skip(3) {
            let expected = batch["summary"].get(key).or(batch.get(key)).unwrap_or(&batch["covers"][key]);
            assert!(
                row[key] == *expected
                    && (cell.parse::<f64>().unwrap() - expected.as_f64().unwrap()).abs() < 1e-6,
                "{key} of {line}"
            );
        }
    }
}

#[test]
fn the_command_line_repeats_the_table() {
    let sandbox = Sandbox::new();
    for options in [
        "--board 5,6,7,3x8 --strategy roth,random --start A1 -n 1",
        "--board 4..5 --piece wazir --strategy all --start all",
        "--board 5..9:2 --piece knight --piece 2,1+3,2 --strategy all --ties reading,random -n 20",
        "--board 3x4..3x12:4 --piece zebra --piece knight --strategy all --ties reading,76543210 --start all",
        "--board inf,9 --piece wazir --piece knight --strategy random --ties random,random -n 20",
    ] {
        let table = sandbox.output(&format!("sweep {options}"));
        let command = table.lines().find_map(|line| line.strip_prefix("Command: knight-batch ")).unwrap();
        assert_eq!(sandbox.output(&format!("{command} -j 3 --kernel reference")), table);
    }
}

#[test]
fn every_combination_is_checked_before_the_first_runs() {
    for (options, cause) in [
        ("--board 8,5 --start h1", "cannot run random on 5x5"),
        ("--board 8,101 --start all", "10,000 squares"),
        ("--board 8,7 --until perfect", "impossible"),
        ("--board 8 --piece wazir --strategy random,scan", "eight different moves"),
        ("--board 1..201 --strategy all", "1005 batches"),
        ("--piece knight --piece king --strategy scan", "cannot run scan on 8x8 for the king"),
        ("--piece knight --piece king --strategy all --ties 01234567", "digits need one leap"),
        ("--strategy scan --ties random,reading", "--ties"),
        ("--board 8,inf --ties random,reading", "--ties needs a board with edges"),
        ("--ties reading,best", "invalid value 'best' for --ties"),
        ("--board 5..9:0", "invalid value '5..9:0' for --board"),
        (
            "--board 8,inf --strategy all",
            "warnsdorff, which is one of --strategy all, on the unbounded board",
        ),
        ("--board 5 --start center --holes c3", "--start center is c3, which is a hole"),
        ("--board 5:2", "invalid value '5:2' for --board"),
        ("--board 9..5", "invalid value '9..5' for --board"),
        ("--board 5..1001", "1 to 1000"),
        ("--strategy random,best", "invalid value 'best' for --strategy"),
    ] {
        Sandbox::new().run(&format!("sweep -n 1e15 {options}")).ends(2, cause);
    }
}

#[test]
fn rows_go_by_board_piece_strategy_and_ties_and_name_those_that_vary() {
    let sandbox = Sandbox::new();
    let options = "sweep --seed 3 --board 5..10:4 --piece king --piece knight --strategy all --ties reading,random -o s.txt";
    sandbox.output(&format!("{options} --json s.json"));
    let csv = sandbox.read("s.csv");
    assert!(csv.lines().next().unwrap().ends_with(",perfect_tours,piece,ties"));
    let mut rows = csv.lines().skip(1);
    for board in ["5x5", "9x9"] {
        for piece in ["king", "knight"] {
            for strategy in ["random", "scan", "warnsdorff", "pohl", "roth"] {
                for ties in ["reading", "random"] {
                    if strategy == "scan" && (piece, ties) != ("knight", "random") {
                        continue;
                    }
                    // One row is random, so all have the usual number of tours.
                    let alone = sandbox.output(&format!(
                        "sweep --seed 3 -n 1000 --board {board} --piece {piece} --strategy {strategy} --ties {ties} --csv -"
                    ));
                    assert_eq!(
                        rows.next().unwrap(),
                        format!("{},{piece},{ties}", alone.lines().nth(1).unwrap())
                    );
                }
            }
        }
    }
    assert_eq!(rows.next(), None);
    assert_eq!(sandbox.json("s.json")["rows"][0]["piece"], "king");
    // The CSV is known for the program's own, so it is compared and replaced.
    sandbox.run("verify s.txt").ends(0, "s.csv: matches");
    sandbox.output(options);
}

#[test]
fn with_nothing_random_in_any_row_there_is_one_tour_and_the_seed_0() {
    let table = Sandbox::new().output("sweep --strategy warnsdorff --ties reading,01234567");
    assert!(table.contains("--tours 1 --seed 0") && table.contains("Perfect      Ties\n"), "{table}");
}

#[test]
fn only_a_sweep_takes_several_pieces() {
    Sandbox::new().run("--piece king --piece gnu").ends(2, "--piece");
}
