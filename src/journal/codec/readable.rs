//! Values in the form that they take in text, such as `"10.0.0.1"` for an `Ipv4Addr`.
//!
//! Inside a tagged, `untagged` or flattened value serde reads only that form, whatever was written.

use serde::de::{Deserialize, Deserializer};
use serde::ser::{self, Serialize, Serializer};

use super::whole::deserialize_readable;

/// Wraps a value, and each of serde's traits on the way down it.
pub(super) struct Readable<T>(pub(super) T);

impl<T: ?Sized + Serialize> Serialize for Readable<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Readable(serializer))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Readable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_readable(deserializer).map(Self)
    }
}

/// Methods that write a plain value, that open a compound, or that go on with one more argument.
macro_rules! forward {
    ($($method:ident($($name:ident: $Type:ty),*))*) => {$(
        fn $method(self, $($name: $Type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($name),*)
        }
    )*};
    ($($Compound:ident = $method:ident($($name:ident: $Type:ty),*))*) => {$(
        type $Compound = Readable<S::$Compound>;

        fn $method(self, $($name: $Type),*) -> Result<Self::$Compound, S::Error> {
            self.0.$method($($name),*).map(Readable)
        }
    )*};
    ($This:ty => $Ok:ty: $($method:ident($($name:ident: $Type:ty),*))*) => {$(
        fn $method<T: ?Sized + Serialize>(self: $This, $($name: $Type,)* value: &T) -> Result<$Ok, S::Error> {
            self.0.$method($($name,)* &Readable(value))
        }
    )*};
}

type Name = &'static str;

impl<S: Serializer> Serializer for Readable<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    forward! {
        serialize_i8(it: i8) serialize_i16(it: i16) serialize_i32(it: i32) serialize_i64(it: i64)
        serialize_u8(it: u8) serialize_u16(it: u16) serialize_u32(it: u32) serialize_u64(it: u64)
        serialize_i128(it: i128) serialize_u128(it: u128) serialize_f32(it: f32) serialize_f64(it: f64)
        serialize_bool(it: bool) serialize_char(it: char) serialize_str(it: &str) serialize_bytes(it: &[u8])
        serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }
    forward! {
        SerializeSeq = serialize_seq(length: Option<usize>)
        SerializeMap = serialize_map(length: Option<usize>)
        SerializeTuple = serialize_tuple(length: usize)
        SerializeStruct = serialize_struct(name: Name, length: usize)
        SerializeTupleStruct = serialize_tuple_struct(name: Name, length: usize)
        SerializeTupleVariant = serialize_tuple_variant(name: Name, index: u32, variant: Name, length: usize)
        SerializeStructVariant = serialize_struct_variant(name: Name, index: u32, variant: Name, length: usize)
    }
    forward! {
        Self => S::Ok: serialize_some() serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }

    fn is_human_readable(&self) -> bool {
        true
    }
}

macro_rules! compounds {
    ($($Trait:ident { $($methods:tt)* })*) => {$(
        impl<S: ser::$Trait> ser::$Trait for Readable<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            forward!(&mut Self => (): $($methods)*);
            forward!(end());
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeTuple { serialize_element() }
    SerializeStruct { serialize_field(name: Name) }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeStructVariant { serialize_field(name: Name) }
}
