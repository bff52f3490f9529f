//! Whole jobs, counted in actions, and done with each device alone.

use hullsong_editor::DraftAnalysis;
use hullsong_ship::{Availability, Decal, StripePattern};

use super::{builder::TABS, *};

fn count(draft: &Draft, kind: &str) -> usize {
    draft.parts().filter(|(_, part)| part.prototype().kind == kind).count()
}

#[test]
fn every_part_is_a_click_on_its_tab_and_a_click_on_its_tile_away_and_has_a_clear_card() {
    let mut player = Builder::with_new_ship(Device::Mouse).player;
    let content = player.session.content.clone();
    let offered = content.catalogue().iter().filter(|part| {
        part.grade() == 1 && !part.is_hulk_core() && part.availability != Availability::Never
    });
    let mut missing = Vec::from_iter(offered.map(|part| &part.name));
    for tab in TABS {
        player.click(tab);
        let texts = player.texts();
        missing.retain(|&name| {
            let Some(tile) = texts
                .iter()
                .any(|(text, _)| text == name)
                .then(|| player.find_tile(name))
                .flatten()
            else {
                return true;
            };
            player.click_at(tile);
            assert!(
                player.has_card_of(name)
                    && player.sees("Mass")
                    && player.unclear_text_now().is_empty(),
                "{name}: {:?}",
                player.unclear_text_now()
            );
            false
        });
    }
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn a_block_of_ten_by_ten_is_one_drag_and_one_step_to_undo() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.tool("Rectangle");
        builder.drag([-5, -5], [4, 4]);
        assert_eq!(builder.actions, if device == Device::Mouse { 2 } else { 3 });
        assert_eq!(count(&builder.save_as("Slab"), "hull"), 99, "{device:?}");
        builder.player.hold(KeyCode::ControlLeft);
        (0..2).for_each(|_| builder.press("Undo", KeyCode::KeyZ, PadButton::LeftTrigger));
        builder.player.release(KeyCode::ControlLeft);
        assert_eq!(builder.save_as("Dot").parts().count(), 1, "{device:?}");
    }
}

#[test]
fn shift_draws_a_rectangle_and_two_taps_do_for_a_held_key() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.player.hold(KeyCode::ShiftLeft);
    builder.drag([1, 0], [3, 1]);
    builder.player.release(KeyCode::ShiftLeft);
    builder.player.tap(KeyCode::KeyH);
    for (corner, key) in [
        ([-1, 0], KeyCode::Enter),
        ([-9, 9], KeyCode::Escape),
        ([-1, 0], KeyCode::Enter),
        ([-2, 1], KeyCode::Enter),
    ] {
        builder.go_to(corner);
        builder.player.tap(key);
    }
    assert_eq!(count(&builder.save_as("Two"), "hull"), 10);
}

fn build_a_warship(builder: &mut Builder) {
    let rotate =
        |builder: &mut Builder| builder.press("Rotate", KeyCode::KeyR, PadButton::RightBumper);
    builder.zoom_out();
    builder.tool("Mirror");
    builder.tool("Rectangle");
    builder.drag([0, -5], [5, 4]);
    builder.place("Grand core", [0, -1]);
    builder.take("Capacitor");
    builder.drag([2, 3], [4, 3]);
    builder.place("Long tank", [2, -5]);
    builder.take("Beam lance");
    builder.drag([4, 5], [5, 5]);
    builder.take("Large thruster");
    builder.drag([1, -7], [4, -7]);
    rotate(builder);
    builder.drag([-5, 1], [-5, 1]);
    builder.drag([-5, -5], [-5, -5]);
    rotate(builder);
    builder.drag([9, 1], [9, 1]);
    builder.take("Armour");
    builder.drag([0, 1], [1, 4]);
    builder.drag([0, -3], [1, -5]);
    builder.drag([2, 0], [5, -2]);
    builder.tool("Triangle");
    builder.drag([0, 5], [2, 12]);
    builder.drag([6, 0], [11, -2]);
    builder.tool("Smooth");
}

