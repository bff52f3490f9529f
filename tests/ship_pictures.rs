//! How ships are drawn, read back pixel by pixel: relief, light, damage and moving parts.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use hullsong_content::{Content, Source};
use hullsong_render::{Camera, CellState, KeyLight, Picture, PointLight, Quality, Renderer, Scene};
use hullsong_scene::{ComfortOptions, PartVisibility, PreviewScene, part_portrait};
use hullsong_ship::{Colour, Layout, Ship};

use crate::{
    pictures::{GPU, Greyscale},
    support::{
        ObservedGame, ScenarioBuilder, ascii_ship, content, enemy, layout_of, mean, part_of,
        player, stock,
    },
};

/// A scene of one `ship` on black, with its first cell at the origin and light from the left.
fn scene_of(ship: &Ship, height_m: f32) -> Scene {
    let centre = ship.layout().origin().as_vec2() + ship.layout().grid().size().as_vec2() / 2.0;
    let preview = PreviewScene::new(Camera::new(centre, height_m), 0.0);
    let key_light = KeyLight { direction: Vec2::NEG_X, colour: Vec3::ONE };
    let scene = preview.with_parts(ship, |_| PartVisibility::Solid).into_scene();
    Scene { key_light, has_backdrop_stars: false, nebula_brightness: 0.0, ..scene }
}

fn drawn(rows: &[&str], kind: &str) -> Ship {
    Ship::new(layout_of(&ascii_ship(rows).replace('*', kind)))
}

/// Armour four cells wide, and to its right a deck that is enclosed by hull.
fn slab_beside_deck() -> Ship {
    drawn(&[&["AAAAhhhh"; 8][..], &["AAAAhhCh"]].concat(), "")
}

#[test]
fn armour_joins_into_one_slab_whose_bevel_faces_the_star_and_which_casts_a_shadow() {
    let mut scene = scene_of(&slab_beside_deck(), 10.0);
    let from_left = Greyscale::of(&scene);
    scene.key_light.direction = Vec2::X;
    let from_right = Greyscale::of(&scene);
    let column = |picture: &Greyscale, x| {
        mean((0..40).map(|step| picture.at(Vec2::new(x, 2.5 + 0.1 * step as f32))))
    };
    let gain = |x| column(&from_left, x) / column(&from_right, x);
    assert!(gain(0.25) > 1.4 && gain(3.75) < 0.7, "{} {}", gain(0.25), gain(3.75));
    // Had each cell a bevel of its own, these would lean to the left or to the right.
    for x in [0.85, 1.15, 1.85, 2.15, 2.85, 3.15] {
        assert!((gain(x) - 1.0).abs() < 0.05, "{x}: {}", gain(x));
    }
    assert!(gain(4.06) < 0.85 && gain(5.5) > 0.9, "{} {}", gain(4.06), gain(5.5));
}

#[test]
fn a_flash_lights_the_hull_near_it_only() {
    let mut scene = scene_of(&slab_beside_deck(), 10.0);
    let unlit = Greyscale::of(&scene);
    let near = Vec2::new(2.0, 7.5);
    scene.lights.push(PointLight { centre: near, radius_m: 4.0, colour: Vec3::splat(4.0) });
    let lit = Greyscale::of(&scene);
    let far = Vec2::new(2.0, 1.5);
    assert!(lit.at(near) > unlit.at(near) + 15.0 && (lit.at(far) - unlit.at(far)).abs() < 4.0);
}

