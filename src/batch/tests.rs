use proptest::prelude::*;

use super::{Batch, Merger, Results, RowMaker, Rows, Shard};
use crate::kernel::{Kernel, Outcome};
use crate::testing::{cases, settings};
use crate::walk::{Goal, Settings, Strategy as Rule};

fn shard(settings: Settings, index: u64, of: u64) -> Results {
    Batch::new(settings).shard(Shard::new(index, of).unwrap()).run().unwrap()
}

fn merge_error(shards: &[(u64, u64)]) -> String {
    merge_error_of_batches(shards.iter().map(|&(index, of)| (index, of, 12)))
}

/// Each part is a shard of a batch of so many tours.
fn merge_error_of_batches(parts: impl IntoIterator<Item = (u64, u64, u64)>) -> String {
    let mut merger = Merger::new();
    for (place, (index, of, tours)) in parts.into_iter().enumerate() {
        merger
            .add(&format!("file{place}"), shard(Settings { tours, ..Settings::new(1) }, index, of))
            .unwrap();
    }
    merger.finish().map_or_else(|error| error.to_string(), |_| "merged".into())
}

#[test]
fn a_merge_names_what_is_missing_repeated_or_overlapping() {
    assert_eq!(merge_error(&[(1, 6), (5, 6)]), "missing shards 2/6 to 4/6, shard 6/6");
    assert_eq!(merge_error(&[(1, 2), (2, 2), (1, 2)]), "shard 1/2 is repeated: file0 and file2");
    assert_eq!(
        merge_error(&[(1, 2), (2, 3), (3, 3)]),
        "file0 (shard 1/2) and file1 (shard 2/3) overlap: both have tour 5"
    );
    assert_eq!(merge_error(&[(1, 2), (4, 4)]), "missing tours 7 to 9 after file0 (shard 1/2)");
    assert_eq!(merge_error(&[(1, 2), (4, 4), (3, 4)]), "merged");
    assert_eq!(merge_error(&[]), "there are no parts to merge");
}

#[test]
fn parts_of_batches_with_other_totals_must_tile_the_longest() {
    for (parts, expected) in [
        (&[(1, 1, 12), (2, 2, 24)][..], "merged"),
        (&[(2, 2, 24), (2, 2, 12), (1, 2, 12)], "merged"),
        (&[(1, 2, 12), (2, 2, 24)], "missing tours 7 to 12 after file0 (shard 1/2 of --tours 12)"),
        (&[(2, 2, 12), (2, 2, 24)], "missing tours 1 to 6"),
        (&[(1, 1, 12), (3, 4, 24)], "missing tours 19 to 24 after file1 (shard 3/4)"),
        (
            &[(1, 1, 12), (2, 2, 20)],
            "file0 (shard 1/1 of --tours 12) and file1 (shard 2/2) overlap: both have tour 11",
        ),
        (
            &[(1, 1, 24), (1, 1, 12)],
            "file1 (shard 1/1 of --tours 12) and file0 (shard 1/1) overlap: both have tour 1",
        ),
    ] {
        assert_eq!(merge_error_of_batches(parts.iter().copied()), expected);
    }
}

