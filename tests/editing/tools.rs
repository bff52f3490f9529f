//! Shapes, smoothing, swapping, the mirror and assemblies.

use hullsong_ship::cells_between;

use super::*;
use crate::support::assert_near;

fn editor_of(parts: &str, wires: &str) -> Editor {
    let text = format!("format = 1\nname = 'Test'\nparts = [{parts}]\nwires = [{wires}]");
    let layout =
        content().read_draft(&Source::new("test.toml", text.as_bytes()).expect("it is text"));
    Editor::new(Draft::of(&layout.expect("it is a draft")))
}

fn lone_core() -> Editor {
    editor_of("{ kind = 'core', at = [0, 0] }", "")
}

fn draw(
    editor: &mut Editor,
    kind: &str,
    shape: Shape,
    [from, to]: [[i32; 2]; 2],
) -> Result<(), EditError> {
    let pattern = Pattern::of_part(
        content().catalogue().get(kind).expect("a stock part").clone(),
        Facing::Up,
    );
    let spots = Stroke { shape, from: from.into(), to: to.into() }
        .spots(pattern.corners(), editor.draft())?;
    let mirror = Some(Mirror::through(0));
    apply(
        editor,
        &Edit::Place {
            pattern: pattern.repeated(&spots),
            at: IVec2::ZERO,
            mirror,
            replaces: Replaces::Plating,
        },
    )
}

fn count(editor: &Editor, kind: &str) -> usize {
    editor.draft().parts().filter(|(_, part)| part.prototype().kind == kind).count()
}

fn analysis(editor: &Editor) -> DraftAnalysis {
    DraftAnalysis::of(editor.draft(), content().catalogue()).expect("the draft has parts")
}

fn wires(editor: &Editor) -> Vec<String> {
    let draft = editor.draft();
    let end = |end: PortRef| {
        format!("{}.{}", draft.part(end.part).expect("no wire dangles").corners()[0].x, end.port)
    };
    let mut wires = Vec::from_iter(draft.wires().map(|ends| ends.map(end).join(">")));
    wires.sort();
    wires
}

#[test]
fn a_line_in_any_direction_is_joined_edge_to_edge_and_reaches_its_end() {
    let draft = lone_core();
    for to in cells_between(IVec2::splat(-7), IVec2::splat(7)) {
        let cells = Stroke { shape: Shape::Line, from: IVec2::ZERO, to }
            .spots([IVec2::ZERO; 2], draft.draft())
            .unwrap();
        assert_eq!(cells.last(), Some(&to));
        assert!(cells.windows(2).all(|pair| (pair[1] - pair[0]).abs().element_sum() == 1), "{to}");
    }
}

#[test]
fn a_rectangle_tiles_large_parts_and_replaces_only_plating() {
    let mut editor = lone_core();
    draw(&mut editor, "hull", Shape::Rectangle, [[0, -4], [4, 5]]).unwrap();
    assert_eq!(count(&editor, "hull"), 89);
    draw(&mut editor, "capacitor", Shape::Rectangle, [[1, 2], [4, 5]]).unwrap();
    draw(&mut editor, "armour", Shape::Rectangle, [[0, -4], [4, 5]]).unwrap();
    assert_eq!(
        ["core", "capacitor", "armour", "hull"].map(|kind| count(&editor, kind)),
        [1, 8, 57, 0]
    );
}

#[test]
fn a_fill_stays_inside_an_outline_and_is_refused_in_the_open() {
    let mut editor = lone_core();
    for line in [[[0, 3], [3, 3]], [[3, 3], [3, -3]], [[3, -3], [1, -3]]] {
        draw(&mut editor, "armour", Shape::Line, line).unwrap();
    }
    assert_eq!(draw(&mut editor, "hull", Shape::Fill, [[1, 1]; 2]), Err(EditError::NotEnclosed));
    draw(&mut editor, "armour", Shape::Line, [[0, -3]; 2]).unwrap();
    draw(&mut editor, "hull", Shape::Fill, [[1, 1]; 2]).unwrap();
    assert_eq!([count(&editor, "hull"), count(&editor, "armour")], [24, 24]);
}

