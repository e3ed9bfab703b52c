package dev.headwater.server.connections;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.server.api.ConnectionApi.ConnectionCheck;
import dev.headwater.server.api.ConnectionApi.ConnectionDraft;
import dev.headwater.server.api.ConnectionApi.ConnectionList;
import dev.headwater.server.api.ConnectionApi.ConnectionProblem;
import dev.headwater.server.api.ConnectionApi.ConnectionView;
import dev.headwater.server.api.ConnectionApi.DatabaseKind;
import dev.headwater.server.api.ConnectionApi.NewConnection;
import dev.headwater.server.api.ConnectionApi.NewDatabase;
import dev.headwater.server.api.WorkspaceApi.ManifestEdit;
import dev.headwater.server.api.WorkspaceApi.ManifestText;
import dev.headwater.server.testing.Ide;
import dev.headwater.server.testing.IdeResponse;
import dev.headwater.server.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ConnectionRoutesIT {
  private static final String MANIFEST =
      "spec: {connection_specification: {properties: {pin: {airbyte_secret: true}}}}\n";
  private static final String FILE =
      """
      version: 1
      source:
        manifest: %s/manifest.yaml
        config: {pin: first-s3cr3t}
      destination:
        to: postgresql://etl:second-s3cr3t@localhost/warehouse
      schedule: every 1h # Often enough.
      """;

  private record Subject(Ide ide, Project project) {
    static Subject on(Ide ide, String more) throws IOException {
      Subject subject = new Subject(ide, Project.create(ide, MANIFEST));
      Files.writeString(subject.file(), FILE.formatted(subject.project.name()) + more);
      return subject;
    }

    Path file() {
      return ide.folder().resolve(project.name() + ".connection.yaml");
    }

    String route(String rest) {
      return "/api/connections/" + project.name() + rest;
    }

    ManifestText read() {
      return ide.get(route("/file")).as(ManifestText.class);
    }

    IdeResponse save(ManifestText base, String from, String to) {
      return ide.send(
          "PUT", route("/file"), new ManifestEdit(base.text().replace(from, to), base.version()));
    }

    ConnectionView view() {
      return ide.get("/api/connections").as(ConnectionList.class).connections().stream()
          .filter(view -> view.name().equals(project.name()))
          .findFirst()
          .orElseThrow();
    }
  }

  @Test
  void secretsStayInTheFileAndOutOfEveryAnswer() throws IOException {
    Subject subject = Subject.on(Ide.local(), "");
    String before = Files.readString(subject.file());
    ManifestText first = subject.read();

    IdeResponse saved = subject.save(first, "1h", "2h");
    IdeResponse stale = subject.save(first, "1h", "3h");

    assertThat(subject.file()).hasContent(before.replace("1h", "2h"));
    assertThat(requireNonNull(stale.error().current()).text()).contains("every 2h");
    Files.writeString(subject.file(), before.replace("pin: ", "pin: \""));
    assertThat(subject.view().problem()).isNotNull();
    assertThat(first + saved.text() + stale.text() + subject.view() + subject.read())
        .doesNotContain("s3cr3t");
  }

  @Test
  void aMistakeIsNamedAtItsLineAndIsNotSaved() throws IOException {
    Subject subject = Subject.on(Ide.local(), "hash_key: ${NOT_SET}\n");
    ManifestText text = subject.read();

    ConnectionCheck check =
        subject
            .ide
            .post(subject.route("/check"), new ConnectionDraft(text.text()))
            .as(ConnectionCheck.class);
    IdeResponse refused = subject.save(text, "every 1h", "often");

    assertThat(check.nextRuns()).hasSize(3);
    assertThat(check.problems())
        .containsExactly(
            new ConnectionProblem(8, "the environment variable NOT_SET is not set", false));
    assertThat(requireNonNull(refused.error().position()).line()).isEqualTo(7);
    assertThat(subject.read()).isEqualTo(text);
  }

  @Test
  void aFileWithACommandRunsOnlyAsItWasReviewed() throws IOException {
    Subject subject = Subject.on(Ide.local(), "after: echo one\n");
    ConnectionView seen = subject.view();
    subject.save(subject.read(), "echo one", "echo two");

    IdeResponse run =
        subject.ide.post(subject.route("/run"), Map.of("kind", "SYNC", "reviewed", seen.version()));

    assertThat(seen.toReview()).contains("Runs echo one");
    assertThat(run.refusal()).startsWith("403").contains("Review it first");
    assertThat(subject.ide.get(subject.route("/tables")).status()).isEqualTo(403);
    assertThat(subject.view().runs()).isEmpty();
  }

  @Test
  void noWayOfWritingAFileGetsRoundTheReview() throws IOException {
    Subject subject = Subject.on(Ide.local(), "");
    String name = subject.project.name();
    String plain = "{version: 1, source: {manifest: %s/manifest.yaml%s}, destination: {to: %s}%s}";
    Path folder = subject.ide.folder();
    Files.createSymbolicLink(folder.resolve(name + ".duckdb"), folder.resolveSibling("outside"));

    Files.writeString(subject.file(), plain.formatted(name, "", "a.duckdb", ", after: echo one"));
    assertThat(subject.view().toReview()).containsExactly("Runs echo one");
    assertThat(subject.ide.post(subject.route("/run"), Map.of("kind", "SYNC")).status())
        .isEqualTo(403);

    Files.writeString(
        subject.file(), plain.formatted(name, ", config: {pin: 'x${HOME}'}", "a.duckdb", ""));
    assertThat(subject.view().toReview()).containsExactly("Reads ${HOME}");

    Files.writeString(
        subject.file(), plain.formatted(name, "", "a.duckdb", ", after: TOKEN=`s3cr3t` true"));
    assertThat(subject.view().toReview())
        .singleElement()
        .asString()
        .contains("a part is hidden")
        .doesNotContain("s3cr3t");

    Files.writeString(subject.file(), plain.formatted(name, "", name + ".duckdb", ""));
    assertThat(subject.view().toReview()).containsExactly("Uses " + name + ".duckdb");
  }

  @Test
  void aSharedServerKeepsTheBrowserFromWhatAConnectionRequests() throws IOException {
    Subject subject = Subject.on(Ide.shared(), "");
    Project project = subject.project;
    Ide ide = subject.ide;
    Files.writeString(project.file("secrets/old.json"), "{}");

    assertThat(
            List.of(
                ide.post(project.route("/check"), Map.of("text", MANIFEST + "# Edited.\n")),
                ide.post(project.route("/environments"), Map.of("name", "other")),
                ide.send("DELETE", project.route("/environments/old"), Map.of()),
                ide.post(project.route("/rename"), Map.of("name", Project.freshName())),
                ide.send("DELETE", project.route(""), Map.of())))
        .allSatisfy(answer -> assertThat(answer.refusal()).contains("Duplicate the connector"));
    assertThat(ide.post(project.route("/check"), Map.of("text", MANIFEST)).status()).isEqualTo(200);
  }

  @Test
  void pythonCannotTakeTheNameOfAConnectionsConnector() throws IOException {
    Subject subject = Subject.on(Ide.local(), "");
    Ide ide = subject.ide;
    Project other = Project.create(ide, MANIFEST);
    Files.writeString(other.file("components.py"), "# Not trusted.\n");
    ide.send("DELETE", subject.project.route(""), Map.of());
    Map<String, String> name = Map.of("name", subject.project.name());

    assertThat(ide.post(other.route("/rename"), name).refusal()).contains("Python unasked");
    assertThat(ide.post(other.route("/duplicate"), name).refusal()).contains("Python unasked");
    Files.delete(other.file("components.py"));
    assertThat(ide.post(other.route("/rename"), name).status()).isEqualTo(200);
  }

  @Test
  void aSharedServerLetsOnlySchedulesAndStreamsChange() throws IOException {
    Subject subject = Subject.on(Ide.shared(), "");
    Project project = subject.project;
    ManifestText text = subject.read();

    assertThat(subject.save(text, "schedule:", "after: echo\nschedule:").status()).isEqualTo(403);
    assertThat(subject.save(text, "schedule:", "hash_key: ${HOME}\nschedule:").status())
        .isEqualTo(403);
    assertThat(subject.save(text, "/warehouse", "/other").status()).isEqualTo(403);
    assertThat(project.save(MANIFEST + "# Edited.\n", project.saved().version()).status())
        .isEqualTo(403);
    assertThat(
            subject
                .ide
                .post(
                    "/api/connections",
                    new NewConnection("more", project.name(), null, null, null, false))
                .status())
        .isEqualTo(403);
    assertThat(subject.save(text, "every 1h", "every 2h\nstreams: {a: {hash: [b]}}").status())
        .isEqualTo(200);
  }

  @Test
  void aDatabasesPasswordIsKeptBesideItsFileAndItsServerIsReviewed() throws IOException {
    Subject subject = new Subject(Ide.local(), Project.create(Ide.local(), MANIFEST));
    Ide ide = subject.ide;
    String name = subject.project.name();
    NewDatabase database =
        new NewDatabase(
            DatabaseKind.POSTGRESQL,
            "localhost",
            1,
            "my shop",
            "a@b",
            "s3cr3t ${x",
            "sslmode=require&a=b",
            List.of("${HOME}"),
            true);

    ide.post("/api/connections", new NewConnection(name, null, database, null, null, false));

    Path password = ide.folder().resolve(".secrets/" + name + ".password");
    assertThat(password).hasContent("s3cr3t ${x");
    assertThat(Files.getPosixFilePermissions(password)).hasSize(2);
    assertThat(subject.read().text())
        .isEqualTo(Files.readString(subject.file()))
        .contains(
            "postgresql://a%40b@localhost:1/my%20shop?sslmode=require&a=b",
            "tables: [\"$${HOME}\"]")
        .doesNotContain("s3cr3t");
    assertThat(subject.view().holdsSlot()).isTrue();
    assertThat(subject.view().toReview())
        .contains("Uses postgresql://a%40b@localhost:1/my%20shop?sslmode=require&a=b");
    assertThat(
            List.of(
                ide.post(subject.route("/run"), Map.of("kind", "SYNC")),
                ide.post(subject.route("/database-check"), Map.of()),
                ide.send("DELETE", subject.route("?dropSlot=true"), Map.of())))
        .allSatisfy(answer -> assertThat(answer.refusal()).contains("Review it first"));
    assertThat(subject.file()).exists();
  }

  @Test
  void aKeptPasswordGoesWithItsConnectionUnlessAnotherReadsIt() throws IOException {
    Subject subject = new Subject(Ide.local(), Project.create(Ide.local(), MANIFEST));
    Ide ide = subject.ide;
    String name = subject.project.name();
    NewConnection wanted = new NewConnection(name, null, shop("s3cr3t", null), null, null, false);
    Path password = ide.folder().resolve(".secrets/" + name + ".password");

    ide.post("/api/connections", wanted);
    assertThat(password).exists();
    ide.send("DELETE", subject.route(""), Map.of());
    assertThat(password).doesNotExist();

    ide.post("/api/connections", wanted);
    Path copy = Files.copy(subject.file(), ide.folder().resolve(name + "-copy.connection.yaml"));
    ide.send("DELETE", subject.route(""), Map.of());
    Files.delete(copy);
    assertThat(subject.file()).doesNotExist();
    assertThat(password).exists();
  }

  @Test
  void aPasswordAmongTheParametersIsNotWrittenIntoTheFile() {
    NewDatabase database = shop(null, "sslmode=require&password=s3cr3t");
    NewConnection wanted = new NewConnection("in-url", null, database, null, null, false);

    assertThat(Ide.local().post("/api/connections", wanted).refusal()).contains("take no password");
  }

  private static NewDatabase shop(@Nullable String password, @Nullable String parameters) {
    return new NewDatabase(
        DatabaseKind.POSTGRESQL,
        "localhost",
        1,
        "shop",
        "me",
        password,
        parameters,
        List.of(),
        true);
  }

  @Test
  void aPasswordInADatabasesAddressStaysOutOfEveryAnswer() throws IOException {
    Subject subject = Subject.on(Ide.local(), "");
    Files.writeString(
        subject.file(),
        "version: 1\nsource:\n  database: mysql://me:s3cr3t@localhost/shop\n  config: {tables: [orders]}\ndestination: {to: a.duckdb}\n");

    assertThat(subject.view().route()).isEqualTo("mysql://localhost/shop → a.duckdb");
    assertThat(subject.view().holdsSlot()).isFalse();
    assertThat(subject.view() + subject.read().text())
        .contains("[orders]")
        .doesNotContain("s3cr3t");
  }

  @Test
  void onlyOnesOwnServerChecksANewDatabaseAndOnlyAtAPlainHost() {
    NewDatabase database =
        new NewDatabase(
            DatabaseKind.MYSQL, "${HOME}", null, "shop", null, null, null, List.of(), true);
    String route = "/api/connections/new/database-check";

    assertThat(Ide.shared().post(route, Map.of("database", database)).status()).isEqualTo(403);
    assertThat(Ide.local().post(route, Map.of("database", database)).refusal())
        .contains("The host is a name or an address alone");
  }

  @Test
  void aConnectionIsMadeOnceAndCanBePausedAndDeleted() {
    Subject subject = new Subject(Ide.local(), Project.create(Ide.local(), MANIFEST));
    String name = subject.project.name();
    subject.project.set("pin", "a-s3cr3t");
    NewConnection wanted = new NewConnection(name, name, null, null, "*/5 * * * *", false);

    subject.ide.post("/api/connections", wanted);

    assertThat(subject.file())
        .content()
        .contains(name + "/secrets/config.json")
        .doesNotContain("s3cr3t");
    assertThat(subject.ide.post("/api/connections", wanted).status()).isEqualTo(409);
    assertThat(subject.view().toReview()).isEmpty();
    assertThat(subject.ide.get(subject.route("/tables")).text()).isEqualTo("[]");
    assertThat(
            subject
                .ide
                .post(subject.route("/run"), Map.of("kind", "BACKFILL", "from", "soon"))
                .refusal())
        .contains("is no time");
    subject.ide.send("PUT", subject.route("/pause"), Map.of());
    assertThat(subject.view().pause()).isNotNull();
    subject.ide.send("DELETE", subject.route(""), Map.of());
    assertThat(subject.file()).doesNotExist();
    assertThat(subject.ide.get(subject.route("/runs/1/log")).status()).isEqualTo(404);
  }
}
