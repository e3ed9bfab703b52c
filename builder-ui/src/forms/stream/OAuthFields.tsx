import { INPUTS } from "../../manifest/inputs";
import type { Path } from "../../manifest/manifest";
import { templatePlace, UPDATER, updaterPlace, usesRefreshToken } from "../../manifest/oauth";
import { remove } from "../../manifest/operations";
import type { Shape } from "../../schema/catalog";
import { dropAbandonedInputs } from "../../schema/starters";
import { saveNewTokens } from "../../schema/tokenUpdater";
import { Button, Checkbox, Notice } from "../../ui/controls";
import { sameJson } from "../../values/json";
import { Fields, Rest } from "../Field";
import { useForm, type FieldProps } from "../form";
import { Frame } from "../Frame";

const FOR_A_USER = ["consent_url", "refresh_token", UPDATER];

/** An OAuth authenticator's fields, without those that its grant has no use for. */
export function OAuthFields({ path, object }: { path: Path; object: Shape }) {
  const { session, manifest } = useForm();
  const needless = usesRefreshToken(manifest, path) ? [] : FOR_A_USER;
  const token = [...path, "refresh_token"];
  const removeToken = () =>
    session.edit([remove(token), remove([...path, UPDATER]), ...dropAbandonedInputs(manifest)]);
  return (
    <>
      <Fields path={path} object={object} omit={needless.filter((name) => !manifest.has([...path, name]))} />
      {needless.length > 0 && manifest.textAt(token) !== "" && (
        <Notice
          tone="info"
          actions={
            <Button small onClick={removeToken}>
              Remove it
            </Button>
          }
        >
          This grant needs no refresh token, but the authenticator still asks for one.
        </Notice>
      )}
    </>
  );
}

/** Whether new tokens are saved to the config, and where. */
export function TokenUpdaterField({ path, shape, label }: FieldProps) {
  const { session, manifest } = useForm();
  const authenticator = path.slice(0, -1);
  const on = manifest.has(path);
  const [object] = session.catalog.alternatives(shape);
  const toggle = (checked: boolean) =>
    session.edit(
      checked ? saveNewTokens(manifest, authenticator) : [remove(path), ...dropAbandonedInputs(manifest)],
    );
  const nested = on && (
    <>
      <MisplacedToken authenticator={authenticator} />
      <Rest path={path} object={object} shown={[]} label="Where they are saved" />
    </>
  );
  return (
    <Frame
      path={path}
      shape={shape}
      label={label}
      hint="Needed if each refresh token works only once. The IDE keeps a new token in any case, but Airbyte does so only with this."
      nested={nested}
    >
      <Checkbox label="Save each new refresh token to the config" checked={on} onChange={toggle} />
    </Frame>
  );
}

/** Warns of an updater that looks for the token where no input is, as its defaults make it do. */
function MisplacedToken({ authenticator }: { authenticator: Path }) {
  const { session, manifest } = useForm();
  const [from, to] = [updaterPlace(manifest, authenticator), templatePlace(manifest, authenticator)];
  if (to.length === 0 || sameJson(from, to) || manifest.has([...INPUTS, ...from.slice(0, 1)])) return null;
  const mend = async () => {
    // A token at the updater's place is the newer one, if a read has rotated it.
    const { values = [] } = session.environments.status.get();
    const rotated = values.some(({ path }) => sameJson(path, from));
    if (session.edit(saveNewTokens(manifest, authenticator)) && rotated)
      await session.environments.move(from, to);
  };
  return (
    <Notice
      tone="warning"
      actions={
        <Button small onClick={mend}>
          Use {to.join(".")}
        </Button>
      }
    >
      Reads look for the refresh token at <code>{from.join(".")}</code>, which is not an input.
    </Notice>
  );
}
