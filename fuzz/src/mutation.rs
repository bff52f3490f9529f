//! Changes that keep an input well formed, so that it gets past the parser and into the game.

use std::collections::BTreeMap;

use fastrand::Rng;
use rmpv::Value;

/// The edges of each type, and of the limits that the game sets.
#[rustfmt::skip]
const EDGES: [f64; 26] = [
    0.0, 1.0, 2.0, 8.0, 11.0, 100.0, 128.0, 255.0, 400.0, 2000.0, 65_535.0, 1e5, 1e6, 1e7, 1e9,
    4e9, 4_294_967_295.0, 1e10, 1e12, 1e15, 1.9e19, 3e38, 0.5, 0.01, 1e-9, 1e-40,
];

fn edge(rng: &mut Rng) -> f64 {
    EDGES[rng.usize(..EDGES.len())] * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
}

/// Another number for a number, one quoted text for another, or a line lost or written twice.
pub fn toml(text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(text).ok()?;
    let is_of_a_number = |it: char| it.is_ascii_digit() || "-.".contains(it);
    let words = Vec::from_iter(text.split('"').skip(1).step_by(2));
    let (old, new) = match rng.u8(..8) {
        0 => (rng.choice(Vec::from_iter(text.split_inclusive('\n')))?, String::new()),
        1 => rng.choice(Vec::from_iter(text.split_inclusive('\n'))).map(|it| (it, it.repeat(2)))?,
        2 | 3 => (*rng.choice(&words)?, rng.choice(&words)?.to_string()),
        _ => {
            let numbers = text.split(|it| !is_of_a_number(it));
            let numbers = Vec::from_iter(numbers.filter(|it| it.parse::<f64>().is_ok()));
            let edge = edge(rng);
            (
                rng.choice(numbers)?,
                if edge.abs() < 1e18 { edge.to_string() } else { format!("{edge:e}") },
            )
        }
    };
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    Some([&text[..start], &new, &text[start + old.len()..]].concat().into())
}

/// The signature, and then the type and the data of each chunk, as far as they are whole.
fn chunks(png: &[u8]) -> (&[u8], Vec<Vec<u8>>, &[u8]) {
    let ((signature, mut rest), mut chunks) = (png.split_at(png.len().min(8)), Vec::new());
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some((chunk, after)) =
            after.split_at_checked(4 + u32::from_be_bytes(*length) as usize)
        && let Some(after) = after.get(4..)
    {
        chunks.push(chunk.to_vec());
        rest = after;
    }
    (signature, chunks, rest)
}

fn joined((signature, chunks, rest): (&[u8], Vec<Vec<u8>>, &[u8])) -> Vec<u8> {
    let framed = chunks.iter().flat_map(|it| {
        [&(it.len() as u32 - 4).to_be_bytes(), &it[..], &crc32fast::hash(it).to_be_bytes()].concat()
    });
    signature.iter().copied().chain(framed).chain(rest.iter().copied()).collect()
}

pub fn with_checksums(png: &[u8]) -> Vec<u8> {
    joined(chunks(png))
}

/// A chunk that is written twice, or changed and given its new length.
pub fn png(png: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let (signature, mut chunks, rest) = chunks(png);
    let index = rng.choice(0..chunks.len())?;
    let mut chunk = chunks[index].clone();
    if rng.u8(..8) == 0 {
        chunks.insert(rng.usize(..chunks.len()), chunk);
    } else {
        let size = chunk.len();
        chunk.resize(size + 64, 0);
        let size = libfuzzer_sys::fuzzer_mutate(&mut chunk, size, size + 64);
        chunk.truncate(size.max(4));
        chunks[index] = chunk;
    }
    Some(joined((signature, chunks, rest)))
}

/// Changes one value of some MessagePack. Each name of a field is as likely as any other, however many
/// values stand under it.
pub fn packed(mut plain: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut root = rmpv::decode::read_value_with_max_depth(&mut plain, 100).ok()?;
    let mut fields = BTreeMap::<_, Vec<_>>::new();
    list_fields(&root, ["", ""], &mut Vec::new(), &mut fields);
    let namesakes = rng.choice(fields.into_values())?;
    let other = follow(&mut root, rng.choice(&namesakes)?).clone();
    let value = follow(&mut root, rng.choice(&namesakes)?);
    match (rng.u8(..10), &mut *value) {
        (0, _) => *value = other,
        (1, _) => *value = Value::Nil,
        (_, Value::Nil) => *value = if rng.bool() { other } else { (edge(rng) as u64).into() },
        (_, Value::Boolean(it)) => *it = !*it,
        (2 | 3, Value::Integer(it)) => *value = (it.as_i64()? ^ 1 << rng.u8(..5)).into(),
        (_, Value::Integer(_)) => {
            let edge = edge(rng);
            *value = if edge < 0.0 { (edge as i64).into() } else { (edge as u64).into() };
        }
        (_, Value::F32(it)) => *it = edge(rng) as f32,
        (_, Value::F64(it)) => *it = edge(rng),
        (_, Value::Array(items)) => resize(items, rng)?,
        (_, Value::Map(entries)) => resize(entries, rng)?,
        (_, Value::Binary(bytes)) => resize(bytes, rng)?,
        _ => *value = other,
    }
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &root).ok().map(|()| bytes)
}

fn resize<T: Clone>(items: &mut Vec<T>, rng: &mut Rng) -> Option<()> {
    let index = rng.choice(0..items.len())?;
    match rng.u8(..3) {
        0 => items.truncate(index),
        1 => drop(items.remove(index)),
        _ => items.push(items[index].clone()),
    }
    Some(())
}

type Fields<'a> = BTreeMap<[&'a str; 2], Vec<Vec<usize>>>;

/// The path to each value, by the last two `names` on the way. In a map, the keys are the even steps.
fn list_fields<'a>(
    value: &'a Value,
    names: [&'a str; 2],
    path: &mut Vec<usize>,
    fields: &mut Fields<'a>,
) {
    fields.entry(names).or_default().push(path.clone());
    let mut enter = |step, value, names| {
        path.push(step);
        list_fields(value, names, path, fields);
        path.pop();
    };
    match value {
        Value::Array(items) => items.iter().enumerate().for_each(|it| enter(it.0, it.1, names)),
        Value::Map(entries) => {
            for (index, (key, value)) in entries.iter().enumerate() {
                if !key.is_str() {
                    enter(2 * index, key, [names[1], "a key"]);
                }
                enter(2 * index + 1, value, key.as_str().map_or(names, |it| [names[1], it]));
            }
        }
        _ => {}
    }
}

fn follow<'a>(root: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(root, |value, &step| match value {
        Value::Array(items) => &mut items[step],
        Value::Map(entries) => {
            let (key, value) = &mut entries[step / 2];
            if step % 2 == 0 { key } else { value }
        }
        _ => unreachable!("a path leads through lists and maps"),
    })
}
