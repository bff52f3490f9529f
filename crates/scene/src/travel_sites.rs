//! Draws the places in a system where a trip can start: wormhole mouths, stargates and the rest.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use hullsong_galaxy::{Address, DialResponse};
use hullsong_game::{Dialling, Site, Slingshot, TravelView};
use hullsong_render::{Glow, GravitationalLens, Scene, linear_rgb};

use crate::{geometry::Circle, structures};

const STARGATE_STEEL: Vec3 = Vec3::new(0.16, 0.2, 0.26);
const SLINGSHOT_DOTS: usize = 72;

/// The display colour of a travel site, in the world and in the UI.
pub fn colour_of_site(site: Site) -> [u8; 3] {
    match site {
        Site::Wormhole(_) => [0xc8, 0x90, 0xff],
        Site::Stargate => [0x70, 0xe0, 0xff],
        Site::Jumpgate => [0xff, 0x70, 0x70],
        Site::Catapult => [0xff, 0xc0, 0x60],
        Site::Twin => [0xff, 0xa0, 0xe0],
        Site::Wanderer => [0x90, 0xf0, 0xa0],
    }
}

pub(crate) fn draw(travel: TravelView, lag_s: f32, scene: &mut Scene) {
    let radius_m = travel.site_radius_m();
    for (site, place) in travel.sites() {
        let centre = place.at - place.velocity * lag_s;
        if centre.distance(scene.camera.centre) > 2.0 * (radius_m + scene.camera.height_m) {
            continue;
        }
        let shape = SiteShape { centre, radius_m, colour: linear_rgb(colour_of_site(site)) };
        match site {
            Site::Wormhole(_) => shape.draw_wormhole_mouth(scene),
            Site::Stargate => shape.draw_stargate(travel.dialling(), scene),
            Site::Jumpgate => shape.draw_jumpgate(scene),
            Site::Catapult => shape.draw_catapult(scene),
            Site::Twin => shape.draw_twin(scene),
            Site::Wanderer => {
                draw_wandering_region(
                    Circle { centre, radius_m: radius_m * 1.4 },
                    shape.colour,
                    scene,
                );
            }
        }
    }
    if let Some(slingshot) = travel.slingshot() {
        draw_slingshot_ring(slingshot, scene);
    }
}

/// Draws the circle to pass within for a black hole's slingshot. It brightens as the pass goes on.
fn draw_slingshot_ring(slingshot: Slingshot, scene: &mut Scene) {
    let colour = Vec3::new(0.3, 0.8, 1.0) * (1.0 + 4.0 * slingshot.fraction());
    for dot in 0..SLINGSHOT_DOTS {
        let direction = Vec2::from_angle(TAU * dot as f32 / SLINGSHOT_DOTS as f32);
        let position = slingshot.centre + direction * slingshot.radius_m;
        scene.glows_behind.push(Glow::square(position, slingshot.radius_m * 0.014, colour));
    }
}

/// Draws the iridescent skin of the wandering region, which looks the same from inside and outside.
pub(crate) fn draw_wandering_region(circle: Circle, colour: Vec3, scene: &mut Scene) {
    let Circle { centre, radius_m } = circle;
    let layers = [colour, Vec3::new(0.2, 0.3, 0.8), Vec3::new(0.6, 0.5, 0.1)];
    for (layer, tint) in layers.into_iter().enumerate() {
        let wobble = Vec2::from_angle(0.4 * scene.time_s + 2.1 * layer as f32) * 0.035 * radius_m;
        scene.glows_behind.push(Glow::ring(centre + wobble, radius_m, radius_m * 0.3, tint * 0.35));
    }
}

/// The position, size and colour that a site is drawn with.
#[derive(Clone, Copy)]
struct SiteShape {
    centre: Vec2,
    radius_m: f32,
    colour: Vec3,
}

impl SiteShape {
    /// The point that is `turns` anticlockwise from the top, and `radii` from the centre.
    fn point(self, turns: f32, radii: f32) -> Vec2 {
        self.centre + Vec2::from_angle(TAU * turns).perp() * self.radius_m * radii
    }

    fn circle(self) -> Circle {
        Circle { centre: self.centre, radius_m: self.radius_m }
    }

    fn draw_wormhole_mouth(self, scene: &mut Scene) {
        let Self { centre, radius_m, colour } = self;
        scene.lensing = GravitationalLens { centre, einstein_radius_m: radius_m * 1.1 };
        scene.glows_behind.push(Glow::dark_patch(centre, radius_m * 1.2, 1.0));
        // Rings sink toward a point that circles off centre, which gives the throat depth.
        for ring in 0..7 {
            let size = (ring as f32 / 7.0 - 0.12 * scene.time_s).rem_euclid(1.0);
            let offset = Vec2::from_angle(0.5 * scene.time_s) * radius_m * 0.25 * (1.0 - size);
            let colour = colour * (4.0 * size * (1.0 - size)).min(1.0);
            let ring =
                Glow::ring(centre + offset, radius_m * size * size, radius_m * 0.12 * size, colour);
            scene.glows_behind.push(ring);
        }
    }

