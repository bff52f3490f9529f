//! The system map, the dial and the list of ways, by each device.

use hullsong_game::{Site, Way};

use super::*;

impl Player {
    /// Flies there by the autopilot, given the controls for the system map, down and choose.
    pub(super) fn fly_to_the_stargate(&mut self, system: Control, [down, choose]: [Control; 2]) {
        let rows_before = self.run().system().portals().count()
            + 1
            + self.run().travel().sites().position(|(site, _)| site == Site::Stargate).unwrap();
        self.taps(&[vec![system], vec![down; rows_before], vec![choose]].concat());
        self.wait(20.0);
        assert_eq!(self.run().travel().site_in_reach(), Some(Site::Stargate));
    }
}

#[test]
fn keys_and_a_pad_each_fly_to_the_stargate_and_dial_it() {
    use {KeyCode::*, PadButton::*};
    let devices = [
        [KeyF, ArrowDown, ArrowRight, Enter, KeyE].map(Control::Key),
        [West, Down, Right, South, South].map(Control::Pad),
    ];
    for [system, down, right, choose, interact] in devices {
        let mut player = Player::on_a_run();
        player.fly_to_the_stargate(system, [down, choose]);
        player.taps(&[[interact, right].as_slice(), &[choose; 12]].concat());
        player.assert_text_is_clear();
        assert!(player.reads("1111 1111 1111"));
        player.taps(&[choose]);
        player.wait(0.1);
        assert_eq!(player.run().travel().dialling().unwrap().address().digits(), [1; 12]);
        player.wait(8.0);
        player.taps(&[interact, down, right, choose, choose]);
        player.wait(1.0);
        assert!(player.reads("The gate chimes"), "the book has its own address");
    }
}

#[test]
fn the_list_of_ways_sets_out_at_sublight_and_the_hud_says_how_to_stop() {
    let mut player = Player::on_a_run();
    player.tap(KeyCode::KeyJ);
    player.assert_text_is_clear();
    player.click("Sublight");
    player.wait(0.5);
    assert!(
        player.run().travel().transit().is_some_and(|transit| transit.way() == Way::Sublight)
            && player.sees("Drop out")
    );
    player.tap(KeyCode::KeyE);
    player.wait(0.1);
    assert!(player.run().travel().transit().is_none());
}
