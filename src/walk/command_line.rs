//! How settings are spelled as options.

use std::fmt;

use super::{AnySettings, Rules, Runnable};
use crate::chess::{Graph, Piece};

/// A setting's option, and its value unless the setting is off. A flag's value is empty.
pub(crate) type Spelling = (&'static str, Option<String>);

/// The command that a result quotes, so that its reader can make it again.
#[derive(Clone, Debug)]
#[must_use]
pub struct CommandLine {
    /// What comes before the options, such as `knight-batch solve`.
    opening: String,
    options: Vec<Spelling>,
}

impl CommandLine {
    pub(crate) fn new(opening: impl Into<String>, options: Vec<Spelling>) -> Self {
        Self { opening: opening.into(), options }
    }

    /// `opening`, such as `knight-batch solve`, and the options that give this board and piece.
    pub fn of_graph(opening: &str, graph: &Graph) -> Self {
        Self::new(opening, spell_graph(graph))
    }

    /// `opening`, and the options that give these rules.
    pub fn of_rules(opening: &str, rules: &Rules) -> Self {
        Self::new(opening, rules.spelled())
    }

    /// `opening`, and the options that give these settings.
    pub fn of_settings(opening: &str, settings: &impl Runnable) -> Self {
        Self::new(opening, (*settings).into().spelled())
    }

    /// Sets an option where it stands, or else at the end. `None` turns it off.
    pub fn with(mut self, option: &'static str, value: impl Into<Option<String>>) -> Self {
        match self.options.iter_mut().find(|(name, _)| *name == option) {
            Some((_, old)) => *old = value.into(),
            None => self.options.push((option, value.into())),
        }
        self
    }

    /// Turns an option off.
    pub fn without(self, option: &'static str) -> Self {
        self.with(option, None)
    }

    /// The opening, and then each option with its value. A line may break between them.
    pub(crate) fn parts(&self) -> Vec<String> {
        [self.opening.clone()].into_iter().chain(self.options.iter().filter_map(typed)).collect()
    }
}

impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().join(" "))
    }
}

/// A setting that is on, as it would be typed: `--seed 42`.
fn typed((option, value): &Spelling) -> Option<String> {
    Some(format!("{option} {}", value.as_ref()?).trim_end().to_owned())
}

impl AnySettings {
    /// Every setting, in the order of the `Command:` line.
    pub(crate) fn spelled(&self) -> Vec<Spelling> {
        let mut options =
            vec![("--tours", Some(self.tours().to_string())), ("--seed", Some(self.seed().to_string()))];
        options.extend(self.spelled_rules());
        options.push(("--top", Some(self.top().to_string())));
        if let Self::Finite(settings) = self {
            options.push(("--until", settings.until.map(|goal| goal.name().into())));
            options.push(("--by-square", settings.by_square.then(String::new)));
        }
        options
    }

    /// Those that decide each tour, besides the seed.
    pub(crate) fn spelled_rules(&self) -> Vec<Spelling> {
        match self {
            Self::Finite(settings) => settings.rules().spelled(),
            Self::Unbounded(settings) => vec![
                ("--board", Some(self.board_name())),
                spell_piece(settings.piece),
                ("--start", Some(self.start_name())),
                ("--strategy", Some(settings.strategy.to_string())),
            ],
        }
    }

    /// The first setting that differs, as ours and theirs: `--seed 1` and `--seed 2`.
    pub(crate) fn difference(&self, other: &Self) -> Option<(String, String)> {
        let (ours, theirs) =
            self.spelled().into_iter().zip(other.spelled()).find(|(ours, theirs)| ours != theirs)?;
        let say = |setting: Spelling| typed(&setting).unwrap_or(format!("no {}", setting.0));
        Some((say(ours), say(theirs)))
    }
}

impl Rules {
    fn spelled(&self) -> Vec<Spelling> {
        let mut options = spell_graph(&self.graph);
        options.push(("--start", Some(self.start.name(self.graph.size()))));
        options.push(("--strategy", Some(self.strategy.to_string())));
        options.push(("--ties", self.ties.are_fixed().then(|| self.ties.to_string())));
        options
    }
}

fn spell_graph(graph: &Graph) -> Vec<Spelling> {
    vec![
        ("--board", Some(graph.size().to_string())),
        ("--wrap", graph.wrap().map(|wrap| wrap.to_string())),
        ("--holes", graph.has_holes().then(|| graph.hole_names().join(","))),
        spell_piece(graph.piece()),
    ]
}

fn spell_piece(piece: Piece) -> Spelling {
    ("--piece", (piece != Piece::KNIGHT).then(|| piece.to_string()))
}
