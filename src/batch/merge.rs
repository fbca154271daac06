use std::collections::BTreeSet;
use std::ops::Range;

use super::{Collector, Results, Scope, Shard};
use crate::error::{Error, Result};
use crate::text::printable;
use crate::walk::{Runnable, Settings};

/// How many missing stretches an error lists.
const MOST_LISTED: usize = 50;

/// Joins the shards of one batch, in any order, keeping only their running total.
///
/// ```
/// use knight_batch::{Batch, Merger, Settings, Shard};
///
/// let batch = Batch::new(Settings::new(42));
/// let mut merger = Merger::new();
/// for index in [3, 1, 2] {
///     merger.add(&format!("part {index}"), batch.shard(Shard::new(index, 3)?).run()?)?;
/// }
/// assert_eq!(merger.finish()?, batch.run()?);
/// # Ok::<(), knight_batch::Error>(())
/// ```
#[derive(Debug)]
pub struct Merger<S = Settings> {
    total: Option<Results<S>>,
    parts: Vec<AddedShard>,
}

#[derive(Debug)]
struct AddedShard {
    name: String,
    shard: Shard,
    tours: Range<u64>,
}

impl<S> Default for Merger<S> {
    fn default() -> Self {
        Self { total: None, parts: Vec::new() }
    }
}

impl Merger {
    /// A merger with no parts yet. [`Merger::default`] makes one for the other kinds of [settings](Runnable) too.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Runnable> Merger<S> {
    /// Adds a part, unless it is unfinished or has other settings. Errors call it `name`.
    pub fn add(&mut self, name: &str, mut part: Results<S>) -> Result<()> {
        let name = printable(name);
        let shard = match part.plan.scope {
            Scope::Whole => Shard { index: 1, of: 1 },
            Scope::Shard(shard) => shard,
            Scope::Replay(_) => return Err(Error::new(format!("{name} is a replay, not a part of a batch"))),
        };
        let tours = part.plan.tours();
        if !part.is_finished() {
            let (done, planned) = (part.tours(), tours.end - tours.start);
            return Err(Error::new(format!(
                "{name} is unfinished: it has {done} of the {planned} tours of shard {shard}; run that shard to its end"
            )));
        }
        match &mut self.total {
            None => {
                part.plan.scope = Scope::Whole;
                self.total = Some(part);
            }
            Some(total) => {
                let AddedShard { name: first, shard: first_shard, .. } = &self.parts[0];
                if let Some((theirs, ours)) = part.plan.settings.difference(&total.plan.settings) {
                    return Err(Error::new(format!(
                        "{name} (shard {shard}) has other settings: {theirs}, where {first} (shard {first_shard}) has {ours}"
                    )));
                }
                // More tours than the batch has means an overlap, which `finish` will name.
                // Leaving them out keeps the sums in range.
                if total.tours() + part.tours() <= total.plan.settings.tours() {
                    total.tally.merge(part.tally);
                }
            }
        }
        self.parts.push(AddedShard { name, shard, tours });
        Ok(())
    }

    /// The results of the unsplit batch, unless a part is missing, repeated or overlaps another.
    pub fn finish(mut self) -> Result<Results<S>> {
        let total = self.total.take().ok_or_else(|| Error::new("there are no parts to merge"))?;
        self.parts.sort_by_key(|part| (part.tours.start, part.tours.end, part.shard.of, part.shard.index));
        if let Some([a, b]) = self.parts.array_windows().find(|[a, b]| a.shard == b.shard) {
            return Err(Error::new(format!("shard {} is repeated: {} and {}", a.shard, a.name, b.name)));
        }
        let filled: Vec<&AddedShard> = self.parts.iter().filter(|part| !part.tours.is_empty()).collect();
        if let Some([a, b]) = filled.array_windows().find(|[a, b]| a.tours.end > b.tours.start) {
            return Err(Error::new(format!(
                "{} (shard {}) and {} (shard {}) overlap: both have tour {}",
                a.name, a.shard, b.name, b.shard, b.tours.start
            )));
        }

        // Shards of one split are missed by number. Parts of different splits need only tile.
        let splits: BTreeSet<u64> = self.parts.iter().map(|part| part.shard.of).collect();
        let missing: Vec<String> = match splits.first() {
            Some(&of) if splits.len() == 1 => {
                let shards = self.parts.iter().map(|part| (part.shard.index, part.shard.index));
                let name = |(first, last)| {
                    if first == last {
                        format!("shard {first}/{of}")
                    } else {
                        format!("shards {first}/{of} to {last}/{of}")
                    }
                };
                gaps(shards, of).into_iter().map(name).collect()
            }
            _ => {
                let tours = filled.iter().map(|part| (part.tours.start, part.tours.end - 1));
                gaps(tours, total.plan.settings.tours())
                    .iter()
                    .map(|(first, last)| format!("tours {first} to {last}"))
                    .collect()
            }
        };
        match missing.len() {
            0 => total.check_different_lengths().map(|()| total),
            1..=MOST_LISTED => Err(Error::new(format!("missing {}", missing.join(", ")))),
            all => Err(Error::new(format!(
                "missing {}, and {} more gaps",
                missing[..MOST_LISTED].join(", "),
                all - MOST_LISTED
            ))),
        }
    }
}

/// The stretches of `1..=last` that the ascending, inclusive `stretches` leave out.
fn gaps(stretches: impl Iterator<Item = (u64, u64)>, last: u64) -> Vec<(u64, u64)> {
    let mut gaps = Vec::new();
    let mut reached = 0;
    for (first, end) in stretches {
        if first - 1 > reached {
            gaps.push((reached + 1, first - 1));
        }
        reached = end;
    }
    if reached < last {
        gaps.push((reached + 1, last));
    }
    gaps
}
