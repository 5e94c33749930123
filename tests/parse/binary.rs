//! Arrays, and numbers in bytes and in digits.

use behaviors::parse::{Cursor, ErrorKind, Parsed};

use crate::at_every_cut;

#[test]
fn an_array_makes_any_number_in_either_byte_order() {
    async fn record(input: Cursor<[u8]>) -> Parsed<(u32, i16, f64, [u8; 0])> {
        let length = u32::from_be_bytes(input.array().await?);
        let level = i16::from_le_bytes(input.array().await?);
        Ok((length, level, f64::from_be_bytes(input.array().await?), input.array().await?))
    }
    let bytes = [0, 0, 1, 2, 0xfe, 0xff, 0x3f, 0xf8, 0, 0, 0, 0, 0, 0];
    assert_eq!(at_every_cut(record, bytes).value, Ok((258, -2, 1.5, [])));
    assert_eq!(
        at_every_cut(record, &bytes[..9]).message(),
        "offset 9: expected more input, found end of input"
    );
}

#[test]
fn a_loop_of_empty_arrays_is_stopped() {
    async fn grammar(input: Cursor<[u8]>) -> Parsed {
        loop {
            input.array::<0>().await?;
        }
    }
    assert_eq!(at_every_cut(grammar, [1]).error().kind, ErrorKind::NoProgress);
}

#[test]
fn numbers_are_read_as_the_standard_library_reads_them() {
    macro_rules! check {
        ($($type:ty)*) => {$(
            let (least, most) = (<$type>::MIN.to_string(), <$type>::MAX.to_string());
            let beyond = [&least, &most].map(|it| format!("{}9", &it[..it.len() - 1]));
            let others = ["", "-", "x", "007", "-1", "255", "256", "1e3", &"9".repeat(45)];
            for text in [&*least, &most, &beyond[0], &beyond[1]].into_iter().chain(others) {
                let decimal = at_every_cut(|input: Cursor| input.decimal(), text);
                assert_eq!(decimal.value.ok(), text.parse::<$type>().ok(), "{text}");
                let hex = at_every_cut(|input: Cursor<[u8]>| input.hex(), text);
                assert_eq!(hex.value.ok(), <$type>::from_str_radix(text, 16).ok(), "{text}");
            }
        )*};
    }
    check!(u8 i8 u32 i64 u64 usize i128 u128);
}

#[test]
fn an_overflow_is_final_and_a_missing_number_is_not() {
    let grammar = |input: Cursor| {
        input.choice((input.decimal::<i8>(), async move { input.take(2).await.map(|_| 0) }))
    };
    assert_eq!(at_every_cut(grammar, "-x").value, Ok(0));
    assert_eq!(
        at_every_cut(grammar, "128").message(),
        "line 1, column 1 (offset 0): this number is out of the range of `i8`"
    );
}
