//! The copies of worlds and events that entries refer to by index.

/// Copies of one type. Forgotten ones are overwritten in place, so a warm journal need not allocate.
///
/// It holds its own way to clone, because the hooks that fill it have no `Clone` bound.
pub(super) struct Copies<T: ?Sized> {
    copies: Vec<Option<Box<T>>>,
    copy: fn(&T) -> Box<T>,
    overwrite: fn(&mut T, &T),
}

impl<T: Clone> Copies<T> {
    pub(super) fn of(values: &[T]) -> Self {
        let copy = |value: &T| Box::new(value.clone());
        Self { copies: values.iter().map(copy).map(Some).collect(), copy, overwrite: T::clone_from }
    }
}

impl<T: ?Sized> Copies<T> {
    pub(super) fn put(&mut self, index: usize, value: &T) {
        if self.copies.len() <= index {
            self.copies.resize_with(index + 1, || None);
        }
        match &mut self.copies[index] {
            Some(old) => (self.overwrite)(old, value),
            empty => *empty = Some((self.copy)(value)),
        }
    }

    pub(super) fn get(&self, index: usize) -> &T {
        self.copies[index].as_ref().expect("an entry is written after its copy")
    }

    pub(super) fn copy_of(&self, index: usize) -> Box<T> {
        (self.copy)(self.get(index))
    }

    /// Drops the forgotten copies, if there are more than `spare` beyond the number in use.
    #[inline]
    pub(super) fn trim(&mut self, indexes: &mut Indexes, spare: usize) {
        let Indexes { forgotten, empty, made } = indexes;
        if forgotten.len() > (*made - forgotten.len() - empty.len()) + spare {
            forgotten.iter().for_each(|&index| self.copies[index] = None);
            empty.append(forgotten);
        }
    }
}

/// Which indexes of some [`Copies`] are free. It is apart from them so that loops, which know neither
/// type, can forget entries.
#[derive(Default)]
pub(super) struct Indexes {
    forgotten: Vec<usize>,
    empty: Vec<usize>,
    made: usize,
}

impl Indexes {
    pub(super) fn all_taken(made: usize) -> Self {
        Self { made, ..Self::default() }
    }

    #[inline]
    pub(super) fn take(&mut self) -> usize {
        self.forgotten.pop().or_else(|| self.empty.pop()).unwrap_or_else(|| {
            self.made += 1;
            self.made - 1
        })
    }

    #[inline]
    pub(super) fn give_back(&mut self, index: Option<&mut usize>) {
        self.forgotten.extend(index.copied());
    }
}
