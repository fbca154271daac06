use knight_batch::render::grouped;

use super::*;

pub(super) fn rows(settings: Settings) -> Vec<(u32, u64)> {
    Batch::new(settings).run().unwrap().histogram().collect()
}

/// Fills `{len}`, `{n}`, `{n,}` (with `separator`), `{%}`, `{sum}` and `{i}` for every row.
pub(super) fn table(rows: &[(u32, u64)], pattern: &str, separator: &str) -> String {
    let (all, mut sum) = (rows.iter().map(|row| row.1).sum::<u64>(), 0);
    let line = |(index, &(length, tours)): (usize, &(u32, u64))| {
        sum += tours;
        let fields = [
            ("{len}", length.to_string()),
            ("{n}", tours.to_string()),
            ("{n,}", grouped(tours).replace(',', separator)),
            ("{%}", format!("{:.2}", 100.0 * tours as f64 / all as f64)),
            ("{sum}", sum.to_string()),
            ("{i}", index.to_string()),
        ];
        fields.iter().fold(pattern.to_owned(), |text, (field, value)| text.replace(field, value))
    };
    rows.iter().enumerate().map(line).collect()
}

#[track_caller]
fn assert_counts(text: &str, expected: &[(u32, u64)]) {
    let contents = Source::read(text, Origin::Other, &Expected::default()).unwrap().contents;
    let counts = contents.histograms.first().unwrap_or_else(|| panic!("{text}\n{contents:?}"));
    assert_eq!(counts.rows.iter().copied().filter(|row| row.1 > 0).collect::<Vec<_>>(), expected, "\n{text}");
    assert!(contents.tours.is_empty() && contents.unread.is_empty(), "{text}\n{contents:?}");
}

/// A heading, a pattern for each row, and the separator of thousands.
pub(super) const LAYOUTS: [(&str, &str, &str); 19] = [
    ("", "{len} {n}\n", ""),
    ("", "{n}\t{len}\n", ""),
    ("length,tours,percent\n", "{len},{n},{%}\n", ""),
    ("\"Length\",\"Count\"\n", "{len},\"{n,}\"\n", ","),
    ("length;tours;share\n", "{len};{n,};0,0{len}\n", ""),
    ("", "{len};{n,}\n", "\u{a0}"),
    ("", "{len}   {n,}\n", " "),
    ("", "| {len} | {n,} | {%}% |\n+---+---+\n", ","),
    ("", "{len}: {n,} ({%} %) ####\n", ","),
    ("", "{len} {%}% {n}\n", ""),
    ("", "{len} {n} {sum}\n", ""),
    ("   length  count\n", "{i}  {len}  {n}\n", ""),
    ("", "{n,} tours ended after {len} moves.\n", ","),
    ("", "Length {len}: {n} of 1000\n\n", ""),
    ("", "Count for {len} move(s): {n}\n", ""),
    ("", "count[{len}] = {n}\n", ""),
    ("Counter({", "{len}: {n}, ", ""),
    ("[", "({len}, {n}), ", ""),
    ("defaultdict(<class 'int'>, {", "{len}: {n}, ", ""),
];

/// As they are, with the rows of zero tours, and longest first.
fn arrangements(rows: &[(u32, u64)]) -> [Vec<(u32, u64)>; 3] {
    let row = |length| rows.iter().find(|row| row.0 == length).copied().unwrap_or((length, 0));
    [rows.to_vec(), (1..=64).map(row).collect(), rows.iter().rev().copied().collect()]
}

#[test]
fn every_layout_gives_the_same_counts() {
    for tours in [60, 1000, 300_000] {
        let rows = rows(settings_with(3, |settings| settings.tours = tours));
        for (heading, pattern, separator) in LAYOUTS {
            for shown in arrangements(&rows) {
                let table = table(&shown, pattern, separator);
                assert_counts(
                    &format!("Ran 1000 tours with seed 7\n\n{heading}{table}\nTotal: 1000 tours, 100%\n"),
                    &rows,
                );
            }
        }
    }
}

