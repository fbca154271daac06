use super::*;

#[test]
fn one_shape_can_be_drawn_many_ways() {
    let holes = Holes::new([Square::new(0, 0), Square::new(1, 1), Square::new(2, 2)]).unwrap();
    for (text, squares, separators) in [
        (".xx\nx.x\nxx.", None, None),
        ("\n \n Xx\nx-x   \nxx_\n\n", None, None),
        (" ♞♞\n♞ ♞\n♞♞", None, None),
        (" ..\n. .\n..", None, None),
        ("#..\n.#.\n..#", Some("."), None),
        ("0 1 2\n1 0 1\n2 1 0", Some("12"), Some("spaces")),
        (". x x\nx   x\nx x", None, Some("spaces")),
        ("   x x\n x . x\n x x -\n", None, Some("spaces")),
        (".  x  x\nx     x\nx  x  .", None, Some("spaces")),
        ("\tx\tx\nx\t\tx\nx\tx\t", None, Some("tabs")),
        (",,,\n,1,1,\n1,,1,\n1,1,,\n,,,\n", None, Some("commas")),
        ("\"\",\"x\",\"x\"\n\"x\",\"\",\"x\"\n\"x\",\"x\",\"\"\n\"\",\"\",\"\"", None, Some("commas")),
        (".; x; x\nx;  ; x\nx; x; .", None, Some("semicolons")),
        (" |x|x\nx| |x\nx|x| ", None, Some("bars")),
        ("|   | x | x |\n| x |   | x |\n| x | x |   |", None, Some("bars")),
        ("#||\n|#|\n||#", Some("|"), None),
        (".xx\t\nx.x\nxx.\t\t\n", None, None),
        (" 01\n0 0\n00", Some("01"), None),
        ("0 1 2\n1 0 1\n2 1 0", Some("1,2"), Some("spaces")),
    ] {
        let size = Size::new(3, 3).unwrap();
        assert_eq!(Drawing::parse(text, squares).unwrap(), Drawing { size, holes, separators }, "{text}");
    }
    assert_eq!(Drawing::parse(&"x".repeat(100), None).unwrap().holes, Holes::NONE);
}

#[test]
fn an_empty_line_within_a_drawing_is_a_row_of_holes() {
    for text in ["xx\nxx\n\nxx", "x,x\nx,x\n\nx,x", "x,x\nx,x\n,\nx,x"] {
        let holes = Holes::new([Square::new(2, 0), Square::new(2, 1)]).unwrap();
        assert_eq!(Drawing::parse(text, None).unwrap().holes, holes, "{text}");
    }
}

#[test]
fn a_bad_or_doubtful_drawing_is_refused_with_the_cause() {
    for (text, squares, cause) in [
        ("", None, "no squares"),
        ("xx", Some("o"), "no cell is one of 'o'"),
        ("xx", Some(" "), "no blank"),
        (
            "..\n.#",
            None,
            "marks '#', '.', and does not show which are squares; name them with --squares \"#\" or --squares .",
        ),
        ("1,0\n1,1", None, "--squares 0 or --squares 1"),
        ("..\n--", None, "--squares - or --squares ."),
        ("xo\nxx", None, "--squares o or --squares x"),
        ("\nxx\nx\tx", None, "line 2 has the cell 'xx'"),
        ("1,1\n1,2", Some("1,2"), "the marks alone, such as 12"),
        (",0,1,2\n0,1,1,1\n1,1,0,1", Some("1"), "line 1 has the mark '2', which may be a hole, a label"),
        ("   0  1\n0  1  1\n1  1  1", Some("1"), "its first row and column seem to be labels"),
        ("2 x x\n1 x x\n  a b", Some("x"), "line 2 has the mark '1'"),
        ("Ring\nxxx\nx.x", Some("x"), "line 1 has the mark 'i'"),
        ("[[1]\n [1]]", Some("1"), "line 1 has the mark '['"),
        ("[[1 1]\n [1 1]]", Some("1"), "line 1 seems to have cells of several characters"),
        ("1.0 1.0\n1.0 0.0", Some("1"), "cells of several characters"),
        ("8 9 10\n11 12 13", Some("0123456789"), "cells of several characters"),
        ("10 11 12\n13    14", Some("0123456789"), "cells of several characters"),
        ("|x|x|\n|-|-|\n|x|x|", None, "line 2 may be a table's ruling"),
        (&format!("x{}x", ",".repeat(70_000)), None, "line 1 is beyond the limit: a line has up to"),
        ("x x\n\nx x", None, "every second line is blank"),
        ("x\u{fe0f}x", None, "not one column wide"),
        ("\u{fffd}\u{fffd}", None, "save the file as UTF-8"),
        (&format!("x\n{}", "x".repeat(65)), None, "line 2 is beyond the limit: a board with holes"),
        (&"x\n".repeat(5000), None, "line 1001 is beyond the limit"),
    ] {
        let message = Drawing::parse(text, squares).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
