//! The vector operations that the kernels need.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// A bit for each lane, with lane 0 lowest.
pub(super) type Mask = u64;

pub(super) const MOST_LANES: usize = Mask::BITS as usize;

/// A vector of 32 or 64 bytes. `+` and `-` wrap in each byte. The `_u16` and `_u32` operations
/// treat the same bytes as wider little-endian numbers.
///
/// A value can only be made with a [`Self::Cpu`], so having one proves that the CPU supports it.
pub(super) trait Lanes:
    Copy
    + Send
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    type Cpu: Copy + Send;

    const LANES: usize = size_of::<Self>();
    const ALL_LANES: Mask = Mask::MAX >> (64 - Self::LANES);

    fn detect() -> Option<Self::Cpu>;

    /// Runs `work`, which gets this CPU's instructions as far as it is inlined.
    #[inline(always)]
    fn enter<T>(_: Self::Cpu, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn zero(cpu: Self::Cpu) -> Self;
    fn bytes(&self) -> &[u8];
    fn bytes_mut(&mut self) -> &mut [u8];

    /// `table[self]`, for bytes below 16. Every 16 lanes read their own 16 bytes of `table`.
    #[inline(always)]
    fn lookup(self, table: Self) -> Self {
        self.lookup_unless_negative(table)
    }
    /// `table[self % 16]`, or 0 where the top bit is set.
    fn lookup_unless_negative(self, table: Self) -> Self;
    /// `negative` where the top bit is set, and `otherwise` elsewhere.
    fn if_negative(self, negative: Self, otherwise: Self) -> Self;
    /// The same for bytes that are all ones or 0, which some CPUs do faster.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        self.if_negative(ones, zeros)
    }
    /// Each byte's top bit.
    fn negative_lanes(self) -> Mask;
    fn min(self, other: Self) -> Self;
    /// All ones where equal.
    fn equal(self, other: Self) -> Self;
    /// All ones where `self` is the greater signed byte.
    fn greater_signed(self, other: Self) -> Self;
    fn saturating_sub_signed(self, other: Self) -> Self;
    /// Within every 16 lanes: the first eight of both vectors, interleaved, and then the last eight.
    fn zip(self, other: Self) -> [Self; 2];

    fn add_u16(self, other: Self) -> Self;
    fn sub_u16(self, other: Self) -> Self;
    fn min_u16(self, other: Self) -> Self;
    /// All ones where equal.
    fn equal_u16(self, other: Self) -> Self;
    fn multiply_low_u16(self, other: Self) -> Self;
    fn multiply_high_u16(self, other: Self) -> Self;

    fn add_u32(self, other: Self) -> Self;
    fn min_u32(self, other: Self) -> Self;
    fn max_u32(self, other: Self) -> Self;
    fn shift_left_u32<const BITS: i32>(self) -> Self;
    fn shift_right_u32<const BITS: i32>(self) -> Self;
    /// The low halves of both vectors' 32-bit numbers, interleaved, and then the high halves.
    fn transpose_u16(self, other: Self) -> [Self; 2];

    /// Fills every 16 lanes from the address that `part` gives for them.
    ///
    /// # Safety
    ///
    /// Each address has 16 bytes to read.
    #[inline(always)]
    unsafe fn load_sixteens(cpu: Self::Cpu, part: impl Fn(usize) -> *mut u8) -> Self {
        let mut vector = Self::zero(cpu);
        for (index, sixteen) in vector.bytes_mut().as_chunks_mut::<16>().0.iter_mut().enumerate() {
            // SAFETY: the caller vouches for the address, and an array of bytes needs no alignment.
            *sixteen = unsafe { *part(index).cast() };
        }
        vector
    }

    /// The reverse of [`Self::load_sixteens`].
    ///
    /// # Safety
    ///
    /// Each address has 16 bytes to write.
    #[inline(always)]
    unsafe fn store_sixteens(self, part: impl Fn(usize) -> *mut u8) {
        for (index, sixteen) in self.bytes().as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: the caller vouches for the address, and an array of bytes needs no alignment.
            unsafe { *part(index).cast() = *sixteen };
        }
    }

    #[inline(always)]
    fn inverted(self, cpu: Self::Cpu) -> Self {
        self ^ Self::splat(cpu, u8::MAX)
    }

    #[inline(always)]
    fn by_lane(cpu: Self::Cpu, byte: impl Fn(u8) -> u8) -> Self {
        let mut vector = Self::zero(cpu);
        for (lane, place) in vector.bytes_mut().iter_mut().enumerate() {
            *place = byte(lane as u8);
        }
        vector
    }

    /// A table for [`Self::lookup`].
    fn table(cpu: Self::Cpu, entry: impl Fn(u8) -> u8) -> Self {
        Self::repeat(cpu, entries(&entry))
    }

    #[inline(always)]
    fn repeat<const N: usize>(cpu: Self::Cpu, pattern: [u8; N]) -> Self {
        let mut vector = Self::zero(cpu);
        vector.bytes_mut().as_chunks_mut().0.fill(pattern);
        vector
    }

    #[inline(always)]
    fn splat(cpu: Self::Cpu, byte: u8) -> Self {
        Self::repeat(cpu, [byte])
    }

    #[inline(always)]
    fn splat_u16(cpu: Self::Cpu, word: u16) -> Self {
        Self::repeat(cpu, word.to_le_bytes())
    }

    #[inline(always)]
    fn u16s(&mut self) -> &mut [[u8; 2]] {
        self.bytes_mut().as_chunks_mut().0
    }

    #[inline(always)]
    fn u32s(&mut self) -> &mut [[u8; 4]] {
        self.bytes_mut().as_chunks_mut().0
    }
}

/// Tables are made only once, so one copy of this loop serves them all.
#[inline(never)]
fn entries(entry: &dyn Fn(u8) -> u8) -> [u8; 16] {
    std::array::from_fn(|index| entry(index as u8))
}

/// Implements `+ - & | ^` for a back end's `Vector`, through its own `binary!`.
macro_rules! operators {
    ($add:ident, $sub:ident, $and:ident, $or:ident, $xor:ident) => {
        operators!(Add::add = $add, Sub::sub = $sub, BitAnd::bitand = $and, BitOr::bitor = $or, BitXor::bitxor = $xor);
    };
    ($($operator:ident::$method:ident = $intrinsic:ident),+) => {$(
        impl std::ops::$operator for Vector {
            type Output = Self;
            binary!($method = $intrinsic);
        }
    )+};
}
pub(super) use operators;

/// Implements the methods that treat a back end's registers as memory.
macro_rules! registers_as_bytes {
    () => {
        #[inline(always)]
        fn zero(_: Self::Cpu) -> Self {
            // SAFETY: any bits are valid in a vector register.
            unsafe { std::mem::zeroed() }
        }

        #[inline(always)]
        fn bytes(&self) -> &[u8] {
            // SAFETY: the vector is `LANES` bytes, with no padding.
            unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), Self::LANES) }
        }

        #[inline(always)]
        fn bytes_mut(&mut self) -> &mut [u8] {
            // SAFETY: the vector is `LANES` bytes, with no padding, and any bits are valid in it.
            unsafe { std::slice::from_raw_parts_mut(std::ptr::from_mut(self).cast(), Self::LANES) }
        }
    };
}
pub(super) use registers_as_bytes;
