//! The JSON Schemas of the types that have a written form of their own.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::bonus_messages::Pixels;
use super::limits::Volume;
use super::{Bug, Cell, CellSet, Money, Multiple, Rule, Time};

macro_rules! schemas {
    ($($name:ident |$generator:pat_param| $schema:tt)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

fn described(names: impl Iterator<Item = (&'static str, &'static str)>) -> Vec<Schema> {
    names.map(|(name, description)| json_schema!({"const": name, "description": description})).collect()
}

schemas! {
    Money |_| {"description": "Whole minor units, such as cents.", "type": "integer", "minimum": 0, "maximum": Money::MAX}
    Multiple |_| {"description": "A multiple of the bet.", "type": "number", "exclusiveMinimum": 0}
    Time |_| {"description": "Milliseconds.", "type": "number"}
    Volume |_| {"description": "Loudness, where 1 is full.", "type": "number"}
    Pixels |_| {"description": "CSS pixels.", "type": "number"}
    Cell |_| {
        "description": "[reel, row], from 0 at the top left.",
        "type": "array", "minItems": 2, "maxItems": 2,
        "items": {"type": "integer", "minimum": 0, "maximum": Cell::MAX_SIDE - 1},
    }
    CellSet |generator| {"type": "array", "items": generator.subschema_for::<Cell>()}
    Rule |_| {"oneOf": Rule::ALL.iter().map(|rule| json_schema!({"const": rule.name()})).collect::<Vec<_>>()}
    Bug |_| {"oneOf": described(Bug::ALL.iter().map(|bug| (bug.name(), bug.does())))}
}
