//! Every way of naming the library. Each comes to 3.

#[macro_use]
extern crate search_core as renamed_;
extern crate search_core;

use search_core::*;

macro_rules! count {
    ($($path:tt)*) => { $($path)*::Radix::new([3]).unwrap().state_count() };
}

macro_rules! count_from_the_top {
    ($library:ident) => { ::$library::Radix::new([3]).unwrap().state_count() };
}

macro_rules! count_in_the_library {
    () => { search_core::Radix::new([3]).unwrap().state_count() };
}

macro_rules! counting_module {
    ($name:ident) => {
        mod $name {
            pub fn count() -> u64 { count!(search_core) }
        }
    };
}

counting_module!(made_by_macro);

mod prelude {
    pub use search_core;
    pub use search_core as library;
    pub extern crate search_core as external;
}

mod grouped {
    use search_core::{self, Radix};
    use ::{search_core::Radix as Other, std::convert::identity};

    pub fn counts() -> [u64; 3] {
        let other = identity(Other::new([3])).unwrap();
        [count!(search_core), Radix::new([3]).unwrap().state_count(), other.state_count()]
    }
}

mod outer {
    pub mod inner {
        pub fn counts() -> [u64; 5] {
            let nested = count!(super::super::search_core);
            [count!(crate::search_core), count!(renamed_), count!(::renamed_), count!(search_core), nested]
        }
    }
}

mod only_through_a_macro {
    pub fn count() -> u64 { count_in_the_library!() }
}

struct Ring<T>(T);

impl<T: Sync> ::search_core::Space for Ring<T> {
    type Move = ();
    fn state_count(&self) -> u64 { 3 }
    fn successors(&self, _: u32, _: impl FnMut((), u32)) {}
}

fn first<'a>(all: &'a [::search_core::Radix<1>]) -> &'a ::search_core::Radix<1> {
    &all[0]
}

fn main() {
    mod in_a_function {
        extern crate r#search_core as local;
        pub fn count() -> u64 { count!(local) }
    }
    let mut counts = vec![
        count!(self::search_core),
        count!(prelude::search_core),
        count!(prelude::library),
        count!(prelude::external),
        count_from_the_top!(search_core),
        made_by_macro::count(),
        only_through_a_macro::count(),
        in_a_function::count(),
        Ring(()).state_count(),
        first(&[Radix::new([3]).unwrap()]).state_count(),
    ];
    counts.extend(grouped::counts().into_iter().chain(outer::inner::counts()));
    print!("{counts:?}");
}
