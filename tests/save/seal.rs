//! The header of format 1, for putting damage where the checksum cannot catch it.

pub const HEADER: usize = 24;

/// Puts a true header on any body.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for &byte in body {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    [b"BHVR\x01\0\0\0", &(body.len() as u64).to_le_bytes(), &hash.to_le_bytes(), body].concat()
}
