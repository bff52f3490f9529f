//! The rules of editing, with no screen.

mod measures;
mod tools;

use std::collections::BTreeSet;

use glam::IVec2;
use hullsong_content::{PICTURE_KEYWORD, Source, ship_file_text};
use hullsong_economy::Resource;
use hullsong_editor::{
    DesignStats, Draft, DraftAnalysis, Edit, EditError, Editor, Mirror, PartId, Pattern, PortRef,
    Replaces, Shape, Stroke, advice, obvious_wires, smoothing_wedges,
};
use hullsong_ship::{
    Availability, Colour, Decal, Design, Facing, Layout, Livery, Setting, StripePattern,
};
use proptest::{prelude::*, sample::Index};

use crate::support::{ascii_ship, content, fixed_cases, layout_of, stock};

/// The random values that an edit is made from, which make sense for any draft.
#[derive(Clone, Debug)]
struct RandomEdit {
    /// Picks the kind of edit.
    variant: u8,
    cells: [[i32; 2]; 3],
    picks: [Index; 3],
    turns: usize,
    flag: bool,
    text: String,
    number: f32,
}

fn random_edits() -> impl Strategy<Value = Vec<RandomEdit>> {
    let cells = prop::array::uniform3(prop::array::uniform2(-5..6));
    let text = prop_oneof![any::<String>(), "[\"'\\\\\n\t\r ./a#=\u{0}\u{7f}\u{feff}é]{0,8}"];
    let all =
        (0..23_u8, cells, any::<[Index; 3]>(), 0..8_usize, any::<bool>(), text, -1e9_f32..1e9);
    let random = |(variant, cells, picks, turns, flag, text, number)| RandomEdit {
        variant,
        cells,
        picks,
        turns,
        flag,
        text,
        number,
    };
    prop::collection::vec(all.prop_map(random), 1..40)
}

