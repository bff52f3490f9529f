//! The worst file past each limit is refused by the real program, with the limit named.

use std::{io::Write, process::Command};

use flate2::{Compression, write::GzEncoder};
use hullsong_content::{MAX_FILE_BYTES, PICTURE_KEYWORD};
use hullsong_game::MAX_UNPACKED_BYTES;
use png::text_metadata::ITXtChunk;

use crate::support::{Folder, ascii_ship, assert_refused, layout_of};

const SHIP: &str = "format = 1\nname = 'a'\n";
const CORE: &str = "format = 1\nname = 'a'\nparts = [{ kind = 'core', at = [0, 0] }]\n";

/// A file that is past a limit.
#[derive(Clone, Copy)]
struct Case {
    description: &'static str,
    /// The program's arguments, of which the last is the file's name.
    arguments: &'static str,
    contents: fn() -> Vec<u8>,
    /// The limit that the error must name.
    limit: &'static str,
}

const fn case(
    description: &'static str,
    arguments: &'static str,
    contents: fn() -> Vec<u8>,
    limit: &'static str,
) -> Case {
    Case { description, arguments, contents, limit }
}

const CASES: [Case; 18] = [
    case("A ship of 64 MiB", "ship check a.toml", || vec![b' '; 64 << 20], "8 MiB"),
    case("A scenario of 64 MiB", "sim a.toml", || vec![b' '; 64 << 20], "8 MiB"),
    case("A picture of 64 MiB", "ship check a.png", || vec![0; 64 << 20], "8 MiB"),
    case("8 MiB of parts", "ship check a.toml", parts, "128 × 128"),
    case("8 MiB of wires", "ship check a.toml", wires, "20,000"),
    case("8 MiB of ships", "sim a.toml", ships, "5,000"),
    case("129 cells and 8 MiB of line ends", "ship check a.toml", too_wide_and_padded, "128 × 128"),
    case("The heaviest design, 129 wide", "ship check a.toml", || heaviest(1).into(), "128 × 128"),
    case("8 MiB of numbers", "ship check a.toml", || filled("x = [", "1,", "]"), "3 million"),
    case("8 MiB of dotted keys", "sim a.toml", || filled("", "a.a.a.a.a.a=1\n", ""), "3 million"),
    case("8 MiB of headers", "sim a.toml", || filled("", "[[a]]\nb=1\n", ""), "3 million"),
    case("A picture with 8 MiB of wires", "ship check a.png", || picture(wires()), "20,000"),
    case("A picture with 256 MiB of text", "ship check a.png", text_bomb, "8 MiB"),
    case("A save of 65 MiB", "autoplay --load a.save", || vec![0; 65 << 20], "64 MiB"),
    case("A save that unpacks to 256 MiB", "autoplay --load a.save", gzip_bomb, "64 MiB"),
    case("A recording that does", "replay a.replay", gzip_bomb, "64 MiB"),
    case("64 MiB that unpack to more", "replay a.replay", barely_packed, "64 MiB"),
    case(
        "A save with 8 MiB of wires",
        "autoplay --load a.save",
        save_with_too_many_wires,
        "20,000",
    ),
];

/// A file of `start`, `middle` repeated as often as the size limit allows, and `end`.
fn filled(start: &str, middle: &str, end: &str) -> Vec<u8> {
    let room = MAX_FILE_BYTES - start.len() - end.len();
    [start, &middle.repeat(room / middle.len()), end].concat().into()
}

fn parts() -> Vec<u8> {
    filled(&format!("{SHIP}parts = ["), "{kind='hull',at=[0,0]},", "]")
}

fn wires() -> Vec<u8> {
    filled(&format!("{CORE}wires = ["), "{from='a.b',to='c.d'},", "]")
}

fn ships() -> Vec<u8> {
    let ship = "[[ships]]\nname='a'\ndesign='fly-1'\nteam=1\npilot='fly'\nat=[0,0]\n";
    filled("format = 1\nseconds = 1\n", ship, "")
}

fn too_wide_and_padded() -> Vec<u8> {
    filled(&ascii_ship(&[&format!("C{}", "h".repeat(128))]), "\n", "")
}

