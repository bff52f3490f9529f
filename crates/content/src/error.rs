//! Errors that name their file and line.

/// Why a file was refused. Displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{}{cause}", line.map_or(" ".into(), |line| format!("{line}: ")))]
pub struct ContentError {
    file: String,
    line: Option<usize>,
    cause: String,
}

impl ContentError {
    /// An error about a file as a whole, with no line.
    pub fn in_file(file: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, cause: cause.into() }
    }

    /// The same error with the `key` in front of its cause, unless that names a key already.
    pub(crate) fn about_key(self, key: &str) -> Self {
        if self.cause.starts_with('`') {
            return self;
        }
        Self { cause: format!("`{key}`: {}", self.cause), ..self }
    }

    pub(crate) fn file(&self) -> &str {
        &self.file
    }

    /// The same error, with more words after its cause.
    pub(crate) fn and(self, more: &str) -> Self {
        Self { cause: format!("{}{more}", self.cause), ..self }
    }

    pub(crate) fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn on_line(file: &str, line: usize, cause: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::in_file(file, cause) }
    }
}
