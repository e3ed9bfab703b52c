import { ExternalLink } from "lucide-react";
import { useEffect } from "react";
import { inputsUsed } from "../../manifest/inputUses";
import type { Manifest, Path } from "../../manifest/manifest";
import { refreshTokens } from "../../manifest/oauth";
import type { Attempt } from "../../session/authorizer";
import { Button, Notice, useTask } from "../../ui/controls";
import { useStore } from "../../values/store";
import { useForm } from "../form";

const FLOW = ["spec", "advanced_auth", "oauth_config_specification"];
const STEPS = [...FLOW, "oauth_connector_input_specification"];
const OUTPUTS = [...FLOW, "complete_oauth_output_specification", "properties"];

/** Whether the spec spells out a flow whose tokens the authenticator reads, be it only as a bearer token. */
function hasDeclaredFlow(manifest: Manifest, path: Path): boolean {
  const used = inputsUsed(manifest, path);
  const inputOf = (output: string) =>
    manifest.textAt([...OUTPUTS, output, "path_in_connector_config", 0]) || output;
  return manifest.has(STEPS) && manifest.keys(OUTPUTS).some((output) => used.has(inputOf(output)));
}

/** Runs OAuth's code flow, if the authenticator at the path needs a user's consent. */
export function Authorize({ path }: { path: Path }) {
  const { session, manifest } = useForm();
  const { attempt } = useStore(session.authorizer.status);
  useStore(session.environments.status);
  const { busy, run, failure } = useTask();
  const declared = hasDeclaredFlow(manifest, path);
  if (!declared && refreshTokens(manifest, path) === "none") return null;

  const own =
    attempt?.environmentId === session.environments.chosenId &&
    manifest.nodeAt(attempt.path) === manifest.nodeAt(path);
  return (
    <div className="item stack padded" role="group" aria-label="Get a token">
      <div>
        <strong>Get a token</strong>
        <p className="hint">
          {declared
            ? "The spec's advanced_auth names the consent page. Enter the client ID and secret under Test values, "
            : "Enter the consent page and the client ID and secret above, "}
          and register <code>{location.origin}/api/oauth/callback</code> with the provider as the redirect
          URI.
        </p>
      </div>
      <div>
        <Button icon={ExternalLink} busy={busy} onClick={() => run(() => session.authorizer.start(path))}>
          Authorize
        </Button>
      </div>
      {failure}
      {own && <Result attempt={attempt} />}
    </div>
  );
}

function Result({ attempt: { outcome, message, started } }: { attempt: Attempt }) {
  const { authorizer } = useForm().session;
  useEffect(() => authorizer.view(), [authorizer]);
  if (outcome === "AUTHORIZED") return <Notice tone="success">Authorized. {message}</Notice>;
  if (outcome === "FAILED") return <Notice tone="error">Authorization failed. {message}</Notice>;
  return (
    <Notice tone="info">
      Give your consent in the window that opened, or{" "}
      <a href={started.url} target="_blank" rel="noreferrer">
        open it here
      </a>
      .
    </Notice>
  );
}
