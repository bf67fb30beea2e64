//! An optional `u32` for each entry, in as few bytes as the greatest needs.

use super::{prefer_huge_pages, List};
use crate::budget::Budget;
use crate::Error;

pub(crate) struct Cells {
    /// For each entry, `width` bytes in little-endian order: one more than its value, or zero.
    pub bytes: List<u8>,
    /// 1, 2, 4 or 8.
    pub width: usize,
}

impl Cells {
    /// Cells with no values yet.
    pub fn new(budget: &mut Budget, entries: u64, width: usize) -> Result<Cells, Error> {
        Error::check_size(entries)?;
        let mut bytes = List::zeroed(budget, entries * width as u64)?;
        prefer_huge_pages(&mut bytes);
        Ok(Cells { bytes, width })
    }

    pub fn entries(&self) -> u64 {
        (self.bytes.len() / self.width) as u64
    }

    /// `None` for an entry that is out of range, too.
    #[inline]
    pub fn get(&self, entry: u32) -> Option<u32> {
        if self.width == 1 {
            return u32::from(*self.bytes.get(entry as usize)?).checked_sub(1);
        }
        self.get_wide(entry)
    }

    #[inline(never)]
    fn get_wide(&self, entry: u32) -> Option<u32> {
        let cell = self.bytes.chunks_exact(self.width).nth(entry as usize)?;
        let number = cell.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte));
        number.checked_sub(1).map(|value| value as u32)
    }

    /// Widens the entries until they can hold `value`.
    pub fn fit(&mut self, budget: &mut Budget, value: u32) -> Result<(), Error> {
        let width = ((u64::from(value) + 1).ilog2() as usize / 8 + 1).next_power_of_two();
        if width > self.width {
            let entries = self.entries();
            let mut wider = Cells::new(budget, entries, width)?;
            budget.expect_writes(entries * width as u64)?;
            for (wide, narrow) in wider.bytes.chunks_mut(width).zip(self.bytes.chunks(self.width)) {
                wide[..self.width].copy_from_slice(narrow);
            }
            *self = wider;
        }
        Ok(())
    }

    /// `value` must fit.
    #[inline(always)]
    pub fn set(&mut self, entry: u32, value: u32) {
        let bytes = (u64::from(value) + 1).to_le_bytes();
        match self.width {
            1 => self.bytes[entry as usize] = bytes[0],
            width => self.bytes[entry as usize * width..][..width].copy_from_slice(&bytes[..width]),
        }
    }
}
