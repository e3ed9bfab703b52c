import { parse } from "lossless-json";
import { isObject, type JsonObject } from "../values/json";
import { messageOf } from "../values/words";

/** Reads a pasted config, or says where and why it cannot. A key with two values is refused. */
export function readPastedConfig(pasted: string): JsonObject {
  const text = pasted.trim();
  let config: unknown;
  try {
    config = text === "" ? undefined : parse(text);
  } catch (error) {
    // The parser gives the position only in its message.
    const [, cause = messageOf(error), position] = /^(.*) at position (\d+)$/s.exec(messageOf(error)) ?? [];
    const line = pasted.slice(0, pasted.indexOf(text) + Number(position)).split("\n").length;
    throw new Error(`${position === undefined ? "This" : `Line ${line}`} is not valid JSON: ${cause}.`, {
      cause: error,
    });
  }
  if (!isObject(config)) throw new Error('This is not a JSON object, such as {"api_key": "…"}.');
  return config;
}
