import { Wrench } from "lucide-react";
import { UPDATER } from "../manifest/oauth";
import { saveNewTokens } from "../schema/tokenUpdater";
import { nodeOf, type Spot } from "../session/marks";
import { useSession } from "../session/session";
import { Button, Notice } from "../ui/controls";
import { useField } from "../values/store";

/** Says that the IDE has kept a refresh token which the connector would lose elsewhere. */
export function RotationNotice({ authenticator }: { authenticator: Spot }) {
  const session = useSession();
  const manifest = useField(session.document.reading, "manifest");
  const node = nodeOf(manifest, authenticator);
  const path = node && manifest?.referenceTo(node).slice(2).split("/");
  if (!manifest || !path || manifest.has([...path, UPDATER])) return null;
  const cure = () =>
    session.editWithUndo(saveNewTokens(manifest, path), "The connector now saves each new refresh token.");
  return (
    <Notice tone="info">
      The provider sent a new refresh token, which is now among your test values. On Airbyte, this connector
      would lose it.
      <div className="row">
        <Button small icon={Wrench} onClick={cure}>
          Make the connector save it
        </Button>
      </div>
    </Notice>
  );
}
