import { createContext, useContext, useState, type ReactNode } from "react";
import { Tags } from "../forms/Tags";
import { Labelled } from "../ui/controls";
import { display, type Json, type JsonObject } from "../values/json";
import { setChoice, setValue, textsOf, valueAt, type Path } from "./values";

export interface Form {
  values: JsonObject;
  /** Changes the text, or shows why it cannot. */
  edit: (change: (text: string) => string) => void;
}

export const FormContext = createContext<Form>({ values: {}, edit: () => undefined });

export function useValue(path: Path): [Json | undefined, (value: Json | undefined) => void] {
  const { values, edit } = useContext(FormContext);
  const [top, stream, key] = path;
  const set = (value: Json | undefined) =>
    edit((text) =>
      top === "streams" && stream && key ? setChoice(text, stream, key, value) : setValue(text, path, value),
    );
  return [valueAt(values, path), set];
}

interface FieldProps {
  label: string;
  path: Path;
  hint?: ReactNode;
  placeholder?: string;
  suggestions?: readonly string[];
}

/** `typed` gives the value of a text that is no string. */
export function TextField({
  label,
  path,
  hint,
  placeholder,
  suggestions = [],
  typed = (text) => text,
  required,
}: FieldProps & { typed?: (text: string) => Json; required?: boolean }) {
  const [value, set] = useValue(path);
  const [typing, setTyping] = useState<string>();
  const change = (text: string) => {
    setTyping(text);
    // A key that must be there keeps its place and its comment while its value is retyped.
    set(text === "" && !required ? undefined : typed(text));
  };
  return (
    <Labelled label={label} hint={hint}>
      {(id) => (
        <>
          <input
            id={id}
            list={`${id}-list`}
            autoComplete="off"
            spellCheck={false}
            placeholder={placeholder}
            value={typing ?? (value === undefined ? "" : display(value))}
            onChange={({ target }) => change(target.value)}
            onBlur={() => setTyping(undefined)}
          />
          <datalist id={`${id}-list`}>
            {suggestions.map((suggestion) => (
              <option key={suggestion} value={suggestion} />
            ))}
          </datalist>
        </>
      )}
    </Labelled>
  );
}

export function ChoiceField({
  label,
  path,
  placeholder,
  options,
}: FieldProps & { options: readonly (readonly [string | boolean, string])[] }) {
  const [value, set] = useValue(path);
  const chosen = value === undefined ? "" : display(value);
  return (
    <Labelled label={label}>
      {(id) => (
        <select
          id={id}
          value={chosen}
          onChange={({ target }) => set(options.find(([option]) => String(option) === target.value)?.[0])}
        >
          <option value="">{placeholder}</option>
          {options.map(([option, text]) => (
            <option key={text} value={String(option)}>
              {text}
            </option>
          ))}
          {chosen !== "" && options.every(([option]) => String(option) !== chosen) && (
            <option>{chosen}</option>
          )}
        </select>
      )}
    </Labelled>
  );
}

export function ListField({ label, path, placeholder = "None", suggestions = [] }: FieldProps) {
  const [value, set] = useValue(path);
  const items = textsOf(value);
  return (
    <Labelled label={label}>
      {(id) => (
        <Tags
          id={id}
          label={label}
          tags={items}
          placeholder={placeholder}
          suggestions={suggestions}
          onAdd={(item) => set([...new Set([...items, item])])}
          onRemove={(index) => set(items.length > 1 ? items.toSpliced(index, 1) : undefined)}
        />
      )}
    </Labelled>
  );
}

export function Card({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
