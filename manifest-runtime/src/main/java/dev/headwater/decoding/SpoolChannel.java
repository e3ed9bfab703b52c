package dev.headwater.decoding;

import dev.headwater.http.Spool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads a spool at any position. Closing it leaves the spool open. */
final class SpoolChannel implements SeekableByteChannel {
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
