//! The steps from a file to a table.

use super::cell::Lexicon;
use super::column::{Column, Heading, is_garbled};
use super::header::{Clues, Header};
use super::margins::{notes_among, skipped};
use super::names::position;
use super::notation::{Context, Marks};
use super::rows::Row;
use super::sample::Sample;
use super::scan::{Plan, Scanned, scan};
use super::source::Source;
use super::text::fold;
use super::totals::remove_totals;
use super::{Layout, Table};
use crate::base::error::Result;
use crate::base::fault::{self, Fault, TableError, excerpt, list};
use crate::data::Kind;
use crate::data::Notation;
use std::collections::HashMap;
use std::io::Read;

/// Settles what a file leaves ambiguous. The default suits most files.
#[derive(Default, Clone, Debug, PartialEq)]
pub struct Format {
    /// A label of the WHATWG Encoding Standard, such as `windows-1252`. The default is UTF-8, and
    /// a byte-order mark overrules either.
    pub encoding: Option<String>,
    /// The decimal mark, a point or a comma. The other then sets thousands apart.
    pub decimal: Option<char>,
    /// The line on which the header starts, counting from 1.
    pub header_line: Option<usize>,
    /// The sheet of a workbook. The default is the first that holds the wanted names.
    pub sheet: Option<String>,
    /// The words or numbers that mean a gap, in place of the usual ones. An empty cell always does.
    pub missing: Option<Vec<String>>,
}

/// Which columns to keep.
#[derive(Default, Clone, Debug)]
pub struct Wanted {
    /// Names that the header holds. The first is the target's, if there is one.
    pub names: Vec<String>,
    /// Whether to keep every other column too.
    pub others: bool,
    /// Columns to read as text, exactly as written, whatever they look like.
    pub labels: Vec<String>,
    /// How the columns with these names were written in an earlier file.
    pub notations: Vec<(String, Notation)>,
}

/// The first rows of a file, for a person to choose the header from.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// The line and the cells of each row that is not blank.
    pub rows: Vec<(usize, Vec<String>)>,
    /// The line that would be taken for the header.
    pub header_line: Option<usize>,
    /// The sheets, if the file is a workbook.
    pub sheets: Vec<String>,
}

impl Format {
    /// Reads the `wanted` columns of a file, in the file's order.
    pub fn read(&self, bytes: impl Read + Send, wanted: &Wanted) -> Result<Table> {
        Ok(self.table(Source::open(bytes, self, &wanted.names)?, wanted)?)
    }

