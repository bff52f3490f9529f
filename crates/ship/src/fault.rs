//! What is wrong with some data, and where in it.

/// One step on the way from the top of a file to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// Into a table.
    Key(&'static str),
    /// Into a list.
    Index(usize),
}

/// A cause and the path to the value at fault, which whoever holds the text turns into a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    path: Vec<PathStep>,
    cause: String,
}

impl Fault {
    /// A fault in the value under `key`.
    pub fn at(key: &'static str, cause: impl Into<String>) -> Self {
        Self { path: vec![PathStep::Key(key)], cause: cause.into() }
    }

    /// The same fault, seen from a table in which it is entry `index` of the list `key`.
    pub fn within(mut self, key: &'static str, index: usize) -> Self {
        self.path.splice(0..0, [PathStep::Key(key), PathStep::Index(index)]);
        self
    }

    /// The way to the value at fault.
    pub fn path(&self) -> &[PathStep] {
        &self.path
    }
}
