import type { Manifest, Path } from "../manifest/manifest";
import type { Catalog, Shape } from "../schema/catalog";

/** The variables at a place in a manifest. A place that the schema cannot follow has no scope. */
export interface Scope {
  variables: readonly string[];
  /** Whether the place is a field that takes templates, or lies inside the value of one. */
  inTemplate: boolean;
}

export function rootScope(catalog: Catalog): Scope {
  return { variables: catalog.root["x-variables"] ?? [], inTemplate: false };
}

/** The scope inside a field, given the one around it. */
export function enter(around: Scope | undefined, field: Shape | undefined): Scope | undefined {
  if (!around || around.inTemplate) return around;
  if (!field) return undefined;
  const kept = around.variables.filter((name) => !field["x-hidden-variables"]?.includes(name));
  return {
    variables: [...kept, ...(field["x-variables"] ?? [])],
    inTemplate: [field, field.items].some((shape) => shape?.["x-template"]),
  };
}

export function scopeAt(catalog: Catalog, manifest: Manifest, path: Path): Scope | undefined {
  return path.reduce<Scope | undefined>(
    (around, _, index) => enter(around, catalog.shapeAt(manifest, path.slice(0, index + 1))),
    rootScope(catalog),
  );
}

/** A definition may be used anywhere, so any variable may be right where the scope is not known. */
export function mayUse(scope: Scope | undefined, variable: string): boolean {
  return !scope?.inTemplate || scope.variables.includes(variable);
}
