//! What the workshop's overlays measure.

use hullsong_editor::HeatTrial;

use super::*;

fn analysis_of(rows: &[&str]) -> DraftAnalysis {
    DraftAnalysis::of(&Draft::of(&layout_of(&ascii_ship(rows))), content().catalogue())
        .expect("the draft has parts")
}

#[test]
fn cover_is_the_health_on_the_way_to_the_core_and_firepower_follows_the_lanes() {
    let health = |kind| content().catalogue().get(kind).unwrap().health;
    let ship = analysis_of(&["LhL", "hhh", "hCh"]);
    let bearings = ship.coverage().bearings();
    let [ahead, starboard, astern] =
        [0, 1, 2].map(|quarters| bearings[quarters * bearings.len() / 4]);
    assert_eq!(
        [ahead.cover, starboard.cover, astern.cover],
        [2.0 * health("hull"), health("hull"), 0.0]
    );
    assert_eq!(
        [ahead.damage_per_s, astern.damage_per_s],
        [
            2.0 * content().catalogue().get("laser").unwrap().machines.gun.unwrap().damage_per_s(),
            0.0
        ]
    );
    assert!(ship.coverage().weakest().unwrap().direction.y < 0.0);

    let blocked = analysis_of(&["hhh", "LhL", "hCh"]);
    assert_eq!(blocked.coverage().bearings()[0].damage_per_s, 0.0);
}

#[test]
fn the_heat_trial_finds_that_a_radiator_cools_a_gun() {
    let hottest = |beside: &str| {
        let ship = ascii_ship(&["*L*", "BCB", "BBB"]).replace('*', beside);
        let mut trial = HeatTrial::new(layout_of(&ship), content().rules().ships());
        while !trial.is_over() {
            trial.advance();
        }
        trial.hottest()
    };
    let [insulated, cooled] = ["armour", "radiator"].map(hottest);
    assert!(cooled > 0.0 && cooled < 0.8 * insulated, "{cooled} {insulated}");
}
