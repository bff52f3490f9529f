//! `parts`: lists every kind of part.

use std::fmt;

use serde::Serialize;

use super::Context;
use crate::report::{
    Column::{Left, Right},
    table,
};

#[derive(Serialize)]
struct Report<'a> {
    parts: Vec<Part<'a>>,
}

#[derive(Serialize)]
struct Part<'a> {
    kind: &'a str,
    name: &'a str,
    description: &'a str,
    size: [u8; 2],
    price: u64,
    mass_kg: f32,
    health: f32,
    load: u32,
    capacity: u32,
    machines: Vec<&'static str>,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
}

#[derive(Serialize)]
struct Port {
    name: &'static str,
    #[serde(rename = "type")]
    signal: &'static str,
}

pub(crate) fn run(context: &Context) -> anyhow::Result<()> {
    let port = |port: &hullsong_ship::Port| Port { name: port.name, signal: port.signal.name() };
    let parts = context.content.catalogue().iter().map(|part| Part {
        kind: &part.kind,
        name: &part.name,
        description: &part.description,
        size: part.size,
        price: part.price.count(),
        mass_kg: part.mass_kg,
        health: part.health,
        load: part.load(),
        capacity: part.load_capacity.round() as u32,
        machines: part.machines.names(),
        inputs: part.machines.inputs().map(port).collect(),
        outputs: part.machines.outputs().map(port).collect(),
    });
    context.print(&Report { parts: parts.collect() })
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = [
            Left("Kind"),
            Left("Cells"),
            Right("Pixels"),
            Right("kg"),
            Right("Health"),
            Right("Load"),
            Left(""),
        ];
        let rows = self.parts.iter().map(|part| {
            let [width, height] = part.size;
            [
                part.kind.into(),
                format!("{width}×{height}"),
                part.price.to_string(),
                part.mass_kg.to_string(),
                part.health.to_string(),
                part.load.to_string(),
                part.description.into(),
            ]
        });
        f.write_str(&table(columns, rows))
    }
}
