import { Braces, Lock, X } from "lucide-react";
import { useEffect, useState } from "react";
import type { Api } from "../api/client";
import { SPECIFICATION } from "../manifest/inputs";
import { Button, Checkbox, CommitInput, Empty, IconButton, Labelled, Notice, Spinner } from "../ui/controls";
import { toastError } from "../ui/toasts";
import {
  display,
  isObject,
  listOf,
  numberOrText,
  objectOr,
  printJson,
  sameJson,
  tryParseJson,
  type Json,
  type JsonObject,
} from "../values/json";
import { useStore } from "../values/store";
import { humanize, messageOf } from "../values/words";
import { useForm } from "./form";
import { PasteConfig } from "./PasteConfig";

/** The values that test reads use for the connector's inputs. */
export function ValuesForm() {
  const { session, manifest } = useForm();
  const { chosen, values = [] } = useStore(session.environments.status);
  const specification = objectOr(manifest.value(SPECIFICATION));
  const strays = values.filter((value) => !value.declared);
  if (Object.keys(objectOr(specification.properties)).length + strays.length === 0) {
    return (
      <Empty
        icon={Braces}
        title="Nothing to fill in"
        actions={<Button onClick={() => session.open("inputs")}>Go to Inputs</Button>}
      >
        This connector has no inputs yet. Add one for each credential or setting that it needs.
      </Empty>
    );
  }
  return (
    <>
      <p className="lead">
        Test reads use these. They are kept in <code>secrets/{chosen}.json</code>, which git ignores, and a
        secret is never shown again. An input that you leave empty takes its default.
      </p>
      <div className="card stack">
        <Values />
      </div>
      <PasteConfig />
      {strays.map(({ path }) => (
        <Notice
          key={path.join("\n")}
          tone="info"
          actions={
            <Button small onClick={() => void session.environments.change([{ path }]).catch(toastError)}>
              Remove
            </Button>
          }
        >
          <code>{path.join(".")}</code> has a value but is not one of the inputs.
        </Notice>
      ))}
    </>
  );
}

/** The fields for the chosen environment's values, of all inputs or of some. */
export function Values({ only }: { only?: readonly string[] }) {
  const { session, manifest } = useForm();
  const { chosen, values } = useStore(session.environments.status);
  const specification = objectOr(manifest.value(SPECIFICATION));
  const declared = printJson(specification);
  useEffect(() => void session.environments.refresh().catch(toastError), [session, declared]);
  if (!values) return <Spinner />;
  const inputs = Object.entries(objectOr(specification.properties)).filter(
    ([key]) => only?.includes(key) ?? true,
  );
  return (
    <Properties
      key={chosen}
      path={[]}
      schema={{ ...specification, properties: Object.fromEntries(inputs) }}
    />
  );
}

interface Props {
  path: string[];
  schema: JsonObject;
  required?: boolean;
}

function useValues() {
  const { environments } = useForm().session;
  const { values = [] } = useStore(environments.status);
  return {
    environments,
    at: (path: string[]): Api["TestValue"] | undefined => values.find((value) => sameJson(value.path, path)),
  };
}

function Properties({ path, schema }: Props) {
  const order = (property: Json) => Number(display(objectOr(property).order) || Number.MAX_SAFE_INTEGER);
  return Object.entries(objectOr(schema.properties))
    .toSorted(([, left], [, right]) => order(left) - order(right))
    .map(([key, property]) => {
      const props = {
        path: [...path, key],
        schema: objectOr(property),
        required: listOf(schema.required).includes(key),
      };
      if (props.schema.const !== undefined && path.length > 0) return null;
      return props.schema.oneOf || props.schema.properties ? (
        <Group key={key} {...props} />
      ) : (
        <Value key={key} {...props} />
      );
    });
}

function titleOf({ path, schema }: Props): string {
  return display(schema.title) || humanize(path.at(-1) ?? "");
}

