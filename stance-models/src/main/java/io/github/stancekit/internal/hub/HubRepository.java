package io.github.stancekit.internal.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.github.stancekit.BadInputException;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.AtomicFile;
import io.github.stancekit.internal.files.Hashes;
import io.github.stancekit.internal.text.Texts;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One revision of a repository, as files in the cache. A cached file is used without asking the
 * network, and all files come from one commit.
 */
public final class HubRepository {
  private static final Logger LOG = LoggerFactory.getLogger(HubRepository.class);
  private static final Pattern NAME =
      Pattern.compile(
          "(?!.*(--|\\.\\.))(\\w[\\w.-]{0,95}(?:/\\w[\\w.-]{0,95})?)(?:@(\\w[\\w./-]{0,127}))?");
  private static final Pattern FILE = Pattern.compile("(?!.*\\.\\.)\\w[\\w./-]*");
  private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");

  /** A smaller download is over before a word about it could be read. */
  private static final long NOTABLE_BYTES = 1_000_000;

  private final HubSettings settings;
  private final HubClient client;
  private final String name;
  private final String revision;
  private final Map<String, String> pinned;
  private final Progress progress;
  private final Path folder;
  private @Nullable String commit;

  /**
   * Names a repository as {@code org/name} or {@code org/name@revision}.
   *
   * @param pinned the hashes that its files must have, by file name
   */
  public HubRepository(
      HubSettings settings, String reference, Map<String, String> pinned, Progress progress) {
    Matcher parts = NAME.matcher(reference);
    if (!parts.matches()) {
      throw new BadInputException(
          Texts.quote(reference) + " is not a model file, a folder or a Hub name; check it");
    }
    this.settings = settings;
    this.pinned = pinned;
    this.progress = progress;
    client = new HubClient(settings);
    name = parts.group(2);
    revision = Objects.requireNonNullElse(parts.group(3), "main");
    folder = settings.cache().resolve("models--" + name.replace("/", "--"));
    commit =
        COMMIT.matcher(revision).matches()
            ? revision
            : cachedCommit(folder.resolve("refs").resolve(revision));
  }

  private static @Nullable String cachedCommit(Path ref) {
    try {
      String commit = Files.readString(ref).strip();
      return COMMIT.matcher(commit).matches() ? commit : null;
    } catch (IOException e) {
      return null;
    }
  }

  /** Returns {@code org/name@commit}, once a file has been fetched. */
  public String reference() {
    return name + "@" + Objects.requireNonNullElse(commit, revision);
  }

  /** Returns the first of these files that the cache holds, or else the first that the Hub has. */
  public Path fetch(String... alternatives) {
    for (String file : alternatives) {
      if (!FILE.matcher(file).matches()) {
        throw new BadInputException("the path " + Texts.quote(file) + " leaves the model's folder");
      }
      if (commit != null && Files.isRegularFile(snapshot(commit, file))) {
        return snapshot(commit, file);
      }
    }
    if (settings.offline()) {
      throw new BadInputException(
          alternatives[0]
              + " of "
              + name
              + " is not cached and HF_HUB_OFFLINE is set; unset it once, or give a folder that holds the model");
    }
    HubClient.Refused last = null;
    for (String file : alternatives) {
      try {
        return download(file);
      } catch (HubClient.Refused e) {
        last = e;
      } catch (java.nio.file.FileSystemException e) {
        throw new StanceException(
            "cannot write to the cache ("
                + e
                + "); set HF_HUB_CACHE to a folder that has room and can be written",
            e);
      } catch (IOException e) {
        throw new StanceException(
            "cannot download "
                + name
                + " from "
                + settings.endpoint()
                + " ("
                + e
                + "); check the network and run again to resume, or give a folder that holds the model",
            e);
      }
    }
    throw explain(Objects.requireNonNull(last), alternatives);
  }

  /**
   * Returns a file that a model need not have, once another has been fetched. Its absence is
   * remembered as Python does, so that a later load needs no network. If the Hub cannot be asked,
   * the file is taken to be absent, with a warning.
   */
  public Optional<Path> fetchIfPresent(String file) {
    Path absent = folder.resolve(".no_exist").resolve(Objects.requireNonNull(commit)).resolve(file);
    if (FILE.matcher(file).matches() && Files.exists(absent)) {
      return Optional.empty();
    }
    try {
      return Optional.of(fetch(file));
    } catch (StanceException e) {
      if (e.getCause() instanceof HubClient.Refused refusal && refusal.status == 404) {
        try {
          FileUtils.touch(absent.toFile());
        } catch (IOException unwritable) {
          LOG.debug("cannot remember that {} is absent", file, unwritable);
        }
      } else {
        LOG.warn("Going on as if {} had no {}: {}", name, file, e.getMessage());
      }
      return Optional.empty();
    }
  }

  private BadInputException explain(HubClient.Refused refusal, String[] files) {
    String signIn =
        client.tokenWasRefused()
            ? "renew HF_TOKEN or the saved login, which was refused"
            : settings.token() == null
                ? "set HF_TOKEN, and not HF_HUB_DISABLE_IMPLICIT_TOKEN"
                : "set HF_TOKEN to a token that may read it";
    String cause =
        switch (refusal.code) {
          case "EntryNotFound" ->
              "it has no " + String.join(" or ", files) + "; choose a model that has";
          case "RevisionNotFound" -> "it has no revision " + revision + "; check it";
          case "GatedRepo" -> "it is gated; accept its terms on the Hub and " + signIn;
          default ->
              refusal.status == 404 && commit != null && !files[0].equals("config.json")
                  ? "it has no " + String.join(" or ", files) + "; choose a model that has"
                  : "it is no local file or folder, and on the Hub it is missing, private or gated; check the name, or "
                      + signIn;
        };
    return new BadInputException(
        "cannot fetch " + name + " (" + refusal.getMessage() + "): " + cause, refusal);
  }

