package dev.headwater.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Bytes that can be read any number of times: in memory, or in a temp file if they are many. */
public sealed interface Spool extends AutoCloseable {
  int MEMORY_LIMIT = 4 << 20;

  long size();

  InputStream open();

  /** A part of these bytes, which is not a copy and is valid while they are. */
  Spool slice(long offset, long length);

  @Override
  default void close() {}

  static Spool of(byte[] bytes) {
    return new InMemory(ByteBuffer.wrap(bytes));
  }

  /** Reads a stream to its end. It is likely to have the expected size, unless that is 0. */
  static Spool fill(InputStream source, long expected) throws IOException {
    byte[] buffer = new byte[expected > 0 ? (int) Math.min(expected, MEMORY_LIMIT - 1) + 1 : 8192];
    int filled = source.readNBytes(buffer, 0, buffer.length);
    while (filled == buffer.length && filled < MEMORY_LIMIT) {
      buffer = Arrays.copyOf(buffer, Math.min(MEMORY_LIMIT, filled * 4));
      filled += source.readNBytes(buffer, filled, buffer.length - filled);
    }
    if (filled < buffer.length) {
      return of(buffer).slice(0, filled);
    }
    TempFile file = TempFile.create();
    try {
      long size = file.write(new ByteArrayInputStream(buffer)) + file.write(source);
      return new InFile(file, 0, size, true);
    } catch (IOException | RuntimeException incomplete) {
      file.close();
      throw incomplete;
    }
  }

  /** Bytes on the heap. */
  record InMemory(ByteBuffer bytes) implements Spool {
    @Override
    public long size() {
      return bytes.capacity();
    }

    @Override
    public InputStream open() {
      return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.capacity());
    }

    @Override
    public Spool slice(long offset, long length) {
      return new InMemory(bytes.slice((int) offset, (int) length));
    }
  }

  /** A stretch of a temp file, which is closed with the spool if the spool owns it. */
  record InFile(TempFile file, long start, @Override long size, boolean owned) implements Spool {
    @Override
    public InputStream open() {
      return file.read(start, size);
    }

    @Override
    public Spool slice(long offset, long length) {
      return new InFile(file, start + offset, length, false);
    }

    @Override
    public void close() {
      if (owned) {
        file.close();
      }
    }
  }
}
