import { lazy } from "react";

// Python's grammar is loaded only for a connector that shows some.
export const PythonEditor = lazy(async () => ({ default: (await import("./editors")).PythonEditor }));
export const PythonListing = lazy(async () => ({ default: (await import("./editors")).PythonListing }));
