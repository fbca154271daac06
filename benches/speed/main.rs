//! Every figure of `docs/performance.md`. `cargo bench -- NAME...` runs only those sections.
//!
//! Whole processes are timed in alternating rounds. A busy neighbour on a shared machine slows
//! vector code by a third and scalar code far less, so different kernels are compared by their best
//! rounds. One kernel under two options is compared round by round, which cancels the neighbour.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAM: &str = env!("CARGO_BIN_EXE_knight-batch");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn main() {
    let sections: [(&str, fn()); 6] = [
        ("threads", threads),
        ("settings", settings),
        ("checkpoint", checkpoint),
        ("latency", latency),
        ("count", count),
        ("solve", solve),
    ];
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}

/// Makes the command that walks so many tours.
type Contestant = Box<dyn Fn(u64) -> Command>;

fn program(options: &str) -> Contestant {
    let options = options.to_owned();
    Box::new(move |tours| {
        let mut command = Command::new(PROGRAM);
        command
            .args(["--seed", "1", "--quiet", "--csv", "-", "--tours", &tours.to_string()])
            .args(options.split_whitespace())
            .current_dir(SCRATCH);
        command
    })
}

fn seconds(mut command: Command) -> f64 {
    let started = Instant::now();
    assert!(command.stdout(Stdio::null()).status().expect("it starts").success(), "{command:?} failed");
    started.elapsed().as_secs_f64()
}

/// Each contestant's tours per second in each of `rounds` of about `round_seconds`.
fn race(contestants: &[Contestant], rounds: u32, round_seconds: f64) -> Vec<Vec<f64>> {
    let sized = |contestant: &Contestant| {
        let mut trials = (0..).map(|power| 4u64.pow(power)).map(|tours| (tours, seconds(contestant(tours))));
        let (tours, taken) = trials.find(|&(_, taken)| taken > 0.1).expect("the trials never run out");
        (tours as f64 * round_seconds / taken).ceil() as u64
    };
    let sizes: Vec<u64> = contestants.iter().map(sized).collect();
    let mut rates = vec![Vec::new(); contestants.len()];
    for _ in 0..rounds {
        for ((contestant, &tours), rates) in contestants.iter().zip(&sizes).zip(&mut rates) {
            rates.push(tours as f64 / seconds(contestant(tours)));
        }
    }
    rates
}

fn best(rates: Vec<Vec<f64>>) -> Vec<f64> {
    rates.into_iter().map(|rounds| rounds.into_iter().fold(0.0, f64::max)).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn median_ratio(rounds: &[f64], others: &[f64]) -> f64 {
    median(rounds.iter().zip(others).map(|(rate, other)| rate / other))
}

/// `baseline.c`, compiled for this very CPU.
fn baseline() -> Contestant {
    let binary = Path::new(SCRATCH).join("baseline");
    let mut compile = Command::new("cc");
    compile
        .args([
            "-O3",
            "-march=native",
            concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/baseline.c"),
            "-o",
        ])
        .arg(&binary);
    seconds(compile);
    let contestant: Contestant = Box::new(move |tours| {
        let mut command = Command::new(&binary);
        command.arg(tours.to_string());
        command
    });
    let mean = contestant(1_000_000).output().expect("it starts").stdout;
    assert!(mean.starts_with(b"36.2"), "the baseline does not walk the same random tours");
    contestant
}

fn threads() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let counts: Vec<usize> = (1..=cores).filter(|count| count.is_power_of_two() || *count == cores).collect();
    for options in ["", "--each /dev/null"] {
        let contestants: Vec<_> =
            counts.iter().map(|count| program(&format!("--threads {count} {options}"))).collect();
        let rates = race(&contestants, 31, 0.3);
        for (count, rate) in counts.iter().zip(&rates).skip(1) {
            println!("  {count:3} threads {:5.2} x one {options}", median_ratio(rate, &rates[0]));
        }
    }
}

