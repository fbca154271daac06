use proptest::prelude::*;

use super::document::SquareRow;
use super::{Document, Role, write_json};
use crate::batch::{Batch, Plan, Results, Runner, Scope, Shard};
use crate::kernel::Kernel;
use crate::testing::{cases, mutations, rules, settings};
use crate::walk::{Settings, Start};

fn json(document: &Document) -> String {
    let mut json = Vec::new();
    write_json(document, &mut json).unwrap();
    String::from_utf8(json).unwrap()
}

/// Has every table: starts, several best tours, and complete ones.
fn sample() -> Document {
    let settings =
        Settings { tours: 40, board: "3x4".parse().unwrap(), start: Start::All, top: 3, ..Settings::new(5) };
    Document::new(&Batch::new(settings).shard(Shard::new(2, 2).unwrap()).run().unwrap(), Role::Shard)
}

#[test]
fn every_edited_digit_is_caught() {
    let holed =
        Settings { tours: 20, by_square: true, ..Settings::with(rules("3x4", "a1 d2", "0,1", "all"), 5) };
    [sample(), Document::new(&Batch::new(holed).run().unwrap(), Role::Report)]
        .iter()
        .for_each(assert_edits_are_caught);
}

fn assert_edits_are_caught(document: &Document) {
    let original = json(document);
    Results::from_json(&format!("\u{feff}{original}")).unwrap();
    for (index, digit) in original.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit()) {
        let mut edited = original.clone().into_bytes();
        edited[index] = b'0' + (digit - b'0' + 1) % 10;
        assert!(Results::from_json(str::from_utf8(&edited).unwrap()).is_err(), "{}", &original[..=index]);
    }
}

#[test]
fn a_forged_checksum_does_not_hide_an_inconsistency() {
    type Forgery = fn(&mut Document);
    let forgeries: [(Forgery, &str); 7] = [
        (|document| document.histogram[0].tours += 1, "does not add up"),
        (|document| document.histogram[0].length = 13, "does not fit the board"),
        (|document| document.covers.first -= 1, "outside its settings"),
        (|document| document.perfect_tours = u64::MAX, "complete and perfect"),
        (|document| document.starts[0].total_length = u64::MAX, "starts does not add up"),
        (|document| document.best_tours[0].number = 0, "best tours do not fit"),
        (|document| document.settings.seed = "6".into(), "does not replay"),
    ];
    for (forge, cause) in forgeries {
        let mut document = sample();
        forge(&mut document);
        document.checksum = document.checksum_of_values();
        let error = document.results().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_forged_table_of_squares_is_refused() {
    type Forgery = fn(&mut Vec<SquareRow>);
    let forgeries: [(Forgery, &str); 4] = [
        (|rows| rows[3].visits += 1, "squares does not add up"),
        (|rows| drop(rows.pop()), "squares does not add up"),
        (
            |rows| (rows[0].visits, rows[1].visits) = (rows[0].visits + 1, rows[1].visits - 1),
            "square a8 does not fit",
        ),
        (|rows| (rows[0].starts, rows[1].starts) = (999, 1), "square a8 does not fit"),
    ];
    for (forge, cause) in forgeries {
        let mut document = Document::new(
            &Batch::new(Settings { by_square: true, ..Settings::new(1) }).run().unwrap(),
            Role::Report,
        );
        forge(document.squares.as_mut().unwrap());
        document.checksum = document.checksum_of_values();
        assert!(document.results().unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_newer_format_and_deep_nesting_are_refused_with_the_cause() {
    let error = |json: &str| Results::from_json(json).unwrap_err().to_string();
    assert!(error(r#"{"anything": [], "format": 4}"#).contains("format 4, newer"));
    assert!(
        error(&format!(r#"{{"format": 1, "histogram": {}}}"#, "[".repeat(100_000) + &"]".repeat(100_000)))
            .contains("invalid type")
    );
    assert!(error("").contains("it is empty"));
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_run_resumed_from_json_at_any_point_ends_as_an_unbroken_one(settings in settings(9, 700), point in 0..700u64, shard in prop::option::of(1..=3u64)) {
        let plan = Plan::new(settings, shard.map_or(Scope::Whole, |index| Scope::Shard(Shard::new(index, 3).unwrap()))).unwrap();
        let fresh = || -> Results { Results::new(plan) };
        let mut runner = Runner::new(fresh(), Kernel::Scalar, Some(2)).unwrap();
        runner.stop_after(point);
        let checkpoint = json(&Document::new(&runner.finish(), Role::Checkpoint));

        let resumed = Results::from_json(&checkpoint).unwrap().continued_as(fresh().batch()).unwrap();
        let finish = |results| Runner::new(results, Kernel::Auto, Some(1)).unwrap().finish();
        prop_assert_eq!(finish(resumed), finish(fresh()));
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn a_mutated_file_is_refused_or_means_the_same(mutated in mutations(json(&sample()), "0123456789999-e.\"{}[],: \nnul")) {
        if let Ok(results) = Results::from_json(&mutated) {
            prop_assert_eq!(Document::new(&results, Role::Shard), sample());
        }
    }
}
