//! The technologies, checked to form a directed acyclic graph in which each can be reached.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::{algo::toposort, graph::DiGraph};

use crate::Technology;

/// Why a list of technologies is not a valid [`TechGraph`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct GraphError {
    /// The index of the technology at fault.
    pub index: usize,
    /// The key at fault in that technology's table.
    pub key: &'static str,
    cause: String,
}

/// Every technology, in the order in which they were given.
#[derive(Clone, Debug)]
pub struct TechGraph<Effect, Benefit> {
    technologies: Vec<Technology<Effect, Benefit>>,
    indices: BTreeMap<String, usize>,
    /// For each technology, its own index and those of its direct and indirect prerequisites.
    required: Vec<BTreeSet<usize>>,
    depths: Vec<usize>,
}

impl<Effect, Benefit> TechGraph<Effect, Benefit> {
    /// Builds the graph. Refuses a repeated or unknown id, a cycle, and an unreachable technology.
    pub fn new(technologies: Vec<Technology<Effect, Benefit>>) -> Result<Self, GraphError> {
        let count = technologies.len();
        let mut graph = Self {
            technologies,
            indices: BTreeMap::new(),
            required: vec![BTreeSet::new(); count],
            depths: vec![0; count],
        };
        graph.index_ids()?;
        graph.check_references()?;
        graph.make_conflicts_mutual();
        graph.trace_prerequisites()?;
        (0..count).try_for_each(|index| graph.check_reachable(index))?;
        Ok(graph)
    }

    fn index_ids(&mut self) -> Result<(), GraphError> {
        for (index, Technology { id, .. }) in self.technologies.iter().enumerate() {
            if id.trim().is_empty() {
                let cause = "`id` must not be empty".into();
                return Err(GraphError { index, key: "id", cause });
            }
            if self.indices.insert(id.clone(), index).is_some() {
                let cause = format!("another technology already has the id `{id}`");
                return Err(GraphError { index, key: "id", cause });
            }
        }
        Ok(())
    }

    fn check_references(&self) -> Result<(), GraphError> {
        for (index, Technology { prerequisites, conflicts, .. }) in
            self.technologies.iter().enumerate()
        {
            for (key, ids) in [("prerequisites", prerequisites), ("conflicts", conflicts)] {
                if let Some(id) = ids.iter().find(|&id| !self.indices.contains_key(id)) {
                    let cause =
                        format!("unknown technology `{id}`; `hullsong research` lists them");
                    return Err(GraphError { index, key, cause });
                }
            }
        }
        Ok(())
    }

    fn make_conflicts_mutual(&mut self) {
        for index in 0..self.technologies.len() {
            let id = self.technologies[index].id.clone();
            for other in self.technologies[index].conflicts.clone() {
                let other_conflicts = &mut self.technologies[self.indices[&other]].conflicts;
                if !other_conflicts.contains(&id) {
                    other_conflicts.push(id.clone());
                }
            }
        }
    }

    /// Fills in `required` and `depths` in topological order, which fails if there is a cycle.
    fn trace_prerequisites(&mut self) -> Result<(), GraphError> {
        let mut edges = DiGraph::<(), (), usize>::default();
        let nodes: Vec<_> = self.technologies.iter().map(|_| edges.add_node(())).collect();
        for (technology, &node) in self.technologies.iter().zip(&nodes) {
            edges.extend_with_edges(
                technology.prerequisites.iter().map(|id| (nodes[self.indices[id]], node)),
            );
        }
        let order = toposort(&edges, None).map_err(|cycle| {
            let index = cycle.node_id().index();
            let cause = format!("`{}` is in a cycle of prerequisites", self.technologies[index].id);
            GraphError { index, key: "prerequisites", cause }
        })?;
        for index in order.into_iter().map(|node| node.index()) {
            let parents = self.technologies[index].prerequisites.iter().map(|id| self.indices[id]);
            let inherited = parents.clone().flat_map(|parent| &self.required[parent]).copied();
            self.required[index] = inherited.chain([index]).collect();
            self.depths[index] = parents.map(|parent| self.depths[parent] + 1).max().unwrap_or(0);
        }
        Ok(())
    }

    /// A technology is unreachable if two of those that it requires conflict.
    fn check_reachable(&self, index: usize) -> Result<(), GraphError> {
        let required = &self.required[index];
        for &one in required {
            let Technology { id: one, conflicts, .. } = &self.technologies[one];
            if let Some(other) = conflicts.iter().find(|&id| required.contains(&self.indices[id])) {
                let id = &self.technologies[index].id;
                let cause = format!(
                    "`{id}` can never be reached: it takes both `{one}` and `{other}`, which conflict"
                );
                return Err(GraphError { index, key: "id", cause });
            }
        }
        Ok(())
    }

    /// Every technology.
    pub fn technologies(&self) -> &[Technology<Effect, Benefit>] {
        &self.technologies
    }

    /// The technology with this id.
    pub fn get(&self, id: &str) -> Option<&Technology<Effect, Benefit>> {
        self.indices.get(id).map(|&index| &self.technologies[index])
    }

    /// The length of the longest chain of prerequisites that leads to the technology with this id.
    pub fn depth(&self, id: &str) -> usize {
        self.indices.get(id).map_or(0, |&index| self.depths[index])
    }

    /// The technologies that learning `id` rules out: its conflicts, and all that require them.
    pub fn ruled_out_by(&self, id: &str) -> impl Iterator<Item = &Technology<Effect, Benefit>> {
        let conflicts = self.get(id).map_or(&[][..], |technology| &technology.conflicts);
        self.technologies.iter().zip(&self.required).filter_map(move |(technology, required)| {
            let is_ruled_out = conflicts.iter().any(|id| required.contains(&self.indices[id]));
            is_ruled_out.then_some(technology)
        })
    }
}
