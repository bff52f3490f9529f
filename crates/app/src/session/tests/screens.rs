//! A tour of every screen. With `HULLSONG_PICTURES` set to a folder, it also draws each one there.

use std::{env, fs::File, path::PathBuf};

use hullsong_bot::Bot;
use hullsong_game::Order;
use hullsong_render::{Gpu, Picture};
use winit::keyboard::KeyCode::*;

use super::*;
use crate::gpu_context::GpuContext;

#[derive(Default)]
struct Tour {
    faults: Vec<String>,
    gpu_context: Option<GpuContext>,
}

impl Tour {
    fn see(&mut self, name: &str, player: &mut Player) {
        player.frame(FRAME);
        self.faults
            .extend(player.unclear_text().into_iter().map(|fault| format!("{name}: {fault}")));
        if let Some(folder) = env::var_os("HULLSONG_PICTURES").map(PathBuf::from) {
            for (height, scale) in [(720, 1.0), (720, 2.0), (2160, 1.25)] {
                let picture = self.draw(player, UVec2::new(height * 16 / 9, height), scale);
                let file =
                    File::create(folder.join(format!("{name}-{height}-{}.png", 100.0 * scale)))
                        .unwrap();
                let mut encoder = png::Encoder::new(file, picture.size().x, picture.size().y);
                encoder.set_color(png::ColorType::Rgba);
                encoder.set_compression(png::Compression::Fastest);
                encoder.write_header().unwrap().write_image_data(picture.rgba()).unwrap();
            }
        }
    }

    fn draw(&mut self, player: &mut Player, size: UVec2, scale: f32) -> Picture {
        let display = player.session.options().display();
        let gpu_context = self.gpu_context.get_or_insert_with(|| {
            GpuContext::new(Gpu::headless().unwrap(), Picture::FORMAT, display)
        });
        let zoom = scale * gpu_context.pixels_per_point(size);
        gpu_context.egui().options_mut(|options| options.zoom_factor = zoom);
        let screen_rect =
            Some(Rect::from_min_size(Pos2::ZERO, (size.as_vec2() / zoom).to_array().into()));
        let input =
            egui::RawInput { screen_rect, max_texture_side: Some(8192), ..Default::default() };
        let mut run =
            || gpu_context.egui().run_ui(input.clone(), |ui| player.session.show_interface(ui));
        // The layout of a new size settles in the second frame.
        let mut output = run();
        output.append(run());
        let texture = gpu_context.gpu().texture(size, Picture::FORMAT);
        gpu_context.draw(&player.session.scene(), &mut output, &texture);
        Picture::read_back(&texture, gpu_context.gpu()).unwrap()
    }

    /// Presses some `keys`, and looks.
    fn after(&mut self, keys: &[KeyCode], name: &str, player: &mut Player) {
        keys.iter().for_each(|&key| player.tap(key));
        player.wait(0.6);
        self.see(name, player);
    }

    /// Opens the row with this `label`, looks, and goes back.
    fn visit(&mut self, label: &str, player: &mut Player) {
        player.pick(label, KEYS);
        self.see(&label.to_lowercase().replace(' ', "-"), player);
        player.tap(Escape);
    }

    fn end(self) {
        assert!(self.faults.is_empty(), "{:#?}", self.faults);
    }
}

#[test]
fn no_text_is_clipped_in_the_menus() {
    let mut tour = Tour::default();
    let player = &mut Player::on_a_run();
    player.session.go_to_title().unwrap();
    tour.see("title", player);
    tour.after(&[F3], "performance", player);
    player.tap(F3);
    for (menu, pages) in [
        ("New run", &["All ships", "Rivals"][..]),
        ("Saved runs", &[]),
        ("History", &["1. Kestrel"]),
        ("Codex", &["Ships", "Wardens", "Perks", "Songs", "The call"]),
        ("Arena", &["Match", "Skirmish", "Breeding"]),
    ] {
        tour.visit(menu, player);
        player.pick(menu, KEYS);
        pages.iter().for_each(|label| tour.visit(label, player));
        player.tap(Escape);
    }
    player.pick("Options", KEYS);
    tour.see("options", player);
    ["Play", "Picture", "Hints", "Sound", "Controls"]
        .into_iter()
        .for_each(|label| tour.visit(label, player));
    player.pick("Sound", KEYS);
    tour.visit("Sing by voice", player);
    player.tap(Escape);
    for path in [
        &["Hints"][..],
        &["Play"],
        &["Picture"],
        &["Controls", "Flight"],
        &["Controls", "Menus"],
        &["Controls", "Workshop"],
        &["Controls", "Maps"],
        &["Controls", "Replays"],
    ] {
        path.iter().for_each(|label| player.pick(label, KEYS));
        if path == ["Controls", "Flight"] {
            tour.see("bindings", player);
        }
        for _ in 0..34 {
            tour.faults.extend(player.unclear_text());
            player.tap(ArrowDown);
        }
        path.iter().for_each(|_| player.tap(Escape));
    }
    player.tap(Escape);
    player.pick("Arena", KEYS);
    player.pick("Tournament", KEYS);
    tour.see("entries", player);
    player.tap(Enter);
    player.wait_for_the_standings("12 of 12 played");
    tour.see("standings", player);
    tour.after(&[Enter], "matches", player);
    tour.after(&[Tab], "match-report", player);
    tour.after(&[Tab], "viewer", player);

    tour.see("error", &mut Player::with_settings("volume = 500"));
    tour.end();
}

