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
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** A file that grows under a temporary name, survives a kill, and takes its own name when whole. */
final class PartialFile implements Closeable {
  private final Path destination;
  private final Path partial;
  private final FileChannel channel;
  private final Writer writer;

  /** Opens and locks the partial file. Call {@link #keep} before writing. */
  PartialFile(Path destination) throws IOException {
    if (Files.isDirectory(destination)) {
      throw new BadInputException(destination + " is a folder; give the name of a file to write");
    }
    this.destination = destination;
    partial =
        AtomicFile.isPipe(destination)
            ? Files.createTempFile("stancekit-", ".tmp")
            : Path.of(destination + ".partial");
    destination.toAbsolutePath().resolveSibling(".").toFile().mkdirs();
    channel =
        FileChannel.open(
            partial, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    if (isTaken()) {
      channel.close();
      throw taken();
    }
    AtomicFile.inheritAccess(partial, destination, true);
    writer =
        new BufferedWriter(
            new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8), 1 << 16);
  }

  private boolean isTaken() {
    try {
      return channel.tryLock() == null;
    } catch (OverlappingFileLockException e) {
      return true;
    } catch (IOException e) {
      // Lustre, NFS and SMB may have no locks. There, sync() notices a second writer.
      return false;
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
        AtomicFile.copy(content, destination);
      }
      Files.delete(partial);
    } else {
      Authorship.claim(partial);
      AtomicFile.inheritAccess(partial, destination, false);
      Files.move(partial, destination, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  void discard() throws IOException {
    close();
    Files.deleteIfExists(partial);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
