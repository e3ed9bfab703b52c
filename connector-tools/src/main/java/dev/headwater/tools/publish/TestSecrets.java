package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Scalars;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the secrets of a connector's {@code secrets/} in files that are about to be shared. */
public final class TestSecrets {
  static final TestSecrets NONE = new TestSecrets(config -> List.of());

  private static final String FOLDER = "secrets";
  // A shorter one, such as the "x" that some APIs want as a password, is in every manifest.
  private static final int MIN_LENGTH = 4;
  private static final int MIN_LENGTH_INSIDE_A_WORD = 12;
  private static final int MAX_UNPACKED_BYTES = 256 << 20;

  /**
   * A secret where it does not belong.
   *
   * @param origin such as "api_key in secrets/config.json"
   */
  public record Leak(Location place, String origin) {}

  private record Value(String origin, Predicate<String> occursIn) {}

  private final List<Value> values = new ArrayList<>();
  private final Set<Path> files = new HashSet<>();
  private final Function<@Nullable Object, List<Object>> marks;

  private TestSecrets(Function<@Nullable Object, List<Object>> marks) {
    this.marks = marks;
  }

  /**
   * Reads the secrets folder.
   *
   * @param marks gives the values of a config that are secret whatever their key
   */
  public static TestSecrets beside(
      Path manifestFolder, Function<@Nullable Object, List<Object>> marks) throws IOException {
    TestSecrets secrets = new TestSecrets(marks);
    Path folder = manifestFolder.resolve(FOLDER);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> found = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : found.filter(Files::isRegularFile).sorted().toList()) {
          secrets.learn(file, manifestFolder.relativize(file).toString());
        }
      }
    }
    return secrets;
  }

  /** The first secret in a file of any kind, or in the files of a zip file or jar. */
  public @Nullable Leak findIn(String name, byte[] content) throws IOException {
    if (values.isEmpty()) {
      return null;
    }
    for (Map.Entry<String, byte[]> entry : entriesOf(content).entrySet()) {
      Leak leak = findInFile(name + "!" + entry.getKey(), entry.getValue());
      if (leak != null) {
        return leak;
      }
    }
    return findInFile(name, content);
  }

  void refuseSecretFile(Path file, byte[] content) throws IOException {
    String refusal = "nothing from secrets/ may enter an image";
    Path real = file.toRealPath();
    if (files.contains(real) || real.resolveSibling("").endsWith(FOLDER)) {
      throw Failure.config(Location.of(file.toString()), refusal);
    }
    for (String entry : entriesOf(content).keySet()) {
      if (entry.startsWith(FOLDER + "/")) {
        throw Failure.config(Location.of(file + "!" + entry), refusal);
      }
    }
  }

  /** The text has the comments, and a document's values have what is escaped or folded in it. */
  private @Nullable Leak findInFile(String name, byte[] content) {
    String text = new String(content, TextFiles.charsetOf(content));
    Leak anywhere = findAt(Location.of(name), text);
    if (anywhere != null) {
      List<String> lines = text.lines().toList();
      return IntStream.range(0, lines.size())
          .mapToObj(index -> findAt(new Location(name, index + 1, 1), lines.get(index)))
          .filter(Objects::nonNull)
          .findFirst()
          .orElse(anywhere);
    }
    return scalarsOf(name, text).stream()
        .map(scalar -> findAt(scalar.location(), String.valueOf(scalar.value())))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Leak findAt(Location place, String text) {
    for (Value value : values) {
      if (value.occursIn().test(text)) {
        return new Leak(place, value.origin());
      }
    }
    return null;
  }

  private static List<Node> scalarsOf(String name, String text) {
    try {
      return Documents.parse(text.replaceFirst("^\uFEFF", ""), name).distinctNodes().stream()
          .filter(Node.Scalar.class::isInstance)
          .toList();
    } catch (Failure noDocument) {
      return List.of();
    }
  }

  /** Empty if it is no zip file. */
  private static Map<String, byte[]> entriesOf(byte[] content) throws IOException {
    Map<String, byte[]> entries = new LinkedHashMap<>();
    int left = MAX_UNPACKED_BYTES;
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(content), ISO_8859_1)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        byte[] bytes = zip.readNBytes(left + 1);
        left -= bytes.length;
        if (left < 0) {
          throw new IOException("an archive unpacks to more than can be searched for secrets");
        }
        entries.put(entry.getName(), bytes);
      }
    }
    return entries;
  }

  private void learn(Path file, String name) throws IOException {
    files.add(file.toRealPath());
    if (name.matches(".*/\\.[^/]*") && !name.matches(".*/\\.env[^/]*")) {
      return;
    }
    if (!name.matches("(?i).*\\.(json|ya?ml)")) {
      Pattern.compile("[\\w+/.~-]{20,}")
          .matcher(new String(Files.readAllBytes(file), ISO_8859_1))
          .results()
          .forEach(word -> add(word.group(), "a line of " + name));
      return;
    }
    Node config;
    try {
      if (TextFiles.read(file, "test values").isBlank()) {
        return;
      }
      config = Documents.read(file, "test values");
    } catch (Failure malformed) {
      // The parser's own message could quote the file.
      throw Failure.config(
          malformed.location(),
          "this cannot be read, so its secrets cannot be kept from being shared; repair or delete it");
    }
    Secrets marked = new Secrets();
    marked.add(marks.apply(config.value()));
    learnValues(config, name, marked);
  }

  private void learnValues(Node config, String name, Secrets marked) {
    Scalars.forEach(
        config.value(),
        (key, scalar) -> {
          String text = scalar.toString().strip();
          boolean secret =
              marked.values().contains(text)
                  || (scalar instanceof String && SecretNames.endsInSecretWord(key));
          // A stand-in such as "token" for api_token is in every manifest that names the input.
          if (secret && text.length() >= MIN_LENGTH && !key.contains(text)) {
            add(text, key + " in " + name);
          }
          if (text.startsWith("{")) {
            learnEmbedded(text, name, marked);
          }
        });
  }

  /** An input may hold JSON, such as a service account with its private key. */
  private void learnEmbedded(String json, String name, Secrets marked) {
    try {
      learnValues(Documents.parseJson(json, name, 1), name, marked);
    } catch (Failure otherText) {
      // Then it has no parts to paste.
    }
  }

  private void add(String text, String origin) {
    if (text.length() < MIN_LENGTH_INSIDE_A_WORD) {
      Pattern word = Pattern.compile("(?<!\\w)" + Pattern.quote(text) + "(?!\\w)");
      values.add(new Value(origin, word.asPredicate()));
    } else {
      Secrets spellings = new Secrets();
      spellings.add(text);
      values.add(new Value(origin, spellings::occurIn));
    }
  }
}
