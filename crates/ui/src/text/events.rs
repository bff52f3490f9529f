//! What the player is told of each event of a run.

use hullsong_content::{ShipFamily, Technology};
use hullsong_galaxy::{DialResponse, TIERS};
use hullsong_game::{Feat, Handicap, MissionResult, RunEvent, RunView};

use super::{counted, item_text, prize_text, sentence, system_warnings};
use crate::{theme::DANGER, widgets::Messages};

/// The first salvaged parts of a run come with a word on their use.
const SALVAGE_EXPLAINED_TIMES: u32 = 2;

/// Posts the messages for an event. `run` is the run just after it. Returns `None`, and posts
/// nothing, if the event names something that the content lacks.
pub(crate) fn post_run_event(
    event: &RunEvent,
    run: RunView,
    messages: &mut Messages,
) -> Option<()> {
    use RunEvent::*;
    let galaxy = run.galaxy();
    let catalogue = run.content().encounter_catalogue();
    let item_name = |id: &str| Some(item_text(catalogue.item(id)?, run).0);
    let people_name = |index: usize| Some(&run.peoples().all().get(index)?.name);
    match *event {
        Refused(ref refusal) => messages.warn(sentence(&refusal.to_string())),
        BlueprintLearnt(ref kind) => {
            let part = run.content().catalogue().get(kind).ok()?;
            let upgrade = " To replace those that you have, choose “Upgrade all” in its menu.";
            let advice = if part.grade() > 1 { upgrade } else { "" };
            let is_fitted = run.player().ship().is_ok_and(|ship| {
                ship.layout().parts().iter().any(|fitted| fitted.prototype().kind == *kind)
            });
            messages.append(if is_fitted {
                format!("{} is fitted.", part.name)
            } else {
                format!("You can now place the {}, in a refit.{advice}", part.name)
            });
        }
        ResourceBought(resource, amount) => {
            messages.info(format!("Took on {:.1} {}.", amount.units(), resource.name()))
        }
        Repaired(fee, 0) => messages.info(format!("Repaired for {fee} Pixels.")),
        Repaired(fee, left) => {
            let parts = counted(left, "part");
            messages.warn(format!("Repaired for {fee} Pixels, with {parts} left undone."));
        }
        ShopWarned(0) => messages
            .post("Trading post: “Last warning. One more shot, and we close for good.”", DANGER),
        ShopWarned(_) => messages.warn("Trading post: “Hold your fire.”"),
        ShopClosed => messages.post("Trading post: “We are closed. Gunners, answer them.”", DANGER),

        Hunted => {
            let text = "Hunters from the next tier are after you. They follow you through jumps.";
            messages.post(text, DANGER);
        }
        WaveCalled(count) => messages.post(
            format!(
                "{} about to jump in.",
                if count == 1 {
                    "Another enemy is".into()
                } else {
                    format!("{count} more enemies are")
                }
            ),
            DANGER,
        ),
        SuppliesSpilled(percent) => messages
            .info(format!("The Warden drops supplies: +{percent}% fuel, ammo and electricity.")),
        EnemyEscaped => messages.info("A crippled enemy got away. It pays no bounty."),
        Salvaged(ref kind, _) => {
            let name = &run.content().catalogue().get(kind).ok()?.name;
            if run.salvage().total_taken() <= SALVAGE_EXPLAINED_TIMES {
                messages.queue(format!("Salvaged: {name}. It is free to place in a refit, with no blueprint. Or sell it from Cargo."));
            } else {
                messages.append(format!("Salvaged: {name}."));
            }
        }
        WardenRepaired => messages.warn("The Warden has repaired itself too."),
        WardenDestroyed(tier) => {
            messages.announce("THE WARDEN FALLS");
            post_last_words(tier, run, messages);
        }
        PerkEarned => messages.append("You have earned a perk.".to_owned()),
        PerkGained(ref id, rank) => {
            let name = &run.content().perks().get(id)?.name;
            messages.info(if rank == 1 {
                format!("New perk: {name}.")
            } else {
                format!("{name} is now rank {rank}.")
            });
        }
        Won => {
            messages.announce("THE LAST WARDEN FALLS");
            post_last_words(TIERS, run, messages);
        }
        FeatAchieved(Feat::Kill, 1) => messages.queue_first(
            "You have found your first Voidsong. The songbook, in the pause menu, has its notes.",
        ),
        // A motif means nothing to a player who has no song yet.
        FeatAchieved(..) if !run.repertoire().can_sing() => {}
        FeatAchieved(feat, rank) => messages.queue(feat_text(feat, rank)),
        Researched(ref ids) => {
            for learnt in ids.iter().filter_map(|id| run.content().technologies().get(id)) {
                messages.queue(format!("Learnt {}.", technology_summary(learnt)));
            }
        }

        MissionEnded(mission, MissionResult::Won(prize)) => {
            messages.announce(format!("{} WON", mission.title().to_uppercase()));
            messages.append(format!("Your prize is {}.", prize_text(prize)));
        }
        MissionEnded(mission, MissionResult::Lost) => {
            messages.announce(format!("{} LOST", mission.title().to_uppercase()));
            messages.append("There is no prize.");
        }
        LeadClaimed(prize) => {
            messages.announce("LEAD WON");
            messages.append(format!("Your prize is {}.", prize_text(prize)));
        }
        LeadMissed(lead) => messages.warn(format!(
            "You missed {}, and are back at {}. Tries left: {}.",
            galaxy.name(lead.to),
            galaxy.name(lead.from),
            run.leads().tries_left(lead)
        )),
        PartGained(ref kind) => messages.append(format!(
            "A {} is in your hold. Place it for free in a refit.",
            run.content().catalogue().get(kind).ok()?.name
        )),

        GaveUp => {}
        CheckpointSet => messages.info(format!("Checkpoint set at {}.", run.location_name())),
        ReturnedToCheckpoint(charge, parts_left_off) => {
            messages.info("Your ship is back, as it was at the checkpoint.");
            if charge.count() > 0 {
                messages
                    .append(format!("You paid back {charge} Pixels for parts that you had sold."));
            }
            if parts_left_off > 0 {
                let parts = counted(parts_left_off, "part");
                messages.append(format!("It lacks {parts} that you could not pay for."));
            }
        }
        ReturnDiverted(from, handicap) => messages.append(format!(
            "You are at {}, since enemies are still at {}. {}",
            run.location_name(),
            galaxy.name(from),
            handicap_advice(handicap)
        )),
        ReturnedOutOfSight(handicap) => messages.append(format!(
            "You are at the rim of the system, out of the enemy's sight. {}",
            handicap_advice(handicap)
        )),
        ReturnedClearOfGravity => {
            messages.append("You are at the rim of the system. Any nearer, the ship would fall.")
        }

        FastForwardStopped(ref reason) => messages.warn(format!("Fast-forward stopped: {reason}.")),
        AutopilotArrived if run.autopilot().is_holding() => {
            messages.info("The autopilot has arrived, and holds the ship until you move.")
        }
        AutopilotArrived => messages.info("The autopilot has arrived."),
        AnomalyFound(matter) => {
            messages.queue(format!("You found an anomaly. Lives +{}.", matter.units()))
        }

        Jumped => {
            if let Some(rival) = run.map().rival_in(run.system().square()) {
                let name = rival.name();
                messages.queue(format!("A rival is here: {name}, a ship of your own making. Destroy it to take its best gun."));
            }
            system_warnings(run).for_each(|warning| messages.queue(warning));
        }
        Departed(_) => messages.dismiss(),
        Adrift => messages.warn("The ship is adrift between the stars."),
        Ambushed => messages.post("An enemy patrol has found you.", DANGER),
        WormholesFound(count) => {
            let found = counted(count, "new wormhole");
            messages.info(format!("Found {found}. The system map lists those that are here."));
        }
        OneWayWormholeFound(pay) => messages
            .queue(format!("A wormhole with no way back is a rare find. It pays {pay} Pixels.")),
        GateResponded(DialResponse::Open) => messages.info(gate_text(DialResponse::Open)),
        GateResponded(response) => messages.warn(gate_text(response)),
        AddressOverheard(to) => messages.queue(format!(
            "A passing ship dials the stargate, and you overhear the address of {}.",
            galaxy.name(to)
        )),
        AddressLearnt(to) => {
            let entry = run.travel().address_book().find(|entry| entry.system == to)?;
            messages.queue(format!(
                "You note {} address of a stargate in tier {}. Any stargate lists what you know.",
                if entry.digits.contains(&None) { "part of the" } else { "the" },
                galaxy.tier(to)
            ));
        }
        ArtifactFound(artifact) => messages.queue(format!(
            "An artifact: the {}. {} It is under Travel.",
            artifact.title().to_lowercase(),
            artifact.description()
        )),
        ArtifactPlanted(_) => {
            messages.info(format!("You left the artifact at {}.", run.location_name()))
        }

        // An encounter can do several of these in one tick, so they are joined into one message.
        FindMarked(ref id) => {
            let title = catalogue.encounter(id)?.title.to_lowercase();
            messages.append(format!("Passed and marked: {title}."));
        }
        Message(ref message) => messages.append(run.narrator().words(message)),
        PixelsGained(pay) => messages.append(format!("+ {pay} Pixels.")),
        MatterGained(matter) => messages.append(format!("Lives +{}.", matter.units())),
        NothingToLearn => messages.append("It holds no technology that is new to you."),
        Scouted(count) => {
            messages.append(format!("The map now shows what waits in {count} more systems."))
        }
        SystemErased(at) => {
            messages.append(format!("{} is gone. Only its portals are left.", galaxy.name(at)))
        }
        ItemGained(ref id) => messages.append(format!("+ {}.", item_name(id)?)),
        ItemStolen(ref id) => messages.append(format!("Stolen: {}.", item_name(id)?)),
        ItemIdentified(ref id) => {
            let item = catalogue.item(id)?;
            messages.append(format!("{}. {}", item.name, item.text));
        }
        ItemBroke(ref id) => messages.append(format!("{} has broken.", catalogue.item(id)?.name)),
        ItemTransformed(ref id) => {
            messages.append(format!("In the hold, {} has changed.", item_name(id)?.to_lowercase()))
        }
        StandingChanged(people) => messages.append(format!(
            "Your standing with the {} is now: {}.",
            people_name(people)?,
            run.peoples().relation(people)?.title().to_lowercase()
        )),
        GiftAccepted { people, is_pleased } => {
            let verdict =
                if is_pleased { "are pleased" } else { "take it, and think little of it" };
            messages.append(format!("The {} {verdict}.", people_name(people)?));
        }
        PeopleScanned { people, technologies } => messages.append(format!(
            "The {} have {technologies} technologies. Research now shows them all.",
            people_name(people)?
        )),
        LanderRecalled => messages.append("The ship is in trouble, and calls the lander back."),
        LiftedOff { is_lost: true } => {
            messages.append("The lander is lost, with all that it had gathered.")
        }

        // The scene, the sound or the HUD shows these.
        OriginMoved(_) | Refitted | FlareComing | Flaring | PortalOpening | Thrown => {}
        MissionBegan(_) | MarkerReached(_) | PortalMoved(_) => {}
        LampLit(_) | EncounterBegan { .. } | EncounterAdvanced => {}
        Landed | Lander(_) | LiftedOff { is_lost: false } => {}
    }
    Some(())
}

