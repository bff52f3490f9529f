//! GPUs that fail. `faulty_driver.c` gives the real wgpu the errors that a real driver gives.

use std::{env, fs, process::Command};

use serde_json::json;

use super::{desktop::Desktop, endings::saved_ticks};
use crate::support::{Folder, json_of};

/// `hullsong` on a machine with two adapters: the faulty one, which it prefers, and lavapipe.
fn with_faulty_gpu(folder: &Folder, args: &str) -> Command {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/faulty_driver.c");
    let library = folder.path("faulty.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&library);
    assert!(compiler.status().expect("there is a C compiler").success());

    let drivers = [("faulty.json", library), ("lavapipe.json", "libvulkan_lvp.so".into())];
    let manifests = drivers.map(|(name, library)| {
        let driver = json!({ "library_path": library, "api_version": "1.3.0" });
        folder.write(name, json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string());
        folder.path(name)
    });
    let manifests = env::join_paths(manifests).expect("no path has a colon");
    let mut command = folder.command(args);
    command.env("VK_DRIVER_FILES", &manifests).env("VK_ICD_FILENAMES", manifests);
    command.env("FAULTY_DRIVER", folder.path("")).env("RUST_LOG", "hullsong=info");
    command
}

#[test]
fn doctor_opens_a_surface_on_the_first_adapter_that_works() {
    let mut desktop = Desktop::new();
    for (switch, expected) in [
        ("none", "Faulty on Vulkan draws in it at medium quality"),
        ("lost", "llvmpipe"),
        ("no-swapchain", "llvmpipe"),
    ] {
        let folder = Folder::new();
        folder.write(switch, "");
        desktop.start(&mut with_faulty_gpu(&folder, "doctor --json"));
        let report = json_of(&desktop.wait_for_exit());
        let checks = report["checks"].as_array().unwrap();
        let check = |name| checks.iter().find(|check| check["name"] == name).unwrap();
        assert_eq!([&check("gpu")["ok"], &check("display")["ok"]], [true, true], "{report}");
        assert!(check("display")["detail"].as_str().unwrap().contains(expected), "{report}");
    }
}

#[test]
fn the_game_plays_on_the_next_adapter_if_the_first_cannot_configure_or_present() {
    for switch in ["no-swapchain", "no-present"] {
        let folder = Folder::new();
        let mut desktop = Desktop::new();
        folder.write(switch, "");
        desktop.play(&mut with_faulty_gpu(&folder, "--quality low"));
        desktop.signal("TERM");
        let output = desktop.wait_for_exit();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && log.contains("drawing with llvmpipe"), "{log}");
    }
}

#[test]
fn a_lost_gpu_saves_and_pauses_the_run_and_is_reopened_once_its_driver_is_back() {
    let folder = Folder::new();
    let mut desktop = Desktop::new();
    desktop.play(&mut with_faulty_gpu(&folder, "play --seed 1 --quality low --json"));
    folder.write("lost", "");
    for _ in 0..2 {
        desktop
            .wait_until("it tries to reopen", |_| fs::remove_file(folder.path("refused")).is_ok());
    }
    let saved = saved_ticks(&folder).expect("the run is saved");
    let frozen = desktop.screenshot();

    fs::remove_file(folder.path("lost")).unwrap();
    desktop.wait_until("it draws again", |desktop| desktop.screenshot() != frozen);
    desktop.wait_for_still_picture();
    desktop.signal("TERM");
    let output = desktop.wait_for_exit();
    assert_eq!(json_of(&output)["ticks"], saved, "it stayed paused");
    let log = String::from_utf8_lossy(&output.stderr);
    // Which of its calls panics depends on where in a frame the GPU is lost.
    assert!(log.contains("panicked at") && log.contains("wgpu"), "wgpu no longer panics: {log}");
    assert!(!folder.path("home/reports").exists());
}
