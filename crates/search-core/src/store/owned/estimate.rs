//! Guesses what a value owns on the heap from what its `Hash` writes.
//!
//! A `String` or a `Vec` of integers writes a slice. Any other collection writes its length as a
//! `usize` and then each field of each item, and a `BTreeSet` does so in ascending order. Where the
//! stream could be either of two layouts, the guess lies between their sizes.

use std::hash::{Hash, Hasher};
use std::mem::size_of;

/// The pointer, length and capacity of a collection.
const HANDLE: u64 = 3 * size_of::<usize>() as u64;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    /// A `usize`, which may be the length of what follows.
    Size,
    /// An `isize`, which is also how an enum writes its variant.
    Variant,
    /// A number of so many bytes.
    Number(u8),
    /// The bytes of a block. Slices that lie end to end are joined.
    Slice,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Write {
    kind: Kind,
    value: i64,
}

#[derive(Default)]
struct Recorder {
    writes: Vec<Write>,
    /// The address at which the last slice ended.
    slice_end: usize,
}

/// Usually within a factor of two, for `Vec`, `String`, `Box`, `BTreeSet` and nests of them.
pub(crate) fn heap_bytes<T: Hash>(value: &T) -> u64 {
    if !std::mem::needs_drop::<T>() {
        return 0;
    }
    let mut recorder = Recorder::default();
    value.hash(&mut recorder);
    let whole = footprint(&recorder.writes, std::any::type_name::<T>());
    whole.saturating_sub(size_of::<T>() as u64).max(block(1))
}

/// What the allocator takes for `bytes`.
fn block(bytes: u64) -> u64 {
    match bytes {
        0 => 0,
        _ => (bytes + 8).next_multiple_of(16).max(32),
    }
}

/// The nodes of a B-tree hold up to 11 items, and about 7 once there are several.
fn tree(count: u64, item_bytes: u64) -> u64 {
    let leaves = if count <= 11 { 1 } else { count.div_ceil(7) };
    let inner = if leaves == 1 { 0 } else { leaves.div_ceil(6) };
    leaves * block(12 + 11 * item_bytes) + inner * block(108 + 11 * item_bytes)
}

/// The bytes of the whole value, on the heap or not.
fn footprint(writes: &[Write], type_name: &str) -> u64 {
    let is_signed = |write: &Write| write.kind == Kind::Variant && !(0..32).contains(&write.value);
    let has_isize = type_name.contains("isize") || writes.iter().any(is_signed);
    let bytes_of = |write: &Write| match write.kind {
        Kind::Size => 8,
        Kind::Variant if has_isize => 8,
        Kind::Variant => 2,
        Kind::Number(bytes) => bytes.into(),
        // A list that has been pushed to has up to twice the room that it uses.
        Kind::Slice => HANDLE + block(write.value as u64 * 7 / 5),
    };
    let has_tree = type_name.contains("BTree");
    let has_tree_of_slices =
        ["BTreeSet<alloc::", "BTreeMap<alloc::"].iter().any(|it| type_name.contains(it));
    let has_boxes = type_name.contains("<alloc::boxed::Box<") && !type_name.contains("Box<[");
    let boxes = |count: usize| if has_boxes { count as u64 * (8 + block(1)) } else { 0 };
    let (mut total, mut rest) = (0, writes);
    while let [first, after @ ..] = rest {
        rest = after;
        let count = usize::try_from(first.value).unwrap_or(0);
        if first.kind != Kind::Size || count == 0 || count > after.len() {
            total += bytes_of(first);
        } else if let Some(fields) = ascending_fields(after, count) {
            let item_bytes = after[..fields].iter().map(bytes_of).sum();
            let (as_list, as_tree) =
                (block(count as u64 * item_bytes), tree(count as u64, item_bytes));
            let is_tree = has_tree || (fields == 1 && count > 3);
            total +=
                HANDLE + boxes(count) + if is_tree { as_tree } else { (as_list * as_tree).isqrt() };
            rest = &after[count * fields..];
        } else if let Some((writes, item_bytes)) = enums(after, count).filter(|_| !has_isize) {
            total += HANDLE + block(count as u64 * item_bytes);
            rest = &after[writes..];
        } else if after[..count].iter().all(|write| write.kind != Kind::Size) {
            // The items are counted as they come.
            total += HANDLE
                + match after[0].kind {
                    Kind::Slice if has_tree_of_slices => tree(count as u64, HANDLE),
                    Kind::Number(bytes) if count == 1 && has_tree => tree(1, bytes.into()),
                    _ => 16 + boxes(count),
                };
        } else {
            total += bytes_of(first);
        }
    }
    total
}

