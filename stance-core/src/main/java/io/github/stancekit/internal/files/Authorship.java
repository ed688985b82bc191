package io.github.stancekit.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * What is known of who wrote a file that an output would replace. Each output gets the hash of its
 * bytes as an extended attribute. Copies, most editors and some file systems drop that, and then
 * only the content can tell.
 */
public enum Authorship {
  /** There is no file, or it is empty, or it is a pipe. */
  NOTHING,
  /** The library wrote these very bytes. */
  OWN,
  /** The library wrote the file, and it has changed since. */
  EDITED,
  UNKNOWN;

  private static final String ATTRIBUTE = "stancekit.sha256";

  /** How the library's pages and charts start. */
  private static final Pattern PAGE_OR_CHART =
      Pattern.compile(
          "<!DOCTYPE html>\n<html lang=\"en\"><head>.*default-src 'none'; style-src 'unsafe-inline'"
              + "|<\\?xml .*\n<svg xmlns=[^>]* font-size=\"12\" role=\"img\" aria-label=");

  public static Authorship of(Path file) {
    try {
      if (!Files.isRegularFile(file) || Files.size(file) == 0) {
        return NOTHING;
      }
      UserDefinedFileAttributeView view = attributes(file);
      if (view == null) {
        return UNKNOWN;
      }
      ByteBuffer hash = ByteBuffer.allocate(view.size(ATTRIBUTE));
      view.read(ATTRIBUTE, hash);
      return hash.flip().equals(UTF_8.encode(Hashes.sha256(file))) ? OWN : EDITED;
    } catch (IOException | UnsupportedOperationException e) {
      return UNKNOWN;
    }
  }

  /** Marks a finished output as the library's own, where the file system can. */
  public static void claim(Path file) {
    UserDefinedFileAttributeView view = attributes(file);
    try {
      if (view != null) {
        view.write(ATTRIBUTE, UTF_8.encode(Hashes.sha256(file)));
      }
    } catch (IOException | UnsupportedOperationException e) {
      LoggerFactory.getLogger(Authorship.class).debug("{} takes no attribute", file, e);
    }
  }

  private static @Nullable UserDefinedFileAttributeView attributes(Path file) {
    return Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
  }

  /** Refuses to replace a file with a model, page, chart or taxonomy unless it too is an output. */
  public static void requireOutput(Path file) {
    Authorship known = of(file);
    if (known == EDITED) {
      throw edited(file);
    }
    if (known == UNKNOWN && !looksLikeOutput(file)) {
      throw refusal(file, "its content, which may be someone's own work");
    }
  }

  private static boolean looksLikeOutput(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(500), UTF_8);
      if (!start.startsWith("PK")) {
        return PAGE_OR_CHART.matcher(start).lookingAt();
      }
      try (FileSystem zip = FileSystems.newFileSystem(file);
          InputStream manifest = Files.newInputStream(zip.getPath("manifest.json"))) {
        return new String(manifest.readNBytes(500), UTF_8).contains("stancekit-model");
      }
    } catch (IOException | ProviderNotFoundException e) {
      return false;
    }
  }

  public static BadInputException edited(Path file) {
    return refusal(file, "the changes made to it since it was written");
  }

  public static BadInputException refusal(Path file, String lost) {
    return new BadInputException(
        "replacing "
            + file
            + " would lose "
            + lost
            + "; write to another name, or delete it first");
  }
}
