import { INPUTS } from "../manifest/inputs";
import { inputsUsed } from "../manifest/inputUses";
import type { Manifest, Path } from "../manifest/manifest";
import { templatePlace, UPDATER } from "../manifest/oauth";
import { set, type Operation } from "../manifest/operations";
import { unusedName } from "../values/words";
import { declareInput } from "./starters";

/**
 * Makes an OAuth authenticator save each new refresh token in the input that it takes the first from.
 * The updater's own defaults lie under `credentials`, where a form's inputs are not.
 */
export function saveNewTokens(manifest: Manifest, authenticator: Path): Operation[] {
  const updater = [...authenticator, UPDATER];
  const taken = [...inputsUsed(manifest), ...manifest.keys(INPUTS)];
  const inNewInput = (field: string, kind: string, required: boolean): Operation[] => {
    const key = unusedName(kind, taken);
    return [set([...updater, field], [key]), ...declareInput(manifest, kind, key, required)];
  };
  const unlessSet = (field: string, kind: string) =>
    manifest.has([...updater, field]) ? [] : inNewInput(field, kind, false);
  const place = templatePlace(manifest, authenticator);
  const name = manifest.textAt([...authenticator, "refresh_token_name"]);
  return [
    ...(place.length > 0
      ? [set([...updater, "refresh_token_config_path"], place)]
      : inNewInput("refresh_token_config_path", "refresh_token", true)),
    ...unlessSet("access_token_config_path", "access_token"),
    ...unlessSet("token_expiry_date_config_path", "token_expiry_date"),
    ...(name === "" || manifest.has(updater) ? [] : [set([...updater, "refresh_token_name"], name)]),
  ];
}
