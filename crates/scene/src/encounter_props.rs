//! Draws the props that encounters place in space, which encounter files call marks.

use glam::{Vec2, Vec3};
use hullsong_encounter::{Actor, MarkStyle};
use hullsong_game::RunView;
use hullsong_render::{
    CelestialSprite, Glow, GravitationalLens, PlanetStyle, Scene, StarStyle, linear_rgb,
};

use crate::{
    celestial_style::{light_direction, rock_style},
    geometry::{Circle, numbered_spokes, polygon, spokes},
};

/// The two stars of a merging binary touch after this long.
const BINARY_MERGE_S: f32 = 60.0;
/// No prop reaches farther from its centre than a comet's tail, which is this many radii long.
const COMET_TAIL_RADII: f32 = 9.0;

pub(crate) fn draw(run: RunView, lag_s: f32, scene: &mut Scene) {
    for encounter in run.encounters().active() {
        if let Some(haze) = encounter.stage.haze {
            scene.haze += linear_rgb(haze.rgb()) * encounter.stage_s().min(1.0);
        }
        for actor in &encounter.state.actors {
            let centre = actor.position - actor.velocity * lag_s;
            let range_m = COMET_TAIL_RADII * actor.radius_m + 2.0 * scene.camera.height_m;
            if let Some(style) = actor.look
                && centre.distance(scene.camera.centre) < range_m
            {
                let prop = Prop {
                    actor,
                    centre,
                    radius_m: actor.radius_m,
                    colour: linear_rgb(actor.colour.rgb()),
                    light_direction: light_direction(run.system().live(), centre),
                    time_s: scene.time_s,
                };
                prop.draw(style, scene);
            }
        }
    }
}

/// An actor as it is drawn in the current frame.
#[derive(Clone, Copy)]
struct Prop<'a> {
    actor: &'a Actor,
    centre: Vec2,
    radius_m: f32,
    colour: Vec3,
    light_direction: Vec2,
    time_s: f32,
}

