package dev.headwater.tools.draft;

import dev.headwater.tools.draft.ProposedConnector.Proposal;
import java.util.function.BiConsumer;

/** A proposal, with what choosing it does to the manifest. */
record Candidate(
    String id, String label, String evidence, BiConsumer<ManifestDraft, StreamDraft> effect) {
  static Candidate none(String label, String evidence) {
    return new Candidate("none", label, evidence, (manifest, stream) -> {});
  }

  Proposal describe() {
    return new Proposal(id, label, evidence);
  }
}
