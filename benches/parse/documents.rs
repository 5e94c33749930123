//! The JSON that is parsed.

use std::path::Path;

use serde_json::json;

/// Makes a document of this many times its least size.
type Make = fn(usize) -> Vec<u8>;

pub const GROWING: [(&str, Make); 3] = [("records", records), ("string", string), ("deep", deep)];

/// The corpus's two documents if `BEHAVIORS_CORPUS` is set, and otherwise a generated one.
pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let Some(corpus) = std::env::var_os("BEHAVIORS_CORPUS") else {
        return vec![("generated", records(10))];
    };
    let read = |name| {
        let path = Path::new(&corpus).join("json-bench").join(name).with_extension("json");
        (name, std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    };
    vec![read("canada"), read("citm_catalog")]
}

fn records(scale: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(1);
    let record = |id| {
        let name: String = (0..random.usize(4..24)).map(|_| random.alphanumeric()).collect();
        json!({
            "id": id,
            "name": name,
            "note": (id % 8 == 0).then_some("said \"café\"\nand left"),
            "active": random.bool(),
            "place": [random.f64() * 180.0, random.f64() * -90.0],
            "scores": (0..random.usize(..6)).map(|_| random.u32(..1000)).collect::<Vec<_>>(),
        })
    };
    json!((0..1000 * scale).map(record).collect::<Vec<_>>()).to_string().into_bytes()
}

/// One item that no chunk completes.
fn string(scale: usize) -> Vec<u8> {
    format!("\"{}\"", "0123456789".repeat(20_000 * scale)).into_bytes()
}

/// Every chunk resumes a hundred open arrays.
fn deep(scale: usize) -> Vec<u8> {
    let numbers = vec!["1234"; 2000 * scale].join(",");
    format!("{}{numbers}{}", "[".repeat(100), "]".repeat(100)).into_bytes()
}
