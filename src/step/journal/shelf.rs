//! The copies of worlds and events that entries refer to by index.

/// Copies of one type. Forgotten ones are overwritten in place, so a warm journal need not allocate.
///
/// It holds its own way to clone, because the hooks that fill it have no `Clone` bound.
pub(crate) struct Shelf<T: ?Sized> {
    copies: Vec<Box<T>>,
    copy: fn(&T) -> Box<T>,
    overwrite: fn(&mut T, &T),
}

impl<T: Clone> Shelf<T> {
    pub(super) fn of(copies: &[T]) -> Self {
        let copy = |value: &T| Box::new(value.clone());
        Self { copies: copies.iter().map(copy).collect(), copy, overwrite: T::clone_from }
    }
}

impl<T: ?Sized> Shelf<T> {
    /// `index` comes from this shelf's [`Places`].
    pub(super) fn put(&mut self, index: usize, value: &T) {
        while self.copies.len() < index {
            // A place was skipped, because cloning into it panicked.
            self.copies.push((self.copy)(value));
        }
        match self.copies.get_mut(index) {
            Some(old) => (self.overwrite)(old, value),
            None => self.copies.push((self.copy)(value)),
        }
    }

    pub(super) fn get(&self, index: usize) -> &T {
        &self.copies[index]
    }

    pub(super) fn copy_of(&self, index: usize) -> Box<T> {
        (self.copy)(self.get(index))
    }
}

/// Which indexes of a shelf are free. It is apart from the shelf so that loops, which know neither
/// type, can forget entries.
#[derive(Default)]
pub(super) struct Places {
    free: Vec<usize>,
    made: usize,
}

impl Places {
    pub(super) fn all_taken(made: usize) -> Self {
        Self { free: Vec::new(), made }
    }

    #[inline]
    pub(super) fn take(&mut self) -> usize {
        self.free.pop().unwrap_or_else(|| {
            self.made += 1;
            self.made - 1
        })
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, index: Option<&mut usize>) {
        if let Some(index) = index {
            self.free.push(*index);
        }
    }
}