impl Prop<'_> {
    fn draw(self, style: MarkStyle, scene: &mut Scene) {
        match style {
            MarkStyle::Beacon => self.draw_beacon(&mut scene.glows_behind),
            MarkStyle::Crate => self.draw_crate(&mut scene.glows_behind),
            MarkStyle::Cloud => self.draw_cloud(&mut scene.glows_behind),
            MarkStyle::Comet => self.draw_comet(&mut scene.glows_behind),
            MarkStyle::Creature => self.draw_creature(&mut scene.glows_behind),
            MarkStyle::Gate => self.draw_gate(&mut scene.glows_behind),
            MarkStyle::Zone => self.draw_zone(&mut scene.glows_behind),
            MarkStyle::Sights => self.draw_crosshair(&mut scene.glows_in_front),
            MarkStyle::Hole => self.draw_black_hole(scene),
            MarkStyle::Binary => self.draw_binary(scene),
            MarkStyle::Planet => self.draw_planet(scene),
            MarkStyle::Junk => self.draw_junk(scene),
            MarkStyle::Star => {
                scene.celestial_sprites.push(self.star().at(self.centre, self.radius_m))
            }
        }
    }

    fn outline(self, corners: usize, turns: f32, radius_m: f32) -> impl Iterator<Item = Glow> {
        let circle = Circle { centre: self.centre, radius_m };
        polygon(circle, corners, turns, 0.35 + 0.06 * radius_m, self.colour * 0.9)
    }

    fn star(self) -> CelestialSprite {
        CelestialSprite::star(StarStyle {
            surface: self.colour * 1.3,
            corona: self.colour,
            corona_extent: 1.2,
            spots: 0.4,
            ..StarStyle::default()
        })
    }

    fn rock_style(self) -> PlanetStyle {
        PlanetStyle { lowland: self.colour * 0.25, highland: self.colour * 0.8, ..rock_style() }
    }

    fn draw_beacon(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, time_s, .. } = self;
        let ping = (0.6 * time_s).fract();
        glows.extend(self.outline(3, 0.05 * time_s, radius_m));
        glows.extend(self.outline(3, 0.5 - 0.08 * time_s, 0.55 * radius_m));
        glows.push(Glow::halo(centre, radius_m, colour * 2.5));
        glows.push(Glow::ring(
            centre,
            3.5 * radius_m * ping,
            0.5 * radius_m,
            colour * (1.0 - ping) * 0.6,
        ));
    }

    fn draw_crate(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, time_s, .. } = self;
        glows.push(Glow::halo(
            centre,
            2.5 * radius_m,
            colour * (0.35 + 0.25 * (4.0 * time_s).sin()),
        ));
        glows.push(Glow::square(centre, 0.3 * radius_m, colour * 2.0));
        glows.extend(self.outline(4, 0.03 * time_s, radius_m));
    }

    fn draw_cloud(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, time_s, .. } = self;
        for (puff, direction) in numbered_spokes(9, 0.01 * time_s) {
            let puff_radii = 0.45 + 0.2 * (0.7 * time_s + 2.0 * puff).sin();
            let puff_centre = centre + direction * puff_radii * radius_m;
            glows.push(Glow::halo(puff_centre, 0.95 * radius_m, colour * 0.3));
            let speck_radii = (0.15 * time_s + 0.37 * puff).fract();
            let speck = centre + direction.perp() * speck_radii * radius_m;
            glows.push(Glow::halo(speck, 0.06 * radius_m, colour * 6.0 * (1.0 - speck_radii)));
        }
    }

    fn draw_comet(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, .. } = self;
        let backward = -self.actor.velocity.normalize_or(Vec2::X);
        let tail_end = centre + backward * COMET_TAIL_RADII * radius_m;
        glows.extend([
            Glow::cone(centre, tail_end, 2.5 * radius_m, colour * 0.8),
            Glow::halo(centre, 2.5 * radius_m, colour * 1.5),
            Glow::disc(centre, 0.5 * radius_m, colour + 0.3),
        ]);
    }

    /// Draws a jellyfish: a bell that pulses faster when it gives chase, with trailing tendrils.
    fn draw_creature(self, glows: &mut Vec<Glow>) {
        let Self { centre, colour, .. } = self;
        let pulse_rate = if self.actor.chase_speed_m_s == 0.0 { 1.6 } else { 6.0 };
        // The radius doubles as a seed, so that the creatures of a herd differ in phase and
        // heading.
        let phase = self.time_s * pulse_rate + self.radius_m;
        let backward = -self.actor.velocity.normalize_or(Vec2::from_angle(self.radius_m));
        let radius_m = self.radius_m * (0.85 + 0.07 * phase.sin());
        for tendril in (-3..=3_i8).map(f32::from) {
            let joint = |step: f32| {
                let sway = 0.2 * tendril + 0.04 * step * (phase - step + tendril).sin();
                centre
                    + backward * radius_m * (0.5 + 0.36 * step)
                    + backward.perp() * radius_m * sway
            };
            for step in (0..6_u8).map(f32::from) {
                let colour = colour * (1.5 - 0.22 * step);
                glows.push(Glow::streak(joint(step), joint(step + 1.0), 0.11 * radius_m, colour));
            }
        }
        glows.extend([
            Glow::halo(centre, 2.0 * radius_m, colour * 0.4),
            Glow::disc(centre, radius_m, colour * 0.1),
            Glow::ring(centre, radius_m, 0.35 * radius_m, colour * 1.2),
        ]);
        for direction in spokes(5, 0.02 * phase) {
            let organ = centre + direction * 0.35 * radius_m;
            glows.push(Glow::halo(organ, 0.3 * radius_m, colour * 2.5 + 0.2));
        }
    }

    fn draw_gate(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, time_s, .. } = self;
        glows.push(Glow::dark_patch(centre, radius_m, 1.0));
        glows.extend(self.outline(7, 0.02 * time_s, radius_m));
        glows.extend(self.outline(7, -0.03 * time_s, 0.8 * radius_m));
        for phase in [0.0, 0.25, 0.5, 0.75] {
            let size = (0.4 * time_s + phase).fract();
            glows.push(Glow::ring(centre, 0.75 * radius_m * size, 0.2 * radius_m, colour * size));
        }
    }

    fn draw_zone(self, glows: &mut Vec<Glow>) {
        for direction in spokes(40, 0.01 * self.time_s) {
            glows.push(Glow::square(
                self.centre + direction * self.radius_m,
                0.5,
                self.colour * 2.0,
            ));
        }
    }

    /// Draws a crosshair with an inner ring that closes over two seconds.
    fn draw_crosshair(self, glows: &mut Vec<Glow>) {
        let Self { centre, radius_m, colour, .. } = self;
        for size in [1.0, (1.0 - self.actor.age_s / 2.0).max(0.05)] {
            glows.push(Glow::ring(centre, radius_m * size, 0.12 * radius_m, colour * 1.6));
        }
        for direction in spokes(4, 0.0) {
            let [from, to] = [0.8, 1.25].map(|radii| centre + direction * radii * radius_m);
            glows.push(Glow::beam(from, to, 0.4, colour));
        }
    }

    fn draw_black_hole(self, scene: &mut Scene) {
        let Self { centre, radius_m, colour, .. } = self;
        let sprite = CelestialSprite::black_hole(colour * 2.0 + 0.3, colour * 0.7);
        scene.celestial_sprites.push(sprite.rotated(0.3).at(centre, radius_m));
        scene.lensing = GravitationalLens { centre, einstein_radius_m: 1.9 * radius_m };
    }

    /// Draws two stars that spiral in, ever faster, inside spreading gravitational waves.
    fn draw_binary(self, scene: &mut Scene) {
        let Self { centre, radius_m, colour, time_s, .. } = self;
        let remaining = (1.0 - self.actor.age_s / BINARY_MERGE_S).max(0.0);
        for direction in spokes(2, -40.0 * remaining.powf(0.55)) {
            let position = centre + direction * radius_m * (0.25 + remaining.sqrt());
            scene.celestial_sprites.push(self.star().at(position, 0.3 * radius_m));
        }
        for phase in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
            let size = (0.3 * time_s + phase).fract();
            let colour = colour * 0.4 * (1.0 - size);
            scene.glows_behind.push(Glow::ring(
                centre,
                3.7 * radius_m * size,
                0.4 * radius_m,
                colour,
            ));
        }
    }

    fn draw_planet(self, scene: &mut Scene) {
        let style = PlanetStyle {
            lumpiness: 0.0,
            atmosphere: self.colour,
            cloud_cover: 0.4,
            ..self.rock_style()
        };
        let sprite = CelestialSprite::planet(style, self.light_direction);
        let sprite = sprite.with_seed(7).rotated(0.02 * self.time_s);
        scene.celestial_sprites.push(sprite.at(self.centre, self.radius_m));
    }

    /// Draws one large lump in a ring of small ones.
    fn draw_junk(self, scene: &mut Scene) {
        let Self { centre, radius_m, time_s, .. } = self;
        let lump =
            CelestialSprite::planet(self.rock_style(), self.light_direction).rotated(0.1 * time_s);
        scene.celestial_sprites.push(lump.at(centre, radius_m));
        for ((scrap, direction), seed) in numbered_spokes(11, 0.01 * time_s).zip(1..) {
            let position = centre + direction * radius_m * (1.0 + 0.2 * (3.0 * scrap).sin());
            let size_m = radius_m * (0.16 + 0.08 * (5.0 * scrap).sin());
            scene.celestial_sprites.push(lump.with_seed(seed).at(position, size_m));
        }
    }
}