#[test]
fn a_short_histogram_must_be_bare_numbers_that_add_up() {
    assert_counts("Tours  Length\n20  60\n9  62\n971  64\n", &[(60, 20), (62, 9), (64, 971)]);
    for number in [1, 40] {
        assert!(check(&format!("Tour no. {number}  Tour Length: 59\n")).findings().is_empty());
    }
}

#[test]
fn a_histogram_with_too_few_rows_to_read_does_not_pass() {
    let board = stuck().path().board();
    for table in [
        "999 tours had length 1.\n1 tour had length 56.",
        "Length 20: 140 tours\nLength 56: 60 tours",
        "1 999\n56 1",
        "Took 12 ms for 1000 tries.\n30 moves: 500 times\n40 moves: 499 times\n50 moves: 1 time",
    ] {
        assert_never_passes(&format!("{board}\n{table}\n"));
    }
}

#[test]
fn a_hard_layout_of_an_honest_histogram_is_never_failed() {
    let rows = rows(Settings::new(42));
    let [lengths, tours] = ["{len}, ", "{n}, "].map(|pattern| table(&rows, pattern, ""));
    for text in [
        table(&rows, "There were {n} tours of {len} moves.\n", "").replace("were 1 tours", "was 1 tour"),
        format!("Length: {lengths}\nCount: {tours}"),
        format!("length,{lengths}\ncount,{tours}"),
        format!("Histogram of 1000 tours: {{{}}}", table(&rows, "{len}: {n}, ", "")),
        table(&rows, "<tr><td>{len}</td><td>{n}</td></tr>\n", ""),
        format!(
            "lengths = {:?}",
            Vec::from_iter(rows.iter().flat_map(|&(length, tours)| vec![length; tours as usize]))
        ),
        table(&self::rows(settings_with(3, |settings| settings.tours = 300_000)), "{len};{n,}\n", "."),
    ] {
        let judgement = check(&text);
        assert_ne!(judgement.verdict(), Verdict::Fail, "{text}\n{judgement}");
    }
}

#[test]
fn a_lone_histogram_of_another_board_asks_for_the_option() {
    for board in ["5", "6", "7", "9", "10"] {
        let rows = rows(settings_with(3, |settings| settings.board = board.parse().unwrap()));
        assert_says(&check(&table(&rows, "{len} {n}\n", "")), "another board than 8x8; give --board");
    }
}

#[test]
fn logs_are_not_mistaken_for_the_histogram() {
    let rows = rows(Settings::new(3));
    let log: String =
        (1..=80).map(|step| format!("After {} tours the best is {}\n", 100 * step, 40 + step / 5)).collect();
    assert_reads(&format!("{log}\n{}", table(&rows, "{len} {n}\n", "")), "unreadable,8x8,a8,,none,fits");
}

#[test]
fn a_length_for_each_tour_is_counted_up_between_any_remarks() {
    let rows = rows(Settings::new(3));
    let lengths: Vec<_> =
        (1..=1000).map(|number| replay(&Settings::new(3), number).unwrap().length()).collect();
    for (heading, pattern, every_hundred) in [
        ("", "Tour {i}: {len} moves\n", ""),
        ("", "Tour {i}: {len} moves\n", "... {i} tours done, best so far 50\n"),
        ("", "Tour {i}: length {len}, best 64\n", ""),
        ("tour,moves,squares\n", "{i},{moves},{len}\n", ""),
        ("", "The knight got stuck after {len} moves.\n", "Progress: {i}\n"),
        ("run,row,col,length,seconds\n", "{i},0,0,{len},0.01\n", ""),
        ("tour,start,end,length\n", "{i},a8,h4,{len}\n", ""),
        ("", "{\"tour\": {i}, \"length\": {len}}\n", ""),
        ("", "{i} {len}\n", "\n"),
        ("", "{len}\n", ""),
    ] {
        let line = |(number, length): (u32, &u32)| {
            format!("{pattern}{}", if number % 100 == 0 { every_hundred } else { "" })
                .replace("{i}", &number.to_string())
                .replace("{len}", &length.to_string())
                .replace("{moves}", &(length - 1).to_string())
        };
        assert_counts(&(heading.to_owned() + &(1..).zip(&lengths).map(line).collect::<String>()), &rows);
    }
}

