use knight_batch::Square;

use super::*;

/// The cells of each row, numbered from `base`.
fn cells(tour: &Tour, base: u32, mark: &str) -> Vec<Vec<String>> {
    let board = tour.path().board();
    let all: Vec<_> = tour
        .path()
        .graph()
        .size()
        .places()
        .map(|square| board.number(square).map_or(mark.into(), |number| (number - 1 + base).to_string()))
        .collect();
    all.chunks(tour.path().graph().size().cols().into()).map(<[_]>::to_vec).collect()
}

/// Each row as `open`, its cells with `between` them, and `close`. `{up}` and `{down}` are labels.
pub(super) fn drawn(rows: &[Vec<String>], [open, between, close]: [&str; 3]) -> String {
    let line = |(index, row): (usize, &Vec<String>)| {
        let row: Vec<_> = row.iter().map(|cell| format!("{cell:>2}")).collect();
        let letter = Square::file_name(index as u16).to_uppercase();
        format!("{open}{}{close}", row.join(between))
            .replace("{up}", &index.to_string())
            .replace("{down}", &(rows.len() - index).to_string())
            .replace("{letter}", &letter)
    };
    rows.iter().enumerate().map(line).collect()
}

pub(super) fn plain(tour: &Tour) -> String {
    drawn(&cells(tour, 1, "*"), ["", " ", "\n"])
}

pub(super) const LAYOUTS: [[&str; 3]; 17] = [
    ["", " ", "\n"],
    ["", " ", "\n\n"],
    ["\t", "\t", "\t\n"],
    ["", ",", "\n"],
    ["", ";", ";\n"],
    ["[", ", ", "],\n"],
    ["[", "][", "]\n"],
    ["[", ",", "],"],
    ["", " ", " "],
    ["| ", " | ", " |\n+----+----+----+\n"],
    ["{down} │", "│", "│\n  ├──┼──┼──┤\n"],
    ["{down} ", " ", " {down}\n"],
    ["{up}: ", " ", "\n"],
    ["Row {up}: ", " ", "\n"],
    ["[{down},] ", " ", "\n"],
    ["{letter} ", " ", "\n"],
    ["\x1b[1;32m", "\x1b[0m \x1b[31m", "\x1b[0m\n"],
];

/// The first number, and the mark of an unvisited square.
const NUMBERINGS: [(u32, &str); 12] = [
    (1, "*"),
    (1, "0"),
    (1, "00"),
    (1, ".."),
    (1, "-"),
    (1, "--"),
    (1, "X"),
    (1, "_"),
    (1, "·"),
    (0, "-1"),
    (0, "."),
    (1, "None"),
];

#[test]
fn every_layout_mark_and_numbering_reads_alike() {
    let tours = [
        stuck(),
        complete(),
        tour("5x7", "g1", Rule::Random, 3),
        tour("12x11", "c4", Rule::Warnsdorff, 1),
        tour("8", "e4", Rule::Random, 9),
    ];
    for (tour, layout) in tours.iter().flat_map(|tour| LAYOUTS.map(|layout| (tour, layout))) {
        for (base, mark) in NUMBERINGS {
            assert_reads(
                &format!(
                    "My knight, run 3\n{}\nTook 12 ms for 1000 tries.\n",
                    drawn(&cells(tour, base, mark), layout)
                ),
                &passing(tour),
            );
        }
    }
}

#[test]
fn nothing_between_delimiters_is_an_unvisited_square() {
    for layout in [["|", "|", "|\n"], ["", ",", "\n"], ["", "\t", "\n"]] {
        assert_reads(&drawn(&cells(&stuck(), 1, ""), layout), &passing(&stuck()));
        // Its one empty cell is at the end of a row.
        let whole = (1..)
            .map(|number| tour("8", "a8", Rule::Warnsdorff, number))
            .find(|tour| tour.length() == 64 && tour.squares()[63].col == 7)
            .unwrap();
        let cut = drawn(&cells(&whole, 1, ""), layout).replace("64", "");
        assert_reads(&cut, "pass,8x8,a8,63,unfinished,none");
    }
}

#[test]
fn a_row_of_empty_cells_does_not_make_a_tour_illegal() {
    let mut rows = vec![vec![String::new(); 8]; 8];
    for (number, (row, col)) in (1..).zip([(0, 0), (2, 1), (4, 2), (6, 3), (5, 5)]) {
        rows[row][col] = i32::to_string(&number);
    }
    assert_reads(&drawn(&rows, ["[", "][", "]\n"]), "pass,8x8,a8,5,unfinished,none");
    assert_ne!(check(&drawn(&rows, ["|", "|", "|\n"])).verdict(), Verdict::Fail);
}

