use super::*;

type Toy = Graph<(), ()>;

fn technology(
    id: &str,
    points: u16,
    prerequisites: &[&str],
    conflicts: &[&str],
) -> Technology<(), ()> {
    let owned = |ids: &[&str]| ids.iter().map(|&it| it.into()).collect();
    Technology {
        id: id.into(),
        name: id.to_uppercase(),
        description: String::new(),
        field: Field::Energy,
        points: points.try_into().unwrap(),
        uncertain: id == "riddle",
        prerequisites: owned(prerequisites),
        conflicts: owned(conflicts),
        provides: Vec::new(),
        benefits: Vec::new(),
    }
}

fn toy() -> Toy {
    let all = vec![
        technology("fire", 16, &[], &[]),
        technology("riddle", 24, &[], &[]),
        technology("bronze", 8, &["fire"], &["glass"]),
        technology("glass", 8, &["fire"], &[]),
        technology("lens", 8, &["glass", "riddle"], &[]),
    ];
    Graph::new(all).unwrap()
}

fn spread<const N: usize>(points: [(&str, u32); N]) -> Spread {
    points.map(|(id, points)| (id.into(), points)).into()
}

fn open(research: &Research) -> Vec<String> {
    research.report(&toy(), 8).researchable.into_iter().map(|it| it.id).collect()
}

#[test]
fn a_cycle_an_unknown_id_and_what_can_never_be_reached_are_refused() {
    let cases = [
        (technology("a", 1, &["a"], &[]), "cycle"),
        (technology("a", 1, &["frie"], &[]), "unknown technology `frie`"),
        (technology("a", 1, &[], &["frie"]), "unknown technology `frie`"),
        (technology("fire", 1, &[], &[]), "already has the id"),
        (technology("a", 1, &["lens", "bronze"], &[]), "`a` can never be reached"),
        (technology("a", 1, &["bronze"], &["fire"]), "`a` can never be reached"),
        (technology("a", 1, &[], &["a"]), "`a` can never be reached"),
    ];
    for (extra, cause) in cases {
        let error = Graph::new([toy().technologies(), &[extra]].concat()).unwrap_err();
        assert!(error.to_string().contains(cause) && error.place().0 == 5, "{error}");
    }
    let pair = vec![technology("a", 1, &["b"], &[]), technology("b", 1, &["a"], &[])];
    assert!(Graph::new(pair).unwrap_err().to_string().contains("cycle"));
}

#[test]
fn one_prerequisite_makes_it_known_and_all_of_them_with_no_conflict_researchable() {
    let (graph, mut research) = (toy(), Research::default());
    let [glass, lens] = ["glass", "lens"].map(|id| graph.get(id).unwrap());
    assert!(open(&research) == ["fire", "riddle"] && !research.knows(glass));
    research.reveal("glass");
    assert!(research.knows(glass) && !research.can_research(glass) && !research.knows(lens));
    assert!(research.give(&graph, "riddle") && !research.give(&graph, "riddle"));
    assert!(research.knows(lens) && open(&research) == ["fire"]);
    research.give(&graph, "fire");
    assert_eq!(open(&research), ["bronze", "glass"]);
    assert!(graph.ruled_out_by("bronze").map(|it| &it.id).eq(["glass", "lens"]));
    research.give(&graph, "bronze");
    assert!(open(&research).is_empty(), "a conflict works both ways");
}

#[test]
fn a_bad_spread_is_refused_whole() {
    use SpreadError::*;
    let (graph, mut research) = (toy(), Research::default());
    research.give(&graph, "fire");
    let before = research.set_spread(&graph, 8, spread([("riddle", 2), ("lens", 0)])).unwrap();
    let cases = [
        (spread([("riddle", 5), ("glass", 4)]), OverBudget(9, 8)),
        (spread([("riddle", u32::MAX), ("glass", 1)]), OverBudget(1 << 32, 8)),
        (spread([("riddle", 1), ("lens", 1)]), NotResearchable("LENS".into())),
        (spread([("riddle", 1), ("fire", 1)]), NotResearchable("FIRE".into())),
        (spread([("riddle", 1), ("magic", 1)]), NotResearchable("magic".into())),
        (spread([("bronze", 1), ("glass", 1)]), Conflict("BRONZE".into(), "GLASS".into())),
    ];
    for (bad, error) in cases {
        assert_eq!(research.set_spread(&graph, 8, bad), Err(error));
        assert_eq!(research.report(&graph, 8), before);
    }
}

#[test]
fn the_report_counts_down_and_of_an_unknown_total_tells_what_was_spent() {
    let (graph, mut research) = (toy(), Research::default());
    research.set_spread(&graph, 8, spread([("fire", 5), ("riddle", 3)])).unwrap();
    assert!(research.take_turn(&graph, 8).is_empty());
    let report = research.report(&graph, 8);
    assert!(
        report
            .researchable
            .iter()
            .map(|it| (it.total, it.remaining))
            .eq([(16, Some(11)), (3, None)])
    );
    assert!(
        report
            .in_progress
            .iter()
            .map(|it| (it.points, it.turns_left))
            .eq([(5, Some(3)), (3, None)])
    );
    assert_eq!(research.report(&graph, 6).spread(), spread([("fire", 5), ("riddle", 1)]));
}

#[test]
fn one_model_runs_all_three_rule_sets() {
    for (&rules, available, total) in
        [(&RuleSet::Labs, 8, 16), (&RuleSet::OnePoint, 1, 2), (&RuleSet::Percent, 100, 200)]
    {
        let (graph, mut research) = (toy(), Research::new(rules));
        assert!(research.set_spread(&graph, 8, spread([("fire", available + 1)])).is_err());
        let report = research.set_spread(&graph, 8, spread([("fire", available)])).unwrap();
        assert_eq!((report.available, report.researchable[0].total), (available, total));
        assert!(
            research.take_turn(&graph, 8).is_empty() && research.take_turn(&graph, 8) == ["fire"]
        );
    }
}

#[test]
fn idle_points_are_not_lost_but_never_pick_a_side_of_a_fork() {
    let (graph, mut research) = (toy(), Research::default());
    assert_eq!(research.take_turn(&graph, 1000), ["fire", "riddle"]);
    research.set_spread(&graph, 16, spread([("glass", 1)])).unwrap();
    assert_eq!(research.take_turn(&graph, 16), ["glass", "lens"]);
}
