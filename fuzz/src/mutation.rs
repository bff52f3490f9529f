//! Changes that keep an input well formed, so that it gets past the parser and into the game.

use std::collections::BTreeMap;

use fastrand::Rng;
use rmpv::Value;

/// Boundary values: those of the number types, and those of the game's limits.
#[rustfmt::skip]
const BOUNDARIES: [f64; 26] = [
    0.0, 1.0, 2.0, 8.0, 11.0, 100.0, 128.0, 255.0, 400.0, 2000.0, 65_535.0, 1e5, 1e6, 1e7, 1e9,
    4e9, 4_294_967_295.0, 1e10, 1e12, 1e15, 1.9e19, 3e38, 0.5, 0.01, 1e-9, 1e-40,
];

fn boundary(rng: &mut Rng) -> f64 {
    BOUNDARIES[rng.usize(..BOUNDARIES.len())] * if rng.u8(..4) == 0 { -1.0 } else { 1.0 }
}

/// Replaces a number with a boundary value or a quoted text with another, or drops or repeats a line.
pub fn toml(text: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(text).ok()?;
    let is_numeric = |symbol: char| symbol.is_ascii_digit() || "-.".contains(symbol);
    let words = Vec::from_iter(text.split('"').skip(1).step_by(2));
    let (old, new) = match rng.u8(..8) {
        0 => (rng.choice(Vec::from_iter(text.split_inclusive('\n')))?, String::new()),
        1 => rng
            .choice(Vec::from_iter(text.split_inclusive('\n')))
            .map(|line| (line, line.repeat(2)))?,
        2 | 3 => (*rng.choice(&words)?, rng.choice(&words)?.to_string()),
        _ => {
            let numbers = text.split(|symbol| !is_numeric(symbol));
            let numbers = Vec::from_iter(numbers.filter(|word| word.parse::<f64>().is_ok()));
            let boundary = boundary(rng);
            (
                rng.choice(numbers)?,
                if boundary.abs() < 1e18 { boundary.to_string() } else { format!("{boundary:e}") },
            )
        }
    };
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    Some([&text[..start], &new, &text[start + old.len()..]].concat().into())
}

/// A PNG file, split into chunks as far as they are whole.
struct Png<'a> {
    signature: &'a [u8],
    /// The type and the data of each chunk, without its length and its checksum.
    chunks: Vec<Vec<u8>>,
    rest: &'a [u8],
}

impl<'a> Png<'a> {
    fn split(bytes: &'a [u8]) -> Self {
        let (signature, mut rest) = bytes.split_at(bytes.len().min(8));
        let mut chunks = Vec::new();
        while let Some((length, after)) = rest.split_first_chunk()
            && let Some((chunk, after)) =
                after.split_at_checked(4 + u32::from_be_bytes(*length) as usize)
            && let Some(after) = after.get(4..)
        {
            chunks.push(chunk.to_vec());
            rest = after;
        }
        Self { signature, chunks, rest }
    }

    /// The file, with a correct length and checksum on every chunk.
    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.signature.to_vec();
        for chunk in &self.chunks {
            bytes.extend((chunk.len() as u32 - 4).to_be_bytes());
            bytes.extend(chunk);
            bytes.extend(crc32fast::hash(chunk).to_be_bytes());
        }
        bytes.extend(self.rest);
        bytes
    }
}

pub fn with_checksums(png: &[u8]) -> Vec<u8> {
    Png::split(png).to_bytes()
}

/// Repeats a chunk, or mutates one and corrects its length.
pub fn png(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut png = Png::split(bytes);
    let index = rng.choice(0..png.chunks.len())?;
    let mut chunk = png.chunks[index].clone();
    if rng.u8(..8) == 0 {
        png.chunks.insert(rng.usize(..png.chunks.len()), chunk);
    } else {
        let size = chunk.len();
        chunk.resize(size + 64, 0);
        let size = libfuzzer_sys::fuzzer_mutate(&mut chunk, size, size + 64);
        chunk.truncate(size.max(4));
        png.chunks[index] = chunk;
    }
    Some(png.to_bytes())
}

/// Changes one value of some MessagePack. Each field name is equally likely, however many values
/// have that name.
pub fn message_pack(mut plain: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let mut root = rmpv::decode::read_value_with_max_depth(&mut plain, 100).ok()?;
    let mut fields = BTreeMap::<_, Vec<_>>::new();
    list_fields(&root, ["", ""], &mut Vec::new(), &mut fields);
    let paths = rng.choice(fields.into_values())?;
    let other = value_at(&mut root, rng.choice(&paths)?).clone();
    let value = value_at(&mut root, rng.choice(&paths)?);
    match (rng.u8(..10), &mut *value) {
        (0, _) => *value = other,
        (1, _) => *value = Value::Nil,
        (_, Value::Nil) => *value = if rng.bool() { other } else { (boundary(rng) as u64).into() },
        (_, Value::Boolean(flag)) => *flag = !*flag,
        (2 | 3, Value::Integer(number)) => *value = (number.as_i64()? ^ 1 << rng.u8(..5)).into(),
        (_, Value::Integer(_)) => {
            let boundary = boundary(rng);
            *value =
                if boundary < 0.0 { (boundary as i64).into() } else { (boundary as u64).into() };
        }
        (_, Value::F32(number)) => *number = boundary(rng) as f32,
        (_, Value::F64(number)) => *number = boundary(rng),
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

/// Collects the path to each value, grouped by the last two field `names` on that path. In a map, an even
/// step leads to a key and an odd one to its value.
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
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                enter(index, item, names);
            }
        }
        Value::Map(entries) => {
            for (index, (key, value)) in entries.iter().enumerate() {
                if !key.is_str() {
                    enter(2 * index, key, [names[1], "a key"]);
                }
                enter(2 * index + 1, value, key.as_str().map_or(names, |name| [names[1], name]));
            }
        }
        _ => {}
    }
}

fn value_at<'a>(root: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(root, |value, &step| match value {
        Value::Array(items) => &mut items[step],
        Value::Map(entries) => {
            let (key, value) = &mut entries[step / 2];
            if step % 2 == 0 { key } else { value }
        }
        _ => unreachable!("a path leads through lists and maps"),
    })
}
