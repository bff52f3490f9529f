//! The list of sounds, and the requests that a mixer plays.

/// Declares [`Sound`] together with [`Sound::ALL`], so that the bank cannot miss a new variant.
macro_rules! sounds {
    ($($(#[$doc:meta])* $variant:ident,)*) => {
        /// A sound effect that plays once.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Sound {
            $($(#[$doc])* $variant,)*
        }

        impl Sound {
            /// Every sound, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

sounds! {
    /// A laser fires a pulse.
    Laser,
    /// A cannon fires.
    Cannon,
    /// A heavy laser fires a pulse.
    HeavyLaser,
    /// A turret fires a pulse.
    Turret,
    /// A gravity lance fires.
    GravityLance,
    /// A cubic-neutron gun fires.
    NeutronGun,
    /// A flak gun fires.
    Flak,
    /// A mass driver fires.
    MassDriver,
    /// A missile leaves its rack.
    Missile,
    /// A mine is thrown.
    Mine,
    /// A ball of plasma is fired.
    Plasma,
    /// An antimatter shell is fired.
    Antimatter,
    /// A stasis slug is fired.
    Stasis,
    /// A stretch bubble is fired, or bursts.
    StretchBubble,
    /// A lunging cannon fires.
    LungingCannon,
    /// A railgun fires.
    Railgun,
    /// A siege cannon fires.
    SiegeCannon,
    /// A beam lance fires a pulse.
    BeamLance,
    /// A flak battery fires.
    FlakBattery,
    /// A twin turret fires.
    TwinTurret,
    /// A beam turret fires a pulse.
    BeamTurret,
    /// A sting fires a pulse.
    Sting,
    /// A great sting fires a pulse.
    GreatSting,
    /// A missile leaves its pod.
    MissilePod,
    /// A shield flares as it stops a shot.
    ShieldFlare,
    /// A mirror throws a beam back.
    Reflect,
    /// A point defence shoots a shell down.
    Intercept,
    /// A cloak goes up.
    Cloak,
    /// A phase switch is thrown.
    Phase,
    /// A beam hits plating.
    BeamOnArmour,
    /// A beam hits a gun, an engine or another machine.
    BeamOnMachine,
    /// A shell hits plating.
    ShellOnArmour,
    /// A shell hits a gun, an engine or another machine.
    ShellOnMachine,
    /// Two hulls collide.
    Ram,
    /// A part is destroyed.
    PartBreak,
    /// A tank or a wreck blows up.
    Explosion,
    /// A ship's core is destroyed.
    Kill,
    /// A large ship's core is destroyed, and its hull begins to give way.
    HullGroan,
    /// One of the blasts that run along a large ship's wreck.
    DeathBlast,
    /// The blast that ends a large ship.
    FinalBlast,
    /// A Fly charges its guns.
    FlyCharge,
    /// A Warden wakes.
    WardenWakes,
    /// A Warden winds up an attack.
    WindUp,
    /// A Warden vents.
    Vent,
    /// A Warden loses a signature part.
    WardenStaggers,
    /// A loose part is taken aboard.
    Salvage,
    /// A decoupler lets go.
    Decouple,
    /// A Pixel reaches the player.
    Pixel,
    /// A wave, a hunter or another threat arrives.
    EnemiesArrive,
    /// A wave or a Warden is beaten.
    EnemiesCleared,
    /// The player's ship is rebuilt, or reaches a berth.
    Rebuilt,
    /// The player's core is hit, or danger is near.
    Alarm,
    /// A star flares.
    StellarFlare,
    /// The player buys or is given something.
    Purchase,
    /// The player gains a motif, a technology or a find.
    Discovery,
    /// The run is won.
    Victory,
    /// One note of a song is played. The cue sets its pitch.
    Note,
    /// A song is cast.
    Song,
    /// A menu's highlight moves.
    MenuMove,
    /// A menu's item is chosen.
    MenuChoose,
    /// A part is placed in the workshop.
    Place,
    /// A part or a wire is erased.
    Erase,
    /// A wire is connected, or the map gains a clue.
    Connect,
    /// An edit or an order is refused.
    Refuse,
    /// A portal begins to open.
    Portal,
    /// The ship arrives in another system.
    Jump,
    /// The ship enters a wormhole.
    Wormhole,
    /// One of a stargate's lamps lights.
    StargateLamp,
    /// A stargate opens.
    Stargate,
    /// The ship enters QuasiSpace.
    QuasiSpace,
    /// A teleporter fires.
    Teleport,
    /// An FTL drive winds up.
    Ftl,
    /// A catapult throws the ship.
    Catapult,
    /// The ship enters hyperspace.
    Hyperspace,
    /// A stretch engine lifts the ship into AboveSpace.
    AboveSpace,
    /// A black hole throws the ship.
    Slingshot,
    /// An artifact carries the ship away.
    Artifact,
    /// The wandering region closes round the ship.
    WanderingRegion,
    /// A sublight trip begins.
    Sublight,
}

/// A request to play a sound once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// The sound to play.
    pub sound: Sound,
    /// The stereo position, from −1 (left) to 1 (right).
    pub pan: f32,
    /// The loudness, from 0 to 1.
    pub gain: f32,
    /// The shift from the sound's own pitch.
    pub semitones: f32,
}

impl From<Sound> for Cue {
    fn from(sound: Sound) -> Self {
        Self { sound, pan: 0.0, gain: 1.0, semitones: 0.0 }
    }
}

/// How loudly the engines roar.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EngineLevels {
    /// The level of the player's engines, from 0 to 1.
    pub own: f32,
    /// The level of the loudest other ship's engines as the player hears them, from 0 to 1.
    pub others: f32,
    /// That other ship's stereo position, from −1 (left) to 1 (right).
    pub others_pan: f32,
}

/// A request for a Warden's music, in place of the usual music.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WardenMusic {
    /// The Warden's tier, from 1.
    pub tier: u32,
    /// The share of its signature parts that it has lost, with which the music swells.
    pub intensity: f32,
}
