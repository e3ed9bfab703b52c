package dev.headwater.decoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.headwater.http.Body;
import dev.headwater.http.DecompressionGuard;
import dev.headwater.http.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.function.IOBiConsumer;

/**
 * The files that a person put in a zip archive. They are found through its directory, since an
 * archive that was written as a stream cannot always be read as one.
 */
public final class ZipArchive {
  private static final Pattern LEFT_BY_A_FILE_MANAGER =
      Pattern.compile(
          "(?is)(.*[/\\\\])?(__MACOSX[/\\\\].*|\\._[^/\\\\]*|\\.DS_Store|Thumbs\\.db|desktop\\.ini)");
  private static final Set<Integer> METHODS =
      Set.of(
          ZipMethod.STORED.getCode(),
          ZipMethod.DEFLATED.getCode(),
          ZipMethod.ENHANCED_DEFLATED.getCode(),
          ZipMethod.BZIP2.getCode());
  private static final String NOT_WHOLE = "it is not a whole zip archive";
  private static final String FILE_MARK = "PK\3\4";
  private static final String END_MARK = "PK\5\6";
  private static final int END_LENGTH = 22;
  private static final int COUNT_OFFSET = 10;
  private static final int MAX_SHORT = 0xFFFF;

  private ZipArchive() {}

  /** Passes on each file with its name. A file is readable only during that call. */
  public static void forEachFile(Body body, IOBiConsumer<String, Body> reader) throws IOException {
    Spool bytes = body.bytes();
    int listed = listedFiles(bytes);
    DecompressionGuard guard = body.decompressionGuard();
    // The archive counts once against what comes out, however many files claim the same bytes.
    guard.packed(bytes.open()).transferTo(OutputStream.nullOutputStream());
    try (ZipFile archive = open(bytes)) {
      List<ZipArchiveEntry> entries = Collections.list(archive.getEntries());
      if (entries.size() < listed) {
        throw new IOException(
            "the zip archive lists " + listed + " files, but has " + entries.size());
      }
      // What is left of a cut archive may end in a whole one that it held.
      if (archive.getFirstLocalFileHeaderOffset() > 0
          && text(bytes, 0, FILE_MARK.length()).equals(FILE_MARK)) {
        throw new IOException(NOT_WHOLE);
      }
      for (ZipArchiveEntry entry : entries) {
        if (holdsData(entry)) {
          try (Body file = unpack(archive, entry, guard)) {
            reader.accept(entry.getName(), file);
          } catch (IOException unreadable) {
            throw new IOException(
                "in " + entry.getName() + ", " + UnreadableResponse.describe(unreadable),
                unreadable);
          }
        }
      }
    }
  }

  private static ZipFile open(Spool bytes) throws IOException {
    try {
      return ZipFile.builder().setSeekableByteChannel(new SpoolChannel(bytes)).get();
    } catch (IOException | IllegalArgumentException damaged) {
      throw new IOException(NOT_WHOLE, damaged);
    }
  }

  private static boolean holdsData(ZipArchiveEntry entry) {
    return !entry.isDirectory()
        && !entry.isUnixSymlink()
        && !LEFT_BY_A_FILE_MANAGER.matcher(entry.getName()).matches();
  }

  private static Body unpack(ZipFile archive, ZipArchiveEntry entry, DecompressionGuard guard)
      throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new IOException("the file is encrypted; ask for an archive without a password");
    } else if (!METHODS.contains(entry.getMethod())) {
      throw new IOException(
          "the file is packed with method " + entry.getMethod() + "; ask for Deflate");
    }
    CRC32 checksum = new CRC32();
    Body file;
    try (InputStream content = new CheckedInputStream(archive.getInputStream(entry), checksum)) {
      file = guard.receive(content, null);
    }
    if (checksum.getValue() != entry.getCrc()) {
      file.close();
      throw new IOException("the file is damaged, since its checksum does not fit");
    }
    return file;
  }

  /** The library takes a damaged entry of the directory for its end. */
  private static int listedFiles(Spool archive) throws IOException {
    long length = Math.min(archive.size(), END_LENGTH + MAX_SHORT);
    String tail = text(archive, archive.size() - length, length);
    int end = tail.lastIndexOf(END_MARK, tail.length() - END_LENGTH);
    if (end < 0) {
      throw new IOException(NOT_WHOLE);
    }
    int count = tail.charAt(end + COUNT_OFFSET) | (tail.charAt(end + COUNT_OFFSET + 1) << 8);
    // Zip64 keeps the count elsewhere.
    return count == MAX_SHORT ? 1 : count;
  }

  private static String text(Spool bytes, long offset, long length) throws IOException {
    return new String(bytes.slice(offset, length).open().readAllBytes(), ISO_8859_1);
  }

  /** Reads a spool at any position. Closing it leaves the spool open. */
  private static final class SpoolChannel implements SeekableByteChannel {
    private final Spool bytes;
    private long position;

    SpoolChannel(Spool bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
      if (position < 0 || position >= bytes.size()) {
        return -1;
      }
      int length = (int) Math.min(target.remaining(), bytes.size() - position);
      target.put(bytes.slice(position, length).open().readNBytes(length));
      position += length;
      return length;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long other) {
      position = other;
      return this;
    }

    @Override
    public long size() {
      return bytes.size();
    }

    @Override
    public int write(ByteBuffer source) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
