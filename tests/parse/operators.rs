//! Operator precedence.

use std::cell::RefCell;

use behaviors::parse::{Cursor, Fixity, Limits, Operation, Operator, Parsed, Parser, Position};

use crate::{at_every_cut, at_sizes};

const TABLE: &[Operator<str, String>] = &[
    Operator::left("or", 0, |a, b| format!("({a} or {b})")),
    Operator::prefix("not", 1, |a| format!("(not {a})")),
    Operator::left("<", 2, |a, b| format!("({a}<{b})")),
    Operator::left("<=", 2, |a, b| format!("({a}<={b})")),
    Operator::left("!=", 2, |a, b| format!("({a}!={b})")),
    Operator::left("-", 3, |a, b| format!("({a}-{b})")),
    Operator::prefix("-", 4, |a| format!("(-{a})")),
    Operator::right("^", 254, |a, b| format!("({a}^{b})")),
    Operator::postfix("!", 255, |a| format!("({a}!)")),
];

async fn expression(input: Cursor) -> Parsed<String> {
    let name = || async {
        let first = input.expect("a name", |c| c.is_alphabetic().then_some(c)).await?;
        Ok(format!("{first}{}", input.take_while(char::is_alphabetic).await))
    };
    let gap = || async {
        input.skip_while(|c| c == ' ').await;
        if input.eat("/*").await {
            input.repeat_until(|| input.next(), || input.literal("*/")).await?;
        }
        Ok(())
    };
    let grouped = input.operators(TABLE, name, gap).await?;
    Ok(if input.eat("->").await { grouped + " then" } else { grouped })
}

#[test]
fn operators_group_by_level_and_side() {
    for (text, grouped) in [
        ("a - b - c", "((a-b)-c)"),
        ("a ^ b ^ c", "(a^(b^c))"),
        ("-a ^ b - c", "((-(a^b))-c)"),
        ("a ^ -b ^ c", "(a^(-(b^c)))"),
        ("not a < b or c", "((not (a<b)) or c)"),
        ("a ^ b!! - -c", "((a^((b!)!))-(-c))"),
        ("a<=b!=c! <d", "(((a<=b)!=(c!))<d)"),
        ("notable or not oracle", "(notable or (not oracle))"),
        ("a - b ->", "(a-b) then"),
    ] {
        assert_eq!(at_every_cut(expression, text).value.unwrap(), grouped);
    }
}

#[test]
fn errors_say_which_side_is_missing() {
    let message = |text| at_every_cut(expression, text).error().kind.to_string();
    assert_eq!(message("a < "), "expected `/*`, `not`, `-` or a name, found end of input");
    assert_eq!(message("a ?"), "expected `/*`, an operator, `->` or end of input, found `?`");
}

#[test]
fn a_long_chain_takes_no_stack() {
    const COUNTING: &[Operator<str, u32>] =
        &[Operator::right("^", 1, |a, b| a + b), Operator::prefix("-", 2, |a| a + 1)];
    let grammar = |input: Cursor| {
        input.operators(COUNTING, move || input.expect("1", |c| c.to_digit(2)), || async { Ok(()) })
    };
    let text = "1^".repeat(50_000) + &"-".repeat(50_000) + "1";
    assert_eq!(at_sizes(Limits::new(), grammar, text, &[7]).value, Ok(100_001));
}

#[test]
fn a_gap_that_fails_is_an_error() {
    assert_eq!(at_every_cut(expression, "a/* 1 */-/**/b").value.unwrap(), "(a-b)");
    for text in ["a /* oops -b", "a- /* oops b", "a-b /* oops -c", "- /* oops a"] {
        let message = at_every_cut(expression, text).message();
        assert!(message.ends_with("expected `*/` or more input, found end of input"), "{message}");
    }
}

/// Builds its tree in `arena`, with each operator's offset. `!` applies only to a name.
async fn in_arena(input: Cursor, arena: &RefCell<Vec<String>>) -> Parsed<usize> {
    const TABLE: &[(&str, u8, Fixity<char, char>)] = &[
        ("&", 0, Fixity::Left('&')),
        ("<", 1, Fixity::NonAssociative('<')),
        ("|", 1, Fixity::Left('|')),
        (":", 1, Fixity::Right(':')),
        ("~", 1, Fixity::Prefix('~')),
        ("+", 2, Fixity::Left('+')),
        ("!", 3, Fixity::Postfix('!')),
    ];
    let add = |node| {
        arena.borrow_mut().push(node);
        arena.borrow().len() - 1
    };
    let node = |id: usize| arena.borrow()[id].clone();
    let operand = || async {
        if !input.eat('(').await {
            return input.take(1).await.map(add);
        }
        let inner = input.nested(in_arena(input, arena)).await?;
        input.literal(')').await.map(|()| inner)
    };
    let apply = |at: Position, operation| match operation {
        Operation::Unary('!', a) if node(a).len() > 1 => Err(input.reject(at, "not a name")),
        Operation::Unary(sign, a) => Ok(add(format!("({sign}{} {})", at.offset, node(a)))),
        Operation::Binary(sign, a, b) => {
            Ok(add(format!("({sign}{} {} {})", at.offset, node(a), node(b))))
        }
    };
    input.operators_with(TABLE, operand, || async { Ok(()) }, apply).await
}

fn tree(text: &str) -> Result<String, (u64, String)> {
    let grammar = |input| async move {
        let arena = RefCell::default();
        in_arena(input, &arena).await.map(|root| arena.borrow()[root].clone())
    };
    let value = at_every_cut(grammar, text).value;
    value.map_err(|error| (error.position.offset, error.kind.to_string()))
}

#[test]
fn an_operation_has_an_arena_and_a_position_and_may_fail() {
    assert_eq!(tree("~a+b!&c").unwrap(), "(&5 (~0 (+2 a (!4 b))) c)");
    assert_eq!(tree("a&b!!"), Err((4, "not a name".to_owned())));
}

#[test]
fn a_non_associative_operator_has_no_neighbour_of_its_level() {
    assert_eq!(tree("a<b&c<d").unwrap(), "(&3 (<1 a b) (<5 c d))");
    assert_eq!(tree("(a<b)<c!").unwrap(), "(<5 (<2 a b) (!7 c))");
    assert_eq!(tree("a|b:c").unwrap(), "(|1 a (:3 b c))");
    assert_eq!(tree("a<b+c<d"), Err((5, "`<` cannot follow `<` without brackets".to_owned())));
    for text in ["a<b|c", "a|b<c", "a<b:c", "a:b<c", "a<~b<c"] {
        assert!(tree(text).unwrap_err().1.contains("cannot follow"), "{text}");
    }
}

#[test]
fn values_with_a_lifetime_leave_a_grammar_send() {
    const TABLE: &[Operator<str, &str>] = &[Operator::left("<", 1, |a, _| a)];
    let parser = Parser::new(|input: Cursor| async move {
        let (word, gap) = (|| async { input.next().await.map(|_| "a") }, || async { Ok(()) });
        let first = input.operators(TABLE, word, gap).await?;
        let table = [(">", 1, Fixity::<(), _>::Left("b"))];
        Ok((first, input.operators_with(&table, word, gap, |_, _| Ok("c")).await?))
    });
    assert_eq!(parser.boxed().parse("1<23>4"), Ok(("a", "c")));
}
