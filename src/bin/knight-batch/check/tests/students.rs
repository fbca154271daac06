//! Generated students. Each program walks real tours, with one bug or none and any conventions, so the truth is known.

use knight_batch::{Board, Rules, Square};
use proptest::strategy::ValueTree;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::super::finding::resolve;
use super::super::{Assignment, Finding, Part};
use super::boards::{self, drawn};
use super::histograms::{self, table};
use super::lists::{layouts, written};
use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    WrongMove,
    Revisit,
    GivesUpAfterFewTries,
    ScanBias,
    NumbersByTwos,
}

#[derive(Clone, Debug)]
struct Student {
    seed: u64,
    counts_moves: bool,
    leaves_start_unnumbered: bool,
    marks_the_end: bool,
    searches_on: bool,
    /// What stands before the histogram's first row, on its line.
    prompt: &'static str,
    /// A board's layout, or else a list's.
    tour_layout: Result<[&'static str; 3], (&'static str, i32)>,
    histogram_layout: (&'static str, &'static str, &'static str),
    remarks: [String; 2],
    shows_progress: bool,
}

fn students() -> impl Strategy<Value = Student> {
    let habits = (
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.2),
        prop::bool::weighted(0.1),
        prop::bool::weighted(0.2),
        any::<bool>(),
    );
    let prompt =
        prop_oneof![8 => Just(""), 1 => prop::sample::select(&["How many tours? ", "Counter({", "["][..])];
    let tour_layout =
        prop::result::maybe_ok(prop::sample::select(&boards::LAYOUTS[..]), prop::sample::select(layouts()));
    (any::<u64>(), habits, prompt, tour_layout, prop::sample::select(&histograms::LAYOUTS[..]), remarks())
        .prop_map(|(seed, habits, prompt, tour_layout, histogram_layout, remarks)| {
            let (counts_moves, leaves_start_unnumbered, marks_the_end, searches_on, shows_progress) = habits;
            Student {
                seed,
                counts_moves,
                leaves_start_unnumbered,
                marks_the_end,
                searches_on,
                prompt,
                tour_layout,
                histogram_layout,
                remarks,
                shows_progress,
            }
        })
}

impl Student {
    /// The best of 1000 tours, and their histogram.
    fn run(&self, bug: Option<Bug>) -> (Vec<Square>, Vec<(u32, u64)>) {
        if bug == Some(Bug::GivesUpAfterFewTries) {
            return self.run_impatiently();
        }
        let strategy = if bug == Some(Bug::ScanBias) { Rule::Scan } else { Rule::Random };
        let results =
            Batch::new(settings_with(self.seed, |settings| settings.strategy = strategy)).run().unwrap();
        (results.best_tours().next().unwrap().squares().to_vec(), results.histogram().collect())
    }

    /// It tries eight random leaps, and gives up if none is legal.
    fn run_impatiently(&self) -> (Vec<Square>, Vec<(u32, u64)>) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let (mut best, mut counts) = (Vec::new(), std::collections::BTreeMap::new());
        for _ in 0..1000 {
            let mut board = Board::after(Settings::new(0).graph(), &[Square::new(0, 0)]).unwrap();
            while let Some(to) =
                (0..8).find_map(|_| board.legal_moves().get(random.next_u32() as usize % 8).copied())
            {
                board.play(to).unwrap();
            }
            *counts.entry(board.path().len() as u32).or_default() += 1;
            if board.path().len() > best.len() {
                best = board.path().to_vec();
            }
        }
        (best, counts.into_iter().collect())
    }

    fn print_tour(&self, squares: &[Square], bug: Option<Bug>) -> String {
        let mut points: Vec<(i32, i32)> =
            squares.iter().map(|square| (square.row.into(), square.col.into())).collect();
        let at = 5 + self.seed as usize % (points.len() - 10);
        match bug {
            // Squares that are a move apart have different colours, so these two cannot change places.
            Some(Bug::WrongMove) => points.swap(at, at + 1),
            Some(Bug::Revisit) => points[at + 2] = points[at],
            _ => {}
        }
        let points = &points[usize::from(self.leaves_start_unnumbered)..];
        let layout = match self.tour_layout {
            Err((pattern, base)) if bug != Some(Bug::NumbersByTwos) => {
                return written(points, "8".parse().unwrap(), pattern, base);
            }
            layout => layout.unwrap_or(boards::LAYOUTS[0]),
        };
        let mut rows = vec![vec![["*", "0", "-1"][self.seed as usize % 3].to_owned(); 8]; 8];
        for (number, &(row, col)) in (1..).zip(points) {
            let shown = if self.marks_the_end && number == points.len() {
                ["99", "E", "@"][self.seed as usize / 3 % 3].to_owned()
            } else if bug == Some(Bug::NumbersByTwos) {
                (2 * number - 1).to_string()
            } else {
                number.to_string()
            };
            rows[row as usize][col as usize] = shown;
        }
        drawn(&rows, layout)
    }

    /// The blocks of its output, in order.
    fn print(&self, bug: Option<Bug>) -> Vec<String> {
        let (best, rows) = self.run(bug);
        let rows: Vec<_> =
            rows.iter().map(|&(length, tours)| (length - u32::from(self.counts_moves), tours)).collect();
        let (heading, pattern, separator) = self.histogram_layout;
        let mut blocks = vec![self.remarks[0].clone()];
        if self.shows_progress {
            blocks.push((1..=10).map(|step| format!("Tours so far: {}\n", 100 * step)).collect());
        }
        blocks.push(format!("Best tour:\n{}", self.print_tour(&best, bug)));
        blocks.push(format!("Lengths:\n{heading}{}{}", self.prompt, table(&rows, pattern, separator)));
        if self.searches_on {
            blocks.push(format!("A full tour at last:\n{}", boards::plain(&complete())));
        }
        blocks.push(self.remarks[1].clone());
        blocks
    }

    /// The verdicts of `check` with no option, and of `grade` with the right `--lengths`.
    fn verdicts(&self, blocks: &[String]) -> [Verdict; 2] {
        let (text, rules) = (blocks.join("\n\n"), Rules::new(Settings::new(0).graph()));
        let assignment = Assignment { tours: 1000, required: vec![Part::Tour, Part::Histogram] };
        let lengths = if self.counts_moves { Lengths::Moves } else { Lengths::Squares };
        let mut graded = check_with(Expected::of_assignment(&rules, lengths, &assignment).unwrap(), &text);
        graded.others.extend(assignment.findings(&graded));
        [check(&text).verdict(), graded.verdict()]
    }
}

