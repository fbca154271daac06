use knight_batch::{Size, Square};

use super::*;

const ALGEBRAIC: [&str; 15] = [
    "{sq} ",
    "{sq}",
    "{SQ}, ",
    "{sq}-",
    "N{sq}",
    "{sq} -> ",
    "{n}. N{sq} ",
    "'{sq}', ",
    "{sq}\n",
    "{n}. {from}-{sq} ",
    "Move {n}: knight to {sq}\n",
    "Step {n} from {from} to {sq}\n",
    "The {n}th move is {sq}\n",
    "{n}: {sq}\n\n",
    "{sq} {wrap}",
];
const NUMERIC: [&str; 24] = [
    "pos({r}, {c}), {wrap}",
    "({r},{c}) ",
    "({r}, {c})->",
    "[{r}, {c}],\n",
    "({r} . {c}) ",
    "{r},{c} ",
    "{r}-{c},",
    "{r}/{c}, ",
    "[{n},] {r} {c}\n",
    "{r},{c} -> ",
    "{r},{c}\n",
    "{r} {c}\n",
    "{n}: ({r}, {c})\n",
    "{n}\t{r}\t{c}\n",
    "Move {n}: row {r}, column {c}\n",
    "(row={r}, col={c})\n",
    "({r}, {c}) {wrap}",
    "Moved to ({r}, {c})\n",
    "java.awt.Point[x={r},y={c}], ",
    "Step {n}: x={r}, y={c}\n",
    "Move {n}: square {index}\n",
    "{index} ",
    "{index} -> ",
    "{index}, {wrap}",
];

/// Each pattern, with the number of the first row and column.
pub(super) fn layouts() -> Vec<(&'static str, i32)> {
    let numeric = NUMERIC.into_iter().flat_map(|pattern| [(pattern, 0), (pattern, 1)]);
    ALGEBRAIC.map(|pattern| (pattern, 0)).into_iter().chain(numeric).collect()
}

/// Fills in the pattern's fields for every point, on the board or off it.
pub(super) fn written(points: &[(i32, i32)], size: Size, pattern: &str, base: i32) -> String {
    let name = |index: usize| {
        format!(
            "{}{}",
            Square::file_name(points[index].1.max(0) as u16),
            i32::from(size.rows()) - points[index].0
        )
    };
    let item = |(index, &(row, col)): (usize, &(i32, i32))| {
        let fields = [
            ("{n}", (index + 1).to_string()),
            ("{sq}", name(index)),
            ("{SQ}", name(index).to_uppercase()),
            ("{file}", name(index)[..1].into()),
            ("{rank}", name(index)[1..].into()),
            ("{from}", name(index.saturating_sub(1))),
            ("{r}", (row + base).to_string()),
            ("{c}", (col + base).to_string()),
            ("{index}", (row * i32::from(size.cols()) + col + base).to_string()),
            ("{wrap}", if index % 10 == 9 { "\n" } else { "" }.into()),
        ];
        fields.iter().fold(pattern.to_owned(), |text, (field, value)| text.replace(field, value))
    };
    points.iter().enumerate().skip(usize::from(pattern.contains("{from}"))).map(item).collect()
}

pub(super) fn listed(tour: &Tour, pattern: &str, base: i32) -> String {
    written(&points(tour), tour.path().graph().size(), pattern, base)
}

#[test]
fn every_way_of_listing_moves_reads_alike() {
    for tour in
        [stuck(), complete(), tour("5x6", "a5", Rule::Warnsdorff, 2), tour("10", "a10", Rule::Roth, 1)]
    {
        for (pattern, base) in layouts() {
            assert_reads(
                &format!("The best of 1000:\n{}\nDone in 3 s.\n", listed(&tour, pattern, base)),
                &passing(&tour),
            );
        }
    }
}

