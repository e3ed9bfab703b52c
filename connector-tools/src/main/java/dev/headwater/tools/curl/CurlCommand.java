package dev.headwater.tools.curl;

import dev.headwater.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a cURL command would send.
 *
 * @param variables the shell variables that went into the request, by name
 * @param notes what the command asks for that a connector does in another way
 */
public record CurlCommand(
    Request request,
    @Nullable AwsSignature signature,
    @Nullable ClientCertificate certificate,
    Map<String, String> variables,
    List<String> notes) {
  /** The settings of {@code --aws-sigv4}. */
  public record AwsSignature(
      String keyId,
      String secretKey,
      @Nullable String sessionToken,
      String region,
      String service) {}

  /** The content of the PEM files of {@code --cert}, {@code --key} and {@code --cacert}. */
  public record ClientCertificate(
      String certificate, String key, @Nullable String passphrase, @Nullable String authority) {}

  /**
   * Reads a URL or a cURL command. Throws {@link MissingValues} if it names what has no value.
   *
   * @param values gives the value of a variable, the content of a file or the output of a command
   */
  public static CurlCommand parse(String pasted, Function<Placeholder, @Nullable String> values) {
    Placeholders placeholders = new Placeholders(values);
    return new CurlParser(CurlOptions.of(PastedText.arguments(pasted, placeholders)), placeholders)
        .parse();
  }

  /** Reads a command for which no values can be had, so that what looks like a variable is text. */
  public static CurlCommand parseAsText(String pasted) {
    CurlCommand command = parse(pasted, placeholder -> placeholder.asWrittenIn(pasted));
    List<String> notes = new ArrayList<>(command.notes);
    if (command.variables.values().stream().anyMatch(value -> value.matches("[$%].*"))) {
      notes.add(
          "The command seems to have shell variables. They got no values, and were sent as text.");
    }
    return new CurlCommand(
        command.request, command.signature, command.certificate, command.variables, notes);
  }

  /** Leaves the credentials out. */
  @Override
  public String toString() {
    return request.method() + " " + request.url().host();
  }
}