#[test]
fn a_key_to_the_squares_is_no_wrong_tour() {
    let key: String =
        (1..=64).map(|index| format!("{index}{}", if index % 8 == 0 { "\n" } else { " " })).collect();
    assert_reads(
        &format!("Squares are numbered:\n{key}\nBest tour:\n{}", plain(&stuck())),
        "unreadable,8x8,a8,56,stuck,none",
    );
    assert_never_passes(&key);
}

#[test]
fn labels_above_and_below_are_not_squares() {
    let rows = drawn(&cells(&stuck(), 1, "0"), ["{up} ", " ", "\n"]);
    for labels in [
        "  0 1 2 3 4 5 6 7\n",
        "  1 2 3 4 5 6 7 8\n",
        "  a b c d e f g h\n",
        "  [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8]\n",
    ] {
        assert_reads(&format!("{labels}{rows}{labels}"), &passing(&stuck()));
    }
}

#[test]
fn of_several_boards_the_longest_is_reported_and_each_must_be_legal() {
    let empty = "0 0 0 0 0 0 0 0\n".repeat(8);
    for gap in ["\n", "Next:\n"] {
        assert_reads(
            &[plain(&stuck()), plain(&complete()), plain(&stuck())].join(gap),
            &passing(&complete()),
        );
    }
    assert_reads(&format!("{empty}\n{}", plain(&stuck())), &passing(&stuck()));
    assert_reads(
        &format!("{}\n{}", plain(&complete()), plain(&stuck()).replace("56", "57")),
        "fail,8x8,a8,,illegal,none",
    );
}

#[test]
fn a_broken_board_is_told_its_first_fault() {
    let swapped = plain(&stuck()).replace("20", "##").replace("30", "20").replace("##", "30");
    assert_says(&check(&swapped), "the move from 19 to 20 (g6 to a7) is not a knight's move");
    assert_says(&check(&plain(&stuck()).replace("11", " 1")), "1 appears 2 times (a8 f1), and 11 is absent");
    let mut rows = cells(&complete(), 1, "");
    rows.pop();
    assert_says(&check(&drawn(&rows, LAYOUTS[0])), "a row seems to be missing");
    rows[3].pop();
    assert_says(&check(&drawn(&rows, LAYOUTS[0])), "in lines 1 to 7 was not understood");
    assert_reads("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n", "unreadable,,,,none,none");
}

#[test]
fn an_unfinished_tour_lists_its_moves() {
    let judgement = check(&plain(&stuck()).replace("56", " *"));
    assert_eq!(fields(&judgement), "pass,8x8,a8,55,unfinished,none");
    assert_says(&judgement, "could still move to a3.");
}

#[test]
fn a_lone_zero_names_the_option_that_settles_it() {
    let text = drawn(&cells(&complete(), 0, ""), LAYOUTS[0]);
    assert_reads(&text, &passing(&complete()));
    assert_says(&check(&text), "with --base 1 it is");
    assert_eq!(check_with(Expected { base: Some(1), ..Expected::default() }, &text).length(), Some(63));
}

#[test]
fn another_start_or_board_than_the_one_given_fails() {
    let with = |start: &str, board: Option<&str>| {
        check_with(
            Expected {
                start: Some(start.parse().unwrap()),
                board: board.map(|board| Graph::plain(board.parse().unwrap())),
                ..Expected::default()
            },
            &plain(&stuck()),
        )
    };
    assert_eq!(fields(&with("0,0", Some("8"))), passing(&stuck()));
    assert_eq!(fields(&with("random", None)), passing(&stuck()));
    assert_says(&with("b1", None), "fail\n  From lines 1 to 8");
    assert_says(&with("b1", None), "starts on a8, but --start is b1");
    assert_says(&with("0,0", Some("9")), "is on 8x8, but --board is 9x9");
}

