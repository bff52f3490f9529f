//! Whole sessions, played through the events that devices send and read from what egui draws.

mod arena;
mod devices;
mod drafts;
mod encounters;
mod fights;
mod first_steps;
mod flying;
mod hud;
mod menus;
mod messages;
mod mods;
mod monkey;
mod panics;
mod perks;
mod player;
mod profile;
mod reading;
mod refits;
mod runs;
mod saves;
mod screens;
mod scrolling;
mod settings;
mod songs;
mod text_input;
mod travel;
mod watching;
mod workshop;

use std::path::Path;

use egui::{Pos2, Rect};
use glam::{UVec2, Vec2};
use hullsong_game::{Command, Difficulty, RunSetup};
use hullsong_sound::Sound;
use hullsong_ui::{Control, PadButton, PadEvent, PadFamily, PadId, Stick};
use tempfile::TempDir;
use winit::{event::MouseButton, keyboard::KeyCode};

use self::player::Player;
use super::*;

const FRAME: Duration = Duration::from_micros(16_667);
/// The keys that step down a menu and choose.
const KEYS: [Control; 2] = [Control::Key(KeyCode::ArrowDown), Control::Key(KeyCode::Enter)];
/// The pad's buttons that step down a menu and choose.
const PAD: [Control; 2] = [Control::Pad(PadButton::Down), Control::Pad(PadButton::South)];
