//! From the moves that a strategy keeps to the one that is made.

use super::moves::STAY;
use crate::chess::Leap;
use crate::kernel::set_bits;
use crate::kernel::vector::lanes::Lanes;
use crate::kernel::vector::words::Words;
use crate::walk::{Rules, Strategy, Ties};

/// Some moves for each lane, with bit `n` for move `n`.
#[derive(Clone, Copy)]
pub(super) struct MoveSet<V>(pub(super) V);

/// Combines eight vectors in a tree, whose levels the CPU can overlap.
#[inline(always)]
pub(super) fn fold<V: Lanes>([a, b, c, d, e, f, g, h]: [V; 8], both: impl Fn(V, V) -> V) -> V {
    both(both(both(a, b), both(c, d)), both(both(e, f), both(g, h)))
}

/// By move: all ones in the lanes where it is not `dropped` and has the least score of such moves. Scores are below 255.
#[inline(always)]
pub(super) fn least<V: Lanes>(cpu: V::Cpu, scores: [V; 8], dropped: [V; 8]) -> [V; 8] {
    let keys = by_move!(number => scores[number] | dropped[number]);
    let least = fold(keys, V::min).min(V::splat(cpu, 254));
    by_move!(number => keys[number].equal(least))
}

impl<V: Lanes> MoveSet<V> {
    /// Both arrays are by move. `is_kept` is all ones or 0 in each lane, and `bits` has the move's bit in the set.
    #[inline(always)]
    pub(super) fn of(cpu: V::Cpu, is_kept: [V; 8], bits: &[V; 8]) -> Self {
        Self(fold(by_move!(number => is_kept[number].if_negative(bits[number], V::zero(cpu))), V::add))
    }

    /// By move: all ones where it is not in the set.
    #[inline(always)]
    pub(super) fn dropped(self, cpu: V::Cpu) -> [V; 8] {
        by_move!(number => (self.0 & V::splat(cpu, 1 << number)).equal(V::zero(cpu)))
    }

    /// Moves 0 to 3 and moves 4 to 7, each as an index for a lookup.
    #[inline(always)]
    fn halves(self, cpu: V::Cpu) -> [V; 2] {
        [self.0 & V::splat(cpu, 15), self.0.shift_right_u32::<4>() & V::splat(cpu, 15)]
    }
}

/// Picks a move from a set with a word. From an empty set it picks nonsense.
#[derive(Clone)]
pub(super) struct Picker<V: Lanes> {
    cpu: V::Cpu,
    /// Tables by half of a set, which is four moves: how many it has, and their numbers in order, packed two bits each.
    count: V,
    numbers: V,
    /// A table by a move's rank within its half: the mask of its two bits in `numbers`.
    field: V,
    /// A table by four bits, of which only the low two or the high two are in use: the number that those two hold.
    number_in: V,
    /// A table by move of its bit in a set.
    bit: V,
    /// If the move that is made is the first in some order.
    order: Option<Order<V>>,
}

/// `scan` goes through the types of move from a drawn one. Fixed ties go through their own order from its beginning.
#[derive(Clone)]
struct Order<V> {
    /// By move: its place in the order, in the top three bits, and its number in the lowest.
    keys: [V; 8],
    /// How many places there are to draw a beginning from.
    beginnings: V,
}

impl<V: Lanes> Order<V> {
    fn new(cpu: V::Cpu, &Rules { strategy, ties, .. }: &Rules) -> Option<Self> {
        let types = Leap::TYPES_IN_READING_ORDER;
        let (places, beginnings) = match ties {
            Ties::Random if strategy == Strategy::Scan => (types, 8),
            Ties::Random => return None,
            Ties::Reading => (std::array::from_fn(|number| number), 1),
            Ties::Types(order) => {
                (types.map(|own| order.iter().take_while(|&&other| usize::from(other) != own).count()), 1)
            }
        };
        let keys = std::array::from_fn(|number| V::splat(cpu, (places[number] << 5 | number) as u8));
        Some(Self { keys, beginnings: V::splat(cpu, beginnings) })
    }
}

impl<V: Lanes> Picker<V> {
    pub(super) fn new(cpu: V::Cpu, rules: &Rules) -> Self {
        let numbers = |half: u8| {
            set_bits(half.into()).zip(0..).map(|(number, rank)| (number as u8) << (2 * rank)).sum()
        };
        Self {
            cpu,
            count: V::table(cpu, |half| half.count_ones() as u8),
            numbers: V::table(cpu, numbers),
            field: V::table(cpu, |rank| 3 << (2 * (rank % 4))),
            number_in: V::table(cpu, |nibble| nibble % 4 + nibble / 4),
            bit: V::table(cpu, |number| 1 << (number % 8)),
            order: Order::new(cpu, rules),
        }
    }

    /// Only a draw among the kept moves can. The draws of an order are from 8 or from 1.
    #[inline(always)]
    pub(super) fn may_discard(&self) -> bool {
        self.order.is_none()
    }

    #[inline(always)]
    pub(super) fn pick(&self, kept: MoveSet<V>, words: &Words<V>) -> V {
        match &self.order {
            Some(order) => self.first_in(order, kept, words),
            None => self.draw(kept, words),
        }
    }

    /// Like [`Self::pick`], when the moves are counted by these `ranks` and not by their numbers.
    #[inline(always)]
    pub(super) fn pick_by_rank(&self, kept: MoveSet<V>, ranks: [V; 8], words: &Words<V>) -> V {
        let (cpu, dropped) = (self.cpu, kept.dropped(self.cpu));
        let by_rank = fold(
            by_move!(number => (ranks[number] | dropped[number]).lookup_unless_negative(self.bit)),
            V::add,
        );
        let rank = self.pick(MoveSet(by_rank), words);
        fold(by_move!(number => ranks[number].equal(rank) & V::splat(cpu, number as u8)), V::bitor)
    }

    /// The move whose rank in the set is drawn.
    #[inline(always)]
    fn draw(&self, kept: MoveSet<V>, words: &Words<V>) -> V {
        let (cpu, [first, second]) = (self.cpu, kept.halves(self.cpu));
        let in_first = first.lookup(self.count);
        let rank = words.scale(cpu, in_first + second.lookup(self.count));
        let rank_in_second = rank - in_first;
        let numbers = rank_in_second.if_negative(first, second).lookup(self.numbers);
        // If the move is in the first half, `rank_in_second` has wrapped to a large byte. So the lesser of the two
        // ranks is always the move's rank within its own half.
        let field = numbers & rank.min(rank_in_second).lookup(self.field);
        let number = ((field | field.shift_right_u32::<4>()) & V::splat(cpu, 15)).lookup(self.number_in);
        rank_in_second.if_negative(number, number + V::splat(cpu, 4))
    }

    /// The first kept move in the order, from its drawn beginning onwards.
    #[inline(always)]
    fn first_in(&self, order: &Order<V>, kept: MoveSet<V>, words: &Words<V>) -> V {
        let (cpu, dropped) = (self.cpu, kept.dropped(self.cpu));
        // Less the beginning, a key's top three bits count the places from there, modulo 8. So the least key is the move's.
        let beginning = words.scale(cpu, order.beginnings).shift_left_u32::<5>();
        let keys = by_move!(number => (order.keys[number] - beginning) | dropped[number]);
        fold(keys, V::min) & V::splat(cpu, STAY)
    }
}
