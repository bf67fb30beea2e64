//! Linear algebra over GF(2), on vectors of words.

/// A vector of bits, lowest first.
pub(crate) type Vector = Vec<u64>;

pub(crate) fn flip(vector: &mut [u64], index: usize) {
    vector[index / 64] ^= 1 << (index % 64);
}

#[inline(always)]
pub(crate) fn add(sum: &mut [u64], term: &[u64]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= term);
}

/// The indices of the set bits.
pub(crate) fn ones(vector: &[u64]) -> impl Iterator<Item = usize> + '_ {
    vector.iter().enumerate().flat_map(|(index, &word)| {
        let remains = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
        remains
            .take_while(|&word| word != 0)
            .map(move |word| index * 64 + word.trailing_zeros() as usize)
    })
}

/// A linear map in echelon form, built from pairs of an input and its output.
pub(crate) struct Echelon {
    /// For each bit, an output whose lowest bit it is, followed by the input that gives it.
    pivots: Vec<Option<Vector>>,
    /// A basis of the inputs whose output is zero.
    pub kernel: Vec<Vector>,
}

impl Echelon {
    /// For inputs and outputs of `words` words.
    pub fn new(words: usize) -> Echelon {
        Echelon { pivots: vec![None; words * 64], kernel: Vec::new() }
    }

    /// Records that the input with only bit `index` gives `output`.
    pub fn learn(&mut self, index: usize, output: &[u64]) {
        let mut row = self.widened(output);
        flip(&mut row[output.len()..], index);
        match reduce(&self.pivots, &mut row) {
            Some(pivot) => self.pivots[pivot] = Some(row),
            None => self.kernel.push(row.split_off(output.len())),
        }
    }

    /// Some input that gives `output`.
    pub fn preimage(&self, output: &[u64]) -> Option<Vector> {
        let mut row = self.widened(output);
        reduce(&self.pivots, &mut row).is_none().then(|| row.split_off(output.len()))
    }

    fn widened(&self, output: &[u64]) -> Vector {
        let mut row = vec![0; self.pivots.len() / 32];
        row[..output.len()].copy_from_slice(output);
        row
    }
}

/// Clears the output half of `row` from its lowest bit up. Returns the first bit with no pivot.
#[multiversion::multiversion(targets("x86_64+avx512f+bmi1", "x86_64+avx2+bmi1"))]
fn reduce(pivots: &[Option<Vector>], row: &mut [u64]) -> Option<usize> {
    for word in 0..pivots.len() / 64 {
        while row[word] != 0 {
            let bit = word * 64 + row[word].trailing_zeros() as usize;
            let Some(pivot) = &pivots[bit] else { return Some(bit) };
            // Earlier words are zero in both; starting on a round index keeps the loads aligned.
            add(&mut row[word & !7..], &pivot[word & !7..]);
        }
    }
    None
}
