package io.github.stancekit.internal.files;

import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/** A file that appears under its name only when it is whole, so that a failure loses nothing. */
public final class AtomicFile implements AutoCloseable {
  /** Writes a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final int MOST_LINKS = 40;

  private final Path destination;
  private final Path temporary;
  private final boolean gzip;

  /** Checks that the destination can be written, and reserves a temporary file beside it. */
  public AtomicFile(Path destination) {
    if (Files.isDirectory(destination)) {
      throw new BadInputException(destination + " is a folder; give the name of a file to write");
    }
    gzip = isGzip(destination);
    this.destination = target(destination);
    String name = ".stancekit-" + UUID.randomUUID() + ".tmp";
    temporary =
        isPipe(destination)
            ? Path.of(System.getProperty("java.io.tmpdir"), name)
            : this.destination.resolveSibling(name);
    try {
      Path folder = temporary.getParent();
      if (folder != null && !Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.createFile(temporary);
    } catch (IOException e) {
      throw new BadInputException("cannot write " + destination + ": " + e, e);
    }
  }

  /** Follows symbolic links, so that a link stays and the file that it names is replaced. */
  public static Path target(Path file) {
    Path path = file.toAbsolutePath();
    try {
      for (int links = 0; Files.isSymbolicLink(path) && !isPipe(path); links++) {
        if (links == MOST_LINKS) {
          throw new IOException("its links form a loop");
        }
        path = path.resolveSibling(Files.readSymbolicLink(path));
      }
      return path;
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  /** Tells whether this is a pipe or a device, which is written to and never replaced. */
  public static boolean isPipe(Path file) {
    return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
  }

  public static boolean isGzip(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  public static void write(Path destination, Content content) {
    try (AtomicFile file = new AtomicFile(destination)) {
      try (OutputStream out = file.open()) {
        content.writeTo(out);
      }
      file.commit();
    } catch (IOException e) {
      throw new StanceException("cannot write " + destination + ": " + e.getMessage(), e);
    }
  }

  /** Copies a stream to a file, gzipped if the name ends with {@code .gz}, and leaves it open. */
  public static void copy(InputStream content, Path destination) throws IOException {
    try (AtomicFile file = new AtomicFile(destination)) {
      try (OutputStream out = file.openAsNamed()) {
        content.transferTo(out);
      }
      file.commit();
    }
  }

  public OutputStream open() throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(temporary), 1 << 16);
  }

  /** Like {@link #open}, but gzipped if the name ends with {@code .gz}. */
  public OutputStream openAsNamed() throws IOException {
    return gzip ? new GZIPOutputStream(open(), 1 << 16) : open();
  }

  public void commit() throws IOException {
    if (isPipe(destination)) {
      try (OutputStream out = new FileOutputStream(destination.toFile())) {
        Files.copy(temporary, out);
      }
    } else {
      Files.move(temporary, destination, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Discards the content unless it was committed. */
  @Override
  public void close() {
    try {
      Files.deleteIfExists(temporary);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