/// A technology's name and what it provides.
pub(crate) fn technology_summary(technology: &Technology) -> String {
    let provides: Vec<_> = technology.provides.iter().map(ToString::to_string).collect();
    format!("{}. {}", technology.name, provides.join(". "))
}

fn feat_text(feat: Feat, rank: u8) -> String {
    let motifs: Vec<_> = feat.motifs().map(|motif| format!("“{}”", motif.name())).collect();
    let motifs = motifs.join(", ");
    if rank > 1 {
        return format!("Rank {rank} for {motifs}.");
    }
    format!("Your songs can now say {motifs}. The songbook, in the pause menu, tells how.")
}

fn handicap_advice(handicap: Handicap) -> &'static str {
    match handicap {
        Handicap::Damaged => "It is in no state to fight: repair or refit it first.",
        Handicap::LowOnStores => "Its stores are too low for a fight: fill them at a shop first.",
        Handicap::Outmatched => "They have beaten it twice: refit it, or go another way.",
    }
}

fn gate_text(response: DialResponse) -> &'static str {
    use DialResponse::*;
    match response {
        Open => "The gate opens. Stay inside it.",
        Own => "The gate chimes. That is its own address.",
        TooLarge => "The gate refuses: no address is that large.",
        Malformed => "The gate refuses: that is not a valid address.",
        NoGate => "No gate answers at that address.",
        Locked => "A far gate replies “Øþ¥¤ §ð¤Ø”, which you cannot read. It is locked.",
    }
}

fn post_last_words(tier: u32, run: RunView, messages: &mut Messages) {
    let words = &run.content().warden(tier).last_words;
    if let Some(warden) =
        run.content().family_ship(ShipFamily::Warden, tier).filter(|_| !words.is_empty())
    {
        messages.queue_first(format!("{}: “{words}”", warden.design().name()));
    }
}