impl RandomEdit {
    fn edit(&self, draft: &Draft) -> Option<Edit> {
        let [a, b, at] = self.cells.map(IVec2::from);
        let [first, second, third] = self.picks;
        let selected = draft.parts_within([a, b]);
        let mirror = [None, Some(Mirror::through(0)), Some(Mirror::beside(a.x))][third.index(3)];
        let turned = |pattern: Pattern| {
            let pattern = if self.turns >= 4 { pattern.flipped() } else { pattern };
            (0..self.turns % 4).fold(pattern, |pattern, _| pattern.turned())
        };
        let copied = || turned(Pattern::from_draft(draft, &selected, a));
        let port_ref = |pick: Index, is_input: bool| {
            let mut all = Vec::new();
            for (part, placed) in draft.parts() {
                let machines = &placed.prototype().machines;
                let ports: Vec<_> = if is_input {
                    machines.inputs().collect()
                } else {
                    machines.outputs().collect()
                };
                all.extend(ports.into_iter().map(|port| PortRef { part, port: port.name }));
            }
            (!all.is_empty()).then(|| *pick.get(&all))
        };
        let colour = Colour::new([self.turns as u8 * 30, 7, 200]);
        let content = content();
        let catalogue: Vec<_> = content.catalogue().iter().cloned().collect();
        let new_part = || turned(Pattern::of_part(first.get(&catalogue).clone(), Facing::Up));
        let replaces = *second.get(&[Replaces::Nothing, Replaces::Plating, Replaces::Anything]);
        let shape = [Shape::Line, Shape::Rectangle, Shape::Triangle, Shape::Fill][self.turns % 4];
        let stroke = Stroke { shape, from: a, to: at };
        let twinned = |parts: Vec<PartId>| {
            mirror.map_or(parts.clone(), |mirror| mirror.with_twins(&parts, draft))
        };
        let mirrored = |mut wires: Vec<[PortRef; 2]>| {
            wires.extend(
                wires.clone().into_iter().filter_map(|wire| mirror?.twin_wire(wire, draft)),
            );
            Edit::Connect(wires)
        };
        Some(match self.variant {
            0..3 => Edit::Place { pattern: new_part(), at, mirror, replaces },
            3 => Edit::Place { pattern: copied(), at, mirror, replaces },
            4 => Edit::Move { pattern: copied(), at, mirror },
            5 => Edit::Erase(draft.parts_within([a, a + 1])),
            6..9 => mirrored(vec![[port_ref(first, false)?, port_ref(second, true)?]]),
            9 => Edit::Disconnect(vec![port_ref(first, true)?]),
            10 => Edit::Set(vec![port_ref(first, true)?], Some(Setting::Number(self.number))),
            11 if self.flag => Edit::PaintAll(colour),
            11 => Edit::Paint(selected, Some(colour)),
            12 => Edit::Rename(self.text.clone()),
            13 | 14 => {
                let pattern = if self.flag { new_part() } else { copied() };
                let spots = stroke.spots(pattern.corners(), draft).ok()?;
                Edit::Place { pattern: pattern.repeated(&spots), at: IVec2::ZERO, mirror, replaces }
            }
            15 => Edit::Replace(twinned(selected), first.get(&catalogue).clone()),
            16 if self.flag => Edit::Erase(twinned(stroke.parts(draft))),
            16 => Edit::SetDecal(twinned(stroke.parts(draft)), Some(*first.get(&Decal::ALL))),
            17 => {
                let pattern =
                    smoothing_wedges(draft, &selected, &catalogue, content.catalogue().rules());
                Edit::Place { pattern, at: IVec2::ZERO, mirror: None, replaces: Replaces::Nothing }
            }
            18 => {
                let from = port_ref(first, false)?.part;
                mirrored(selected.iter().flat_map(|&to| obvious_wires(draft, from, to)).collect())
            }
            19 => Edit::NamePart(port_ref(first, self.flag)?.part, Some(self.text.clone())),
            20 => {
                let assembly =
                    Layout::from_draft(draft.assembly(&selected, "Kit"), content.catalogue())
                        .ok()?;
                Edit::Place {
                    pattern: turned(Pattern::of_assembly(&assembly)),
                    at,
                    mirror,
                    replaces,
                }
            }
            21 => Edit::SetLivery(Livery {
                base: colour,
                trim: self.flag.then_some(colour),
                stripes: *first.get(&StripePattern::ALL),
            }),
            _ => Edit::SetDescription(self.text.clone()),
        })
    }
}

fn apply(editor: &mut Editor, edit: &Edit) -> Result<(), EditError> {
    editor.apply(editor.plan(edit)?)
}

fn editors() -> impl Strategy<Value = Editor> {
    let names = &["starter", "example-resting-laser", "example-escort", "vulture-3"];
    prop::sample::select(names).prop_map(|name| Editor::new(Draft::of(&stock(name))))
}

fn assert_consistent(draft: &Draft) {
    let mut covered = BTreeSet::new();
    for (id, part) in draft.parts() {
        let [low, high] = part.corners();
        for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])) {
            assert!(covered.insert(cell), "two parts cover {cell:?}");
            assert_eq!(draft.part_at(cell.into()), Some(id));
        }
    }
    let machines = |port_ref: PortRef| {
        &draft.part(port_ref.part).expect("no wire dangles").prototype().machines
    };
    for [from, to] in draft.wires() {
        let output = machines(from).outputs().find(|port| port.name == from.port);
        let input = machines(to).inputs().find(|port| port.name == to.port);
        assert_eq!(
            output.expect("it has the output").signal,
            input.expect("it has the input").signal
        );
    }
}

fn reopened(name: &str, bytes: &[u8]) -> Design {
    let layout = Source::new(name, bytes).and_then(|source| content().read_draft(&source));
    Design::clone(layout.unwrap_or_else(|error| panic!("{error}")).design())
}