#[test]
fn a_sound_warship_of_200_cells_takes_under_40_actions_and_each_device_builds_the_same() {
    let mut designs = Vec::new();
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        build_a_warship(&mut builder);
        if device == Device::Mouse {
            assert!(builder.actions < 40, "{}", builder.actions);
        }
        let saved = builder.save_as("Ship");
        let analysis =
            DraftAnalysis::of(&saved, builder.player.session.content.catalogue()).unwrap();
        assert_eq!(analysis.advice(), [], "{device:?}");
        assert!(
            analysis.layout().cells() >= 200 && analysis.stats().damage_per_s() > 900.0,
            "{}",
            analysis.layout().cells()
        );
        designs.push(saved.design());
    }
    assert!(designs.iter().all(|design| *design == designs[0]));
}

#[test]
fn a_selection_is_swapped_regraded_painted_and_saved_as_an_assembly() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.drag([1, 0], [3, 0]);
        builder.take("Laser");
        builder.tool("Select all");
        builder.tool("Swap for Laser");
        builder.tool("Grade up");
        builder.open_paint();
        builder.tool("Paint these");
        builder.tool("Save assembly");
        builder.type_answer("Row");
        builder.press("BUILD", KeyCode::Digit1, PadButton::LeftBumper);
        if device == Device::Mouse {
            builder.player.click("Row");
        } else {
            builder.press("", KeyCode::Tab, PadButton::North);
            builder.step(glam::IVec2::X);
            builder.press("", KeyCode::Enter, PadButton::South);
        }
        builder.drag([0, -1], [0, -1]);
        builder.tool("Deselect");
        builder.press("Cancel", KeyCode::Escape, PadButton::East);
        let saved = builder.save_as("Six");
        let painted = saved
            .parts()
            .filter(|(_, part)| part.prototype().kind == "laser-2" && part.colour().is_some());
        assert_eq!(painted.count(), 6, "{device:?}");
    }
}

#[test]
fn stripes_and_decals_are_chosen_in_the_paint_panel_and_saved() {
    let mut builder = Builder::with_new_ship(Device::Keys);
    builder.tool("Mirror");
    builder.drag([1, 0], [2, 0]);
    builder.open_paint();
    builder.player.tap(KeyCode::Tab);
    builder.step([0, 3].into());
    builder.player.tap(KeyCode::Enter);
    builder.step([0, -2].into());
    builder.player.tap(KeyCode::Enter);
    builder.drag([2, 0], [2, 0]);
    let saved = builder.save_as("Star");
    let decals =
        [-2, -1, 2].map(|x| saved.part(saved.part_at([x, 0].into()).unwrap()).unwrap().decal());
    assert_eq!(
        (saved.livery().stripes, decals),
        (StripePattern::Racing, [Some(Decal::Star), None, Some(Decal::Star)])
    );
}

#[test]
fn a_problem_leads_to_each_of_its_parts() {
    for device in DEVICES {
        let mut builder = Builder::with_new_ship(device);
        builder.drag([3, 0], [4, 0]);
        for nth in ["1 of ", "2 of "] {
            if device == Device::Mouse {
                builder.player.click("Show each of 2")
            } else {
                builder.tool("Next problem")
            }
            let texts = builder.player.texts();
            assert!(
                texts
                    .iter()
                    .any(|(text, _)| text.starts_with(nth) && text.contains("hull is loose")),
                "{device:?}"
            );
        }
        builder.player.tap(KeyCode::Delete);
        builder.tool("Select");
        let saved = builder.save_as("Less");
        assert_eq!([3, 4].map(|x| kind_at(&saved, [x, 0])), [Some("hull"), None], "{device:?}");
    }
}

#[test]
fn the_overlays_show_their_figures() {
    let mut player = Player::at_title();
    player.open_workshop(player.session.content.stock_ship("flagship-beam").cloned());
    player.wait(2.0);
    let mut figures = Vec::new();
    for _ in 0..5 {
        player.tap(KeyCode::KeyO);
        figures.push(
            player
                .texts()
                .iter()
                .filter(|(text, rect)| {
                    (400.0..950.0).contains(&rect.left())
                        && rect.top() < 600.0
                        && text.contains(|c: char| c.is_ascii_digit())
                })
                .count(),
        );
    }
    let [arcs, heat, load, cover, none] = figures[..] else { unreachable!() };
    assert!(
        heat >= none + 10 && load > none + 10 && cover == none + 1 && arcs == none,
        "{figures:?}"
    );
}
