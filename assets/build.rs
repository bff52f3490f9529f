//! Rebuilds the crate when an embedded file is added, changed or removed.

fn main() {
    for folder in ["encounters", "example-mod", "parts", "ships", "scenarios"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
