//! A buffer's share of the memory limit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::Arc;

/// The bytes that the buffers of one query hold, on whichever thread.
pub(super) type Account = Arc<AtomicU64>;

/// Bytes on a query's account, which go back when it is dropped. It is kept beside what it pays for.
#[derive(Default)]
pub(crate) struct Charge {
    bytes: u64,
    /// `None` while it is empty, and where no limit calls for an account.
    account: Option<Account>,
}

impl Charge {
    /// Adds `bytes`, and returns the total of `account`.
    pub(super) fn add(&mut self, account: &Account, bytes: u64) -> u64 {
        let own = self.account.get_or_insert_with(|| account.clone());
        self.bytes += bytes;
        own.fetch_add(bytes, Relaxed) + bytes
    }

    /// Gives back some of its bytes.
    pub fn reduce(&mut self, bytes: u64) {
        if let Some(account) = &self.account {
            let bytes = bytes.min(self.bytes);
            account.fetch_sub(bytes, Relaxed);
            self.bytes -= bytes;
        }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.reduce(self.bytes);
    }
}
