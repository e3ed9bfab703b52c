package dev.headwater.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.headwater.failure.Location;
import dev.headwater.run.Doubt;
import dev.headwater.value.Json;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/** Writes the reports of commands. */
public final class Reports {
  /** The values of {@code --format}. */
  public enum Format {
    text,
    json
  }

  interface FlatLocation {
    @JsonUnwrapped
    Location location();
  }

  private Reports() {}

  /** One line for each doubt. */
  public static String warnings(List<Doubt> doubts) {
    return doubts.stream()
        .map(doubt -> "warning: " + doubt.message() + "\n")
        .collect(Collectors.joining());
  }

  /** Records as one line of JSON. Scripts rely on the names of their components. */
  public static String json(Object report) {
    ObjectMapper mapper =
        new ObjectMapper(Json.FACTORY.copy())
            .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
            .addMixIn(Doubt.class, FlatLocation.class);
    return new String(Uncheck.apply(mapper::writeValueAsBytes, report), UTF_8) + "\n";
  }
}