/// Options, and the least multiple of the baseline's squares a second that they should reach: with
/// AVX2, and with AVX-512.
const GOALS: [(&str, Option<[f64; 2]>); 42] = [
    // The chessboard kernel.
    ("--start a8", Some([9.0, 11.0])),
    ("--start random", Some([8.5, 10.5])),
    ("--start all", Some([9.0, 10.5])),
    ("--holes d4,e5", Some([9.0, 11.0])),
    ("--strategy scan", Some([9.0, 11.0])),
    ("--by-square", Some([4.5, 6.5])),
    ("--each /dev/null --min-length 60", Some([9.0, 10.5])),
    ("--each /dev/null", Some([2.8, 3.0])),
    // The window kernel, with rolled boards.
    ("--piece zebra", Some([4.5, 5.0])),
    ("--strategy warnsdorff", Some([3.3, 3.8])),
    ("--strategy roth", Some([2.8, 3.4])),
    ("--strategy pohl", Some([1.3; 2])),
    ("--board 10", Some([4.5, 5.5])),
    ("--board 10 --start random", Some([4.2, 4.4])),
    ("--board 10 --by-square", Some([2.0; 2])),
    ("--board 16", Some([4.0, 5.0])),
    ("--board 3x20", Some([1.6; 2])),
    ("--piece king", Some([4.0, 4.5])),
    ("--wrap torus", Some([3.6, 4.5])),
    ("--wrap cylinder", Some([3.4, 4.2])),
    ("--wrap torus --board 16", Some([3.0, 3.8])),
    ("--ties reading --strategy warnsdorff --start random", Some([2.5, 3.0])),
    // With strips.
    ("--board 100", Some([2.1, 2.0])),
    ("--board 1000 --start 500,500", Some([1.3, 1.2])),
    ("--board inf", Some([1.3; 2])),
    ("--board inf --piece wazir", Some([1.5; 2])),
    // With a grid.
    ("--board 100 --piece king", Some([1.1; 2])),
    ("--board 100 --piece king --strategy warnsdorff", Some([1.3; 2])),
    ("--board 100 --strategy warnsdorff", Some([1.1; 2])),
    ("--board 100 --strategy roth", Some([1.0; 2])),
    ("--board 100 --strategy pohl", Some([0.8, 0.85])),
    // Without vectors.
    ("--piece gnu", Some([0.3; 2])),
    ("--wrap torus --board 99", Some([0.4; 2])),
    ("--board inf --piece zebra", Some([0.35; 2])),
    ("--board inf --piece king", Some([0.4; 2])),
    ("--board inf --piece giraffe", None),
    // Other kernels than the fastest.
    ("--kernel avx2", Some([9.0; 2])),
    ("--kernel avx2 --board 10", Some([4.5; 2])),
    ("--kernel avx2 --strategy warnsdorff", Some([3.3; 2])),
    ("--kernel avx512 --board 100", None),
    ("--kernel scalar", None),
    ("--kernel reference", None),
];

fn can_run(options: &str) -> bool {
    program(options)(1).output().expect("it starts").status.success()
}

fn settings() {
    let has_avx512 = can_run("--kernel avx512");
    let goals: Vec<_> = GOALS.into_iter().filter(|(options, _)| can_run(options)).collect();
    let mut contestants = vec![baseline()];
    contestants.extend(goals.iter().map(|(options, _)| program(&format!("--threads 1 {options}"))));
    let rates = best(race(&contestants, 30, 0.2));
    let baseline = rates[0] * mean_length(program("")(1_000_000));
    println!("  {:52} {:10.0} tours/s {:6.2} ns a square", "baseline", rates[0], 1e9 / baseline);
    for (((options, goal), contestant), rate) in goals.iter().zip(&contestants[1..]).zip(&rates[1..]) {
        let squares = rate * mean_length(contestant((rate / 2.0).ceil() as u64));
        let ratio = squares / baseline;
        let goal = goal
            .map(|goals| goals[usize::from(has_avx512)])
            .map(|goal| format!(", goal {goal}{}", if ratio < goal { ": SHORT" } else { "" }))
            .unwrap_or_default();
        println!(
            "  {options:52} {rate:10.0} tours/s {:6.2} ns a square {ratio:6.2} x baseline{goal}",
            1e9 / squares
        );
    }
}

fn mean_length(mut batch: Command) -> f64 {
    let csv = batch.output().expect("it starts").stdout;
    let rows = csv::Reader::from_reader(&csv[..]).into_deserialize::<(f64, u64, f64)>();
    rows.map(|row| row.map(|(length, _, fraction)| length * fraction).expect("it is the CSV")).sum()
}

fn checkpoint() {
    let saving = || -> Contestant {
        Box::new(|tours| {
            // It is absent the first time.
            let _ = std::fs::remove_file(Path::new(SCRATCH).join("checkpoint.json"));
            program("--checkpoint checkpoint.json")(tours)
        })
    };
    // A run saves at its start and at its end, so one tour shows the saves with nothing else.
    let save = median((0..201).map(|_| seconds(saving()(1)) - seconds(program("")(1)))) / 2.0;
    println!("  a save takes {:.1} ms (median)", 1e3 * save);
}

fn latency() {
    let job = || {
        let mut command = Command::new(PROGRAM);
        command
            .args(["--tours", "1000", "--seed", "42", "--out", "report.txt", "--quiet"])
            .current_dir(SCRATCH);
        seconds(command)
    };
    println!("  1000 tours to a report and a CSV: {:.1} ms (median)", 1e3 * median((0..101).map(|_| job())));
}

