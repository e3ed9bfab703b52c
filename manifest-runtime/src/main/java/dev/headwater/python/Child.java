package dev.headwater.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headwater.failure.Failure;
import dev.headwater.run.Threads;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.FileUtils;

/** The Python process and its pipes. It works in a temp folder, and gets all it runs on stdin. */
final class Child {
  /** Hears the child, on the threads that read its pipes. */
  interface Events {
    void received(Frame frame) throws IOException;

    /** A line that went to the process's stdout or stderr. */
    void printed(String line);

    /** A frame does not fit the heap. */
    void overflowed();

    /** No more frames will come. */
    void ended();
  }

  private static final String BOOT =
      """
      import sys
      read = sys.stdin.buffer.raw.read
      size, text = int(read(8)), bytes()
      while len(text) < size: text += read(size - len(text)) or sys.exit()
      exec(compile(text, 'headwater_host/boot.py', 'exec'))
      """;
  private static final String READY = "headwater_host is ready";
  private static final int LONGEST_LINE = 1 << 20;
  private static final int BUFFER = 1 << 16;
  private static final Map<String, String> VARIABLES =
      Map.of(
          "PYTHONUTF8", "1",
          "PYTHONUNBUFFERED", "1",
          // Whoever gave the run its code has decided that it may run.
          "AIRBYTE_ENABLE_UNSAFE_CODE", "true",
          "OPENBLAS_NUM_THREADS", "1");

  private final Path folder;
  private final Process process;
  private final BlockingQueue<Frame> outbox = new LinkedBlockingQueue<>();
  private final Thread writer = Threads.daemons("python-writer").newThread(this::write);
  private final Thread reader;
  private final Thread printer;

  Child(Path interpreter, Events events) {
    try {
      folder = Files.createTempDirectory("headwater-python");
    } catch (IOException failed) {
      throw Failure.system(null, "cannot make a temp folder for Python: " + failed.getMessage());
    }
    ProcessBuilder builder =
        new ProcessBuilder(interpreter.toAbsolutePath().toString(), "-c", BOOT, folder.toString())
            .directory(folder.toFile());
    builder.environment().putAll(VARIABLES);
    // Without its compiled files in the environment, the CDK takes seconds longer at each start.
    builder.environment().remove("PYTHONDONTWRITEBYTECODE");
    builder.environment().put("REQUEST_CACHE_PATH", folder.toString());
    builder.environment().put("TMPDIR", folder.toString());
    try {
      process = builder.start();
    } catch (IOException failed) {
      FileUtils.deleteQuietly(folder.toFile());
      Throwable cause = failed.getCause() == null ? failed : failed.getCause();
      throw Failure.config(null, "cannot start " + interpreter + ": " + cause.getMessage());
    }
    reader = Threads.daemons("python-reader").newThread(() -> read(events));
    printer = Threads.daemons("python-printer").newThread(() -> print(events));
  }

  void listen() {
    writer.start();
    reader.start();
    printer.start();
  }

  /** Never blocks, so that a caller can be cancelled while the child does not read. */
  void send(Frame frame) {
    outbox.add(frame);
  }

  /** The text of one of the host's modules, which is empty if there is none of that name. */
  static byte[] module(String name) throws IOException {
    try (InputStream in = Child.class.getResourceAsStream("headwater_host/" + name + ".py")) {
      return in == null ? new byte[0] : in.readAllBytes();
    }
  }

  /** Ends the process, and tells how it ended and where its threads were. */
  Remains stop() {
    // Through the handle, which leaves the pipes open. Python writes its stacks on this signal.
    process.toHandle().destroy();
    awaitExit();
    process.toHandle().destroyForcibly();
    awaitExit();
    String stacks;
    try {
      printer.join(500);
      stacks = new String(Files.readAllBytes(folder.resolve("stacks")), UTF_8);
    } catch (IOException neverWritten) {
      stacks = "";
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      stacks = "";
    }
    writer.interrupt();
    FileUtils.deleteQuietly(folder.toFile());
    return new Remains(process.isAlive() ? -1 : process.exitValue(), stacks);
  }

  /** Gives a process that is ending the time to do so. */
  void awaitExit() {
    boolean interrupted = Thread.interrupted();
    try {
      process.waitFor(1, TimeUnit.SECONDS);
    } catch (InterruptedException again) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void write() {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(process.getOutputStream(), BUFFER))) {
      byte[] boot = module("boot");
      out.write(String.valueOf(100_000_000 + boot.length).substring(1).getBytes(UTF_8));
      out.write(boot);
      Frame.of(Frame.Kind.ANSWER, 0, 0, Payload.of(null, module("channel"))).write(out);
      while (true) {
        outbox.take().write(out);
      }
    } catch (IOException | InterruptedException ended) {
      // The reader reports the end of the child.
    }
  }

  private void read(Events events) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(process.getInputStream(), BUFFER))) {
      // A wrapper script or a site module may print before the host takes the pipe for itself.
      if (readLines(in, events::printed)) {
        while (true) {
          events.received(Frame.read(in));
        }
      }
    } catch (IOException ended) {
      // Reported below, with the exit status.
    } catch (OutOfMemoryError tooLarge) {
      events.overflowed();
    } finally {
      events.ended();
    }
  }

  private void print(Events events) {
    try (InputStream in = process.getErrorStream()) {
      while (readLines(in, events::printed)) {
        events.printed(READY);
      }
    } catch (IOException ended) {
      // The reader reports the end of the child.
    }
  }

  /** Returns true at the host's greeting, and false at the end of the stream. */
  private static boolean readLines(InputStream in, Consumer<String> lines) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    do {
      next = in.read();
      if (next != '\n' && next >= 0) {
        if (line.size() < LONGEST_LINE) {
          line.write(next);
        }
        continue;
      }
      String text = line.toString(UTF_8).stripTrailing();
      line.reset();
      if (text.equals(READY)) {
        return true;
      } else if (!text.isEmpty()) {
        lines.accept(text);
      }
    } while (next >= 0);
    return false;
  }

  /**
   * What is known of a process that has ended.
   *
   * @param stacks what Python's faulthandler wrote as it ended, or empty text
   */
  record Remains(int status, String stacks) {}
}
