//! The commands for starting ships and challenge levels.

use crate::support::Folder;

#[test]
fn the_bot_flies_each_listed_starter_in_its_role_and_writes_no_profile() {
    let folder = Folder::new();
    let listed = folder.json("starters");
    let starters = listed["starters"].as_array().unwrap();
    assert_eq!(starters.len(), 8);
    for starter in starters {
        let id = starter["id"].as_str().unwrap();
        let run = folder.json(&format!("autoplay --starter {id} --challenge 3 --minutes 1.5"));
        assert_eq!((&run["role"], &run["perks"][0]), (&starter["role"], &starter["perk"]));
        assert!(run["challenge"] == 3 && run["kills"].as_u64() > Some(0), "{run}");
    }
    assert!(!folder.path("home/profile.dat").exists());
}

#[test]
fn an_unknown_starter_or_challenge_level_is_refused_by_name() {
    let folder = Folder::new();
    for (args, cause) in [("--starter dodo", "`dodo`"), ("--challenge 11", "0..=10")] {
        let output = folder.command(&format!("autoplay {args}")).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(cause)
        );
    }
}