#[test]
fn smoothing_fills_each_step_with_a_joined_wedge_on_both_sides_and_blocks_no_lane() {
    let content = content();
    let offered = Vec::from_iter(content.catalogue().iter().cloned());
    let mut editor = lone_core();
    draw(&mut editor, "armour", Shape::Triangle, [[0, 1], [3, 8]]).unwrap();
    draw(&mut editor, "armour", Shape::Triangle, [[0, 0], [8, -2]]).unwrap();
    draw(&mut editor, "laser", Shape::Line, [[3, 2]; 2]).unwrap();
    let all = Vec::from_iter(editor.draft().parts().map(|(id, _)| id));
    let pattern = smoothing_wedges(editor.draft(), &all, &offered, content.catalogue().rules());
    apply(
        &mut editor,
        &Edit::Place { pattern, at: IVec2::ZERO, mirror: None, replaces: Replaces::Nothing },
    )
    .unwrap();

    assert_eq!([count(&editor, "long-wedge"), count(&editor, "fin-wedge")], [4, 6]);
    let after = analysis(&editor);
    assert!(after.fault().is_none() && after.stats().blocked_parts().is_empty());
    assert!((after.stats().centre_of_mass().x - 0.5).abs() < 1e-4);
}

const TURRETS: &str = "{ kind = 'turret', at = [-2, 0] }, { kind = 'enemy-sensor', at = [-1, 0] }, \
    { kind = 'core', at = [0, 0] }, { kind = 'enemy-sensor', at = [1, 0], id = 'eye' }, \
    { kind = 'turret', at = [2, 0], id = 'gun' }";

#[test]
fn the_obvious_wires_make_a_sentry_and_the_mirror_makes_its_twin() {
    let mut editor = editor_of(TURRETS, "");
    let [core, sensor, turret] = [0, 1, 2].map(|x| part_at(&editor, [x, 0]));
    assert!(obvious_wires(editor.draft(), core, turret).is_empty(), "the core has six switches");
    let mut made = obvious_wires(editor.draft(), sensor, turret);
    made.extend(
        made.clone()
            .into_iter()
            .filter_map(|wire| Mirror::through(0).twin_wire(wire, editor.draft())),
    );
    apply(&mut editor, &Edit::Connect(made)).unwrap();
    let expected = [
        "-1.aim>-2.aim",
        "-1.found>-2.fire",
        "-1.lead>-2.lead",
        "1.aim>2.aim",
        "1.found>2.fire",
        "1.lead>2.lead",
    ];
    assert_eq!(wires(&editor), expected);
    assert!(obvious_wires(editor.draft(), sensor, turret).is_empty(), "its inputs are taken");
}

#[test]
fn a_moved_part_takes_its_twin_the_opposite_way() {
    let mut editor = editor_of(TURRETS, "");
    let [left, right] = [-2, 2].map(|x| part_at(&editor, [x, 0]));
    let pattern = Pattern::from_draft(editor.draft(), &[right], [2, 0].into()).turned();
    apply(
        &mut editor,
        &Edit::Move { pattern, at: [1, 1].into(), mirror: Some(Mirror::through(0)) },
    )
    .unwrap();
    assert_eq!([-1, 1].map(|x| part_at(&editor, [x, 1])), [left, right]);
    assert_eq!(
        [left, right].map(|part| editor.draft().part(part).unwrap().facing()),
        [Facing::Left, Facing::Right]
    );
}

#[test]
fn a_part_in_place_of_another_keeps_the_wires_that_fit_and_the_plan_lists_the_rest() {
    let editor = editor_of(
        TURRETS,
        "{ from = 'core.button1', to = 'gun.fire' }, { from = 'eye.aim', to = 'gun.aim' }",
    );
    let gun = part_at(&editor, [2, 0]);
    for (kind, kept) in [("cannon", 2), ("siege-cannon", 2), ("repair-bay", 0)] {
        let part = content().catalogue().get(kind).unwrap().clone();
        let pattern = Pattern::of_part(part.clone(), Facing::Up);
        let placed =
            Edit::Place { pattern, at: [2, 0].into(), mirror: None, replaces: Replaces::Anything };
        let mut edits = vec![placed];
        edits.extend((part.size == [1, 1]).then(|| Edit::Replace(vec![gun], part)));
        for edit in edits {
            let plan = editor.plan(&edit).unwrap();
            assert_eq!(
                [plan.after().wires().len(), plan.cut_wires().count()],
                [kept, 2 - kept],
                "{kind}"
            );
            assert_eq!(
                plan.after().part(gun).unwrap().own_name(),
                (kept > 0).then_some("gun"),
                "{kind}"
            );
        }
    }
}

