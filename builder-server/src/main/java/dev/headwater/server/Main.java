package dev.headwater.server;

import static java.util.Objects.requireNonNull;

import dev.headwater.cli.CommandLines;
import dev.headwater.cli.Shell;
import dev.headwater.failure.Failure;
import dev.headwater.server.guard.PythonSettings;
import dev.headwater.server.guard.ServerSettings;
import dev.headwater.server.workspace.WorkspaceFormat;
import dev.headwater.sync.schedule.Scheduler;
import dev.headwater.tools.registry.Registry;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.annotations.QuarkusMain;
import io.quarkus.vertx.http.HttpServer;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks the arguments while a mistake can still get a plain message, then starts Quarkus. */
@QuarkusMain
@Command(
    name = "headwater ide",
    description = "Author and test connectors in the browser.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  private static final int MIN_TOKEN_LENGTH = 16;
  private static final AtomicReference<ServerSettings> SETTINGS = new AtomicReference<>();
  private static final AtomicReference<Registry> REGISTRY = new AtomicReference<>();
  private static final AtomicReference<Scheduler> SCHEDULER = new AtomicReference<>();

  private final ServeOptions serving = new ServeOptions();
  private boolean schedules;

  @Parameters(
      arity = "0..1",
      paramLabel = "FOLDER",
      description = "The workspace, with a folder for each connector. By default ./connectors.")
  private Path folder = Path.of("connectors");

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "By default 8090. With 0, any free one.")
  private int port = 8090;

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "A jar that supplies custom components. May be repeated.")
  private List<Path> plugins = List.of();

  @Option(
      names = "--python",
      paramLabel = "PATH",
      description = "A Python that has airbyte-cdk, in place of an environment that makes itself.")
  private @Nullable String python;

  @Option(
      names = "--allow-python",
      description =
          "Run Python components on a shared server and for the manifest server's routes too. Every caller can then run any code here.")
  private boolean allowPython;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The address to listen on. By default 127.0.0.1. Beyond loopback, HEADWATER_TOKEN must be set.")
  private String host = "127.0.0.1";

  @Option(
      names = "--server-name",
      paramLabel = "NAME",
      description = "A host name by which browsers reach this server. May be repeated.")
  private List<String> names = List.of();

  @Option(
      names = "--allow",
      paramLabel = "TARGET",
      description =
          "With a token: a private host, address or subnet that runs may reach. May be repeated.")
  private List<String> allowed = List.of();

  @Option(
      names = "--registry",
      paramLabel = "URL|FOLDER",
      description =
          "Where the gallery's connectors come from. By default Airbyte's public registry.")
  private String registry = Registry.PUBLIC;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    // The launcher passes on the command's name.
    String name = arguments.length > 0 ? arguments[0] : "";
    Main main = new Main();
    main.schedules = name.equals("serve");
    CommandLine line = CommandLines.of(Shell.ofProcess(), main);
    if (main.schedules) {
      line.setCommandName("headwater serve").addMixin("serving", main.serving);
      line.getCommandSpec()
          .usageMessage()
          .description("Run a folder's connections on their schedules, and serve the IDE.");
    }
    int first = main.schedules || name.equals("ide") ? 1 : 0;
    System.exit(line.execute(Arrays.copyOfRange(arguments, first, arguments.length)));
  }

  @Override
  public Integer call() {
    try {
      InetAddress address = InetAddress.getByName(host);
      ServerSettings settings =
          ServerSettings.of(
              folder,
              host,
              names,
              allowed,
              plugins,
              new PythonSettings(allowPython, python, System.getenv()),
              System.getenv());
      requireToken(address, settings.token());
      requireFreePort(address);
      REGISTRY.set(Registry.at(registry, System.getenv()));
      WorkspaceFormat.prepare(folder);
      SETTINGS.set(settings);
      SCHEDULER.set(serving.open(settings, schedules));
      System.setProperty("quarkus.http.host", address.getHostAddress());
      System.setProperty("quarkus.http.port", Integer.toString(port));
    } catch (UnknownHostException unknown) {
      System.err.println("--host " + host + " is not an address of this machine");
      return 1;
    } catch (Failure refused) {
      System.err.println(refused.getMessage());
      return 1;
    }
    Quarkus.run(Serving.class);
    return 0;
  }

  /** Hands the settings to the beans, which Quarkus makes later. */
  @Produces
  @Singleton
  static ServerSettings settings() {
    return requireNonNull(SETTINGS.get(), "the server must be started through Main");
  }

  @Produces
  @Singleton
  static Registry registry() {
    return requireNonNull(REGISTRY.get(), "the server must be started through Main");
  }

  @Produces
  @Singleton
  static Scheduler scheduler() {
    return requireNonNull(SCHEDULER.get(), "the server must be started through Main");
  }

  private void requireToken(InetAddress address, @Nullable String token) {
    if (token == null && !address.isLoopbackAddress()) {
      throw Failure.config(
          null,
          "listening on "
              + host
              + " lets other machines in; set HEADWATER_TOKEN to a long random text first");
    }
    if (token != null && !token.matches("[A-Za-z0-9._~-]{" + MIN_TOKEN_LENGTH + ",}")) {
      throw Failure.config(
          null,
          "HEADWATER_TOKEN must be at least "
              + MIN_TOKEN_LENGTH
              + " letters, digits, dots, dashes or underscores; try `openssl rand -hex 24`");
    }
  }

  private void requireFreePort(InetAddress address) {
    try {
      new ServerSocket(port, 1, address).close();
    } catch (IOException | IllegalArgumentException refused) {
      throw Failure.config(
          null,
          "cannot listen on port %d of %s (%s); choose another with --port, or --port 0 for any free one"
              .formatted(port, host, refused.getMessage()));
    }
  }

  /** Prints the address once the server answers. */
  @Singleton
  public record Serving(HttpServer server, ServerSettings settings, Scheduler scheduler)
      implements QuarkusApplication {
    void stop(@Observes ShutdownEvent event) {
      scheduler.close();
    }

    @Override
    public int run(String... arguments) {
      String host = settings.host().contains(":") ? "[" + settings.host() + "]" : settings.host();
      System.out.println("Headwater IDE: http://" + host + ":" + server.getPort() + "/");
      System.out.println("Workspace: " + settings.folder());
      if (settings.token() != null) {
        System.out.println(
            "To sign in, add ?token= and the value of HEADWATER_TOKEN to the address.");
      }
      if (scheduler.runsSchedules()) {
        System.out.println("Schedules are on, for each NAME.connection.yaml in the workspace.");
      }
      Quarkus.waitForExit();
      return 0;
    }
  }
}
