package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.document.Documents;
import dev.headwater.document.Node;
import dev.headwater.document.TextFiles;
import dev.headwater.engine.Spec;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import dev.headwater.secret.ConfigSecrets;
import dev.headwater.secret.SecretNames;
import dev.headwater.secret.Secrets;
import dev.headwater.value.Scalars;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Keeps the files of a connector's {@code secrets/}, and the values in them, out of its image. */
final class TestSecrets {
  static final TestSecrets NONE = new TestSecrets();

  private static final String FOLDER = "secrets";
  // A shorter one, such as the "x" that some APIs want as a password, is in every manifest.
  private static final int MIN_LENGTH = 4;
  private static final int MIN_LENGTH_INSIDE_A_WORD = 12;

  private record Value(String origin, Predicate<String> occursIn) {}

  private final List<Value> values = new ArrayList<>();
  private final Set<Path> files = new HashSet<>();

  private TestSecrets() {}

  static TestSecrets beside(Path manifestFolder, Spec spec) throws IOException {
    TestSecrets secrets = new TestSecrets();
    Path folder = manifestFolder.resolve(FOLDER);
    if (Files.isDirectory(folder)) {
      try (Stream<Path> found = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : found.filter(Files::isRegularFile).sorted().toList()) {
          secrets.learn(file, manifestFolder.relativize(file).toString(), spec);
        }
      }
    }
    return secrets;
  }

  void refuseInDocument(Path file) throws IOException {
    refuseIfSecretFile(file);
    if (values.isEmpty()) {
      return;
    }
    // The text has the comments, and the values have what is escaped or folded in the text.
    String text = TextFiles.read(file, "published");
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      refuseIn(lines.get(i), new Location(file.toString(), i + 1, 1));
    }
    for (Node node : Documents.parse(text, file.toString()).distinctNodes()) {
      if (node instanceof Node.Scalar) {
        refuseIn(String.valueOf(node.value()), node.location());
      }
    }
  }

  void refuseInJar(Path file) throws IOException {
    refuseIfSecretFile(file);
    try (ZipFile jar = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        Location place = Location.of(file + "!" + entry.getName());
        if (entry.getName().startsWith(FOLDER + "/")) {
          throw Failure.config(place, "nothing from secrets/ may enter an image");
        }
        refuseIn(new String(jar.getInputStream(entry).readAllBytes(), UTF_8), place);
      }
    }
  }

  private void refuseIfSecretFile(Path file) throws IOException {
    Path real = file.toRealPath();
    if (files.contains(real) || real.resolveSibling("").endsWith(FOLDER)) {
      throw Failure.config(
          Location.of(file.toString()), "nothing from secrets/ may enter an image");
    }
  }

  private void refuseIn(String text, Location place) {
    for (Value value : values) {
      if (value.occursIn().test(text)) {
        throw Failure.config(
            place,
            "this holds the value of %s, which anyone who pulls the image could read; take it from the config instead"
                .formatted(value.origin()));
      }
    }
  }

  private void learn(Path file, String name, Spec spec) throws IOException {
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
      config = Documents.read(file, "test values");
    } catch (Failure malformed) {
      // The parser's own message could quote the file.
      throw Failure.config(
          malformed.location(),
          "this cannot be read, so its secrets cannot be kept out of the image; repair or delete it");
    }
    Secrets marked = new Secrets();
    marked.add(ConfigSecrets.marked(spec.connectionSpecification(), config.value()));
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
          if (secret && text.length() >= MIN_LENGTH) {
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
