//! The names of systems. Names repeat in a galaxy, but seldom near each other.

use rand::{Rng, RngExt, seq::IndexedRandom};

const STARTS: &[&str] = &[
    "Al", "An", "Ar", "Bel", "Bor", "Cal", "Cor", "Dar", "Del", "Dun", "El", "Er", "Fal", "Fen",
    "Gal", "Gor", "Hal", "Hes", "Il", "Ish", "Jor", "Kal", "Kes", "Lan", "Lor", "Mar", "Mir",
    "Nal", "Nev", "Or", "Osh", "Pel", "Quor", "Ral", "Rhen", "Sar", "Sel", "Tal", "Thes", "Tor",
    "Ul", "Um", "Val", "Ves", "Wen", "Yar", "Zan", "Zel",
];
const MIDDLES: &[&str] = &["a", "e", "i", "o", "u", "ae", "ia", "an", "el", "is", "or", "um"];
const ENDS: &[&str] = &[
    "ba", "bek", "cis", "da", "dor", "dris", "fa", "gon", "ka", "kel", "lith", "lo", "ma", "mir",
    "mund", "na", "nex", "phi", "ra", "rin", "sa", "sho", "ta", "thar", "tis", "va", "vek", "wyn",
    "xa", "zar",
];

pub(crate) fn draw(rng: &mut impl Rng) -> String {
    let lists = [STARTS, if rng.random_bool(0.7) { MIDDLES } else { &[] }, ENDS];
    lists.iter().filter_map(|list| list.choose(rng).copied()).collect()
}