/// A design with every cell, key and wire that the limits allow, and its last part moved `beyond`
/// cells to starboard.
fn heaviest(beyond: usize) -> String {
    let part = |cell: usize| {
        let x = cell % 128 + beyond * usize::from(cell == 128 * 128 - 1);
        let y = cell / 128;
        format!(
            "  {{ kind = \"sum\", at = [{x}, {y}], facing = \"left\", id = \"p{cell}\", \
            colour = \"#123456\", settings = {{ a = 1.5, b = 2.5 }} }},\n"
        )
    };
    let wire = |index: usize| {
        format!(
            "  {{ from = \"p1.out\", to = \"p{}.{}\" }},\n",
            2 + index / 2,
            ["a", "b"][index % 2]
        )
    };
    let parts = String::from_iter((1..128 * 128).map(part));
    let wires = String::from_iter((0..20_000).map(wire));
    format!("{SHIP}parts = [{{ kind = 'core', at = [0, 0] }},\n{parts}]\nwires = [\n{wires}]\n")
}

fn picture(text: Vec<u8>) -> Vec<u8> {
    let mut chunk = ITXtChunk::new(PICTURE_KEYWORD, String::from_utf8(text).expect("it is text"));
    chunk.compressed = true;
    let mut bytes = Vec::new();
    let written = png::Encoder::new(&mut bytes, 1, 1).write_header().and_then(|mut writer| {
        writer.write_text_chunk(&chunk)?;
        writer.write_image_data(&[0])
    });
    written.map(|()| bytes).expect("it encodes")
}

fn text_bomb() -> Vec<u8> {
    picture(vec![b' '; 256 << 20])
}

fn gzip(plain: &[u8], level: Compression) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), level);
    packer.write_all(plain).and_then(|()| packer.finish()).expect("it packs")
}

fn gzip_bomb() -> Vec<u8> {
    gzip(&vec![0; 256 << 20], Compression::fast())
}

/// Noise that nearly fills the packed file, followed by enough zeros to pass the unpacked limit.
fn barely_packed() -> Vec<u8> {
    use rand::{Rng, SeedableRng};
    let mut plain = vec![0; MAX_UNPACKED_BYTES + 1];
    rand_chacha::ChaCha8Rng::seed_from_u64(1).fill_bytes(&mut plain[..59 << 20]);
    gzip(&plain, Compression::fast())
}

fn save_with_too_many_wires() -> Vec<u8> {
    let wire = rmpv::Value::Map(vec![("from".into(), "".into()), ("to".into(), "".into())]);
    let wires = vec![wire; MAX_FILE_BYTES / 11].into();
    crate::tampering::with(&crate::tampering::skirmish(), "design.wires", wires)
}

fn folder_with(case: Case) -> Folder {
    let folder = Folder::new();
    let file_name = case.arguments.rsplit(' ').next().expect("there are arguments");
    folder.write(file_name, (case.contents)());
    folder
}

#[test]
fn the_worst_file_past_each_limit_is_refused_by_its_name() {
    for case in CASES {
        assert_refused(&folder_with(case).run(case.arguments), &format!("limit of {}", case.limit));
    }
}

#[test]
fn the_heaviest_design_within_the_limits_opens_and_comments_weigh_nothing() {
    let text = filled(&heaviest(0), "#\n", "");
    let layout = layout_of(str::from_utf8(&text).unwrap());
    assert_eq!((layout.parts().len(), layout.links().len()), (128 * 128, 20_000));
}

#[test]
fn a_picture_may_claim_any_size_since_its_pixels_are_never_unpacked() {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 1 << 20, 1 << 20).write_header().unwrap();
    writer.write_text_chunk(&ITXtChunk::new(PICTURE_KEYWORD, CORE)).unwrap();
    writer.write_chunk(png::chunk::IDAT, b"these are no pixels").unwrap();
    drop(writer);
    let folder = Folder::new();
    folder.write("a.png", bytes);
    assert_eq!(folder.json("ship check a.png")["parts"], 1);
}

#[test]
#[ignore = "it prints the table of docs/reliability.md, and needs GNU time"]
fn what_each_refusal_costs() {
    for case @ Case { description, arguments, limit, .. } in CASES {
        let folder = folder_with(case);
        let mut timed = Command::new("time");
        timed.args([
            "--format",
            "%e s (%U + %S s on a core), %M kB",
            env!("CARGO_BIN_EXE_hullsong"),
        ]);
        timed.args(arguments.split(' ')).current_dir(folder.path(""));
        let output = timed.env("HULLSONG_HOME", folder.path("home")).output().unwrap();
        assert_refused(&output, limit);
        println!(
            "{description:36}{}",
            String::from_utf8_lossy(&output.stderr).lines().last().unwrap()
        );
    }
}