/// Options of `count`, and the most time that one thread should take, where `exact --board 6x7` takes 1.
const COUNT_GOALS: [(&str, f64); 4] = [
    ("--board 6x7 --start a6", 0.15),
    ("--board 7x8 --closed", 1.0),
    ("--board 7x7", 4.0),
    ("--board 8 --closed --memory 1G", 16.0),
];

fn count() {
    const ROUNDS: usize = 3;
    let on_one_thread = COUNT_GOALS.map(|(options, _)| format!("count {options} --threads 1"));
    let [unit, on_two_threads] =
        ["exact --board 6x7 --threads 1".into(), format!("count {} --threads 2", COUNT_GOALS[3].0)];
    let lines = [&[unit, on_two_threads][..], &on_one_thread].concat();
    let mut best = vec![f64::INFINITY; lines.len()];
    for _ in 0..ROUNDS {
        for (line, best) in lines.iter().zip(&mut best) {
            let mut command = Command::new(PROGRAM);
            command.args(line.split(' ')).arg("--quiet");
            *best = best.min(seconds(command));
        }
    }
    println!("  {:36} {:6.2} s", "the unit", best[0]);
    for ((options, goal), taken) in COUNT_GOALS.into_iter().zip(&best[2..]) {
        let ratio = taken / best[0];
        println!(
            "  {options:36} {taken:6.2} s {ratio:6.2} units, goal {goal}{}",
            if ratio > goal { ": SHORT" } else { "" }
        );
    }
    println!("  two threads on the last: {:.2} x one, goal 1.6", best[best.len() - 1] / best[1]);
}

/// The first column of a file of puzzles.
fn arguments_in(csv: &[u8]) -> Vec<String> {
    csv::Reader::from_reader(csv).records().map(|row| row.expect("it is the CSV")[0].to_owned()).collect()
}

fn solve() {
    let best_seconds = |arguments: &str| {
        let run = |_| {
            let started = Instant::now();
            let output =
                Command::new(PROGRAM).arg("solve").args(arguments.split(' ')).output().expect("it starts");
            assert!(matches!(output.status.code(), Some(0 | 1)), "solve {arguments} was not decided");
            started.elapsed().as_secs_f64()
        };
        (0..3).map(run).fold(f64::INFINITY, f64::min)
    };
    let rows =
        csv::Reader::from_reader(&include_bytes!("../../tests/vectors/puzzles.csv")[..]).into_deserialize();
    let puzzles: Vec<(String, String, Option<u32>)> = rows.map(|row| row.expect("it is the CSV")).collect();
    let tours: Vec<String> = puzzles.iter().map(|puzzle| puzzle.0.clone()).collect();
    let paths = puzzles
        .iter()
        .filter(|puzzle| puzzle.2.is_some())
        .map(|puzzle| format!("{} --longest", puzzle.0))
        .collect();
    let any_graph = arguments_in(include_bytes!("../../tests/vectors/any-graph.csv"));
    for (name, all, goal) in
        [("hard puzzles", tours, 1.0), ("longest paths", paths, 2.0), ("on any graph", any_graph, 1.0)]
    {
        let times: Vec<f64> = all.iter().map(|arguments| best_seconds(arguments)).collect();
        let (total, slowest) = (times.iter().sum::<f64>(), times.iter().copied().fold(0.0, f64::max));
        let short = if slowest > goal { ": SHORT" } else { "" };
        println!(
            "  {} {name}: {total:.2} s in all, and {slowest:.2} s for the slowest, goal {goal}{short}",
            all.len()
        );
    }
    let hardest = arguments_in(include_bytes!("../../tests/vectors/any-graph-hard.csv"));
    let is_refuted = |arguments: &&String| {
        let run =
            Command::new(PROGRAM).args(["solve", "--time-limit", "2"]).args(arguments.split(' ')).output();
        run.expect("it starts").status.code() == Some(1)
    };
    println!(
        "  {} of the {} hardest are decided in 2 s",
        hardest.iter().filter(is_refuted).count(),
        hardest.len()
    );
    for arguments in [
        "--board 12 --piece zebra --closed",
        "--board 11 --piece giraffe --start all",
        "--board 8 --piece giraffe --start all",
        "--board 8 --piece zebra --start all --longest",
        "--board 6 --all",
        "--board 1000 --closed",
        "--board 1000 --piece king --closed",
        "--board 1000 --piece gnu --closed",
        "--board 999 --wrap torus --closed",
        "--board 501 --start b1 --longest",
        "--board 1000 --piece camel --start all --longest",
    ] {
        println!("  {arguments:50} {:6.3} s", best_seconds(arguments));
    }
}
