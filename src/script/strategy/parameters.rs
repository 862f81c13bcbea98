//! What follows the `@` in `mine.rhai@depth=4,weights=[1,0.5]`.

use std::collections::BTreeMap;

use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::char;
use nom::combinator::all_consuming;
use nom::multi::{separated_list0, separated_list1};
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

use crate::Result;
use crate::error::{invalid, quoted};
use crate::lab::Value;

/// As a map. A value is a number, `true`, `false`, other text, or some of those in brackets.
pub fn parse(text: &str) -> Result<Value> {
    let item = || is_not(",[]=").map(scalar);
    let list =
        delimited(char('['), separated_list0(char(','), item()), char(']')).map(|items| Value::List(items.into()));
    let named = separated_pair(is_not(",[]=").map(str::trim), char('='), alt((list, item())));
    let parsed: IResult<_, _, ()> = all_consuming(separated_list1(char(','), named)).parse(text);
    let (_, pairs) =
        parsed.map_err(|_| invalid!("expected parameters such as `depth=4,weights=[1,2]`, found {}", quoted(text)))?;
    let mut map = BTreeMap::new();
    for (name, value) in pairs {
        if map.insert(name.into(), value).is_some() {
            return Err(invalid!("{} is given twice", quoted(name)));
        }
    }
    Ok(Value::from_map(map))
}

fn scalar(text: &str) -> Value {
    let text = text.trim();
    let digits = text.replace('_', "");
    match (digits.parse(), digits.parse::<f64>(), text.parse()) {
        (Ok(integer), ..) => Value::Int(integer),
        (_, Ok(decimal), _) if decimal.is_finite() => Value::Float(decimal),
        (.., Ok(truth)) => Value::Bool(truth),
        _ => Value::Text(text.into()),
    }
}
