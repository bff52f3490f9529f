//! Every screen. Each implements [`Screen`](crate::stack::Screen), and none imports another.

pub(crate) mod cargo;
pub(crate) mod error;
pub(crate) mod fight_report;
pub(crate) mod flight;
pub(crate) mod free_refit;
pub(crate) mod galaxy_map;
pub(crate) mod lives;
pub(crate) mod logbook;
pub(crate) mod menu;
pub(crate) mod message_log;
pub(crate) mod mods;
pub(crate) mod perks;
pub(crate) mod portal;
pub(crate) mod radio;
pub(crate) mod research;
pub(crate) mod run_summary;
pub(crate) mod saved_runs;
pub(crate) mod shop;
pub(crate) mod songbook;
pub(crate) mod stargate;
pub(crate) mod survey;
pub(crate) mod system_map;
pub(crate) mod tournament;
pub(crate) mod travel;
pub(crate) mod viewer;
pub(crate) mod workshop;
