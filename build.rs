//! Gives the Windows program its icon and its version.

use std::{env, io};

fn main() -> io::Result<()> {
    const ICON: &str = "packaging/hullsong.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "windows") {
        winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Hullsong")
            .set("FileDescription", "Hullsong")
            .compile()?;
    }
    Ok(())
}
