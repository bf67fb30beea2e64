//! Other things with the library's name, and with that of the bundler's own module. The chain of
//! conditions needs edition 2024.

mod search_core {
    pub const OWN: u64 = 1;
}

mod by_glob {
    use super::*;

    pub fn sum() -> u64 {
        search_core::OWN + ::search_core::Radix::new([3]).unwrap().state_count()
    }
}

mod unshadowed {
    pub fn count() -> u64 {
        search_core::Radix::new([3]).unwrap().state_count()
    }

    pub fn in_a_block() -> u64 {
        use crate::search_core;
        search_core::OWN
    }
}

mod bundled {
    pub struct Own {
        pub search_core: u64,
    }

    impl Own {
        pub fn search_core<const N: u64>() -> u64 {
            N
        }
    }
}

fn main() {
    let search_core = bundled::Own { search_core: <bundled::Own>::search_core::<5>() }.search_core;
    if let own @ 1 = search_core::OWN && search_core == 5 {
        print!("{own} {search_core} {} {} {} ", by_glob::sum(), unshadowed::count(), unshadowed::in_a_block());
    }
    print!("{}", stringify!(::search_core::Radix).replace(' ', ""));
}
