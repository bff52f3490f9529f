//! The rules of perks as data: a trigger, some conditions and some effects.

use std::num::NonZeroU8;

use hullsong_economy::Resource;
use hullsong_ship::{Motif, Note, Song, number};
use serde::{Deserialize, Serialize};

/// One rule of a perk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerkRule {
    /// What sets the rule off.
    pub on: PerkTrigger,
    /// What must also hold.
    #[serde(default)]
    pub when: Vec<PerkCondition>,
    /// The rule acts on only one in this many of the triggers that meet its conditions.
    #[serde(default = "one")]
    pub every: NonZeroU8,
    /// The time after it acts in which it does not act again.
    #[serde(default, deserialize_with = "number::up_to::<600, _>")]
    pub rests_s: f32,
    /// What it does.
    #[serde(rename = "do")]
    pub effects: Vec<PerkEffect>,
}

fn one() -> NonZeroU8 {
    NonZeroU8::MIN
}

/// Something that happens to the ship that has a perk. Most have a spot, and another ship.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PerkTrigger {
    /// Its beam hits a ship.
    BeamHit,
    /// Its beam destroys a part.
    BeamBreak,
    /// It fires a shell.
    ShellFired,
    /// Its shell hits a ship.
    ShellHit,
    /// Its shell destroys the part that it hits.
    ShellBreak,
    /// Its shell reaches the end of its range.
    ShellMiss,
    /// It cuts a piece off a ship.
    Cut,
    /// It destroys a ship or a hulk.
    Kill,
    /// It collides with a ship.
    Ram,
    /// A shot hits it.
    Hurt,
    /// Its shield stops a shot.
    Shielded,
    /// It loses a part.
    PartLost,
    /// It sings.
    Song,
    /// Its song reaches a ship or a wreck.
    SongReach,
    /// It plays one more note just after a song. The song is the same, for the listeners of that note.
    FourthNote,
    /// An enemy is within range, which is so in every tick of a fight.
    Fight,
}

/// A test of the ship that has a perk, or of what has just happened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PerkCondition {
    /// The ship's own gun touches a part with one of these names.
    Touches(Vec<String>),
    /// The other ship's part that was hit has this name.
    Struck(String),
    /// The other ship is an enemy with a pilot.
    Enemy,
    /// The other ship, or else the nearest enemy, is within this many PS.
    Near(f32),
    /// The hit is on the rear half of the other ship.
    Behind,
    /// The other ship is under a song that ends on this motif.
    Under(MotifName),
    /// The song has this motif.
    Motif(MotifName),
    /// The ship's last song has not yet worn off.
    Singing,
    /// One of the ship's guns is nearly too hot to fire.
    Hot,
    /// The ship has lost more than this share of its health.
    Damaged(f32),
    /// This store holds less than this share.
    Low(Resource, f32),
    /// The ship flies faster than this many PS a second.
    Faster(f32),
    /// That condition does not hold.
    Not(Box<PerkCondition>),
}

/// Damage, as a percentage of the value of the ship that deals it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Power(#[serde(deserialize_with = "number::up_to::<1000, _>")] pub f32);

/// A distance in PS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reach(#[serde(deserialize_with = "number::up_to::<14, _>")] pub f32);

/// Some shots that a perk makes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    /// How many there are.
    pub count: NonZeroU8,
    /// The damage of each.
    pub power: Power,
    /// Whether they leave from the ship, and not from the spot.
    #[serde(default)]
    pub from_ship: bool,
}

