//! What there is to hear.

/// A sound that plays once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Sound {
    /// A laser's pulse.
    Laser,
    /// A cannon's shot.
    Cannon,
    /// A laser scorches a hull.
    Scorch,
    /// A shell strikes.
    Impact,
    /// Two hulls meet.
    Ram,
    /// A part breaks.
    Break,
    /// A tank or a wreck blows up.
    Explosion,
    /// A core dies.
    Kill,
    /// A Pixel arrives.
    Pixel,
    /// A wave of enemies arrives.
    Wave,
    /// It is beaten.
    Cleared,
    /// The player's ship is rebuilt.
    Rebuilt,
    /// The player's core is hit.
    Alarm,
    /// A menu's highlight moves.
    MenuMove,
    /// A menu's item is chosen.
    MenuChoose,
    /// A decoupler lets go.
    Release,
    /// A part is put in place.
    Place,
    /// A part or a wire is taken away.
    Erase,
    /// A wire is connected.
    Connect,
    /// An edit is refused.
    Refuse,
    /// A portal begins to open.
    Portal,
    /// The ship comes through it.
    Jump,
    /// A star flares.
    Flare,
    /// A wormhole swallows the ship.
    Wormhole,
    /// A lamp of a stargate lights.
    Lamp,
    /// A stargate opens.
    Stargate,
    /// The ship sinks into QuasiSpace.
    Quasi,
    /// A teleporter fires.
    Teleport,
    /// An FTL drive winds up.
    Ftl,
    /// A catapult lets go.
    Catapult,
    /// Hyperspace tears open.
    Hyperspace,
    /// A stretch engine lifts the ship.
    Stretch,
    /// A black hole throws it.
    Sling,
    /// An artifact wakes.
    Artifact,
    /// The wandering region closes round the ship.
    Pocket,
    /// The long burn begins.
    Sublight,
    /// A shield stops a shot.
    Shield,
    /// A song takes flight.
    Song,
    /// Something is bought.
    Purchase,
    /// The run is won.
    Victory,
    /// A heavy laser's pulse.
    HeavyLaser,
    /// A turret's.
    Turret,
    /// A gravity lance's.
    Lance,
    /// A cubic-neutron gun's.
    Neutron,
    /// A flak gun fires.
    Flak,
    /// A mass driver does.
    Driver,
    /// A missile leaves its rack.
    Missile,
    /// A mine is thrown.
    Mine,
    /// A ball of plasma is.
    Plasma,
    /// An antimatter shell is.
    Antimatter,
    /// A stasis slug is.
    Stasis,
    /// A stretch bubble is blown, or bursts.
    Bubble,
    /// A point defence shoots a shell down.
    Intercept,
    /// A cloak goes up.
    Cloak,
    /// A phase switch is thrown.
    Phase,
    /// A note of a song, which a cue pitches.
    Note,
    /// A motif or a technology is gained.
    Discovery,
}

impl Sound {
    /// Every sound.
    pub const ALL: &[Self] = &[
        Self::Laser,
        Self::Cannon,
        Self::Scorch,
        Self::Impact,
        Self::Ram,
        Self::Break,
        Self::Explosion,
        Self::Kill,
        Self::Pixel,
        Self::Wave,
        Self::Cleared,
        Self::Rebuilt,
        Self::Alarm,
        Self::MenuMove,
        Self::MenuChoose,
        Self::Release,
        Self::Place,
        Self::Erase,
        Self::Connect,
        Self::Refuse,
        Self::Portal,
        Self::Jump,
        Self::Flare,
        Self::Wormhole,
        Self::Lamp,
        Self::Stargate,
        Self::Quasi,
        Self::Teleport,
        Self::Ftl,
        Self::Catapult,
        Self::Hyperspace,
        Self::Stretch,
        Self::Sling,
        Self::Artifact,
        Self::Pocket,
        Self::Sublight,
        Self::Shield,
        Self::Song,
        Self::Purchase,
        Self::Victory,
        Self::HeavyLaser,
        Self::Turret,
        Self::Lance,
        Self::Neutron,
        Self::Flak,
        Self::Driver,
        Self::Missile,
        Self::Mine,
        Self::Plasma,
        Self::Antimatter,
        Self::Stasis,
        Self::Bubble,
        Self::Intercept,
        Self::Cloak,
        Self::Phase,
        Self::Note,
        Self::Discovery,
    ];
}

/// A sound, and how to play it this once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// Which.
    pub sound: Sound,
    /// From −1 (left) to 1 (right).
    pub pan: f32,
    /// From 0 to 1.
    pub gain: f32,
    /// Above or below the sound's own pitch.
    pub semitones: f32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, pan: 0.0, gain: 1.0, semitones: 0.0 }
    }
}

/// How hard engines are burning, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Engines {
    /// The player's.
    pub own: f32,
    /// Everyone else's, as loud as they are from here.
    pub others: f32,
    /// Where those are, from −1 (left) to 1 (right).
    pub others_pan: f32,
}
