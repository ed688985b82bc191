package io.github.stancekit.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Authorship;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A file that grows under a temporary name, survives a kill, and takes its own name when whole. */
final class PartialFile implements Closeable {
  /** Tries to lock a file. A test gives one that fails, as on a file system with no locks. */
  interface Locks {
    @Nullable FileLock tryLock(FileChannel channel) throws IOException;
  }

  private final Path destination;
  private final Path partial;
  private final FileChannel channel;
  private final Writer writer;

  /** What the file system knows this run's file by. Null where a lock keeps other runs off. */
  private @Nullable Object identity;

  /** Opens and locks the partial file. Call {@link #keep} before writing. */
  PartialFile(Path destination, Locks locks) throws IOException {
    if (Files.isDirectory(destination)) {
      throw new BadInputException(destination + " is a folder; give the name of a file to write");
    }
    this.destination = destination;
    partial =
        AtomicFile.isPipe(destination)
            ? Files.createTempFile("stancekit-", ".tmp")
            : Path.of(destination + ".partial");
    destination.toAbsolutePath().resolveSibling(".").toFile().mkdirs();
    channel = lockOrTakeOver(locks);
    AtomicFile.inheritAccess(partial, destination, true);
    writer =
        new BufferedWriter(
            new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8), 1 << 16);
  }

  private static FileChannel open(Path file) throws IOException {
    return FileChannel.open(
        file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
  }

  private FileChannel lockOrTakeOver(Locks locks) throws IOException {
    FileChannel opened = open(partial);
    try {
      if (locks.tryLock(opened) != null) {
        return opened;
      }
    } catch (OverlappingFileLockException e) {
      // The other run is in this process.
    } catch (IOException | UnsupportedOperationException e) {
      opened.close();
      return takeOver();
    }
    opened.close();
    throw taken();
  }

  /**
   * Lustre, NFS and SMB may have no locks, so a live run cannot be told from a killed one. A copy
   * takes the file's name. A run that still holds the old file can spoil nothing, and stops when it
   * next looks.
   */
  private FileChannel takeOver() throws IOException {
    Path copy = partial.resolveSibling(".stancekit-" + UUID.randomUUID() + ".tmp");
    FileChannel own = null;
    try {
      own = open(Files.copy(partial, copy));
      identity = identity(copy);
      Files.move(copy, partial, StandardCopyOption.ATOMIC_MOVE);
      return own;
    } catch (IOException e) {
      IOUtils.closeQuietly(own);
      Files.deleteIfExists(copy);
      throw e;
    }
  }

  private static @Nullable Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  private boolean isOwn() throws IOException {
    try {
      return identity == null || identity.equals(identity(partial));
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  private void requireOwn() throws IOException {
    if (!isOwn()) {
      throw taken();
    }
  }

  private BadInputException taken() {
    return new BadInputException(
        "another run is writing " + destination + "; wait for it, or choose another name");
  }

  /** Drops whatever follows the first {@code bytes}; false if the file does not have that many. */
  boolean keep(long bytes) throws IOException {
    boolean enough = channel.size() >= bytes;
    if (enough) {
      channel.truncate(bytes).position(bytes);
    }
    return enough;
  }

  /** Reads what was kept. Read it to the end before writing, and leave it open. */
  BufferedReader kept() throws IOException {
    return new BufferedReader(
        new InputStreamReader(Channels.newInputStream(channel.position(0)), UTF_8));
  }

  Writer writer() {
    return writer;
  }

  /** Returns the length of the file, once all that was written is on disk. */
  long sync() throws IOException {
    requireOwn();
    writer.flush();
    channel.force(false);
    if (channel.size() != channel.position()) {
      throw taken();
    }
    return channel.position();
  }

  void commit() throws IOException {
    writer.close();
    // A link's target may lie on another disk, where a move is not atomic.
    if (AtomicFile.isGzip(destination)
        || AtomicFile.isPipe(destination)
        || Files.isSymbolicLink(destination)) {
      try (InputStream content = Files.newInputStream(partial)) {
        requireOwn();
        AtomicFile.copy(content, destination);
      }
      discard();
    } else {
      requireOwn();
      Authorship.claim(partial);
      AtomicFile.inheritAccess(partial, destination, false);
      // Claiming reads the whole file, which takes long enough for another run to start.
      requireOwn();
      Files.move(partial, destination, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  void discard() throws IOException {
    try (channel) {
      if (!isOwn()) {
        return;
      }
    }
    Files.deleteIfExists(partial);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