/// What a perk does. It never harms its own team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[expect(missing_docs, reason = "each variant's text covers its fields")]
pub enum PerkEffect {
    /// Lightning jumps from the spot to a machine of each of the nearest `targets` other enemies, or with
    /// none in reach to one of the other ship.
    Arc { power: Power, targets: NonZeroU8, reach_ps: Reach },
    /// Lightning strikes the other ship's machine that is nearest to the spot, through any armour.
    Strike(Power),
    /// An explosion at the spot.
    Blast {
        power: Power,
        #[serde(deserialize_with = "number::from_one_to::<20, _>")]
        radius_m: f32,
    },
    /// An explosion on the near side of each enemy within reach of the spot.
    Shockwave { power: Power, reach_ps: Reach },
    /// Heat in MJ, on the near side of each enemy within reach of the spot.
    Scorch { power: Power, reach_ps: Reach },
    /// Missiles fly out in a ring.
    Missiles(Volley),
    /// Mines are left in a ring.
    Mines(Volley),
    /// The shell gets `count` copies, each `spread_deg` farther to one side or the other.
    Copies {
        count: NonZeroU8,
        #[serde(deserialize_with = "number::up_to::<180, _>")]
        spread_deg: f32,
    },
    /// The shell flies on as a missile.
    Homing,
    /// Enemy shells within reach of the ship turn back on their own side.
    Deflect(Reach),
    /// The song, or else the ship's last one, spreads again from the spot at no cost.
    Echo,
    /// A song's effect is put on the ship if the song is for `me`, and otherwise on the other ship.
    Spell {
        song: SongName,
        #[serde(deserialize_with = "number::up_to::<60, _>")]
        seconds: f32,
    },
    /// The ship shakes off every hush and burn.
    Cleanse,
    /// The wait until the ship's next song is this many seconds shorter.
    Breath(#[serde(deserialize_with = "number::up_to::<600, _>")] f32),
    /// The ship's guns are cold and loaded.
    Reload,
    /// This many of the ship's damaged or lost parts are whole again, from the core outward.
    Mend(u8),
    /// A store gains this percentage of its capacity.
    Refill(Resource, u8),
}

impl PerkEffect {
    /// The damage of the effect, if it deals any of its own.
    pub fn power(&self) -> Option<Power> {
        match *self {
            Self::Arc { power, .. }
            | Self::Strike(power)
            | Self::Blast { power, .. }
            | Self::Shockwave { power, .. }
            | Self::Scorch { power, .. }
            | Self::Missiles(Volley { power, .. })
            | Self::Mines(Volley { power, .. }) => Some(power),
            Self::Copies { .. }
            | Self::Homing
            | Self::Deflect(_)
            | Self::Echo
            | Self::Spell { .. }
            | Self::Cleanse
            | Self::Breath(_)
            | Self::Reload
            | Self::Mend(_)
            | Self::Refill(..) => None,
        }
    }

    /// Whether what the effect makes can set off a rule with this `trigger`.
    pub fn can_cause(&self, trigger: PerkTrigger) -> bool {
        use PerkTrigger::{ShellBreak, ShellHit, SongReach};
        let makes_shells = matches!(
            self,
            Self::Missiles(_)
                | Self::Mines(_)
                | Self::Copies { .. }
                | Self::Homing
                | Self::Deflect(_)
        );
        (makes_shells && [ShellHit, ShellBreak].contains(&trigger))
            || (*self == Self::Echo && trigger == SongReach)
    }
}

/// A motif, as a file names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MotifName(pub Motif);

impl TryFrom<String> for MotifName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let motif = Motif::all().find(|motif| motif.name().eq_ignore_ascii_case(&name));
        motif.map(Self).ok_or_else(|| {
            format!("the motifs are {}", Vec::from_iter(Motif::all().map(Motif::name)).join(", "))
        })
    }
}

impl From<MotifName> for String {
    fn from(MotifName(motif): MotifName) -> Self {
        motif.name().into()
    }
}

/// A song, as a file names it: `me-hull-surge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SongName(pub Song);

impl TryFrom<String> for SongName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let mut songs = (0..64).map(|code| Song([4, 2, 0].map(|bit| Note::ALL[code >> bit & 3])));
        let song = songs.find(|song| song.to_string().eq_ignore_ascii_case(&name));
        song.map(Self).ok_or("a song is who, what and how, such as `me-hull-surge`")
    }
}

impl From<SongName> for String {
    fn from(SongName(song): SongName) -> Self {
        song.to_string()
    }
}
