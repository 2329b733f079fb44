//! From text to [`Json`], by the short cut or by the full parser.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::json::{Json, Member, Value};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct JsonError {
    /// Where the text stops being JSON.
    pub byte: usize,
    pub kind: JsonErrorKind,
    reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonErrorKind {
    UnexpectedToken,
    UnterminatedArray,
    Other,
}

/// JSON, with the comments and trailing commas that people type.
pub const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl From<&ast::Value<'_>> for Json {
    fn from(node: &ast::Value<'_>) -> Self {
        let value = match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
            ast::Value::NumberLit(literal) => Value::Number(literal.value.into()),
            ast::Value::StringLit(literal) => Value::String(literal.value.as_ref().into()),
            ast::Value::Array(array) => Value::Array(array.elements.iter().map(Self::from).collect()),
            ast::Value::Object(object) => Value::Object(object.properties.iter().map(Member::from).collect()),
        };
        Self { span: node.start()..node.end(), value }
    }
}

impl From<&ast::ObjectProp<'_>> for Member {
    fn from(property: &ast::ObjectProp<'_>) -> Self {
        let name = &property.name;
        Self { key: name.as_str().into(), key_span: name.start()..name.end(), json: Json::from(&property.value) }
    }
}

impl Json {
    pub fn parse(text: &str) -> Result<Self, JsonError> {
        super::quick::json(text).map_or_else(|| Self::parse_fully(text), Ok)
    }

    pub fn parse_fully(text: &str) -> Result<Self, JsonError> {
        let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX).map_err(|error| {
            let kind = match error.kind() {
                ParseErrorKind::UnexpectedToken => JsonErrorKind::UnexpectedToken,
                ParseErrorKind::UnterminatedArray => JsonErrorKind::UnterminatedArray,
                _ => JsonErrorKind::Other,
            };
            JsonError { byte: error.range().start, kind, reason: error.kind().to_string().to_lowercase() }
        })?;
        let empty = || JsonError { byte: 0, kind: JsonErrorKind::Other, reason: "there is no value".to_owned() };
        parsed.value.as_ref().map(Self::from).ok_or_else(empty)
    }
}
