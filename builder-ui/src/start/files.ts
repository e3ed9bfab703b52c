/** Goes by the content, since a file's name may be in any case or have lost its ending. */
export async function isZip(file: Blob): Promise<boolean> {
  return ["PK\x03\x04", "PK\x05\x06"].includes(await file.slice(0, 4).text());
}

/** A valid name like the file's, with room for a number. */
export function connectorNameOf(file: string): string {
  const name = file
    .replace(/\.\w+$/, "")
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/[^\w.-]+/g, "-")
    .slice(0, 60)
    .replace(/^[_.-]+|[.-]+$/g, "");
  return name || "imported";
}