#[test]
fn a_log_may_mark_its_records_or_carry_the_best_so_far() {
    let (mut marked, mut running, mut only_best, mut best) = (String::new(), String::new(), String::new(), 0);
    for number in 1..=1000 {
        let length = replay(&Settings::new(3), number).unwrap().length();
        marked +=
            &format!("Tour {number}: {length} moves{}\n", if length > best { " NEW BEST!" } else { "" });
        best = best.max(length);
        running += &format!("Tour {number}: best length {best}, length {length}\n");
        only_best += &format!("Tour {number}: best length {best}\n");
    }
    assert_counts(&marked, &rows(Settings::new(3)));
    assert_counts(&running, &rows(Settings::new(3)));
    assert_reads(&only_best, "unreadable,,,,none,none");
}

#[test]
fn a_histograms_numbers_are_never_taken_for_single_lengths() {
    let rows = rows(Settings::new(3));
    let tours = table(&rows, "{n}, ", "");
    let mut shuffled = rows.clone();
    shuffled.sort_by_key(|row| row.0 * 37 % 67);
    for text in [
        format!("Tour lengths: {{{}}}", table(&shuffled, "{len}: {n}, ", "")),
        format!("Counts by length: [{}]", table(&arrangements(&rows)[1], "{n}, ", "")),
        rows.chunks(5).map(|part| table(part, "{len}: {n}   ", "") + "\n").collect(),
        rows.iter()
            .map(|&(length, tours)| format!("{length}: {} {tours}\n", "x".repeat(tours as usize)))
            .collect(),
    ] {
        assert_counts(&text, &rows);
    }
    assert_says(&check(&format!("Results: {tours}")), "could not be read");
}

#[test]
fn a_tour_does_not_hide_a_histogram_that_is_wrong_or_was_not_understood() {
    let (board, rows) = (stuck().path().board(), rows(Settings::new(42)));
    let mut all = arrangements(&rows)[1].clone();
    (all[2].1, all[40].1) = (1, all[40].1 - 1);
    let wrapped: String = all.chunks(24).map(|part| table(part, "{n} ", "") + "\n").collect();
    assert_says(&check(&format!("{board}\nCounts:\n{wrapped}")), "no such tour can have length 3");
    let axis = table(&rows, "{len} ", "");
    for unknown in [
        "56: 1000".into(),
        "Lengths: {56=1000}".into(),
        format!("Histogram:\n{axis}"),
        format!("{}\n{axis}", " # ".repeat(rows.len())),
    ] {
        assert_reads(&format!("{board}\n{unknown}"), "unreadable,8x8,a8,56,stuck,none");
    }
}

#[test]
fn a_first_or_last_row_with_a_remark_is_not_dropped() {
    let rows = rows(Settings::new(42));
    for (pattern, first, last) in [
        ("{len}: {n}\n", "5: 1 (tour #412)\n", "64: 12 (full tours, first was #412)\n"),
        ("{len} moves: {n} tours\n", "5 moves (shortest): 1 tours\n", "64 moves (complete): 12 tours\n"),
    ] {
        assert_says(
            &check(&(first.to_owned() + &table(&rows, pattern, ""))),
            "line 1 may be one of its rows",
        );
        assert_says(&check(&(table(&rows, pattern, "") + last)), "may be one of its rows");
    }
}

