use knight_batch::{Graph, Size, Square};

use super::screen::text_of;
use super::*;

fn session() -> Session {
    Session::new(Graph::plain(Size::CHESSBOARD), None).unwrap()
}

fn message(session: &mut Session, line: &str) -> String {
    match session.respond(line) {
        Reply::Message(message) => message,
        other => panic!("'{line}' got {other:?}"),
    }
}

#[test]
fn a_move_may_be_typed_many_ways() {
    for line in ["c 3", "c3", "C 3", "Nc3", "  c \t 3 \r\n", "N c3"] {
        let mut session = session();
        assert_eq!(session.respond(line), Reply::Turn(String::new()), "{line}");
        assert_eq!(session.moves(), "b1 c3");
    }
}

#[test]
fn n_alone_is_a_file() {
    let mut session = Session::new(Graph::plain("26".parse().unwrap()), Some(Square::new(25, 12))).unwrap();
    for line in ["n3", "Nl2", "Nn1"] {
        session.respond(line);
    }
    assert_eq!(session.moves(), "m1 n3 l2 n1");
}

#[test]
fn each_mistake_has_its_own_message_and_costs_no_turn() {
    let mut session = session();
    session.respond("c3");
    for (line, expected) in [
        ("i 3", "The file i is out of range: use a to h."),
        ("c 9", "The rank 9 is out of range: use 1 to 8."),
        ("c -1", "The rank -1 is out of range: use 1 to 8."),
        ("z0", "The file z is out of range: use a to h. The rank 0 is out of range: use 1 to 8."),
        ("c 4", "c3 to c4 is not a knight's move."),
        ("b 1", "b1 was already visited, at move 1."),
        ("c 3", "c3 was already visited, at move 2."),
    ] {
        assert_eq!(message(&mut session, line), expected);
    }
    for line in ["3 c", "c", "hello 3", "c 3 4", "é3"] {
        assert!(message(&mut session, line).starts_with("Type a file letter"), "{line}");
    }
    assert_eq!(session.moves(), "b1 c3");
}

#[test]
fn undo_and_restart_go_back_but_never_past_the_start() {
    let mut session = session();
    for (line, moves) in [
        ("undo", "b1"),
        ("c3", "b1 c3"),
        ("e2", "b1 c3 e2"),
        ("undo", "b1 c3"),
        ("e2", "b1 c3 e2"),
        ("restart", "b1"),
        ("c3", "b1 c3"),
    ] {
        session.respond(line);
        assert_eq!(session.moves(), moves);
    }
}

#[test]
fn following_the_hints_wins_and_they_begin_with_warnsdorffs_move() {
    let mut session = session();
    // From b1: a3 leads on to 3 squares, d2 to 5 and c3 to 7.
    assert!(message(&mut session, "hint").starts_with("Try a3: this game can still be won"));
    session.respond("b1 c3 e4 d6 f5 d4 c6 e5 c4 e3 d5 f4");
    while let Some(advice) = message(&mut session, "hint").strip_prefix("Try ") {
        session.respond(&advice[..2]);
    }
    assert_eq!(session.game.score(), 64);
}

#[test]
fn a_lost_game_is_told_how_far_to_undo() {
    // Once past both of its neighbours, a1 is out of reach. Before leaving the second it could be last.
    let mut session = session();
    session.respond("b1 a3 c2 d4 b3 c5 e6");
    let hint = message(&mut session, "hint");
    assert!(hint.starts_with("This game can no longer be won. Undo 3 moves, back to d4"), "{hint}");
}

#[test]
fn a_start_with_no_tour_is_pointed_out_with_one_that_has() {
    let on =
        |board: &str, start| Session::new(Graph::plain(board.parse().unwrap()), start).unwrap().greeting();
    let greeting = on("5", None);
    let (_, better) = greeting.split_once("No complete tour starts on b1, but one does on ").unwrap();
    assert!(!on("5", Size::new(5, 5).unwrap().square(&better[..2]).ok()).contains("No complete"));
    assert!(on("4", None).contains("no complete tour, from any start"));
}

#[test]
fn a_pasted_line_is_taken_whole_or_not_at_all() {
    let mut session = session();
    for (line, moves) in [
        ("h8 g6 h4", "h8 g6 h4"),
        ("f3 e1", "h8 g6 h4 f3 e1"),
        ("h8 g6 g5", "h8 g6 h4 f3 e1"),
        ("h8 f7 z9", "h8 g6 h4 f3 e1"),
        ("H8 f7", "h8 f7"),
    ] {
        session.respond(line);
        assert_eq!(session.moves(), moves);
    }
}

#[test]
fn a_game_that_a_line_replaces_can_be_had_back() {
    let mut session = session();
    session.respond("b1 c3 e2 g1 h3");
    let Reply::Turn(message) = session.respond("g2 h4") else { panic!("the line was not taken") };
    session.respond(message.split_once("paste: ").unwrap().1);
    assert_eq!(session.moves(), "b1 c3 e2 g1 h3");
}

#[test]
fn the_screen_marks_the_knight_and_its_moves_without_colour() {
    let lines: Vec<String> =
        Screen::new(&session(), "Hello.", "c", 80, 24).lines.iter().map(text_of).collect();
    let margin = " ".repeat(27);
    let rank = lines.iter().position(|line| line.starts_with(&format!("{margin}3 ** .. ** .."))).unwrap();
    assert_eq!(lines[rank + 2].trim_end(), format!("{margin}1 ..[ 1].. .. .. .. .. .."));
    assert_eq!(lines[22..], ["Hello.", "Move 2: c"]);
}

#[test]
fn a_frame_fits_any_window_and_keeps_the_knight_in_view() {
    let mut session = Session::new(Graph::plain("26".parse().unwrap()), Some(Square::new(12, 20))).unwrap();
    let help = message(&mut session, "help");
    for (width, height) in (1..120).step_by(3).flat_map(|width| (1..40).map(move |height| (width, height))) {
        for message in ["", &help] {
            let frame = Screen::new(&session, message, "typing away", width, height);
            assert!(frame.lines.len() == height && frame.cursor < width, "{width}x{height}");
            assert!(frame.lines.iter().all(|line| text_of(line).len() <= width), "{width}x{height}");
            let shows_knight = frame.lines.iter().flatten().any(|(ink, _)| *ink == Ink::Knight);
            assert!(shows_knight || !message.is_empty() || width < 7 || height < 3, "{width}x{height}");
        }
    }
}
