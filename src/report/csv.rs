//! Rows for a spreadsheet.

use std::io::{self, Write};

use crate::source::cell;

pub fn write_row<'a>(
    cells: impl IntoIterator<Item = &'a str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    row.write_record(cells.into_iter().map(|text| cell::guarded(text).into_owned()))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
