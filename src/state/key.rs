//! What `look_on`, `listen_on` and bells wait for, and who waits for each.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};

use smallvec::SmallVec;

/// The hash of a user's key, together with its type and its purpose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(super) u64);

impl Key {
    /// The signal that is for everyone.
    pub(crate) const AUDIT: Self = Self(1);

    /// Two bells with one number only cost a needless poll.
    pub(crate) fn for_bell(number: u64) -> Self {
        Self(number << 3)
    }

    pub(crate) fn is_for_bell(self) -> bool {
        self.0 & 7 == 0
    }

    pub(crate) fn for_looks(key: impl Hash + 'static) -> Self {
        Self(hash(key) << 2 | 2)
    }

    #[cfg(feature = "save")]
    pub(crate) fn for_role(role: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        role.hash(&mut hasher);
        Self(hasher.finish() << 3 | 4)
    }

    pub(crate) fn for_events(key: impl Hash + 'static) -> Self {
        Self(hash(key) << 2 | 3)
    }
}

/// `7` is an `i32` where nothing says otherwise, so all integers count as one type. So does all text.
fn hash<K: Hash + 'static>(key: K) -> u64 {
    let (any, mut hasher) = (&key as &dyn Any, DefaultHasher::new());
    macro_rules! integer {
        ($($Int:ty)*) => { None$(.or(any.downcast_ref::<$Int>().map(|&it| it as i128)))* };
    }
    let text = any.downcast_ref::<String>().map(String::as_str).or(any.downcast_ref().copied());
    match (integer!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize), text) {
        (Some(integer), _) => (0u8, integer).hash(&mut hasher),
        (_, Some(text)) => (1u8, text).hash(&mut hasher),
        _ => (2u8, TypeId::of::<K>(), key).hash(&mut hasher),
    }
    hasher.finish()
}

/// Most keys are hashes already, but the numbers of bells must be spread.
#[derive(Default)]
struct Spread(u64);

impl Hasher for Spread {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one word");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Those who have come (+1) and gone (-1). It is summed up only now and then, so that a change costs
/// the same in a crowd.
struct Changes<T> {
    list: SmallVec<[(T, isize); 1]>,
    present: usize,
}

impl<T: Ord> Changes<T> {
    fn sum_up(&mut self) {
        self.list.sort_unstable();
        self.list.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        self.list.retain(|&mut (_, count)| count > 0);
    }
}

/// A `T` names one who listens.
pub(crate) struct Listeners<T> {
    by_key: HashMap<Key, Changes<T>, BuildHasherDefault<Spread>>,
    /// Lists that have been emptied, for their memory.
    spare: Vec<Changes<T>>,
}

impl<T> Default for Listeners<T> {
    fn default() -> Self {
        Self { by_key: HashMap::default(), spare: Vec::new() }
    }
}

impl<T: Copy + Ord> Listeners<T> {
    pub(crate) fn add(&mut self, key: Key, id: T) {
        let changes =
            self.by_key.entry(key).or_insert(Changes { list: SmallVec::new(), present: 0 });
        if changes.list.len() == 1
            && !changes.list.spilled()
            && let Some(spare) = self.spare.pop()
        {
            let inline = std::mem::replace(&mut changes.list, spare.list);
            changes.list.extend(inline);
        }
        changes.list.push((id, 1));
        changes.present += 1;
    }

    pub(crate) fn remove(&mut self, key: Key, id: T) {
        let Entry::Occupied(mut entry) = self.by_key.entry(key) else { return };
        let changes = entry.get_mut();
        changes.present -= 1;
        if changes.present == 0 {
            changes.list.clear();
            return self.spare.extend(Some(entry.remove()).filter(|it| it.list.spilled()));
        }
        changes.list.push((id, -1));
        if changes.list.len() > 3 * changes.present {
            changes.sum_up();
        }
    }

    /// The earliest of those on `key`.
    #[cfg(feature = "save")]
    pub(crate) fn first(&mut self, key: Key) -> Option<T> {
        let changes = self.by_key.get_mut(&key)?;
        changes.sum_up();
        changes.list.first().map(|&(id, _)| id)
    }

    /// Adds those on `key` to `ids`, in ascending order.
    pub(crate) fn collect(&mut self, key: Key, ids: &mut Vec<T>) {
        if let Some(changes) = self.by_key.get_mut(&key) {
            changes.sum_up();
            ids.extend(changes.list.iter().map(|&(id, _)| id));
        }
    }
}