#[test]
fn code_and_captions_on_a_row_do_not_hide_it() {
    let rows = cells(&stuck(), 1, "0");
    let listed = drawn(&rows, ["[", ", ", "],\n"]);
    for text in [
        format!("array([{}], dtype=int32)", listed.trim_end()),
        format!("#2A({})", drawn(&rows, ["(", " ", ")\n"])),
        drawn(&rows, ["2026-01-01 10:22:01,123 INFO ", " ", "\n"]),
        drawn(&rows, ["", " & ", " \\\\ \\hline\n"]),
        drawn(&rows, ["[\n", ",\n", "\n],\n"]),
        drawn(&cells(&stuck(), 1, ""), ["[", "][", "]\n"]),
        format!(
            "dx = 2 1 -1 -2 -2 -1 1 2\nOffsets: 2 1 1 2 2\n{listed}Unvisited: [(0, 7), (1, 1), (3, 7), (4, 1), (4, 6)]"
        ),
        plain(&stuck()).replace("56", " K"),
        format!("Best tour: {}", plain(&stuck())),
        format!("Size (such as 8 for 8x8): {}", plain(&stuck())),
        format!("<pre>{}</pre>", plain(&stuck())),
        drawn(&rows, [" * ", " ", "\n"]),
        rows.iter()
            .map(|row| {
                row.iter().map(|cell| format!("{:.18e} ", cell.parse::<f64>().unwrap())).collect::<String>()
                    + "\n"
            })
            .collect(),
    ] {
        assert_reads(&text, &passing(&stuck()));
    }
}

#[test]
fn a_frame_of_marks_is_not_taken_for_squares() {
    let rows = cells(&stuck(), 1, "0");
    for text in [
        format!("{0}{1}{0}", ("-1 ".repeat(12) + "\n").repeat(2), drawn(&rows, ["-1 -1 ", " ", " -1 -1\n"])),
        format!("* * * * * * * *\n{}", plain(&stuck())),
    ] {
        assert_says(&check(&text), "its blank sides may be a frame");
    }
}

#[test]
fn zero_as_both_the_start_and_the_mark_is_read_only_on_request() {
    let text = drawn(&cells(&stuck(), 0, "0"), LAYOUTS[0]);
    let from_corner = Expected { start: Some("a8".parse().unwrap()), ..Expected::default() };
    assert_says(&check_with(from_corner.clone(), &text), "right only if its start on a8 is not numbered");
    assert_eq!(fields(&check_with(Expected { base: Some(0), ..from_corner }, &text)), passing(&stuck()));
}

#[test]
fn a_stated_length_counts_the_squares_or_the_moves() {
    for (caption, verdict) in [
        ("Tour Length: 56", Verdict::Pass),
        ("Number of Moves: 55", Verdict::Pass),
        ("Longest tour: 12 (56 moves)", Verdict::Pass),
        ("Number of moves: 80211", Verdict::Pass),
        ("Average tour length: 36", Verdict::Pass),
        ("Not all 64 squares visited", Verdict::Pass),
        ("All 64 squares visited? No", Verdict::Pass),
        ("All 64 squares visited: 0 times", Verdict::Pass),
        ("All 64 squares visited in 0 of 1000 tours", Verdict::Pass),
        ("I made it to 64, honestly", Verdict::Pass),
        ("Tour no. 357  Tour Length: 57", Verdict::Fail),
        ("Number of Moves: 54", Verdict::Fail),
        ("All 64 squares visited!", Verdict::Fail),
        ("longest tour = 64", Verdict::Fail),
        ("Well.\nLongest tour: 64\nOne\ntwo\nthree\nfour", Verdict::Fail),
    ] {
        for text in [format!("{caption}\n{}", plain(&stuck())), format!("{}{caption}", plain(&stuck()))] {
            assert_eq!(check(&text).verdict(), verdict, "{text}");
        }
    }
}

#[test]
fn a_right_tour_never_hides_a_wrong_one() {
    let squares = |tour: &Tour| tour.path().graph().size().names(tour.squares());
    let rook_walk: Vec<u32> =
        (0..64).map(|at| if at / 8 % 2 == 0 { at + 1 } else { at / 8 * 8 + 8 - at % 8 }).collect();
    let rows = |cells: &[u32]| cells.chunks(8).map(|row| format!("{row:?}\n")).collect::<String>();
    for wrong in [
        plain(&stuck()).replace("56", "57"),
        squares(&stuck()).replace("a3", "a4"),
        "a8 c7 a6 b4 d3 d5".into(),
        rows(&rook_walk),
        rows(&(0..64).map(|at| at * 27 % 64 + 1).collect::<Vec<_>>()),
        rook_walk.iter().map(|at| format!("({},{}) ", (at - 1) / 8, (at - 1) % 8)).collect(),
    ] {
        for right in [plain(&complete()), squares(&complete())] {
            assert_never_passes(&format!("{right}\nAnd:\n{wrong}"));
            assert_never_passes(&format!("{wrong}\nAnd:\n{right}"));
        }
    }
}

