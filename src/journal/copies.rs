//! The copies of worlds and events that entries refer to by index.

/// Copies of one type. Forgotten ones are overwritten in place, so a warm journal need not allocate.
pub(super) struct Copies<T> {
    copies: Vec<Option<Box<T>>>,
}

impl<T: Clone> Copies<T> {
    pub(super) fn of(values: &[T]) -> Self {
        Self { copies: values.iter().cloned().map(Box::new).map(Some).collect() }
    }

    pub(super) fn put(&mut self, index: usize, value: &T) {
        if self.copies.len() <= index {
            self.copies.resize_with(index + 1, || None);
        }
        match &mut self.copies[index] {
            Some(old) => T::clone_from(old, value),
            empty => *empty = Some(Box::new(value.clone())),
        }
    }
}

impl<T> Copies<T> {
    pub(super) fn get(&self, index: usize) -> &T {
        self.copies[index].as_ref().expect("an entry is written after its copy")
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
