use behaviors::future::Sleep;
use behaviors::prelude::*;

// `Any` is a subtype of `Static`. Both are `'static`, so only invariance keeps them apart.
type Any = for<'a> fn(&'a str);
type Static = fn(&'static str);

fn covariant(it: Vec<Any>) -> Vec<Static> { it }
fn contravariant(it: fn(Static)) -> fn(Any) { it }

fn case_1(it: Cx<Any, ()>) -> Cx<Static, ()> { it } //~ E0308
fn case_2(it: Cx<Static, ()>) -> Cx<Any, ()> { it } //~ E0308
fn case_3(it: Cx<(), Any>) -> Cx<(), Static> { it } //~ E0308
fn case_4(it: Cx<(), Static>) -> Cx<(), Any> { it } //~ E0308
fn case_5(it: Behavior<Any, ()>) -> Behavior<Static, ()> { it } //~ E0308
fn case_6(it: Behavior<Static, ()>) -> Behavior<Any, ()> { it } //~ E0308
fn case_7(it: Behavior<(), Any>) -> Behavior<(), Static> { it } //~ E0308
fn case_8(it: Behavior<(), Static>) -> Behavior<(), Any> { it } //~ E0308
fn case_9(it: SendBehavior<Any, ()>) -> SendBehavior<Static, ()> { it } //~ E0308
fn case_10(it: SendBehavior<Static, ()>) -> SendBehavior<Any, ()> { it } //~ E0308
fn case_11(it: SendBehavior<(), Any>) -> SendBehavior<(), Static> { it } //~ E0308
fn case_12(it: SendBehavior<(), Static>) -> SendBehavior<(), Any> { it } //~ E0308
fn case_13(it: Stage<Any, ()>) -> Stage<Static, ()> { it } //~ E0308
fn case_14(it: Stage<Static, ()>) -> Stage<Any, ()> { it } //~ E0308
fn case_15(it: Stage<(), Any>) -> Stage<(), Static> { it } //~ E0308
fn case_16(it: Stage<(), Static>) -> Stage<(), Any> { it } //~ E0308
fn case_17(it: SendStage<Any, ()>) -> SendStage<Static, ()> { it } //~ E0308
fn case_18(it: SendStage<Static, ()>) -> SendStage<Any, ()> { it } //~ E0308
fn case_19(it: SendStage<(), Any>) -> SendStage<(), Static> { it } //~ E0308
fn case_20(it: SendStage<(), Static>) -> SendStage<(), Any> { it } //~ E0308
fn case_21(it: StageHandle<Any, ()>) -> StageHandle<Static, ()> { it } //~ E0308
fn case_22(it: StageHandle<Static, ()>) -> StageHandle<Any, ()> { it } //~ E0308
fn case_23(it: StageHandle<(), Any>) -> StageHandle<(), Static> { it } //~ E0308
fn case_24(it: StageHandle<(), Static>) -> StageHandle<(), Any> { it } //~ E0308
fn case_25(it: SendStageHandle<Any, ()>) -> SendStageHandle<Static, ()> { it } //~ E0308
fn case_26(it: SendStageHandle<Static, ()>) -> SendStageHandle<Any, ()> { it } //~ E0308
fn case_27(it: SendStageHandle<(), Any>) -> SendStageHandle<(), Static> { it } //~ E0308
fn case_28(it: SendStageHandle<(), Static>) -> SendStageHandle<(), Any> { it } //~ E0308
fn case_29(it: Sleep<Any, ()>) -> Sleep<Static, ()> { it } //~ E0308
fn case_30(it: Sleep<Static, ()>) -> Sleep<Any, ()> { it } //~ E0308
fn case_31(it: Sleep<(), Any>) -> Sleep<(), Static> { it } //~ E0308
fn case_32(it: Sleep<(), Static>) -> Sleep<(), Any> { it } //~ E0308
