//! Users' values in RON, which describes itself and, unlike JSON and CBOR, tells `Some(())` from `None`.

use std::sync::{Arc, LazyLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const MAX_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text(Arc<str>);

impl Text {
    /// Refuses now a value that could not be loaded later.
    pub(crate) fn of<T: Serialize + DeserializeOwned>(value: &T) -> Result<Self, String> {
        let text = Self::unchecked(value)?;
        text.read::<T>().map_err(|reason| format!("it could not be read back: {reason}"))?;
        Ok(text)
    }

    pub(crate) fn unit() -> Self {
        static UNIT: LazyLock<Text> = LazyLock::new(|| Text("()".into()));
        UNIT.clone()
    }

    pub(crate) fn unchecked<T: Serialize + ?Sized>(value: &T) -> Result<Self, String> {
        Self::within_limit(&ron::to_string(value).map_err(|error| error.to_string())?)
    }

    fn within_limit(text: &str) -> Result<Self, String> {
        match text.len() {
            0..=MAX_BYTES => Ok(Self(text.into())),
            bytes => Err(format!("a value takes {bytes} bytes, where the limit is {MAX_BYTES}")),
        }
    }

    /// A type with no content fits whatever was stored.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        ron::from_str(&self.0).or_else(|error| {
            let nothing = (size_of::<T>() == 0).then(|| ron::from_str("()").ok()).flatten();
            nothing.ok_or_else(|| error.code.to_string())
        })
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::within_limit(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
