//! Prose decides nothing.

use super::boards::plain;
use super::histograms::{LAYOUTS, rows, table};
use super::lists::{layouts, listed};
use super::*;

/// Words that could be taken to mean something. Only "number of moves" and the like do.
const WORDS: &str = "squares were never reached previous best moves side length batch size board tours \
    random start not legal invalid back undo sample first final total mean count histogram of in x by run";

/// Up to three numbers among words, often such as a length, a side or a total could be.
fn remark() -> impl Strategy<Value = String> {
    let word = || prop::sample::select(WORDS.split(' ').collect::<Vec<_>>());
    let number = prop_oneof![0..70u32, Just(8), Just(56), Just(64), Just(1000), 0..5000u32];
    let gap = prop::sample::select(&[" ", ": ", " = ", ", "][..]);
    let clause =
        (word(), word(), gap, number).prop_map(|(a, b, gap, number)| format!("{a} {b}{gap}{number}"));
    let known = prop::sample::select(
        &[
            "8 squares were never reached",
            "Previous best: 54 moves",
            "Side length: 8",
            "Batch size: 50",
            "Tested on a 30x30 grid and on 5 by 5",
            "Every tour has a random start",
            "Best: 56 of 1000",
        ][..],
    );
    prop_oneof![
        3 => (prop::collection::vec(clause, 1..4), word()).prop_map(|(clauses, last)| format!("{} {last}\n", clauses.join(", "))),
        1 => known.prop_map(|remark| format!("{remark}\n")),
    ]
}

/// Each may be missing, right or wrong.
fn blocks() -> impl Strategy<Value = [String; 2]> {
    let list = prop::sample::select(layouts()).prop_map(|(pattern, base)| listed(&stuck(), pattern, base));
    let tour = prop_oneof![
        Just(String::new()),
        Just(plain(&stuck())),
        Just(plain(&stuck()).replace("56", "57")),
        Just(listed(&stuck(), "{sq} ", 0).replace("a3", "a4")),
        list,
    ];
    let strategy = prop::sample::select(&[Rule::Random, Rule::Scan][..]);
    let histogram = (strategy, prop::sample::select(&LAYOUTS[..])).prop_map(
        |(strategy, (heading, pattern, separator))| {
            heading.to_owned()
                + &table(
                    &rows(settings_with(42, |settings| settings.strategy = strategy)),
                    pattern,
                    separator,
                )
        },
    );
    (tour, prop::option::of(histogram)).prop_map(|(tour, histogram)| [tour, histogram.unwrap_or_default()])
}

proptest! {
    #![proptest_config(cases(1200))]

    #[test]
    fn no_remark_before_between_or_after_the_blocks_changes_a_verdict(
        [tour, histogram] in blocks(),
        remarks in prop::array::uniform3(prop::collection::vec(remark(), 0..3)),
    ) {
        let [before, between, after] = remarks.map(|lines| lines.concat());
        let text = format!("{before}{tour}\n\n{between}{histogram}\n{after}");
        let (with, without) = (check(&text), check(&format!("{tour}\n\n\n{histogram}")));
        // A remark that ends like a row may be a lost one, and a histogram then cannot fail.
        if without.verdict() == Verdict::Pass || !with.to_string().contains("may be one of its rows") {
            assert_reads(&text, &fields(&without));
        }
    }
}
