package dev.headwater.server.runs;

import dev.headwater.document.Node;
import dev.headwater.failure.Failure;
import dev.headwater.run.Listener;
import dev.headwater.secret.Secrets;
import dev.headwater.server.workspace.ManifestFile;
import dev.headwater.tokens.TokenKeeper;

/** The manifest and the config of a run. Reading them may throw a {@link Failure}. */
public interface RunInput {
  ManifestFile file();

  Node document();

  Node.Mapping config();

  /** What keeps the refresh tokens that rotate during the run. */
  default TokenKeeper tokens() {
    return TokenKeeper.none();
  }

  /**
   * Readies a run with this config: adds what to mask besides the secrets of the spec, and returns
   * what hears of the tokens that replace spent ones.
   */
  Listener watch(Node.Mapping config, Secrets secrets);
}
