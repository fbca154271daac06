use super::*;

#[test]
fn signs_squares_and_marks_are_told_apart() {
    for (text, expected) in [
        ("(3,-2) 4-5 −6", "3 -2 4 5 -6"),
        ("1. Na8-c7 -> b5a3", "1 Square Square Square Square"),
        ("8x8, 1st of 12,5 % and 2.50 or 3.0e+00", "8 Word 8 1 Word Word Fraction Word Fraction Word 3"),
        ("8;1,234;0,001;12,5", "8 1 234 0 1 12 5"),
        ("8;1234;0,001;12,5", "8 1234 Fraction Fraction"),
        ("2026-01-05 10:22:01 1--1", "1 -1"),
        ("| * | .. | WN | -- | 07 |", "Mark Mark Word Mark 7"),
        ("D2L", "Mark 2 Word"),
        ("+-----+-----+\n=====\n", ""),
    ] {
        let page = Printout::new(text).unwrap();
        let name = |line: Line, index| {
            line.whole(index).map_or(format!("{:?}", line.tokens[index].kind), |value| value.to_string())
        };
        let lines = (0..page.len()).map(|index| page.line(index));
        let names: Vec<_> =
            lines.flat_map(|line| (0..line.tokens.len()).map(move |index| name(line, index))).collect();
        assert_eq!(names.join(" "), expected);
    }
}