    fn draw_jumpgate(self, scene: &mut Scene) {
        let pulse = 0.5 + 0.2 * (2.0 * scene.time_s).sin();
        scene.glows_behind.push(Glow::halo(self.centre, self.radius_m, self.colour * pulse));
        for pylon in [0.125, 0.375, 0.625, 0.875] {
            let [from, to] = [pylon, pylon + 0.25].map(|turns| self.point(turns, 0.92));
            scene.glows_behind.push(Glow::streak(
                from,
                to,
                0.03 * self.radius_m,
                self.colour * pulse,
            ));
        }
        structures::draw_jumpgate(self.circle(), self.colour, scene);
    }

    fn draw_catapult(self, scene: &mut Scene) {
        let Self { centre, radius_m, colour } = self;
        structures::draw_catapult(self.circle(), colour, scene);
        for phase in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
            let size = (0.3 * scene.time_s + phase).fract();
            scene.glows_behind.push(Glow::ring(
                centre,
                radius_m * size,
                radius_m * 0.05,
                colour * 0.4,
            ));
        }
    }

    fn draw_twin(self, scene: &mut Scene) {
        let Self { centre, radius_m, colour } = self;
        scene.glows_behind.push(Glow::ring(centre, radius_m, radius_m * 0.2, colour * 0.4));
        for phase in [0.0, 0.5] {
            let orbiter = self.point(phase + 0.1 * scene.time_s, 0.7);
            scene.glows_behind.extend([
                Glow::halo(orbiter, radius_m * 0.5, colour * 1.5),
                Glow::square(orbiter, radius_m * 0.12, colour * 2.0),
            ]);
        }
    }

    /// Draws a ring with a lamp for each digit of an address. The lamps' colour and the pool of
    /// light inside the ring show the gate's response.
    fn draw_stargate(self, dialling: Option<Dialling>, scene: &mut Scene) {
        let Self { centre, radius_m, colour } = self;
        let response = dialling.and_then(|dialling| dialling.response());
        let blink = |hz: f32| 0.5 + 0.5 * (TAU * hz * scene.time_s).sin();
        let (lamp_colour, pool_brightness) = match response {
            None => (Vec3::new(2.4, 1.2, 0.2), 0.0),
            Some((DialResponse::Own, _)) => (Vec3::splat(2.0), 0.0),
            Some((DialResponse::TooLarge, _)) => (Vec3::new(3.0, 0.1, 0.1), 0.0),
            Some((DialResponse::Malformed, _)) => (Vec3::new(2.4, 1.8, 0.1) * blink(2.5), 0.0),
            Some((DialResponse::NoGate, age_s)) => {
                (colour * (1.5 - age_s).max(0.0), (0.7 - age_s).max(0.0))
            }
            Some((DialResponse::Locked, _)) => (Vec3::new(1.6, 0.3, 2.4) * blink(1.2), 0.1),
            Some((DialResponse::Open, age_s)) => (colour * 3.0, (3.0 * age_s).min(1.0)),
        };
        structures::draw_stargate(self.circle(), Address::DIGITS, colour, scene);
        let glows = &mut scene.glows_behind;
        glows.extend([
            Glow::ring(centre, radius_m, radius_m * 0.06, colour * 0.7),
            Glow::ring(
                centre,
                radius_m * 0.98,
                radius_m * 2.5,
                lamp_colour * 0.25 * pool_brightness,
            ),
        ]);
        for phase in [0.0, 0.25, 0.5, 0.75] {
            let size = (0.7 * scene.time_s + phase).fract();
            glows.push(Glow::ring(
                centre,
                radius_m * size,
                radius_m * 0.2,
                colour * pool_brightness,
            ));
        }
        let lit_lamps = dialling.map_or(0, |dialling| dialling.lamps());
        for lamp in 0..Address::DIGITS {
            let spoke =
                Vec2::from_angle(-TAU * lamp as f32 / Address::DIGITS as f32).perp() * radius_m;
            let is_lit = lamp < lit_lamps || response.is_some();
            let colour = if is_lit { lamp_colour + STARGATE_STEEL } else { STARGATE_STEEL * 1.5 };
            for side in [-0.07, 0.07] {
                let tip = centre + spoke * 1.16 + spoke.perp() * side;
                glows.push(Glow::beam(centre + spoke * 0.96, tip, radius_m * 0.04, colour));
            }
        }
    }
}
