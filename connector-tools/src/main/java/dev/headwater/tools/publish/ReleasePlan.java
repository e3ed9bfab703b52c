package dev.headwater.tools.publish;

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
 * @param taken whether this version is published already
 * @param breaking whether it has a breaking change without a major step
 */
public record ReleasePlan(
    List<String> versions,
    @Nullable String previous,
    @Nullable Diff diff,
    @Nullable String suggested,
    boolean taken,
    boolean breaking,
    List<String> warnings) {}