#[test]
fn an_assembly_goes_through_its_file_into_another_ship_with_its_wires() {
    let from = editor_of(
        TURRETS,
        "{ from = 'core.button3', to = 'gun.fire' }, { from = 'eye.aim', to = 'gun.aim' }",
    );
    let file =
        ship_file_text(&from.draft().assembly(&[1, 2].map(|x| part_at(&from, [x, 0])), "Sentry"));
    let assembly =
        content().read_draft(&Source::new("sentry.toml", file.as_bytes()).unwrap()).unwrap();

    let mut editor = lone_core();
    let (pattern, mirror) = (Pattern::of_assembly(&assembly), Some(Mirror::through(0)));
    apply(
        &mut editor,
        &Edit::Place { pattern, at: [4, 0].into(), mirror, replaces: Replaces::Nothing },
    )
    .unwrap();
    assert_eq!(
        wires(&editor),
        ["-4.aim>-5.aim", "0.button3>-5.fire", "0.button3>5.fire", "4.aim>5.aim"]
    );
}

#[test]
fn a_name_is_any_text_that_no_other_part_has() {
    let mut editor = editor_of(TURRETS, "{ from = 'eye.aim', to = 'gun.aim' }");
    let gun = part_at(&editor, [2, 0]);
    for taken in ["eye", "Core"] {
        assert!(matches!(
            editor.plan(&Edit::NamePart(gun, Some(taken.into()))),
            Err(EditError::BadName(_))
        ));
    }
    apply(&mut editor, &Edit::NamePart(gun, Some("No. 1 “Bess”".into()))).unwrap();
    let design = reopened("ship.toml", ship_file_text(&editor.draft().design()).as_bytes());
    assert_eq!(design.wires()[0].ends(), ["eye.aim", "No. 1 “Bess”.aim"]);
}

#[test]
fn the_core_is_never_moved_as_a_twin() {
    let mut editor = editor_of(TURRETS, "");
    let [core, sensor] = [0, 1].map(|x| part_at(&editor, [x, 0]));
    let pattern = Pattern::from_draft(editor.draft(), &[sensor], [1, 0].into());
    let mirror = Some(Mirror::beside(0));
    apply(&mut editor, &Edit::Move { pattern, at: [1, 1].into(), mirror }).unwrap();
    assert_eq!([[0, 0], [1, 1]].map(|cell| part_at(&editor, cell)), [core, sensor]);
}

#[test]
fn a_swap_leaves_a_symmetric_ship_symmetric() {
    for (old, new) in [("long-wedge", "armour-wedge"), ("laser", "siege-cannon")] {
        let mut editor = lone_core();
        draw(&mut editor, old, Shape::Line, [[3, 0]; 2]).unwrap();
        let parts = Vec::from_iter(editor.draft().parts().map(|(id, _)| id));
        let with = content().catalogue().get(new).unwrap().clone();
        apply(&mut editor, &Edit::Replace(parts, with)).unwrap();
        assert_eq!(count(&editor, new), 2);
        assert_near(analysis(&editor).stats().centre_of_mass().x, 0.5, 1e-4, new);
        // The mirror finds nothing to change where it puts the image of the starboard part.
        let (starboard, _) =
            editor.draft().parts().max_by_key(|(_, part)| part.corners()[0].x).unwrap();
        let pattern = Pattern::from_draft(editor.draft(), &[starboard], IVec2::ZERO);
        let mirror = Some(Mirror::through(0));
        let again = Edit::Place { pattern, at: IVec2::ZERO, mirror, replaces: Replaces::Anything };
        assert_eq!(apply(&mut editor, &again), Err(EditError::NoChange), "{new}");
    }
}

#[test]
fn the_mirror_image_of_a_pasted_mixer_steers_the_other_way() {
    let mut editor = editor_of(
        "{ kind = 'core', at = [0, 0] }, { kind = 'thrust-mixer', at = [1, 0], id = 'mix' }, \
         { kind = 'thruster', at = [2, 0], id = 'jet' }",
        "{ from = 'mix.starboard', to = 'jet.throttle' }",
    );
    let parts = [1, 2].map(|x| part_at(&editor, [x, 0]));
    let pattern = Pattern::from_draft(editor.draft(), &parts, IVec2::ZERO);
    let mirror = Some(Mirror::through(0));
    apply(
        &mut editor,
        &Edit::Place { pattern, at: IVec2::ZERO, mirror, replaces: Replaces::Anything },
    )
    .unwrap();
    assert_eq!(wires(&editor), ["-1.port>-2.throttle", "1.starboard>2.throttle"]);
}
