package io.github.stancekit.modelfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.github.stancekit.BadInputException;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.modelfile.ModelFileException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The zip container: its manifest, checksums and limits. */
final class Archive {
  private static final String MANIFEST = "manifest.json";
  private static final String FORMAT = "stancekit-model";
  private static final int VERSION = 1;
  private static final Pattern SAFE_NAME = Pattern.compile("(?!.*\\.\\.)\\w[\\w./-]{0,255}");

  private Archive() {}

  private static String libraryVersion() {
    return Objects.requireNonNullElse(
        Archive.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /** An archive being written. */
  static final class Out implements Closeable {
    private final ZipOutputStream zip;
    private final ObjectNode entries = Json.mapper().createObjectNode();

    Out(OutputStream stream) {
      zip = new ZipOutputStream(stream);
    }

    void add(String name, InputStream content, boolean compress) {
      if (!SAFE_NAME.matcher(name).matches() || name.equals(MANIFEST)) {
        throw new IllegalArgumentException("not a valid entry name: " + name);
      }
      try {
        start(name, compress);
        HashingInputStream in = new HashingInputStream(Hashing.sha256(), content);
        long size = IOUtils.copy(in, zip, 1 << 16);
        entries.putObject(name).put("size", size).put("sha256", in.hash().toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void start(String name, boolean compress) throws IOException {
      ZipEntry entry = new ZipEntry(name);
      // A fixed date, so that the same model always gives the same bytes.
      entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
      zip.closeEntry();
      zip.setLevel(compress ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
      zip.putNextEntry(entry);
    }

    void finish(ObjectNode root) throws IOException {
      ObjectNode manifest =
          Json.mapper()
              .createObjectNode()
              .put("format", FORMAT)
              .put("version", VERSION)
              .put("library", libraryVersion());
      manifest.set("model", root);
      manifest.set("entries", entries);
      start(MANIFEST, true);
      zip.write(Json.mapper().writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
    }

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }

  /** An archive being read. Nothing in it is trusted. */
  static final class In implements AutoCloseable {
    private final String file;
    private final ZipFile zip;
    private final JsonNode manifest;

    /** Takes a file on disk, and what messages call it. */
    In(Path path, String file) {
      this.file = file;
      try {
        zip = new ZipFile(path.toFile());
      } catch (IOException e) {
        throw corrupt("it is not a whole zip archive", e);
      }
      try {
        manifest = readManifest();
        check();
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    private JsonNode readManifest() {
      try {
        ZipEntry entry = zip.getEntry(MANIFEST);
        if (entry == null) {
          throw new IOException("it is missing");
        }
        byte[] bytes = zip.getInputStream(entry).readNBytes(Limits.MANIFEST_BYTES + 1);
        if (bytes.length > Limits.MANIFEST_BYTES) {
          throw new IOException("it is past the limit of " + Limits.MANIFEST_BYTES + " bytes");
        }
        // ZipFile does not check this, and the manifest holds every other checksum.
        CRC32 crc = new CRC32();
        crc.update(bytes);
        if (crc.getValue() != entry.getCrc()) {
          throw new IOException("its checksum is wrong");
        }
        return Json.mapper().readTree(bytes);
      } catch (IOException | IllegalArgumentException e) {
        throw corrupt(
            "its manifest cannot be read, " + Texts.quote(String.valueOf(e.getMessage())), e);
      }
    }

    private void check() {
      int version = manifest.path("version").asInt();
      if (!manifest.path("format").asText().equals(FORMAT) || version < 1) {
        throw corrupt("its manifest is not a stancekit model's", null);
      }
      if (version > VERSION) {
        throw new ModelFileException(
            Reason.NEWER_RELEASE,
            file
                + " was written by a newer release (format "
                + version
                + ", stancekit "
                + Texts.quote(manifest.path("library").asText())
                + "); upgrade stancekit to open it",
            null);
      }
      zip.stream().map(ZipEntry::getName).forEach(this::requireSafe);
      manifest.path("entries").fieldNames().forEachRemaining(this::requireSafe);
      long total = 0;
      for (JsonNode entry : manifest.path("entries")) {
        long size = entry.path("size").asLong(-1);
        if (size < 0) {
          throw corrupt("an entry has no size", null);
        }
        if (size > Limits.MODEL_BYTES - total) {
          throw corrupt(
              "it unpacks to more than the limit of " + (Limits.MODEL_BYTES >> 30) + " GiB", null);
        }
        total += size;
      }
    }

    private void requireSafe(String name) {
      if (!SAFE_NAME.matcher(name).matches()) {
        throw corrupt(
            "the path " + Texts.quote(name) + " leaves its folder or is not a plain name", null);
      }
    }

    String file() {
      return file;
    }

    JsonNode root() {
      return manifest.path("model");
    }

    private JsonNode listed(String name) {
      return manifest.path("entries").path(name);
    }

    boolean has(String name) {
      return !listed(name).isMissingNode();
    }

    private long size(String name) {
      ZipEntry entry = zip.getEntry(name);
      if (entry == null || !has(name)) {
        throw corrupt("the entry " + name + " is missing", null);
      }
      long size = listed(name).path("size").asLong();
      if (size != entry.getSize()) {
        throw corrupt("the entry " + name + " is not of the size that the manifest gives", null);
      }
      return size;
    }

    byte[] bytes(String name) {
      long size = size(name);
      // The bytes are held twice here, and a loader then decodes them.
      if (size > Math.min(Runtime.getRuntime().maxMemory() / 4, 1 << 30)) {
        throw new BadInputException(
            file
                + ": the entry "
                + name
                + " unpacks to "
                + (size >> 20)
                + " MB, over the limit of a quarter of the heap or 1 GiB; raise -Xmx");
      }
      ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size);
      copy(name, bytes);
      return bytes.toByteArray();
    }

    void copy(String name, OutputStream out) {
      long size = size(name);
      try (HashingInputStream in =
          new HashingInputStream(Hashing.sha256(), zip.getInputStream(zip.getEntry(name)))) {
        if (IOUtils.copyLarge(in, out, 0, size, new byte[1 << 16]) != size || in.read() >= 0) {
          throw corrupt("the entry " + name + " is not of the size that its header gives", null);
        }
        if (!in.hash().toString().equals(listed(name).path("sha256").asText())) {
          throw corrupt("the checksum of " + name + " is wrong", null);
        }
      } catch (ZipException | EOFException e) {
        throw corrupt("the entry " + name + " cannot be unpacked", e);
      } catch (IOException e) {
        throw new StanceException("cannot unpack " + file + ": " + e.getMessage(), e);
      }
    }

    ModelFileException corrupt(String cause, @Nullable Throwable source) {
      return new ModelFileException(
          Reason.CORRUPT,
          file + " is corrupt or not a model file: " + cause + "; copy or train it again",
          source);
    }

    @Override
    public void close() {
      try {
        zip.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
