import type { Manifest, Path } from "../manifest/manifest";
import type { Json } from "../values/json";

/** The part of JSON Schema that the manifest's schema uses. */
export interface Shape {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: Json;
  const?: string;
  enum?: string[];
  anyOf?: Shape[];
  items?: Shape;
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  required?: string[];
  definitions?: Record<string, Shape>;
  "x-template"?: boolean;
  "x-variables"?: string[];
  "x-hidden-variables"?: string[];
  "x-implied-type"?: string;
  "x-headwater-extension"?: boolean;
}

export function allows(shape: Shape, type: string): boolean {
  return [shape.type].flat().includes(type);
}

/** The value of `type:` that selects a component. */
export function typeName(shape: Shape): string | undefined {
  return shape.properties?.type?.const;
}

/** A component's fields, without the two that every component has. */
export function fieldsOf(shape: Shape | undefined): [string, Shape][] {
  return Object.entries(shape?.properties ?? {}).filter(([key]) => key !== "type" && key !== "$parameters");
}

/** The components that the runtime knows, read from its schema. */
export class Catalog {
  private readonly byType = new Map<string, Shape>();

  constructor(readonly root: Shape) {
    for (const shape of [root, ...Object.values(root.definitions ?? {})]) {
      const name = typeName(shape);
      if (name) this.byType.set(name, shape);
    }
  }

  get components(): Shape[] {
    return [...this.byType.values()];
  }

  component(type: string | undefined): Shape | undefined {
    return this.byType.get(type ?? "");
  }

  /** Every form that a value may take, with references followed. */
  alternatives(shape: Shape | undefined): Shape[] {
    if (!shape) return [];
    if (shape.$ref)
      return this.alternatives(this.root.definitions?.[shape.$ref.replace("#/definitions/", "")]);
    return shape.anyOf ? shape.anyOf.flatMap((inner) => this.alternatives(inner)) : [shape];
  }

  /** The object that a map with this `type:`, which may be empty, is in a field of this shape. */
  objectFor(shape: Shape | undefined, type: string): Shape | undefined {
    const objects = this.alternatives(shape).filter((inner) => inner.properties);
    if (type !== "") return objects.find((inner) => typeName(inner) === type);
    return objects.length === 1 ? objects[0] : this.component(shape?.["x-implied-type"]);
  }

  /** The shape of a key's value, or of an item for a number, inside a value with this shape and `type:`. */
  inside(shape: Shape | undefined, type: string, step: string | number): Shape | undefined {
    const alternatives = this.alternatives(shape);
    if (typeof step === "number") return alternatives.find((inner) => inner.items)?.items;
    const field = (this.objectFor(shape, type) ?? this.component(type))?.properties?.[step];
    const open = alternatives
      .map((inner) => inner.additionalProperties)
      .find((inner) => typeof inner === "object");
    return field ?? open;
  }

  shapeAt(manifest: Manifest, path: Path): Shape | undefined {
    return path.reduce<Shape | undefined>(
      (shape, step, index) => this.inside(shape, manifest.textAt([...path.slice(0, index), "type"]), step),
      this.root,
    );
  }

  /** The least that a value of this shape must hold. */
  skeleton(shape: Shape, depth = 0): Json {
    const first = this.component(shape["x-implied-type"]) ?? this.alternatives(shape)[0] ?? {};
    if (first.enum) return first.enum[0] ?? "";
    if (first.properties && depth < 6) {
      const type = typeName(first);
      const required = fieldsOf(first).filter(([key]) => first.required?.includes(key));
      return {
        ...(type && { type }),
        ...Object.fromEntries(required.map(([key, field]) => [key, this.skeleton(field, depth + 1)])),
      };
    }
    if (allows(first, "array")) return [];
    if (allows(first, "object")) return {};
    return allows(first, "integer") || allows(first, "number") ? 1 : allows(first, "boolean") ? false : "";
  }
}
