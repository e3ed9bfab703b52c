package dev.headwater.sync.drafted;

import static dev.headwater.sync.testing.RealServer.curl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headwater.sync.testing.RealServer;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class SeaweedFsTest {
  private static final String CURL =
      "curl --aws-sigv4 aws:amz:us-east-1:s3 -u TESTERACCESSKEY:tester-secret-key ";
  private static final String PUT = CURL + "-X PUT -H 'x-amz-content-sha256: UNSIGNED-PAYLOAD' ";

  @TempDir Path folder;

  @Test
  void aListingThatFitInOnePageIsStillReadWholeAfterItGrew() throws Exception {
    try (RealServer s3 = RealServer.seaweedFs(folder)) {
      String bucket = s3.url() + "/files";
      curl(PUT + bucket);
      curl(PUT + "-d text '" + bucket + "/report-[0001-0012].txt'");
      DraftedConnector connector =
          new DraftedConnector(
              folder.resolve("s3-objects"), "--curl=" + CURL + "'" + bucket + "?list-type=2'");

      assertThat(connector.record("first-read")).isEqualTo(12);
      curl(PUT + "-d text '" + bucket + "/report-[0013-1100].txt'");
      assertThat(connector.syncAndSelect("SELECT count(*), count(DISTINCT key) FROM files"))
          .containsExactly("1100 1100");
      connector.ship("SeaweedFS 4.18", s3.url(), "http://localhost:8333");
    }
  }
}
