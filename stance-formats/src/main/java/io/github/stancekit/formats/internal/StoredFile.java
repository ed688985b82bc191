package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A file on disk or in a zip.
 *
 * @param name its path in its folder or zip, with slashes
 * @param source its whole path, for messages
 * @param path where it lies, unless in a zip
 */
record StoredFile(String name, String source, @Nullable Path path, IOSupplier<InputStream> bytes) {
  static StoredFile onDisk(String name, Path path) {
    return new StoredFile(name, path.toString(), path, () -> Files.newInputStream(path));
  }

  StoredFile under(String folder) {
    return new StoredFile(folder + name, source, path, bytes);
  }

  String lastName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  String folder() {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  Table table(TableInput input) throws IOException {
    if (SparkCsv.isOne(this)) {
      return input.part(new SparkCsv(bytes.get()), source);
    }
    return path != null ? input.part(path) : input.part(bytes.get(), source);
  }

  byte[] head(int length) throws IOException {
    try (InputStream in = bytes.get()) {
      return in.readNBytes(length);
    }
  }

  /** Runs a reader that must seek, on a temporary copy if need be. */
  <T> T seeking(long limit, IOFunction<Path, T> reader) throws IOException {
    Path file = path != null ? path : Files.createTempFile("stancekit-", ".tmp");
    try {
      if (path == null) {
        try (InputStream in = bytes.get();
            OutputStream out = Files.newOutputStream(file)) {
          IOUtils.copyLarge(in, out, 0, limit + 1);
        }
      }
      if (Files.size(file) > limit) {
        throw new BadInputException(
            "is larger than the limit of " + (limit >> 20) + " MiB; split it");
      }
      return reader.apply(file);
    } finally {
      if (path == null) {
        Files.delete(file);
      }
    }
  }
}
