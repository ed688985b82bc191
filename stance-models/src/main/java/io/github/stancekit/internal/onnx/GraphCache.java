package io.github.stancekit.internal.onnx;

import io.github.stancekit.internal.architecture.Output;
import io.github.stancekit.internal.checkpoint.Adapter;
import io.github.stancekit.internal.checkpoint.Checkpoint;
import io.github.stancekit.internal.files.CacheFolders;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.runtime.Scratch;
import io.github.stancekit.serving.Serving;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Converts a checkpoint to a graph once, and keeps the graph for later runs and other processes.
 */
final class GraphCache {
  /** Raise this whenever the same checkpoint would be written differently. */
  private static final int REVISION = 6;

  private static final String SEAL = "seal.txt";

  private static final Logger LOG = LoggerFactory.getLogger(GraphCache.class);

  private final Checkpoint checkpoint;
  private final Output output;
  private final Serving serving;

  GraphCache(Checkpoint checkpoint, Output output, Serving serving) {
    this.checkpoint = checkpoint;
    this.output = output;
    this.serving = serving;
  }

  /** Hands the graph's file to {@code load}, writing it first if it is missing or damaged. */
  <T> T load(Function<Path, T> load) throws IOException {
    Path parent = checkpoint.justTrainedIn().orElseGet(GraphCache::root);
    Path folder = parent.resolve(key());
    if (Files.isDirectory(folder)) {
      if (isWhole(folder)) {
        CacheLimit.markUsed(folder);
        return load.apply(folder.resolve(GraphFile.GRAPH));
      }
      LOG.warn("The converted model in {} is damaged; converting it again", folder);
      FileUtils.deleteQuietly(folder.toFile());
    }

    boolean writable =
        (parent.toFile().mkdirs() || Files.isDirectory(parent)) && Files.isWritable(parent);
    if (!writable) {
      LOG.warn("Cannot write to {}, so each start converts the model; set STANCEKIT_CACHE", parent);
    }
    try (Scratch scratch = writable ? Scratch.in(parent) : Scratch.create()) {
      Path written = Files.createDirectory(scratch.folder().resolve("graph"));
      new Conversion(checkpoint, output, serving).write(written);
      Files.writeString(written.resolve(SEAL), seal(written));
      // The rename fails if another process has finished first, and then its graph is the same.
      boolean kept = writable && (written.toFile().renameTo(folder.toFile()) || isWhole(folder));
      if (kept) {
        CacheLimit.trim(parent, folder);
      }
      return load.apply((kept ? folder : written).resolve(GraphFile.GRAPH));
    }
  }

  /** Every start reads both files whole, so this is a checksum that runs at the speed of memory. */
  private static String seal(Path folder) throws IOException {
    CRC32C sum = new CRC32C();
    long length = 0;
    byte[] buffer = new byte[1 << 16];
    for (String file : List.of(GraphFile.GRAPH, GraphFile.WEIGHTS)) {
      try (InputStream in = Files.newInputStream(folder.resolve(file))) {
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          sum.update(buffer, 0, count);
          length += count;
        }
      }
    }
    return sum.getValue() + " " + length;
  }

  private static boolean isWhole(Path folder) {
    try {
      return Files.readString(folder.resolve(SEAL)).equals(seal(folder));
    } catch (IOException e) {
      return false;
    }
  }

  private static Path root() {
    return CacheFolders.own("graphs");
  }

  private String key() throws IOException {
    return Hashes.sha256(
            List.of(
                    REVISION,
                    checkpoint.identity(),
                    checkpoint.config(),
                    output,
                    serving.precision())
                + checkpoint.adapter().map(Adapter::hash).orElse(""))
        .substring(0, 32);
  }
}