#[test]
fn the_board_is_the_set_one_or_the_bounding_one_or_8x8_or_the_least_square() {
    assert_reads("a1 b3 c5 e4", "pass,8x8,a1,4,unfinished,none");
    let on = |board: &str, text: &str| {
        let board = Some(Graph::plain(board.parse().unwrap()));
        fields(&check_with(Expected { board, ..Expected::default() }, text))
    };
    assert_eq!(on("5x6", "(0,1) (1,3) (2,5)"), "pass,5x6,b5,3,unfinished,none");
    assert_eq!(on("4", "a1 b3 c5 e4"), "fail,4x4,a1,,illegal,none");
    assert_reads("r0c0 r1c2 r2c4 r3c6", "pass,8x8,a8,4,unfinished,none");
    assert_reads("a5 b7 c9", "pass,9x9,a5,3,unfinished,none");
    assert_says(&check("a1 b3 c1 a2 c3 b1 a3 c2"), "with --board 3x3 it is stuck");
}

#[test]
fn a_closed_tour_may_repeat_its_start_but_no_other_square() {
    let perfect = tour("8", "a8", Rule::Random, 302_050_819);
    assert_reads(&(listed(&perfect, "{sq} ", 0) + "a8"), "pass,8x8,a8,64,perfect,none");
    assert_says(&check("a1 b3 c5 b3 d4"), "the move from 3 to 4 (c5 to b3) revisits the square numbered 2");
    assert_says(&check("a1 b2 c3"), "the move from 1 to 2 (a1 to b2) is not a knight's move");
    assert_says(&check("c3 a2 `4"), "(a2 to the left of the a-file) is off the 8x8 board");
    assert_says(&check("(0,0) (1,2) (-1,3) (1,4)"), "is off the 8x8 board");
}

#[test]
fn several_lists_are_several_tours() {
    let other = tour("8", "e4", Rule::Random, 9);
    for gap in ["\n", "\n\n", "\nTour 2: "] {
        assert_reads(
            &[stuck(), complete(), other.clone()].map(|tour| listed(&tour, "{sq} ", 0)).join(gap),
            &passing(&complete()),
        );
    }
}

#[test]
fn two_finished_tours_may_stand_one_a_line() {
    let (short, long) = (
        "a8 b6 a4 b2 d1 f2 d3 f4 h5 g3 h1",
        "a8 c7 d5 c3 e4 c5 a6 b4 c2 e3 f5 d6 b5 a3 c4 a5 b3 d4 e6 g5 f7 d8 c6 b8 d7 e5 f3 h2 f1 d2 b1",
    );
    assert_reads(&format!("{short}\n{long}"), "pass,8x8,a8,31,stuck,none");
    assert_reads(&format!("{long}\n{short}"), "pass,8x8,a8,31,stuck,none");
}

#[test]
fn numbers_may_count_from_any_corner_but_names_may_not() {
    let from_a1 = Expected { start: Some("a1".parse().unwrap()), ..Expected::default() };
    for (pattern, verdict) in
        [("({r},{c}) ", Verdict::Pass), ("{index} ", Verdict::Pass), ("{sq} ", Verdict::Fail)]
    {
        assert_eq!(check_with(from_a1.clone(), &listed(&stuck(), pattern, 1)).verdict(), verdict);
    }
    let from_b1 = Expected { start: Some("b1".parse().unwrap()), ..Expected::default() };
    assert_eq!(check_with(from_b1, &listed(&stuck(), "({r},{c}) ", 0)).verdict(), Verdict::Fail);
}

#[test]
fn squares_mentioned_around_a_list_are_not_part_of_it() {
    let moves = listed(&stuck(), "{sq} ", 0);
    assert_reads(
        &format!("Start: a8\n{moves}\nEnd: a3\nNever reached: h8 b7 h5 b4 g4 a2 h2 c1"),
        &passing(&stuck()),
    );
    for title in ["CS101 A3 Knight Tour", "HW3 Q2", "A2"] {
        assert_reads(&format!("{title}\n{moves}"), &passing(&stuck()));
    }
    assert_reads(&format!("Start: a8\nMoves: {}", &moves[3..]), &passing(&stuck()));
}

