//! The command around the checker. The layouts that it reads are tested in `check/tests` of the program.

use crate::sandbox::Sandbox;

#[test]
fn one_bad_file_does_not_stop_the_rest_and_the_worst_sets_the_status() {
    let sandbox = Sandbox::new();
    sandbox.write("good", "a1 b3 c5");
    sandbox.write("bad", "a1 b3 c4 e5");
    sandbox.write("binary", [1, 2, 0, 0, 0]);
    sandbox.run("check good").ends(0, "good: pass");
    sandbox.run("check bad good").ends(1, "good: pass");
    sandbox.run("check binary absent bad good --csv r.csv --json r.json").ends(2, "good: pass");

    let csv = sandbox.read("r.csv");
    let starts = [
        "file,verdict,board,start,length,tour,histogram,detail",
        "binary,unreadable,,,,none,none,",
        "absent,unreadable,",
        "bad,fail,8x8,a1,,illegal,none,",
        "good,pass,8x8,a1,3,unfinished,none,",
    ];
    assert!(
        csv.lines().count() == 5 && csv.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{csv}"
    );
    let good = &sandbox.json("r.json")[3];
    assert_eq!(
        (good["verdict"].as_str(), good["length"].as_u64(), good.as_object().unwrap().len()),
        (Some("pass"), Some(3), 8)
    );
}

#[test]
fn a_file_name_stays_text() {
    let sandbox = Sandbox::new();
    sandbox
        .run("check --csv - -- =cmd() +1 -x @a x;=1+1;")
        .ends(2, "\n'=cmd(),")
        .ends(2, "\n'+1,")
        .ends(2, "\n'-x,")
        .ends(2, "\n'@a,")
        .ends(2, "\nx;'=1+1;,");
}

#[test]
fn the_programs_own_files_are_judged_by_their_own_settings() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 1 --board 4x5 --start all --strategy scan --top 3 -o r.txt --json r.json");
    let run = sandbox.run("check r.txt r.json").ends(0, "It fits scan tours from every start on 4x5");
    assert_eq!(run.stdout.matches("the longest of 3 tours").count(), 2);
    sandbox.output("--seed 1 --each rows.csv");
    sandbox.output("--seed 1 --each squares.csv --with-squares");
    sandbox
        .run("check rows.csv squares.csv")
        .ends(0, "a histogram of 1,000 tours")
        .ends(0, "the longest of 1000 tours");
    sandbox.run("check r.csv --board 4x5 --start random --strategy scan").ends(0, "It fits");
}

#[test]
fn a_million_square_board_is_read() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 1 -n 1 --board 1000 --strategy roth -o r.txt --json r.json");
    let length = sandbox.json("r.json")["summary"]["longest"].as_u64().unwrap();
    assert!(length > 100_000);
    sandbox
        .run("check r.txt --csv -")
        .ends(2, &format!("unreadable,1000x1000,a1000,{length},"))
        .ends(2, ",not-judged,");
}

#[test]
fn the_programs_own_json_is_judged_only_if_it_is_whole() {
    let sandbox = Sandbox::new();
    let json = sandbox.output("--seed 42 --json -");
    for whole in [json.clone(), format!("```json\n{json}```\n")] {
        sandbox.feed("check - --csv -", whole).ends(0, "pass,8x8,a8,56,stuck,fits");
    }
    for damaged in [json.replacen("\"42\"", "\"43\"", 1), json[..json.len() - 40].into()] {
        sandbox.feed("check - --csv -", damaged).ends(2, "unreadable,,,,none,none");
    }
}

#[test]
fn what_the_other_commands_write_is_read_by_its_own_command_line() {
    let sandbox = Sandbox::new();
    for (puzzle, read) in [
        ("--board 32", "pass,32x32,a32,1024,"),
        ("--piece zebra --board 10", "pass,10x10,a10,100,"),
        ("--board 3 --holes b2", "pass,3x3,a3,8,perfect,"),
        ("--board 6 --holes a1,f1 --from b1,c3,e2", "pass,6x6,b1,34,"),
        ("--board 2x5 --piece 0,1", "pass,2x5,a2,10,"),
    ] {
        for format in ["--out", "--json"] {
            let answer = sandbox.output(&format!("solve {puzzle} {format} -"));
            let run = sandbox.feed("check - --csv -", answer).ends(0, read);
            assert!(!run.stdout.contains("stuck"), "{}", run.stdout);
        }
    }
    for (puzzle, read) in [("--board 1", "pass,1x1,a1,1,"), ("--board 1x2 --piece wazir", "pass,1x2,a1,2,")] {
        sandbox.feed("check - --csv -", sandbox.output(&format!("solve {puzzle}"))).ends(0, read);
    }
    for command in ["exact --board 4x5", "estimate --board 5 --seed 1", "sweep --board 5,6 --seed 1"] {
        let name = command.split(' ').next().unwrap();
        sandbox
            .feed("check -", sandbox.output(command))
            .ends(2, &format!("the output of 'knight-batch {name}'"));
    }
}

#[test]
fn the_programs_own_csv_needs_no_round_total() {
    let sandbox = Sandbox::new();
    let csv = sandbox.output("--seed 1 --tours 1234 --strategy scan --csv -");
    sandbox.feed("check - --csv -", csv).ends(1, "fail,8x8,a8,,none,differs");
}
