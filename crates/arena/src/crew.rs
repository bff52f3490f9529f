//! Shares out work that concerns each vessel alone. What comes back is in the vessels' order, so no
//! result depends on the number of threads.

use rayon::prelude::*;

use crate::Vessel;

/// In a fight of fewer parts, waking a thread costs more than it saves.
const SHARED_FROM_PARTS: usize = 10_000;

/// Does the `work` on each vessel, given its index, and keeps what that returns.
pub(crate) fn each_vessel<T: Send>(
    vessels: &mut [Vessel],
    work: impl Fn(usize, &mut Vessel) -> Option<T> + Sync,
) -> Vec<(usize, T)> {
    let parts: usize = vessels.iter().map(|it| it.ship.layout().parts().len()).sum();
    let work = |(index, vessel)| Some((index, work(index, vessel)?));
    if parts < SHARED_FROM_PARTS {
        vessels.iter_mut().enumerate().filter_map(work).collect()
    } else {
        vessels.par_iter_mut().enumerate().filter_map(work).collect()
    }
}
