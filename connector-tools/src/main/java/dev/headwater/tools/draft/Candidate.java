package dev.headwater.tools.draft;

import dev.headwater.tools.draft.ProposedConnector.Blank;
import dev.headwater.tools.draft.ProposedConnector.Proposal;
import java.util.List;
import java.util.function.BiConsumer;

/** A proposal, with what choosing it does to the manifest. */
record Candidate(
    String id,
    String label,
    String evidence,
    boolean proven,
    List<Blank> asks,
    BiConsumer<ManifestDraft, StreamDraft> effect) {
  Candidate(
      String id, String label, String evidence, BiConsumer<ManifestDraft, StreamDraft> effect) {
    this(id, label, evidence, false, List.of(), effect);
  }

  static Candidate none(String label, String evidence) {
    return new Candidate("none", label, evidence, (manifest, stream) -> {});
  }

  Proposal describe() {
    return new Proposal(id, label, evidence, proven, asks);
  }
}
