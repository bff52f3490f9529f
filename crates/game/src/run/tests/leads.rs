//! Leads: where they go, how they are flown, what they pay, and the way back.

use hullsong_travel::{LEAD_TIME_LIMIT_S, Lead, Way};

use super::*;

impl TestRun {
    /// A run in a cleared system of a `tier`, on the road to the centre.
    fn with_lead(tier: u32) -> (Self, Lead) {
        let mut test = Self::without_encounters();
        let galaxy = test.galaxy();
        let road = galaxy.route_to_centre().iter().copied();
        test.warp(road.skip(1).find(|&system| galaxy.tier(system) == tier).unwrap());
        test.kill_enemies();
        let lead = test.run().leads().offered().unwrap();
        (test, lead)
    }

    /// Follows a `lead` to its end, flying toward its star times `sign`.
    fn fly_lead(&mut self, lead: Lead, sign: f32) -> f32 {
        assert_eq!(self.order(Order::FollowLead), Ok(0));
        self.resume_transit();
        self.make_invulnerable();
        let mut real_s = 0.0;
        while self.is_in_transit() {
            let offset = (lead.to.middle() - self.run().navigator().position_ly()).as_vec2();
            let height = self.run().travel().transit().unwrap().height();
            let climbs = height.is_some_and(|(height, _)| height < 3.0);
            real_s += TICK_S / self.0.view().time_scale() as f32;
            self.steer(sign * offset.normalize(), sign * offset.normalize(), [climbs, false]);
        }
        real_s
    }
}

#[test]
fn no_way_repeats_in_a_galaxy_and_all_twelve_come_up_across_galaxies() {
    let mut all = BTreeSet::new();
    for seed in 1..=4 {
        let galaxy = Galaxy::new(seed);
        let ways = BTreeSet::from_iter((1..=10).map(|tier| Lead::way_of_tier(tier, &galaxy)));
        assert_eq!(ways.len(), 10);
        all.extend(ways);
    }
    assert_eq!(all.len(), 12);
    assert!(!all.contains(&Way::Ferry));
}

#[test]
fn each_tier_has_a_lead_that_reaches_a_star_off_the_road_and_pays_once() {
    for tier in 1..=9 {
        let (mut test, lead) = TestRun::with_lead(tier);
        assert!(!test.galaxy().route_to_centre().contains(&lead.to));
        let real_s = test.fly_lead(lead, 1.0);
        assert_eq!((test.square(), test.run().system().tier()), (lead.to, tier), "{lead:?}");
        assert!(real_s < 30.0, "{lead:?} took {real_s} s");
        assert_eq!(test.run().stats().ways(), [lead.way]);

        test.make_invulnerable();
        // Some ways end far from the field, where its enemies are not in the arena yet.
        test.go_to_portal();
        test.wait(1.0);
        let prize = test.run().leads().prize(lead);
        let events = test.kill_enemies();
        assert!(events.contains(&RunEvent::LeadClaimed(prize)), "{lead:?}: {events:?}");
        assert_eq!(test.order(Order::ReturnFromLead), Ok(0));
        assert_eq!(test.square(), lead.from);
        assert_eq!(test.order(Order::FollowLead), Err(Refusal::NoLead));
    }
}

#[test]
fn a_ship_that_misses_comes_back_and_the_third_miss_ends_the_lead() {
    let galaxy = TestRun::new().galaxy();
    let is_flown =
        |&tier: &u32| matches!(Lead::way_of_tier(tier, &galaxy), Way::Ftl | Way::Catapult);
    let (mut test, lead) = TestRun::with_lead((1..=9).find(is_flown).unwrap());
    test.drain_stores();
    for tries_left in [2, 1, 0] {
        let flown = test.run().leads().offered().unwrap();
        assert!(test.fly_lead(flown, -1.0) <= LEAD_TIME_LIMIT_S + 1.0);
        assert_eq!((test.square(), test.run().leads().tries_left(lead)), (lead.from, tries_left));
    }
    assert_eq!(test.run().leads().offered(), None);
    assert_eq!(test.run().stats().ways(), []);
}

#[test]
fn home_has_no_lead_and_no_way_back() {
    let mut test = TestRun::new();
    test.kill_enemies();
    assert_eq!(test.order(Order::FollowLead), Err(Refusal::NoLead));
    assert_eq!(test.order(Order::ReturnFromLead), Err(Refusal::NoLead));
}
