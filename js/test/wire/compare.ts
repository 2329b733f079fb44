// Lists how two shapes differ, as lines such as `TraceEvent(type="wager").purchase: only in the schema`.
// A path starts again at each interface, so a difference has one name wherever the interface is used.
import assert from 'node:assert/strict';
import type { Field, Literal, ObjectValue, Shape } from './shape.js';

export function* differences(path: string, typescript: Shape, schema: Shape): Generator<string> {
  const typescriptKinds = kindsOf(typescript);
  const schemaKinds = kindsOf(schema);
  if (typescriptKinds !== schemaKinds) {
    yield `${path}: ${typescriptKinds} in TypeScript, ${schemaKinds} in the schema`;
    return;
  }

  yield* oneSided(literalsOf(typescript), literalsOf(schema), (literal) => `${path} = ${JSON.stringify(literal)}`);

  const schemaItems = itemsOf(schema);
  for (const [step, item] of itemsOf(typescript)) {
    yield* differences(path + step, item, schemaItems.get(step) ?? []);
  }

  yield* objectDifferences(path, objectsOf(typescript), objectsOf(schema));
}

function* objectDifferences(path: string, typescript: ObjectValue[], schema: ObjectValue[]): Generator<string> {
  if (typescript.length > 1 || schema.length > 1) {
    yield* variantDifferences(path, typescript, schema);
  } else if (typescript[0] && schema[0]) {
    yield* fieldDifferences(typescript[0].name ?? path, typescript[0].fields, schema[0].fields);
  }
}

/** Pairs the members of two unions by their tag, such as an event's `type`. */
function* variantDifferences(path: string, typescript: ObjectValue[], schema: ObjectValue[]): Generator<string> {
  const tag = tagOf([...typescript, ...schema]);
  assert.ok(tag !== undefined, `${path}: no field tells all the variants apart`);
  const typescriptVariants = variantsBy(tag, typescript);
  const schemaVariants = variantsBy(tag, schema);
  const pathTo = (literal: Literal) => `${path}(${tag}=${JSON.stringify(literal)})`;

  yield* oneSided([...typescriptVariants.keys()], [...schemaVariants.keys()], pathTo);
  for (const [literal, typescriptObjects] of typescriptVariants) {
    const schemaObjects = schemaVariants.get(literal);
    if (schemaObjects) yield* objectDifferences(pathTo(literal), typescriptObjects, schemaObjects);
  }
}

function* fieldDifferences(
  path: string,
  typescript: Map<string, Field>,
  schema: Map<string, Field>,
): Generator<string> {
  yield* oneSided([...typescript.keys()], [...schema.keys()], (name) => `${path}.${name}`);
  for (const [name, typescriptField] of typescript) {
    const schemaField = schema.get(name);
    if (!schemaField) continue;
    if (typescriptField.required !== schemaField.required) {
      yield `${path}.${name}: ${presenceOf(typescriptField)} in TypeScript, ${presenceOf(schemaField)} in the schema`;
    }
    // Rust reads `null` in an optional field as no field, so TypeScript need not offer both.
    let schemaShape = schemaField.shape;
    if (!schemaField.required && !typescriptField.shape.some(({ kind }) => kind === 'null')) {
      schemaShape = schemaShape.filter(({ kind }) => kind !== 'null');
    }
    yield* differences(`${path}.${name}`, typescriptField.shape, schemaShape);
  }
}

function* oneSided<Key>(typescript: Key[], schema: Key[], pathTo: (key: Key) => string): Generator<string> {
  for (const key of typescript) {
    if (!schema.includes(key)) yield `${pathTo(key)}: only in TypeScript`;
  }
  for (const key of schema) {
    if (!typescript.includes(key)) yield `${pathTo(key)}: only in the schema`;
  }
}

function presenceOf(field: Field): string {
  return field.required ? 'required' : 'optional';
}

function kindsOf(shape: Shape): string {
  const kinds = new Set<string>();
  for (const value of shape) {
    if (value.kind === 'literal') kinds.add(`fixed ${typeof value.literal}`);
    else if (value.kind === 'tuple') kinds.add(`tuple of ${value.items.length}`);
    else kinds.add(value.kind);
  }
  if (kinds.size === 0) return 'nothing';
  return [...kinds].sort().join(' or ');
}

function literalsOf(shape: Shape): Literal[] {
  return shape.filter((value) => value.kind === 'literal').map(({ literal }) => literal);
}

function objectsOf(shape: Shape): ObjectValue[] {
  return shape.filter((value) => value.kind === 'object');
}

/** What a shape's lists, maps and tuples hold, by the step of a path that leads there. */
function itemsOf(shape: Shape): Map<string, Shape> {
  const items = new Map<string, Shape>();
  const add = (step: string, item: Shape) => items.set(step, [...(items.get(step) ?? []), ...item]);
  for (const value of shape) {
    if (value.kind === 'list') add('[]', value.item);
    if (value.kind === 'map') add('[key]', value.item);
    if (value.kind === 'tuple') {
      for (const [index, item] of value.items.entries()) add(`[${index}]`, item);
    }
  }
  return items;
}

/** The field that every one of the objects requires, and that has only fixed values. */
function tagOf(objects: ObjectValue[]): string | undefined {
  for (const name of objects[0]?.fields.keys() ?? []) {
    if (objects.every(({ fields }) => isTag(fields.get(name)))) return name;
  }
  return undefined;
}

function isTag(field: Field | undefined): boolean {
  return field !== undefined && field.required && field.shape.every(({ kind }) => kind === 'literal');
}

/** The objects that have each value of the tag, without the tag. Several are told apart by a further tag. */
function variantsBy(tag: string, objects: ObjectValue[]): Map<Literal, ObjectValue[]> {
  const variants = new Map<Literal, ObjectValue[]>();
  for (const object of objects) {
    const fields = new Map(object.fields);
    fields.delete(tag);
    for (const literal of literalsOf(object.fields.get(tag)?.shape ?? [])) {
      variants.set(literal, [...(variants.get(literal) ?? []), { kind: 'object', fields }]);
    }
  }
  return variants;
}
