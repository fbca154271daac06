//! What can be seen without a browser. `.ci/browser` tests the page in one.

use crate::sandbox::Sandbox;

#[test]
fn the_page_is_self_contained_and_repeats() {
    let sandbox = Sandbox::new();
    let page = sandbox.output("--seed 42 --html - -j 1");
    assert_eq!(page, sandbox.output("--seed 42 --html - -j 3 --kernel reference"));
    assert!(["http:", "https:", "src=", "url(", "@import"].iter().all(|outside| !page.contains(outside)));
    assert!(
        page.contains("tour 357, with 56 squares")
            && page.contains("<title>Length 38: 49</title>")
            && !page.contains("by start")
    );
}

#[test]
fn start_all_adds_a_heat_map() {
    Sandbox::new()
        .run("--seed 1 --board 3 --start all -n 8 --html -")
        .ends(0, "title=\"b2: mean 1 over 1 tour,")
        .ends(0, "title=\"c1: no tours\"");
}

#[test]
fn the_drawing_follows_the_tour() {
    // a8 c7 a6 b4, from the vectors.
    let drawing =
        Sandbox::new().run("replay --seed 42 --tour 1 --svg -").ends(0, "d=\"M0 0l+2+1l-2+1l+1+2").stdout;
    assert_eq!(drawing.matches("class=\"stop\"").count(), 29);
}

#[test]
fn a_batch_draws_its_best_tour_and_a_replay_has_a_page() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.output("--seed 42 --top 3 --svg -"),
        sandbox.output("replay --seed 42 --tour 357 --svg -")
    );
    let page = sandbox
        .run("replay --seed 42 --tour 594295 --html -")
        .ends(0, "Tour 594,295, with 64 squares (a complete tour)");
    assert!(!page.stdout.contains("Summary") && !page.stdout.contains("1 knight’s tours"));
}

#[test]
fn large_numbers_on_the_page_have_separators() {
    let page = Sandbox::new().output("--seed 1 -n 2000 --board 50 --strategy warnsdorff --top 2 --html -");
    for words in
        ["<dd>2,000</dd>", "<dt>Longest</dt><dd>2,500</dd>", "<td>2,500</td>", "<dt>Mean length</dt><dd>2,"]
    {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains(">2500<"));
}

#[test]
fn a_page_rounds_to_the_error_what_the_text_gives_in_full() {
    // The text has a mean of 36.058000 with an error of 0.305513, and 49 tours of length 38.
    let page = Sandbox::new().output("--seed 42 --html -");
    for words in [
        r#"<dd>36.1</dd><dd class="note">standard error 0.3</dd>"#,
        "0 to 0.0038<",
        "<td>49</td><td>4.9%</td>",
    ] {
        assert!(page.contains(words), "{words}");
    }
    Sandbox::new().run("sweep --seed 42 --html -").ends(0, r#">36.1</td><td data-heading="Std error">0.3<"#);
}

#[test]
fn chances_by_start_are_mapped_only_if_a_tour_is_complete() {
    let sandbox = Sandbox::new();
    let page = sandbox.output("--strategy warnsdorff --ties 01234567 --start all --html -");
    assert!(page.contains("c5: 0 of 1 tour, or 0%") && page.matches("1 of 1 tour, or 100%").count() == 63);
    assert!(!sandbox.output("--seed 1 --start all --html -").contains("Chance of a complete tour"));
}

#[test]
fn a_large_board_is_cropped_to_a_short_walk_and_a_long_walk_is_coloured() {
    let sandbox = Sandbox::new();
    // This wazir is trapped after 34 squares, which are then large enough to number.
    let short = sandbox.output("replay --board 1000 --start center --piece wazir --seed 1 --tour 1 --svg -");
    assert!(
        short.matches("class=\"stop\"").count() == 34
            && short.contains("is shown")
            && !short.contains("hsl(")
    );
    let long = sandbox.output("replay --board 60 --strategy warnsdorff --ties 01234567 --svg -");
    assert!(long.matches("hsl(").count() == 48 && !long.contains("is shown"));
    assert!(long.contains("horse") && !short.contains("horse"));
}

#[test]
fn a_logarithmic_chart_has_no_point_for_a_count_of_0() {
    // On 3x3 every tour from the corner has 8 squares.
    let page = Sandbox::new().output("sweep --board 3 --seed 1 --html -");
    let (linear, logarithmic) = page.split_once("on a logarithmic scale").unwrap();
    assert!(linear.contains(": 0 tours") && !logarithmic.contains(": 0 tours"));
    assert_eq!(logarithmic.matches("class=\"dot\"").count(), 1);
}

#[test]
fn a_sweeps_svg_is_the_first_chart_of_its_page() {
    let sandbox = Sandbox::new();
    for boards in ["5..9", "6", "inf", "inf,inf", "8,inf", "3x4,4x3,7"] {
        sandbox.output(&format!(
            "sweep --board {boards} --strategy random,scan -n 50 --seed 1 --svg s.svg --html s.html"
        ));
        let (drawing, page) = (sandbox.read("s.svg"), sandbox.read("s.html"));
        let first_chart = page.split("<svg class=\"lines\"").nth(1).unwrap();
        let plot = &first_chart[first_chart.find('\n').unwrap()..first_chart.find("</svg>").unwrap()];
        assert!(
            drawing.starts_with("<svg xmlns") && drawing.contains(plot) && !page.contains("NaN"),
            "{boards}"
        );
    }
}

#[test]
fn boards_of_equal_area_keep_their_names_on_a_chart() {
    let chart_of = |boards| Sandbox::new().output(&format!("sweep --board {boards} -n 10 --seed 1 --svg -"));
    let (alike, apart) = (chart_of("3x8,4x6,5x5"), chart_of("3x8,4x7,5x5,inf"));
    assert!(alike.contains(">3x8</text>") && alike.contains(">4x6</text>"));
    assert!(apart.contains(">28</text>") && apart.contains("inf is only on the chart of lengths"));
}