#[test]
fn a_setting_of_any_size_is_saved_and_opens_again() {
    let text = ship_file_text(content().stock_ship("duellist-fighter").unwrap().design());
    for radius in ["1e-30", "1e18", "2e19", "3e38"] {
        let text = text.replace("radius = 30,", &format!("radius = {radius},"));
        assert!(text.contains(radius));
        let design = reopened("ship.toml", text.as_bytes());
        assert_eq!(reopened("ship.toml", ship_file_text(&design).as_bytes()), design);
    }
}

/// A PNG of one pixel that carries `text` as its ship file.
fn picture_with(text: String) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.add_itxt_chunk(PICTURE_KEYWORD.into(), text).expect("it takes any text");
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&[0]))
        .expect("it is written");
    bytes
}

proptest! {
    #![proptest_config(fixed_cases(200))]

    #[test]
    fn edits_leave_no_overlap_or_dangling_wire_and_undo_and_redo_restore_each_state(
        mut editor in editors(),
        random_edits in random_edits(),
    ) {
        let state = |editor: &Editor| (editor.draft().design(), editor.draft().value());
        let mut history = vec![state(&editor)];
        for random in random_edits {
            if random.edit(editor.draft()).is_some_and(|edit| apply(&mut editor, &edit).is_ok()) {
                history.push(state(&editor));
            }
            assert_consistent(editor.draft());
            prop_assert_eq!(&state(&editor), history.last().unwrap(), "a refusal changes nothing");
        }
        for earlier in history.iter().rev().skip(1) {
            prop_assert!(editor.undo());
            prop_assert_eq!(&state(&editor), earlier);
        }
        prop_assert!(!editor.undo());
        while editor.redo() {}
        prop_assert_eq!(Some(state(&editor)), history.pop());
    }

    #[test]
    fn every_design_survives_toml_and_png_unchanged(
        mut editor in editors(),
        random_edits in random_edits(),
    ) {
        for random in random_edits {
            random.edit(editor.draft()).and_then(|edit| apply(&mut editor, &edit).ok());
        }
        let design = editor.draft().design();
        prop_assume!(!design.parts().is_empty());
        let file = ship_file_text(&design);
        prop_assert_eq!(&reopened("ship.toml", file.as_bytes()), &design);
        prop_assert_eq!(&reopened("ship.png", &picture_with(file)), &design);
        let analysis = DraftAnalysis::of(editor.draft(), content().catalogue())
            .expect("any draft can be analysed");
        prop_assert_eq!(Draft::of(analysis.layout()).design(), design);
    }
}

fn part_at(editor: &Editor, cell: [i32; 2]) -> PartId {
    editor.draft().part_at(cell.into()).expect("a part is there")
}

#[test]
fn a_mirrored_part_is_the_mirror_image_of_its_twin() {
    let content = content();
    for prototype in content.catalogue().iter().filter(|part| !part.machines.core) {
        for facing in Facing::ALL {
            let mut editor = Editor::new(Draft::of(&layout_of(&ascii_ship(&["C"]))));
            let pattern = Pattern::of_part(prototype.clone(), facing);
            let edit = Edit::Place {
                pattern,
                at: [4, 0].into(),
                mirror: Some(Mirror::through(0)),
                replaces: Replaces::Anything,
            };
            apply(&mut editor, &edit).unwrap();
            let analysis = DraftAnalysis::of(editor.draft(), content.catalogue()).unwrap();
            let [right, left] = [4, -4].map(|x| {
                &analysis.layout().parts()[analysis.index_of(part_at(&editor, [x, 0])).unwrap()]
            });
            let flip = glam::Vec2::new(-1.0, 1.0);
            let shape = |part: &hullsong_ship::Part| match part.wedge_corners() {
                Some(corners) => corners.into_iter().sum::<glam::Vec2>() - 3.0 * part.centre(),
                None => part.forward(),
            };
            assert_eq!(shape(right) * flip, shape(left), "{} facing {facing:?}", prototype.kind);
            assert!((analysis.stats().centre_of_mass().x - 0.5).abs() < 1e-4, "{}", prototype.kind);
        }
    }
}

