//! What Voidsongs and their motifs do.

use hullsong_ship::{How::*, Motif, Song, What::*, Who::*};

/// What one motif contributes to a song.
pub(crate) fn motif_meaning(motif: Motif) -> &'static str {
    match motif {
        Motif::Who(Me) => "Your ship and its drones.",
        Motif::Who(Foes) => "Enemies and their drones.",
        Motif::Who(Wrecks) => "Wrecks and hulks.",
        Motif::Who(Everyone) => "All that the ring reaches.",
        Motif::What(Weapons) => "Guns of every kind.",
        Motif::What(Engines) => "Thrusters and wheels.",
        Motif::What(Hull) => "The core and the plating.",
        Motif::What(Stores) => "Tanks, batteries, generators and shields.",
        Motif::How(Surge) => "Run at double strength.",
        Motif::How(Hush) => "Stop, and go cold.",
        Motif::How(Burn) => "Heat up.",
        Motif::How(Mend) => "Heal and refill.",
    }
}

/// What a song does, in a sentence or two.
pub(crate) fn song_effect(song: Song) -> String {
    let drawn = || effect(Song::new(Me, song.what(), song.how()));
    match (song.who(), song.what(), song.how()) {
        (Me, ..) => format!("On your ship and its drones: {}.", effect(song)),
        (Foes, what, Mend) => format!(
            "Drains enemies. On you: {}. On them, for half as long: {}.",
            drawn(),
            effect(Song::new(Foes, what, Hush))
        ),
        (Foes, ..) => format!("On every enemy that the ring reaches: {}.", effect(song)),
        (Wrecks, Weapons, Surge) | (Wrecks, _, Hush | Burn) => {
            format!("On wrecks and hulks: {}.", effect(song))
        }
        (Wrecks, _, Surge | Mend) => {
            format!("Draws on wrecks. On you: {}. Four wrecks make it last twice as long.", drawn())
        }
        (Everyone, _, Surge | Mend) => {
            format!("On you for 150% of the time, and on enemies for 30%: {}.", drawn())
        }
        (Everyone, _, Hush | Burn) => {
            format!("On enemies for 150% of the time, and on you for 30%: {}.", effect(song))
        }
    }
}

/// What a song does to one listener, as a clause.
fn effect(song: Song) -> &'static str {
    match (song.who(), song.what(), song.how()) {
        (Wrecks, Weapons, Surge) => "the guns of wrecks wake, and fire for you",
        (Wrecks, Stores, Burn) => "tanks and magazines become bombs, with a blast four ships wide",
        (Me, Engines, Surge) => "thrust and top speed are doubled",
        (_, Weapons, Surge) => "guns fire by themselves, and hit twice as hard",
        (_, Weapons, Hush) => "guns fall silent and go cold",
        (_, Weapons, Burn) => "guns grow too hot to fire",
        (_, Weapons, Mend) => "guns heal, and take on a little ammo",
        (_, Engines, Surge) => {
            "the main thrusters open wide at double thrust, and fling the ship away"
        }
        (_, Engines, Hush) => "thrusters stop and go cold, and the ship drifts",
        (_, Engines, Burn) => "thrusters heat until they begin to melt",
        (_, Engines, Mend) => "thrusters heal, and take on a little fuel",
        (_, Hull, Surge) => "the core and the plating take half the harm",
        (_, Hull, Hush) => "the ship is held still, and its hull goes cold",
        (_, Hull, Burn) => "the plating begins to melt, and any laser finishes it",
        (_, Hull, Mend) => "the core and the plating heal",
        (_, Stores, Surge) => {
            "generators, shields and repairs work twice as hard, and shots cost half"
        }
        (_, Stores, Hush) => {
            "generators, shields, veils and repairs stop, and nothing stored can explode"
        }
        (_, Stores, Burn) => {
            "tanks, magazines and batteries begin to melt, and any that is hurt bursts"
        }
        (_, Stores, Mend) => "stores heal, and take on a little of everything",
    }
}
