package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.headwater.http.Spool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides that a document names an external DTD. A parser that knows of one, and may not read it,
 * drops the unknown entities in attributes instead of failing.
 */
final class XmlDoctype {
  static final int MAX_OFFSET = 1 << 16;

  private static final Pattern DOCTYPE =
      Pattern.compile(
          """
          (?: \\s++ | <\\?.*?\\?> | <!--.*?--> )*+
          <!DOCTYPE \\s++ [^\\s\\[>]++
          (?<external> \\s++ (?:SYSTEM|PUBLIC) (?: \\s++ (?: "[^"]*+" | '[^']*+' ) ){1,2}+ )?
          \\s*+ [\\[>]
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private final Spool utf8;
  private final String head;
  private final Matcher doctype;
  private final boolean hasDoctype;

  XmlDoctype(Spool utf8) throws IOException {
    this.utf8 = utf8;
    this.head = new String(utf8.open().readNBytes(MAX_OFFSET), ISO_8859_1);
    this.doctype = DOCTYPE.matcher(head);
    this.hasDoctype = doctype.lookingAt();
  }

  boolean hasDoctype() {
    return hasDoctype;
  }

  /** The whole document, with blanks for the DTD's name so that lines keep their numbers. */
  InputStream openDocument() {
    if (!hasDoctype || doctype.group("external") == null) {
      return utf8.open();
    }
    int end = doctype.end("external");
    String start =
        head.substring(0, doctype.start("external"))
            + doctype.group("external").replaceAll("\\S", " ");
    return new SequenceInputStream(
        new ByteArrayInputStream(start.getBytes(ISO_8859_1)),
        utf8.slice(end, utf8.size() - end).open());
  }
}
