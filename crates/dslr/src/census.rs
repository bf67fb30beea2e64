//! How far every value lies from one value.

use crate::space::Rules;
use crate::Register;
use judge_io::{Effort, Failure};

/// The layers around one value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many values need each number of commands, from zero up.
    pub sizes: Vec<u64>,
    /// The values that need the most, in ascending order.
    pub farthest: Vec<u32>,
}

/// Sweeps the whole register from the value `from`, in three bits a value.
///
/// It fails if `from` does not fit the register, or for want of memory.
pub fn census(register: Register, from: u32, effort: &Effort) -> Result<Census, Failure> {
    if from >= register.modulus() {
        let largest = register.modulus() - 1;
        return Err(Failure::bad(format!(
            "{from} does not fit the register; expected 0 to {largest}"
        )));
    }
    effort.plan(register.modulus().into());
    effort.ask(&mut effort.search(Rules::of(register)), |search| {
        let mut layers = search.layers([from])?;
        let mut sizes = vec![layers.size()];
        while layers.advance()? {
            effort.complete(sizes[sizes.len() - 1]);
            sizes.push(layers.size());
        }
        let mut farthest: Vec<u32> = layers.states().collect();
        farthest.sort_unstable();
        Ok(Census { sizes, farthest })
    })
}
