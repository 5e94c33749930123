//! Whether a value comes back with all its fields.
//!
//! Serde never mentions a field that is marked `skip`. But a struct that has one is larger than the
//! fields that are read for it, unless it fits into their padding.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

/// What the fields that were read leave of their structs, at worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Room {
    #[default]
    Filled,
    /// The struct has more names than fields were read: aliases, or fields that may be left out.
    SpareOrLeftOut,
    Spare,
}

pub(super) struct Whole<T>(pub(super) Room, pub(super) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> Result<Self, D::Error> {
        let notes = Notes { room: Cell::default(), is_readable: inner.is_human_readable() };
        let value = T::deserialize(Watch { inner, notes: &notes, fields: None })?;
        Ok(Self(notes.room.get(), value))
    }
}

/// Tells every part of the value that the format is text.
pub(super) fn deserialize_readable<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    inner: D,
) -> Result<T, D::Error> {
    let notes = Notes { room: Cell::default(), is_readable: true };
    T::deserialize(Watch { inner, notes: &notes, fields: None })
}

struct Notes {
    room: Cell<Room>,
    is_readable: bool,
}

/// The fields of a struct that have been read, and the room that they take.
#[derive(Clone, Copy, Default)]
struct Fields {
    count: usize,
    packed: usize,
    /// As `repr(C)` lays them out.
    in_order: usize,
}

impl Fields {
    fn and<T>(self) -> Self {
        Self {
            count: self.count + 1,
            packed: self.packed + size_of::<T>(),
            in_order: self.in_order.next_multiple_of(align_of::<T>()) + size_of::<T>(),
        }
    }

    fn fill<T>(self) -> bool {
        let padded = |size: usize| size.next_multiple_of(align_of::<T>());
        size_of::<T>() <= padded(self.packed) || size_of::<T>() == padded(self.in_order)
    }
}

/// Wraps each of serde's traits, so that no struct is read unseen.
struct Watch<'a, T> {
    inner: T,
    notes: &'a Notes,
    /// Those of the struct that `inner` reads.
    fields: Option<&'a Cell<Fields>>,
}

impl<'a, T> Watch<'a, T> {
    fn wrap<U>(&self, inner: U) -> Watch<'a, U> {
        Watch { inner, notes: self.notes, fields: None }
    }

    fn field<'de, S: DeserializeSeed<'de>>(&self, seed: S) -> Watch<'a, S> {
        self.fields.inspect(|fields| fields.update(Fields::and::<S::Value>));
        self.wrap(seed)
    }
}

macro_rules! deserialize {
    ($($method:ident($($argument:ident: $Argument:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $Argument,)* visitor: V) -> Result<V::Value, Self::Error> {
            let visitor = self.wrap(visitor);
            self.inner.$method($($argument,)* visitor)
        }
    )*};
    ($($method:ident)*) => { deserialize!($($method())*); };
}

macro_rules! deserialize_struct {
    ($($method:ident($shape:ident: $Shape:ty) has $count:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, name: Name, $shape: $Shape, inner: V) -> Result<V::Value, D::Error> {
            let (fields, notes) = (Cell::default(), self.notes);
            let value = self.inner.$method(name, $shape, Watch { inner, notes, fields: Some(&fields) })?;
            if !fields.get().fill::<V::Value>() {
                let room = if fields.get().count < $count { Room::SpareOrLeftOut } else { Room::Spare };
                notes.room.update(|worst| worst.max(room));
            }
            Ok(value)
        }
    )*};
}

type Name = &'static str;

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Watch<'_, D> {
    type Error = D::Error;

    deserialize! {
        deserialize_any deserialize_bool deserialize_char deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf deserialize_option
        deserialize_unit deserialize_seq deserialize_map deserialize_identifier deserialize_ignored_any
    }
    deserialize! {
        deserialize_unit_struct(name: Name) deserialize_newtype_struct(name: Name)
        deserialize_tuple(length: usize) deserialize_enum(name: Name, variants: &'static [Name])
    }
    deserialize_struct! {
        deserialize_struct(names: &'static [Name]) has names.len();
        deserialize_tuple_struct(length: usize) has length;
    }

    fn is_human_readable(&self) -> bool {
        self.notes.is_readable
    }
}

macro_rules! visit {
    ($($method:ident($($Value:ty)?))*) => {$(
        fn $method<E: serde::de::Error>(self $(, value: $Value)?) -> Result<V::Value, E> {
            self.inner.$method($(value as $Value)?)
        }
    )*};
    ($($method:ident: $Trait:ident)*) => {$(
        fn $method<A: $Trait<'de>>(self, inner: A) -> Result<V::Value, A::Error> {
            self.inner.$method(Watch { inner, notes: self.notes, fields: self.fields })
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Watch<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    visit! {
        visit_i8(i8) visit_i16(i16) visit_i32(i32) visit_i64(i64) visit_i128(i128) visit_f32(f32)
        visit_u8(u8) visit_u16(u16) visit_u32(u32) visit_u64(u64) visit_u128(u128) visit_f64(f64)
        visit_bool(bool) visit_char(char) visit_str(&str) visit_borrowed_str(&'de str)
        visit_bytes(&[u8]) visit_borrowed_bytes(&'de [u8]) visit_none() visit_unit()
    }
    visit! {
        visit_some: Deserializer visit_newtype_struct: Deserializer
        visit_seq: SeqAccess visit_map: MapAccess visit_enum: EnumAccess
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Watch<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<S::Value, D::Error> {
        let deserializer = self.wrap(deserializer);
        self.inner.deserialize(deserializer)
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Watch<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.field(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Watch<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.wrap(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.field(seed))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Watch<'a, A> {
    type Error = A::Error;
    type Variant = Watch<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (tag, inner) = self.inner.variant_seed(seed)?;
        Ok((tag, Watch { inner, notes: self.notes, fields: None }))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Watch<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let seed = self.wrap(seed);
        self.inner.newtype_variant_seed(seed)
    }

    deserialize!(tuple_variant(length: usize) struct_variant(fields: &'static [Name]));
}
