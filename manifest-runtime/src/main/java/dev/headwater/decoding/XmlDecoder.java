package dev.headwater.decoding;

import dev.headwater.http.Body;
import dev.headwater.http.Spool;
import dev.headwater.manifest.Component;
import dev.headwater.value.FieldPath;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Component(
    "Reads XML as one document. Attributes become @name, text beside them #text, and repeated elements a list.")
record XmlDecoder() implements Decoder {
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([^\"']+)");

  @Override
  public BodyFormat format() {
    return BodyFormat.XML;
  }

  @Override
  public void documents(Body body, Consumer<@Nullable Object> sink) throws IOException {
    RecordsAtPath.spread(new XmlWalk(text(body)).document(Integer.MAX_VALUE), sink);
  }

  @Override
  public void select(Body body, FieldPath path, Consumer<@Nullable Object> sink)
      throws IOException {
    List<String> names = path.segments().stream().map(FieldPath.Segment::text).toList();
    if (!names.isEmpty() && path.segments().stream().allMatch(XmlDecoder::namesAnElement)) {
      new XmlWalk(text(body)).elements(names, element -> RecordsAtPath.spread(element, sink));
    } else {
      Decoder.super.select(body, path, sink);
    }
  }

  @Override
  public @Nullable Object view(Body body) throws IOException {
    return new XmlWalk(text(body)).document(XmlWalk.MAX_ITEMS_IN_VIEW);
  }

  private static boolean namesAnElement(FieldPath.Segment segment) {
    return segment.glob() == null && segment.index() == null && !segment.text().matches("[@#].*");
  }

  private static Spool text(Body body) throws IOException {
    try {
      return body.utf8();
    } catch (IOException undeclared) {
      Matcher prolog = DECLARED.matcher(body.preview(200));
      Charset charset = prolog.lookingAt() ? CharsetNames.find(prolog.group(1)) : null;
      if (charset == null) {
        throw undeclared;
      }
      return body.declaring(charset).utf8();
    }
  }
}
