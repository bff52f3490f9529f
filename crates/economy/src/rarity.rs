//! Rarity is a whole number from 0 up, and each step is half as likely.

use rand::{Rng, seq::IteratorRandom};

/// Picks one of the `things`. It rolls a rarity, steps down until some things have that rarity, and
/// picks evenly among them. Rolls start at the lowest rarity present, so one is always found.
pub fn pick_by_rarity<T>(
    things: impl Iterator<Item = T> + Clone,
    rarity: impl Fn(&T) -> u32,
    rng: &mut impl Rng,
) -> Option<T> {
    let rarities = things.clone().map(|thing| rarity(&thing));
    let rolled = rarities.clone().min()?.saturating_add(rng.next_u64().trailing_zeros());
    let found = rarities.filter(|&rarity| rarity <= rolled).max()?;
    things.filter(|thing| rarity(thing) == found).choose(rng)
}
