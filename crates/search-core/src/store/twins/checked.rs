//! The safe twin of `unchecked`, which only tests use.

#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    std::hint::black_box(item);
}

#[inline(always)]
pub(crate) fn lanes_equal(lanes: &[u32; 8], mask: u32, wanted: u32) -> u32 {
    lanes.iter().rev().fold(0, |bits, lane| bits << 1 | u32::from(lane & mask == wanted))
}

pub(crate) fn prefer_huge_pages<T>(_list: &mut Vec<T>) {}

pub(crate) struct WithMethod<S> {
    value: S,
    method: Option<crate::store::Method<S>>,
}

impl<S> WithMethod<S> {
    pub fn new(value: S) -> Self {
        WithMethod { value, method: None }
    }

    #[inline(always)]
    pub fn value(&self) -> &S {
        &self.value
    }

    pub fn set_method(&mut self, method: crate::store::Method<S>) {
        self.method = Some(method);
    }

    pub fn has_method(&self) -> bool {
        self.method.is_some()
    }

    pub fn call(&self, index: usize, input: &[u64], output: &mut [u64]) -> Option<u64> {
        Some(self.method?(&self.value, index, input, output))
    }
}
