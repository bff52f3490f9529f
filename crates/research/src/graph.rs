//! The technologies, checked to form a directed acyclic graph in which each can be reached.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::{algo::toposort, graph::DiGraph};

use crate::Technology;

/// Why some technologies are no graph.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct GraphError {
    index: usize,
    key: &'static str,
    cause: String,
}

impl GraphError {
    /// The index of the technology at fault, and the key of it that is.
    pub fn place(&self) -> (usize, &'static str) {
        (self.index, self.key)
    }
}

/// Every technology, in the order in which they were given.
#[derive(Clone, Debug)]
pub struct Graph<Effect, Benefit> {
    technologies: Vec<Technology<Effect, Benefit>>,
    indices: BTreeMap<String, usize>,
    /// For each, itself and all that has to be learnt before it.
    lineages: Vec<BTreeSet<usize>>,
    depths: Vec<usize>,
}

impl<Effect, Benefit> Graph<Effect, Benefit> {
    /// Refuses a repeated or unknown id, a cycle, and a technology that can never be reached.
    pub fn new(technologies: Vec<Technology<Effect, Benefit>>) -> Result<Self, GraphError> {
        let count = technologies.len();
        let mut graph = Self {
            technologies,
            indices: BTreeMap::new(),
            lineages: vec![BTreeSet::new(); count],
            depths: vec![0; count],
        };
        graph.index()?;
        graph.mirror_conflicts();
        graph.trace_lineages()?;
        (0..count).try_for_each(|index| graph.check_reach(index))?;
        Ok(graph)
    }

    fn index(&mut self) -> Result<(), GraphError> {
        for (index, Technology { id, .. }) in self.technologies.iter().enumerate() {
            if id.trim().is_empty() {
                return Err(GraphError {
                    index,
                    key: "id",
                    cause: "`id` must not be empty".into(),
                });
            }
            if self.indices.insert(id.clone(), index).is_some() {
                let cause = format!("another technology already has the id `{id}`");
                return Err(GraphError { index, key: "id", cause });
            }
        }
        for (index, it) in self.technologies.iter().enumerate() {
            for (key, ids) in [("prerequisites", &it.prerequisites), ("conflicts", &it.conflicts)] {
                if let Some(id) = ids.iter().find(|&id| !self.indices.contains_key(id)) {
                    let cause =
                        format!("unknown technology `{id}`; `hullsong research` lists them");
                    return Err(GraphError { index, key, cause });
                }
            }
        }
        Ok(())
    }

    fn mirror_conflicts(&mut self) {
        for index in 0..self.technologies.len() {
            let id = self.technologies[index].id.clone();
            for other in self.technologies[index].conflicts.clone() {
                let theirs = &mut self.technologies[self.indices[&other]].conflicts;
                theirs.extend((!theirs.contains(&id)).then(|| id.clone()));
            }
        }
    }

    fn trace_lineages(&mut self) -> Result<(), GraphError> {
        let mut edges = DiGraph::<(), (), usize>::default();
        let nodes: Vec<_> = self.technologies.iter().map(|_| edges.add_node(())).collect();
        for (it, &node) in self.technologies.iter().zip(&nodes) {
            edges.extend_with_edges(
                it.prerequisites.iter().map(|id| (nodes[self.indices[id]], node)),
            );
        }
        let order = toposort(&edges, None).map_err(|cycle| {
            let index = cycle.node_id().index();
            let cause = format!("`{}` is in a cycle of prerequisites", self.technologies[index].id);
            GraphError { index, key: "prerequisites", cause }
        })?;
        for index in order.into_iter().map(|node| node.index()) {
            let before =
                || self.technologies[index].prerequisites.iter().map(|id| self.indices[id]);
            let inherited = before().flat_map(|it| &self.lineages[it]).copied();
            self.lineages[index] = inherited.chain([index]).collect();
            self.depths[index] = before().map(|it| self.depths[it] + 1).max().unwrap_or(0);
        }
        Ok(())
    }

    fn check_reach(&self, index: usize) -> Result<(), GraphError> {
        let lineage = &self.lineages[index];
        let clash = lineage.iter().map(|&it| &self.technologies[it]).find_map(|it| {
            Some((&it.id, it.conflicts.iter().find(|&id| lineage.contains(&self.indices[id]))?))
        });
        clash.map_or(Ok(()), |(one, other)| {
            let id = &self.technologies[index].id;
            let cause = format!(
                "`{id}` can never be reached: it takes both `{one}` and `{other}`, which conflict"
            );
            Err(GraphError { index, key: "id", cause })
        })
    }

    /// All of them.
    pub fn technologies(&self) -> &[Technology<Effect, Benefit>] {
        &self.technologies
    }

    /// The one with this id.
    pub fn get(&self, id: &str) -> Option<&Technology<Effect, Benefit>> {
        self.indices.get(id).map(|&index| &self.technologies[index])
    }

    /// The length of the longest chain of prerequisites that leads to one.
    pub fn depth(&self, id: &str) -> usize {
        self.indices.get(id).map_or(0, |&index| self.depths[index])
    }

    /// What learning one rules out: its conflicts, and all that would have followed from them.
    pub fn ruled_out_by(&self, id: &str) -> impl Iterator<Item = &Technology<Effect, Benefit>> {
        let conflicts = self.get(id).map_or(&[][..], |it| &it.conflicts);
        let is_lost = move |lineage: &BTreeSet<usize>| {
            conflicts.iter().any(|other| lineage.contains(&self.indices[other]))
        };
        self.technologies.iter().zip(&self.lineages).filter(move |it| is_lost(it.1)).map(|it| it.0)
    }
}
