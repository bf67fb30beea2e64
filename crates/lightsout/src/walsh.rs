//! The lightest of 2^k solutions, by the Walsh-Hadamard transform.
//!
//! Score a solution +1 for each cell left alone and -1 for each pressed; the lightest scores most.
//! A choice of quiet patterns flips a cell's sign when an odd number of them press it, so the scores
//! of all choices are the transform of the weights, indexed by signature.
//!
//! A choice is split in three. Its low 5 bits are the lanes of a vector, its next 9 the rows of a
//! table that fits the fastest cache, and the rest run through a Gray code, so that from one
//! table to the next only the signatures of one pattern change sign.

use judge_io::Effort;
use std::num::Wrapping;
use std::ops::{Add, Mul, Range, Sub};
use std::{array, thread};

const LANES: usize = 32;
const ROWS: usize = 512;
const TABLE_BITS: usize = 14;
/// Tables between two progress reports: a power of two, for the Gray code.
const BATCH: u64 = 1024;
/// While signatures times choices is at most this, scoring each choice is quicker than filling a table.
const FEW_SUMMANDS: usize = 2048;

/// The cells that are pressed by the same quiet patterns.
pub(crate) struct Signature {
    /// A bit for each of those patterns.
    pub members: u64,
    /// The cells' score when no pattern is chosen.
    pub weight: i32,
}

#[derive(Clone, Copy)]
pub(crate) struct Best {
    score: i32,
    /// The smallest choice with that score: a bit for each quiet pattern to add.
    pub choice: u64,
    pub ties: u64,
}

impl Best {
    const NONE: Best = Best { score: i32::MIN, choice: 0, ties: 0 };

    fn or(self, other: Best) -> Best {
        match self.score.cmp(&other.score) {
            std::cmp::Ordering::Less => other,
            std::cmp::Ordering::Greater => self,
            _ => {
                Best { choice: self.choice.min(other.choice), ties: self.ties + other.ties, ..self }
            }
        }
    }
}

/// A score as narrow as the board allows. It never does wrap; the type only spares the checks.
trait Score: Copy + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    const LOWEST: Self;
    fn narrow(value: i32) -> Self;
    fn widen(self) -> i32;
}

impl Score for Wrapping<i16> {
    const LOWEST: Self = Wrapping(i16::MIN);

    fn narrow(value: i32) -> Self {
        Wrapping(value as i16)
    }

    fn widen(self) -> i32 {
        self.0.into()
    }
}

impl Score for Wrapping<i32> {
    const LOWEST: Self = Wrapping(i32::MIN);

    fn narrow(value: i32) -> Self {
        Wrapping(value)
    }

