//! What a run tells the player as it happens.

use std::collections::VecDeque;

use egui::{Align2, Color32, Painter, Rect, vec2};
use hullsong_economy::Pixels;
use hullsong_galaxy::Answer;
use hullsong_game::{Feat, News, RunView};

use super::{Voyage, dial::written};
use crate::{
    pen::Pen,
    theme,
    words::{counted, sentence},
};

const NOTICE_S: f32 = 4.5;
const BANNER_S: f32 = 3.5;

#[derive(Default)]
pub(super) struct Notices {
    /// With its colour and the time that it has left.
    notice: Option<(String, Color32, f32)>,
    waiting: VecDeque<String>,
    banner: Option<(String, f32)>,
    /// How long ago the run was won, when that was last asked.
    won_s: Option<f32>,
    /// The highest tier that has been announced.
    tier: u32,
}

impl Notices {
    pub(super) fn warn(&mut self, text: String) {
        self.tell(text, theme::ORANGE);
    }

    fn tell(&mut self, text: impl Into<String>, colour: Color32) {
        let text = text.into();
        self.notice = Some((text.clone(), colour, NOTICE_S + 0.03 * text.len() as f32));
    }

    /// Good news waits its turn, since one kill can bring several pieces of it.
    fn add(&mut self, text: String) {
        self.waiting.push_back(text);
    }

    /// What is told at one moment is read together.
    fn report(&mut self, text: &str) {
        let fresh = self
            .notice
            .take()
            .filter(|it| it.2 >= NOTICE_S + 0.03 * it.0.len() as f32 && it.0.len() < 200);
        self.tell(fresh.map_or(text.into(), |it| format!("{} {text}", it.0)), theme::BRIGHT);
    }

    fn gain(&mut self, what: &str) {
        if !self.notice.as_ref().is_some_and(|it| {
            it.0.contains(&format!("+ {what}.")) && it.2 >= NOTICE_S + 0.03 * it.0.len() as f32
        }) {
            self.report(&format!("+ {what}."));
        }
    }

    pub(super) fn age(&mut self, seconds: f32) {
        let is_over = |left_s: &mut f32| {
            *left_s -= seconds;
            *left_s < 0.0
        };
        self.notice.take_if(|it| is_over(&mut it.2));
        self.banner.take_if(|it| is_over(&mut it.1));
        if self.notice.is_none()
            && let Some(text) = self.waiting.pop_front()
        {
            self.tell(text, theme::GOLD);
        }
    }

    /// Whether the time since the win has just gone past a mark.
    pub(super) fn passes(&mut self, won_s: f32, mark_s: f32) -> bool {
        self.won_s.replace(won_s).is_some_and(|before| before < mark_s) && won_s >= mark_s
    }

    pub(super) fn draw(
        &self,
        painter: &Painter,
        screen: Rect,
        prompts_top: Option<f32>,
        has_menu: bool,
    ) {
        let fading = |left_s: f32| {
            let mut faded = painter.clone();
            faded.set_opacity((2.0 * left_s).min(1.0));
            faded
        };
        if let Some((text, left_s)) =
            self.banner.as_ref().filter(|_| prompts_top.is_none() && !has_menu)
        {
            fading(*left_s).write(
                screen.center_top() + vec2(0.0, 200.0),
                Align2::CENTER_TOP,
                text,
                theme::BANNER,
            );
        }
        if let Some((text, colour, left_s)) = &self.notice {
            let (painter, above) = (
                fading(*left_s),
                match (prompts_top, has_menu) {
                    (Some(top), _) => vec2(0.0, screen.bottom() - top),
                    (None, true) => vec2(330.0 - screen.width() / 2.0, 26.0),
                    (None, false) => vec2(0.0, 186.0),
                },
            );
            let lines = painter.set_within(text, theme::BODY, 600.0, 4);
            let rect =
                Align2::CENTER_BOTTOM.anchor_size(screen.center_bottom() - above, lines.size());
            painter.rect_filled(rect.expand2(vec2(10.0, 4.0)), 6, theme::NIGHT.gamma_multiply(0.9));
            painter.galley(rect.min, lines, *colour);
        }
    }
}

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
        let mut announce = |text: &str| notices.banner = Some((text.into(), BANNER_S));
        match news {
            News::Jumped
                if run.tier() > notices.tier
                    && run.tier() == run.record().tier()
                    && run.tier() > 1 =>
            {
                announce(&format!("TIER {}", run.tier()));
                notices.tier = run.tier();
            }
            News::WardenFell => announce("THE WARDEN FALLS"),
            News::Won => announce("THE LAST WARDEN FALLS"),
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
                let name = run.content().catalogue().get(kind).map_or(kind, |it| &it.name);
                self.tell(format!("You can now place the {name}, in a refit."));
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
                notices.add(match (feat, rank) {
                    (Feat::Kill, 1) => {
                        "You have found a song, me-weapons-surge: play the first note three times."
                            .into()
                    }
                    (_, 1) => {
                        format!("You have found the motif {motifs}. The songbook tells of it.")
                    }
                    _ => format!("Rank {rank} for {motifs}."),
                });
            }
            News::Researched(learnt) => {
                for it in learnt.iter().filter_map(|id| run.content().technologies().get(id)) {
                    let gifts: Vec<_> = it.provides.iter().map(ToString::to_string).collect();
                    notices.add(format!("Learnt {}. {}.", it.name, gifts.join(". ")));
                }
            }
News::SetForth(_) => _ = notices.notice.take_if(|it| it.1 != theme::GOLD),
            News::Adrift => notices.warn("The ship is adrift between the stars.".into()),
News::Prowler => notices.tell("Something is coming out of the murk.", theme::DANGER),
&News::WormholesFound(count) => self.tell(format!("Found {}. The system map lists those that are here.", counted(count, "new wormhole"))),
News::OneWay(pay) => notices.add(format!("A wormhole with no way back is a rare find. It pays {pay} Pixels.")),
&News::Answered(answer) => notices.tell(wording(answer), if answer == Answer::Open { theme::ACCENT } else { theme::ORANGE }),
&News::Overheard(to) => notices.add(format!("A passing ship dials the stargate, and you overhear the address of {}.", run.galaxy().name(to))),
&News::Clue(to) => {
let digits = run.book().find(|it| it.at == to).map(|it| written(it.digits)).unwrap_or_default();
notices.add(format!("For your book, the stargate of {} in tier {}: {digits}", run.galaxy().name(to), run.galaxy().tier(to)));
}
News::Unearthed(it) => notices.add(format!("An artifact: the {}. {} It is under Travel.", it.title().to_lowercase(), it.description())),
News::Planted(_) => self.tell(format!("It is left at {}.", run.name())),
            News::Told(text) => notices.report(text),
News::Gained(what) => notices.gain(what),
News::Berthed => self.tell("The autopilot has arrived.".into()),
            News::TimeSlowed(reason) => notices.warn(format!("Time drops back: {reason}.")),
News::Found(matter) => notices.add(format!("A find: something here should not exist. You gather {} of a unit of time-freezing matter.", matter.units())),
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