#[test]
fn the_worst_of_move_lists_does_not_vanish_beside_a_histogram() {
    let histogram = table(&rows(Settings::new(42)), "{len} {n}\n", "");
    let snake: Vec<(i32, i32)> =
        (0..56).map(|step| (step / 8, if step / 8 % 2 == 0 { step % 8 } else { 7 - step % 8 })).collect();
    let steps = || (1..).zip(snake.iter().copied());
    let (across, down): (Vec<i32>, Vec<i32>) = snake.iter().copied().unzip();
    for moves in [
        steps().map(|(_, (row, col))| format!("{row} {col}\n")).collect(),
        steps().fold("Step Row Col\n".into(), |text: String, (step, (row, col))| {
            text + &format!("{step} {row} {col}\n")
        }),
        steps().map(|(step, (row, col))| format!("Move {step}: square {}\n", 8 * row + col)).collect(),
        format!("Tour: {:?}", steps().map(|(_, (row, col))| 8 * row + col).collect::<Vec<_>>()),
        format!("rows = {across:?}\ncols = {down:?}"),
        "Best tour:\n0 9 18 27 36 45 63 54".into(),
        "Best tour:\n0 0\n1 1\n2 2\n4 4\n3 3".into(),
    ] {
        assert_never_passes(&format!("{moves}\n\nLength Count\n{histogram}"));
    }
}

#[test]
fn rows_of_moves_and_a_table_do_not_run_into_each_other() {
    let histogram = table(&rows(Settings::new(42)), "{len} {n}\n", "");
    let steps = || (1..).zip(points(&stuck()));
    let bare: String = steps().map(|(_, (row, col))| format!("{row} {col}\n")).collect();
    let numbered: String = steps().map(|(step, (row, col))| format!("{step} {row} {col}\n")).collect();
    for moves in [bare, numbered] {
        assert_reads(&format!("{moves}\nHistogram:\n{histogram}"), "pass,8x8,a8,56,stuck,fits");
        assert_reads(&format!("{histogram}\n{moves}"), "pass,8x8,a8,56,stuck,fits");
    }
}

#[test]
fn the_histogram_settles_whether_one_of_many_zeros_is_the_start() {
    let board = stuck().path().board().to_string();
    let from_zero = |cell: &str| format!("{} ", cell.parse().map_or(0, |number: u32| number - 1));
    let board: String =
        board.lines().map(|row| row.split_whitespace().map(from_zero).collect::<String>() + "\n").collect();
    assert_reads(
        &format!("{board}\n{}", table(&rows(Settings::new(42)), "{len} {n}\n", "")),
        "pass,8x8,a8,56,stuck,fits",
    );
}

#[test]
fn an_ambiguous_histogram_is_refused() {
    let rows = rows(settings_with(3, |settings| settings.tours = 100_000));
    for text in [
        table(&rows, "{len},{n,}\n", ","),
        table(&rows, "Length: {len}\nCount: {n}\n", ""),
        table(&rows, "{len} {n}\n", "").repeat(2),
        table(&rows, "{len} {%}%\n", ""),
    ] {
        assert_reads(
            &format!("{}\nHistogram\n{text}", stuck().path().board()),
            "unreadable,8x8,a8,56,stuck,none",
        );
    }
}

#[test]
fn the_verdict_comes_with_its_cause_or_its_caveat() {
    let text = |tours, start, strategy, shift: u32| {
        let rows = rows(settings_with(3, |settings| {
            (settings.tours, settings.start, settings.strategy) = (tours, start, strategy)
        }));
        rows.iter().map(|(length, tours)| format!("{} {tours}\n", length + shift)).collect::<String>()
    };
    assert_reads(&text(1000, crate::testing::CORNER, Rule::Random, 0), "pass,8x8,a8,,none,fits");
    assert_reads(&text(150, crate::testing::CORNER, Rule::Random, 0), "pass,8x8,a8,,none,too-few");
    assert_says(&check(&text(500, crate::testing::CORNER, Rule::Random, 0)), "weak evidence");
    assert_says(&check(&text(5000, crate::testing::CORNER, Rule::Random, 1)), "off by one, too high");
    let biased = text(5000, Start::Random, Rule::Scan, 0);
    assert_reads(&biased, "fail,8x8,a8,,none,differs");
    assert_says(&check(&biased), "scan bias");
    assert_says(&check(&biased), "a random start");
    let as_set = Expected {
        start: Some("random".parse().unwrap()),
        strategy: Some(Rule::Scan),
        ..Expected::default()
    };
    assert_eq!(fields(&check_with(as_set, &biased)), "pass,8x8,random,,none,fits");
    let large = Expected { board: Some(Graph::plain("21x20".parse().unwrap())), ..Expected::default() };
    assert_eq!(fields(&check_with(large, &biased)), "unreadable,21x20,a21,,none,not-judged");
    // Each of these may be the reader's mistake, or the assignment.
    assert_says(&check(&text(4321, Start::Random, Rule::Scan, 0)), "4,321 is neither round nor stated");
    assert_says(&check(&text(5000, Start::Random, Rule::Random, 0)), "a random start; give --start");
}