    fn widen(self) -> i32 {
        self.0
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes<T>([T; LANES]);

impl<T: Score> Lanes<T> {
    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(T, T) -> T) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

/// Weighs every choice among `patterns` quiet patterns.
pub(crate) fn lightest(signatures: &[Signature], patterns: usize, effort: &Effort) -> Best {
    if patterns < TABLE_BITS && signatures.len() << patterns <= FEW_SUMMANDS {
        effort.record(1 << patterns, 1);
        return (0..1 << patterns)
            .map(|choice| scored(signatures, choice))
            .fold(Best::NONE, Best::or);
    }
    let bound: i32 = signatures.iter().map(|signature| signature.weight.abs()).sum();
    let scan = if bound <= i16::MAX.into() { scan::<Wrapping<i16>> } else { scan::<Wrapping<i32>> };
    let tables = 1u64 << patterns.saturating_sub(TABLE_BITS);
    let batches = tables.div_ceil(BATCH);
    let threads = batches.min(effort.threads().min(256) as u64);
    effort.plan(batches);
    let share = |thread: u64| {
        (thread..batches).step_by(threads as usize).fold(Best::NONE, |best, batch| {
            let found = scan(signatures, batch * BATCH..tables.min((batch + 1) * BATCH));
            effort.record((1 << patterns) / batches, 1);
            effort.complete(1);
            best.or(found)
        })
    };
    let best = thread::scope(|scope| {
        let spawn =
            |thread| (thread, thread::Builder::new().spawn_scoped(scope, move || share(thread)));
        let helpers: Vec<_> = (1..threads).map(spawn).collect();
        helpers.into_iter().fold(share(0), |best, (thread, helper)| {
            best.or(helper
                .ok()
                .and_then(|helper| helper.join().ok())
                .unwrap_or_else(|| share(thread)))
        })
    });
    // With few patterns the table has spare bits, and holds each choice several times.
    Best { ties: best.ties >> TABLE_BITS.saturating_sub(patterns), ..best }
}

fn scored(signatures: &[Signature], choice: u64) -> Best {
    let score = signatures.iter().map(|it| it.weight * sign(it.members & choice)).sum();
    Best { score, choice, ties: 1 }
}

/// -1 if an odd number of `bits` are set, and else 1.
#[inline(always)]
fn sign(bits: u64) -> i32 {
    1 - 2 * (bits.count_ones() as i32 % 2)
}

#[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+popcnt", "x86_64+avx2+popcnt"))]
fn scan<T: Score>(signatures: &[Signature], tables: Range<u64>) -> Best {
    let waves: [Lanes<T>; LANES] =
        array::from_fn(|wave| Lanes(array::from_fn(|lane| T::narrow(sign((wave & lane) as u64)))));
    let mut upper = tables.start << TABLE_BITS;
    let signed =
        |signature: &Signature| T::narrow(signature.weight * sign(signature.members & upper));
    let mut weights: Vec<T> = signatures.iter().map(signed).collect();
    let mut sums = [Lanes([T::narrow(0); LANES]); ROWS];
    let add = |sums: &mut [Lanes<T>; ROWS], index: usize, weight: T| {
        let members = signatures[index].members as usize;
        let row = &mut sums[members / LANES % ROWS];
        *row = row.combine(waves[members % LANES], |sum, wave| sum + wave * weight);
    };
    weights.iter().enumerate().for_each(|(index, &weight)| add(&mut sums, index, weight));
    let flipped_by: Vec<Vec<usize>> = (TABLE_BITS..TABLE_BITS + BATCH.ilog2() as usize)
        .map(|bit| {
            (0..signatures.len())
                .filter(|&index| signatures[index].members >> bit & 1 == 1)
                .collect()
        })
        .collect();

    let (mut best, mut table) = (Best::NONE, sums);
    for step in 0..tables.end - tables.start {
        if step > 0 {
            let bit = step.trailing_zeros() as usize;
            upper ^= 1 << (TABLE_BITS + bit);
            for &index in &flipped_by[bit] {
                let weight = T::narrow(0) - weights[index];
                weights[index] = weight;
                add(&mut sums, index, weight + weight);
            }
        }
        transform::<T, 1>(Some(&sums), &mut table);
        transform::<T, 8>(None, &mut table);
        let score = transform::<T, 64>(None, &mut table);
        if score.widen() >= best.score {
            let scores = || table.iter().flat_map(|row| &row.0);
            let first = scores().position(|&found| found == score).unwrap_or(0) as u64;
            let ties = scores().filter(|&&found| found == score).count() as u64;
            best = best.or(Best { score: score.widen(), choice: upper | first, ties });
        }
    }
    best
}

/// Three steps of the transform, on groups of eight rows that lie `STRIDE` apart, in place or
/// from `source`. Returns the highest result.
#[inline(always)]
fn transform<T: Score, const STRIDE: usize>(
    source: Option<&[Lanes<T>; ROWS]>,
    table: &mut [Lanes<T>; ROWS],
) -> T {
    let mut highest = Lanes([T::LOWEST; LANES]);
    for group in 0..ROWS / 8 {
        let first = group / STRIDE * STRIDE * 8 + group % STRIDE;
        for lane in 0..LANES {
            let mut values: [T; 8] =
                array::from_fn(|index| source.unwrap_or(table)[first + index * STRIDE].0[lane]);
            for _ in 0..3 {
                let [a, b, c, d, e, f, g, h] = values;
                values = [a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h];
            }
            for (index, value) in values.into_iter().enumerate() {
                table[first + index * STRIDE].0[lane] = value;
                highest.0[lane] = highest.0[lane].max(value);
            }
        }
    }
    highest.0.into_iter().fold(highest.0[0], T::max)
}
