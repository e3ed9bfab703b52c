package dev.headwater.document;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/**
 * Replaces a file in one step and durably, so that a reader or a crash finds either the old content
 * or the new. A symbolic link is followed and stays, and the file keeps its owner.
 */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Writes a file that keeps its permissions, or gets the usual ones if it is new. */
  public static void write(Path file, byte[] bytes) throws IOException {
    write(file, output -> output.write(bytes));
  }

  /** The same for content that may be too large to hold. It may close the stream or leave it. */
  public static void write(Path file, IOConsumer<OutputStream> content) throws IOException {
    replace(target(file), content, false);
  }

  /** Writes a file that only its owner can read, from its first byte on. */
  public static void writePrivate(Path file, byte[] bytes) throws IOException {
    replace(target(file), output -> output.write(bytes), true);
  }

  /** The file that a write to this name would replace or create. */
  public static Path target(Path file) throws IOException {
    if (!Files.exists(file)) {
      return file.toAbsolutePath();
    } else if (!Files.isRegularFile(file)) {
      throw new IOException("it is not a regular file");
    }
    return file.toRealPath();
  }

  private static void replace(Path target, IOConsumer<OutputStream> content, boolean secret)
      throws IOException {
    Path folder = target.resolveSibling(".");
    boolean exists = Files.exists(target);
    // A temporary file is made with mode 0600.
    Path draft =
        secret || exists
            ? Files.createTempFile(folder, ".", ".tmp")
            : Files.createFile(folder.resolve("." + UUID.randomUUID() + ".tmp"));
    // These streams use no channel, which an interrupt would close with the file half written.
    try {
      try (FileOutputStream durable = new FileOutputStream(draft.toFile())) {
        try (OutputStream output = new BufferedOutputStream(new FileOutputStream(draft.toFile()))) {
          content.accept(output);
        }
        durable.getFD().sync();
      }
      if (exists) {
        copyAttributes(target, draft, secret);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
    syncFolder(folder);
  }

  private static void copyAttributes(Path target, Path draft, boolean secret) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class, NOFOLLOW_LINKS);
    if (view == null) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    if (!secret) {
      view.setPermissions(old.permissions());
    }
    try {
      // After one run by root, the user whose file it is must still be able to read it.
      view.setOwner(old.owner());
      view.setGroup(old.group());
    } catch (IOException notAllowed) {
      // The file is then this user's.
    }
  }

  private static void syncFolder(Path folder) {
    boolean interrupted = Thread.interrupted();
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException notOnThisSystem) {
      // The file is in place, and the system writes its folder in its own time.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
