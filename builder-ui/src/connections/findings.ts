/** SQL up to its last semicolon, or a call in MongoDB's shell. */
const STATEMENT =
  /\b(?:ALTER|CREATE|DROP|GRANT|SELECT|SET|CALL|FLUSH|RESET) .*;|(?:\[.*\]|\b(?:db|rs|sh))\.\w+\(.*\);?/s;
const FIX = ". Fix: ";

/** Parts a finding into its words and the statement that fixes it, if it has one. */
export function partsOf(finding: string): { before: string; statement?: string; after?: string } {
  const cure = finding.indexOf(FIX);
  const found = cure < 0 ? null : STATEMENT.exec(finding.slice(cure));
  if (!found) return { before: finding };
  const start = cure + found.index;
  return {
    before: finding.slice(0, start).trim(),
    statement: found[0],
    after: finding.slice(start + found[0].length).trim(),
  };
}
