//! Moving through a list, and keeping the selected row in sight.

/// The index so many steps on, round the ends of a list of `count`.
pub(crate) fn stepped(from: usize, steps: i32, count: usize) -> usize {
    (from as i64 + i64::from(steps)).checked_rem_euclid(count as i64).unwrap_or(0) as usize
}

/// The choice so many steps on.
pub(crate) fn cycled<T: Copy>(all: &[T], from: usize, steps: i32) -> T {
    all[stepped(from, steps, all.len())]
}

/// The first row in sight, moved no more than it takes to have `selected` among the `shown`.
pub(crate) fn scrolled(top: usize, selected: usize, shown: usize) -> usize {
    top.clamp((selected + 1).saturating_sub(shown.max(1)), selected)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_go_round_both_ends_and_stay_put_in_an_empty_list() {
        assert_eq!([stepped(0, -1, 4), stepped(3, 1, 4), stepped(0, 1, 0)], [3, 0, 0]);
    }

    #[test]
    fn a_list_scrolls_only_when_the_selection_leaves_it() {
        assert_eq!([4, 5, 7, 8].map(|selected| scrolled(5, selected, 3)), [4, 5, 5, 6]);
    }
}
