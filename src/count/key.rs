//! A frontier in one integer.
//!
//! Each vertex on the frontier has a numbered slot. It holds 0 if the vertex is full (or the slot is
//! unused), its own number if the vertex is bare, and otherwise the slot of its path's other end. So
//! one frontier has one key, with no relabelling.

pub(super) type Key = u128;
/// Slots are numbered from 1.
pub(super) type Slot = u8;

pub(crate) const MOST_SLOTS: usize = 25;
const BITS: usize = 5;
/// The two bits above the slots. Each stands for a kind of edge to the hub that a tour has only once.
pub(super) const MARKS: [Key; 2] = [1 << (BITS * MOST_SLOTS), 2 << (BITS * MOST_SLOTS)];

/// `value` in `slot`, and nothing elsewhere.
pub(super) const fn only(slot: Slot, value: Slot) -> Key {
    (value as Key) << (BITS * (slot as usize - 1))
}

/// Any five bits are an index, so that a lookup needs no check.
static FIELDS: [Key; 32] = {
    let (mut fields, mut slot) = ([0; 32], 1);
    while slot <= MOST_SLOTS {
        fields[slot] = only(slot as Slot, 31);
        slot += 1;
    }
    fields
};

/// Two slots that hold each other.
static PAIRS: [[Key; 32]; 32] = {
    let (mut pairs, mut index) = ([[0; 32]; 32], 0);
    while index < MOST_SLOTS * MOST_SLOTS {
        let (a, b) = (1 + index / MOST_SLOTS, 1 + index % MOST_SLOTS);
        pairs[a][b] = only(a as Slot, b as Slot) | only(b as Slot, a as Slot);
        index += 1;
    }
    pairs
};

/// The lowest bit of every slot.
const LOWEST: Key = (MARKS[0] - 1) / 31;
const ALL_BARE: Key = {
    let (mut key, mut slot) = (0, 1);
    while slot <= MOST_SLOTS as Slot {
        key |= only(slot, slot);
        slot += 1;
    }
    key
};

pub(super) fn mate(key: Key, slot: Slot) -> Slot {
    (key >> (BITS * (usize::from(slot) - 1))) as Slot & 31
}

pub(super) fn degree(key: Key, slot: Slot) -> usize {
    let other = mate(key, slot);
    usize::from(other != slot) + usize::from(other == 0)
}

/// The bit by which [`not_full`] and [`not_bare`] speak of a slot.
pub(super) fn flag(slot: Slot) -> Key {
    only(slot, 16)
}

/// Adding 15 to a slot's low four bits carries into its fifth, unless they are all 0.
pub(super) fn not_full(key: Key) -> Key {
    (((key & (15 * LOWEST)) + 15 * LOWEST) | key) & (16 * LOWEST)
}

pub(super) fn not_bare(key: Key) -> Key {
    not_full(key ^ ALL_BARE)
}

/// Takes the edge between two slots. Also returns whether that is allowed, which it is not if one is
/// full or it would close a cycle. A branch on that could not be predicted, so none is made here.
#[inline]
pub(super) fn link(key: Key, a: Slot, b: Slot) -> (Key, bool) {
    let (x, y) = (mate(key, a), mate(key, b));
    let field = |slot: Slot| FIELDS[usize::from(slot & 31)];
    let linked = key & !(field(a) | field(b) | field(x) | field(y)) | PAIRS[usize::from(x)][usize::from(y)];
    (linked, (x != 0) & (y != 0) & (x != b))
}

/// Its high bits are well mixed.
pub(super) fn hash(key: Key) -> u64 {
    let high = ((key >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
    (key as u64 ^ high).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
