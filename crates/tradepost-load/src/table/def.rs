use schemars::JsonSchema;
use serde::Deserialize;
use tradepost_core::definition::{Table, Written};

/// A table of items: CSV, TSV, xlsx, JSON or a GameFramework text table.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(extend("required" = ["file"]))]
pub(crate) struct TableDef {
    /// The table's path, from the folder of this file.
    pub(crate) file: String,
    /// A workbook's sheet, by name or by number from 1, or the key of a JSON file's list.
    /// Default: the one that has the columns.
    pub(super) sheet: Option<Written>,
    /// The header of each key's column, as in `{ id = "Code", "data.resale" = "Sell" }`.
    /// An empty header leaves a key unread. Default: headers that match the keys.
    #[schemars(extend("maxProperties" = 100))]
    pub(super) columns: Table<String>,
    /// The text's encoding, as in `"windows-1252"` or `"gbk"`. Default: detected.
    pub(super) encoding: Option<String>,
    /// What is between cells. Default: detected.
    #[schemars(pattern(r"^[\t -~]$"), example = &";")]
    pub(super) separator: Option<String>,
    /// The decimal mark. Default: detected.
    pub(super) decimal: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(super) enum Mark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}
