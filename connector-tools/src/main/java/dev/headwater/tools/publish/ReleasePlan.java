package dev.headwater.tools.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.headwater.tools.diff.Diff;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a publication would change.
 *
 * @param versions those in the registry, the newest first
 * @param previous the version that users would come from
 * @param diff against that version; null if there is none, or its manifest cannot be read
 * @param suggested the first free version that is honest about the changes
 * @param taken whether this version is published already, and is none that moves
 * @param breaking whether it has a breaking change without a major step
 * @param contents a hash of the connector's files
 */
public record ReleasePlan(
    List<String> versions,
    @Nullable String previous,
    @Nullable Diff diff,
    @Nullable String suggested,
    boolean taken,
    boolean breaking,
    List<String> warnings,
    String contents) {
  /** Differs as soon as the files do, or anything that a user has agreed to by this plan. */
  public String fingerprint() {
    List<String> changes = diff == null ? List.of() : diff.lines();
    String facts = List.of(contents, String.valueOf(previous), changes, taken, breaking).toString();
    return Hashing.sha256().hashString(facts, UTF_8).toString();
  }
}
