//! `cfg(bundled)` in each place where it may stand. Nothing named `absent` may reach the bundle.

#[cfg(not(bundled))]
mod absent;
#[cfg(not(bundled))]
use absent::Absent;

#[cfg_attr(bundled, derive(Debug))]
#[cfg_attr(not(bundled), derive(absent))]
struct Pair {
    kept: u8,
    #[cfg(not(bundled))]
    absent: Absent,
}

enum Choice {
    Kept(u8, #[cfg(not(bundled))] absent::Field),
    #[cfg(not(bundled))]
    Absent(absent::Variant),
}

trait Rules {
    #[cfg(not(bundled))]
    fn absent();
    #[cfg(bundled)]
    fn kept(#[cfg(not(bundled))] absent: u8) -> u8;
}

impl Rules for Pair {
    #[cfg(not(bundled))]
    fn absent() {}
    fn kept() -> u8 {
        #[cfg(not(bundled))]
        return absent();
        #[cfg(all(bundled, any(unix, not(unix))))]
        3
    }
}

macro_rules! in_a_macro {
    () => {{
        #[cfg(bundled)]
        let value = 5;
        #[cfg(not(bundled))]
        let value = 0;
        value
    }};
}

fn main() {
    let pair = Pair { kept: 1, #[cfg(not(bundled))] absent };
    let Pair { kept, #[cfg(not(bundled))] absent } = pair;
    let two = match Choice::Kept(kept + 1, #[cfg(not(bundled))] absent) {
        Choice::Kept(value) => value,
        #[cfg(not(bundled))]
        Choice::Absent(_) => absent,
    };
    let list = [4, #[cfg(not(bundled))] absent];
    print!("{pair:?} {two} {} {} {list:?} {}", Pair::kept(), cfg!(bundled), in_a_macro!());
}
