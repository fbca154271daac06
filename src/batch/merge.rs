use std::ops::Range;

use super::{Collector, Results, Scope, Shard};
use crate::error::{Error, Result};
use crate::text::printable;
use crate::walk::{Runnable, Settings};

/// How many missing stretches an error lists.
const MOST_LISTED: usize = 50;

/// Joins the shards of one batch, in any order, keeping only their running total. They may differ in their
/// settings' `tours`, since a longer batch begins with the tours of a shorter one, and then they make the longest.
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
    /// How many tours the batch has that it is a shard of.
    batch_tours: u64,
    tours: Range<u64>,
}

impl AddedShard {
    /// For a message about a merge of so many tours.
    fn described(&self, merged_tours: u64) -> String {
        let Self { name, shard, batch_tours, .. } = self;
        let of_fewer =
            if *batch_tours < merged_tours { format!(" of --tours {batch_tours}") } else { String::new() };
        format!("{name} (shard {shard}{of_fewer})")
    }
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
        let (tours, batch_tours) = (part.plan.tours(), part.plan.settings.tours());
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
                let most = batch_tours.max(total.plan.settings.tours());
                let longest = total.plan.settings.with_tours(most);
                if let Some((theirs, ours)) = part.plan.settings.with_tours(most).difference(&longest) {
                    return Err(Error::new(format!(
                        "{name} (shard {shard}) has other settings: {theirs}, where {first} (shard {first_shard}) has {ours}"
                    )));
                }
                total.plan.settings = longest;
                // More tours than the batch has means an overlap, which `finish` will name.
                // Leaving them out keeps the sums in range.
                if total.tours() + part.tours() <= most {
                    total.tally.merge(part.tally);
                }
            }
        }
        self.parts.push(AddedShard { name, shard, batch_tours, tours });
        Ok(())
    }

    /// The results of the unsplit batch, unless a part is missing, repeated or overlaps another.
    pub fn finish(mut self) -> Result<Results<S>> {
        let total = self.total.take().ok_or_else(|| Error::new("there are no parts to merge"))?;
        let all_tours = total.plan.settings.tours();
        let identity = |part: &AddedShard| (part.batch_tours, part.shard.of, part.shard.index);
        self.parts.sort_by_key(|part| (part.tours.start, part.tours.end, identity(part)));
        if let Some([a, b]) = self.parts.array_windows().find(|[a, b]| identity(a) == identity(b)) {
            return Err(Error::new(format!("shard {} is repeated: {} and {}", a.shard, a.name, b.name)));
        }
        let filled: Vec<&AddedShard> = self.parts.iter().filter(|part| !part.tours.is_empty()).collect();
        if let Some([a, b]) = filled.array_windows().find(|[a, b]| a.tours.end > b.tours.start) {
            let [first, second] = [a, b].map(|part| part.described(all_tours));
            return Err(Error::new(format!(
                "{first} and {second} overlap: both have tour {}",
                b.tours.start
            )));
        }

        // Shards of one split are missed by number. Parts of different splits need only tile.
        let of = self.parts[0].shard.of;
        let missing = if self.parts.iter().all(|part| part.shard.of == of && part.batch_tours == all_tours) {
            missing_shards(&self.parts, of)
        } else {
            missing_tours(&filled, all_tours)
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

fn missing_shards(parts: &[AddedShard], of: u64) -> Vec<String> {
    let name = |(first, last)| {
        if first == last {
            format!("shard {first}/{of}")
        } else {
            format!("shards {first}/{of} to {last}/{of}")
        }
    };
    gaps(parts.iter().map(|part| (part.shard.index, part.shard.index)), of).into_iter().map(name).collect()
}

/// The `parts` are in order, and none is empty.
fn missing_tours(parts: &[&AddedShard], all_tours: u64) -> Vec<String> {
    let name = |(first, last)| {
        let earlier = &parts[..parts.partition_point(|part| part.tours.start < first)];
        let place = earlier.last().map(|part| format!(" after {}", part.described(all_tours)));
        format!("tours {first} to {last}{}", place.unwrap_or_default())
    };
    let stretches = parts.iter().map(|part| (part.tours.start, part.tours.end - 1));
    gaps(stretches, all_tours).into_iter().map(name).collect()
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
