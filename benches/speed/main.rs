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
    let sections: [(&str, fn()); 5] = [
        ("kernels", kernels),
        ("threads", threads),
        ("boards", boards),
        ("checkpoint", checkpoint),
        ("latency", latency),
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

fn kernels() {
    let (mut names, mut contestants) = (vec!["baseline"], vec![baseline()]);
    for kernel in ["reference", "scalar", "avx2", "neon"] {
        let contestant = program(&format!("--threads 1 --kernel {kernel}"));
        if contestant(1).output().expect("it starts").status.success() {
            names.push(kernel);
            contestants.push(contestant);
        } else {
            println!("  {kernel:10} skipped: this CPU cannot run it");
        }
    }
    let rates = best(race(&contestants, 30, 0.25));
    for (name, rate) in names.iter().zip(&rates) {
        println!("  {name:10} {:6.2} M tours/s {:6.2} x baseline", rate / 1e6, rate / rates[0]);
    }
}

fn threads() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let counts: Vec<usize> = (1..=cores).filter(|count| count.is_power_of_two() || *count == cores).collect();
    let rates =
        race(&counts.iter().map(|count| program(&format!("--threads {count}"))).collect::<Vec<_>>(), 61, 0.3);
    for (count, rate) in counts.iter().zip(&rates) {
        println!("  {count:3} threads {:5.2} x one", median_ratio(rate, &rates[0]));
    }
}

fn boards() {
    let cases = [
        ("5x5", "0,0", "random"),
        ("3x20", "0,0", "random"),
        ("8x8", "random", "random"),
        ("8x8", "0,0", "scan"),
        ("8x8", "0,0", "warnsdorff"),
        ("8x8", "0,0", "pohl"),
        ("8x8", "0,0", "roth"),
        ("100x100", "0,0", "random"),
        ("1000x1000", "0,0", "random"),
        ("100x100", "0,0", "roth"),
        ("1000x1000", "0,0", "roth"),
    ];
    for (board, start, strategy) in cases {
        let options = format!("--threads 1 --board {board} --start {start} --strategy {strategy}");
        let rates =
            best(race(&[program(&options), program(&format!("{options} --kernel reference"))], 5, 0.4));
        let per_move = 1e9 / rates[0] / mean_length(program(&options)(rates[0].ceil() as u64 / 2));
        println!(
            "  {board:>9} from {start:6} {strategy:10} {:10.0} tours/s {per_move:6.2} ns a square {:6.1} x reference",
            rates[0],
            rates[0] / rates[1]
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

    // Each round is long enough for a save on the way as well.
    let rates = race(&[program(""), saving()], 61, 2.5);
    let mut costs: Vec<f64> =
        rates[1].iter().zip(&rates[0]).map(|(with, without)| 100.0 * (1.0 - with / without)).collect();
    costs.sort_by(f64::total_cmp);
    // Of 61 values, the 23rd and the 39th enclose the true median 96 times in 100.
    println!("  a run loses {:.1}% (median; 95% interval {:.1} to {:.1})", costs[30], costs[22], costs[38]);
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
