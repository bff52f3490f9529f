//! What each event looks like.

use glam::{Vec2, Vec3};
use hullsong_arena::{Event as Fight, Weapon};
use hullsong_game::{Event, News, View};
use hullsong_pilot::ShipId;
use hullsong_render::{Burst, Particle};
use hullsong_ship::{Song, Style};

use crate::{
    effects::{Effects, Flare, Shape},
    hulls::paint,
    shots::SHIELD,
    songs,
    styles::{PLASMA, VOID},
};

const FIRE: Vec3 = Vec3::new(1.0, 0.42, 0.1);
const SPARKS: Vec3 = Vec3::new(5.0, 3.0, 1.2);
/// A larger blast shows its reach by its ring.
const LARGEST_FIREBALL_M: f32 = 6.0;
const SOOT: Vec3 = Vec3::new(0.035, 0.03, 0.035);

/// Effects that all start from one moving point.
struct Site<'a> {
    effects: &'a mut Effects,
    at: Vec2,
    velocity: Vec2,
}

impl Site<'_> {
    fn flare(&mut self, shape: Shape, radius_m: f32, lifetime_s: f32, light: Vec3) -> &mut Self {
        self.effects.flare(Flare { shape, radius_m, lifetime_s, light }, self.at, self.velocity);
        self
    }

    fn throw(&mut self, times: usize, burst: Burst, velocity: Vec2, scatter_m_s: f32) -> &mut Self {
        self.effects
            .emit(burst.leaving(self.at, self.velocity).thrown(velocity, scatter_m_s), times);
        self
    }

    fn scatter(&mut self, times: usize, burst: Burst, scatter_m_s: f32) -> &mut Self {
        self.throw(times, burst, Vec2::ZERO, scatter_m_s)
    }

    fn fireball(&mut self, radius_m: f32) -> &mut Self {
        self.flare(Shape::Flash, radius_m * 3.2, 0.22, (FIRE + 0.25) * 3.0)
            .scatter(1, Burst::new(Particle::Smoke, radius_m * 0.9, 1.8, SOOT), radius_m * 2.6)
            .scatter(
                2,
                Burst::new(Particle::Fire, radius_m * 0.6, 0.65, FIRE * 1.5),
                radius_m * 5.0,
            )
            .scatter(2, Burst::new(Particle::Spark, 0.15, 0.6, SPARKS), radius_m * 17.0)
    }
}

pub(crate) fn show(event: &Event, view: View, effects: &mut Effects) {
    match event {
        Event::Arena(event) => show_fight(event, view, effects),
        Event::Run(News::Won) => {
            let at = view.player().map_or(Vec2::ZERO, |it| it.motion().position);
            for (ring, light) in [FIRE, Vec3::ONE, SHIELD].into_iter().enumerate() {
                let lifetime_s = 3.0 + 1.5 * ring as f32;
                Site { effects, at, velocity: Vec2::ZERO }.flare(
                    Shape::Ring,
                    22.0 * view.arena().ps(),
                    lifetime_s,
                    light * 0.7,
                );
            }
        }
        Event::Arrived(id) | Event::Rebuilt(id) => {
            let Some(vessel) = view.arena().vessel(*id) else { return };
            let (ship, motion) = (vessel.ship(), vessel.motion());
            let (radius_m, light) = (ship.mass().radius_m, paint(ship.layout().design()));
            ship.living().for_each(|(part, _)| effects.strike(*id, part, 1.6));
            Site { effects, at: motion.position, velocity: motion.velocity }
                .flare(Shape::Implosion, radius_m * 3.5, 0.45, light * 1.5)
                .flare(Shape::Streak, radius_m * 4.0, 0.5, light * 2.0)
                .scatter(4, Burst::new(Particle::Ember, 0.22, 1.0, light * 3.0), radius_m * 4.0);
        }
        _ => {}
    }
}

