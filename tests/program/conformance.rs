//! Every kernel against the vectors, and against each other. CI runs these on other CPUs too.

use knight_batch::{
    Batch, Goal, Holes, Kernel, Offset, Results, Settings, Shard, Start, Tour, UnboundedSettings, replay,
};
use serde::de::DeserializeOwned;

use crate::sandbox::skip;

fn rows<Row: DeserializeOwned>(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn settings(seed: u64, tours: u64, board: &str, start: &str, strategy: &str) -> Settings {
    let mut settings = Settings::new(seed);
    settings.tours = tours;
    settings.board = board.parse().unwrap();
    settings.strategy = strategy.parse().unwrap();
    settings.start = match start {
        "random" => Start::Random,
        "all" => Start::All,
        square => Start::Square(settings.board.square(square).unwrap()),
    };
    settings
}

/// Each vector kernel, and whether this CPU can run it.
fn vector_kernels() -> [(Kernel, bool); 3] {
    #[cfg(target_arch = "x86_64")]
    let (avx512, avx2) = (is_x86_feature_detected!("avx512vbmi2"), is_x86_feature_detected!("avx2"));
    #[cfg(not(target_arch = "x86_64"))]
    let (avx512, avx2) = (false, false);
    let neon = cfg!(all(target_arch = "aarch64", target_endian = "little"));
    [(Kernel::Avx512, avx512), (Kernel::Avx2, avx2), (Kernel::Neon, neon)]
}

/// The kernels that must take these settings on this CPU.
fn kernels(settings: &Settings) -> Vec<Kernel> {
    let has_short_leap = (0..=4).any(|long| (0..=long).any(|short| settings.piece.can_leap(short, long)));
    let suits_vectors = has_short_leap || settings.board.longer_side() <= 16;
    let vectors = vector_kernels().into_iter().filter(|&(_, is_here)| is_here && suits_vectors);
    [Kernel::Reference, Kernel::Scalar].into_iter().chain(vectors.map(|(kernel, _)| kernel)).collect()
}

fn run_on(kernel: Kernel, batch: Batch) -> Results {
    let runner = batch.kernel(kernel).start().unwrap();
    assert_eq!(runner.kernel(), kernel, "another kernel would walk the tours");
    runner.finish()
}

fn names(settings: &Settings, tour: &Tour) -> String {
    tour.squares().iter().map(|&square| settings.board.name(square)).collect::<Vec<_>>().join(" ")
}

fn lengths(results: &Results) -> String {
    results.histogram().map(|(length, tours)| format!("{length}:{tours}")).collect::<Vec<_>>().join(" ")
}

fn bytes(results: &Results) -> Vec<u8> {
    let mut bytes = Vec::new();
    results.write_text(&mut bytes).unwrap();
    results.write_csv(&mut bytes).unwrap();
    results.write_json(&mut bytes).unwrap();
    bytes
}

#[test]
fn the_kernel_that_is_reported_is_the_one_that_walks() {
    let few = settings(1, 3, "20", "a1", "random");
    assert_eq!(Batch::new(few).start().unwrap().kernel(), Kernel::Scalar);
    for kernel in kernels(&few) {
        assert_eq!(Batch::new(few).kernel(kernel).start().unwrap().kernel(), kernel);
    }
}

#[test]
fn a_kernel_for_another_cpu_is_refused_and_reported_as_skipped() {
    for (kernel, _) in vector_kernels().into_iter().filter(|&(_, is_here)| !is_here) {
        assert!(
            Batch::new(Settings::new(1))
                .kernel(kernel)
                .run()
                .unwrap_err()
                .to_string()
                .contains("this CPU does not have")
        );
        skip(&format!("this CPU cannot run the {kernel} kernel"));
    }
}

#[test]
fn every_tour_of_the_vectors_comes_out_on_every_kernel() {
    let vectors: Vec<(u64, u64, String, String, String, String, String)> =
        rows(include_str!("../vectors/tours.csv"));
    assert_eq!(vectors.len(), 36);
    for (seed, number, board, start, strategy, _, path) in vectors {
        let settings = settings(seed, number, &board, &start, &strategy);
        let tour = replay(&settings, number).unwrap();
        assert_eq!(names(&settings, &tour), path);
        for kernel in kernels(&settings) {
            // The last of as many shards as tours is that tour alone.
            let alone = run_on(kernel, Batch::new(settings).shard(Shard::new(number, number).unwrap()));
            assert_eq!(
                alone.histogram().collect::<Vec<_>>(),
                [(tour.length(), 1)],
                "{kernel}, tour {number}"
            );
        }
    }
}

#[test]
fn every_batch_of_the_vectors_comes_out_on_every_kernel() {
    type Row = (u64, u64, String, String, String, u64, u32, u64, String);
    let vectors: Vec<Row> = rows(include_str!("../vectors/batches.csv"));
    assert_eq!(vectors.len(), 12);
    for (seed, tours, board, start, strategy, best_tour, best_length, perfect, histogram) in vectors {
        let settings = settings(seed, tours, &board, &start, &strategy);
        for kernel in kernels(&settings) {
            let results = run_on(kernel, Batch::new(settings));
            let best = results.best_tours().next().unwrap();
            assert_eq!(
                (best.number(), best.length(), results.perfect_tours()),
                (best_tour, best_length, perfect),
                "{kernel}"
            );
            assert_eq!(lengths(&results), histogram, "{kernel}");
        }
    }
}

#[test]
fn every_batch_with_holes_or_another_piece_comes_out_on_every_kernel() {
    type Row = (u64, u64, String, String, String, String, String, u64, u64, String, String);
    let vectors: Vec<Row> = rows(include_str!("../vectors/graphs.csv"));
    assert_eq!(vectors.len(), 61);
    for (seed, tours, board, piece, holes, start, strategy, best_tour, perfect, histogram, path) in vectors {
        let mut settings = settings(seed, tours, &board, &start, &strategy);
        settings.piece = piece.parse().unwrap();
        settings.holes =
            Holes::new(holes.split_whitespace().map(|hole| settings.board.square(hole).unwrap())).unwrap();
        for kernel in kernels(&settings) {
            let results = run_on(kernel, Batch::new(settings));
            let best = results.best_tours().next().unwrap();
            assert_eq!(
                (best.number(), results.perfect_tours(), &lengths(&results), &names(&settings, &best)),
                (best_tour, perfect, &histogram, &path),
                "{kernel} on {settings:?}"
            );
        }
    }
}

#[test]
fn every_tour_of_the_unbounded_board_comes_out_on_every_kernel() {
    let vectors: Vec<(u64, u64, String, String, u32, i32, i32)> =
        rows(include_str!("../vectors/unbounded.csv"));
    assert_eq!(vectors.len(), 80);
    for (seed, number, piece, strategy, length, down, right) in vectors {
        let mut settings = UnboundedSettings::new(seed);
        (settings.tours, settings.piece, settings.strategy) =
            (number, piece.parse().unwrap(), strategy.parse().unwrap());
        let tour = settings.replay(number).unwrap();
        assert_eq!((tour.length(), tour.end()), (length, Offset { down, right }), "{settings:?}");

        let has_vectors = ["wazir", "knight", "camel"].contains(&settings.piece.to_string().as_str());
        let others = vector_kernels().into_iter().filter(|&(_, is_here)| is_here && has_vectors);
        let reference = (length < 100_000).then_some(Kernel::Reference);
        for kernel in others.map(|(kernel, _)| kernel).chain([Kernel::Scalar]).chain(reference) {
            let runner = Batch::new(settings).replay(number).kernel(kernel).start().unwrap();
            assert_eq!(runner.kernel(), kernel);
            assert!(runner.try_finish().unwrap().best_tours().eq([tour]), "{kernel} on {settings:?}");
        }
    }
}

/// OEIS A077483, A323560 and A323562 give the mean moves, which a length exceeds by one.
#[test]
fn on_the_unbounded_board_walks_are_trapped_as_published() {
    for (piece, tours, moves) in
        [("wazir", 200_000, 70.7598), ("knight", 3000, 3210.0), ("king", 30_000, 209.71)]
    {
        let mut settings = UnboundedSettings::new(1);
        (settings.tours, settings.piece) = (tours, piece.parse().unwrap());
        let summary = Batch::new(settings).run().unwrap().summary().unwrap();
        assert!(
            (summary.mean - 1.0 - moves).abs() < 3.0 * summary.standard_error().unwrap(),
            "{piece}: {summary:?}"
        );
    }
}

#[test]
fn bytes_are_the_same_for_any_threads_and_kernel_at_lane_pool_and_chunk_edges() {
    for tours in [1, 32, 64, 128, 256, 512, 1024, 2048, 8192, 16_384, 32_768]
        .into_iter()
        .flat_map(|edge| [edge - 1, edge, edge + 1])
        .filter(|&tours| tours > 0)
    {
        let mut settings = settings(42, tours, "8x8", "a8", "random");
        settings.top = 7;
        let expected = bytes(&Batch::new(settings).kernel(Kernel::Reference).threads(1).run().unwrap());
        for (kernel, threads) in
            kernels(&settings).into_iter().flat_map(|kernel| [1, 2, 7, 64].map(|threads| (kernel, threads)))
        {
            assert!(
                bytes(&Batch::new(settings).kernel(kernel).threads(threads).run().unwrap()) == expected,
                "{tours} tours, {kernel}, {threads} threads"
            );
        }
    }
}

#[test]
fn seed_42_first_completes_at_tour_594295() {
    let mut settings = settings(42, 1_000_000_000, "8x8", "a8", "random");
    settings.until = Some(Goal::Complete);
    let fast_kernels = kernels(&settings).into_iter().filter(|&kernel| kernel != Kernel::Reference);
    for (kernel, threads) in fast_kernels.flat_map(|kernel| [(kernel, 1), (kernel, 7)]) {
        let results = Batch::new(settings).kernel(kernel).threads(threads).run().unwrap();
        assert_eq!((results.tours(), results.complete_tours()), (594_295, 1));
    }
}

#[test]
fn a_large_run_agrees_with_the_exact_chances_of_the_shortest_tours() {
    let tours = 5_000_000;
    let results = Batch::new(settings(1, tours, "8x8", "a8", "random")).run().unwrap();
    let exact: Vec<(u32, u64, f64)> = rows(include_str!("../vectors/exact-8x8-corner-head.csv"));
    assert_eq!(exact.len(), 8);
    for ((length, seen), (expected_length, _, chance)) in results.histogram().zip(exact) {
        let expected = chance * tours as f64;
        assert!(
            length == expected_length && (seen as f64 - expected).abs() < 4.0 * expected.sqrt(),
            "{seen} of length {length}"
        );
    }
}
