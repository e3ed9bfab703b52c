import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { scopeAt } from "../editor/scope";
import { set } from "../manifest/operations";
import { sameJson, type Json } from "../values/json";
import { needsBlock } from "../yaml/scalars";
import { InYaml } from "./collections";
import { useForm, type FieldProps } from "./form";
import { Frame } from "./Frame";
import { isBrokenJson, kindOfValue, textOfValue, valueOfText } from "./jsonValues";
import { TextInput } from "./TextInput";

const LONGEST_INLINE = 400;

/** A value of any JSON type, typed as JSON or as bare text. It says which type it has. */
export function JsonValueField(props: FieldProps) {
  const { path, shape, label } = props;
  const { session, manifest } = useForm();
  const templated = shape["x-template"] === true;
  const value = manifest.value(path) ?? null;
  // What was typed keeps its spacing for as long as the manifest holds the value that it led to.
  const [typed, setTyped] = useState<{ text: string; value: Json }>();
  const text = typed && sameJson(typed.value, value) ? typed.text : textOfValue(value, templated);
  const [multiline] = useState(path.at(-1) === "query" || text.includes("\n"));
  const nested = needsBlock(value);
  if (nested && !typed && text.length > LONGEST_INLINE) return <InYaml path={path} />;

  const change = (next: string) => {
    // Half-typed JSON must not replace an object, whose comments would go with it.
    const read = nested && isBrokenJson(next) ? value : valueOfText(next, templated);
    setTyped({ text: next, value: read });
    if (read !== value) session.edit([set(path, read)], true);
  };
  const kind = kindOfValue(value, templated);
  const broken = (nested || !multiline) && isBrokenJson(text);
  return (
    <Frame {...props}>
      <div className="typed-value">
        <TextInput
          label={label}
          value={text}
          templateScope={templated ? () => scopeAt(session.catalog, manifest, path) : undefined}
          multiline={multiline}
          onChange={change}
        />
        <span
          className="chip"
          title="The type of this value. Put a number or true in quotes to keep it text."
        >
          {kind}
        </span>
      </div>
      {broken && (
        <p className="mark warning">
          <TriangleAlert />
          {nested ? "This is not valid JSON, so the last valid value stays." : "This is not valid JSON."}
        </p>
      )}
    </Frame>
  );
}
