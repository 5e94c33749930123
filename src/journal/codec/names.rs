//! Whether a value can be read back only from a format that stores the names of fields.

use std::any::type_name;
use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};

/// It sees `tag`, `flatten` and `skip_serializing_if`. An `untagged` value looks like its content.
pub(crate) fn needs_names(value: &impl Serialize) -> bool {
    value.serialize(Check::Positional).is_err()
}

/// CBOR writes `Some(())` and `Some(None)` as it writes `None`.
pub(crate) fn suits_cbor(value: &impl Serialize) -> bool {
    value.serialize(Check::Named).is_ok()
}

/// As `skip_serializing_if` does, and `content` for a variant that has none.
pub(super) fn leaves_a_field_out(value: &impl Serialize) -> bool {
    value.serialize(Check::Complete).is_err()
}

/// Writes nothing, and fails at what a format of this kind would lose.
#[derive(Clone, Copy, PartialEq)]
enum Check {
    Positional,
    Named,
    /// One that needs every field.
    Complete,
}

impl Check {
    fn fail_if(self, kind: Self, is_lost: bool) -> Result<Self, Error> {
        if is_lost && self == kind { Err(Error) } else { Ok(self) }
    }
}

/// Methods that accept anything, that open a compound, or that go on with their last argument.
macro_rules! accept {
    ($($method:ident($($Argument:ty),*))*) => {$(
        fn $method(self, $(_: $Argument),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
    (=> $($method:ident($($Argument:ty),*))*) => {$(
        fn $method(self, $(_: $Argument),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
    ($this:ty: $($method:ident($($Argument:ty),*))*) => {$(
        fn $method<T: ?Sized + Serialize>(self: $this, $(_: $Argument,)* value: &T) -> Result<(), Error> {
            value.serialize(Self::clone(&self))
        }
    )*};
}

type Name = &'static str;

impl Serializer for Check {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    accept! {
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_f32(f32) serialize_f64(f64) serialize_unit_struct(Name)
    }
    accept!(serialize_none() serialize_unit() serialize_unit_variant(Name, u32, Name));
    accept! {
        => serialize_tuple(usize) serialize_tuple_struct(Name, usize) serialize_struct(Name, usize)
        serialize_tuple_variant(Name, u32, Name, usize) serialize_struct_variant(Name, u32, Name, usize)
    }
    accept!(Self: serialize_newtype_struct(Name) serialize_newtype_variant(Name, u32, Name));

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<(), Error> {
        let may_be_null =
            size_of_val(value) == 0 || type_name::<T>().starts_with("core::option::Option<");
        value.serialize(self.fail_if(Self::Named, may_be_null)?)
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Error> {
        self.fail_if(Self::Positional, length.is_none())
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self, Error> {
        self.serialize_seq(length)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! compound {
    ($($Trait:ident { $($items:tt)* })*) => {$(
        impl ser::$Trait for Check {
            type Ok = ();
            type Error = Error;

            $($items)*
            accept!(end());
        }
    )*};
}

macro_rules! named_fields {
    () => {
        fn serialize_field<T: ?Sized + Serialize>(
            &mut self,
            _: Name,
            value: &T,
        ) -> Result<(), Error> {
            // No declared field has these types. They are how serde writes a `tag`.
            let name = type_name::<T>();
            let is_adjacent = name.ends_with("::AdjacentlyTaggedEnumVariant");
            let check = self.fail_if(Self::Positional, is_adjacent || name == "str")?;
            value.serialize(check.fail_if(Self::Complete, is_adjacent)?)
        }

        fn skip_field(&mut self, _: Name) -> Result<(), Error> {
            self.fail_if(Self::Positional, true)?.fail_if(Self::Complete, true).map(drop)
        }
    };
}

compound! {
    SerializeSeq { accept!(&mut Self: serialize_element()); }
    SerializeTuple { accept!(&mut Self: serialize_element()); }
    SerializeTupleStruct { accept!(&mut Self: serialize_field()); }
    SerializeTupleVariant { accept!(&mut Self: serialize_field()); }
    SerializeMap { accept!(&mut Self: serialize_key() serialize_value()); }
    SerializeStruct { named_fields!(); }
    SerializeStructVariant { named_fields!(); }
}
