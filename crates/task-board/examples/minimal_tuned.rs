//! The minimal tour with a smaller allocator than Rust's own.

#[path = "minimal.rs"]
mod minimal;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
