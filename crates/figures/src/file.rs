//! A file that the reader has opened, which is read once for each way of reading it.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use leastwise::Result;
use leastwise::table::{Format, Preview, Table, Wanted};

/// A file's name and contents.
pub struct File {
    /// Its name, without folders.
    pub name: String,
    /// Its contents. Of a larger file, the page passes only one byte more than [`Self::MOST_BYTES`].
    pub bytes: Vec<u8>,
    previews: Recent<Format, Preview>,
    tables: Recent<(Format, Vec<String>), Table>,
}

impl File {
    /// The largest file that a lab takes, since a tab holds it several times over.
    pub const MOST_BYTES: usize = 50_000_000;

    /// A file that has not yet been read.
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let (previews, tables) = (Recent::new(), Recent::new());
        Self { name: name.into(), bytes: bytes.into(), previews, tables }
    }

    /// Every row that could be the header.
    pub(crate) fn preview(&self, format: &Format) -> Result<Rc<Preview>> {
        self.previews
            .get(format.clone(), || format.preview(&self.bytes[..], usize::MAX))
    }

    /// Every column, with those in `labels` read as text.
    pub(crate) fn table(
        &self,
        format: &Format,
        labels: &[String],
    ) -> Result<Rc<Table>> {
        let wanted =
            Wanted { others: true, labels: labels.into(), ..Wanted::default() };
        let read = || format.read(&self.bytes[..], &wanted);
        self.tables.get((format.clone(), labels.into()), read)
    }
}

impl fmt::Debug for File {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// The last two results. A lab asks for one to offer its choices, and for one with them made.
struct Recent<K, V>(RefCell<Vec<(K, Result<Rc<V>>)>>);

impl<K: PartialEq, V> Recent<K, V> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    fn get(&self, key: K, work: impl FnOnce() -> Result<V>) -> Result<Rc<V>> {
        let mut entries = self.0.borrow_mut();
        let known = entries.iter().position(|entry| entry.0 == key);
        let known = known.map(|k| entries.remove(k).1);
        entries.truncate(1);
        let result = known.unwrap_or_else(|| work().map(Rc::new));
        entries.insert(0, (key, result.clone()));
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_again_only_in_a_new_way() {
        let (file, format) = (File::new("a.csv", "x,y\n1,2\n3,5\n"), Format::default());
        let read = |labels: &[String]| file.table(&format, labels).unwrap();
        let (plain, labelled) = (read(&[]), read(&["x".into()]));
        assert!(plain.columns[0].levels.is_empty());
        assert_eq!(labelled.columns[0].levels, ["1", "3"]);
        assert!(Rc::ptr_eq(&plain, &read(&[])));
        assert!(Rc::ptr_eq(&labelled, &read(&["x".into()])));
    }
}