#[test]
fn a_destroyed_part_leaves_a_ragged_edge_and_the_rest_is_unchanged() {
    let mut ship = slab_beside_deck();
    let whole = Greyscale::of(&scene_of(&ship, 10.0));
    for (index, part) in ship.layout().clone().parts().iter().enumerate() {
        ship.damage_part(index, if part.centre().x < 2.0 { f32::MAX } else { 0.0 });
    }
    let torn = Greyscale::of(&scene_of(&ship, 10.0));
    let edge_x =
        |y| (0..80).map(|step| 0.05 * step as f32).find(|&x| torn.at(Vec2::new(x, y)) > 70.0);
    let edges = Vec::from_iter((10..80).filter_map(|step| edge_x(0.1 * step as f32)));
    let middle = mean(edges.iter().copied());
    assert!((1.4..2.4).contains(&middle), "{middle}");
    assert!(mean(edges.iter().map(|x| (x - middle).abs())) > 0.06, "{edges:?}");
    let deck = Vec2::new(5.5, 4.5);
    assert!((torn.at(deck) - whole.at(deck)).abs() < 4.0);
}

#[test]
fn every_state_of_a_part_can_be_told_apart_without_colour() {
    let plain = scene_of(&drawn(&["AAA", "ACA", "AAA"], ""), 10.0);
    let in_state = |state: CellState, power| {
        let mut scene = plain.clone();
        let hull = &mut scene.hulls[0];
        hull.cells.states = vec![state; hull.cells.states.len()].into();
        hull.power = power;
        Greyscale::of(&scene)
    };
    let intact = CellState::INTACT;
    let states = [
        (intact, 1.0),
        (intact.with_damage(0.7), 1.0),
        (intact.with_heat(1.0), 1.0),
        (intact, 0.0),
    ];
    let pictures = states.map(|(state, power)| in_state(state, power));
    for (index, picture) in pictures.iter().enumerate() {
        for (other_index, other) in pictures[..index].iter().enumerate() {
            assert!(picture.differences(other).len() > 1000, "{index} looks like {other_index}");
        }
    }
}

#[test]
fn an_empty_magazine_shows_no_shells() {
    let mut ship = drawn(&["*  ", "hC "], "large-magazine");
    let rack = ship.layout().parts()[part_of(&ship, "large-magazine")].centre();
    let brightness = |ship: &Ship| {
        let picture = Greyscale::of(&scene_of(ship, 6.0));
        mean((-7..=7).map(|step| picture.at(rack + Vec2::new(0.1 * step as f32, 0.42))))
    };
    let full = brightness(&ship);
    assert!(ship.pay(ship.stores().held()));
    assert!(brightness(&ship) < 0.5 * full, "{} of {full}", brightness(&ship));
}

#[test]
fn a_turret_tracks_its_target_and_a_cannon_recoils() {
    let gunner = ascii_ship(&["K*", "MC", "BB"]).replace('*', "turret");
    let ships = [player(&gunner, "vulture"), enemy("fly-1", "idle", [0.0, 3.0]).invulnerable()];
    let mut observed = ObservedGame::of(&ScenarioBuilder::new(1, 60.0, ships));
    let mut origins = Vec::new();
    let mut has_turned = false;
    for _ in 0..60 {
        observed.run(0.05);
        let hull = observed.scene(ComfortOptions::default()).hulls.swap_remove(0);
        let barrel_of_cannon =
            hull.fittings.iter().find(|fitting| fitting.cell.to_array() == [0, 2]);
        origins.push(barrel_of_cannon.unwrap().origin.y);
        has_turned |= hull.fittings.iter().any(|fitting| fitting.forward.x.abs() > 0.01);
    }
    let is_at_rest = |y: &f32| (y - 2.5).abs() < 1e-3;
    assert!(has_turned && origins.iter().any(is_at_rest) && origins.iter().any(|&y| y < 2.4));
}