fn show_fight(event: &Fight, view: View, effects: &mut Effects) {
    match *event {
        Fight::ShellFired { ship, at, direction, .. } => {
            let velocity = view.arena().vessel(ship).map_or(Vec2::ZERO, |it| it.motion().velocity);
            Site { effects, at: at + direction * 0.6, velocity }
                .flare(Shape::Flash, 3.0, 0.1, (FIRE + 0.3) * 3.5)
                .throw(1, Burst::new(Particle::Fire, 0.5, 0.2, FIRE * 2.0), direction * 42.0, 7.0);
        }
        Fight::Hit { ship, part, by, weapon: Weapon::Beam, at, velocity, direction } => {
            let shooter = view.arena().vessel(by);
            let light = shooter.map_or(FIRE, |it| paint(it.ship().layout().design()));
            effects.strike(ship, part, 0.35);
            Site { effects, at, velocity }
                .flare(Shape::Flash, 2.6, 0.18, (light + 0.5) * 2.5)
                .throw(1, Burst::new(Particle::Spark, 0.11, 0.4, SPARKS), -direction * 14.0, 24.0);
        }
        Fight::Hit { ship, part, at, velocity, direction, .. } => {
            effects.strike(ship, part, 1.0);
            Site { effects, at, velocity }
                .flare(Shape::Flash, 5.0, 0.15, (FIRE + 0.4) * 3.5)
                .flare(Shape::Ring, 4.5, 0.25, (FIRE + 0.2) * 1.1)
                .scatter(1, Burst::new(Particle::Fire, 0.8, 0.35, FIRE * 1.6), 9.0)
                .throw(3, Burst::new(Particle::Spark, 0.14, 0.5, SPARKS), -direction * 16.0, 38.0);
        }
        Fight::PartDestroyed { ref design, at, velocity, .. } => {
            Site { effects, at, velocity }
                .flare(Shape::Flash, 2.0, 0.16, (FIRE + 0.2) * 2.0)
                .scatter(1, Burst::new(Particle::Ember, 0.24, 1.4, paint(design) * 2.2), 11.0);
        }
        Fight::Released { at, velocity, .. } => {
            Site { effects, at, velocity }.flare(Shape::Ring, 3.5, 0.3, Vec3::splat(0.9)).scatter(
                1,
                Burst::new(Particle::Spark, 0.1, 0.3, SPARKS),
                18.0,
            );
        }
        Fight::Shielded { at, velocity, .. } => {
            Site { effects, at, velocity }.flare(Shape::Flash, 4.0, 0.2, SHIELD * 2.5);
        }
        Fight::Burst { at, velocity, radius_m, style } => {
            burst(Site { effects, at, velocity }, radius_m, style)
        }
        Fight::Intercepted { at, .. } => {
            Site { effects, at, velocity: Vec2::ZERO }
                .flare(Shape::Flash, 3.0, 0.15, SHIELD * 4.0)
                .scatter(1, Burst::new(Particle::Spark, 0.1, 0.3, SPARKS), 22.0);
        }
        Fight::Veiled { ship, .. } => ripple(ship, Shape::Implosion, VOID, view, effects),
        Fight::Played { ship, note, .. } => {
            ripple(ship, Shape::Ring, songs::light_of(Song([note; 3]).how()) * 0.5, view, effects)
        }
        Fight::Enchanted { ship, song } => {
            ripple(ship, Shape::Implosion, songs::light_of(song.how()), view, effects)
        }
        Fight::Regrew { ship, part } => effects.strike(ship, part, 2.5),
        Fight::Exploded { at, velocity, radius_m } => {
            Site { effects, at, velocity }.fireball(radius_m.min(LARGEST_FIREBALL_M)).flare(
                Shape::Ring,
                radius_m + 2.0 * radius_m.min(LARGEST_FIREBALL_M),
                0.35,
                FIRE,
            );
        }
        Fight::Killed { ref design, at, velocity, radius_m, .. } => {
            let light = paint(design) + 0.12;
            Site { effects, at, velocity }
                .fireball(radius_m * 0.55)
                .flare(Shape::Flash, radius_m * 2.6, 0.4, (light + 0.5) * 2.5)
                .flare(Shape::Streak, radius_m * 7.0, 0.55, light * 3.0)
                .flare(Shape::Ring, 14.0 + radius_m * 3.0, 1.0, light * 1.6)
                .scatter(6, Burst::new(Particle::Spark, 0.18, 1.0, SPARKS), 70.0)
                .scatter(6, Burst::new(Particle::Ember, 0.25, 2.6, light * 3.0), 22.0);
        }
        _ => {}
    }
}

fn ripple(ship: ShipId, shape: Shape, light: Vec3, view: View, effects: &mut Effects) {
    if let Some(vessel) = view.arena().vessel(ship) {
        let (at, velocity) = (vessel.motion().position, vessel.motion().velocity);
        Site { effects, at, velocity }.flare(
            shape,
            2.4 * vessel.ship().mass().radius_m,
            0.4,
            light,
        );
    }
}

/// What a shell adds to the flash of any hit.
fn burst(mut site: Site, radius_m: f32, style: Style) {
    match style {
        Style::Plasma => site.scatter(
            3,
            Burst::new(Particle::Fire, 0.5 * radius_m, 0.6, PLASMA * 1.5),
            5.0 * radius_m,
        ),
        Style::Antimatter => site
            .fireball(radius_m)
            .flare(Shape::Streak, 6.0 * radius_m, 0.4, Vec3::splat(2.0))
            .flare(Shape::Ring, 4.0 * radius_m, 0.6, Vec3::ONE),
        Style::Bubble => site.flare(Shape::Implosion, 4.0 * radius_m, 0.4, VOID * 3.0),
        Style::Missile | Style::Mine => site.fireball(0.6 * radius_m),
        _ => &mut site,
    };
}
