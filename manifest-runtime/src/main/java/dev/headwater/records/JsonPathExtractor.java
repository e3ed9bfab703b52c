package dev.headwater.records;

import static java.util.Objects.requireNonNullElse;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.headwater.decoding.DecodedResponse;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.manifest.Component;
import dev.headwater.manifest.Field;
import dev.headwater.template.Scope;
import dev.headwater.template.Template;
import dev.headwater.value.FieldPath;
import dev.headwater.value.Values;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Component(value = "Takes the records that a JSONPath selects in the response.", extension = true)
record JsonPathExtractor(
    @Field(
            "The JSONPath, such as $.items[?(@.active == true)]. A list that it selects gives its items.")
        Template path)
    implements Extractor {
  private static final Pattern LAST_FILTER =
      Pattern.compile("(?s)\\[\\s*\\?\\((?:(?!\\[\\s*\\?\\().)*\\)\\s*\\]\\s*$");
  private static final Pattern PLAIN_STEP =
      Pattern.compile("\\.([\\w-]+|\\*)|\\['([\\w .-]+)'\\]|\\[(\\*)\\]");

  JsonPathExtractor {
    if (path.isConstant()) {
      compile(path.source(), path.location());
    }
  }

  @Override
  public Location location() {
    return path.location();
  }

  @Override
  public void extract(DecodedResponse source, Consumer<@Nullable Object> sink) throws IOException {
    JsonPath compiled = compile(path.text(source.scope()), location());
    source.roots(
        root -> {
          for (Object match : matches(compiled, root)) {
            for (Object record :
                match instanceof List<?> items ? items : Collections.singleton(match)) {
              if (record != null) {
                sink.accept(Values.copy(record));
              }
            }
          }
        });
  }

  @Override
  public @Nullable FieldPath recordPath(Scope scope) {
    String text = path.text(scope);
    return PLAIN_STEP.matcher(text).replaceAll("").equals("$")
        ? FieldPath.of(PLAIN_STEP.matcher(text).results().map(JsonPathExtractor::keyOf).toList())
        : null;
  }

  private static String keyOf(MatchResult step) {
    return requireNonNullElse(step.group(1), requireNonNullElse(step.group(2), "*"));
  }

  @Override
  public Extractor unfiltered() {
    Matcher filter = LAST_FILTER.matcher(path.source());
    return filter.find()
        ? new JsonPathExtractor(path.withSource(filter.replaceFirst("[*]")))
        : this;
  }

  @Override
  public boolean hidesPageSize() {
    return LAST_FILTER.matcher(path.source()).replaceFirst("").contains("?(");
  }

  private List<@Nullable Object> matches(JsonPath compiled, @Nullable Object root) {
    try {
      Object result = root == null ? null : compiled.<Object>read(root, Jayway.CONFIGURATION);
      return compiled.isDefinite() ? Collections.singletonList(result) : Values.listOrEmpty(result);
    } catch (PathNotFoundException absent) {
      return List.of();
    } catch (JsonPathException failed) {
      throw Failure.system(
          location(), "the JSONPath does not fit the response: " + failed.getMessage());
    }
  }

  private static JsonPath compile(String text, Location location) {
    try {
      return JsonPath.compile(text);
    } catch (JsonPathException | IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw Failure.config(
          location, "\"" + text + "\" is not a valid JSONPath: " + malformed.getMessage());
    }
  }

  /** Loaded on first use, because it starts Jackson's object mapper. */
  private static final class Jayway {
    static final Configuration CONFIGURATION =
        Configuration.builder()
            .jsonProvider(new JacksonJsonProvider())
            .mappingProvider(new JacksonMappingProvider())
            .build();
  }
}
