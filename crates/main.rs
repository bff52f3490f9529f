//! Hullsong, a ship-building arena shooter.

fn main() -> std::process::ExitCode {
    hullsong_app::main()
}
