use crate::sandbox::Sandbox;

#[test]
fn a_bad_value_gets_one_line_naming_the_option_the_value_and_what_is_accepted() {
    let sandbox = Sandbox::new();
    for (before, option, value, accepted) in [
        ("", "--tours", "0", "1 to 10^15"),
        ("", "--tours", "-5", "1 to 10^15"),
        ("", "--tours", "1e16", "1 to 10^15"),
        ("", "--seed", "18446744073709551616", "0x hex"),
        ("", "--seed", "-1", "0x hex"),
        ("", "--board", "1001", "1 to 1000"),
        ("", "--start", "i9", "a1 to h8"),
        ("", "--start", "-1,0", "0,0 to 7,7"),
        ("--board 101", "--start", "all", "10,000 squares"),
        ("", "--strategy", "best", "random, scan, warnsdorff, pohl, roth"),
        ("", "--piece", "queen", "wazir, knight, camel"),
        ("", "--piece", "0,0", "not both 0"),
        ("", "--piece", "1,10", "0 to 9"),
        ("", "--holes", "i9", "a1 to h8"),
        ("--holes d4", "--board", "65x3", "sides up to 64"),
        ("--holes d4", "--start", "d4", "a hole"),
        ("--piece wazir", "--strategy", "scan", "eight different moves"),
        ("play --holes c3", "--start", "c3", "a hole"),
        ("", "--top", "101", "1 to 100"),
        ("--board 1000", "--top", "3", "1 to 2"),
        ("", "--until", "done", "complete, perfect"),
        ("", "--threads", "0", "1 to 4096"),
        ("", "--kernel", "gpu", "auto, reference, scalar"),
        ("--board 30 --piece 2,5", "--kernel", "avx2", "auto, reference or scalar"),
        ("--board 30 --piece 1,8 --strategy roth", "--kernel", "neon", "auto, reference or scalar"),
        ("", "--shard", "3/2", "I from 1 to N"),
        ("", "--checkpoint", "-", "regular file"),
        ("replay --seed 1", "--tour", "0", "1 to 10^15"),
        ("play", "--board", "27x27", "up to 26"),
        ("play", "--start", "all", "a1 to h8"),
        ("estimate", "--board", "11x3", "up to 10"),
        ("estimate", "--effort", "nan", "0.01 to"),
        ("check x", "--base", "2", "0 to 1"),
    ] {
        let run = sandbox
            .run(&format!("{before} {option} {value}"))
            .ends(2, &format!("invalid value '{value}' for {option}"))
            .ends(2, accepted);
        assert_eq!((run.stderr.lines().count(), run.stdout.as_str()), (1, ""), "{run:?}");
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn typed_escape_codes_do_not_reach_the_terminal() {
    for arguments in [
        "--start \x1b[2J",
        "--\x1b[2J",
        "verify \x1b[2J",
        "--out none/\x1b[2J",
        "completions \x1b[2J",
        "check \x1b[2J",
    ] {
        let run = Sandbox::new().run(arguments).ends(2, "");
        assert!(!(run.stdout + &run.stderr).contains('\x1b'), "{arguments:?}");
    }
}

#[test]
fn outputs_are_tried_before_a_run_that_would_never_end() {
    let sandbox = Sandbox::new();
    sandbox.write("r.txt", "earlier");
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    for path in ["missing/r.json", "folder", "new/", &"x".repeat(300)] {
        sandbox.run(&format!("-n 1e15 -o r.txt --json {path}")).ends(2, "cannot write");
    }
    sandbox.run("-n 1e15 --checkpoint missing/run.json").ends(2, "cannot write the checkpoint");
    assert_eq!((sandbox.read("r.txt").as_str(), sandbox.files().len()), ("earlier", 2));
}

#[test]
fn no_output_may_be_another_output_or_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("in.json", "{}");
    for arguments in [
        "-o a --json ./a",
        "-o a.txt --each a.csv",
        "--csv - --json -",
        "--checkpoint a --json a",
        "merge in.json --json in.json",
        "check in.json --json in.json",
    ] {
        sandbox.run(arguments).ends(2, "are the same file");
    }
    assert_eq!(sandbox.files(), ["in.json"]);
}

#[test]
fn a_misplaced_word_gets_advice() {
    for (arguments, advice) in [
        ("1000", "write --tours 1000"),
        ("--seed 1 10k", "write --tours 10k"),
        ("-q sweep", "options go after the command"),
        ("--seed 1 report.txt", "unexpected argument 'report.txt'"),
        ("swep", "'sweep'"),
    ] {
        Sandbox::new().run(arguments).ends(2, advice);
    }
}

#[test]
fn names_that_differ_in_case_are_one_file_only_where_the_file_system_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("Probe", "");
    let ignores_case = sandbox.path("probe").exists();
    let run = sandbox.run("--seed 1 --csv Same.dat --json same.dat");
    if ignores_case {
        run.ends(2, "the same file");
        assert_eq!(sandbox.files(), ["Probe"]);
    } else {
        run.ends(0, "wrote");
        assert_eq!(sandbox.files(), ["Probe", "Same.dat", "same.dat"]);
    }
}
