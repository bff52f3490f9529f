//! What each logic part computes, and the order in which signals settle.

use super::Bench;
use crate::support::assert_near;

#[test]
fn a_not_gate_wired_to_itself_blinks() {
    let mut bench = Bench::new(&["gate not"], &["gate.out gate.in"]);
    assert_eq!(bench.pulses("......", "gate.out"), "#.#.#.");
}

#[test]
fn a_chain_settles_within_the_tick_whatever_the_order_of_its_parts() {
    let wires = ["core.button1 a.in", "a.out b.in", "b.out c.in", "c.out d.in"];
    for parts in [["a not", "b not", "c not", "d not"], ["d not", "b not", "c not", "a not"]] {
        assert_eq!(Bench::new(&parts, &wires).pulses(".#.##..", "d.out"), ".#.##..");
    }
}

#[test]
fn a_loop_of_any_length_costs_one_tick() {
    let parts = ["c sum", "a sum b = 1", "b sum"];
    let mut counter = Bench::new(&parts, &["a.out b.a", "b.out c.a", "c.out a.a"]);
    let counts = [(); 4].map(|()| counter.tick("a.out"));
    assert_eq!(counts, [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn gates_follow_their_truth_tables() {
    for (kind, table) in [("gate and", [0.0, 0.0, 0.0, 1.0]), ("gate or", [0.0, 1.0, 1.0, 1.0])] {
        let mut bench = Bench::new(&[kind], &["core.button1 gate.a", "core.button2 gate.b"]);
        let outs = [0, 1, 2, 3].map(|bits| {
            bench.controls.buttons = [bits & 1 > 0, bits & 2 > 0, false, false];
            bench.tick("gate.out")
        });
        assert_eq!(outs, table, "{kind}");
    }
}

#[test]
fn arithmetic_reads_wires_before_settings() {
    let parts = [
        "seven constant value = 7",
        "sum sum a = 100, b = 2",
        "times multiply b = -3",
        "more compare b = 6.5",
        "pick select then = 3, else = 4",
        "join join y = 4",
        "split split",
    ];
    let wires = [
        "seven.out sum.a",
        "seven.out times.a",
        "seven.out more.a",
        "more.above pick.when",
        "pick.out join.x",
        "join.out split.in",
    ];
    let mut bench = Bench::new(&parts, &wires);
    let outputs =
        ["sum.out", "sum.difference", "times.out", "more.below", "split.x", "split.length"];
    assert_eq!(outputs.map(|output| bench.tick(output)), [9.0, 5.0, -21.0, 0.0, 3.0, 5.0]);
}

#[test]
fn a_timer_delays_lingers_or_blinks() {
    let presses = ".##.########.....";
    for (mode, wanted) in [
        ("delay", ".......#####....."),
        ("linger", ".##############.."),
        ("blink", ".##.###...##....."),
    ] {
        let timer = format!("timer timer seconds = 0.05, mode = '{mode}'");
        let mut bench = Bench::new(&[&timer], &["core.button1 timer.run"]);
        assert_eq!(bench.pulses(presses, "timer.out"), wanted, "{mode}");
    }
}

#[test]
fn a_latch_remembers_until_it_is_reset() {
    let mut bench =
        Bench::new(&["latch latch"], &["core.button1 latch.set", "core.button2 latch.reset"]);
    assert_eq!(bench.pulses("..#..", "latch.out"), "..###");
    bench.controls.buttons[1] = true;
    assert_eq!(bench.pulses(".#.", "latch.clear"), "###");
}

#[test]
fn only_a_pid_with_an_integral_term_removes_a_steady_error() {
    // The level gains what the PID gives, and leaks a tenth of itself each tick.
    let level_with = |gains: &str| {
        let pid = format!("pid pid wanted = 5, limit = 10, {gains}");
        let wires =
            ["level.out pid.measured", "level.out kept.a", "kept.out level.a", "pid.out level.b"];
        let mut bench = Bench::new(&[&pid, "level sum", "kept multiply b = 0.9"], &wires);
        (0..600).fold(0.0, |_, _| bench.tick("level.out"))
    };
    assert_near(level_with("p = 0.1"), 2.5, 0.01, "with p alone");
    assert_near(level_with("p = 0.1, i = 0.5"), 5.0, 0.01, "with p and i");
}

#[test]
fn a_wire_from_a_lost_part_goes_dead() {
    let mut bench = Bench::new(&["end or", "start not"], &["start.out end.a"]);
    assert_eq!(bench.tick("end.out"), 1.0);
    bench.ship.damage_part(2, f32::MAX);
    bench.ship.break_up();
    assert_eq!(bench.tick("end.out"), 0.0);
}
