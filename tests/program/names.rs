//! Which files an output may replace, and which names it may have.

use crate::sandbox::Sandbox;

const OWN_DATA: &str = "name,mark\nann,91\n";

/// Every command that writes a CSV beside its text. The first three write one kind.
const COMMANDS: [&str; 8] = [
    "--seed 1",
    "replay --seed 1 --tour 2",
    "merge whole.json",
    "sweep --seed 1 --board 5",
    "count --board 5",
    "exact --board 4",
    "check tour.txt",
    "grade --one tour.txt --require tour",
];

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 1 --json whole.json");
    sandbox.write(
        "tour.txt",
        include_str!("../../sample-output/report.txt")
            .split("=\n")
            .nth(1)
            .unwrap()
            .split("\n\n")
            .next()
            .unwrap(),
    );
    sandbox
}

#[test]
fn the_csv_beside_a_text_replaces_only_an_earlier_one() {
    let sandbox = with_inputs();
    for command in COMMANDS {
        sandbox.write("r.csv", OWN_DATA);
        sandbox.run(&format!("{command} --out r.txt")).ends(2, "would replace 'r.csv'");
        assert_eq!(sandbox.read("r.csv"), OWN_DATA);

        sandbox.output(&format!("{command} --out r.txt --csv r.csv"));
        let written = sandbox.read("r.csv");
        sandbox.write("r.csv", format!("\u{feff}{}", written.replace('\n', "\r\n")));
        sandbox.output(&format!("{command} --out r.txt"));
        assert_eq!(sandbox.read("r.csv"), written);

        sandbox.write("r.csv", written + "my note\n");
        sandbox.run(&format!("{command} --out r.txt")).ends(2, "--csv PATH");
    }
}

#[test]
fn one_command_does_not_replace_the_csv_of_another() {
    let sandbox = with_inputs();
    for [earlier, later] in COMMANDS[2..].array_windows() {
        sandbox.output(&format!("{earlier} --out r.txt --csv r.csv"));
        let text = sandbox.read("r.txt");
        sandbox.run(&format!("{later} --out r.txt")).ends(2, "would replace 'r.csv'");
        assert_eq!(sandbox.read("r.txt"), text);
    }
    sandbox.write("r.csv", "length,tours,fraction\n8,1,0.001\n");
    sandbox.run("--out r.txt").ends(2, "would replace 'r.csv'");
}

#[test]
fn feedback_replaces_only_earlier_feedback() {
    let (sandbox, command) = (with_inputs(), "grade --one tour.txt --require tour --feedback f");
    sandbox.output(command);
    sandbox.output(command);
    sandbox.write("f/tour.txt", "Well done.");
    sandbox.run(command).ends(2, "not an earlier output");
    assert_eq!(sandbox.read("f/tour.txt"), "Well done.");
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let sandbox = Sandbox::new();
    for (options, words) in [
        ("--out r.json", "--json writes JSON"),
        ("--out r.CSV", "--csv writes CSV"),
        ("--html r.Svg", "--svg writes SVG"),
        ("--each t.csv.gz", "nothing is compressed"),
        ("--csv r.XLSX", "no option writes that format"),
        ("--svg r.png", "no option writes that format"),
        ("--checkpoint r.zip", "--checkpoint writes JSON"),
        ("solve --out r.csv", "this command writes no CSV"),
        ("count --board 3 --json r.html", "this command writes no HTML"),
    ] {
        sandbox.run(options).ends(2, words);
    }
    assert!(sandbox.files().is_empty());
    sandbox.output("--out a.log --csv b.txt --json c --html d.HTM --svg e.TXT");
}