#[test]
fn shard_boundaries_need_more_than_64_bits() {
    let total = 10u64.pow(15);
    assert_eq!(Shard::new(u64::MAX, u64::MAX).unwrap().tours(total), total..total + 1);
    assert_eq!(Shard::new(2, 3).unwrap().tours(total), 333_333_333_333_334..666_666_666_666_667);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn any_split_in_any_order_merges_to_the_unsplit_results(
        settings in settings(9, 400),
        order in (1..20u64).prop_flat_map(|of| Just((1..=of).collect::<Vec<_>>()).prop_shuffle()),
    ) {
        let mut merger = Merger::new();
        for &index in &order {
            merger.add("part", shard(settings, index, order.len() as u64)).unwrap();
        }
        prop_assert_eq!(merger.finish().unwrap(), Batch::new(settings).run().unwrap());
    }

    #[test]
    fn a_batch_and_the_rest_of_a_longer_one_merge_to_the_longer(settings in settings(9, 200), times in 2..5u64, place in 0..2usize) {
        let longer = Settings { tours: times * settings.tours, ..settings };
        let mut parts: Vec<_> = (2..=times).map(|index| shard(longer, index, times)).collect();
        parts.insert(place, Batch::new(settings).run().unwrap());
        let mut merger = Merger::new();
        parts.into_iter().for_each(|part| merger.add("part", part).unwrap());
        prop_assert_eq!(merger.finish().unwrap(), Batch::new(longer).run().unwrap());
    }

    #[test]
    fn rows_and_squares_are_the_references_on_any_kernel_split_and_threads(
        settings in prop_oneof![3 => settings(9, 700), 1 => settings(5, 20_000)],
        (index, threads, min_length) in (1..=3u64, 1..5usize, prop_oneof![Just(0), 0..30u32]),
    ) {
        let part = Batch::new(settings).shard(Shard::new(index, 3).unwrap());
        let listed = |kernel, threads| {
            let (mut runner, mut rows) = (part.kernel(kernel).threads(threads).start().unwrap(), Vec::new());
            while !runner.is_done() {
                let maker = RowMaker { min_length, make: &|outcomes, _| Rows::Unspelled(outcomes.into()) };
                for chunk in runner.advance_listing(&false.into(), maker, &mut || {}) {
                    let Rows::Unspelled(outcomes) = chunk else { unreachable!("no row is spelled") };
                    rows.extend(outcomes);
                }
            }
            (runner.into_results(), rows)
        };
        let expected = listed(Kernel::Reference, 1);
        for kernel in Kernel::fast_ones(&settings.rules()) {
            prop_assert!(listed(kernel, threads) == expected, "{} differs", kernel);
        }
        prop_assert!(part.threads(threads).run().unwrap() == expected.0);

        let tours: Vec<_> = part.tours().unwrap().collect();
        prop_assert!(tours.iter().filter(|tour| tour.length() >= min_length).map(Outcome::from).eq(expected.1));
        for counts in expected.0.by_square() {
            let count = |holds: &dyn Fn(&[crate::Square]) -> bool| tours.iter().filter(|tour| holds(tour.squares())).count() as u64;
            let square = counts.square;
            prop_assert_eq!(
                [counts.starts, counts.ends, counts.visits],
                [count(&|path| path[0] == square), count(&|path| path.ends_with(&[square])), count(&|path| path.contains(&square))]
            );
        }
    }

    #[test]
    fn until_stops_at_the_first_such_tour_on_any_threads(seed: u64, threads in 1..5usize, is_perfect: bool, is_clever: bool) {
        let (goal, strategy) = (if is_perfect { Goal::Perfect } else { Goal::Complete }, if is_clever { Rule::Warnsdorff } else { Rule::Random });
        let settings = Settings { tours: 20_000, board: "6x6".parse().unwrap(), strategy, top: 3, until: Some(goal), ..Settings::new(seed) };
        let stopped = Batch::new(settings).threads(threads).run().unwrap();
        let plain = Batch::new(Settings { tours: stopped.tours(), until: None, ..settings }).threads(1).run().unwrap();
        prop_assert_eq!((&stopped.tally.histogram, &stopped.tally.best), (&plain.tally.histogram, &plain.tally.best));
        prop_assert_eq!(stopped.perfect_tours(), plain.perfect_tours());
        prop_assert_eq!(Batch::new(settings).tours().unwrap().count() as u64, stopped.tours());
        if stopped.met_goal() {
            prop_assert_eq!((stopped.tally.meeting_goal(), stopped.tally.best[0].number), (1, stopped.tours()));
        } else {
            prop_assert_eq!(stopped.tours(), 20_000);
        }
    }
}

#[test]
fn a_million_different_lengths_end_a_run_and_a_merge_of_the_unbounded_board() {
    let settings = crate::UnboundedSettings { tours: 2_000_000, ..crate::UnboundedSettings::new(1) };
    let with_lengths = |batch: crate::Batch<_>, lengths: std::ops::Range<u32>| {
        let mut results = batch.start().unwrap().into_results();
        results.tally.histogram = lengths.map(|length| (length, 1)).collect();
        results
    };
    let batch = crate::Batch::new(settings);
    assert!(!batch.resume(with_lengths(batch, 1..1_000_000)).unwrap().is_done());
    let runner = batch.resume(with_lengths(batch, 1..1_000_001)).unwrap();
    assert!(
        runner.is_done() && runner.check().unwrap_err().to_string().contains("a million different lengths")
    );

    let mut merger = crate::Merger::default();
    for (index, lengths) in [(1, 1..1_000_001), (2, 2..1_000_002)] {
        merger.add("part", with_lengths(batch.shard(crate::Shard::new(index, 2).unwrap()), lengths)).unwrap();
    }
    assert!(merger.finish().unwrap_err().to_string().contains("a million different lengths"));
}
