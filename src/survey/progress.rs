/// Receives the progress of the requests for pages.
pub trait Progress: Sync {
    fn expect(&self, _requests: usize) {}
    fn advance(&self) {}
    fn finish(&self) {}

    /// Whether the user wants the report now, without the pages that are left.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl Progress for () {}
