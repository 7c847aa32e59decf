//! From a file's bytes to text.

use super::Format;
use super::chunks::Chunks;
use crate::base::fault::{Fault, Result, excerpt};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{Cursor, Read};

/// How a ZIP archive (xlsx, xlsb, ods) and a compound file (xls) start.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A file as text.
pub(super) struct Source<'a> {
    pub chunks: Chunks<'a>,
    /// If it is a workbook, the sheet that was read and the names of all.
    pub sheets: Option<(String, Vec<String>)>,
}

impl<'a> Source<'a> {
    /// The `wanted` names choose among the sheets of a workbook.
    pub fn open(
        mut bytes: impl Read + Send + 'a,
        format: &Format,
        wanted: &[String],
    ) -> Result<Self> {
        let encoding = format.encoding.as_ref().map(|label| {
            let encoding = Encoding::for_label_no_replacement(label.as_bytes());
            encoding.ok_or_else(|| Fault::UnknownEncoding(excerpt(label)).in_file())
        });
        let encoding = encoding.transpose()?;

        let mut start = Vec::new();
        bytes.by_ref().take(4).read_to_end(&mut start)?;
        if WORKBOOK_STARTS.contains(&&start[..]) {
            return Self::of_workbook(Cursor::new(start).chain(bytes), format, wanted);
        }
        // UTF-8 passes through unchecked, so that bad bytes matter only in a cell that is used.
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding.filter(|&encoding| encoding != encoding_rs::UTF_8))
            .bom_override(true)
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(bytes));
        Self::of_text(text, format)
    }

    /// From UTF-8 with no byte-order mark.
    pub fn of_text(text: impl Read + Send + 'a, format: &Format) -> Result<Self> {
        match &format.sheet {
            Some(sheet) => Err(Fault::NoSheets(excerpt(sheet)).in_file()),
            None => Ok(Self { chunks: Chunks::new(text)?, sheets: None }),
        }
    }

    #[cfg(feature = "workbooks")]
    fn of_workbook(
        bytes: impl Read,
        format: &Format,
        wanted: &[String],
    ) -> Result<Self> {
        let sheet =
            super::workbook::Sheet::read(bytes, format.sheet.as_deref(), wanted)?;
        let chunks = Chunks::new(Cursor::new(sheet.csv))?;
        Ok(Self { chunks, sheets: Some((sheet.name, sheet.all)) })
    }

    #[cfg(not(feature = "workbooks"))]
    fn of_workbook(_: impl Read, _: &Format, _: &[String]) -> Result<Self> {
        Err(Fault::NotText.in_file())
    }

    /// The separator, if the kind of file fixes it.
    pub fn separator(&self) -> Option<u8> {
        self.sheets.as_ref().map(|_| b',')
    }
}
