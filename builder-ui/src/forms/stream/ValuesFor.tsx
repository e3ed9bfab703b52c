import { INPUTS } from "../../manifest/inputs";
import { inputsUsed } from "../../manifest/inputUses";
import type { Path } from "../../manifest/manifest";
import { useForm } from "../form";
import { Values } from "../ValuesForm";

/** The test values of the inputs that are named under a path. */
export function ValuesFor({ path, title }: { path: Path; title: string }) {
  const { manifest } = useForm();
  const used = inputsUsed(manifest, path);
  const inputs = manifest.keys(INPUTS).filter((key) => used.has(key));
  if (inputs.length === 0) return null;
  return (
    <div className="item stack padded" role="group" aria-label={title}>
      <div>
        <strong>{title}</strong>
        <p className="hint">What you enter here stays on this machine, outside the manifest.</p>
      </div>
      <Values only={inputs} />
    </div>
  );
}
