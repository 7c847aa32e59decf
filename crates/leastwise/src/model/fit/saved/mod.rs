//! A model as a small JSON file, which holds none of the rows. `docs/saved-models.md` has the format.

mod format;

use super::Predictor;
use crate::base::error::{Error, Result};
use crate::table::{Format, Reader};
use serde_json::{Value, json};

const NAME: &str = "leastwise model";

/// Raised whenever an older release would misread the file. Every later release reads every version.
const VERSION: u64 = 1;

/// A [`Predictor`], and how new files are to be read and predicted for unless somebody says otherwise.
///
/// ```
/// use leastwise::{Model, SavedModel, datasets, ndarray::array};
///
/// let fit = Model::linear().fit(&datasets::cats().data()?)?;
/// let json = SavedModel::new(fit.predictor().clone()).to_json();
/// let (saved, x) = (SavedModel::from_json(&json)?, array![[3.0]]);
/// assert_eq!(saved.predictor.intervals(x.view(), None, 0.95)?, fit.intervals(x.view(), 0.95)?);
/// # Ok::<(), leastwise::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SavedModel {
    /// What predicts.
    pub predictor: Predictor,
    /// The level of the intervals.
    pub level: f64,
    /// Whether rows with gaps are dropped.
    pub drop_missing: bool,
    /// As in [`Format`].
    pub decimal: Option<char>,
}

impl SavedModel {
    /// With 95% intervals, and files read in the usual way.
    pub fn new(predictor: Predictor) -> Self {
        Self { predictor, level: 0.95, drop_missing: false, decimal: None }
    }

    /// A reader of files to predict for. What `format` settles overrules what was saved.
    pub fn reader(&self, format: Format) -> Reader {
        let format = Format { decimal: format.decimal.or(self.decimal), ..format };
        let reader = Reader::like(self.predictor.names()).format(format);
        if self.drop_missing { reader.drop_missing() } else { reader }
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let model = json!(format::Model::of(self));
        let checksum = checksum(&model);
        format!(
            "{{\"format\":\"{NAME}\",\"version\":{VERSION},\"checksum\":{checksum},\n\"model\":{model}}}\n"
        )
    }

    /// Whether `json` says that it is a saved model, of any version and in any state.
    pub fn is_model(json: &str) -> bool {
        json.chars().take(100).collect::<String>().contains(NAME)
    }

    /// Reads a file that this release or any earlier one saved.
    pub fn from_json(json: &str) -> Result<Self> {
        let refusal = |reason: String| Error::SavedModel { reason };
        let damaged = |how: &dyn std::fmt::Display| {
            refusal(format!("is damaged ({how}); fit it and save it again"))
        };
        let foreign = || {
            refusal(
                "is not a model that Leastwise saved; give the model's file first"
                    .into(),
            )
        };
        let mut file: Value = serde_json::from_str(json.trim_start_matches('\u{feff}'))
            .map_err(
                |error| if Self::is_model(json) { damaged(&error) } else { foreign() },
            )?;
        match file["version"].as_u64() {
            _ if file["format"] != NAME => return Err(foreign()),
            Some(1..=VERSION) => {}
            Some(version) if version > VERSION => {
                return Err(refusal(format!(
                    "has version {version}, and this release reads up to version {VERSION}; install a newer Leastwise"
                )));
            }
            _ => return Err(damaged(&"it has no version")),
        }
        if file["checksum"] != checksum(&file["model"]) {
            return Err(damaged(&"its contents do not match its checksum"));
        }
        let model: format::Model = serde_json::from_value(file["model"].take())
            .map_err(|error| damaged(&error))?;
        model.restore().ok_or_else(|| damaged(&"its parts do not fit together"))
    }
}

/// The CRC-32 of the values alone, so that it survives new spacing, line ends and orders of keys.
fn checksum(value: &Value) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let mut add = |part: &Value| hasher.update(&checksum(part).to_le_bytes());
    match value {
        Value::Array(items) => items.iter().for_each(add),
        Value::Object(fields) => {
            let sorted: std::collections::BTreeMap<_, _> = fields.iter().collect();
            sorted.into_iter().for_each(|(key, field)| {
                [&json!(key), field].into_iter().for_each(&mut add)
            });
        }
        Value::Number(number) => {
            hasher.update(&(number.as_f64().unwrap_or(0.0) + 0.0).to_le_bytes())
        }
        Value::String(text) => hasher.update(text.as_bytes()),
        Value::Bool(truth) => hasher.update(&[u8::from(*truth)]),
        Value::Null => {}
    }
    hasher.finalize()
}