/// If `writes` begins with `count` enums that hold only numbers: how many writes those are, and the
/// bytes of one. Each takes the room of the largest variant.
fn enums(writes: &[Write], count: usize) -> Option<(usize, u64)> {
    let (mut length, mut item_bytes) = (0, 1);
    for _ in 0..count {
        if writes.get(length)?.kind != Kind::Variant {
            return None;
        }
        // More than two are more likely to be the fields that follow the list.
        let sizes = writes[length + 1..].iter().take(2).map_while(|write| match write.kind {
            Kind::Number(bytes) => Some(u64::from(bytes)),
            _ => None,
        });
        // The tag is padded to the widest field.
        item_bytes = item_bytes.max(sizes.clone().sum::<u64>() + sizes.clone().max().unwrap_or(0));
        length += 1 + sizes.count();
    }
    Some((length, item_bytes))
}

/// The fields of an item, if `writes` begins with `count` items of one shape in ascending order.
fn ascending_fields(writes: &[Write], count: usize) -> Option<usize> {
    (1..=4).find(|&fields| {
        let Some(items) = writes.get(..count * fields) else { return false };
        let is_next = |one: &&[Write], next: &&[Write]| {
            one < next
                && one.iter().zip(*next).all(|(a, b)| a.kind == b.kind && a.kind != Kind::Slice)
        };
        count > 1 && items.chunks(fields).is_sorted_by(is_next)
    })
}

macro_rules! record {
    ($($method:ident($number:ty) as $kind:expr;)*) => {$(
        fn $method(&mut self, number: $number) {
            self.record(Write { kind: $kind, value: number as i64 });
        }
    )*};
}

impl Recorder {
    fn record(&mut self, write: Write) {
        // If memory is that short, the query is about to end anyway.
        if self.writes.try_reserve(1).is_ok() {
            self.writes.push(write);
        }
    }
}

impl Hasher for Recorder {
    fn write(&mut self, bytes: &[u8]) {
        // The length of a slice comes just before it.
        self.writes.pop_if(|last| last.kind == Kind::Size && last.value <= bytes.len() as i64);
        let (start, length) = (bytes.as_ptr() as usize, bytes.len());
        match self.writes.last_mut() {
            Some(last) if last.kind == Kind::Slice && start == self.slice_end && length > 0 => {
                last.value += length as i64;
            }
            _ => self.record(Write { kind: Kind::Slice, value: length as i64 }),
        }
        self.slice_end = start + length;
    }

    record! {
        write_usize(usize) as Kind::Size;
        write_isize(isize) as Kind::Variant;
        write_u8(u8) as Kind::Number(1);
        write_i8(i8) as Kind::Number(1);
        write_u16(u16) as Kind::Number(2);
        write_i16(i16) as Kind::Number(2);
        write_u32(u32) as Kind::Number(4);
        write_i32(i32) as Kind::Number(4);
        write_u64(u64) as Kind::Number(8);
        write_i64(i64) as Kind::Number(8);
        write_u128(u128) as Kind::Number(16);
    }

    fn finish(&self) -> u64 {
        0
    }
}

#[test]
fn estimates_are_within_a_factor_of_two() {
    use std::collections::BTreeSet;
    let options = Vec::from_iter((0..100).map(|it| (it % 20 == 0).then_some(it as u64)));
    // The second figure is from the layouts of std, with 8 to 31 bytes for the allocator in each block.
    let cases = [
        (heap_bytes(&vec![0u32; 100]), 416),
        (heap_bytes(&"a".repeat(100)), 112),
        (heap_bytes(&vec![vec!['.'; 8]; 8]), 208 + 8 * 48),
        (heap_bytes(&vec!["abc".to_owned(); 10]), 256 + 10 * 32),
        (heap_bytes(&options), 1616),
        (heap_bytes(&vec![Box::new(1u8); 50]), 416 + 50 * 32),
        (heap_bytes(&BTreeSet::from_iter(0u32..10)), 64),
        (heap_bytes(&BTreeSet::from(["a", "b"].map(String::from))), 288 + 2 * 32),
        (heap_bytes(&vec![BTreeSet::from([1u64]); 10]), 256 + 10 * 112),
        (heap_bytes(&Box::new([0u8; 200])), 208),
    ];
    for (index, (estimate, truth)) in cases.into_iter().enumerate() {
        assert!((truth / 2..=truth * 2).contains(&estimate), "case {index}: {estimate}");
    }
}
