//! One budget of processor time for each address. Whatever a join or a request costs is charged to its sender.
//!
//! Nothing is refused: an address that has overspent waits, and the rooms of others go on meanwhile. The cost is
//! known only afterwards, which is why this is not one of the rate limiters.

use super::network::network_of;
use ipnet::IpNet;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// An address may do this much work at once, which is well under one step of any built-in mode.
const BURST: Duration = Duration::from_millis(20);
/// A table of this many addresses forgets those that owe nothing.
const TIDY_AT: usize = 4096;

pub(crate) struct WorkBudget {
    /// How long it takes to pay for one unit of work.
    price: f64,
    /// When each address will have paid for all that it has caused.
    paid_up: Mutex<HashMap<IpNet, Instant>>,
}

impl WorkBudget {
    /// A budget of so many milliseconds of work in each second.
    pub(crate) fn new(millis_per_second: u32) -> Self {
        Self { price: 1000.0 / f64::from(millis_per_second), paid_up: Mutex::default() }
    }

    /// When an address may cause more work, unless it may now.
    pub(crate) fn blocked_until(&self, address: IpAddr, now: Instant) -> Option<Instant> {
        let debt = self.paid_up.lock().get(&network_of(address))?.saturating_duration_since(now);
        let excess = debt.checked_sub(BURST.mul_f64(self.price)).filter(|excess| !excess.is_zero())?;
        Some(now + excess)
    }

    pub(crate) fn charge(&self, address: IpAddr, work: Duration, now: Instant) {
        let mut paid_up = self.paid_up.lock();
        if paid_up.len() >= TIDY_AT {
            paid_up.retain(|_, until| *until > now);
        }
        let until = paid_up.entry(network_of(address)).or_insert(now);
        *until = now.max(*until) + work.mul_f64(self.price);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_waits_for_what_it_spent_beyond_the_burst_and_others_do_not() {
        let (budget, now) = (WorkBudget::new(100), Instant::now());
        let (greedy, honest) = ([192, 0, 2, 1].into(), [192, 0, 2, 2].into());
        budget.charge(greedy, BURST, now);
        assert_eq!(budget.blocked_until(greedy, now), None);
        budget.charge(greedy, Duration::from_millis(50), now);
        let later = now + Duration::from_millis(500);
        assert_eq!(
            (budget.blocked_until(greedy, now), budget.blocked_until(honest, now)),
            (Some(later), None)
        );
        assert_eq!(budget.blocked_until(greedy, later), None);
    }
}
