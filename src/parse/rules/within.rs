//! A bound on one rule's input, which a grammar can recover from.

use crate::parse::cursor::Cursor;
use crate::parse::cursor::moves::{Counted, around};
use crate::parse::error::{ErrorKind, Parsed};
use crate::parse::input::Source;

impl<I: Source + ?Sized, Item> Cursor<I, Item> {
    /// Runs `rule` on at most `limit` bytes or tokens, counting any that it only looks at, such as
    /// the one that ends a run.
    ///
    /// If it needs more, it is dropped, the cursor goes back to its start, and this fails there with
    /// [`TooLong`](ErrorKind::TooLong). As after a [`reject`](Self::reject), no other alternative is
    /// tried, and [`recover`](Self::recover) catches it. What `rule` has read is kept until it ends.
    ///
    /// # Examples
    ///
    /// ```
    /// # use behaviors::parse::*;
    /// async fn line(input: Cursor) -> Parsed<Option<String>> {
    ///     let short = input.within(8, input.take_until("\r\n"));
    ///     Ok(input.recover(short, input.skip_until("\r\n")).await)
    /// }
    /// let mut parser = Parser::new(|input| async move { Ok((line(input).await?, line(input).await?)) });
    /// parser.push("interminable\r\nbrief\r\n")?;
    /// assert_eq!(parser.finish()?, (None, Some("brief".to_owned())));
    /// assert_eq!(parser.items().next().unwrap().unwrap_err().kind, ErrorKind::TooLong(8));
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("at_most", "bounded", "limit", "max_length"))]
    #[inline]
    pub fn within<T>(
        self,
        limit: usize,
        rule: impl Future<Output = Parsed<T>>,
    ) -> impl Future<Output = Parsed<T>> {
        let (mut start, mut older) = (None, None);
        around(Some(rule), move |mut rule, context| {
            let (start, keep, hidden) = self.with(|state| {
                let start = *start.get_or_insert_with(|| {
                    // How many of its failures a dropped rule leaves behind depends on the cut.
                    older = Some(state.set_failures_aside());
                    state.at.get()
                });
                (start, state.keep, state.window.hide_after(start.saturating_add(limit as u64)))
            });
            let running = rule.as_mut().as_pin_mut().expect("`within` was polled after its end");
            let polled = running.poll(context);
            let is_too_long = self.with(|state| {
                let has_more = hidden.map(|hidden| state.window.reveal(hidden)).is_some();
                let is_too_long =
                    has_more && polled.is_pending() && state.branch.get_mut().abort.is_none();
                if is_too_long {
                    state.branch.get_mut().furthest.forget();
                }
                match older.take_if(|_| is_too_long || polled.is_ready()) {
                    Some(older) => state.put_failures_back(older),
                    None => state.keep_from(start),
                }
                is_too_long
            });
            if !is_too_long {
                return polled;
            }
            rule.set(None);
            self.with(|state| {
                state.assert_waiting();
                (state.keep, state.is_waiting) = (keep, false);
                state.at.set(start);
            });
            self.poll_move_apart(Counted::Always, |state, _| {
                let charged = state.charge_for_unread(start + limit as u64);
                charged.map(|()| Err(state.reject(start, ErrorKind::TooLong(limit))))
            })
        })
    }
}