/** An object, which may be one of several that constant fields tell apart. */
function Group(props: Props) {
  const { path, schema } = props;
  const { environments, at } = useValues();
  const options = listOf(schema.oneOf).filter(isObject);
  const constants = (option: JsonObject) =>
    Object.entries(objectOr(option.properties)).flatMap(([key, property]) => {
      const { const: constant, enum: choices } = objectOr(property);
      const only = constant ?? (listOf(choices).length === 1 ? listOf(choices)[0] : undefined);
      return only === undefined ? [] : { path: [...path, key], json: printJson(only) };
    });
  const stored = options.findIndex(
    (option) =>
      constants(option).length > 0 && constants(option).every(({ path, json }) => at(path)?.json === json),
  );
  const [picked, setPicked] = useState<number>();
  const index = picked ?? stored;
  const pick = (next: number) => {
    setPicked(next);
    environments.change(constants(options[next] ?? {})).catch(toastError);
  };
  const shown = options.length > 0 ? options[index] : schema;
  return (
    <div className="field" role="group" aria-label={titleOf(props)}>
      <span className="label">{titleOf(props)}</span>
      {options.length > 0 && (
        <select
          aria-label={titleOf(props)}
          value={index}
          onChange={({ target }) => pick(Number(target.value))}
        >
          {index < 0 && <option value={-1}>Choose…</option>}
          {options.map((option, position) => (
            <option key={position} value={position}>
              {display(option.title) || `Option ${position + 1}`}
            </option>
          ))}
        </select>
      )}
      {shown && (
        <div className="stack nested">
          <Properties path={path} schema={shown} />
        </div>
      )}
    </div>
  );
}

function parseValue(type: Json | undefined, text: string): Json {
  if (type === "integer" || type === "number") {
    const number = numberOrText(text.trim());
    if (typeof number === "string" || (type === "integer" && text.includes(".")))
      throw new Error(`Enter ${type === "integer" ? "a whole number" : "a number"}.`);
    return number;
  }
  if (type === "array" && !text.trim().startsWith("[")) return text.split(",").map((item) => item.trim());
  const value = type === "array" || type === "object" ? tryParseJson(text) : text;
  if (value === undefined) throw new Error("This is not valid JSON.");
  return value;
}

/** A default is sent, and an example is not, so the two must not look alike. */
function placeholderOf(schema: JsonObject, secret: boolean): string {
  const [fallback, example] = [display(schema.default ?? ""), display(listOf(schema.examples)[0])];
  if (fallback !== "") return secret ? "The default" : `${fallback} (the default)`;
  if (example !== "") return `Not set. For example: ${example}`;
  return listOf(schema.type).includes("array") ? "Values, separated by commas" : "";
}

function Value(props: Props) {
  const { path, schema, required } = props;
  const { environments, at } = useValues();
  const [problem, setProblem] = useState<string>();
  const stored = at(path);
  const value = tryParseJson(stored?.json ?? "");
  const type = listOf(schema.type).find((name) => name !== "null");
  const secret = schema.airbyte_secret === true || stored?.secret === true;
  const hidden = stored !== undefined && stored.json === undefined;
  const choices = listOf(schema.enum ?? schema.const);
  const save = async (read: () => Json | undefined) => {
    try {
      const next = read();
      await environments.change([{ path, json: next === undefined ? undefined : printJson(next) }]);
      setProblem(undefined);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const enter = (text: string) => save(() => (text === "" ? undefined : parseValue(type, text)));
  // Descriptions in published specs hold links as HTML, of which only the words are shown.
  const description = display(schema.description).replace(/<\/?[a-z][^>]*>/gi, "");
  const hint = problem ? <span className="mark error">{problem}</span> : description;
  if (type === "boolean") {
    return (
      <div className="field">
        <Checkbox
          label={titleOf(props)}
          checked={(value ?? schema.default) === true}
          onChange={(checked) => void save(() => checked)}
        />
        {hint && <p className="hint indented">{hint}</p>}
      </div>
    );
  }
  const label = (
    <>
      {titleOf(props)} {secret && <Lock aria-hidden />}{" "}
      {required && <span className="required">required</span>}
    </>
  );
  return (
    <Labelled label={label} hint={hint}>
      {(id) =>
        choices.length > 0 ? (
          <select
            id={id}
            value={choices.findIndex((choice) => sameJson(choice, value))}
            onChange={({ target }) => void save(() => choices[Number(target.value)])}
          >
            <option value={-1}>
              {schema.default === undefined ? "Not set" : `Default (${display(schema.default)})`}
            </option>
            {choices.map((choice, index) => (
              <option key={index} value={index}>
                {display(choice)}
              </option>
            ))}
          </select>
        ) : (
          <div className="row">
            <CommitInput
              id={id}
              data-test-values
              className="code"
              type={secret ? "password" : "text"}
              value={display(value)}
              placeholder={hidden ? "Stored. Type to replace it." : placeholderOf(schema, secret)}
              onCommit={enter}
              onPaste={(event) => {
                // An input would drop the line breaks of a private key.
                const pasted = event.clipboardData.getData("text");
                if (!(secret || schema.multiline) || !pasted.trim().includes("\n")) return;
                event.preventDefault();
                void enter(pasted);
              }}
            />
            {hidden && (
              <IconButton icon={X} label={`Clear ${titleOf(props)}`} onClick={() => void enter("")} />
            )}
          </div>
        )
      }
    </Labelled>
  );
}
