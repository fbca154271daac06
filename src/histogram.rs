/// How many tours had each length. It is collected from pairs of a length and its tours, such as
/// those of [`Results::histogram`](crate::Results::histogram).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// By length, as far as the longest, so that its size follows the tours and not the board.
    counts: Vec<u64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, length: u32, tours: u64) {
        let length = length as usize;
        if tours == 0 {
            return;
        }
        if length >= self.counts.len() {
            self.counts.resize(length + 1, 0);
        }
        self.counts[length] += tours;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.rows().for_each(|(length, tours)| self.add(length, tours));
    }

    /// How many tours had this length.
    pub fn count(&self, length: u32) -> u64 {
        self.counts.get(length as usize).copied().unwrap_or(0)
    }

    /// The lengths that occurred, ascending, with their counts.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + Clone {
        self.counts
            .iter()
            .enumerate()
            .filter(|&(_, &tours)| tours > 0)
            .map(|(length, &tours)| (length as u32, tours))
    }

    /// How many tours there are in all.
    pub fn tours(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The greatest length, or 0 if there are no tours.
    pub fn longest(&self) -> u32 {
        self.counts.len().saturating_sub(1) as u32
    }

    /// The mean length, which is not a number if there are no tours.
    pub fn mean(&self) -> f64 {
        self.total_length() as f64 / self.tours() as f64
    }

    /// The sum of all the tours' lengths: at most 10^21.
    pub(crate) fn total_length(&self) -> u128 {
        self.rows().map(|(length, tours)| u128::from(length) * u128::from(tours)).sum()
    }
}

impl FromIterator<(u32, u64)> for Histogram {
    fn from_iter<Rows: IntoIterator<Item = (u32, u64)>>(rows: Rows) -> Self {
        let mut histogram = Self::default();
        rows.into_iter().for_each(|(length, tours)| histogram.add(length, tours));
        histogram
    }
}
