//! Sixteen bytes at a time, on the processor's vector instructions.

use wide::u8x16;

#[derive(Clone, Copy)]
pub struct ByteBlock(u8x16);

/// One bit for each byte of a block, the first byte lowest.
pub type Bits = u32;

impl ByteBlock {
    pub const LENGTH: usize = 16;

    /// The first sixteen of these bytes, padded with zeros.
    #[inline(always)]
    pub fn of(bytes: &[u8]) -> Self {
        bytes
            .first_chunk()
            .map_or_else(|| Self::padded(bytes), |&chunk| Self(u8x16::from_array(chunk)))
    }

    #[cold]
    fn padded(bytes: &[u8]) -> Self {
        let mut chunk = [0; Self::LENGTH];
        chunk[..bytes.len()].copy_from_slice(bytes);
        Self(u8x16::from_array(chunk))
    }

    /// The bits of the first `length` bytes.
    pub fn first(length: usize) -> Bits {
        (1 << length.min(Self::LENGTH)) - 1
    }

    #[inline(always)]
    pub fn same_as(self, other: Self) -> Bits {
        self.0.simd_eq(other.0).to_bitmask()
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(self, bytes: [u8; N]) -> Bits {
        bytes
            .iter()
            .fold(u8x16::splat(0), |found, &byte| found | self.0.simd_eq(u8x16::splat(byte)))
            .to_bitmask()
    }

    #[inline(always)]
    pub fn within(self, least: u8, most: u8) -> Bits {
        let above = self.0 - u8x16::splat(least);
        Self(above).same_as(Self(above.min(u8x16::splat(most - least))))
    }

    /// How many bytes come before the first that `stops` matches. `stops` must match a zero byte,
    /// so that the loop ends at the padding after the text.
    #[inline(always)]
    pub fn length_until(bytes: &[u8], stops: impl Fn(Self) -> Bits) -> usize {
        let mut length = 0;
        loop {
            match stops(Self::of(&bytes[length..])) {
                0 => length += Self::LENGTH,
                found => return length + found.trailing_zeros() as usize,
            }
        }
    }
}
