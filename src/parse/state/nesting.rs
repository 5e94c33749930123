//! The limits of depth and stack.

use super::State;
use crate::parse::error::{Error, ErrorKind};
use crate::parse::input::Source;

/// In place of the offset where a rule has started.
pub(crate) const NOT_STARTED: u64 = u64::MAX;

/// At a limit, this many levels in a row without input between them mean left recursion.
const LEFT_RECURSIVE_LEVELS: usize = 16;

impl<I: Source + ?Sized, Item> State<I, Item> {
    /// False if a limit has aborted the branch.
    #[inline]
    pub(crate) fn enter_level(&mut self, start: &mut u64) -> bool {
        if *start == NOT_STARTED {
            if self.levels.len() >= self.limits.depth || self.is_out_of_stack() {
                self.branch.get_mut().abort = Some(self.nesting_error());
                return false;
            }
            *start = self.at.get();
        }
        self.levels.push(*start);
        true
    }

    /// False if the stack limit has aborted the branch.
    #[inline]
    pub(crate) fn check_stack(&mut self) -> bool {
        let is_out = self.is_out_of_stack();
        if is_out {
            self.branch.get_mut().abort = Some(self.nesting_error());
        }
        !is_out
    }

    #[inline]
    fn is_out_of_stack(&self) -> bool {
        stack_address().abs_diff(self.stack_base) > self.limits.stack
    }

    #[cold]
    fn nesting_error(&self) -> Error {
        let kind = if self.levels.ends_with(&[self.at.get(); LEFT_RECURSIVE_LEVELS]) {
            ErrorKind::LeftRecursion
        } else if self.levels.len() >= self.limits.depth {
            ErrorKind::DepthLimit(self.limits.depth)
        } else {
            ErrorKind::StackLimit(self.limits.stack)
        };
        self.error_at(self.at.get(), kind)
    }
}

/// About where the top of the stack is.
#[inline]
pub(crate) fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}
