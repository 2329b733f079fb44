// The common form that a JSON Schema and a TypeScript type are both read into.

/** The kinds of value that one place can hold. */
export type Shape = Value[];

export type Value =
  | { kind: 'anything' | 'null' | 'boolean' | 'number' | 'string' }
  | { kind: 'literal'; literal: Literal }
  | { kind: 'list' | 'map'; item: Shape }
  | { kind: 'tuple'; items: Shape[] }
  | ObjectValue;

export type Literal = string | number | boolean;

export interface ObjectValue {
  kind: 'object';
  /** The TypeScript interface that this is, if it is one. */
  name?: string;
  fields: Map<string, Field>;
}

export interface Field {
  required: boolean;
  shape: Shape;
}
