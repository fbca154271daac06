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
        .ends(0, "title=\"b2: mean 1.00 over 1 tours")
        .ends(0, "title=\"c1: no tours\"");
}

#[test]
fn the_drawing_follows_the_tour() {
    // a8 c7 a6 b4, from the vectors.
    let drawing =
        Sandbox::new().run("replay --seed 42 --tour 1 --svg -").ends(0, "d=\"M0 0l+2+1l-2+1l+1+2").stdout;
    assert_eq!(drawing.matches("class=\"stop\"").count(), 29);
}
