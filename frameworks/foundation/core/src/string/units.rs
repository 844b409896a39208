//! Slices of code units. Most are short, and for those a few overlapping words beat a loop over units,
//! whose end the processor cannot predict, and a call to the C library.

use std::mem::MaybeUninit;

use super::Chars;

/// A code unit of either width.
pub trait Unit: bytemuck::Pod + Eq + Into<u16> {
    #[inline(always)]
    fn wide(self) -> u16 {
        self.into()
    }

    fn chars(units: &[Self]) -> Chars<'_>;

    /// Where `wanted` first occurs.
    #[inline(always)]
    fn find(units: &[Self], wanted: u16) -> Option<usize> {
        let (bytes, bits) = (bytemuck::cast_slice::<_, u8>(units), 8 * size_of::<Self>());
        let Some(last) = bytes.last_chunk::<8>().filter(|_| u32::from(wanted) >> bits == 0) else {
            return units.iter().position(|unit| unit.wide() == wanted);
        };
        let ones = u64::MAX / ((1 << bits) - 1);
        let search = |word: &[u8; 8], offset: usize| {
            let differences = u64::from_le_bytes(*word) ^ (ones * u64::from(wanted));
            // The lowest bit that is left is the top bit of the first unit that was zero.
            let hits = differences.wrapping_sub(ones) & !differences & (ones << (bits - 1));
            (hits != 0).then(|| (8 * offset + hits.trailing_zeros() as usize) / bits)
        };
        let mut words = bytes.as_chunks().0.iter().enumerate();
        words
            .find_map(|(index, word)| search(word, 8 * index))
            .or_else(|| search(last, bytes.len() - 8))
    }
}

impl Unit for u8 {
    #[inline]
    fn chars(units: &[u8]) -> Chars<'_> {
        Chars::Ascii(units)
    }
}

impl Unit for u16 {
    #[inline]
    fn chars(units: &[u16]) -> Chars<'_> {
        Chars::Wide(units)
    }
}

#[inline(always)]
pub fn are_same<U: Unit>(left: &[U], right: &[U]) -> bool {
    fn ends<const SIZE: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<SIZE>() == right.first_chunk()
            && left.last_chunk::<SIZE>() == right.last_chunk()
    }
    let (left, right): (&[u8], &[u8]) = (bytemuck::cast_slice(left), bytemuck::cast_slice(right));
    left.len() == right.len()
        && match left.len() {
            0 => true,
            1 => left[0] == right[0],
            2..4 => ends::<2>(left, right),
            4..8 => ends::<4>(left, right),
            8..=16 => ends::<8>(left, right),
            17..=32 => ends::<16>(left, right),
            // Paths and addresses mostly differ at the end.
            _ => left.last_chunk::<8>() == right.last_chunk() && left == right,
        }
}

/// How many units the two start with in common.
#[inline(always)]
pub fn common_prefix<U: Unit>(left: &[U], right: &[U]) -> usize {
    let words = |units| {
        bytemuck::cast_slice::<U, u8>(units)
            .as_chunks::<8>()
            .0
            .iter()
            .map(|&word| u64::from_le_bytes(word))
    };
    let mut start = 0;
    for difference in words(left).zip(words(right)).map(|(left, right)| left ^ right) {
        if difference != 0 {
            return start + difference.trailing_zeros() as usize / (8 * size_of::<U>());
        }
        start += 8 / size_of::<U>();
    }
    start
        + left[start..]
            .iter()
            .zip(&right[start..])
            .take_while(|(left, right)| left == right)
            .count()
}

/// # Safety
/// `target` must have room for `source`, and lie apart from it.
#[inline(always)]
unsafe fn copy_to<U: Unit>(source: &[U], target: *mut U) {
    let (length, source, target) =
        (size_of_val(source), source.as_ptr().cast::<u8>(), target.cast::<u8>());
    // SAFETY: each copy lies within the first `length` bytes of both.
    let part = |start, size| unsafe {
        target.add(start).copy_from_nonoverlapping(source.add(start), size)
    };
    let ends = |size| {
        part(0, size);
        part(length - size, size);
    };
    match length {
        33.. => part(0, length),
        16.. => ends(16),
        8.. => ends(8),
        4.. => ends(4),
        2.. => ends(2),
        1 => part(0, 1),
        0 => {}
    }
}

/// Copies `source` to the start of `target`.
#[inline(always)]
pub fn copy<U: Unit>(source: &[U], target: &mut [U]) {
    // SAFETY: the slice has that length, and is borrowed apart from the source.
    unsafe { copy_to(source, target[..source.len()].as_mut_ptr()) }
}

#[inline(always)]
pub fn append<U: Unit>(units: &mut Vec<U>, more: &[U]) {
    units.reserve(more.len());
    // SAFETY: there is room after the units, and it is filled before it counts.
    unsafe {
        copy_to(more, units.as_mut_ptr().add(units.len()));
        units.set_len(units.len() + more.len());
    }
}

/// Stores `convert` of each of `source` at the start of `target`.
#[inline(always)]
pub fn convert_all<From: Unit, To>(
    source: &[From],
    target: &mut [To],
    convert: impl Fn(From) -> To,
) {
    let (length, target) = (source.len(), &mut target[..source.len()]);
    let mut part = |start: usize, size: usize| {
        let pairs = target[start..start + size].iter_mut().zip(&source[start..start + size]);
        pairs.for_each(|(to, &from)| *to = convert(from));
    };
    match length {
        17.. => part(0, length),
        8.. => [0, length - 8].into_iter().for_each(|start| part(start, 8)),
        4.. => [0, length - 4].into_iter().for_each(|start| part(start, 4)),
        1.. => [0, length / 2, length - 1].into_iter().for_each(|start| part(start, 1)),
        0 => {}
    }
}

#[inline(always)]
pub fn append_widened(units: &mut Vec<u16>, more: &[u8]) {
    units.reserve(more.len());
    convert_all(more, units.spare_capacity_mut(), |byte| MaybeUninit::new(byte.wide()));
    // SAFETY: that has filled so many of the spare units.
    unsafe { units.set_len(units.len() + more.len()) };
}

/// Fewer than eight bytes as a number, the first one lowest.
#[inline(always)]
pub fn word_of(bytes: &[u8]) -> u64 {
    let length = bytes.len();
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&first), Some(&last)) => {
            u64::from(u32::from_le_bytes(first))
                | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4))
        }
        _ if length == 0 => 0,
        _ => {
            let placed = |index: usize| u64::from(bytes[index]) << (8 * index);
            placed(0) | placed(length / 2) | placed(length - 1)
        }
    }
}