#[test]
fn a_hundred_thousand_tours_are_read_and_one_more_is_refused() {
    let board = "1 4 7 10\n12 9 2 5\n3 6 11 8\n\n";
    assert_reads(&board.repeat(100_000), "pass,3x4,a3,12,complete,none");
    assert_says(&check(&board.repeat(100_001)), "unreadable\n  Not judged: it has over 100000 tours");
}

#[test]
fn a_perfect_tour_comes_before_a_complete_one() {
    let perfect = tour("8", "a8", Rule::Random, 302_050_819);
    for tours in [[complete(), perfect.clone()], [perfect.clone(), complete()]] {
        assert_reads(&tours.map(|tour| plain(&tour)).join("\n"), "pass,8x8,a8,64,perfect,none");
    }
}

#[test]
fn a_game_may_begin_with_the_piece_alone() {
    let board = |cells: &[(usize, &str)]| {
        let cell = |place| cells.iter().find(|cell| cell.0 == place).map_or("..", |cell| cell.1).to_owned();
        let rows: Vec<Vec<_>> = (0..8).map(|row| (8 * row..8 * row + 8).map(cell).collect()).collect();
        drawn(&rows, ["{down} ", " ", "\n"]) + "   a  b  c  d  e  f  g  h\nYour move?\n"
    };
    assert_reads(&(board(&[(57, "WN")]) + &board(&[(57, "1"), (42, "WN")])), "pass,8x8,b1,2,unfinished,none");
    assert_never_passes(&board(&[(57, "1"), (41, "WN")]));
}

#[test]
fn a_mark_for_the_start_is_a_doubt_and_not_a_fault() {
    let text = drawn(&cells(&stuck(), 0, "*"), LAYOUTS[0]).replacen(" 0", "65", 1);
    assert_reads(&text, "unreadable,,,,none,none");
    assert_reads(&plain(&stuck()).replacen(" 1", "99", 1), "unreadable,,,,none,none");
    assert_reads(&plain(&stuck()).replacen(" 1", " S", 1).replace("56", " E"), &passing(&stuck()));
    assert_says(&check(&text), "65, on a8, is either a wrong number or a mark for an end");
    assert_says(&check(&plain(&stuck()).replace("56", "99")), "99, on a3, is either");
}

/// Whether the cells still show a path numbered from 0 or 1, with nothing else but marks.
fn shows_a_path(rows: &[Vec<String>], mark: &str) -> bool {
    let cells = (0..8).flat_map(|row| (0..8).map(move |col| (row, col)));
    let mut numbers: Vec<(i32, (i32, i32))> = cells
        .filter(|&(row, col)| ![mark, "-1"].contains(&rows[row][col].as_str()))
        .map(|(row, col)| (rows[row][col].parse().unwrap(), (row as i32, col as i32)))
        .collect();
    numbers.sort_unstable();
    [0, 1].contains(&numbers[0].0)
        && numbers.iter().zip(numbers[0].0..).all(|(numbered, next)| numbered.0 == next)
        && is_knights_path(&numbers.iter().map(|numbered| numbered.1).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_board_passes_among_any_remarks_and_with_one_cell_corrupted_never_does(
        tour in tours(),
        layout in prop::sample::select(&LAYOUTS[..]),
        (base, mark) in prop::sample::select(&NUMBERINGS[..]),
        remarks in remarks(),
        (row, col, other_row, other_col) in (0..8usize, 0..8usize, 0..8usize, 0..8usize),
        (fault, number) in (0..4, 1..100i32),
    ) {
        let mut rows = cells(&tour, base, mark);
        assert_reads(&among(&remarks, &drawn(&rows, layout)), &passing(&tour));

        rows[row][col] = match (fault, rows[row][col].parse::<i32>()) {
            (0, Ok(own @ 1..)) => (-own).to_string(),
            (1, _) => mark.into(),
            (2, _) => {
                let own = rows[row][col].clone();
                std::mem::replace(&mut rows[other_row][other_col], own)
            }
            _ => number.to_string(),
        };
        // A letter that stands alone may mark an end.
        let is_lone_name = mark.starts_with(char::is_alphabetic) && tour.length() >= 63;
        if !shows_a_path(&rows, mark) && !is_lone_name {
            assert_never_passes(&among(&remarks, &drawn(&rows, layout)));
        }
    }
}
