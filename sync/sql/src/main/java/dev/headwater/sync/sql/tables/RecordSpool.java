package dev.headwater.sync.sql.tables;

import dev.headwater.failure.Cancelled;
import dev.headwater.failure.Failure;
import dev.headwater.sync.progress.Volume;
import dev.headwater.sync.sql.database.Database;
import dev.headwater.value.JsonBuffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A stream's records between two commits. Past a small size they wait in a temp file, which the
 * system removes however the process ends.
 */
public final class RecordSpool implements AutoCloseable {
  private static final int MAX_IN_MEMORY = 128 << 10;

  private final ByteArrayOutputStream tail = new ByteArrayOutputStream();
  private final ByteBuffer header = ByteBuffer.allocate(Long.BYTES + Integer.BYTES);
  private @Nullable FileChannel file;
  private long records;
  private long bytes;

  public void add(long emittedAt, JsonBuffer json) {
    try {
      tail.write(header.clear().putLong(emittedAt).putInt(json.size()).array());
      records++;
      bytes += json.size();
      if (tail.size() + json.size() < MAX_IN_MEMORY) {
        json.drainTo(tail);
      } else {
        OutputStream output = Channels.newOutputStream(file());
        tail.writeTo(output);
        tail.reset();
        json.drainTo(output);
      }
    } catch (IOException failed) {
      throw diskFailure(failed);
    }
  }

  public long records() {
    return records;
  }

  public long bytes() {
    return bytes;
  }

  public Volume volume() {
    return new Volume(records, bytes);
  }

  void writeTo(Database.RowWriter writer, Supplier<UUID> ids) throws SQLException {
    try {
      InputStream all = new ByteArrayInputStream(tail.toByteArray());
      if (file != null) {
        all =
            new BufferedInputStream(
                new SequenceInputStream(Channels.newInputStream(file.position(0)), all),
                MAX_IN_MEMORY);
      }
      DataInputStream input = new DataInputStream(all);
      for (long left = records; left > 0; left--) {
        input.readFully(header.array());
        byte[] data = new byte[header.getInt(Long.BYTES)];
        input.readFully(data);
        writer.write(ids.get(), header.getLong(0), data);
      }
    } catch (IOException failed) {
      throw diskFailure(failed);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(file);
  }

  private FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("headwater", ".records"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  private static RuntimeException diskFailure(IOException cause) {
    return cause instanceof ClosedByInterruptException
        ? new Cancelled()
        : Failure.system(
            null,
            "cannot keep records in %s (%s); free space there, or set -Djava.io.tmpdir"
                .formatted(System.getProperty("java.io.tmpdir"), cause));
  }
}