  private Path snapshot(String of, String file) {
    return folder.resolve("snapshots").resolve(of).resolve(file);
  }

  private Path download(String file) throws IOException {
    URI address = client.address(name, Objects.requireNonNullElse(commit, revision), file);
    HubClient.Metadata metadata;
    try {
      metadata = client.metadata(address);
    } catch (HubClient.Refused e) {
      if (commit == null) {
        throw e;
      }
      // A mirror may serve only main, which will do if it is this commit or the file's hash is
      // pinned.
      address = client.address(name, "main", file);
      metadata = client.metadata(address);
      if (!metadata.commit().equals(commit) && !pinned.containsKey(file)) {
        throw e;
      }
    }
    if (commit == null) {
      String resolved = metadata.commit();
      AtomicFile.write(
          folder.resolve("refs").resolve(revision), out -> out.write(resolved.getBytes(UTF_8)));
      commit = resolved;
    }
    Path link = snapshot(commit, file);
    Path blob = folder.resolve("blobs").resolve(pinned.getOrDefault(file, metadata.etag()));
    // Without locks, Python would take a file under its own name for a lock that is held.
    Path lock =
        settings
            .cache()
            .resolve(".locks")
            .resolve(folder.getFileName())
            .resolve(blob.getFileName() + ".stancekit.lock");
    for (Path path : List.of(link, blob, lock)) {
      Files.createDirectories(path.getParent());
    }
    URI source = address;
    long size = metadata.size();
    DownloadLock.holding(
        lock,
        () -> {
          if (!Files.exists(link)) {
            if (!Files.exists(blob)) {
              fill(blob, source, size, file);
            }
            link(link, blob);
          }
        });
    return link;
  }

  private void fill(Path blob, URI address, long size, String file) throws IOException {
    // Python's own partial file has another name, as its lock and Java's do not see each other.
    Path partial = blob.resolveSibling(blob.getFileName() + ".stancekit.incomplete");
    announce(file, size - (Files.exists(partial) ? Files.size(partial) : 0));
    client.download(
        address,
        partial,
        size,
        done ->
            progress.update(
                "Downloading " + name + " " + file + " (MB)", megabytes(done), megabytes(size)));
    if ((size >= 0 && Files.size(partial) != size)
        || !matches(partial, blob.getFileName().toString())) {
      Files.delete(partial);
      throw new StanceException(
          "the download of "
              + file
              + " of "
              + name
              + " is damaged (its hash is wrong) and was discarded; run again, and check any mirror or proxy");
    }
    Files.move(partial, blob, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Says how much is to come, or refuses it if the disk has no room. */
  private void announce(String file, long bytes) {
    // A file system that cannot tell its size says 0.
    File disk = folder.toFile();
    if (disk.getTotalSpace() > 0 && disk.getUsableSpace() < bytes) {
      throw new StanceException(
          String.format(
              Locale.ROOT,
              "%s of %s needs %,d MB, but %s has %,d MB free; make room, or set HF_HUB_CACHE to a folder on another disk",
              file,
              name,
              megabytes(bytes),
              settings.cache(),
              disk.getUsableSpace() / 1_000_000));
    }
    if (bytes >= NOTABLE_BYTES) {
      LOG.info(
          "Downloading {} MB, once, to {}: {} of {}",
          megabytes(bytes),
          settings.cache(),
          file,
          name);
    }
  }

  private static long megabytes(long bytes) {
    return bytes < 0 ? -1 : (bytes + 999_999) / 1_000_000;
  }

  /**
   * Returns the hash that a fetched file is stored under. Python may link that blob on to a shared
   * one, whose name is another kind of hash, so only the first link counts.
   */
  public static String blobName(Path fetched) throws IOException {
    return (Files.isSymbolicLink(fetched) ? Files.readSymbolicLink(fetched) : fetched)
        .getFileName()
        .toString();
  }

  /** Checks a file against its name in the cache: a SHA-256, or for a small file Git's SHA-1. */
  public static boolean matches(Path file, String hash) throws IOException {
    if (hash.matches("[0-9a-f]{64}")) {
      return Hashes.sha256(file).equals(hash);
    }
    if (!COMMIT.matcher(hash).matches()) {
      return true;
    }
    @SuppressWarnings("deprecation") // Git names its blobs by this hash.
    Hasher git = Hashing.sha1().newHasher().putString("blob " + Files.size(file) + "\0", UTF_8);
    return Hashes.finish(git, file).equals(hash);
  }

  private static void link(Path link, Path blob) throws IOException {
    Files.deleteIfExists(link);
    try {
      Files.createSymbolicLink(link, Objects.requireNonNull(link.getParent()).relativize(blob));
    } catch (IOException | UnsupportedOperationException e) {
      // Windows allows links only with privileges. Python moves the file then, too.
      Files.move(blob, link, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
