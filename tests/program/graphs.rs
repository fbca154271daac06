//! Holes, shapes and other pieces, through every command.

use crate::sandbox::Sandbox;

pub fn with_shape() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("holy.txt", include_str!("../../docs/shapes/holy-36.txt"));
    sandbox
}

#[test]
fn a_report_of_a_shape_stands_without_the_file() {
    let sandbox = with_shape();
    sandbox
        .run("--shape holy.txt --start a3 --seed 1 --until complete -o r.txt --json r.json")
        .ends(0, "as 8x8 less 28 holes, which is 36 squares");
    std::fs::remove_file(sandbox.path("holy.txt")).unwrap();
    let report = sandbox.read("r.txt");
    assert!(
        report.contains("Format: 2\n")
            && report.contains(" --board 8x8 --holes a8,e8,f8,")
            && report.contains("Number of Moves: 36 (a ")
    );
    assert_eq!(report.matches("  .").count(), 28);
    sandbox.output("verify r.txt r.json");
    sandbox
        .run("check r.txt r.json --csv -")
        .ends(0, "r.txt,pass,8x8,a3,36,")
        .ends(0, "r.json,pass,8x8,a3,36,");
}

#[test]
fn a_knight_with_no_holes_is_format_1_however_it_is_typed() {
    let sandbox = Sandbox::new();
    sandbox.write("full.txt", "xxxxxxxx\n".repeat(8));
    for options in ["--piece 2,1 --holes=", "--shape full.txt"] {
        assert_eq!(sandbox.output(&format!("--seed 1 {options}")), sandbox.output("--seed 1"));
    }
}

#[test]
fn the_default_start_and_total_follow_the_squares() {
    let sandbox = Sandbox::new();
    sandbox.run("--holes a8,b8").ends(0, "--start c8 ");
    sandbox.run("--holes a8,b8 --start all").ends(0, "--tours 1054 ");
    sandbox.run("play --holes b1,a8").ends(0, "\nb8\n");
}

#[test]
fn until_is_refused_only_where_there_is_a_proof() {
    for (options, reason) in [
        ("complete --piece camel", "b8 cannot be reached from a8"),
        ("complete --holes a8,h1", "32 squares have one colour and only 30"),
        ("perfect --holes a8", "even number of squares"),
        ("complete --holes a8 --start c8", "c8 is the other colour"),
    ] {
        Sandbox::new().run(&format!("--until {options}")).ends(2, "impossible").ends(2, reason);
    }
    // The rectangle's theorems would rule these out.
    Sandbox::new()
        .run("--seed 1 --until perfect --board 4 --piece wazir --start b2")
        .ends(0, "(a perfect tour)");
    Sandbox::new().run("--seed 1 --until perfect --board 3 --holes b2").ends(0, "(a perfect tour)");
}

#[test]
fn a_spreadsheets_unicode_text_reads_like_a_typed_drawing() {
    let sandbox = Sandbox::new();
    let saved = "\u{feff}1\t1\t1\r\n1\t0\t1\r\n1\t1\t1\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("ring.txt", saved.collect::<Vec<_>>());
    sandbox.run("--shape ring.txt").ends(2, "--squares 0 or --squares 1");
    assert_eq!(
        sandbox.output("--seed 1 --shape ring.txt --squares 1"),
        sandbox.output("--seed 1 --board 3 --holes b2")
    );
}

#[test]
fn a_bad_shape_or_list_is_refused_with_the_cause() {
    let sandbox = with_shape();
    sandbox.write("tabs.txt", "xx\nx\t\tx");
    for (options, cause) in [
        ("--shape tabs.txt", "'tabs.txt': line 1 has the cell 'xx'"),
        ("--squares x", "--shape"),
        ("--squares x --board 8", "cannot be used with"),
        ("--shape absent", "cannot read the shape 'absent'"),
        ("--shape holy.txt --board 8", "cannot be used with"),
        ("--shape holy.txt --json holy.txt", "the same file"),
        ("--holes 3,4", "invalid value '3' for --holes"),
        ("--board 1x2 --holes a1,b1", "one square must be left"),
    ] {
        sandbox.run(options).ends(2, cause);
    }
    sandbox
        .feed("verify -", "Format: 2\nCommand: knight-batch --seed 1 --shape holy.txt")
        .ends(2, "'--shape' is not a setting");
}

#[test]
fn a_game_knows_its_holes_and_piece_and_so_does_check() {
    let sandbox = Sandbox::new();
    let game =
        sandbox.feed("play --board 3 --holes b2 --piece wazir", "b2\nc3\na1\na2\na3\nb3\nc3\nc2\nc1\n");
    let game = game
        .ends(0, "b2 is a hole.")
        .ends(0, "not a wazir's move")
        .ends(0, "2  3     7\n")
        .ends(0, "8 of 8 squares (a perfect tour)");
    sandbox.feed("check - --csv -", game.stdout).ends(0, "pass,3x3,b1,8,perfect");
}

#[test]
fn check_judges_by_the_piece_and_holes_that_were_set() {
    let sandbox = Sandbox::new();
    sandbox.feed("check - --piece zebra", "a1 c4 e1 g4").ends(0, "unfinished");
    sandbox.feed("check - --piece zebra --holes e1", "a1 c4 e1 g4").ends(1, "hole");
    sandbox.output("--seed 1 --piece zebra --holes d4 --csv z.csv");
    sandbox.run("check z.csv --piece zebra --holes d4").ends(0, "It fits");
    sandbox.run("check z.csv --board 8").ends(1, "differs");
}

#[test]
fn answers_and_pictures_show_the_graph() {
    let sandbox = Sandbox::new();
    for command in ["exact", "estimate --seed 1"] {
        sandbox
            .run(&format!("{command} --board 3 --holes b2 --piece wazir"))
            .ends(0, "--board 3x3 --holes b2 --piece wazir --start a3");
        sandbox.output(&format!("{command} --board 3 --holes b2 --json a.json"));
        assert_eq!(
            [&sandbox.json("a.json")["holes"][0], &sandbox.json("a.json")["perfect_tours"]["value"]],
            [&serde_json::json!("b2"), &2.into()]
        );
    }
    sandbox.run("replay --seed 1 --tour 1 --holes d4 --svg -").ends(0, "d=\"M3 4h");
    sandbox
        .run("--seed 1 --holes d4 --piece zebra --start all --html -")
        .ends(0, "zebra’s tours")
        .ends(0, "d4: a hole");
}
