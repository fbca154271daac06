//! Fixed ties, compound pieces and wrapped boards, through the real binary.

use serde_json::Value;

use crate::sandbox::Sandbox;

const TEXTBOOK: &str = "--strategy warnsdorff --ties 01234567";
/// The tour that the course's handout prints.
const HANDOUT: &str = "\
 1 22  3 18 25 30 13 16
 4 19 24 29 14 17 34 31
23  2 21 26 35 32 15 12
20  5 56 49 28 41 36 33
57 50 27 42 61 54 11 40
 6 43 60 55 48 39 64 37
51 58 45  8 53 62 47 10
44  7 52 59 46  9 38 63
";

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&Sandbox::new().output(&format!("{arguments} --json -"))).unwrap()
}

#[test]
fn every_batch_of_the_vectors_comes_out() {
    let mut vectors = csv::Reader::from_reader(&include_bytes!("../vectors/models.csv")[..]);
    let vectors: Vec<(String, u64, u64, String, String)> =
        vectors.deserialize().map(Result::unwrap).collect();
    assert_eq!(vectors.len(), 44);
    for (arguments, best_tour, perfect, histogram, path) in vectors {
        for kernel in ["auto", "scalar", "reference"] {
            let report = json(&format!("{arguments} --kernel {kernel}"));
            let (rows, best) = (report["histogram"].as_array().unwrap(), &report["best_tours"][0]);
            let lengths: Vec<_> =
                rows.iter().map(|row| format!("{}:{}", row["length"], row["tours"])).collect();
            assert_eq!(lengths.join(" "), histogram, "{kernel}: {arguments}");
            assert!(
                best["number"] == best_tour && report["perfect_tours"] == perfect,
                "{kernel}: {arguments}"
            );
            let squares = best["squares"].as_array().unwrap().iter().take(200);
            assert!(squares.eq(path.split(' ')), "{kernel}: {arguments}");
        }
    }
}

#[test]
fn a_vector_kernel_that_is_named_walks_the_new_rules_or_says_why_not() {
    let sandbox = Sandbox::new();
    let kernels =
        ["avx2", "avx512", "neon"].map(|kernel| format!("--seed 1 -n 40 --by-square --kernel {kernel}"));
    for kernel in kernels.iter().filter(|kernel| sandbox.run(kernel).status == 0) {
        for rules in [
            "--piece king",
            "--wrap torus --holes c3",
            "--piece king --board 30 --strategy pohl",
            "--ties reading --start all",
        ] {
            let expected = sandbox.output(&format!("--seed 1 -n 40 --by-square --kernel reference {rules}"));
            assert_eq!(sandbox.output(&format!("{kernel} {rules}")), expected);
        }
        sandbox.run(&format!("{kernel} --piece gnu")).ends(2, "is the king");
        sandbox.run(&format!("{kernel} --wrap torus --board 99")).ends(2, "with --wrap");
    }
}

#[test]
fn the_textbooks_rule_gives_its_tour_and_has_nothing_random() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(TEXTBOOK).ends(0, "");
    assert!(words(&run.stdout).contains(&words(HANDOUT)) && !run.stderr.contains("seed"));
    assert_eq!(run.stdout, sandbox.output(&format!("{TEXTBOOK} --seed 0 --tours 1")));
    assert!(words(&sandbox.output(&format!("replay {TEXTBOOK}"))).contains(&words(HANDOUT)));

    let every_start = sandbox.output(&format!("{TEXTBOOK} --start all"));
    assert!(every_start.contains("--tours 64 --seed 0") && words(&every_start).contains("c5 1 60.000000 0"));
    assert!(!every_start.contains("interval") && !every_start.contains("error"));
    assert!(json(&format!("{TEXTBOOK} --start all"))["summary"]["std_error"].is_null());
    assert_eq!(json(&format!("exact {TEXTBOOK} --start all"))["p_complete"]["value"], 63.0 / 64.0);
    sandbox.run(&format!("{TEXTBOOK} --start c5 --until complete")).ends(1, "not found by tour 1");

    sandbox.run(&format!("{TEXTBOOK} --start random")).ends(0, "seed: ").ends(0, "interval");
    sandbox.run(&format!("replay {TEXTBOOK} --start random")).ends(2, "--seed and --tour");
}

