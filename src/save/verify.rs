//! A test that a behavior keeps the promises that saving relies on.

use std::fmt::{self, Debug};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, Options, Snapshot};
use crate::behavior::Behavior;
use crate::cx::Cx;

/// Checks, in a test, that a behavior can be saved at any point of a script.
///
/// It plays `script` on the behavior and on a twin that is saved and restored before each item.
/// `host` is your frame: it changes the world, feeds and ticks. After each item the two worlds must
/// be equal, and so must what `host` returns and what the two need. It stops when they finish.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Options, verify}};
/// // This count lives in a `Cell` that a loop body captures, so a restore loses it.
/// async fn count(cx: Cx<char, u32>) -> Never {
///     let seen = std::cell::Cell::new(0);
///     forever(|| async {
///         cx.event('k').await;
///         seen.set(seen.get() + 1);
///         cx.with(|shown| *shown = seen.get());
///     })
///     .await
/// }
///
/// let outcome = verify(Options::new(), count, 0, "kkk".chars(), |behavior, key, shown| {
///     behavior.feed(key, shown)
/// });
/// assert_eq!(outcome.unwrap_err().item, 1);
/// ```
///
/// # Errors
///
/// At the first item before which the twin could not be saved or restored, or after which it differs.
pub fn verify<E, W, F, I, R>(
    options: Options<W>,
    make: impl FnOnce(Cx<E, W>) -> F + Clone + 'static,
    world: W,
    script: impl IntoIterator<Item = I>,
    host: impl Fn(&mut Behavior<E, W, F::Output>, &I, &mut W) -> R,
) -> Result<(), Mismatch>
where
    E: Clone + 'static,
    W: Clone + PartialEq + Debug + 'static,
    F: IntoFuture<IntoFuture: 'static>,
    R: PartialEq + Debug,
{
    play_twins(options, make, world, script, host, Ok)
}

/// Like [`verify`], and each snapshot passes through bytes. Use this one for save files: it also finds
/// what serde loses of a past world, such as a skipped field or the order of a `HashMap`.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Options, verify_bytes}};
/// #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Shop {
///     #[serde(skip)]
///     price: u32,
///     takings: u32,
/// }
///
/// async fn sale(cx: Cx<char, Shop>) {
///     let price = cx.get(|shop| shop.price); // `cx.read` would keep it.
///     cx.event('y').await;
///     cx.with(|shop| shop.takings += price);
/// }
///
/// let shop = Shop { price: 30, takings: 0 };
/// let outcome = verify_bytes(Options::new(), sale, shop, "?y".chars(), |behavior, key, shop| {
///     behavior.feed(key, shop)
/// });
/// assert_eq!(outcome.unwrap_err().item, 1);
/// ```
///
/// # Errors
///
/// As for [`verify`].
pub fn verify_bytes<E, W, F, I, R>(
    options: Options<W>,
    make: impl FnOnce(Cx<E, W>) -> F + Clone + 'static,
    world: W,
    script: impl IntoIterator<Item = I>,
    host: impl Fn(&mut Behavior<E, W, F::Output>, &I, &mut W) -> R,
) -> Result<(), Mismatch>
where
    E: Clone + Serialize + DeserializeOwned + 'static,
    W: Clone + PartialEq + Debug + Serialize + DeserializeOwned + 'static,
    F: IntoFuture<IntoFuture: 'static>,
    R: PartialEq + Debug,
{
    play_twins(options, make, world, script, host, |saved| Snapshot::from_bytes(&saved.to_bytes()?))
}

fn play_twins<E, W, F, I, R: PartialEq + Debug>(
    options: Options<W>,
    make: impl FnOnce(Cx<E, W>) -> F + Clone + 'static,
    mut world: W,
    script: impl IntoIterator<Item = I>,
    host: impl Fn(&mut Behavior<E, W, F::Output>, &I, &mut W) -> R,
    store: impl Fn(Snapshot<E, W>) -> Result<Snapshot<E, W>, Error>,
) -> Result<(), Mismatch>
where
    E: Clone + 'static,
    W: Clone + PartialEq + Debug + 'static,
    F: IntoFuture<IntoFuture: 'static>,
{
    let mut original = Behavior::recorded(options, make.clone());
    let (mut twin, mut twin_world) = (Behavior::recorded(options, make.clone()), world.clone());
    for (item, input) in script.into_iter().enumerate() {
        let snapshot = twin.snapshot(&twin_world).and_then(&store);
        twin = snapshot
            .and_then(|snapshot| Behavior::restore(&snapshot, &twin_world, options, make.clone()))
            .map_err(|error| Mismatch { item, detail: error.to_string(), error: Some(error) })?;

        let expected = host(&mut original, &input, &mut world);
        let found = host(&mut twin, &input, &mut twin_world);
        let difference = differ("the host's answer", &expected, &found)
            .or_else(|| differ("the world", &world, &twin_world))
            .or_else(|| differ("`is_finished`", &original.is_finished(), &twin.is_finished()))
            .or_else(|| differ("`needs`", &original.needs(), &twin.needs()));
        if let Some(detail) = difference {
            return Err(Mismatch { item, detail, error: None });
        }
        if original.is_finished() {
            break;
        }
    }
    Ok(())
}

fn differ<T: PartialEq + Debug>(what: &str, original: &T, twin: &T) -> Option<String> {
    (original != twin)
        .then(|| format!("{what} differs\n  original: {original:?}\n  restored: {twin:?}"))
}

/// What [`verify`] found.
///
/// # Examples
///
/// ```
/// # use behaviors::{prelude::*, save::{Error, Options, verify}};
/// let foreign = |_: Cx<()>| std::future::poll_fn(|context| {
///     context.waker().wake_by_ref();
///     std::task::Poll::<()>::Pending
/// });
/// let outcome = verify(Options::new(), foreign, (), 0..3, |behavior, _, world| behavior.start(world));
/// assert!(matches!(outcome.unwrap_err().error, Some(Error::ForeignFuture { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The position in the script, from 0.
    pub item: usize,
    /// Why saving or restoring failed, or `None` if the twin went another way.
    pub error: Option<Error>,
    detail: String,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at item {} of the script, {}", self.item, self.detail)
    }
}

impl std::error::Error for Mismatch {}
