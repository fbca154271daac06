//! How each line of a chart is drawn. The numbers of dashes and of markers have no common factor, so 35 lines differ without colour.

const DASHES: [&str; 5] = ["none", "9 6", "1 5", "14 5 1 5", "4 4 4 10"];

/// Paths from the marker's centre: a disc, a square, a triangle, a cross, a diamond, a triangle on its point, and a plus.
const MARKERS: [&str; 7] = [
    "m-3 0a3 3 0 0 0 6 0a3 3 0 0 0-6 0z",
    "m-3-3h6v6h-6z",
    "m0-4l4 7h-8z",
    "m-4-4l8 8m0-8l-8 8",
    "m0-4l4 4l-4 4l-4-4z",
    "m0 4l4-7h-8z",
    "m-5 0h10m-5-5v10",
];

/// These are for a white ground. A dark page has others, by the class.
const COLOURS: [&str; 7] = ["#5f5a52", "#b87405", "#12808f", "#b5412a", "#6a4fc0", "#3d7d2c", "#b8428c"];

/// The pen of the line with this index.
#[derive(Clone, Copy)]
pub(super) struct Pen(pub(super) usize);

impl Pen {
    /// Begins the group that has its strokes and its markers.
    pub(super) fn group(self) -> String {
        let hue = self.0 % COLOURS.len();
        format!(
            r#"<g class="line hue{hue}" color="{}" stroke="currentColor" fill="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">"#,
            COLOURS[hue]
        )
    }

    /// The line itself, from the `data` of a path.
    pub(super) fn stroke(self, data: &str) -> String {
        format!(
            r#"<path class="stroke" fill="none" stroke-dasharray="{}" d="{data}"/>"#,
            DASHES[self.0 % DASHES.len()]
        )
    }

    /// The data of a path.
    pub(super) fn marker(self, x: f64, y: f64) -> String {
        format!("M{x:.1} {y:.1}{}", MARKERS[self.0 % MARKERS.len()])
    }

    /// A stretch of the line for its key, 56 wide and 12 high.
    pub(super) fn sample(self) -> String {
        format!(r#"{}{}<path d="{}"/></g>"#, self.group(), self.stroke("M1 6H55"), self.marker(28.0, 6.0))
    }
}
