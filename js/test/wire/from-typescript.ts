// Reads an exported TypeScript type into a shape, as the compiler resolves it. What it cannot read is an error.
import assert from 'node:assert/strict';
import ts from 'typescript';
import type { Field, Shape, Value } from './shape.js';

export function shapeOfExport(file: string, name: string): Shape {
  const program = ts.createProgram([file], {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es5.d.ts'],
    types: [],
  });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(file);
  assert.ok(source, `${file} cannot be read.`);
  const module = checker.getSymbolAtLocation(source);
  assert.ok(module, `${file} is not a module.`);
  const symbol = checker.tryGetMemberInModuleExports(name, module);
  assert.ok(symbol, `${file} does not export ${name}.`);
  return shapeOfType(checker.getDeclaredTypeOfSymbol(symbol), checker);
}

function shapeOfType(type: ts.Type, checker: ts.TypeChecker): Shape {
  const members = type.isUnion() ? type.types : [type];
  // The compiler keeps `boolean` as the union of `true` and `false`.
  const booleans = members.filter((member) => member.flags & ts.TypeFlags.BooleanLiteral);
  const isBoolean = booleans.length === 2;

  const shape: Shape = isBoolean ? [{ kind: 'boolean' }] : [];
  for (const member of members) {
    if (member.flags & ts.TypeFlags.Undefined) continue;
    if (isBoolean && booleans.includes(member)) continue;
    shape.push(valueOfType(member, checker));
  }
  return shape;
}

function valueOfType(type: ts.Type, checker: ts.TypeChecker): Value {
  if (type.flags & ts.TypeFlags.Unknown) return { kind: 'anything' };
  if (type.flags & ts.TypeFlags.Null) return { kind: 'null' };
  if (type.flags & ts.TypeFlags.Number) return { kind: 'number' };
  if (type.flags & ts.TypeFlags.String) return { kind: 'string' };
  if (type.flags & ts.TypeFlags.BooleanLiteral) {
    return { kind: 'literal', literal: checker.typeToString(type) === 'true' };
  }
  if (type.isStringLiteral() || type.isNumberLiteral()) return { kind: 'literal', literal: type.value };
  if (checker.isTupleType(type)) {
    const items = checker.getTypeArguments(type as ts.TupleTypeReference);
    const { target } = type as ts.TupleTypeReference;
    assert.equal(target.minLength, items.length, `The tuple ${checker.typeToString(type)} has no fixed length.`);
    return { kind: 'tuple', items: items.map((item) => shapeOfType(item, checker)) };
  }
  if (checker.isArrayType(type)) {
    const items = checker.getTypeArguments(type as ts.TypeReference);
    return { kind: 'list', item: items.flatMap((item) => shapeOfType(item, checker)) };
  }
  assert.ok(isObject(type), `The type ${checker.typeToString(type)} cannot be compared with a schema.`);
  return objectValue(type, checker);
}

function isObject(type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.every(isObject);
  return (type.flags & ts.TypeFlags.Object) !== 0;
}

function objectValue(type: ts.Type, checker: ts.TypeChecker): Value {
  const properties = checker.getPropertiesOfType(type);
  const mapItem = type.getStringIndexType() ?? type.getNumberIndexType();
  if (mapItem) {
    assert.equal(properties.length, 0, `Both a map and named fields in ${checker.typeToString(type)}.`);
    return { kind: 'map', item: shapeOfType(mapItem, checker) };
  }

  const fields = new Map<string, Field>();
  for (const property of properties) {
    const required = (property.flags & ts.SymbolFlags.Optional) === 0;
    const propertyType = checker.getTypeOfSymbol(property);
    // JSON leaves out a field that is `undefined`.
    fields.set(property.name, {
      required: required && !mayBeUndefined(propertyType),
      shape: shapeOfType(propertyType, checker),
    });
  }
  return { kind: 'object', name: type.isClassOrInterface() ? type.symbol.name : undefined, fields };
}

function mayBeUndefined(type: ts.Type): boolean {
  if (type.isUnion()) return type.types.some(mayBeUndefined);
  return (type.flags & ts.TypeFlags.Undefined) !== 0;
}