    /// The same for text, which needs no decoding. A program that reads nothing else is spared
    /// the tables of every encoding.
    pub(super) fn parse(&self, text: &str, wanted: &Wanted) -> Result<Table> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Ok(self.table(Source::of_text(text.as_bytes(), self)?, wanted)?)
    }

    /// Up to `rows` of the first 1,000 rows of a file, even if it has no header.
    pub fn preview(&self, bytes: impl Read + Send, rows: usize) -> Result<Preview> {
        let (source, lexicon) = (Source::open(bytes, self, &[])?, self.lexicon());
        let (header_line, sample) =
            match self.header(&source, &lexicon, &Wanted::default()) {
                Ok(header) => (Some(header.row().line), header.sample),
                Err(error)
                    if matches!(
                        *error.fault,
                        Fault::NoHeader | Fault::NoSuchHeader
                    ) =>
                {
                    let samples =
                        b"|\t;,".map(|s| Sample::new(&source.chunks, s, &lexicon));
                    let best = samples
                        .into_iter()
                        .max_by_key(|s| s.measured_classes().count());
                    (None, best.expect("there are separators"))
                }
                Err(error) => return Err(error.into()),
            };
        let shown = |row: &Row| (row.line, row.cells().map(Into::into).collect());
        let rows = sample.rows.iter().take(rows).map(shown).collect();
        Ok(Preview { rows, header_line, sheets: source.sheets.unwrap_or_default().1 })
    }

    fn lexicon(&self) -> Lexicon {
        Lexicon::new(self.missing.as_deref())
    }

    fn header(
        &self,
        source: &Source,
        lexicon: &Lexicon,
        wanted: &Wanted,
    ) -> fault::Result<Header> {
        if let Some(mark) = self.decimal.filter(|mark| !['.', ','].contains(mark)) {
            return Err(Fault::UnknownMark(mark).in_file());
        }
        let mut marks =
            wanted.notations.iter().map(|(_, n)| n.decimal).chain([self.decimal]);
        let clues = Clues {
            format: self,
            lexicon,
            wanted: &[&wanted.names[..], &wanted.labels].concat(),
            separator: source.separator(),
            has_decimal_commas: marks.any(|mark| mark == Some(',')),
        };
        Header::find(&source.chunks, &clues)
    }

    fn table(&self, mut source: Source, wanted: &Wanted) -> fault::Result<Table> {
        let lexicon = &self.lexicon();
        let header = &self.header(&source, lexicon, wanted)?;
        let (sample, line) = (&header.sample, header.row().line);
        let columns =
            &kept(header, wanted).map_err(|e| TableError { line: Some(line), ..e })?;
        let plan = Plan { header, width: header.width(), lexicon, columns };

        let (above, below) = sample.rows.split_at(header.at);
        let legends = &below[1..][..header.legends];
        let start = legends.last().unwrap_or(header.row()).end;
        source.chunks.cut(start);
        let mut rows = scan(source.chunks, &plan)?;
        let count = notes_among(rows.last.make_contiguous(), header, lexicon);
        let footnotes = rows.remove_last(count, &plan);

        let headings = self.headings(&plan, &rows, wanted);
        let totals = remove_totals(&mut rows, &headings, &plan);
        rows.require_shape()?;
        let [first_total, last_totals] = totals?;
        if rows.lines.is_empty() {
            return Err(Fault::NoRows.on_line(line));
        }

        // Whoever reads the file again must come to the same sheet.
        let sheet = source.sheets.as_ref().map(|(name, _)| name.clone());
        let format = Self { sheet, ..self.clone() };
        let sheets =
            source.sheets.filter(|(_, all)| all.len() > 1 && self.sheet.is_none());
        let is_declaration = |row: &&Row| row.cell(0).starts_with("sep=");
        let titles = &above[above.iter().take_while(is_declaration).count()..];
        let notes = [
            sheets.map(|(name, all)| {
                format!("read sheet `{}` of {}", excerpt(&name), list(&all))
            }),
            skipped(titles, "above the header").filter(|_| self.header_line.is_none()),
            skipped(legends, "units or wording under the header"),
            skipped(&first_total, "the sum of the other rows"),
            skipped(&last_totals, "a summary of the other rows"),
            skipped(&footnotes, "notes under the table"),
        ];
        let Scanned { tallies, lines, .. } = rows;
        let columns = headings
            .iter()
            .zip(tallies)
            .map(|(h, tally)| Column::new(h, tally, &lines));
        let mut columns: Vec<_> =
            columns.filter(|c| !c.name.is_empty() || c.kind != Kind::Empty).collect();
        fault_names(&mut columns, line);
        let (separator, width) = (sample.separator, plan.width);
        let cells = header.cells.clone();
        let layout = Layout { format, line, cells, separator, width, start };
        Ok(Table {
            columns,
            lines,
            notes: notes.into_iter().flatten().collect(),
            layout,
        })
    }

    fn headings<'a>(
        &self,
        plan: &Plan<'a>,
        rows: &Scanned,
        wanted: &'a Wanted,
    ) -> Vec<Heading<'a>> {
        let Header { names, sample, .. } = plan.header;
        let numbers: Vec<_> =
            rows.tallies.iter().filter(|t| Kind::of(t) == Kind::Numbers).collect();
        let in_file = Marks::shown_by(|class| {
            numbers.iter().any(|tally| tally.count(&[class]) > 0)
                || sample.measured_classes().any(|other| other == class)
        });
        let earlier: HashMap<_, _> =
            wanted.notations.iter().map(|(name, n)| (fold(name), n)).collect();
        let heading = |&(index, is_label): &(usize, bool)| {
            let (name, separator) = (&names[index], sample.separator);
            let earlier = earlier.get(&fold(name)).copied();
            let context =
                Context { decimal: self.decimal, separator, in_file, earlier };
            Heading { name, index, is_label, context }
        };
        plan.columns.iter().map(heading).collect()
    }
}

/// The place of each column to keep, and whether its cells are labels.
fn kept(header: &Header, wanted: &Wanted) -> fault::Result<Vec<(usize, bool)>> {
    let names: Vec<_> = header.names.iter().enumerate().collect();
    let mut is_label = vec![wanted.others.then_some(false); names.len()];
    for (group, are_labels) in [(&wanted.names, false), (&wanted.labels, true)] {
        for name in group {
            is_label[position(&names, name)?] = Some(are_labels);
        }
    }
    Ok(is_label.into_iter().enumerate().filter_map(|(j, is)| Some((j, is?))).collect())
}

/// Gives a fault to each column whose name is garbled or is another's too.
fn fault_names(columns: &mut [Column], line: usize) {
    let mut places: HashMap<String, Vec<usize>> = HashMap::new();
    for column in columns.iter().filter(|column| !column.name.is_empty()) {
        places.entry(column.name.clone()).or_default().push(column.index + 1);
    }
    for Column { name, fault, .. } in columns {
        if is_garbled(name) {
            *fault = Some(Fault::NotUtf8(excerpt(name)).on_line(line));
        } else if let Some(&[a, b, ..]) = places.get(name).map(Vec::as_slice) {
            *fault = Some(Fault::DuplicateName(a, b).on_line(line).in_column(name));
        }
    }
}