#[test]
fn numbering_that_restarts_begins_another_tour_and_padding_is_no_move() {
    let numbered = |tour: &Tour| listed(tour, "Move {n}: ({r}, {c})\n", 0);
    assert_reads(&(numbered(&stuck()) + &numbered(&complete())), &passing(&complete()));
    assert_reads(&(listed(&stuck(), "({r}, {c}) ", 0) + &"(-1, -1) ".repeat(8)), &passing(&stuck()));
}

#[test]
fn a_start_may_be_given_in_a_sentence() {
    let moves = listed(&stuck(), "Move {n}: ({r}, {c})\n", 0);
    let (_, later) = moves.split_once('\n').unwrap();
    for start in ["The knight starts at (0, 0).", "Knight placed on (0, 0)", "The knight is at (0, 0)"] {
        assert_reads(&format!("{start}\n{later}"), &passing(&stuck()));
    }
    assert_reads(&format!("Best tour from (0, 0): {:?}", points(&stuck())), &passing(&stuck()));
    let small = tour("5", "a5", Rule::Warnsdorff, 1);
    let all_but_the_start = listed(&small, "Move to ({r},{c}); ", 0).replacen("Move to (0,0); ", "", 1);
    assert_reads(&format!("Solved from: 0,0\n{all_but_the_start}"), &passing(&small));
    assert_never_passes(&format!("The knight starts at (5, 5).\n{later}"));
}

#[test]
fn json_is_read_whatever_its_spacing() {
    let steps = |tour: &Tour| -> Vec<_> {
        points(tour).iter().map(|(row, col)| serde_json::json!({"row": row, "col": col})).collect()
    };
    for json in [
        serde_json::json!({"size": 8, "path": steps(&stuck())}),
        serde_json::json!({"tours": [{"path": points(&stuck())}, {"path": points(&stuck())[..9]}]}),
        serde_json::json!({"best": {"length": 56, "moves": listed(&stuck(), "{sq} ", 0).split_whitespace().collect::<Vec<_>>()}}),
    ] {
        assert_reads(&json.to_string(), &passing(&stuck()));
        assert_reads(&format!("{json:#}"), &passing(&stuck()));
        assert_reads(&format!("Output:\n```json\n{json:#}\n```\n"), &passing(&stuck()));
    }
}

#[test]
fn a_list_is_not_cut_at_its_fault() {
    assert_reads("1: a8\n2: c7\n3: a6\nthinking\n4: h1\n5: g3\n6: e4", "fail,8x8,a8,,illegal,none");
    assert_reads("a8 c7 a6\n\nh1 g3 e4", "fail,8x8,a8,,illegal,none");
    assert_reads("a8 b8 c8 c7 c6 d6", "fail,8x8,a8,,illegal,none");
    assert_never_passes(&"a1 b3 ".repeat(5));
    assert_never_passes("a8 c7 a6 b4 d3 f4\na8 b6 c4 e5 g6 h8");
}

#[test]
fn the_last_move_may_be_worded_differently() {
    let moves = listed(&stuck(), "Move {n}: {sq}\n", 0);
    for last in ["Final move: a3", "Move 56: a3, stuck after 56 moves", "Move 56: a3\nLast move: a3"] {
        assert_reads(&moves.replace("Move 56: a3", last), &passing(&stuck()));
        assert_never_passes(&moves.replace("Move 56: a3", &last.replacen("a3", "a4", 1)));
    }
}

#[test]
fn a_shortened_list_is_no_wrong_tour() {
    assert_reads(
        &format!("{}Path: a8 -> c7 -> a6 -> ... -> b5 -> a3", stuck().path().board()),
        &passing(&stuck()),
    );
}

