use super::*;

fn technology(
    id: &str,
    points: u16,
    prerequisites: &[&str],
    conflicts: &[&str],
) -> Technology<(), ()> {
    let owned = |ids: &[&str]| ids.iter().map(|&id| id.into()).collect();
    Technology {
        id: id.into(),
        name: id.to_uppercase(),
        description: String::new(),
        field: ResearchField::Energy,
        points: points.try_into().unwrap(),
        uncertain: id == "riddle",
        prerequisites: owned(prerequisites),
        conflicts: owned(conflicts),
        provides: Vec::new(),
        benefits: Vec::new(),
    }
}

fn small_graph() -> TechGraph<(), ()> {
    let all = vec![
        technology("fire", 16, &[], &[]),
        technology("riddle", 24, &[], &[]),
        technology("bronze", 8, &["fire"], &["glass"]),
        technology("glass", 8, &["fire"], &[]),
        technology("lens", 8, &["glass", "riddle"], &[]),
    ];
    TechGraph::new(all).unwrap()
}

fn allocation<const N: usize>(points: [(&str, u32); N]) -> Allocation {
    points.map(|(id, points)| (id.into(), points)).into()
}

fn researchable_ids(research: &Research) -> Vec<String> {
    research.report(&small_graph(), 8).researchable.into_iter().map(|entry| entry.id).collect()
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
        let error = TechGraph::new([small_graph().technologies(), &[extra]].concat()).unwrap_err();
        assert!(error.to_string().contains(cause) && error.index == 5, "{error}");
    }
    let pair = vec![technology("a", 1, &["b"], &[]), technology("b", 1, &["a"], &[])];
    assert!(TechGraph::new(pair).unwrap_err().to_string().contains("cycle"));
}

#[test]
fn one_prerequisite_reveals_a_technology_and_all_of_them_make_it_researchable() {
    let graph = small_graph();
    let mut research = Research::default();
    let [glass, lens] = ["glass", "lens"].map(|id| graph.get(id).unwrap());
    assert!(researchable_ids(&research) == ["fire", "riddle"] && !research.knows(lens));
    assert!(research.knows(glass) && !research.can_research(glass), "a fork is seen ahead");
    let mut told = research.clone();
    told.reveal("lens");
    assert!(told.knows(lens) && !told.can_research(lens));
    assert!(research.grant(&graph, "riddle") && !research.grant(&graph, "riddle"));
    assert!(research.knows(lens) && researchable_ids(&research) == ["fire"]);
    research.grant(&graph, "fire");
    assert_eq!(researchable_ids(&research), ["bronze", "glass"]);
    assert!(graph.ruled_out_by("bronze").map(|technology| &technology.id).eq(["glass", "lens"]));
    research.grant(&graph, "bronze");
    assert!(researchable_ids(&research).is_empty(), "a conflict works both ways");
}

#[test]
fn a_bad_allocation_is_refused_whole() {
    use AllocationError::*;
    let graph = small_graph();
    let mut research = Research::default();
    research.grant(&graph, "fire");
    let before =
        research.set_allocation(&graph, 8, allocation([("riddle", 2), ("lens", 0)])).unwrap();
    let cases = [
        (allocation([("riddle", 5), ("glass", 4)]), OverBudget(9, 8)),
        (allocation([("riddle", u32::MAX), ("glass", 1)]), OverBudget(1 << 32, 8)),
        (allocation([("riddle", 1), ("lens", 1)]), NotResearchable("LENS".into())),
        (allocation([("riddle", 1), ("fire", 1)]), NotResearchable("FIRE".into())),
        (allocation([("riddle", 1), ("magic", 1)]), NotResearchable("magic".into())),
        (allocation([("bronze", 1), ("glass", 1)]), Conflict("BRONZE".into(), "GLASS".into())),
    ];
    for (bad, error) in cases {
        assert_eq!(research.set_allocation(&graph, 8, bad), Err(error));
        assert_eq!(research.report(&graph, 8), before);
    }
}

#[test]
fn the_report_shows_what_remains_or_for_an_uncertain_cost_what_was_spent() {
    let graph = small_graph();
    let mut research = Research::default();
    research.set_allocation(&graph, 8, allocation([("fire", 5), ("riddle", 3)])).unwrap();
    assert!(research.take_turn(&graph, 8).is_empty());
    let report = research.report(&graph, 8);
    assert!(
        report
            .researchable
            .iter()
            .map(|entry| (entry.total, entry.remaining))
            .eq([(16, Some(11)), (3, None)])
    );
    assert!(
        report
            .in_progress
            .iter()
            .map(|entry| (entry.points, entry.turns_left))
            .eq([(5, Some(3)), (3, None)])
    );
    assert_eq!(research.report(&graph, 6).allocation(), allocation([("fire", 5), ("riddle", 1)]));
}

#[test]
fn one_model_runs_all_three_rule_sets() {
    for (rules, available, total) in
        [(RuleSet::Labs, 8, 16), (RuleSet::OnePoint, 1, 2), (RuleSet::Percent, 100, 200)]
    {
        let graph = small_graph();
        let mut research = Research::new(rules);
        assert!(research.set_allocation(&graph, 8, allocation([("fire", available + 1)])).is_err());
        let report = research.set_allocation(&graph, 8, allocation([("fire", available)])).unwrap();
        assert_eq!((report.available, report.researchable[0].total), (available, total));
        assert!(
            research.take_turn(&graph, 8).is_empty() && research.take_turn(&graph, 8) == ["fire"]
        );
    }
}

#[test]
fn idle_points_are_spent_but_never_choose_between_conflicts() {
    let graph = small_graph();
    let mut research = Research::default();
    assert_eq!(research.take_turn(&graph, 1000), ["fire", "riddle"]);
    research.set_allocation(&graph, 16, allocation([("glass", 1)])).unwrap();
    assert_eq!(research.take_turn(&graph, 16), ["glass", "lens"]);
}
