import { about, answer, readEvents, server, type Api } from "../api/client";
import { manifestOnDisk } from "../session/autosave";
import { objectOr, parseJson, type Json, type JsonObject } from "../values/json";
import { readValues, valueAt } from "./values";

/** What the form offers of a connector in the workspace. */
export interface Source {
  connector: string;
  inputs: JsonObject;
  /** Undefined if finding them would ask the API or run Python, and the user has not asked for that. */
  streams?: Api["DiscoveredStream"][];
  problem?: string;
}

export async function readSource(
  connector: string,
  environment: string | undefined,
  mayAsk: boolean,
): Promise<Source> {
  const { text } = await manifestOnDisk(connector).read();
  const inputs = objectOr(valueAt(readValues(text), ["spec", "connection_specification", "properties"]));
  const source: Source = { connector, inputs };
  if (!mayAsk && /dynamic_streams|DynamicSchemaLoader|class_name/.test(text)) return source;
  const body = await answer(
    server.POST("/api/connectors/{name}/discover", {
      ...about(connector),
      body: { text, environment },
      parseAs: "stream",
    }),
  );
  for await (const events of readEvents(body ?? null))
    for (const event of events) if (event.type === "catalog") source.streams = event.streams;
  return source.streams
    ? source
    : { ...source, problem: "The streams could not be listed. Open the connector to see why." };
}

function fieldsIn(schema: Json | undefined, prefix: string): string[] {
  return Object.entries(objectOr(valueAt(schema, ["properties"]))).flatMap(([name, inner]) => [
    prefix + name,
    ...fieldsIn(inner, `${prefix}${name}.`),
  ]);
}

/** With dots for nested ones. */
export function fieldsOf(stream: Api["DiscoveredStream"]): string[] {
  return fieldsIn(parseJson(stream.schema), "");
}
