//! A future of any type.

pub(super) type Boxed<'a, T = ()> = std::pin::Pin<Box<dyn Future<Output = T> + 'a>>;
