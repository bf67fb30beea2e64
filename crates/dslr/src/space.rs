//! The register as a search space.
//!
//! A state is the register's value. Doubling loses information, so moves are directed; but each
//! value has at most five predecessors, all easy to name, and that allows a search from both ends.

use search_core::{Predecessors, Radix, Space};

/// One of the four commands, in the order in which ties fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Command {
    /// Doubles the value, dropping any overflow.
    Double = b'D',
    /// Subtracts one; zero becomes all nines.
    Subtract = b'S',
    /// Rotates the digits left, leading zeros included.
    Left = b'L',
    /// Rotates the digits right, leading zeros included.
    Right = b'R',
}

impl Command {
    /// `D`, `S`, `L` or `R`.
    pub fn letter(self) -> char {
        char::from(self as u8)
    }
}

/// The width of a register: 1 to 9 decimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(u32);

impl Register {
    /// Four digits.
    pub const JUDGE: Register = Register(4);

    /// `None` unless `digits` is 1 to 9.
    pub fn new(digits: u32) -> Option<Register> {
        (1..=9).contains(&digits).then_some(Register(digits))
    }

    /// The number of digits.
    pub fn digits(self) -> u32 {
        self.0
    }

    pub(crate) fn modulus(self) -> u32 {
        10u32.pow(self.0)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    modulus: u32,
    /// Splits a value into its first digit and the rest.
    first_digit: Radix<2>,
}

impl Rules {
    pub fn of(register: Register) -> Rules {
        let modulus = register.modulus();
        Rules { modulus, first_digit: Radix::new([10, modulus / 10]).expect("nine digits fit") }
    }

    #[inline(always)]
    pub fn apply(&self, command: Command, value: u32) -> u32 {
        match command {
            Command::Double => (2 * value).checked_sub(self.modulus).unwrap_or(2 * value),
            Command::Subtract => value.checked_sub(1).unwrap_or(self.modulus - 1),
            Command::Left => {
                let [first, rest] = self.first_digit.unpack(value);
                rest * 10 + first
            }
            Command::Right => value % 10 * (self.modulus / 10) + value / 10,
        }
    }
}

impl Space for Rules {
    type Move = Command;

    fn state_count(&self) -> u64 {
        self.modulus.into()
    }

    #[inline(always)]
    fn successors(&self, value: u32, mut emit: impl FnMut(Command, u32)) {
        for command in [Command::Double, Command::Subtract, Command::Left, Command::Right] {
            emit(command, self.apply(command, value));
        }
    }
}

impl Predecessors for Rules {
    #[inline(always)]
    fn predecessors(&self, value: u32, mut emit: impl FnMut(u32)) {
        if value % 2 == 0 {
            emit(value / 2);
            emit((value + self.modulus) / 2);
        }
        emit(if value + 1 == self.modulus { 0 } else { value + 1 });
        emit(self.apply(Command::Right, value));
        emit(self.apply(Command::Left, value));
    }
}
