//! Cutting a stream of text into chunks of whole rows, which can be parsed independently.

use super::quotes::Quotes;
use super::rows::{Chunk, line_ends};
use crate::base::fault::{Fault, Result};
use memchr::memrchr2;
use std::io::Read;
use std::mem::replace;

/// How much of the start of a file is searched for the header.
const HEAD_BYTES: usize = 1 << 20;
/// Small enough for a chunk to stay in a core's cache while it is parsed.
const CHUNK_BYTES: usize = 1 << 18;
const MAX_ROW_BYTES: usize = 16 << 20;

/// The part of a file that has not been handed out yet.
pub(super) struct Chunks<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// What has been read so far. At first it is the head of the file.
    pub pending: Chunk,
    pub at_end: bool,
}

impl<'a> Chunks<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Result<Self> {
        let pending = Chunk { text: Vec::new(), first_line: 1 };
        let mut chunks = Self { source: Box::new(source), pending, at_end: false };
        chunks.fill(HEAD_BYTES)?;
        Ok(chunks)
    }

    /// Hands out the next `length` bytes.
    pub fn cut(&mut self, length: usize) -> Chunk {
        let first_line = self.line_at(length);
        let text = self.pending.text.split_off(length);
        replace(&mut self.pending, Chunk { text, first_line })
    }

    /// The next chunk of whole rows, each of about `width` cells, or `None` at the end.
    pub fn next(&mut self, separator: u8, width: usize) -> Result<Option<Chunk>> {
        loop {
            if !self.at_end {
                self.fill(CHUNK_BYTES)?;
            }
            let lines = self.whole_lines();
            let quotes = Quotes::follow(lines, separator, width, self.at_end);
            if quotes.whole_rows > 0 {
                let chunk = self.cut(quotes.whole_rows);
                return Ok(Some(Chunk { text: quotes.mend(chunk.text), ..chunk }));
            }
            let is_endless = self.pending.text.len() > MAX_ROW_BYTES;
            match quotes.unclosed {
                Some(at) if quotes.is_stray || self.at_end || is_endless => {
                    return Err(Fault::OpenQuote.on_line(self.line_at(at)));
                }
                _ if self.at_end => return Ok(None),
                _ if is_endless => {
                    return Err(Fault::EndlessRow.on_line(self.pending.first_line));
                }
                _ => {}
            }
        }
    }

    fn whole_lines(&self) -> &[u8] {
        let text = &self.pending.text[..];
        if self.at_end {
            return text;
        }
        // A final CR may be the first half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        &text[..memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)]
    }

    fn line_at(&self, position: usize) -> usize {
        self.pending.first_line + line_ends(&self.pending.text[..position])
    }

    fn fill(&mut self, bytes: usize) -> Result<()> {
        let text = &mut self.pending.text;
        text.reserve(CHUNK_BYTES);
        let count = self.source.by_ref().take(bytes as u64).read_to_end(text)?;
        self.at_end = count < bytes;
        Ok(())
    }
}
