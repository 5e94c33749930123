use behaviors::future::{AllBranches, Branch, Branches};
use behaviors::prelude::*;

struct Mine;

// The items that these lack have a parameter that cannot be named.
impl Branch<()> for Mine {} //~ E0046
impl Branches<()> for Mine {} //~ E0046
impl AllBranches for Mine {} //~ E0046
fn seal(_: behaviors::combinator::Seal) {} //~ E0603
fn exported_seal(_: behaviors::future::Seal) {} //~ Seal
fn hidden_seal(_: behaviors::__private::Seal) {} //~ Seal

impl BehaviorExt for Mine {} //~ E0277

fn open(Fault { id, .. }: Fault) {}
fn closed(Fault { id, name, message, dropped_after }: Fault) {} //~ E0638
