package dev.headwater.tools.registry;

import com.google.common.primitives.Bytes;
import dev.headwater.failure.Failure;
import dev.headwater.failure.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** Takes components.py out of its archive. No name in the archive ever becomes a path. */
final class ComponentsZip {
  private static final byte[] END_MARK = {'P', 'K', 5, 6};

  private ComponentsZip() {}

  /** Null if there is none: a connector without Python has an archive of its manifest alone. */
  static @Nullable Content codeIn(Content archive) {
    int left = Storage.MAX_FILE_BYTES;
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive.bytes()))) {
      ZipEntry entry = zip.getNextEntry();
      // The stream checks each file, but takes an archive cut between two for a shorter one.
      if (entry == null || Bytes.indexOf(archive.bytes(), END_MARK) < 0) {
        throw damaged(archive);
      }
      for (; entry != null; entry = zip.getNextEntry()) {
        byte[] bytes = zip.readNBytes(left + 1);
        left -= bytes.length;
        if (left < 0) {
          throw Failure.config(
              Location.of(archive.place()),
              "this unpacks to more than " + (Storage.MAX_FILE_BYTES >> 20) + " MB");
        } else if (entry.getName().equals(Release.CODE)) {
          return new Content(archive.place(), bytes);
        }
      }
      return null;
    } catch (IOException | IllegalArgumentException unreadable) {
      throw damaged(archive);
    }
  }

  private static Failure damaged(Content archive) {
    return Failure.config(
        Location.of(archive.place()),
        "this is no zip file, or a damaged one; tell whoever keeps the registry");
  }
}
