//! A cancellation for hosts in which behaviors go on only at a set point of the frame.

use super::SendStage;
use crate::state::BehaviorId;

/// [`SendStage::cancel`], except that whoever gets a token or an answer goes on in the next other call.
pub fn cancel_alone<E: ?Sized, W: ?Sized>(
    stage: &mut SendStage<E, W>,
    id: BehaviorId,
    world: &mut W,
) {
    stage.engine.queue.board.hold_rings(true);
    stage.cancel(id, world);
    stage.engine.queue.board.hold_rings(false);
}
