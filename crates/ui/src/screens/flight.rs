//! The screen on which the player flies: the HUD, the keys of flight, and the messages of events.

use egui::CursorIcon;
use glam::Vec2;
use hullsong_arena::Event as ArenaEvent;
use hullsong_content::ShipFamily;
use hullsong_game::{Event, FightReport, Outcome, RunEvent, SkirmishPhase};
use hullsong_pilot::PilotKind;

use crate::{
    Stage, hud,
    input::{Control, Scope, steering},
    interaction::interaction,
    prelude::*,
    tutor::{Lesson, Practice},
};

/// A wreck stays on the screen for this long before anything covers it.
const DEFEAT_DELAY_S: f32 = 2.2;
/// The last Warden's end stays for this long before the summary opens.
const VICTORY_DELAY_S: f32 = 7.0;
const TACTICS: [(PilotKind, &str); 3] = [
    (
        PilotKind::Fly,
        "A Fly glows red before it fires. Move sideways, and shoot it while it is slow.",
    ),
    (PilotKind::Hawk, "A Hawk fires a volley every two seconds. Change course to dodge it."),
    (PilotKind::Vulture, "A Vulture is armoured in front and slow to turn. Get behind it."),
];

pub(crate) struct Flight {
    stage: Stage,
    /// The run is won, and its summary opens once the victory has been seen.
    owes_summary: bool,
    /// The highest tier that a banner has announced.
    announced_tier: u32,
    /// The kinds of enemy that a skirmish has given its advice on.
    advised: Vec<PilotKind>,
    practice: Practice,
    /// What a skirmish or a test flight has shown so far.
    report: FightReport,
}

impl Flight {
    pub(crate) fn new(stage: Stage) -> Self {
        Self {
            stage,
            owes_summary: false,
            announced_tier: 1,
            advised: Vec::new(),
            practice: Practice::default(),
            report: FightReport::default(),
        }
    }

    /// This flight, for a run that has already reached a `tier` and so needs no banner for it.
    pub(crate) fn having_reached(self, tier: u32) -> Self {
        Self { announced_tier: tier, ..self }
    }

    /// The report of a skirmish or a test flight in which any damage was done.
    pub(crate) fn report(&self) -> Option<FightReport> {
        self.report.seconds().map(|_| self.report.clone())
    }

    /// Tells how to beat each kind of enemy that a skirmish's wave is the first to bring.
    fn advise_on_wave(&mut self, cx: &mut Context) {
        let vessels = cx.view.arena().vessels();
        for (kind, advice) in TACTICS {
            let is_here = vessels.iter().any(|ship| ship.pilot().kind() == Some(kind));
            if is_here && !self.advised.contains(&kind) {
                self.advised.push(kind);
                cx.messages.info(advice);
            }
        }
    }

    fn report_run_event(&mut self, event: &RunEvent, cx: &mut Context) {
        let Some(run) = cx.view.run() else { return };
        post_run_event(event, run, cx.messages);
        // What an encounter says stands on its card, which a fight folds away.
        if let RunEvent::EncounterBegan { .. } | RunEvent::EncounterAdvanced = event {
            for encounter in run.encounters().active() {
                let title = run.encounters().title_of(encounter);
                let words = run.narrator().words(&encounter.state.message);
                cx.messages.log.record_once(&format!("{title}: {words}"));
            }
        }
        let tier = run.system().tier();
        if *event == RunEvent::Jumped && tier > self.announced_tier && tier == run.stats().tier() {
            self.announced_tier = tier;
            cx.messages.announce(format!("TIER {tier}"));
            if let Some(warden) = run.content().family_ship(ShipFamily::Warden, tier) {
                let (name, advice) = (warden.design().name(), &run.content().warden(tier).advice);
                cx.messages.queue(format!("The Warden of this tier is {name}. {advice}"));
            }
        } else if let RunEvent::Refused(_) = event {
            cx.play(Sound::Refuse);
        } else if let RunEvent::ReturnedToCheckpoint(..) | RunEvent::GaveUp = event {
            cx.close_all();
        }
    }

    /// The screen that the game's state calls for, such as that of a defeat.
    fn due_screen(&mut self, cx: &Context) -> Option<Route> {
        if let Some(skirmish) = cx.view.skirmish() {
            let is_lost =
                skirmish.phase == SkirmishPhase::Defeat && skirmish.phase_s > DEFEAT_DELAY_S;
            return is_lost.then_some(Route::Defeat);
        }
        let run = cx.view.run()?;
        let stats = run.stats();
        if run.player().lost_s() > Some(DEFEAT_DELAY_S) {
            return Some(if stats.has_ended() { Route::RunSummary } else { Route::Lives });
        }
        let won_s = stats.won_s_ago().filter(|_| stats.outcome() == Some(Outcome::Won))?;
        let was_owed = std::mem::replace(&mut self.owes_summary, won_s < VICTORY_DELAY_S);
        (was_owed && !self.owes_summary).then_some(Route::RunSummary)
    }
}

impl Screen for Flight {
    fn name(&self) -> String {
        format!("{:?}", self.stage)
    }

    fn stage(&self) -> Option<Stage> {
        Some(self.stage)
    }