#[test]
fn a_ship_does_not_shimmer_as_the_camera_zooms() {
    let ship = Ship::new(stock("flagship-beam"));
    let mut scene = scene_of(&ship, 100.0);
    let mut renderer = Renderer::new(&GPU, Picture::FORMAT, Quality::Low);
    let mut pixels_at = |height_m| {
        scene.camera.height_m = height_m;
        Picture::render_with(&mut renderer, &scene, UVec2::splat(640), &GPU).unwrap()
    };
    // The first two pairs straddle a change of bake, and the rest are from 6 down to 1.5 pixels a cell.
    for height_m in [20.0, 40.0, 105.0, 160.0, 270.0, 430.0] {
        // The step moves the ship's ends by a tenth of a pixel or less.
        let step_m = 0.1 * height_m * height_m / 640.0 / 16.0;
        let [nearer, farther] = [-0.5, 0.5].map(|side| pixels_at(height_m + side * step_m));
        let pairs = nearer.rgba().chunks(4).zip(farther.rgba().chunks(4));
        let on_ship = pairs.filter(|(pixel, _)| pixel[1] > 40);
        let jumps = mean(on_ship.map(|(one, other)| f32::from(one[1].abs_diff(other[1]) > 24)));
        assert!(jumps < 0.02, "{height_m} m: {jumps}");
    }
}

/// The pixels of a part's icon.
fn icon_of(kind: &str, content: &Content, renderer: &mut Renderer) -> Vec<u8> {
    let portrait =
        part_portrait(content.catalogue().get(kind).expect("it is a part"), Colour::default());
    let sheet = renderer.draw_portraits(&[(&portrait, UVec2::splat(40))]);
    Picture::read_back(&sheet.texture, &GPU).expect("the sheet can be read").rgba().into()
}

#[test]
fn every_part_has_an_icon_of_its_own() {
    let content = content();
    let mut renderer = Renderer::new(&GPU, Picture::FORMAT, Quality::Low);
    let kinds = content.catalogue().iter().filter(|part| part.grade() == 1).map(|part| &part.kind);
    let icons = Vec::from_iter(kinds.map(|kind| (kind, icon_of(kind, &content, &mut renderer))));
    for (index, (kind, icon)) in icons.iter().enumerate() {
        assert!(icon.chunks(4).filter(|pixel| pixel[3] > 128).count() > 100, "{kind}");
        for (other_kind, other) in &icons[..index] {
            let differing =
                icon.iter().zip(other).filter(|(one, other)| one.abs_diff(**other) > 24);
            assert!(differing.count() > 30, "{kind} looks like {other_kind}");
        }
    }
}

fn with_mod(keys: &str) -> Content {
    let text = format!("kind = 'own'\nprice = 9\nmass_kg = 99\nhealth = 99\n{keys}");
    Content::with_mods(vec![Source::new("own.toml", text.as_bytes())])
        .expect("the stock content loads")
}

#[test]
fn a_mod_is_drawn_from_its_model_or_else_from_its_glyph_and_drawing() {
    let looks = [
        "",
        "glyph = 'armour'",
        "glyph = 'core'",
        "glyph = 'nozzle'",
        "glyph = 'lens'",
        "glyph = 'barrel'",
        "glyph = 'tank'",
        "glyph = 'shells'",
        "glyph = 'bolt'",
        "glyph = 'dynamo'",
        "drawing = { colour = '#ffffff', lines = [[-3, -3, 3, 3]] }",
        "glyph = 'core'\nmodel = [{ shape = 'capsule', size = [0.3, 0.9], colour = '#ff0000' }]",
    ];
    let mut renderer = Renderer::new(&GPU, Picture::FORMAT, Quality::Low);
    let icons = looks.map(|keys| icon_of("own", &with_mod(keys), &mut renderer));
    assert_eq!(std::collections::BTreeSet::from(icons).len(), looks.len());
}

#[test]
fn the_largest_design_is_drawn_whole() {
    let row = "A".repeat(128);
    let last_row = row.replacen('A', "C", 1);
    let rows = [&[row.as_str(); 127][..], &[&last_row]].concat();
    let layout: Arc<Layout> = layout_of(&ascii_ship(&rows));
    let picture = Greyscale::of(&scene_of(&Ship::new(layout), 140.0));
    assert!(
        [[3.0, 3.0], [125.0, 3.0], [3.0, 125.0], [125.0, 125.0]]
            .iter()
            .all(|&corner| picture.at(corner.into()) > 60.0)
    );
}
