use std::collections::BTreeMap;

/// From this length on, few of the lengths may occur, so only those have a count.
const SPARSE_FROM: u32 = 1 << 16;

/// How many tours had each length. It is collected from pairs of a length and its tours, such as
/// those of [`Results::histogram`](crate::Results::histogram).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// By length, as far as the longest that is under [`SPARSE_FROM`].
    short: Vec<u64>,
    long: BTreeMap<u32, u64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, length: u32, tours: u64) {
        match self.short.get_mut(length as usize) {
            Some(count) => *count += tours,
            None => self.add_longer(length, tours),
        }
    }

    #[inline(never)]
    fn add_longer(&mut self, length: u32, tours: u64) {
        if tours == 0 {
            return;
        }
        if length < SPARSE_FROM {
            self.short.resize(length as usize, 0);
            self.short.push(tours);
        } else {
            *self.long.entry(length).or_default() += tours;
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        other.rows().for_each(|(length, tours)| self.add(length, tours));
    }

    /// How many tours had this length.
    pub fn count(&self, length: u32) -> u64 {
        self.short.get(length as usize).or(self.long.get(&length)).copied().unwrap_or(0)
    }

    /// The lengths that occurred, ascending, with their counts.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> + Clone {
        let short = self.short.iter().enumerate().map(|(length, &tours)| (length as u32, tours));
        short.filter(|&(_, tours)| tours > 0).chain(self.long.iter().map(|(&length, &tours)| (length, tours)))
    }

    /// How many different lengths occurred.
    pub(crate) fn row_count(&self) -> usize {
        self.short.iter().filter(|&&tours| tours > 0).count() + self.long.len()
    }

    /// How many tours there are in all.
    pub fn tours(&self) -> u64 {
        self.short.iter().chain(self.long.values()).sum()
    }

    /// The greatest length, or 0 if there are no tours.
    pub fn longest(&self) -> u32 {
        self.rows().next_back().map_or(0, |(length, _)| length)
    }

    /// The mean length, which is not a number if there are no tours.
    pub fn mean(&self) -> f64 {
        self.total_length() as f64 / self.tours() as f64
    }

    /// The sum of all the tours' lengths: at most 10^23.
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
