package dev.headwater.tools.demo;

import dev.headwater.cli.ExitStatus;
import dev.headwater.cli.Shell;
import dev.headwater.failure.Failure;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows a newcomer a first read and a resumed one. */
@Command(name = "demo", description = "Start a small shop API and read from it twice.")
public final class DemoCommand implements Callable<Integer> {
  private final Shell shell;

  @Option(names = "--serve", order = 1, description = "Keep the shop up afterwards, until Ctrl-C.")
  private boolean serve;

  @Option(
      names = "--port",
      order = 2,
      paramLabel = "N",
      description = "The shop's port on 127.0.0.1. By default any free one.")
  private int port;

  public DemoCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    PrintStream out = shell.printer();
    try (DemoShop shop = DemoShop.start(port)) {
      new Tour(shop, shell.ticker(), out).give();
      if (serve) {
        out.print(thingsToTry(shop));
        new CountDownLatch(1).await();
      } else {
        out.printf("%n# To try it yourself: %s demo --serve%n", launcher());
      }
      return 0;
    } catch (Failure failure) {
      shell.err().println("error: " + failure.getMessage());
      return ExitStatus.FAILED;
    }
  }

  private static String thingsToTry(DemoShop shop) {
    String read =
        ("%s read --manifest %s --stream orders \\\n"
                + "  --config-env base_url=SHOP_URL --config-env api_token=SHOP_TOKEN")
            .formatted(launcher(), inCheckout("manifests/demo-shop/manifest.yaml"));
    return """

        # Paste these into another terminal:
        export SHOP_URL=%s SHOP_TOKEN=%s
        curl -H "Authorization: Bearer $SHOP_TOKEN" "$SHOP_URL/v1/orders?limit=2"
        %s > first.jsonl
        curl -H "Authorization: Bearer $SHOP_TOKEN" -X POST "$SHOP_URL%s"
        %s --state first.jsonl

        # The shop stays up until Ctrl-C. %s/ lists its endpoints.
        """
        .formatted(shop.url(), shop.token(), read, ShopApi.TIME_PATH, read, shop.url());
  }

  private static String launcher() {
    boolean unpacked =
        Files.exists(Path.of(System.getProperty("headwater.home", ""), "bin/headwater"));
    return inCheckout(unpacked ? "bin/headwater" : "headwater");
  }

  /**
   * A file of the checkout or the unpacked tar.gz, as a shell in the working directory would name
   * it.
   */
  private static String inCheckout(String file) {
    Path here = Path.of("").toAbsolutePath();
    Path path = here.resolve(System.getProperty("headwater.home", "")).resolve(file);
    String name = path.startsWith(here) ? "./" + here.relativize(path) : path.toString();
    return name.matches("[\\w./-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
  }
}
