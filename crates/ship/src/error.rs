//! Errors in ship, part and content data, each with the path to the offending value.

/// One step on the way from the top of a file to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// Into a table.
    Key(&'static str),
    /// Into a list.
    Index(usize),
}

/// An error in some data, with the path to the offending value. The caller that holds the source
/// text turns the path into a line number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct DataError {
    path: Vec<PathStep>,
    cause: String,
}

impl DataError {
    /// An error in the value under `key`.
    pub fn at(key: &'static str, cause: impl Into<String>) -> Self {
        Self { path: vec![PathStep::Key(key)], cause: cause.into() }
    }

    /// Prefixes the error's path with entry `index` of the list `key`.
    pub fn within(mut self, key: &'static str, index: usize) -> Self {
        self.path.splice(0..0, [PathStep::Key(key), PathStep::Index(index)]);
        self
    }

    /// Prefixes the error's path with the table `key`.
    pub fn under(mut self, key: &'static str) -> Self {
        self.path.insert(0, PathStep::Key(key));
        self
    }

    /// The same error, with more words after its cause.
    pub fn and(self, more: &str) -> Self {
        Self { cause: format!("{}{more}", self.cause), ..self }
    }

    /// The path from the top of the data to the offending value.
    pub fn path(&self) -> &[PathStep] {
        &self.path
    }
}
