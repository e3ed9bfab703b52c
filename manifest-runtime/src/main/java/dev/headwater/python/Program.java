package dev.headwater.python;

import dev.headwater.run.Run;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a child process runs.
 *
 * @param file what errors call components.py
 * @param source its text, or null if only the CDK's classes can be named
 * @param interpreter finds or makes a Python that has the CDK, when a run first needs it
 */
public record Program(String file, @Nullable String source, Function<Run, Path> interpreter) {}
