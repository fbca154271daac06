use crate::sandbox::Sandbox;

fn with_report() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 42 -o r.txt --json r.json");
    sandbox
}

#[test]
fn every_kind_of_saved_file_verifies() {
    let sandbox = Sandbox::new();
    sandbox.output("--seed 0xFFFFFFFFFFFFFFFF --board 5x30 --start all --strategy pohl --top 4 -o a.txt --json a.json --checkpoint c.json");
    sandbox.output("replay --seed 3 --tour 1e12 --start random -o b.txt --json b.json");
    // Far too many tours to verify, unless only the shard's own are run.
    sandbox.output("--seed 3 -n 1e15 --shard 77/1000000000000 --json s.json");
    for file in ["a.txt", "a.json", "c.json", "b.txt", "b.json", "s.json"] {
        sandbox.run(&format!("verify {file}")).ends(0, "matches");
    }
    sandbox.feed("verify -", sandbox.read("a.txt")).ends(0, "matches");
}

#[test]
fn line_ends_marks_encodings_and_final_newlines_do_not_matter() {
    type Resave = fn(&str) -> Vec<u8>;
    let resaves: [Resave; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.trim_end().into(),
        |text| format!("{text}\r\n").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for resave in resaves {
        let sandbox = with_report();
        for file in sandbox.files() {
            sandbox.write(&file, resave(&sandbox.read(&file)));
        }
        sandbox.run("verify r.txt").ends(0, "r.csv: matches");
        sandbox.output("verify r.json");
    }
}

#[test]
fn json_may_be_respaced_and_reordered() {
    let sandbox = with_report();
    sandbox.write("r.json", sandbox.json("r.json").to_string());
    sandbox.output("verify r.json");
}

#[test]
fn somebody_elses_csv_beside_a_report_is_named_and_not_compared() {
    let sandbox = with_report();
    sandbox.output("sweep --seed 1 -o s.txt");
    for foreign in [&b"name,mark\nann,91\n"[..], b"tour,length\n1,29\n", b"%PDF-1.7"] {
        for name in ["r", "s"] {
            sandbox.write(&format!("{name}.csv"), foreign);
            sandbox.run(&format!("verify -q {name}.txt")).ends(0, &format!("'{name}.csv' is not compared"));
        }
    }
    for cut_short in ["", "length,to"] {
        sandbox.write("r.csv", cut_short);
        sandbox.run("verify r.txt").ends(1, "r.csv: differs at line 1");
    }
}

#[test]
fn any_difference_is_shown_with_status_1() {
    for (file, from, to, shown) in [
        ("r.txt", "  1  48", "  1  49", "at line 17\n  expected: '  1  48"),
        ("r.txt", "--seed 42", "--seed 43", "Mean length"),
        ("r.txt", "    56      2  0.2000%  ##\n", "", "found:    the end of the file"),
        ("r.csv", "56,2,", "56,3,", "r.csv: differs at line 50"),
        ("r.json", "\"length\": 8, \"tours\": 1", "\"length\": 8, \"tours\": 2", "\"tours\": 2"),
        ("r.json", "\"a3\"]", "\"a4\"]", "\"a4\""),
        ("r.json", "36.058", "36.059", "36.059"),
        ("r.json", "\"checksum\": \"", "\"checksum\": \"0", "checksum"),
    ] {
        let sandbox = with_report();
        sandbox.edit(file, from, to);
        sandbox.run(&format!("verify {}", file.replace("csv", "txt"))).ends(1, shown);
    }
}

#[test]
fn a_file_that_cannot_be_parsed_gets_status_2_and_the_cause() {
    let sandbox = with_report();
    sandbox.write("cut.json", &sandbox.read("r.json")[..500]);
    sandbox.write("binary", [0x7f, b'E', b'L', b'F', 0, 0, 0]);
    sandbox.write("prose", "My report");
    sandbox.write("newer.txt", sandbox.read("r.txt").replace("Format: 1", "Format: 4"));
    sandbox.edit("r.txt", "--top 1", "--out x");
    std::fs::File::create(sandbox.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (file, cause) in [
        ("cut.json", "EOF"),
        ("binary", "binary"),
        ("prose", "no 'Format:'"),
        ("newer.txt", "newer"),
        ("r.txt", "'--out' is not a setting"),
        ("r.csv", "holds no settings"),
        ("huge", "64 MiB"),
        ("absent", "os error"),
    ] {
        sandbox.run(&format!("verify {file}")).ends(2, cause).ends(2, file);
    }
}

#[test]
fn several_files_get_the_worst_status_and_each_its_line() {
    let sandbox = with_report();
    sandbox.write("alone.txt", sandbox.read("r.txt"));
    sandbox.write("edited.txt", sandbox.read("r.txt").replace("357", "358"));
    let run = sandbox.run("verify alone.txt r.txt r.json").ends(0, "no CSV beside 'alone.txt'");
    assert_eq!(run.stdout, "alone.txt: matches\nr.txt: matches\nr.csv: matches\nr.json: matches\n");
    sandbox.run("verify edited.txt r.json").ends(1, "r.json: matches");
    sandbox.run("verify absent edited.txt r.json").ends(2, "r.json: matches").ends(2, "edited.txt: differs");
}

#[test]
fn the_answers_of_exact_and_estimate_are_not_called_damaged() {
    let sandbox = Sandbox::new();
    for command in ["exact", "estimate"] {
        for output in ["", "--json -"] {
            let answers = sandbox.output(&format!("{command} --board 3 {output}"));
            sandbox
                .feed("verify -", answers)
                .ends(2, &format!("the output of {command}, and verify does not"));
        }
        sandbox.output(&format!("{command} --board 3 --json answers.json"));
        sandbox.run("merge answers.json").ends(2, &format!("the output of {command}, and merge joins only"));
    }
}

#[test]
fn a_sweep_is_verified_with_its_csv() {
    let sandbox = Sandbox::new();
    for name in ["sweep.txt", "sweep.csv"] {
        std::fs::copy(crate::sandbox::in_repository(&format!("tests/format-2/{name}")), sandbox.path(name))
            .unwrap();
    }
    assert_eq!(sandbox.output("verify sweep.txt"), "sweep.txt: matches\nsweep.csv: matches\n");
    sandbox.edit("sweep.csv", ",100,", ",101,");
    sandbox.run("verify sweep.txt").ends(1, "sweep.txt: matches\nsweep.csv: differs at line 2");
    sandbox.run("verify sweep.csv").ends(2, "verify the text report beside it");
    sandbox.edit("sweep.txt", "--seed 2", "--seed 3");
    sandbox.run("verify sweep.txt").ends(1, "sweep.txt: differs at line 5");
    sandbox.edit("sweep.txt", "--seed 3", "");
    sandbox.run("verify sweep.txt").ends(2, "line is damaged");

    sandbox.output("sweep --board 5..6 --start all --holes a1 --by-square -o defaults.txt");
    sandbox.run("verify defaults.txt").ends(0, "defaults.csv: matches");
}
