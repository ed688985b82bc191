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
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.slf4j.LoggerFactory;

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
      inheritAccess(temporary, this.destination, true);
    } catch (IOException e) {
      throw new BadInputException("cannot write " + destination + ": " + e, e);
    }
  }

  /**
   * Gives a new file the group and permissions of the one that it will replace. While it is being
   * written, its owner must also be able to read and write it.
   */
  public static void inheritAccess(Path fresh, Path old, boolean unfinished) {
    PosixFileAttributeView view = Files.getFileAttributeView(fresh, PosixFileAttributeView.class);
    if (view == null || !Files.isRegularFile(old)) {
      return;
    }
    try {
      PosixFileAttributes access = Files.readAttributes(old, PosixFileAttributes.class);
      Set<PosixFilePermission> permissions = new HashSet<>(access.permissions());
      permissions.addAll(PosixFilePermissions.fromString(unfinished ? "rw-------" : "---------"));
      view.setPermissions(permissions);
      view.setGroup(access.group());
    } catch (IOException e) {
      LoggerFactory.getLogger(AtomicFile.class).debug("{} keeps its own access", fresh, e);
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

  /** Writes a user's model, page, chart or taxonomy, unless that would erase someone's work. */
  public static void writeOutput(Path destination, Content content) {
    try (AtomicFile file = new AtomicFile(destination)) {
      try (OutputStream out = file.open()) {
        content.writeTo(out);
      }
      file.commitOutput(fresh -> Authorship.requireOutput(destination));
    } catch (IOException e) {
      throw new StanceException("cannot write " + destination + ": " + e.getMessage(), e);
    }
  }

  /** Copies an output to a file, gzipped if the name ends with {@code .gz}, and leaves it open. */
  public static void copy(InputStream content, Path destination) throws IOException {
    try (AtomicFile file = new AtomicFile(destination)) {
      try (OutputStream out = file.openAsNamed()) {
        content.transferTo(out);
      }
      file.commitOutput(fresh -> {});
    }
  }

  public OutputStream open() throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(temporary), 1 << 16);
  }

  /** Like {@link #open}, but gzipped if the name ends with {@code .gz}. */
  public OutputStream openAsNamed() throws IOException {
    return gzip ? new GZIPOutputStream(open(), 1 << 16) : open();
  }

  /** Commits a user's output. If it would replace other bytes, {@code check} first sees it. */
  public void commitOutput(Consumer<Path> check) throws IOException {
    if (Files.isRegularFile(destination) && Files.mismatch(temporary, destination) >= 0) {
      check.accept(temporary);
    }
    Authorship.claim(temporary);
    commit();
  }

  public void commit() throws IOException {
    if (isPipe(destination)) {
      try (OutputStream out = new FileOutputStream(destination.toFile())) {
        Files.copy(temporary, out);
      }
    } else {
      inheritAccess(temporary, destination, false);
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
