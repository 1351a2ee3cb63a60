//! JSON that says which version of its format it is in.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    pub version: u32,
    pub content: T,
}

/// Reads any version up to `newest`. The error is the reason why it cannot.
pub fn parse<T: DeserializeOwned>(json: &[u8], newest: u32) -> Result<Versioned<T>, String> {
    let Versioned::<&RawValue> { version, content } =
        serde_json::from_slice(json).map_err(|error| error.to_string())?;
    if version > newest {
        return Err("a newer Petri wrote it".to_owned());
    }
    let content = serde_json::from_str(content.get()).map_err(|error| error.to_string())?;
    Ok(Versioned { version, content })
}