#[test]
fn check_and_grade_hold_a_tour_and_a_histogram_to_their_ties() {
    let sandbox = Sandbox::new();
    sandbox.write("tour.txt", HANDOUT);
    sandbox.run(&format!("check tour.txt {TEXTBOOK}")).ends(0, "pass");
    sandbox
        .run("check tour.txt --strategy warnsdorff --ties 76543210")
        .ends(1, "with --ties 76543210 goes to");
    sandbox.run(&format!("grade --one tour.txt --require tour {TEXTBOOK}")).ends(0, "pass");
    sandbox.run("grade --one tour.txt --require tour --ties reading").ends(1, "does not follow");
    for settings in
        ["--start a8", "--start a8 -n 500", "--start all", "--start all -n 640", "--start random --seed 1"]
    {
        sandbox.output(&format!("--ties reading {settings} -o own.txt"));
        sandbox.run("check own.txt").ends(0, "pass");
    }
    sandbox.output("--seed 1 --csv drawn.csv");
    sandbox.run("check drawn.csv --ties reading --start a8").ends(1, "differs");
    sandbox.output("--seed 1 --piece king -o king.txt");
    sandbox.run("check king.txt").ends(2, "compound piece");
}

#[test]
fn the_center_is_spelled_as_its_square_and_a_sweep_takes_each_boards_own() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.output("--seed 1 --start centre"), sandbox.output("--seed 1 --start e4"));
    sandbox.output("sweep --board 5,6x9 --start center --ties reading --strategy all -o sweep.txt");
    let csv = sandbox.read("sweep.csv");
    assert!(csv.contains("\n5x5,c3,random,1,") && csv.contains("\n6x9,e3,roth,1,") && !csv.contains("scan"));
    sandbox.run("verify sweep.txt").ends(0, "sweep.csv: matches");
}

/// The figures are from a separate enumeration.
#[test]
fn exact_takes_the_new_graphs() {
    for (settings, chance, tours) in [
        ("--piece king --board 4", 0.094_945_101_560_142_8, 37_948),
        ("--wrap torus --board 3x5", 0.610_898_162_639_897_8, 36_567_408),
        ("--wrap cylinder --board 4x5", 0.036_446_397_161_923_216, 214_560),
    ] {
        let exact = json(&format!("exact {settings}"));
        assert_eq!(exact["complete_tours"]["value"], tours);
        assert!((exact["p_complete"]["value"].as_f64().unwrap() - chance).abs() < 1e-9);
    }
}

#[test]
fn the_theorems_of_the_flat_board_do_not_refuse_other_graphs() {
    let sandbox = Sandbox::new();
    for graph in ["--board 5 --wrap torus", "--board 3 --piece king", "--board 4 --wrap torus"] {
        sandbox.run(&format!("{graph} --seed 1 --until perfect")).ends(0, "a perfect tour was found");
    }
    sandbox.run("--board 9 --piece fiveleaper --until perfect").ends(2, "even number of squares");
}

#[test]
fn a_move_across_a_joined_edge_is_played_and_is_drawn_leaving_and_entering() {
    let sandbox = Sandbox::new();
    sandbox.feed("play --piece king --wrap torus", "a8\nh1\n").ends(0, "b1 a8 h1\n");
    let svg =
        sandbox.output("replay --board 1x3 --piece wazir --wrap cylinder --ties reading --start c1 --svg -");
    assert!(svg.contains(r#"d="M2 0l+1+0M-1 0l+1+0l+1+0""#), "{svg}");
}

#[test]
fn what_does_not_suit_is_refused_with_what_would() {
    let sandbox = Sandbox::new();
    for (arguments, advice) in [
        ("--piece 1,2+1,3+1,4+0,1", "up to 24 moves"),
        ("--ties 01234566", "once each"),
        ("--piece wazir --ties 01234567", "reading or random"),
        ("--piece king --ties 01234567", "reading or random"),
        ("--piece king --strategy scan", "another strategy"),
        ("--strategy scan --ties reading", "--strategy random"),
        ("--wrap sphere", "cylinder, torus"),
        ("--start center --holes e4", "center is e4, which is a hole"),
        ("check - --wrap torus", "a flat board"),
        ("grade . --piece gnu", "one leap"),
    ] {
        sandbox.run(arguments).ends(2, advice);
    }
}