/// The same values on every run. A share of verdicts needs them all at once.
fn sample<Values: Strategy>(values: Values, count: usize) -> Vec<Values::Value> {
    let mut runner = proptest::test_runner::TestRunner::new(cases(1));
    (0..count).map(|_| values.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn no_convention_fails_honest_work_and_most_of_it_passes() {
    let (class, mut passed) = (sample(students(), 600), 0);
    for student in &class {
        let blocks = student.print(None);
        let verdicts = student.verdicts(&blocks);
        // About 1 honest histogram in 1500 fails the statistical test, however it is printed.
        let is_unlucky = || check(&table(&student.run(None).1, "{len} {n}\n", "")).fit() != "fits";
        let text = blocks.join("\n\n");
        assert!(
            !verdicts.contains(&Verdict::Fail) || is_unlucky(),
            "{verdicts:?} {student:?}\n{text}\n{}",
            check(&text)
        );
        passed += usize::from(verdicts[1] == Verdict::Pass);
    }
    println!("{passed} of {} pass", class.len());
    assert!(4 * passed >= 3 * class.len());
}

#[test]
fn a_bug_never_passes_and_most_of_them_fail() {
    let bugs = [Bug::WrongMove, Bug::Revisit, Bug::GivesUpAfterFewTries, Bug::ScanBias, Bug::NumbersByTwos];
    let (class, mut failed) = (sample(students(), 500), 0);
    for (student, &bug) in class.iter().zip(bugs.iter().cycle()) {
        let blocks = student.print(Some(bug));
        let verdicts = student.verdicts(&blocks);
        assert!(
            !verdicts.contains(&Verdict::Pass),
            "{verdicts:?} {bug:?} {student:?}\n{}",
            blocks.join("\n\n")
        );
        failed += usize::from(verdicts[1] == Verdict::Fail);
    }
    println!("{failed} of {} fail", class.len());
    // Numbering by twos, a fifth of the class, is always refused.
    assert!(3 * failed >= 2 * class.len());
}

fn unknown_tables() -> impl Strategy<Value = String> {
    let pattern = prop::sample::select(
        &[
            "{len} {n}\n",
            "Level {len}: {n} found\n",
            "{i};{n};{len}\n",
            "Run {i}\nScore: {n}\n",
            "{len}={n}, ",
        ][..],
    );
    (prop::collection::vec((0..300u32, 0..5000u64), 10..40), pattern)
        .prop_map(|(rows, pattern)| table(&rows, pattern, ""))
}

fn findings() -> impl Strategy<Value = Vec<Finding>> {
    let kinds = [
        Finding::Right,
        Finding::Fault,
        Finding::Doubt,
        Finding::Absent,
        Finding::NotOneWork,
        Finding::NoOutput,
        Finding::Note,
    ];
    prop::collection::vec(prop::sample::select(kinds.map(|kind| kind(String::new())).to_vec()), 0..6)
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_wrong_tour_or_an_unknown_table_anywhere_stops_a_pass(
        student in students(),
        other in students(),
        bug in prop::sample::select(&[Bug::WrongMove, Bug::Revisit, Bug::NumbersByTwos][..]),
        unknown in prop::option::of(unknown_tables()),
        at in any::<prop::sample::Index>(),
    ) {
        let mut blocks = student.print(None);
        let added = unknown.unwrap_or_else(|| other.print_tour(&other.run(None).0, Some(bug)));
        blocks.insert(at.index(blocks.len() + 1), format!("Also:\n{added}"));
        prop_assert!(!student.verdicts(&blocks).contains(&Verdict::Pass), "{}", blocks.join("\n\n"));
    }

    #[test]
    fn the_order_of_findings_does_not_matter_and_an_objection_never_makes_a_pass(
        (findings, shuffled) in findings().prop_flat_map(|findings| (Just(findings.clone()), Just(findings).prop_shuffle())),
    ) {
        prop_assert_eq!(resolve(&findings), resolve(&shuffled));
        for objection in [Finding::Fault(String::new()), Finding::Doubt(String::new())] {
            prop_assert_ne!(resolve(&[findings.clone(), vec![objection]].concat()), Verdict::Pass);
        }
    }
}
