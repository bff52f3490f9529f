//! What a run tells the player as it happens.

use hullsong_economy::Pixels;
use hullsong_galaxy::Answer;
use hullsong_game::{Feat, News, RunView};

use super::{Notices, Voyage};
use crate::{
    theme,
    words::{counted, sentence},
};

impl Voyage {
    pub(crate) fn tell(&mut self, text: String) {
        self.notices.tell(text, theme::BRIGHT);
    }

    /// Forgets what it was telling of another run.
    pub(crate) fn begin_run(&mut self) {
        self.notices = Notices::default();
    }

    pub(crate) fn hear(&mut self, news: &News, run: RunView) {
        let notices = &mut self.notices;
        if *news == News::Jumped {
            let telling = run.sky().influences(run.content()).filter(|it| !it.advice.is_empty());
            telling.for_each(|it| notices.add(format!("{}. {}", it.title, it.advice)));
        }
        match news {
            News::Jumped
                if run.tier() > notices.tier
                    && run.tier() == run.record().tier()
                    && run.tier() > 1 =>
            {
                notices.announce(&format!("TIER {}", run.tier()));
                notices.tier = run.tier();
            }
            News::WardenFell => notices.announce("THE WARDEN FALLS"),
            News::Won => notices.announce("THE LAST WARDEN FALLS"),
            News::Refused(refusal) => self.complain(sentence(&refusal.to_string())),
            News::Repaired(fee, 0) => self.tell(format!("Repaired for {fee} Pixels.")),
            News::Repaired(fee, left) => notices.warn(format!(
                "Repaired for {fee} Pixels, with {} left undone.",
                counted(*left, "part")
            )),
            News::ShopWarned(0) => notices.tell(
                "Trading post: “Last warning. One more shot, and we close for good.”",
                theme::DANGER,
            ),
            News::ShopWarned(_) => notices.warn("Trading post: “Hold your fire.”".into()),
            News::Acquired(kind) => {
                let Ok(part) = run.content().catalogue().get(kind) else { return };
                let how = if part.grade() > 1 {
                    " To replace those that you have, choose “Upgrade all” in its menu."
                } else {
                    ""
                };
                self.tell(format!("You can now place the {}, in a refit.{how}", part.name));
            }
            News::Loaded(resource, amount) => {
                self.tell(format!("Took on {:.1} {}.", amount.units(), resource.name()))
            }
            News::ShopClosed => {
                notices.tell("Trading post: “We are closed. Gunners, answer them.”", theme::DANGER)
            }
            News::Hunted => notices.tell(
                "Hunters from the next tier are after you. They follow you through jumps.",
                theme::DANGER,
            ),
            News::WardenRepaired => notices.warn("The Warden has repaired itself too.".into()),
            &News::Mastered(feat, rank) => {
                let motifs = feat
                    .motifs()
                    .map(|it| format!("“{}”", it.name()))
                    .collect::<Vec<_>>()
                    .join(", ");
                match (feat, rank) {
                    (Feat::Kill, 1) => notices.lead_with(
                        "You have found your first Voidsong. The panel at the left has its notes.",
                    ),
                    // It would mean nothing yet.
                    _ if !run.repertoire().has_a_song() => {}
                    (_, 1) => notices.add(format!(
                        "Your songs can now say {motifs}. The songbook, in the pause menu, tells \
                         how."
                    )),
                    _ => notices.add(format!("Rank {rank} for {motifs}.")),
                }
            }
            News::Researched(learnt) => {
                for it in learnt.iter().filter_map(|id| run.content().technologies().get(id)) {
                    let gifts: Vec<_> = it.provides.iter().map(ToString::to_string).collect();
                    notices.add(format!("Learnt {}. {}.", it.name, gifts.join(". ")));
                }
            }
            News::SetForth(_) => notices.move_on(),
            News::Adrift => notices.warn("The ship is adrift between the stars.".into()),
            News::Prowler => notices.tell("Something is coming out of the murk.", theme::DANGER),
            &News::WormholesFound(count) => self.tell(format!(
                "Found {}. The system map lists those that are here.",
                counted(count, "new wormhole")
            )),
            News::OneWay(pay) => notices
                .add(format!("A wormhole with no way back is a rare find. It pays {pay} Pixels.")),
            &News::Answered(answer) => notices.tell(
                wording(answer),
                if answer == Answer::Open { theme::ACCENT } else { theme::ORANGE },
            ),
            &News::Overheard(to) => notices.add(format!(
                "A passing ship dials the stargate, and you overhear the address of {}.",
                run.galaxy().name(to)
            )),
            &News::Clue(to) => notices.add(format!(
                "You note {} address of a stargate in tier {}. Any stargate lists what you know.",
                if run.book().any(|it| it.at == to && it.digits.contains(&None)) {
                    "part of the"
                } else {
                    "the"
                },
                run.galaxy().tier(to)
            )),
            News::Unearthed(it) => notices.add(format!(
                "An artifact: the {}. {} It is under Travel.",
                it.title().to_lowercase(),
                it.description()
            )),
            News::Planted(_) => self.tell(format!("It is left at {}.", run.name())),
            News::Told(text) => notices.report(text),
            News::Gained(what) => notices.gain(what),
            News::Berthed if run.is_held_by_the_autopilot() => {
                self.tell("The autopilot has arrived, and holds the ship until you move.".into())
            }
            News::Berthed => self.tell("The autopilot has arrived.".into()),
            News::TimeSlowed(reason) => notices.warn(format!("Time drops back: {reason}.")),
            News::Found(matter) => notices.add(format!(
                "A find: something here should not exist. You gather {} of a unit of \
                 time-freezing matter.",
                matter.units()
            )),
            News::MatterSet => self.tell(format!("A unit is set at {}.", run.name())),
            &News::Rewound(charge, left_off) => {
                self.close_all();
                let charge = (charge > Pixels::default())
                    .then(|| format!(" Refunds of {charge} Pixels were charged back."));
                let left_off = (left_off > 0).then(|| {
                    format!(" It lacks {} that you could not pay for.", counted(left_off, "part"))
                });
                self.tell(format!(
                    "The ship is back as it was.{}{}",
                    charge.unwrap_or_default(),
                    left_off.unwrap_or_default()
                ));
            }
            _ => {}
        }
    }
}

fn wording(answer: Answer) -> &'static str {
    match answer {
        Answer::Own => "The gate chimes. That is its own address.",
        Answer::TooLarge => "The gate balks at once. No address is that large.",
        Answer::Malformed => "The gate ponders, and makes nothing of it.",
        Answer::NoGate => "The gate lights up and calls, and nothing is there.",
        Answer::Locked => "A far gate replies “Øþ¥¤ §ð¤Ø”, which you cannot read. It is locked.",
        Answer::Open => "The gate opens. Stay inside it.",
    }
}
