//! The conversation: a typed line in, a message out.

use std::cell::OnceCell;

use knight_batch::render::excerpt;
use knight_batch::{Batch, CommandLine, Error, Graph, Results, Rules, Settings, Size, Square, Start};

use super::advice;
use super::entry::Input;
use super::rules::Game;

/// How a transcript begins. The board's size follows, and then any other options of the graph.
pub const TRANSCRIPT_TITLE: &str = "Knight's tour game, board ";
/// As many files as there are letters.
const LONGEST_SIDE: u16 = 26;
const RIVAL_TOURS: u64 = 100_000;
const RIVAL_SEED: u64 = 42;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The line was blank.
    Nothing,
    /// The board is as it was.
    Message(String),
    /// The board has changed. The message may be empty.
    Turn(String),
    Quit,
}

pub struct Session {
    pub(super) game: Game,
    /// Random tours from the same start, run when a game first ends.
    rivals: OnceCell<Result<Results, Error>>,
}

impl Session {
    /// Without a `start`, the piece begins on b1 (a1 if there is one file), or if that is a
    /// hole, on the first square.
    pub fn new(graph: Graph, start: Option<Square>) -> Result<Self, Error> {
        let size = graph.size();
        if size.longer_side() > LONGEST_SIDE {
            return Err(Error::invalid("--board", size, format!("sides up to {LONGEST_SIDE} for play")));
        }
        let usual =
            Some(Square::new(size.rows() - 1, 1.min(size.cols() - 1))).filter(|&usual| graph.contains(usual));
        let start = graph.require(start.or(usual).unwrap_or(graph.first_square()), "--start")?;
        Ok(Self { game: Game::after(graph, &[start])?, rivals: OnceCell::new() })
    }

    fn graph(&self) -> &Graph {
        self.game.board().graph()
    }

    fn size(&self) -> Size {
        self.graph().size()
    }

    pub fn title(&self) -> String {
        let opening = format!("{TRANSCRIPT_TITLE}{}", self.size());
        CommandLine::of_graph(&opening, self.graph()).without("--board").to_string()
    }

    fn help(&self) -> String {
        let piece = self.graph().piece();
        format!(
            "c 3: move there. undo: take it back. hint: can it be won? restart: begin again. quit: leave. A pasted line of moves continues that game.\n\
             Move the {} to unvisited squares for as long as you can. A tour is complete if it visits them all, \
             and perfect if it is complete and ends {} from its start.",
            piece.noun(),
            piece.a_move()
        )
    }

    pub fn greeting(&self) -> String {
        let warning =
            advice::about_the_start(&self.game).map(|warning| format!("\n{warning}")).unwrap_or_default();
        self.with_ending(&format!(
            "Visit as many squares as you can. Type a move such as c 3, or help.{warning}"
        ))
    }

    pub fn prompt(&self) -> String {
        if self.game.ending().is_some() {
            "undo, restart or quit: ".into()
        } else {
            format!("Move {}: ", self.game.score() + 1)
        }
    }

    /// The squares so far, as one algebraic line.
    pub fn moves(&self) -> String {
        self.size().names(self.game.board().path())
    }

    pub fn respond(&mut self, line: &str) -> Reply {
        match Input::parse(line) {
            Input::Blank => Reply::Nothing,
            Input::Quit => Reply::Quit,
            Input::Help => Reply::Message(self.help()),
            Input::Unreadable => Reply::Message(
                "Type a file letter and a rank, such as c 3; or undo, hint, restart, help or quit.".into(),
            ),
            Input::Hint => Reply::Message(advice::hint(&self.game)),
            Input::Move { file, col, rank } => self
                .play(&file, col, rank)
                .map_or_else(Reply::Message, |()| Reply::Turn(self.with_ending(""))),
            Input::Line(names) => self.take_up(&names).map_or_else(
                |fault| Reply::Message(format!("Those moves were not made: {fault}.")),
                Reply::Turn,
            ),
            Input::Undo => match self.game.undo() {
                Some(square) => Reply::Turn(format!("Took back {}.", self.size().name(square))),
                None => Reply::Message("There is no move to undo.".into()),
            },
            Input::Restart => {
                self.game.restart();
                Reply::Turn(
                    self.with_ending(&format!(
                        "Starting again from {}.",
                        self.size().name(self.game.start())
                    )),
                )
            }
        }
    }

    /// Makes the move, or says what is wrong with it.
    fn play(&mut self, file: &str, col: i64, rank: i64) -> Result<(), String> {
        let size = self.size();
        let row = i64::from(size.rows()).saturating_sub(rank);
        let to = size.at(row, col).ok_or_else(|| {
            let bad_file = size.at(0, col).is_none().then(|| {
                format!("The file {file} is out of range: use a to {}.", Square::file_name(size.cols() - 1))
            });
            let bad_rank = size
                .at(row, 0)
                .is_none()
                .then(|| format!("The rank {rank} is out of range: use 1 to {}.", size.rows()));
            bad_file.into_iter().chain(bad_rank).collect::<Vec<_>>().join(" ")
        })?;
        self.game.play(to).map_err(|fault| format!("{fault}."))
    }

    /// Takes a line of squares for a whole game, or for the next moves if it leads on from this one.
    fn take_up(&mut self, names: &[String]) -> Result<String, String> {
        let square = |name: &String| {
            self.size()
                .square(name)
                .map_err(|_| format!("{} is off the {} board", excerpt(name, 20), self.size()))
        };
        let mut squares = names.iter().map(square).collect::<Result<Vec<_>, _>>()?;
        if self.game.score() > 1 && self.game.board().legal_moves().contains(&squares[0]) {
            squares = [self.game.board().path(), &squares].concat();
        }
        let game = Game::after(*self.graph(), &squares).map_err(|fault| fault.to_string())?;
        if game.start() != self.game.start() {
            self.rivals.take();
        }
        // A slip of the fingers can look like a whole game, and must not cost the one in progress.
        let way_back = if self.game.score() > 1 && !squares.starts_with(self.game.board().path()) {
            format!(" To go back, paste: {}", self.moves())
        } else {
            String::new()
        };
        self.game = game;
        Ok(self.with_ending(&format!(
            "The game stands at {} squares from {}.{way_back}",
            squares.len(),
            self.size().name(squares[0])
        )))
    }

    /// `message`, and then the result if the game is over.
    fn with_ending(&self, message: &str) -> String {
        let Some(kind) = self.game.ending() else { return message.into() };
        let (score, squares) = (self.game.score(), self.graph().square_count());
        format!(
            "{message}\nNo moves left. Score: {score} of {squares} squares{}.\n{}",
            kind.remark(),
            self.comparison()
        )
        .trim_start()
        .into()
    }

    fn comparison(&self) -> String {
        let (board, start) = (self.size(), self.game.start());
        let mut settings = Settings::with(Rules::new(*self.graph()), RIVAL_SEED);
        (settings.tours, settings.start) = (RIVAL_TOURS, Start::Square(start));
        match self.rivals.get_or_init(|| Batch::new(settings).run()) {
            Ok(rivals) => {
                let beaten: u64 = rivals
                    .histogram()
                    .filter(|&(length, _)| (length as usize) < self.game.score())
                    .map(|(_, tours)| tours)
                    .sum();
                let share = 100.0 * beaten as f64 / RIVAL_TOURS as f64;
                format!(
                    "You beat {share:.3}% of {RIVAL_TOURS} random tours from {} (seed {RIVAL_SEED}).",
                    board.name(start)
                )
            }
            Err(error) => format!("The comparison with random tours could not be run: {error}"),
        }
    }
}
