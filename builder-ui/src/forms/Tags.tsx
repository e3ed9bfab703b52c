import { X } from "lucide-react";
import { useId } from "react";
import { CommitInput } from "../ui/controls";

interface Props {
  id?: string;
  label: string;
  tags: readonly string[];
  /** Whether they are the steps of a path. */
  steps?: boolean;
  placeholder: string;
  suggestions: readonly string[];
  onAdd: (text: string) => void;
  onRemove: (index: number) => void;
}

/** A short list of words, with an input that adds one. */
export function Tags({ id, label, tags, steps, placeholder, suggestions, onAdd, onRemove }: Props) {
  const list = useId();
  return (
    <div className={`tags ${steps ? "steps" : ""}`}>
      {tags.map((tag, index) => (
        <span key={index} className="tag">
          {tag}
          <button type="button" aria-label={`Remove ${tag} from ${label}`} onClick={() => onRemove(index)}>
            <X />
          </button>
        </span>
      ))}
      <CommitInput
        id={id}
        aria-label={label}
        list={list}
        value=""
        placeholder={tags.length > 0 ? "Add…" : placeholder}
        onCommit={(text) => (text.trim() === "" ? undefined : onAdd(text.trim()))}
      />
      <datalist id={list}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
    </div>
  );
}
