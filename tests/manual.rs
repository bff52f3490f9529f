//! The manual: its catalogue follows the assets, and its links lead somewhere.

#![expect(clippy::disallowed_methods, reason = "the manual is made of real files")]

use std::{collections::BTreeMap, fs, path::Path};

use hullsong_content::{Content, Technology};
use hullsong_ship::{Availability, Prototype};

use crate::support::{Folder, content};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CATALOGUE: &str = "docs/catalogue.md";
/// The environment variable that, when set to 1, makes the test rewrite the catalogue.
const BLESS: &str = "HULLSONG_BLESS";

fn how_to_bless() -> String {
    format!("`{BLESS}=1 scripts/test --test play manual`")
}

fn catalogue(content: &Content) -> String {
    let lowest_grades = || {
        content
            .catalogue()
            .iter()
            .filter(|part| part.grade() == 1 && part.availability != Availability::Never)
    };
    let technologies = content.technologies().technologies();
    let parts = tables(
        "| Part | Kind | Cells | Pixels | kg | Health | Load | Grades | Blueprint | What it does |\n\
         |---|---|---|--:|--:|--:|--:|--:|---|---|\n",
        lowest_grades().map(|part| (part.group, part_row(part, content))),
        |group| format!("{group:?}"),
    );
    let research = tables(
        "| Technology | Id | Points | Needs | Rules out | Gives |\n|---|---|--:|---|---|---|\n",
        technologies
            .iter()
            .map(|technology| (technology.field, technology_row(technology, content))),
        |field| format!("{} research", field.title()),
    );
    format!(
        "# Catalogue

This page is generated from `assets/`, and a test fails if the two differ. To write it afresh, run
{bless}.

## Parts

There are {kinds} kinds, besides those of Wardens and asteroids. [Parts](parts.md) tells how they behave. The figures are those of the lowest
[grade](building.md#grades). A blueprint has the first tier whose [shops](run.md#shops) sell it, and its price in Pixels.
{parts}
## Technologies

There are {count}. Points are those of the `labs` [rule set](research.md#rule-sets), and a ? stands where the game does not tell.
{research}",
        bless = how_to_bless(),
        kinds = lowest_grades().count(),
        count = technologies.len(),
    )
}

/// One table with this `head` for each section that has rows, in order, under its `title`.
fn tables<Section: Ord>(
    head: &str,
    rows: impl Iterator<Item = (Section, Vec<String>)>,
    title: impl Fn(Section) -> String,
) -> String {
    let mut sections = BTreeMap::<_, String>::new();
    for (section, cells) in rows {
        let cells: Vec<_> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        *sections.entry(section).or_default() += &format!("| {} |\n", cells.join(" | "));
    }
    sections
        .into_iter()
        .map(|(section, rows)| format!("\n### {}\n\n{head}{rows}", title(section)))
        .collect()
}

fn part_row(part: &Prototype, content: &Content) -> Vec<String> {
    let plan = content.run();
    let blueprint = match plan.blueprints.iter().find(|ware| ware.kind == part.kind) {
        Some(ware) => format!("Tier {}, {}", ware.tier, ware.price),
        None if plan.starting_parts.iter().any(|owned| owned.kind == part.kind) => "Owned".into(),
        None if part.artifact => "[Artifact](parts.md#artifacts)".into(),
        None if part.availability == Availability::Salvage => "[Salvage](run.md#salvage)".into(),
        None => "None".into(),
    };
    vec![
        part.name.clone(),
        format!("`{}`", part.kind),
        format!("{} × {}", part.size[0], part.size[1]),
        part.price.to_string(),
        part.mass_kg.to_string(),
        part.health.to_string(),
        match (part.load(), part.machines.control) {
            (_, Some(_)) => format!("Carries {}", part.load_capacity),
            (load, None) => load.to_string(),
        },
        content.catalogue().grades_of(&part.kind).count().to_string(),
        blueprint,
        part.description.clone(),
    ]
}

fn technology_row(technology: &Technology, content: &Content) -> Vec<String> {
    let names = |ids: &[String]| {
        let name = |id: &String| &*content.technologies().get(id).expect("it is checked").name;
        ids.iter().map(name).collect::<Vec<_>>().join(", ")
    };
    let gives = (technology.provides.iter().map(ToString::to_string))
        .chain(technology.benefits.iter().map(ToString::to_string));
    vec![
        technology.name.clone(),
        format!("`{}`", technology.id),
        if technology.uncertain { "?".into() } else { technology.points.to_string() },
        names(&technology.prerequisites),
        names(&technology.conflicts),
        gives.collect::<Vec<_>>().join(". "),
    ]
}

#[test]
fn the_catalogue_is_what_the_assets_say() {
    let path = Path::new(ROOT).join(CATALOGUE);
    let wanted = catalogue(&content());
    if std::env::var_os(BLESS).is_some_and(|value| value == "1") {
        fs::write(&path, &wanted).unwrap();
    }
    let page = fs::read_to_string(&path).unwrap_or_default();
    let line = 1 + page
        .lines()
        .zip(wanted.lines())
        .take_while(|(actual, wanted)| actual == wanted)
        .count();
    assert!(
        page.lines().eq(wanted.lines()),
        "{CATALOGUE}:{line} differs from what assets/ gives. To write it afresh, run {}",
        how_to_bless()
    );
}

/// The lines of a page that are outside its fenced code, with their numbers.
fn prose_lines(page: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut is_code = false;
    (1..).zip(page.lines()).filter(move |(_, line)| {
        let is_fence = line.trim_start().starts_with("```");
        is_code ^= is_fence;
        !is_code && !is_fence
    })
}

/// Where each link and picture of a line leads.
fn link_targets(line: &str) -> Vec<String> {
    let outside_code: String = line.split('`').step_by(2).collect();
    let ends = outside_code.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
    ends.map(String::from).collect()
}

/// The anchor that GitHub gives each heading of a page. It numbers a repeated heading.
fn anchors(page: &str) -> Vec<String> {
    let mut counts = BTreeMap::<_, usize>::new();
    let titles = prose_lines(page)
        .filter_map(|(_, line)| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
    let anchor = |title: &str| {
        let mut name = title.trim().to_lowercase().replace(' ', "-");
        name.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        match *counts.entry(name.clone()).and_modify(|count| *count += 1).or_default() {
            0 => name,
            repeats => format!("{name}-{repeats}"),
        }
    };
    titles.map(anchor).collect()
}

/// Each relative link of the README and the manual under `root`, as `page:line: target`, and
/// whether it leads somewhere.
fn links(root: &Path) -> BTreeMap<String, bool> {
    let read = |path: &Path| fs::read_to_string(path).unwrap_or_default();
    let docs = fs::read_dir(root.join("docs")).expect("there is a manual");
    let pages = (docs.map(|entry| entry.expect("it can be listed").path()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([root.join("README.md")]);
    let mut links = BTreeMap::new();
    for page in pages {
        let name = page.file_name().unwrap_or_default().display();
        for (number, line) in prose_lines(&read(&page)) {
            for target in link_targets(line).into_iter().filter(|target| !target.contains(':')) {
                let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
                let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let has_anchor = anchor.is_empty()
                    || anchors(&read(&path)).iter().any(|heading| heading == anchor);
                links.insert(format!("{name}:{number}: {target}"), path.exists() && has_anchor);
            }
        }
    }
    links
}

fn broken_links(links: &BTreeMap<String, bool>) -> Vec<&str> {
    links.iter().filter(|&(_, &exists)| !exists).map(|(link, _)| link.as_str()).collect()
}

#[test]
fn every_link_and_picture_leads_to_a_file_and_a_heading_that_exist() {
    let links = links(Path::new(ROOT));
    assert!(links.len() > 50, "only {} links were found", links.len());
    assert_eq!(broken_links(&links), [""; 0]);
}

#[test]
fn a_link_to_a_missing_file_or_heading_is_found_and_code_holds_none() {
    let folder = Folder::new();
    folder.write("README.md", "[a](docs/a.md#the-ships-mass) [b](docs/a.md#note) ![c](docs/c.jpg)");
    folder.write(
        "docs/a.md",
        "# The ship's `mass`\n```\n# note\n[d](d.md)\n```\n`[e](e.md)` [`f`](../README.md)\n\
         ## Twice\n## Twice\n[g](#twice-1) [h](#twice-2) [i](https://example.org/i.md)",
    );
    let links = links(&folder.path(""));
    assert_eq!(links.len(), 6);
    assert_eq!(
        broken_links(&links),
        ["README.md:1: docs/a.md#note", "README.md:1: docs/c.jpg", "a.md:9: #twice-2"]
    );
}