#[test]
fn a_histogram_may_be_an_array_or_be_folded() {
    let rows = rows(Settings::new(3));
    let all = [&[(0, 0)], &arrangements(&rows)[1][..]].concat();
    assert_counts(&format!("Counts: [{}]", table(&all, "{n}, ", "")), &rows);
    for pattern in ["{len} {n}   ", "{n} {len}   "] {
        let folded = (0..33).map(|index| {
            table(&all[index..].iter().step_by(33).copied().collect::<Vec<_>>(), pattern, "") + "\n"
        });
        assert_counts(&folded.collect::<String>(), &rows);
    }
}

#[test]
fn a_board_and_a_histogram_are_both_read_however_close() {
    let (board, rows) = (stuck().path().board().to_string(), rows(Settings::new(42)));
    for pattern in ["{len}: {n} **\n", "{len} | ## {n}\n", "{len} {n}\n"] {
        assert_reads(&format!("{board}{}", table(&rows, pattern, "")), "pass,8x8,a8,56,stuck,fits");
    }
    let cells = board.replace('*', "0").split_whitespace().collect::<Vec<_>>().join(", ");
    assert_reads(
        &format!(r#"{{"board": [{cells}], "lengths": {{{}}}}}"#, table(&rows, r#""{len}": {n}, "#, "")),
        "pass,8x8,a8,56,stuck,fits",
    );
    assert_says(
        &check(&format!("{board}\n{}", table(&rows, "{len} {%}%\n", ""))),
        "unreadable\n  From lines 1 to 8: 8x8",
    );
    assert_reads(&format!("{board}\nTour 357: 56\nTour 12: 55\nTour 700: 54\n"), "pass,8x8,a8,56,stuck,none");
}

#[test]
fn a_folded_table_may_have_percentages_and_a_short_last_fold() {
    let rows = rows(Settings::new(3));
    let lines = table(&rows, "{len} {n} {%}%\n", "");
    let (left, right) = (lines.lines().take(30), lines.lines().skip(30).chain(std::iter::repeat("")));
    assert_counts(
        &left.zip(right).map(|(left, right)| format!("{left}   |   {right}\n")).collect::<String>(),
        &rows,
    );
}

#[test]
fn a_histogram_does_not_hide_a_best_tour_that_was_not_understood() {
    let histogram = table(&rows(Settings::new(42)), "{len} {n}\n", "");
    let in_two_lines =
        points(&stuck()).into_iter().map(|(row, col)| format!("Row: {row}\nColumn: {col}\n")).collect();
    let in_a_lost_frame = stuck().path().board().to_string().replace('*', "").replace('\n', "\nÄÅÄ\n");
    assert_says(&check(&format!("{in_a_lost_frame}\n{histogram}")), "could not be read");
    for tour in [in_two_lines, stuck().path().board().to_string().replace([' ', '*'], "")] {
        assert_says(&check(&format!("Best tour:\n{tour}\nLength Count\n{histogram}")), "unreadable");
    }
}

#[test]
fn other_tables_and_lists_do_not_join_the_histogram() {
    let rows = rows(Settings::new(42));
    let (moves, all) = (format!("{:?}", points(&stuck())), &arrangements(&rows)[1]);
    let ranking: String = (1..=10)
        .map(|place| format!("{place}. Tour #{}: {} moves\n", 97 * place % 1000, 56 - place / 3))
        .collect();
    let folded = |fold: usize| {
        all.chunks(fold).map(|part| table(part, "{len}: {n}   ", "") + "\n").collect::<String>()
    };
    for histogram in [
        format!("{{{}}}", table(&rows, "{len}: {n}, ", "")),
        table(all, "{n} tours had {len} moves\n", "")
            .lines()
            .map(|line| line.strip_prefix("0 ").map_or(line.into(), |rest| format!("No {rest}")) + "\n")
            .collect(),
        folded(4),
        folded(8),
    ] {
        assert_reads(&format!("{moves}\n{histogram}"), "pass,8x8,a8,56,stuck,fits");
    }
    // These are not judged, so they stop a pass, but the histogram beside them is still read.
    for other in ["Warnsdorff:\nLength Count\n60 4\n62 9\n64 87\n".into(), format!("Top ten:\n{ranking}")] {
        assert_reads(
            &format!("{moves}\n{}\n{other}", table(&rows, "{len} {n}\n", "")),
            "unreadable,8x8,a8,56,stuck,fits",
        );
    }
}

#[test]
fn lengths_in_moves_are_in_doubt_until_an_option_settles_them() {
    let in_moves: Vec<_> =
        rows(Settings::new(42)).iter().map(|&(length, tours)| (length - 1, tours)).collect();
    let text = format!("{}\n{}", stuck().path().board(), table(&in_moves, "{len} {n}\n", ""));
    for (lengths, verdict) in [
        (None, Verdict::Unreadable),
        (Some(Lengths::Squares), Verdict::Fail),
        (Some(Lengths::Moves), Verdict::Pass),
    ] {
        let judgement = check_with(Expected { lengths, ..Expected::default() }, &text);
        assert_eq!(judgement.verdict(), verdict, "{judgement}");
        assert_eq!(
            judgement.to_string().contains("--lengths moves"),
            verdict != Verdict::Pass,
            "{judgement}"
        );
    }
}

#[test]
fn running_totals_beside_a_right_tour_do_not_pass() {
    let text =
        format!("{}\n{}", stuck().path().board(), table(&rows(Settings::new(42)), "{len} {sum}\n", ""));
    assert_reads(&text, "unreadable,8x8,a8,56,stuck,none");
    assert_says(&check(&text), "lines 10 to 58 was not understood");
}

#[test]
fn a_cause_is_named_only_if_the_tour_agrees_with_it() {
    let rows = rows(settings_with(3, |settings| (settings.tours, settings.start) = (5000, Start::Random)));
    let from_corner = Expected { start: Some("a8".parse().unwrap()), ..Expected::default() };
    let histogram = table(&rows, "{len} {n}\n", "");
    assert_says(&check_with(from_corner.clone(), &histogram), "each tour has a random start");
    let judgement = check_with(from_corner, &format!("{}\n{histogram}", stuck().path().board()));
    assert_says(&judgement, "No usual mistake explains");
    assert_says(&judgement, "where 36.28 and about");
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_histogram_is_read_among_any_remarks_and_with_one_cell_corrupted_never_passes(
        seed in any::<u64>(),
        (heading, pattern, separator) in prop::sample::select(&LAYOUTS[..]),
        (arrangement, remarks) in (0..3usize, remarks()),
        at in prop_oneof![any::<usize>(), Just(0), Just(usize::MAX)],
        (field, fault) in (prop::sample::select(&["{len}", "{n"][..]), 0..3usize),
    ) {
        let rows = rows(Settings::new(seed));
        let shown = &arrangements(&rows)[arrangement];
        // A character that no layout uses marks the ends of the rows.
        let lines = |pattern: &str| -> Vec<String> {
            table(shown, &format!("{pattern}\0"), separator).split_terminator('\0').map(Into::into).collect()
        };
        let mut all = lines(pattern);
        assert_counts(&among(&remarks, &(heading.to_owned() + &all.concat())), &rows);

        let at = if at == usize::MAX { shown.len() - 1 } else { at % shown.len() };
        let field = &pattern[pattern.find(field).unwrap()..];
        let field = &field[..=field.find('}').unwrap()];
        let wrong = [format!("-{field}"), format!("{field}000"), "??".into()];
        all[at] = lines(&pattern.replacen(field, &wrong[fault], 1)).swap_remove(at);
        if shown[at].1 > 0 {
            assert_never_passes(&among(&remarks, &(heading.to_owned() + &all.concat())));
        }
    }
}