    fn pauses_game(&self) -> bool {
        false
    }

    fn press(&mut self, press: Press, cx: &mut Context) {
        let Press::Control(control) = press else { return };
        let scope = if self.stage == Stage::Run { Scope::Run } else { Scope::Skirmish };
        let action = cx.input.flight_action(control, scope);
        if let Some(action) = action {
            self.practice.press(action, cx.options);
        }
        match action {
            Some(Action::Pause) => cx.open(Route::Pause(None)),
            Some(Action::NextTarget) => cx.request(Request::NextTarget),
            Some(Action::NextPart) => cx.request(Request::NextPart),
            Some(Action::ViewCloser) => cx.request(Request::Zoom(-1)),
            Some(Action::ViewFarther) => cx.request(Request::Zoom(1)),
            Some(Action::Songbook) => ScreenAction::Open(Route::Songbook).perform(cx),
            Some(action) => {
                if let Some(request) = cx.singing.press(action, cx.input.device()) {
                    cx.request(request);
                } else if let Some(action) = cx.view.run().and_then(|run| run_action(action, run)) {
                    action.perform(cx);
                }
            }
            None => {
                let leads_back = cx.action(press, &[Action::TestFlight, Action::Panel]).is_some();
                if self.stage == Stage::Trial && leads_back {
                    cx.open(Route::Workshop);
                }
            }
        }
    }

    fn release(&mut self, control: Control, cx: &mut Context) {
        if cx.input.is_bound(Action::NoteLayer, control) && cx.singing.release_note_layer() {
            cx.request(Request::Reprise);
        }
    }

    fn update(&mut self, seconds: f32, cx: &mut Context) {
        // A request that is still waiting, such as a restart, may be about to undo a defeat.
        if !cx.has_requests()
            && let Some(route) = self.due_screen(cx)
        {
            let is_victory = matches!(route, Route::RunSummary) && cx.view.player().is_some();
            ScreenAction::Open(route).perform(cx);
            if is_victory {
                cx.open(Route::Story(Story::Ending));
            }
        }
        self.practice.update(seconds, cx.input, cx.options);
        let is_moving = steering::movement(cx.input) != Vec2::ZERO;
        if self.stage == Stage::Run && cx.tutor.update(seconds, cx.view, is_moving, cx.options) {
            cx.play(Sound::Connect);
        }
    }

    fn observe(&mut self, event: &Event, cx: &mut Context) {
        if self.stage == Stage::Run {
            cx.options.learnt.extend(Lesson::shown_by(event, cx.view));
        }
        if self.stage == Stage::Flight && matches!(event, Event::Restarted) {
            self.report = FightReport::default();
        }
        if let Some(own) = cx.view.player_id().filter(|_| self.stage != Stage::Run) {
            self.report.observe(event, own, cx.view);
        }
        if let Event::Arena(event) = event {
            report_song(event, cx);
        } else if let Event::Run(event) = event {
            self.report_run_event(event, cx);
        } else if let Event::WaveBegan = event {
            self.advise_on_wave(cx);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let is_aiming = cx.input.aiming_pointer().is_some();
        ui.set_cursor_icon(if is_aiming { CursorIcon::Crosshair } else { CursorIcon::None });
        hud::show(ui, cx);
    }
}

/// What a key does in flight that it does only in a run.
fn run_action(action: Action, run: RunView) -> Option<ScreenAction> {
    let autopilot = run.autopilot();
    Some(match action {
        Action::Interact => interaction(run).map_or(Route::Radio.into(), |(_, action)| action),
        Action::Map => Route::GalaxyMap.into(),
        Action::SystemMap if run.system().is_between_stars() => Route::Travel.into(),
        Action::SystemMap => Route::SystemMap.into(),
        Action::Travel => Route::Travel.into(),
        Action::Research => Route::Research.into(),
        Action::Cargo => Route::Cargo.into(),
        Action::Logbook => Route::Logbook.into(),
        Action::Refit => Route::Refit.into(),
        Action::Repair => Order::Repair.into(),
        Action::FastTime if autopilot.destination().is_some() => Order::Autopilot(None).into(),
        Action::FastTime => Order::FastForward(!autopilot.is_fast_forward()).into(),
        _ => return None,
    })
}

/// Tells the player of a song of theirs that failed, and of any that another ship sang.
fn report_song(event: &ArenaEvent, cx: &mut Context) {
    let view = cx.view;
    let is_player = |ship| Some(ship) == view.player_id();
    match *event {
        ArenaEvent::NotePlayed { ship, .. } if is_player(ship) => {
            cx.singing.expect_echo();
            if view.player().is_some_and(|player| !player.voice().repertoire().can_sing()) {
                cx.messages.info("You know no song yet. Your first kill will teach you one.");
            }
        }
        ArenaEvent::SongFailed { ship, error } if is_player(ship) => {
            cx.refuse(sentence(&error.to_string()))
        }
        ArenaEvent::SongSung { ship, song, .. } if !is_player(ship) => {
            let Some(singer) = view.arena().vessel(ship) else { return };
            let singer = singer.ship().layout().design().name();
            cx.messages.info(format!("{singer} sings {song}."));
        }
        _ => {}
    }
}
