import { useState } from "react";

interface Rows {
  names: readonly string[];
  keys: readonly number[];
  next: number;
}

/** React keys for named rows. A row keeps its key, and so its focus and draft, when it is moved or renamed. */
export function useRowKeys(names: readonly string[]): readonly number[] {
  const [rows, setRows] = useState<Rows>({ names, keys: [...names.keys()], next: names.length });
  if (names.length === rows.names.length && names.every((name, index) => name === rows.names[index]))
    return rows.keys;
  const keys = names.map((name, index) => {
    const renamed = names.length === rows.names.length && !names.includes(rows.names[index] ?? "");
    return (
      rows.keys[rows.names.indexOf(name)] ?? (renamed ? rows.keys[index] : undefined) ?? rows.next + index
    );
  });
  setRows({ names, keys, next: rows.next + names.length });
  return keys;
}