#[test]
fn no_text_is_clipped_in_a_match_of_four() {
    let mut tour = Tour::default();
    let player = &mut Player::in_the_lobby();
    tour.see("lobby-empty", player);
    player.join_with_four();
    player.tap_on(0, PadButton::Right);
    player.tap_on(1, PadButton::Left);
    tour.see("lobby", player);
    player.get_everyone_ready();
    tour.see("countdown", player);
    player.brawl_for(6.0);
    tour.see("match", player);
    player.brawl_to_the_end();
    tour.see("match-end", player);
    tour.end();
}

#[test]
fn no_text_is_clipped_at_the_end_of_a_run() {
    let mut tour = Tour::default();
    let player = &mut Player::after_a_run_lost_in_tier_2();
    tour.see("run-lost", player);
    player.click("Title menu");
    player.pick("New run", KEYS);
    tour.visit("Rivals", player);
    tour.end();
}

#[test]
fn no_text_is_clipped_in_skirmish_or_the_workshop() {
    let mut tour = Tour::default();
    let player = &mut Player::in_flight(3);
    for control in [MouseButton::Left.into(), Control::Pad(PadButton::North), Tab.into()] {
        player.tap(control);
        tour.faults.extend(player.unclear_text());
    }
    player.wait(5.0);
    tour.see("wave", player);
    player.wait_for_defeat();
    tour.see("defeat", player);
    player.pick("Workshop", KEYS);
    tour.after(&[], "build", player);
    tour.after(&[Digit3], "paint", player);
    tour.after(&[Digit2, ArrowDown], "wire", player);
    tour.after(&[F2], "typing", player);
    player.tap(PadButton::Down);
    tour.see("keyboard", player);
    tour.after(&[Escape, KeyG], "opponents", player);
    tour.after(&[Escape, Escape], "workshop-menu", player);
    player.tap(Escape);
    player.click("Library");
    tour.see("library", player);
    player.open_workshop(player.session.content.stock_ship("example-resting-laser").cloned());
    player.taps(&[Digit2, ArrowDown, Enter].map(Control::Key));
    player.taps(&[[ArrowDown.into(); 5].as_slice(), &[Enter.into()]].concat());
    tour.see("patch", player);
    tour.end();
}

#[test]
fn no_text_is_clipped_in_a_run() {
    let mut tour = Tour::default();
    let player = &mut Player::on_a_run();
    tour.after(&[], "first-hint", player);
    player.let_the_bot_fly_until(|order| *order == Order::Dock);
    tour.after(&[KeyE], "shop", player);
    tour.after(&[Escape, Tab], "refit", player);
    tour.after(&[Escape, Enter, KeyN], "songbook", player);
    tour.after(&[Escape, KeyF], "system-map", player);
    player.tap(Escape);
    player.fly_to_the_stargate(KeyF.into(), KEYS);
    tour.after(&[KeyE], "dial", player);
    player.tap(Escape);
    player.let_the_bot_fly_until(|order| matches!(order, Order::TakeSpoil(_)));
    tour.after(&[], "flight", player);
    tour.after(&[KeyE], "spoils", player);
    tour.after(&[Enter, KeyE], "perk-offer", player);
    tour.after(&[Enter, Escape, ArrowDown, Enter], "perks", player);
    tour.after(&[Escape, Escape, KeyG], "research", player);
    for _ in 0..16 {
        player.taps(&[ArrowDown, ArrowRight].map(Control::Key));
        tour.faults.extend(player.unclear_text());
    }
    tour.after(&[Escape, KeyM], "map", player);
    tour.after(&[Tab], "chart", player);
    tour.after(&[Escape, KeyJ], "ways", player);
    tour.after(&[Escape, Escape, KeyJ], "travel", player);
    tour.after(&[Escape, KeyL], "logbook", player);
    tour.after(&[Enter], "log", player);
    tour.after(&[Escape, Escape, Escape], "pause", player);
    tour.visit("Lives", player);
    player.tap(Escape);
    player.let_the_bot_fly_until(|order| matches!(order, Order::Jump(_)));
    tour.after(&[KeyE], "portal", player);
    player.tap(Escape);
    while !player.run().stats().has_ended() {
        assert!(player.run().stats().minutes() < 150.0, "the bot is stuck");
        let commands = Bot::without_refits().decide(player.session.view());
        player.session.active.driver.step(&commands).unwrap();
    }
    player.wait(3.0);
    tour.see("summary", player);
    tour.end();
}

#[test]
fn no_text_is_clipped_in_an_encounter_or_in_transit() {
    let mut tour = Tour::default();
    let player = &mut Player::in_encounter("friendly");
    tour.see("hail", player);
    tour.after(&[KeyE], "talk", player);
    tour.after(&[Enter], "trade", player);
    player.taps(&[Enter.into(), Escape.into()]);
    tour.visit("Other calls, survey and cargo", player);
    tour.after(&[Escape, KeyI], "cargo", player);
    let player = &mut Player::in_encounter("debt");
    tour.after(&[KeyE, ArrowDown, Enter], "survey", player);
    tour.after(&[Enter], "lander", player);
    let player = &mut Player::on_a_run();
    player.tap(KeyJ);
    player.pick("Sublight", KEYS);
    tour.after(&[], "sublight", player);
    tour.end();
}
