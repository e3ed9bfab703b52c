import { useEffect, useState } from "react";
import type { Manifest } from "../manifest/manifest";
import { refreshTokens } from "../manifest/oauth";
import type { Workspace } from "../session/workspace";
import { Notice } from "../ui/controls";

/** Warns that a copy of test values shares its refresh token with the original. */
export function CopiedTokenWarning({ manifest }: { manifest: Manifest | undefined }) {
  const tokens = manifest ? refreshTokens(manifest) : "none";
  if (tokens === "none") return null;
  return (
    <Notice tone="warning">
      {tokens === "single-use"
        ? "The copy gets the same refresh token, which works only once. Whichever reads first signs the other out."
        : "The copy gets the same refresh token. If that works only once, whichever reads first signs the other out."}{" "}
      Authorize the copy before you read with it.
    </Notice>
  );
}

/** The same for a connector that may not be open. */
export function DuplicateWarning({ workspace, id }: { workspace: Workspace; id: string }) {
  const [manifest, setManifest] = useState<Manifest>();
  useEffect(() => {
    // If it cannot be opened, duplicating it says why.
    workspace.session(id).then(
      ({ document }) => setManifest(document.manifest),
      () => undefined,
    );
  }, [workspace, id]);
  return <CopiedTokenWarning manifest={manifest} />;
}
