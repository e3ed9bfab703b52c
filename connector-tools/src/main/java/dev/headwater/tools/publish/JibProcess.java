package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job in a JVM of its own. Jib takes its proxies and certificates from the JVM's defaults
 * and has no setting for either, and the defaults of the IDE's server are not ours to change.
 */
final class JibProcess {
  private static final int SECONDS_TO_STOP = 6;
  // A JVM prints these, with any password in them, and would open their debugging ports a second
  // time. The properties that they set come with the job.
  private static final Set<String> JVM_OPTIONS =
      Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private JibProcess() {}

  /** Returns the image's digest, or null if the target's registry refused the login. */
  static @Nullable String run(
      JibJob job,
      Map<String, String> environment,
      Path toolsJar,
      Path scratch,
      PublishListener listener)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Programs.ofJdk("java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + scratch,
            "-cp",
            toolsJar.toString(),
            JibMain.class.getName());
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().keySet().removeAll(JVM_OPTIONS);
    Process process = builder.redirectErrorStream(true).start();
    // Reading from a pipe cannot be interrupted, but waiting for the reader can.
    FutureTask<@Nullable String> reading = new FutureTask<>(() -> readReports(process, listener));
    new Thread(reading, "headwater-jib").start();
    try (OutputStream input = process.getOutputStream()) {
      input.write((new ObjectMapper().writeValueAsString(job) + "\n").getBytes(UTF_8));
      input.flush();
      return reading.get();
    } catch (ExecutionException failed) {
      throw Publisher.failure(failed);
    } finally {
      // No interrupt may cut this short, or the process would outlive its scratch folder.
      process.onExit().completeOnTimeout(process, SECONDS_TO_STOP, TimeUnit.SECONDS).join();
      process.destroyForcibly().onExit().join();
    }
  }

  private static @Nullable String readReports(Process process, PublishListener listener)
      throws IOException {
    StringJoiner complaints = new StringJoiner(" ").setEmptyValue("the build ended early");
    BufferedReader output = process.inputReader(UTF_8);
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(JibMain.PROGRESS)) {
        listener.advanced(Double.parseDouble(line.substring(JibMain.PROGRESS.length())));
      } else if (line.startsWith(JibMain.DIGEST)) {
        return line.substring(JibMain.DIGEST.length());
      } else if (line.equals(JibMain.LOGIN_REFUSED)) {
        return null;
      } else if (line.startsWith(JibMain.FAILED)) {
        throw new IOException(line.substring(JibMain.FAILED.length()));
      } else {
        complaints.add(line);
      }
    }
    throw new IOException(complaints.toString());
  }
}