#[test]
fn a_log_that_takes_one_move_back_is_never_failed() {
    for tour in [complete(), stuck()] {
        let path = points(&tour);
        let is_move = |from, to| is_knights_path(&[from, to]);
        let detour =
            |step: usize| Some((step, *path[step + 2..].iter().find(|&&to| is_move(path[step], to))?));
        for (step, tried) in (5..50).step_by(9).filter_map(detour) {
            let mut moves: Vec<_> =
                (0..path.len() - 1).map(|step| (step, path[step], path[step + 1])).collect();
            moves.insert(step, (step, path[step], tried));
            let log = |line: &dyn Fn(usize, usize, String, String) -> String| -> String {
                let lines = moves.iter().enumerate();
                lines
                    .map(|(count, (depth, from, to))| {
                        line(count, *depth, format!("{from:?}"), format!("{to:?}"))
                    })
                    .collect()
            };
            let mut logs = vec![
                log(&|_, depth, from, to| format!("{depth} : going from {from} to {to}\n")),
                log(&|_, _, from, to| format!("going from {from} to {to}\n")),
                log(&|_, depth, _, to| format!("Move {}: {to}\n", depth + 1)),
            ];
            if tour.length() == 64 {
                logs.push(log(&|count, _, from, to| format!("try {count}: {from} to {to}\n")));
                logs.push(format!("{:?} {}", path[0], log(&|_, _, _, to| to + " ")));
            }
            for log in logs {
                assert_ne!(check(&log).verdict(), Verdict::Fail, "{log}");
            }
        }
    }
}

#[test]
fn a_tour_is_held_to_the_strategy_that_was_set() {
    let names = |tour: &Tour, first: usize| tour.path().graph().size().names(&tour.squares()[first..]);
    for strategy in [Rule::Warnsdorff, Rule::Pohl, Rule::Roth] {
        let check =
            |text: &str| check_with(Expected { strategy: Some(strategy), ..Expected::default() }, text);
        for number in 1..20 {
            let honest = tour("8", "random", strategy, number);
            assert_eq!(check(&names(&honest, 0)).verdict(), Verdict::Pass);
            assert_ne!(check(&names(&honest, 1)).verdict(), Verdict::Fail, "its start has no number");
        }
        assert_eq!(check(&names(&stuck(), 0)).verdict(), Verdict::Fail);
    }
    // From c7, a6 and e8 have three moves onward, and d5 has seven.
    let warnsdorff = Expected { strategy: Some(Rule::Warnsdorff), ..Expected::default() };
    assert_says(&check_with(warnsdorff, "a8 c7 d5 e3"), "from c7 to d5, where warnsdorff goes to e8 or a6");
}

#[test]
fn a_search_log_is_no_wrong_tour() {
    let log = "go to (0,0)\ngo to (1,2)\ngo to (2,4)\nback to (1,2)\ngo to (3,1)\ngo to (5,0)\n";
    assert_reads(log, "unreadable,,,,none,none");
    assert_reads(&format!("{log}{}", complete().path().board()), &passing(&complete()));
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_list_passes_among_any_remarks_and_with_one_move_corrupted_never_does(
        tour in tours(),
        (pattern, base) in prop::sample::select(layouts()),
        remarks in remarks(),
        (at, fault, elsewhere) in (prop_oneof![any::<usize>(), Just(0), Just(usize::MAX)], 0..4, (0..8, 0..8)),
    ) {
        let mut points = points(&tour);
        // A list that touches no edge could be counted from 0 or 1, and on a smaller board.
        prop_assume!([0, 7].iter().all(|edge| points.iter().any(|point| point.0 == *edge) && points.iter().any(|point| point.1 == *edge)));
        let text = |points: &[(i32, i32)]| among(&remarks, &written(points, Size::CHESSBOARD, pattern, base));
        assert_reads(&text(&points), &passing(&tour));

        let at = if at == usize::MAX { points.len() - 1 } else { at % points.len() };
        let (row, col) = points[at];
        match fault {
            0 if pattern.contains("{r}") => points[at].0 = -(row + base) - base,
            1 if pattern.contains("{c}") => points[at].1 = -(col + base) - base,
            2 => drop(points.remove(at)),
            _ => points[at] = elsewhere,
        }
        if !is_knights_path(&points) || points.iter().any(|point| point.0.min(point.1) + base < 0) {
            assert_never_passes(&text(&points));
        }
    }
}
