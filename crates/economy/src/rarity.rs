//! Rarity is a whole number from 0 up, and each step is half as likely.

use rand::{Rng, seq::IteratorRandom};

/// Rolls a rarity, steps down while no thing has it, and picks evenly among those that do. The
/// commonest of the `things` count as 0, so that there is always one to step down to.
pub fn pick_by_rarity<T>(
    things: impl Iterator<Item = T> + Clone,
    rarity: impl Fn(&T) -> u32,
    rng: &mut impl Rng,
) -> Option<T> {
    let rarities = things.clone().map(|thing| rarity(&thing));
    let rolled = rarities.clone().min()?.saturating_add(rng.next_u64().trailing_zeros());
    let found = rarities.filter(|&it| it <= rolled).max()?;
    things.filter(|thing| rarity(thing) == found).choose(rng)
}