#[test]
fn a_copy_keeps_the_wires_within_it_and_a_move_keeps_them_all() {
    let mut editor = Editor::new(Draft::of(&stock("example-sentry")));
    let parts = [[0, 2], [-2, 1]].map(|cell| part_at(&editor, cell));
    let pattern = Pattern::from_draft(editor.draft(), &parts, [0, 2].into());
    apply(&mut editor, &Edit::Move { pattern: pattern.clone(), at: [0, 9].into(), mirror: None })
        .unwrap();
    assert_eq!((editor.draft().wires().len(), part_at(&editor, [0, 9])), (3, parts[0]));
    apply(
        &mut editor,
        &Edit::Place { pattern, at: [0, 12].into(), mirror: None, replaces: Replaces::Anything },
    )
    .unwrap();
    let aim = PortRef { part: part_at(&editor, [0, 12]), port: "aim" };
    assert_eq!(
        editor.draft().source_of(aim).map(|source| source.part),
        Some(part_at(&editor, [-2, 11]))
    );
}

#[test]
fn a_wrong_type_is_refused_with_the_reason_and_the_remedy() {
    let editor = Editor::new(Draft::of(&stock("example-sentry")));
    let from = PortRef { part: part_at(&editor, [-2, 1]), port: "range" };
    let to = PortRef { part: part_at(&editor, [0, 2]), port: "fire" };
    let refusal = editor.plan(&Edit::Connect(vec![[from, to]])).unwrap_err().to_string();
    assert_eq!(refusal, "`range` gives a number, but `fire` takes a switch; put a Compare between");
}

#[test]
fn erasing_may_cut_parts_loose_and_the_analysis_predicts_which() {
    let mut editor = Editor::new(Draft::of(&layout_of(&ascii_ship(&["ChhL", "^  B"]))));
    let analyse =
        |editor: &Editor| DraftAnalysis::of(editor.draft(), content().catalogue()).unwrap();
    let neck = vec![part_at(&editor, [2, 1])];
    let mut loose = analyse(&editor).cut_loose_by(&neck);
    loose.sort();
    assert_eq!(loose, editor.draft().parts_within([[3, 0].into(), [3, 1].into()]));
    apply(&mut editor, &Edit::Erase(neck)).unwrap();
    assert_eq!(analyse(&editor).fault().map(|fault| fault.parts().len()), Some(2));
}

/// The parts whose descriptions do not end by naming what they use.
const ALSO_USE: [(Resource, &[&str]); 3] = [
    (
        Resource::Fuel,
        &[
            "thruster",
            "large-thruster",
            "gimballed-thruster",
            "giving-engine",
            "generator",
            "restless-reactor",
            "ammo-press",
        ],
    ),
    (Resource::Ammo, &["lunging-cannon"]),
    (Resource::Electricity, &["choir", "warding-radar"]),
];

#[test]
fn advice_names_exactly_the_parts_that_lack_a_store() {
    let content = content();
    for part in content.catalogue().iter().filter(|part| {
        part.grade() == 1 && !part.machines.core && part.availability != Availability::Never
    }) {
        for (resource, symbol) in Resource::ALL.into_iter().zip(["F", "M", "B"]) {
            let is_named = |store: &str| {
                let layout = layout_of(&ascii_ship(&["*", "C", store]).replace('*', &part.kind));
                let named = format!("The {} at", part.kind);
                let lack = format!(" {}: add a", resource.name());
                let advice = advice(&DesignStats::of(layout.clone()));
                let mut sentences =
                    advice.iter().flat_map(|advice| advice.sentences(layout.design()));
                sentences.any(|sentence| sentence.starts_with(&named) && sentence.contains(&lack))
            };
            let uses_it = part.description.ends_with(&format!("Uses {}.", resource.name()))
                || ALSO_USE
                    .iter()
                    .any(|&(used, kinds)| used == resource && kinds.contains(&&*part.kind));
            assert_eq!(
                [is_named("h"), is_named(symbol)],
                [uses_it, false],
                "{} {resource:?}",
                part.kind
            );
        }
    }
}
