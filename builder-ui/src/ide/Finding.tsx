import { CircleAlert, Info, TriangleAlert, Wrench } from "lucide-react";
import { fixesOf } from "../session/fixes";
import type { Mark } from "../session/marks";
import { useSession } from "../session/session";
import { Button } from "../ui/controls";

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

export function SeverityIcon({ severity }: Pick<Mark, "severity">) {
  const Icon = ICONS[severity];
  return <Icon />;
}

export function FindingText({ mark: { message, advice } }: { mark: Mark }) {
  return (
    <span className="grow">
      {message}
      {advice && <span className="advice">{advice}</span>}
    </span>
  );
}

export function QuickFixes({ mark }: { mark: Mark }) {
  const session = useSession();
  const fixes = fixesOf(mark);
  if (fixes.length === 0) return null;
  return (
    <span className="quick-fixes">
      {fixes.map((fix) => (
        <Button
          key={fix.title}
          small
          icon={fix === mark.fix ? Wrench : undefined}
          look={fix === mark.fix ? undefined : "quiet"}
          title={fix === mark.fix ? undefined : `Silence ${mark.rule} here with a comment`}
          onClick={() => session.applyFix(mark, fix)}
        >
          {fix.title}
        </Button>
      ))}
    </span>
  );
}
