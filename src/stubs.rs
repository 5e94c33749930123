//! For the modules that stand in for those of the feature `save`.

/// Declares functions that give a constant, or that only a saved behavior would call.
macro_rules! stubs {
    ($(fn $name:ident $(<$($T:ident $(: ?$Sized:ident)?),*>)? ($($arguments:tt)*) $(-> $Out:ty = $value:expr)?;)*) => {$(
        #[inline]
        pub(crate) fn $name $(<$($T $(: ?$Sized)?),*>)? ($($arguments)*) $(-> $Out)? { $($value)? }
    )*};
}

pub(crate) use stubs;
