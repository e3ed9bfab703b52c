package dev.headwater.template.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.template.python.Arguments;
import dev.headwater.template.python.Evaluation;
import dev.headwater.template.python.Texts;
import java.net.URLEncoder;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/** The filters that Airbyte's platform adds to Jinja, or defines differently, for advanced_auth. */
enum ConsentFilter implements Builtin {
  B64ENCODE,
  CODECHALLENGES256,
  URLENCODE;

  @Override
  public String parameters() {
    return "";
  }

  @Override
  public Object apply(@Nullable Object subject, Arguments arguments, Evaluation evaluation) {
    String text = Texts.str(subject);
    return switch (this) {
      case B64ENCODE -> ByteString.encodeUtf8(text).base64();
      // Not the URL-safe alphabet that PKCE asks for: manifests replace those characters
      // themselves.
      case CODECHALLENGES256 -> ByteString.encodeUtf8(text).sha256().base64();
      case URLENCODE -> URLEncoder.encode(text, UTF_8);
    };
  }
}
